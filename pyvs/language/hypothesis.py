"""Hypotheses as users see them: a constraint for each attribute that has one."""

from __future__ import annotations

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable, ItemsView, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from math import inf
from typing import TYPE_CHECKING, Any, TypeAlias

from pyvs import hooks
from pyvs.language.forms import Form, plain_number
from pyvs.language.quoting import MEMBER, NAME, quoted

if TYPE_CHECKING:
    from pyvs.language.kinds import Attribute


class Region(ABC):
    """A constraint that is more than the name of a value or a node. It is frozen and hashable."""

    @abstractmethod
    def describe(self, name: str) -> str:
        """The constraint in words, as a condition on an attribute."""

    @abstractmethod
    def to_json(self) -> Any:
        """The constraint as JSON."""


@dataclass(frozen=True)
class Interval(Region):
    """The numbers between two bounds. With neither bound it holds of any value that is known.

    >>> Interval(2, 9, low_closed=True).describe("x")
    '2 <= x < 9'
    """

    low: float = -inf
    high: float = inf
    low_closed: bool = False
    high_closed: bool = False
    #: How the bounds are written.
    form: Form = field(default=Form(), compare=False, repr=False)

    def holds(self, numbers: Any) -> Any:
        """Whether a number, or each in an array, lies in the interval."""
        above = numbers >= self.low if self.low_closed else numbers > self.low
        below = numbers <= self.high if self.high_closed else numbers < self.high
        return above & below

    def to_json(self) -> dict[str, str | int | float]:
        return {sign: self.form.to_json(bound) for sign, bound in self.bounds().items()}

    def bounds(self) -> dict[str, int | float]:
        """The bounds, under the keys `>`, `>=`, `<` and `<=`."""
        bounds = {
            ">=" if self.low_closed else ">": self.low,
            "<=" if self.high_closed else "<": self.high,
        }
        ends = self.form.ends(self.low == self.high)
        pairs = zip(bounds.items(), ends, strict=True)
        said = [(sign, n) for (sign, n), end in pairs if n != end or "=" not in sign]
        return {sign: plain_number(n) for sign, n in said if abs(n) != inf}

    @classmethod
    def from_json(cls, bounds: Mapping[str, float]) -> Interval:
        """The inverse of `to_json`."""
        low, high = bounds.get(">=", bounds.get(">", -inf)), bounds.get("<=", bounds.get("<", inf))
        return cls(float(low), float(high), ">=" in bounds, "<=" in bounds)

    def describe(self, name: str) -> str:
        match [(sign, quoted(self.form.show(n), NAME)) for sign, n in self.bounds().items()]:
            case [(sign, bound)]:
                return f"{name} {sign} {bound}"
            case [(low_sign, low), (high_sign, high)]:
                between = f"{low} {low_sign.replace('>', '<')} {name} {high_sign} {high}"
                return f"{name} = {low}" if low == high else between
        return f"{name} is known"


@dataclass(frozen=True)
class ValueSet(Region):
    """Some nominal values or, if they are `excluded`, any other that is known, even a new one.

    >>> ValueSet(("red", "blue")).describe("colour"), ValueSet(("green",), True).describe("colour")
    ('colour in {red, blue}', 'colour is not green')
    """

    values: tuple[str, ...]
    excluded: bool = False

    def to_json(self) -> Any:
        return {"not": list(self.values)} if self.excluded else list(self.values)

    def describe(self, name: str) -> str:
        if len(self.values) == 1:
            return f"{name} {'is not' if self.excluded else '='} {quoted(self.values[0])}"
        values = ", ".join(quoted(value, MEMBER) for value in self.values)
        return f"{name} {'not in' if self.excluded else 'in'} {{{values}}}"


#: A nominal value, a taxonomy's node, or a region such as an interval.
Constraint: TypeAlias = str | Region


class Hypothesis(Mapping[str, Constraint]):
    """A conjunction, as a mapping from attribute names to constraints. Empty, it covers all.

    >>> str(Hypothesis({"sky": "Sunny", "wind": Interval(high=20)}))
    'sky = Sunny and wind < 20'

    `h <= other` says that the other is at least as general, and `f"{h:vector}"` is its vector.
    """

    __slots__ = ("_constraints", "attributes")

    def __init__(
        self, constraints: Mapping[str, Constraint], attributes: Sequence[Attribute] = ()
    ) -> None:
        self._constraints = constraints
        #: The language that it is in. Without one, each value stands only for itself.
        self.attributes = attributes

    def __getitem__(self, name: str) -> Constraint:
        return self._constraints[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._constraints)

    def __len__(self) -> int:
        return len(self._constraints)

    def items(self) -> ItemsView[str, Constraint]:
        return self._constraints.items()  # several times as fast as a Mapping's own

    def __eq__(self, other: object) -> bool:
        theirs = other._constraints if isinstance(other, Hypothesis) else other
        return other is not NOTHING and self._constraints == theirs

    def __hash__(self) -> int:
        return hash(frozenset(self._constraints.items()))

    def __repr__(self) -> str:
        return f"Hypothesis({dict(self._constraints)!r})"

    def __str__(self) -> str:
        return " and ".join(self.conditions()) or "anything"

    def __format__(self, spec: str) -> str:
        if spec not in ("words", "vector"):
            return format(str(self), spec)
        from pyvs.language.notation import vector

        known = self.attributes or not self
        return vector(self, self.attributes) if spec == "vector" and known else str(self)

    def __le__(self, other: Hypothesis) -> bool:
        if not isinstance(other, Hypothesis):
            return NotImplemented
        if self is NOTHING or other is NOTHING:
            return self is NOTHING
        known = {a.name: a for a in (*self.attributes, *other.attributes) if a.name in other}
        for own in self.attributes:
            theirs = known.get(own.name, own)
            if (
                own.span and own.name in self and own.form != theirs.form
            ):  # other versions are known
                from pyvs.language.notation import read

                both = [*(known | {own.name: own.merged(theirs)}).values()]
                shared = Hypothesis({name: self[name] for name in known if name in self})
                return read(str(shared), both) <= read(str(other), both)
        return all(n in self and _within(self[n], c, known.get(n)) for n, c in other.items())

    def __lt__(self, other: Hypothesis) -> bool:
        return self <= other and not other <= self

    def covers(self, row: Any) -> bool:
        """Whether every condition holds of a row, given by name. None holds of a missing value."""
        if not self:
            return self is not NOTHING
        from pyvs.language.kinds import Nominal, Numeric

        known = {a.name: a for a in self.attributes if a.name in self}
        attributes = [
            known.get(name) or (Numeric(name) if isinstance(c, Interval) else Nominal(name))
            for name, c in self.items()
        ]
        return bool(hooks.read_like([dict(row)], attributes).covered_by(self)[0])

    def conditions(self) -> list[str]:
        """Each constraint in words."""
        return [
            f"{quoted(name, NAME)} = {quoted(constraint)}"
            if isinstance(constraint, str)
            else constraint.describe(quoted(name, NAME))
            for name, constraint in self._constraints.items()
        ]

    def to_json(self) -> dict[str, Any] | None:
        """An object of the constrained attributes, or None for ⊥."""
        return {
            name: constraint if isinstance(constraint, str) else constraint.to_json()
            for name, constraint in self._constraints.items()
        }


def _within(lower: Constraint, upper: Constraint, attribute: Attribute | None) -> bool:
    if isinstance(lower, Interval) and isinstance(upper, Interval):
        above = (lower.low, not lower.low_closed) >= (upper.low, not upper.low_closed)
        return above and (lower.high, lower.high_closed) <= (upper.high, upper.high_closed)
    if isinstance(lower, Interval) or isinstance(upper, Interval):
        return False
    if attribute and attribute.taxonomy:
        return attribute.covers(upper, lower)
    a, b = (c if isinstance(c, ValueSet) else ValueSet((str(c),)) for c in (lower, upper))
    if a.excluded:
        return b.excluded and {*b.values} <= {*a.values}
    return {*a.values}.isdisjoint(b.values) if b.excluded else {*a.values} <= {*b.values}


def packed(spell: Callable[[int], Hypothesis], count: int) -> Iterator[Hypothesis]:
    """Numbered hypotheses. G can have millions, so each is spelled out only when it is read."""
    return chain.from_iterable(_batches(spell, count))


def _batches(spell: Callable[[int], Hypothesis], count: int) -> Iterator[list[_Packed]]:
    for start in range(0, count, 4096):
        # They form no cycles, and looking for some would take as long as making them.
        if collecting := gc.isenabled():
            gc.disable()
        try:
            some = list(map(_Packed, repeat(spell), range(start, min(start + 4096, count))))
        finally:
            if collecting:
                gc.enable()
        yield some


class _Packed(Hypothesis):
    __slots__ = ("_number", "_spell")

    def __init__(self, spell: Callable[[int], Hypothesis], number: int) -> None:
        self._spell = spell
        self._number = number

    def __getattr__(self, name: str) -> Any:
        if name not in Hypothesis.__slots__:
            raise AttributeError(name)
        spelled = self._spell(self._number)
        self._constraints, self.attributes = spelled._constraints, spelled.attributes
        return getattr(spelled, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Hypothesis, (self._constraints, self.attributes)


class _Nothing(Hypothesis):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return other is self

    def __hash__(self) -> int:
        return 0

    def __reduce__(self) -> str:
        return "NOTHING"

    def __repr__(self) -> str:
        return "NOTHING"

    def __str__(self) -> str:
        return "nothing"

    def to_json(self) -> None:
        return None


#: ⊥, the hypothesis that covers no instance.
NOTHING: Hypothesis = _Nothing({})

#: The top, which covers every instance.
ANYTHING = Hypothesis({})
