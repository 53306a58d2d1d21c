"""The bundles of `space_bundles/2` as hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
from math import prod
from typing import Any

from pyvs.bits import places, transposed
from pyvs.language.hypothesis import Constraint, Hypothesis, packed
from pyvs.language.kinds import Attribute


def in_order(batches: Sequence[Bundles]) -> list[Hypothesis]:
    """The members, the shortest first. As a bitset, the earliest condition is the highest."""
    ranks = sorted({tuple(rank) for batch in batches for rank in batch.ranks()}, reverse=True)
    bits = {rank: 1 << place for place, rank in enumerate(ranks)}
    keys = [(-key.bit_count(), key) for batch in batches for key in batch.bitsets(bits)]
    members = list(chain.from_iterable(batches))
    return [members[i] for i in sorted(range(len(keys)), key=keys.__getitem__, reverse=True)]


class _Factor:
    """Conjunctions of some conditions: each is a stem, with one of that stem's tips."""

    def __init__(
        self, conditions: list[Any], crosswise: bool, stems: list[str], tips: list[str]
    ) -> None:
        self.conditions, self._crosswise = conditions, crosswise
        self._stems, self._tips = (list(map(int, some, repeat(32))) for some in (stems, tips))
        self.count = sum(map(int.bit_count, self._tips))

    @cached_property
    def bundles(self) -> list[tuple[int, int]]:
        stems, tips = self._stems, self._tips
        if self._crosswise:
            lanes = max(tips).bit_length()
            stems, tips = transposed(stems, lanes), transposed(tips, lanes)
        return list(zip(stems, tips, strict=True))

    @cached_property
    def conjunctions(self) -> list[tuple[int, int]]:
        return [(stem, tip) for stem, tips in self.bundles for tip in places(tips)]


class Bundles:
    """The members of G that take a conjunction from each factor."""

    def __init__(self, attributes: Sequence[Attribute], factors: list[Any]) -> None:
        self._attributes, self._factors = attributes, [_Factor(*factor) for factor in factors]

    def __iter__(self) -> Iterator[Hypothesis]:
        return packed(self._spell, prod(factor.count for factor in self._factors))

    def ranks(self) -> Iterator[list[Any]]:
        """The rank of each condition."""
        return (rank for factor in self._factors for rank, _ in factor.conditions)

    def bitsets(self, bits: Mapping[tuple[Any, ...], int]) -> list[int]:
        """For each member in turn, the sum of the bits of its conditions' ranks."""
        sums = [0]
        for factor in self._factors:
            own = [bits[tuple(rank)] for rank, _ in factor.conditions]
            bases = ((sum(map(own.__getitem__, places(s))), tips) for s, tips in factor.bundles)
            ends = (base + own[tip] for base, tips in bases for tip in places(tips))
            sums = [end + earlier for end in ends for earlier in sums]
        return sums

    @cached_property
    def _constraints(self) -> list[list[tuple[int, Any]]]:
        return [
            [(i - 1, self._attributes[i - 1].received(term)) for (i, *_), term in factor.conditions]
            for factor in self._factors
        ]

    def _spell(self, number: int) -> Hypothesis:
        found: dict[int, list[Constraint]] = {}
        for factor, conditions in zip(self._factors, self._constraints, strict=True):
            number, own = divmod(number, factor.count)
            stem, tip = factor.conjunctions[own]
            for bit in [*places(stem), tip]:
                i, constraint = conditions[bit]
                found.setdefault(i, []).append(constraint)
        attributes = self._attributes
        constraints = {
            attributes[i].name: attributes[i].meet(some)[0] if some[1:] else some[0]
            for i, some in sorted(found.items())
        }
        return Hypothesis(constraints, attributes)
