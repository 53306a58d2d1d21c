"""The bundles of `space_bundles/2` as hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyvs.bits import unpack, words
from pyvs.language.hypothesis import Constraint, Hypothesis, packed
from pyvs.language.kinds import Attribute

#: A row for each conjunction, with the numbers of its conditions. Short rows are filled with -1.
Rows = NDArray[np.int32]
#: A bitset, 1,024 bits at a time.
Pieces = list[int]


def in_order(batches: Sequence[Bundles]) -> list[Hypothesis]:
    """The members, the shortest first, and then by the ranks of their conditions."""
    if not batches:
        return []
    ranks = sorted({tuple(rank) for batch in batches for rank in batch.ranks()})
    numbers = {rank: number for number, rank in enumerate(ranks)}
    tables = [batch.rows(numbers) for batch in batches]
    width = max(table.shape[1] for table in tables)
    rows = np.vstack(
        [np.pad(t, [(0, 0), (0, width - t.shape[1])], constant_values=-1) for t in tables]
    )
    rows.sort(axis=1)  # the filling comes first, so a shorter row is the lesser
    members = list(chain.from_iterable(batches))
    return [members[i] for i in np.lexsort([np.zeros(len(rows)), *rows.T[::-1]]).tolist()]


class _Factor:
    """Conjunctions of some conditions: each is a stem, with one of that stem's tips."""

    def __init__(
        self, conditions: list[Any], crosswise: bool, stems: list[Pieces], tips: list[Pieces]
    ) -> None:
        self.conditions, self._crosswise = conditions, crosswise
        self._stems, self._tips = stems, tips
        self.count = sum(map(int.bit_count, chain.from_iterable(tips)))

    @cached_property
    def rows(self) -> Rows:
        stems, tips = self._flags(self._stems), self._flags(self._tips)
        lengths = stems.sum(axis=1)
        filled = np.full((len(stems), lengths.max() + 1), -1, np.int32)
        filled[np.arange(filled.shape[1]) < lengths[:, None]] = stems.nonzero()[1]
        bundle, tip = tips.nonzero()
        rows: Rows = filled[bundle]
        rows[:, -1] = tip
        return rows

    def _flags(self, bitsets: list[Pieces]) -> NDArray[np.bool_]:
        """A row for each bundle, and a column for each condition."""
        most = max(map(len, chain(self._stems, self._tips)))
        pieces = chain.from_iterable(own + [0] * (most - len(own)) for own in bitsets)
        rows = words(pieces, 1024).reshape(len(bitsets), -1)
        return unpack(rows).T if self._crosswise else unpack(rows, len(self.conditions))


class Bundles:
    """The members of G that take a conjunction from each factor."""

    def __init__(self, attributes: Sequence[Attribute], factors: list[Any]) -> None:
        self._attributes, self._factors = attributes, [_Factor(*factor) for factor in factors]

    def __iter__(self) -> Iterator[Hypothesis]:
        return packed(self._spell, prod(factor.count for factor in self._factors))

    def ranks(self) -> Iterator[list[Any]]:
        """The rank of each condition."""
        return (rank for factor in self._factors for rank, _ in factor.conditions)

    def rows(self, numbers: Mapping[tuple[Any, ...], int]) -> Rows:
        """Each member in turn, as the numbers of its conditions' ranks."""
        rows = np.empty((1, 0), np.int32)
        for factor in self._factors:
            own = np.array([*(numbers[tuple(r)] for r, _ in factor.conditions), -1], np.int32)
            earlier = np.tile(rows, (factor.count, 1))
            rows = np.hstack([earlier, own[factor.rows].repeat(len(rows), axis=0)])
        return rows

    @cached_property
    def _conditions(self) -> list[list[tuple[int, Any]]]:
        return [
            [(i - 1, self._attributes[i - 1].received(term)) for (i, *_), term in factor.conditions]
            for factor in self._factors
        ]

    def _spell(self, number: int) -> Hypothesis:
        found: dict[int, list[Constraint]] = {}
        for factor, conditions in zip(self._factors, self._conditions, strict=True):
            number, own = divmod(number, factor.count)
            for place in factor.rows[own].tolist():
                if place >= 0:
                    i, constraint = conditions[place]
                    found.setdefault(i, []).append(constraint)
        attributes = self._attributes
        constraints = {
            attributes[i].name: attributes[i].meet(some)[0] if some[1:] else some[0]
            for i, some in sorted(found.items())
        }
        return Hypothesis(constraints, attributes)
