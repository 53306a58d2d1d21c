"""The general-to-specific order on the constraints of each kind of attribute. None is the top."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Protocol

from pyvs.engines.protocol import Flat, Graph, Span

Bounds = tuple[int, int]


class Order(Protocol):
    """What candidate elimination needs to know of an attribute. Its constraints are opaque."""

    @property
    def lowest(self) -> Sequence[int | None]:
        """The values that have none below them."""

    def only(self, value: Any) -> Any:
        """The most specific constraint that covers a value."""

    def covers(self, constraint: Any, value: int) -> bool:
        """Whether a constraint other than the top covers a value."""

    def above(self, constraint: Any, among: Collection[Any]) -> Iterable[Any]:
        """Those of some constraints that are at or above a constraint."""

    def joins(self, constraint: Any, value: int) -> Sequence[Any]:
        """The minimal generalisations of a constraint that misses a value."""

    def steps(self, constraint: Any, value: int | None) -> Iterable[Any]:
        """The one-step specialisations of a constraint that covers a negative's value."""


def order_of(attribute: Flat | Graph | Span) -> Order:
    """The order on an attribute's constraints."""
    if isinstance(attribute, Flat):
        return _Values(attribute.size)
    if isinstance(attribute, Graph):
        return _Nodes(attribute.parents)
    return _Intervals(attribute.low, attribute.high)


class _Values:
    def __init__(self, size: int) -> None:
        self._values = range(size)
        self.lowest: Sequence[int | None] = self._values or [None]

    def only(self, value: int | None) -> int | None:
        return value

    def covers(self, constraint: int, value: int) -> bool:
        return constraint == value

    def above(self, constraint: int | None, among: Collection[int | None]) -> list[int | None]:
        return [other for other in {constraint, None} if other in among]

    def joins(self, constraint: int, value: int) -> list[None]:
        return [None]

    def steps(self, constraint: int | None, value: int | None) -> Iterable[int]:
        return self._values if constraint is None else ()


class _Nodes:
    def __init__(self, parents: Sequence[Sequence[int]]) -> None:
        self._parents = parents
        self._children: list[list[int]] = [[] for _ in parents]
        for node in range(1, len(parents)):
            for parent in parents[node]:
                self._children[parent].append(node)
        self._ancestors = lru_cache(256)(self._climb)
        self.lowest = [node for node, children in enumerate(self._children) if not children]

    def only(self, value: int) -> int | None:
        return value or None

    def covers(self, constraint: int, value: int) -> bool:
        return constraint in self._ancestors(value)

    def above(self, constraint: int | None, among: Collection[int | None]) -> list[int | None]:
        return [
            node or None for node in self._ancestors(constraint or 0) if (node or None) in among
        ]

    def joins(self, constraint: int, value: int) -> list[int | None]:
        common = self._ancestors(constraint) & self._ancestors(value)
        higher = {parent for node in common if node for parent in self._parents[node]}
        return [node or None for node in sorted(common - higher)]

    def steps(self, constraint: int | None, value: int | None) -> Iterator[int]:
        """The children, and those of each that still covers the value, and so on down."""
        covering = set() if value is None else self._ancestors(value)
        seen, pending = set(), [constraint or 0]
        for node in pending:
            for child in self._children[node]:
                if child not in seen:
                    seen.add(child)
                    yield child
                    if child in covering:
                        pending.append(child)

    def _climb(self, node: int) -> set[int]:
        found, pending = {node}, [node]
        while pending:
            new = set(self._parents[pending.pop()]) - found
            found |= new
            pending += new
        return found


class _Intervals:
    def __init__(self, low: int, high: int) -> None:
        self._whole = (low, high)
        self.lowest = range(low, high + 1)

    def only(self, value: int) -> Bounds | None:
        return self._interval(value, value)

    def covers(self, constraint: Bounds, value: int) -> bool:
        return constraint[0] <= value <= constraint[1]

    def above(
        self, constraint: Bounds | None, among: Collection[Bounds | None]
    ) -> list[Bounds | None]:
        low, high = constraint or self._whole
        return [other for other in among if not other or (other[0] <= low and high <= other[1])]

    def joins(self, constraint: Bounds, value: int) -> list[Bounds | None]:
        return [self._interval(min(constraint[0], value), max(constraint[1], value))]

    def steps(self, constraint: Bounds | None, value: int | None) -> list[Bounds]:
        low, high = constraint or self._whole
        last, first = (high, low) if value is None else (value, value)
        return [(a, b) for a, b in [(low, last - 1), (first + 1, high)] if a <= b]

    def _interval(self, low: int, high: int) -> Bounds | None:
        return None if (low, high) == self._whole else (low, high)
