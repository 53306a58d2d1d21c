"""The first members of G in order, without listing all of it.

Here a choice is held as its *key*: the top is 0, and a menu's other entries count up to -1 in
their order. Keys sort by length and then from the left, and those of different parts can be added.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from pyvs.deadline import Deadline
from pyvs.engines.native.forest import Forest
from pyvs.engines.native.general import general
from pyvs.engines.native.general_blocks import suits_blocks
from pyvs.engines.native.layout import Layout
from pyvs.engines.native.parts import Batch, Problem, head
from pyvs.engines.protocol import Listing
from pyvs.errors import OutOfTime

#: Up to this many members, it is quicker to list a part and sort it than to search by length.
FEW = 2000
#: Past this many of one length, they are split by their conditions; more if blocks list them.
SPLIT, SPLIT_BLOCKS = 32, 50_000


class Shortest(NamedTuple):
    """The first members of one part."""

    keys: Batch
    #: Whether there is no other.
    complete: bool
    #: Whether no other comes before one of these.
    proved: bool


def shortest(layout: Layout, limit: int, deadline: Deadline) -> Listing:
    """At most `limit` members of G. When time runs out, the first of those that were found."""
    menus = layout.problem.menus
    small = _key_type(layout.problem)
    best: Batch = np.zeros((1, len(menus)), small)
    known: dict[Problem, Shortest] = {}
    for part in layout.parts:
        if part.problem not in known:
            known[part.problem] = _of_part(part.problem, limit + 1, deadline)
        keys = known[part.problem].keys.astype(small)
        best = _first_sums(best, part.widened(keys, len(menus)), limit + 1)
    complete = len(best) <= limit and all(found.complete for found in known.values())
    for m in np.flatnonzero(best.any(axis=0)).tolist():
        best[:, m] = np.array([0, *menus[m].order])[best[:, m]]
    proved = all(found.proved for found in known.values())
    return Listing(list(layout.loosest(best[:limit])), complete, proved)


def _of_part(problem: Problem, wanted: int, deadline: Deadline) -> Shortest:
    small = _key_type(problem)
    found: list[Batch] = [np.zeros((0, len(problem.menus)), small)]
    complete = proved = False
    with suppress(OutOfTime):
        # However late it is, each part gets a moment: without one of its members there is none.
        moment, enough = Deadline(max(deadline.left, 0.25)), wanted if deadline.passed else FEW
        forest = Forest(problem, moment)
        complete = head(general(forest, None, moment), max(wanted, enough), found)
        if not complete:
            _by_length(forest, wanted, deadline, found)
        proved = True
    keys = np.concatenate(found).astype(small)
    for m in np.flatnonzero(keys.any(axis=0)).tolist():
        order = problem.menus[m].order
        ranks = np.zeros(len(order) + 1, small)
        ranks[list(order)] = range(-len(order), 0)
        keys[:, m] = ranks[keys[:, m]]
    return Shortest(_sorted(keys)[:wanted], complete, proved)


def _by_length(forest: Forest, wanted: int, deadline: Deadline, found: list[Batch]) -> None:
    """Add members to `found` until the first `wanted` are among them. There are more than that."""
    most, shorter = wanted + (SPLIT_BLOCKS if suits_blocks(forest) else 8 * SPLIT), 0
    for length in count(1):
        deadline.check()
        before = len(found)
        if not head(general(forest, length, deadline), most, found):
            break
        if (shorter := sum(map(len, found[before:]))) >= wanted:
            return
    sample = np.concatenate(found[before:])
    head(_in_runs(forest, length, sample, deadline), wanted - shorter - 1, found)


def _in_runs(forest: Forest, length: int, sample: Batch, deadline: Deadline) -> Iterator[Batch]:
    """The members of one length, in runs: each run comes before the next, but is not sorted."""

    def branches(fixed: tuple[int, ...], sample: Batch) -> Iterator[tuple[tuple[int, ...], Batch]]:
        for entry in (*forest.menus[len(fixed)].order, 0):
            yield (*fixed, entry), sample[sample[:, len(fixed)] == entry]

    stack = [branches((), sample[_lengths(sample) == length])]
    while stack:
        for fixed, some in deadline.paced(stack[-1]):
            if len(some) <= SPLIT:  # else the members that are known already show that it overflows
                found, batches = [some[:0]], general(forest, length, deadline, fixed)
                listed = head((batch[_lengths(batch) == length] for batch in batches), SPLIT, found)
                some = np.concatenate(found)
                if listed:
                    yield some
                    continue
            stack.append(branches(fixed, some))
            break
        else:
            stack.pop()


def _key_type(problem: Problem) -> np.dtype[Any]:
    return np.min_scalar_type(-max((len(menu.excludes) for menu in problem.menus), default=1))


def _lengths(rows: Batch) -> Batch:
    return np.asarray(np.count_nonzero(rows, axis=1))


def _sorted(keys: Batch) -> Batch:
    """The distinct keys, in order. Each is compared as one string of bytes."""
    if len(keys) < 2:
        return keys
    text = (keys - 1).astype(f">u{keys.itemsize}", order="C").view(f"S{keys[0].nbytes}").ravel()
    order = np.lexsort([text, _lengths(keys)])
    text = text[order]
    return np.asarray(keys[order[np.append(True, text[1:] != text[:-1])]])


def _first_sums(first: Batch, second: Batch, wanted: int) -> Batch:
    """The first sums of a key of each, both being sorted."""
    if 1 in (len(first), len(second)):
        return np.asarray(first + second)
    # A pair comes after the (i + 1)(j + 1) - 1 pairs up to it, so few pairs can matter.
    reach = np.minimum(wanted // np.arange(1, len(first) + 1), len(second))
    i = np.repeat(np.arange(len(first)), reach)
    j = np.arange(len(i)) - np.repeat(np.cumsum(reach) - reach, reach)
    return _sorted(first[i] + second[j])[:wanted]
