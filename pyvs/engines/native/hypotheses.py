"""Hypotheses as vectors of constraints, in the terms of Mitchell's "Machine Learning", ch. 2."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import Any

from pyvs.engines.native.orders import Order, order_of
from pyvs.engines.protocol import Example, Lesson, Vector

BOTTOM: Vector = None


class Hypotheses:
    """The hypothesis space of a lesson."""

    def __init__(self, lesson: Lesson) -> None:
        self._orders = [order_of(attribute) for attribute in lesson.attributes]
        self.top: Vector = (None,) * len(self._orders)

    def covers(self, h: Vector, example: Example) -> bool:
        """Whether `h` covers an example. A missing value is read in the hypothesis's favour."""
        if h is None:
            return False
        for order, constraint, value in zip(self._orders, h, example.values, strict=True):
            if constraint is not None and not (
                example.positive if value is None else order.covers(constraint, value)
            ):
                return False
        return True

    def generalisations(self, h: Vector, positive: Example) -> Iterator[Vector]:
        """The minimal generalisations of `h` that cover a positive."""
        if h is None:
            return self._most_specific(positive)
        joins = [
            [c] if c is None or value is None or order.covers(c, value) else order.joins(c, value)
            for order, c, value in zip(self._orders, h, positive.values, strict=True)
        ]
        return product(*joins)

    def specialisations(self, h: Vector, negative: Example) -> Iterator[tuple[Vector, bool]]:
        """The steps down from `h` on one attribute, each with whether it covers a negative."""
        assert h is not None
        for i, (order, value) in enumerate(zip(self._orders, negative.values, strict=True)):
            for step in order.steps(h[i], value):
                yield (*h[:i], step, *h[i + 1 :]), value is not None and order.covers(step, value)

    def above(self, lower: Sequence[Vector], upper: Sequence[Vector]) -> Iterator[int]:
        """For each of `lower`, the members of `upper` that are at or above it, as a bitset."""
        everyone = (1 << len(upper)) - 1
        holders: list[dict[Any, int]] = [{} for _ in self._orders]
        vectors = 0
        for place, h in enumerate(upper):
            if h is not None:
                vectors |= (bit := 1 << place)
                for holder, constraint in zip(holders, h, strict=True):
                    holder[constraint] = holder.get(constraint, 0) | bit

        @cache
        def above_on(i: int, constraint: Any) -> int:
            return sum(map(holders[i].__getitem__, self._orders[i].above(constraint, holders[i])))

        for h in lower:
            found = everyone if h is None else vectors
            for i, constraint in enumerate(h or ()):
                found &= above_on(i, constraint)
            yield found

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

    def _most_specific(self, positive: Example) -> Iterator[Vector]:
        """A missing value may be any value. `product` would list a span, however wide."""
        options: list[tuple[Order, Sequence[int | None]]] = [
            (order, order.lowest if value is None else [value])
            for order, value in zip(self._orders, positive.values, strict=True)
        ]
        for number in range(prod(len(values) for _, values in options)):
            h = []
            for order, values in options:
                number, place = divmod(number, len(values))
                h.append(order.only(values[place]))
            yield tuple(h)
