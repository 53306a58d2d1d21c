"""The values that each setting may be given. A configuration holds each value's place."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from math import ceil, floor, inf, log10, prod
from random import Random
from typing import Any, TypeAlias, cast

import numpy as np

from pyvs.language.forms import plain_number
from pyvs.language.hypothesis import Constraint, Interval, ValueSet
from pyvs.language.kinds import Attribute, Codes, Sets

Configuration: TypeAlias = tuple[int, ...]
#: Places of values: a `range` on an ordered setting, else a `frozenset`.
Condition: TypeAlias = Collection[int]
#: Conditions, by the place of their setting.
Cause: TypeAlias = Mapping[int, Condition]

#: The most configurations in which one cause is put to the test.
MOST_VARIED = 30
#: An ordered setting with up to this many values is tried with each.
_FEW = 6


def holds(cause: Cause, configuration: Sequence[int]) -> bool:
    """Whether a configuration meets every condition."""
    return all(configuration[i] in condition for i, condition in cause.items())


def changed(configuration: Configuration, values: Mapping[int, int]) -> Configuration:
    """The configuration with other values for some settings."""
    places = list(configuration)
    for i, value in values.items():
        places[i] = value
    return tuple(places)


class Setting:
    """An attribute with a finite list of values to try."""

    def __init__(self, attribute: Attribute) -> None:
        self.attribute, self.ordered = attribute, attribute.ordered
        seen = [*map(plain_number, attribute.values)] if attribute.ordered else [*attribute.values]
        self.values: Sequence[Any] = seen or [None]
        if attribute.span:
            self.values = range(attribute.span[0], attribute.span[1] + 1)
        elif attribute.ordered and seen and all(isinstance(number, int) for number in seen):
            self.values = range(int(seen[0]), int(seen[-1]) + 1)
        elif attribute.ordered and len(seen) > 1:
            # Only numbers that are read back as they are shown, which a time may not be.
            exact = (n for n in _between(seen) if self._number(attribute.shown(n)) == n)
            self.values = sorted({*seen, *exact})
        elif attribute.codes and len(seen) > 2 and not attribute.sets:
            self.values, self.ordered = sorted(seen, key=float), True  # such as 1, 2, 4, 8
        elif taxonomy := attribute.taxonomy:
            leaves = (node for node in taxonomy.nodes if not taxonomy.children[node])
            self.values = list(dict.fromkeys([*seen, *leaves]))
        listed = () if isinstance(self.values, range) else self.values
        self._places = {value: place for place, value in enumerate(listed)}
        self._constraints: dict[Condition, Constraint] = {}
        #: Whether a condition is always one value.
        self.plain = not (self.ordered or attribute.taxonomy or attribute.sets)

    def __len__(self) -> int:
        return len(self.values)

    def place(self, value: Any) -> int:
        """Where a value is in the list."""
        value = self._number(value) if self.attribute.ordered else value
        return self._places[value] if self._places else self.values.index(value)

    def places(self, line: Codes) -> Codes:
        """The places of a table's values. A missing one is taken to be the first."""
        seen = map(self.attribute.value, range(len(self.attribute.values)))
        return np.array([*map(self.place, seen), 0])[line]

    def value(self, place: int) -> Any:
        """The value at a place, as users see it."""
        value = self.values[place]
        return None if value is None else self.attribute.shown(value)

    def only(self, place: int) -> Condition:
        """The narrowest condition that a value meets."""
        if self.ordered:
            return range(place, place + 1)
        return self._covered(self.values[place]) if self.attribute.taxonomy else frozenset([place])

    def wider(self, condition: Condition) -> Iterator[Condition]:
        """The next more general conditions, on a setting that is not ordered."""
        if self.attribute.sets:
            yield from (frozenset([*condition, v]) for v in range(len(self)) if v not in condition)
        elif taxonomy := self.attribute.taxonomy:
            level = [str(self._constraints[condition])]
            for node in level:
                for parent in taxonomy.parents[node]:
                    if len(covered := self._covered(parent)) > len(condition):
                        yield covered
                    else:
                        level.append(parent)

    def outside(self, condition: Condition) -> list[int]:
        """A few values that break a condition; on an ordered setting, the nearest."""
        if isinstance(condition, range):
            return [v for v in (condition.start - 1, condition.stop) if 0 <= v < len(self)]
        return list(islice((v for v in range(len(self)) if v not in condition), 8))

    def tour(self, condition: Condition | None, random: Random) -> Iterator[int]:
        """Values that meet a condition, in endless rounds: all, or of many the ends and one."""
        places = range(len(self)) if condition is None else condition
        while True:
            if self.ordered and isinstance(places, range) and len(places) > _FEW:
                some = [places[0], places[-1], random.choice(places[1:-1])]
            else:
                some = sorted(places)
            yield from random.sample(some, len(some))

    def constraint(self, condition: Condition) -> Constraint:
        """A condition in the user's terms."""
        if isinstance(condition, range):
            if len(condition) == 1 and not self.attribute.ordered:
                return str(self.values[condition[0]])
            low = float(self.values[condition[0]]) if condition.start else -inf
            high = float(self.values[condition[-1]]) if condition.stop < len(self) else inf
            return self.attribute.written(Interval(low, high, low != -inf, high != inf))
        if self.attribute.sets:
            named = tuple(self.values[place] for place in sorted(condition))
            return cast(Sets, self.attribute).subset(named) or ValueSet(named)
        return str(self.values[min(condition)]) if self.plain else self._constraints[condition]

    def _number(self, value: Any) -> Any:
        number = self.attribute.form.read(value) if isinstance(value, str) else value
        return number and plain_number(number)

    def _covered(self, constraint: Constraint) -> Condition:
        every = self.attribute.including(self.values)
        condition = frozenset(every.covered(constraint).nonzero()[0].tolist())
        self._constraints.setdefault(condition, constraint)
        return condition


def varied(settings: Sequence[Setting], cause: Cause, rounds: int) -> Iterator[Configuration]:
    """Configurations that meet a cause: all of a few, else some with each value `rounds` times.

    With few settings, more follow until they have each pair of values too.
    """
    allowed = [cause.get(i, range(len(setting))) for i, setting in enumerate(settings)]
    sizes = [
        3 if s.ordered and len(a) > _FEW else len(a) for s, a in zip(settings, allowed, strict=True)
    ]
    number = min(rounds * max(sizes, default=1), MOST_VARIED)
    if prod(map(len, allowed)) <= number + 2:
        yield from product(*allowed)
        return
    random = Random(0)
    spread = zip(*(s.tour(cause.get(i), random) for i, s in enumerate(settings)), strict=True)
    free = [i for i, size in enumerate(sizes) if size > 1]
    if len(free) > 10:
        yield from islice(spread, number)
        return

    def pairs(configuration: Configuration) -> set[object]:
        values = ((i, configuration[i]) for i in free)
        ends = [(i, v) for i, v in values if not settings[i].ordered or v in ends_of(allowed[i])]
        return set(combinations(ends, 2))

    seen: set[object] = set()
    for n in range(MOST_VARIED):
        choice = list(islice(spread, 1 if n < number else 50))
        best = max(choice, key=lambda configuration: len(pairs(configuration) - seen))
        if n >= number and pairs(best) <= seen:
            return
        seen |= pairs(best)
        yield best


def ends_of(condition: Condition) -> Collection[int]:
    """The first and last of a range, or all of a set."""
    return (condition[0], condition[-1]) if isinstance(condition, range) else condition


def _between(seen: list[Any]) -> Iterator[float]:
    """A thousand or more round numbers between the least that was seen and the greatest."""
    low, high = seen[0], seen[-1]
    power = floor(log10(max(high / 1000 - low / 1000, 1e-300)))
    steps = range(ceil(low / 10.0**power), floor(high / 10.0**power) + 1)
    return (number for step in steps if low < (number := float(f"{step}e{power}")) < high)
