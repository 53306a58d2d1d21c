"""Examples as a matrix of codes: what readers make and what every learner takes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyvs.errors import InputError
from pyvs.language.hypothesis import NOTHING, Hypothesis
from pyvs.language.kinds import MISSING, Attribute, Codes, Flags, Nominal
from pyvs.language.menus import Menus
from pyvs.language.numbering import Numbering
from pyvs.language.selection import Selection

#: A row by attribute name, with None for a missing value.
Instance: TypeAlias = dict[str, str | int | float | None]


@dataclass(frozen=True, eq=False)
class Table:
    """Rows to learn from or, without a target, rows to classify."""

    attributes: tuple[Attribute, ...]
    #: One line for each attribute and one column for each row, of type `code_type(attributes)`.
    codes: Codes
    #: Each row's number in its source, counting data rows from 1.
    rows: Codes
    target: Nominal | None = None
    #: Each row's code in `target`. None is missing: a row with no label is not an example.
    labels: Codes | None = None
    #: The label to learn, if one was given or is evident. It is one of the target's values.
    positive: str | None = None
    #: How many data rows the source has, up to this table's last, including those with no label.
    extent: int = 0
    #: What a column that was left out calls each row (`D1`, `aardvark`), in a small table.
    names: NDArray[np.object_] | None = None
    #: Whether the positive label was evident, so that other labels would have led to another.
    evident: bool = False
    #: The attributes that only tell rows apart, and so say nothing of new ones.
    identifiers: tuple[str, ...] = ()
    #: Each option and column that gives a reading which the reader could have chosen, and did not.
    readings: tuple[tuple[str, str], ...] = ()
    #: The columns that number the rows, or that may yet turn out to.
    numbering: tuple[Numbering, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each attribute's place, by name."""
        return {attribute.name: i for i, attribute in enumerate(self.attributes)}

    @cached_property
    def infinite(self) -> bool:
        """Whether the language has endless hypotheses, as it has with a real number."""
        return any(attribute.infinite for attribute in self.attributes)

    @property
    def classes(self) -> tuple[str, ...]:
        """The target's values."""
        return self.target.values if self.target else ()

    @property
    def concepts(self) -> tuple[str, ...]:
        """The labels to learn, each against the rest: the positive one, else every class."""
        return self.classes if self.positive is None else (self.positive,)

    def concept(self) -> str:
        """The positive label, for work that is about one concept."""
        if self.positive is None:
            labels = ", ".join(self.classes[:20]) + ", ..." * (len(self.classes) > 20)
            raise InputError(f"give --positive (in Python, positive=) with one label of: {labels}")
        return self.positive

    def code(self, label: str) -> int:
        """The code of one of the classes."""
        code = self.target.find(label) if self.target else None
        assert code is not None
        return code

    def labelled(self, label: str) -> Flags:
        """For each row, whether it has this label."""
        return np.asarray(self.labels == self.code(label))

    def menus(self) -> list[Menus]:
        """For each attribute, the constraints that cover the positives, against the negatives."""
        positive = self.labelled(self.concept())
        lines = self.codes[:, positive].tolist(), np.ascontiguousarray(self.codes[:, ~positive])
        return [
            attribute.menus(attribute.distinct(positives), negatives)
            for attribute, positives, negatives in zip(self.attributes, *lines, strict=True)
        ]

    def label(self, i: int) -> str:
        """The label of the row at place `i`."""
        assert self.labels is not None
        return self.classes[int(self.labels[i])]

    def instance(self, i: int) -> Instance:
        """The values of the row at place `i`."""
        codes = self.codes[:, i].tolist()
        return {a.name: a.value(code) for a, code in zip(self.attributes, codes, strict=True)}

    @property
    def unlisted(self) -> list[int]:
        """The places of the attributes whose constraints are known only above their values."""
        return [i for i, a in enumerate(self.attributes) if a.taxonomy and not a.taxonomy.listed]

    def require_listed(self, positives: Codes | Flags) -> None:
        """Refuse an attribute that could take any constraint, if those cannot be listed."""
        for i in self.unlisted:
            if (self.codes[i, positives] == MISSING).all():
                raise InputError(
                    f"the rules for {self.attributes[i].name} cannot be listed, so only the nodes "
                    "above an example are known; this needs a positive that has a value for it"
                )

    def sort_key(self, hypothesis: Hypothesis) -> tuple[int, list[int], str]:
        """For showing hypotheses in one order: the shortest first, then by their columns."""
        return len(hypothesis), [self.index[name] for name in hypothesis], str(hypothesis)

    def take(self, which: slice | Codes | Flags | Sequence[int]) -> Table:
        """Some of the rows, by place, in the same language and with their own numbers."""
        if not isinstance(which, slice):
            which = np.asarray(which)
            which = np.flatnonzero(which) if which.dtype == bool else which.astype(np.intp)
        codes = self.codes[:, which] if isinstance(which, slice) else self.codes.take(which, axis=1)
        labels = None if self.labels is None else self.labels[which]
        names = None if self.names is None else self.names[which]
        return replace(self, codes=codes, rows=self.rows[which], labels=labels, names=names)

    def select(self, names: Container[str]) -> Table:
        """The same rows with only these attributes."""
        lines = [i for name, i in self.index.items() if name in names]
        attributes = tuple(self.attributes[i] for i in lines)
        return replace(self, attributes=attributes, codes=self.codes[lines])

    def without_identifiers(self) -> Table:
        """The table as rules and classifiers take it."""
        kept = self.select(self.index.keys() - set(self.identifiers)) if self.identifiers else self
        # Their kinds are final, and evidence would put cells in their saved files.
        final: Any = kept.attributes
        attributes = tuple(replace(a, evidence=None) if a.evidence else a for a in final)
        if self.identifiers:  # a file with no header still has their columns
            attributes = Selection.at(
                attributes, map(self.index.__getitem__, kept.index), len(self.index)
            )
        elif not any(a.evidence for a in final):
            return self
        return replace(kept, attributes=attributes, identifiers=())

    def with_instances(self, instances: Sequence[Instance]) -> Table:
        """Other rows, with no labels, in this language and with any values that they add."""
        attributes, lines = [], []
        for attribute in self.attributes:
            cells: list[Any] = [instance[attribute.name] for instance in instances]
            known = [cell for cell in cells if cell is not None]
            attributes.append(attribute.including(known))
            lines.append(np.full(len(cells), MISSING))
            lines[-1][[cell is not None for cell in cells]] = attributes[-1].codes_of(known)
        codes = np.array(lines, code_type(attributes)).reshape(len(lines), len(instances))
        rows = np.arange(1, len(instances) + 1)
        return Table(tuple(attributes), codes, rows, extent=len(instances))

    def covered_by(self, hypothesis: Hypothesis, missing: bool = False) -> Flags:
        """For each row, whether every constraint holds; `missing` says if one does of no value."""
        flags = np.full(len(self), hypothesis is not NOTHING)
        for name, constraint in hypothesis.items():
            i = self.index[name]
            flags &= np.append(self.attributes[i].covered(constraint), missing)[self.codes[i]]
        return flags

    def wrong_for(self, hypothesis: Hypothesis) -> Flags:
        """The positives that it misses and the negatives that it covers, whatever is missing."""
        missed, covered = ~self.covered_by(hypothesis, True), self.covered_by(hypothesis)
        return np.where(self.labelled(self.concept()), missed, covered)

    def joined(self, other: Table) -> Table:
        """These rows and then the other table's, in a language that has the values of both."""
        if self.attributes is other.attributes:
            attributes, mine, theirs = self.attributes, self.codes, other.codes
        else:
            if self.index.keys() != other.index.keys():
                odd = ", ".join(sorted(self.index.keys() ^ other.index.keys()))
                raise InputError(f"the two sets of examples differ in these attributes: {odd}")
            attributes = tuple(
                a.merged(other.attributes[other.index[a.name]]) for a in self.attributes
            )
            mine, theirs = self.codes_in(attributes), other.codes_in(attributes)
        assert self.target and other.target and self.labels is not None and other.labels is not None
        same = self.target.values == other.target.values
        target = self.target if same else self.target.including(other.target.values)
        labels = np.concatenate([self.labels, target.recoded(other.labels, other.target)])
        rows = np.concatenate([self.rows, other.rows])
        codes = np.concatenate([mine, theirs], axis=1)
        extent = max(self.extent, other.extent)
        names = None
        if self.names is not None and other.names is not None:
            names = np.concatenate([self.names, other.names])
        both = Table(attributes, codes, rows, target, labels, self.positive, extent, names)
        return replace(both, numbering=other.numbering or self.numbering)

    def codes_in(self, attributes: Sequence[Attribute]) -> Codes:
        """The codes as they would be under attributes that include this table's values."""
        codes = np.empty((len(attributes), len(self)), code_type(attributes))
        for line, attribute in zip(codes, attributes, strict=True):
            i = self.index[attribute.name]
            line[:] = attribute.recoded(self.codes[i], self.attributes[i])
        return codes


def concatenated(tables: Sequence[Table]) -> Table:
    """One or more tables, joined by halves so that no row is copied often."""
    half = len(tables) // 2
    return concatenated(tables[:half]).joined(concatenated(tables[half:])) if half else tables[0]


def code_type(attributes: Iterable[Attribute]) -> np.dtype[Any]:
    """The smallest signed type that holds every code, and the one after the last."""
    return np.min_scalar_type(-1 - max((len(a.values) for a in attributes), default=0))
