"""Sums and maxima over runs of equal keys, with which a whole level of a tree is done at once."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

#: Scores this close are tied, so that rounding never decides.
TIE = 1e-10


def tally(keys: Array, size: int, weights: Array | None) -> tuple[Array, Array]:
    """The distinct keys, all below `size`, in order, and the count or total weight of each."""
    if size <= 4 * len(keys):
        totals = np.bincount(keys, weights)
        distinct = np.flatnonzero(totals)
        return distinct, totals[distinct]
    if weights is None:
        keys = np.sort(keys)
        starts, lengths = runs(keys)
        return keys[starts], lengths
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, weights)


def runs(keys: Array) -> tuple[Array, Array]:
    """Where each run of equal keys starts, and its length."""
    edge = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=edge[1:-1])
    edges = np.flatnonzero(edge)
    return edges[:-1], edges[1:] - edges[:-1]


def running(values: Array, starts: Array, lengths: Array) -> Array:
    """Cumulative sums that begin again with each run."""
    sums: Array = np.cumsum(values)
    sums -= np.repeat(sums[starts] - values[starts], lengths)
    return sums


def first_best(scores: Array, keys: Array) -> Array:
    """For each run of equal keys, the place of the first of its highest scores."""
    starts, lengths = runs(keys)
    best = np.flatnonzero(scores >= np.repeat(np.maximum.reduceat(scores, starts) - TIE, lengths))
    return best[runs(keys[best])[0]]


def members(starts: Array, lengths: Array) -> Array:
    """Every place in these runs, one run after another."""
    places: Array = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return places + np.arange(len(places))


def xlogx(counts: Array) -> Array:
    """n log₂ n. Rows in parts n₁, n₂, ... have the entropy (xlogx(Σn) - Σxlogx(n)) / Σn."""
    terms: Array = np.maximum(counts, 1e-30)
    np.log2(terms, out=terms)
    terms *= counts
    return terms
