"""Hypotheses as vectors of constraints, in the terms of Mitchell's "Machine Learning", ch. 2."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from pyvs.bits import places
from pyvs.engines.native.choices import Again, product
from pyvs.language.hypothesis import NOTHING, Constraint, Hypothesis
from pyvs.language.kinds import Attribute
from pyvs.language.table import Table

#: A constraint for each attribute, with None for the top; or None for ⊥.
Vector: TypeAlias = tuple[Constraint | None, ...] | None
BOTTOM: Vector = None


class Example(NamedTuple):
    """One labelled row, with None for a missing value."""

    positive: bool
    values: tuple[Any, ...]


def spelled(table: Table, vector: Sequence[Constraint | None] | None) -> Hypothesis:
    """A vector as users see it."""
    if vector is None:
        return NOTHING
    pairs = zip(table.index, vector, strict=True)
    return Hypothesis({n: c for n, c in pairs if c is not None}, table.attributes)


def vector_of(table: Table, h: Hypothesis) -> Vector:
    """The inverse of `spelled`."""
    return BOTTOM if h is NOTHING else tuple(map(h.get, table.index))


def values_of(table: Table) -> list[tuple[Any, ...]]:
    """Each row's values, as the attributes hold them."""
    lines = [a.listed(line) for a, line in zip(table.attributes, table.codes.tolist(), strict=True)]
    return list(zip(*lines, strict=True)) if lines else [()] * len(table)


class Hypotheses:
    """A table's hypothesis space, which is the product of its attributes' orders."""

    def __init__(self, table: Table) -> None:
        self._attributes = table.attributes
        self.top: Vector = (None,) * len(table.attributes)
        labels = table.labelled(table.concept()).tolist()
        self.examples = list(map(Example, labels, values_of(table)))

    def covers(self, h: Vector, example: Example) -> bool:
        """Whether `h` covers an example. A missing value is read in the hypothesis's favour."""
        if h is None:
            return False
        for attribute, constraint, value in zip(self._attributes, h, example.values, strict=True):
            if constraint is not None and not (
                example.positive if value is None else attribute.covers(constraint, value)
            ):
                return False
        return True

    def generalisations(self, h: Vector, positive: Example) -> Iterator[Vector]:
        """The minimal generalisations of `h` that cover a positive."""
        if h is None:
            pairs = zip(self._attributes, positive.values, strict=True)
            joins = [Again(_least, a) if v is None else a.narrowest([v]) for a, v in pairs]
        else:
            joins = [
                [c] if c is None or value is None or a.covers(c, value) else a.joins(c, value)
                for a, c, value in zip(self._attributes, h, positive.values, strict=True)
            ]
        return map(tuple, product(joins))

    def specialisations(self, h: Vector, negative: Example) -> Iterator[tuple[Vector, bool]]:
        """The steps down from `h` on one attribute, each with whether it covers a negative."""
        assert h is not None
        for i, (a, value) in enumerate(zip(self._attributes, negative.values, strict=True)):
            for step in a.steps(h[i], value):
                yield (*h[:i], step, *h[i + 1 :]), value is not None and a.covers(step, value)

    def least_specialisations(self, h: Vector, negative: Example) -> Iterator[Vector]:
        """The most general steps that exclude it. Steps on two attributes are never comparable."""
        assert h is not None
        for i, (a, value) in enumerate(zip(self._attributes, negative.values, strict=True)):
            steps = [s for s in a.steps(h[i], value) if value is None or not a.covers(s, value)]
            for step, above in zip(steps, a.above(steps) if steps else (), strict=True):
                if above.bit_count() == 1:
                    yield (*h[:i], step, *h[i + 1 :])

    def above(self, lower: Sequence[Vector], upper: Sequence[Vector]) -> list[int]:
        """For each of `lower`, the members of `upper` that are at or above it, as a bitset."""
        everyone = (1 << len(upper)) - 1
        vectors = sum(1 << place for place, h in enumerate(upper) if h is not None)
        found = [everyone if h is None else vectors for h in lower]
        for i, attribute in enumerate(self._attributes):
            holders: dict[Any, int] = {}
            for place, h in enumerate(upper):
                if h is not None and h[i] is not None:
                    holders[h[i]] = holders.get(h[i], 0) | 1 << place
            if not holders:
                continue
            held, own = list(holders.values()), [h and h[i] for h in lower]
            constraints = [c for c in holders | dict.fromkeys(own) if c is not None]
            at_top, mask = vectors - sum(held), (1 << len(held)) - 1
            above = {
                c: at_top + sum(held[place] for place in places(bits & mask))
                for c, bits in zip(constraints, attribute.above(constraints), strict=True)
            }
            for place, constraint in enumerate(own):
                if lower[place] is not None:
                    found[place] &= above.get(constraint, at_top)
        return found

    def maximal(self, distinct: Sequence[Vector]) -> list[Vector]:
        """Those of some hypotheses that are below no other."""
        above = self.above(distinct, distinct)
        return [h for h, found in zip(distinct, above, strict=True) if found.bit_count() == 1]

    def minimal(self, distinct: Sequence[Vector]) -> list[Vector]:
        """Those of some hypotheses that are above no other."""
        higher = 0
        for place, found in enumerate(self.above(distinct, distinct)):
            higher |= found ^ (1 << place)
        return [h for place, h in enumerate(distinct) if not higher >> place & 1]

    def below_some(self, hypotheses: Sequence[Vector], bounds: Sequence[Vector]) -> set[Vector]:
        """Those of some hypotheses that are at or below one of the bounds."""
        above = self.above(hypotheses, bounds)
        return {h for h, found in zip(hypotheses, above, strict=True) if found}

    def above_some(self, hypotheses: Sequence[Vector], bounds: Sequence[Vector]) -> set[Vector]:
        """Those of some hypotheses that are at or above one of the bounds."""
        higher = 0
        for found in self.above(bounds, hypotheses):
            higher |= found
        return {h for place, h in enumerate(hypotheses) if higher >> place & 1}


def _least(attribute: Attribute) -> Iterator[Constraint | None]:
    """The most specific constraints of all: a positive's missing value may be any value."""
    return map(attribute.only, attribute.lowest(()))
