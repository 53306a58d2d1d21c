"""What every kind of attribute answers. A table stores a value as its place in `values`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyvs.bits import rising
from pyvs.errors import InputError
from pyvs.language.evidence import Evidence
from pyvs.language.forms import Form
from pyvs.language.hypothesis import Constraint, Interval
from pyvs.language.menus import Menus
from pyvs.language.taxonomy import Taxonomy

#: The code of a missing value. As an index it reaches one slot appended to a lookup table.
MISSING = -1

Codes: TypeAlias = NDArray[np.signedinteger]
Flags: TypeAlias = NDArray[np.bool_]
#: A Prolog term as data: text is an atom, a list holds values, a tuple is a name and arguments.
Term: TypeAlias = "str | int | list[str] | tuple[Term, ...]"


class Common(ABC):
    """What the positives have in common on the attributes of one kind.

    It is made from a line of codes for each attribute, and names an attribute by its place among
    them. Taking them together lets a kind treat thousands of columns in one step.
    """

    #: For each attribute, what they share in the kind's own terms, or None if only the top. It is
    #: None too if the attribute is *free*: no positive has a value for it.
    shared: list[Any]
    #: The places of a few positives that have no more in common than all of them.
    witnesses: list[int]
    #: Besides the free attributes, those with several most specific constraints.
    several: Sequence[int] = ()
    #: The attributes where a value that no row has had yet would bring new hypotheses.
    growing: Sequence[int] = ()

    @abstractmethod
    def scales(self, attributes: Sequence[Any], codes: Codes) -> Iterable[tuple[int, Codes]]:
        """How far rows lie outside the positives: lines of distances from 0, each by attribute.

        The most specific constraint that covers the positives and one row excludes another row
        exactly when that is further out on some scale. A missing value is as far out as any.
        The rows' `attributes` may have other values than the positives' own.
        """

    def doubtful(self, place: int, attribute: Any, line: Codes) -> Flags:
        """The rows for which an attribute's scales say only what *may* be excluded."""
        return np.zeros(len(line), bool)


class Attribute(ABC):
    """A column of a table, with the constraints that a hypothesis may put on it.

    Each kind is a frozen dataclass, and is listed in `KINDS`.
    """

    #: The kind's name in a model file.
    kind: ClassVar[str]
    #: Whether `values` is a rising array of numbers, and each constraint an `Interval` of them.
    ordered: ClassVar[bool] = False
    #: Whether each constraint is a set of its values.
    sets: ClassVar[bool] = False

    name: str
    values: Any
    #: The first and last of a finite ordered attribute's whole numbers. That range is the top.
    span: tuple[int, int] | None = None
    #: The taxonomy whose nodes are the constraints, if they are.
    taxonomy: Taxonomy | None = None
    #: Whether the values are names that are whole numbers, which a rule may bound.
    codes: bool = False
    #: How an ordered attribute's numbers are written.
    form: Form = Form()
    #: What the kind was inferred from, while more rows could still change it.
    evidence: Evidence | None = None

    # Values

    @property
    @abstractmethod
    def closed(self) -> bool:
        """Whether the possible values were stated, so that training may bring no others."""

    @abstractmethod
    def including(self, values: Any) -> Self:
        """This attribute with any of these values that are new."""

    @abstractmethod
    def codes_of(self, values: Any) -> Codes:
        """The codes of values that the attribute includes."""

    def learning(self, words: Iterable[str], examples: bool = True) -> Self:
        """Of an ordered attribute: itself, with a number for each word that can get one.

        Words that are not of `examples` leave the language as it is, and so get fractions.
        """
        return self

    def refusal(self, word: str) -> str:
        """Of an ordered attribute: why its form cannot read a word."""
        what = {"date": "a date", "time": "a time", "": "a number"}.get(self.form.unit)
        return f"{self.name}: {word!r} is not {what or f'an amount such as {self.form.show(12)}'}"

    def value(self, code: int) -> str | int | float | None:
        """The value that a code stands for, as users see it."""
        return None if code == MISSING else self.shown(self.values[code])

    def shown(self, value: Any) -> Any:
        """A value, whether or not it is one of `values`, as users see it."""
        return value

    def listed(self, codes: Iterable[int]) -> list[Any]:
        """The members of `values` that have these codes, with None for a missing one."""
        return [None if code == MISSING else self.values[code] for code in codes]

    def distinct(self, codes: Iterable[int]) -> list[Any]:
        """The same, in the order of `values`, each once and with none missing."""
        return self.listed(sorted({*codes} - {MISSING}))

    def lacks(self, code: int) -> bool:
        """Whether a later row's code is of a new value, which only the top covers."""
        return False

    def keeping(self, codes: Codes) -> Self:
        """This attribute with only the values that have these codes, in that order."""
        return replace(self, values=tuple(self.values[c] for c in codes.tolist()))  # type: ignore[type-var]

    def compacted(self, line: Codes) -> tuple[Self, Codes]:
        """Without the values that a line lacks, where no constraint needs them; and the line."""
        if len(self.values) < 16 * len(line):  # a table of the codes is quicker than sorting
            had = np.zeros(len(self.values) + 1, bool)
            had[line] = True
            codes = had.cumsum() - 1
            codes[MISSING] = MISSING
            return self.keeping(np.flatnonzero(had[:-1])), codes[line]
        used = rising(line[line != MISSING])
        return self.keeping(used), np.where(line == MISSING, MISSING, used.searchsorted(line))

    def without_numbers(self) -> Self:
        """The attribute as a classifier keeps it: its tests hold numbers, not their codes."""
        return self.keeping(np.empty(0, int)) if self.ordered else self

    def merged(self, other: Attribute) -> Attribute:
        """The attribute with the values of both, and the later evidence, for joining two tables."""
        mine, theirs = ((a.kind, a.span, a.taxonomy, a.form.unit) for a in (self, other))
        if mine != theirs:
            raise InputError(
                f"{self.name} is not the same kind of attribute in the two sets of examples; give "
                "both the same numeric, nominal, domains, orders, sets and taxonomies options"
            )
        both: Any = self if self.values is other.values else self.including(other.values)
        return both if both.evidence is other.evidence else replace(both, evidence=other.evidence)  # type: ignore[no-any-return]

    def recoded(self, line: Codes, old: Attribute) -> Codes:
        """A line of codes under an attribute whose values this one includes, as its own codes."""
        if not self.ordered and self.values[: len(old.values)] == old.values:
            return line
        recoded: Codes = np.append(self.codes_of(old.values), MISSING)[line]
        return recoded

    # Constraints. None is the top; it may be given only where the type says so.

    @property
    def infinite(self) -> bool:
        """Whether there are endless constraints."""
        return self.ordered and self.span is None

    @abstractmethod
    def covers(self, constraint: Any, value: Any) -> bool:
        """Whether a constraint covers a value."""

    @abstractmethod
    def covered(self, constraint: Constraint) -> Flags:
        """For each value, whether the constraint covers it."""

    @abstractmethod
    def meet(self, constraints: Sequence[Constraint]) -> list[Constraint]:
        """The most general constraints below all of these: their conjunction, perhaps empty."""

    @abstractmethod
    def above(self, constraints: Sequence[Any]) -> list[int]:
        """For each of distinct constraints, those that are at least as general, as a bitset."""

    @abstractmethod
    def narrowest(self, values: Sequence[Any]) -> Sequence[Constraint | None]:
        """The most specific constraints that cover one or more values, in order."""

    def only(self, value: Any | None) -> Constraint | None:
        """The most specific constraint that must cover one value."""
        return None if value is None else self.narrowest([value])[0]

    def lowest(self, negatives: Sequence[Any]) -> Sequence[Any]:
        """The values that have none below them, in order. Of endless ones, a sample."""
        return self.askable

    def joins(self, constraint: Any, value: Any) -> Sequence[Constraint | None]:
        """The minimal generalisations of a constraint that cover a value, in order."""
        return self.narrowest([constraint, value])

    @abstractmethod
    def steps(self, constraint: Any | None, value: Any | None) -> Iterable[Constraint]:
        """The one-step specialisations, in order, of a constraint that covers a negative."""

    @abstractmethod
    def menus(self, positives: Sequence[Any], negatives: Codes) -> Menus:
        """The constraints that cover the positives' distinct values, against the negatives."""

    def in_runs(self) -> tuple[Codes, int]:
        """The codes in an order, and for how many of the first each constraint covers one run."""
        return np.arange(len(self.values)), len(self.values)

    def stand_ins(self, line: Codes, examples: Codes, positive: Flags) -> Codes:
        """Rows' codes, with one in place of all those that get the same verdicts and votes."""
        return line

    def finite(self) -> Attribute:
        """With the same codes, an attribute that tells the same values apart and can be counted."""
        return self

    def written(self, interval: Interval) -> Interval:
        """Of an ordered attribute: an interval of its numbers, worded as its values are."""
        return interval if self.form == interval.form else replace(interval, form=self.form)

    @classmethod
    @abstractmethod
    def common(cls, attributes: Sequence[Any], codes: Codes) -> Common:
        """What positives with these codes have in common on attributes of this kind."""

    # Questions

    @property
    def askable(self) -> Sequence[Any]:
        """The values that a question may use, in order; just None if there are none to list."""
        return self.values or (None,)

    def start(self, examples: Sequence[Any], turn: int) -> tuple[Any, int]:
        """A value to ask about where no positive has one, and what is left of `turn`."""
        turn, place = divmod(turn, len(self.askable))
        return self.askable[place], turn

    def probes(
        self, positives: Sequence[Any], negatives: Sequence[Any], ruled_out: Callable[[Any], bool]
    ) -> list[tuple[float, Any]]:
        """Of an ordered attribute: for each end, the gap between S and G, and its middle."""
        return []

    # Saved forms. Reading raises ValueError for what writing could not have given.

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The attribute in a model file, without values that `compacted` could drop."""

    @classmethod
    @abstractmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        """The inverse of `to_json`."""

    @abstractmethod
    def is_value(self, saved: object) -> bool:
        """Whether something from a model file could have come from `value`."""

    def _saved_evidence(self) -> dict[str, Any]:
        return {"evidence": self.evidence.to_json()} if self.evidence else {}

    def constraint_from_json(self, saved: object) -> Constraint:
        """A constraint from its part of `Hypothesis.to_json`."""
        if not (isinstance(saved, str) and self.is_value(saved)):
            raise ValueError(f"{saved!r} is not a constraint on {self.name}")
        return saved

    @abstractmethod
    def declaration(self) -> Term:
        """The kind as `library(version_space)` takes it, in an exported file."""

    # The Prolog engine's forms: source text goes in, and JSON comes out. No user's text does.

    @abstractmethod
    def sent(self, whole: bool, module: str) -> str:
        """The declaration. Unless `whole`, it may leave out values that no example has.

        A taxonomy's edges are the `dgeneralizes/2` of `module`.
        """

    @abstractmethod
    def coded(self, value: Any) -> str:
        """A value, perhaps one that the attribute lacks, as a term."""

    def decoded(self, term: Any) -> Any:
        """The inverse of `coded`."""
        return term

    def received(self, term: Any) -> Constraint | None:
        """The constraint that Prolog means by a term other than `any()`."""
        constraint: Constraint = self.decoded(term)
        return constraint


def opposed(place: int, ranks: Codes, far: int = 2**29) -> list[tuple[int, Codes]]:
    """Two scales that run opposite ways, so that rows of different ranks are each further out.

    Rank 0 is inside on both, and `MISSING` furthest out on both. Every rank is below `far`.
    """
    up = np.where(ranks == MISSING, far, ranks.astype(np.int32))
    return [(place, up), (place, np.where(ranks > 0, far - up, up))]


def texts(saved: Iterable[Any]) -> tuple[str, ...]:
    """Saved values that must all be text."""
    if not all(isinstance(value, str) for value in saved):
        raise ValueError("a value is not text")
    return tuple(saved)
