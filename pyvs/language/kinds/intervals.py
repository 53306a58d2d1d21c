"""Real numbers and declared ranges of whole numbers: a constraint is an interval.

Both lie on a grid of whole positions. In a range a number is its own position. Among real numbers
the known values take the odd positions and the gaps around them the even ones, so a closed bound
on a gap is a strict bound on its neighbour; one more position at each end is for a missing value.
A *depth* is how many positions a value or a bound lies in from one end. The top has depths 0, 0.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import inf, isfinite
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyvs.bits import rising
from pyvs.errors import InputError
from pyvs.language.evidence import Evidence
from pyvs.language.forms import Form, plain_number
from pyvs.language.hypothesis import Constraint, Interval
from pyvs.language.kinds.base import MISSING, Attribute, Codes, Common, Flags, Term, texts
from pyvs.language.menus import End, Menu, Menus, Weights


@dataclass(frozen=True, eq=False)
class Numeric(Attribute):
    """Finite numbers. `values` is sorted and distinct, so that codes compare as the numbers do."""

    kind = "numeric"
    ordered = True

    name: str
    values: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    span: tuple[int, int] | None = None
    form: Form = field(default_factory=Form)
    evidence: Evidence | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.span and not -(2**53) <= self.span[0] <= self.span[1] <= 2**53:
            raise InputError(f"{self.name}: a range must run upwards, between -2**53 and 2**53")

    @property
    def closed(self) -> bool:
        return self.span is not None

    def including(self, numbers: ArrayLike) -> Self:
        """This attribute with any new numbers. Unlike a nominal attribute's, its codes shift."""
        values = np.unique(np.concatenate([self.values, self.numbers(numbers)]))
        if not np.isfinite(values).all():
            raise InputError(f"{self.name}: {values[~np.isfinite(values)][0]} is not finite")
        if self.span:
            low, high = self.span
            outside = values[(values < low) | (values > high) | (values % 1 != 0)]
            if outside.size:
                raise InputError(
                    f"{self.name}: {plain_number(outside[0])} is not one of its declared values, "
                    f"the whole numbers {low}..{high}"
                )
        return replace(self, values=values)

    def codes_of(self, numbers: ArrayLike) -> Codes:
        return np.searchsorted(self.values, self.numbers(numbers))

    def numbers(self, values: Any) -> NDArray[np.float64]:
        """The numbers of some values, each of which is a number or is as `shown` gives it."""
        if not isinstance(values, np.ndarray):
            read = [self.form.read(v) if isinstance(v, str) else v for v in values]
            if None in read:
                raise InputError(self.refusal(values[read.index(None)]))
            values = read
        return np.asarray(values, float)

    def shown(self, value: Any) -> Any:
        return self.form.show(value)

    def listed(self, codes: Iterable[int]) -> list[Any]:
        return [None if code == MISSING else self.values.item(code) for code in codes]

    def keeping(self, codes: Codes) -> Self:
        return replace(self, values=self.values[codes])

    def covers(self, constraint: Interval, value: float) -> bool:
        return bool(constraint.holds(value))

    def covered(self, constraint: Constraint) -> Flags:
        assert isinstance(constraint, Interval)
        return np.asarray(constraint.holds(self.values))

    def sides(self, cut: float) -> tuple[Interval, Interval]:
        """The values up to a threshold, and the rest."""
        return self.written(Interval(high=cut, high_closed=True)), self.written(Interval(low=cut))

    def meet(self, constraints: Sequence[Any]) -> list[Constraint]:
        low, low_open = max((c.low, not c.low_closed) for c in constraints)
        high, high_closed = min((c.high, c.high_closed) for c in constraints)
        if (low, low_open) >= (high, high_closed):
            return []
        return [self.written(Interval(low, high, not low_open, high_closed))]

    def above(self, constraints: Sequence[Interval]) -> list[int]:
        lower = _no_greater([(c.low, not c.low_closed) for c in constraints])
        upper = _no_greater([(-c.high, not c.high_closed) for c in constraints])
        return [a & b for a, b in zip(lower, upper, strict=True)]

    def narrowest(self, values: Sequence[float]) -> Sequence[Constraint | None]:
        return [self._between(min(values), max(values))]

    def lowest(self, negatives: Sequence[float]) -> Sequence[float]:
        """Of real numbers: each negative's value, and one number in each gap around them."""
        if self.span:
            return self.askable
        middles = [a / 2 + b / 2 for a, b in pairwise(negatives)]
        return sorted(filter(isfinite, {*negatives, *middles, *_outside(negatives)}))

    def joins(self, constraint: Interval, value: float) -> Sequence[Constraint | None]:
        return self.narrowest([constraint.low, constraint.high, value])

    def steps(self, constraint: Interval | None, value: float | None) -> Iterable[Any]:
        if self.span:
            low, high = (constraint.low, constraint.high) if constraint else self.span
            last, first = (high, low) if value is None else (value, value)
            return [self._between(a, b) for a, b in [(low, last - 1), (first + 1, high)] if a <= b]
        if value is None:
            return [self.written(Interval())]
        c = constraint or Interval()
        sides = (
            Interval(c.low, value, low_closed=c.low_closed),
            Interval(value, c.high, high_closed=c.high_closed),
        )
        return [self.written(side) for side in sides if side.low < side.high]

    def finite(self) -> Attribute:
        """Real numbers become their ranks, in a range with a spare rank at each end."""
        count = len(self.values)
        return self if self.span else Numeric(self.name, np.arange(1.0, count + 1), (0, count + 1))

    def menus(self, positives: Sequence[float], negatives: Codes) -> Menus:
        return Bounds(self, negatives, positives)

    @classmethod
    def common(cls, attributes: Sequence[Any], codes: Codes) -> Common:
        return Extremes(attributes, codes)

    @property
    def askable(self) -> Sequence[Any]:
        return range(self.span[0], self.span[1] + 1) if self.span else (None,)

    def start(self, examples: Sequence[float], turn: int) -> tuple[Any, int]:
        if self.span:
            return sum(self.span) // 2, turn
        if len(examples) < 2:
            return _outside(examples)[0], turn
        low, high = max(pairwise(examples), key=lambda gap: gap[1] - gap[0])
        return low / 2 + high / 2, turn

    def probes(
        self, positives: Sequence[Any], negatives: Sequence[Any], ruled_out: Callable[[Any], bool]
    ) -> list[tuple[float, Any]]:
        numbers, found = sorted({*positives, *negatives}), []
        below = [number for number in reversed(negatives) if number < positives[0]]
        beyond = below, [number for number in negatives if number > positives[-1]]
        for end, inner in enumerate([positives[0], positives[-1]]):
            nearest = beyond[end][bisect_left(beyond[end], True, key=ruled_out) :]
            if self.span:
                outer = int(nearest[0]) if nearest else self.span[end] + 2 * end - 1
                middle = (int(inner) + outer + 1 - end) // 2
                found.append((abs(outer - inner) / len(self.askable), float(middle)))
            elif nearest:
                gap = abs(nearest[0] - inner) / (numbers[-1] - numbers[0])
                found.append((gap, inner / 2 + nearest[0] / 2))
            else:
                found.append((inf, _outside(numbers)[end]))
        return [probe for probe in found if isfinite(probe[1])]

    @property
    def width(self) -> int:
        """How far apart the ends of the grid are."""
        return self.span[1] - self.span[0] if self.span else 2 * len(self.values) + 2

    def depths(self, attribute: Attribute) -> Codes:
        """From each end, the depth of each of an attribute's values, and last of a missing one."""
        return self._own_depths if attribute is self else self._depths(attribute.values)

    def deepest(self, positives: Sequence[float]) -> tuple[int, int]:
        """How far in each bound can lie and still cover these rising numbers, or some number."""
        if not positives:
            return self.width - self.infinite, self.width - self.infinite
        lower, upper = self._depths(np.array([positives[0], positives[-1]])).tolist()
        return lower[0], upper[1]

    def bounded(self, lower: int, upper: int) -> Interval | None:
        """The interval whose bounds lie at these depths."""
        if self.span:
            return self._between(self.span[0] + lower, self.span[1] - upper)
        low = self.values.item(lower // 2 - 1) if lower > 1 else -inf
        high = self.values.item(-(upper // 2)) if upper > 1 else inf
        closed = lower > 1 and lower % 2 == 0, upper > 1 and upper % 2 == 0
        return self.written(Interval(low, high, *closed)) if lower or upper else None

    def to_json(self) -> dict[str, Any]:
        saved = {"name": self.name, "kind": self.kind, "range": self.span}
        form = {"form": asdict(self.form)} if self.form != Form() else {}
        return saved | form | self._saved_evidence()

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        match saved:
            case {"name": str(name), "range": None}:
                form = Form(**saved.get("form", {}))
                orders = ("ymd", "dmy", "mdy")
                if (
                    texts(asdict(form).values())
                    and form.mark in (".", ",")
                    and form.order in orders
                ):
                    return cls(name, form=form, evidence=Evidence.from_json(saved.get("evidence")))
            case {"name": str(name), "range": [int(low), int(high)]}:
                return cls(name, span=(low, high))
        raise ValueError("an attribute is malformed")

    def is_value(self, saved: Any) -> bool:
        if isinstance(saved, str):
            return bool(self.form.unit) and self.form.read(saved) is not None
        return type(saved) in (int, float) and isfinite(saved)

    def constraint_from_json(self, saved: object) -> Constraint:
        if isinstance(saved, dict) and all(map(self.is_value, saved.values())):
            bounds = dict(zip(saved, self.numbers([*saved.values()]).tolist(), strict=True))
            interval = Interval.from_json(bounds)
            if interval.bounds().keys() == saved.keys():
                return self.written(interval)
        raise ValueError(f"{saved!r} is not a constraint on {self.name}")

    def declaration(self) -> Term:
        return ("between", *self.span) if self.span else "numeric"

    def sent(self, whole: bool, module: str) -> str:
        return f"between{self.span}" if self.span else "numeric"

    def coded(self, value: float) -> str:
        return str(int(value)) if self.span else repr(float(value))

    def received(self, term: list[Any]) -> Constraint | None:
        if self.span:
            return self._between(*term[1:])
        (lower, low), (upper, high) = term[1:]
        low, high = -inf if low == ["-", "inf"] else float(low), float(high)
        return self.written(Interval(low, high, lower == "closed", upper == "closed"))

    def _between(self, low: float, high: float) -> Interval | None:
        if self.span:
            low, high = int(low), int(high)
        return None if (low, high) == self.span else self.written(Interval(low, high, True, True))

    def _depths(self, numbers: NDArray[np.float64]) -> Codes:
        if self.span:
            lower = numbers.astype(np.int64) - self.span[0]
        elif numbers is self.values:
            lower = 2 * np.arange(1, len(numbers) + 1)
        else:
            find = self.values.searchsorted
            lower = 1 + find(numbers) + find(numbers, "right")
        depths = np.zeros((2, len(numbers) + 1), np.min_scalar_type(-2 - self.width))
        depths[0, :-1], depths[1, :-1] = lower, self.width - lower
        return depths

    @cached_property
    def _own_depths(self) -> Codes:
        return self._depths(self.values)


class Extremes(Common):
    """The codes of the positives' least and greatest numbers."""

    def __init__(self, attributes: Sequence[Numeric], codes: Codes) -> None:
        self._attributes = attributes
        lowest = codes.view(f"u{codes.itemsize}").argmin(axis=1)  # unsigned, missing is greatest
        ends = np.stack([lowest, codes.argmax(axis=1)], axis=1)
        extremes = np.take_along_axis(codes, ends, axis=1).tolist()
        self.shared = [None if low == MISSING else (low, high) for low, high in extremes]
        self.witnesses = ends.ravel().tolist()

    def scales(self, attributes: Sequence[Any], codes: Codes) -> Iterator[tuple[int, Codes]]:
        for i, (own, extremes) in enumerate(zip(self._attributes, self.shared, strict=True)):
            for end, depths in enumerate(own.depths(attributes[i])):
                most = own.depths(own).item(end, extremes[end]) if extremes else own.deepest(())[0]
                if most:
                    yield i, most - np.minimum(depths.take(codes[i]), most)


class Bounds(Menus):
    """A chain for each end. An entry is the bounds, by depth, that exclude the same negatives.

    A number's group is one more than its depth from the lower end. Only ranges are counted.
    """

    def __init__(self, attribute: Numeric, negatives: Codes, positives: Sequence[float]) -> None:
        super().__init__(attribute, negatives)
        both, self._cuts = attribute.depths(attribute).take(negatives, axis=1), []
        for depths, deepest in zip(both, attribute.deepest(positives), strict=True):
            starts = rising(np.append(depths + 1, 0))
            self._cuts.append(np.append(starts[starts <= deepest], deepest + 1))
        self.ends = list(map(End, both, self._cuts))
        lower, upper = (int(cuts[-1]) for cuts in self._cuts)
        self.entries, self.may_be_empty = sum(map(len, self._cuts)) - 2, not positives
        self.most_votes = min(lower * upper, (attribute.width + 2) ** 2 // 4)

    @cached_property
    def menus(self) -> list[Menu]:
        menus = []
        for end, (depths, cuts) in enumerate(self.ends):
            count, weights = len(cuts) - 1, np.diff(cuts)
            if end and self.attribute.infinite:
                weights[cuts[:-1] == 1] = 0  # either end can say "is known"; G lists it once
            parents = ((), *((entry,) for entry in range(count - 1)))
            covers = self._by_group(cuts[:-1].searchsorted(depths, "right") - 1, count)
            excludes = self._excludes(covers, parents)
            menus.append(Menu(excludes, parents, tuple(weights.tolist()), range(1, count)))
        return menus

    def constraints(self, choice: Sequence[int]) -> Iterable[Constraint | None]:
        lower, upper = (range(c[e], c[e + 1]) for c, e in zip(self._cuts, choice, strict=True))
        for a in lower:
            for b in range(upper.start, min(upper.stop, self.attribute.width - a + 1)):
                yield self.attribute.bounded(a, b)

    def filled(self, choices: Codes) -> Flags:
        lower, upper = self._cuts
        return np.asarray(lower[choices[:, 0]] + upper[choices[:, 1]] <= self.attribute.width)

    @property
    def size(self) -> int:
        numbers: int = self.attribute.width + 1
        return numbers * (numbers + 1) // 2 if self.may_be_empty else super().size

    def groups(self, values: Any) -> Codes:
        return np.asarray(np.asarray(values, float).astype(np.int64) + (1 - self.attribute.span[0]))

    def covering(self, groups: Sequence[int]) -> tuple[Weights, Weights]:
        def within(*counts: int) -> Weights:
            pairs = zip(self._cuts, counts if groups[0] else (1, 1), strict=True)
            ends = (np.minimum(cuts, n) for cuts, n in pairs)
            return tuple(tuple((cuts[1:] - cuts[:-1]).tolist()) for cuts in ends)

        first, last, beyond = groups[0], groups[-1], self.attribute.width + 2
        every = within(first, beyond - last)
        return every, every if first == last else within(last, beyond - first)

    @cached_property
    def asked(self) -> Sequence[int]:
        return range(1, self.attribute.width + 2)

    def places(self, groups: Sequence[int]) -> Sequence[int]:
        return range(groups[0] - 1, groups[-1])


def _no_greater(keys: Sequence[Any]) -> list[int]:
    """For each key, those that are no greater, as a bitset."""
    bits, up_to = 0, {}
    for place in sorted(range(len(keys)), key=keys.__getitem__):
        bits = up_to[keys[place]] = bits | 1 << place
    return [up_to[key] for key in keys]


def _outside(numbers: Sequence[float]) -> tuple[float, float]:
    """A number below rising numbers and one above, each as far out as they spread."""
    if not numbers:
        return 0.0, 0.0
    spread = numbers[-1] - numbers[0] or abs(numbers[0]) or 1
    return numbers[0] - spread, numbers[-1] + spread
