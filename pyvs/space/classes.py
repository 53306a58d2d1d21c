"""A version space for each class, against the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from os import PathLike
from typing import NoReturn, cast

from pyvs.display import Displayed
from pyvs.errors import CollapsedError, InputError
from pyvs.io.models import Json, write_model
from pyvs.io.options import Data
from pyvs.language.kinds import Attribute, Nominal
from pyvs.language.table import Table
from pyvs.space.joining import Examples, followed, in_one
from pyvs.space.possible import possible
from pyvs.space.reduction import Reduction, extended
from pyvs.space.saved import summaries_to_json
from pyvs.space.version_space import VersionSpace, read_like
from pyvs.terminal import counted


def fitter(table: Table, engine: str) -> Callable[[str], VersionSpace]:
    """What gives the space of each of a table's classes. They share the work on its rows."""
    reduction = Reduction(table, engine, len(table.concepts))
    return lambda label: VersionSpace(reduction.summary(label), engine)


class ClassSpaces(Displayed, Mapping[str, VersionSpace]):
    """The space of each label, by label. `pyvs.learn` gives this where no label is the positive."""

    def __init__(self, spaces: Mapping[str, VersionSpace], examples: Examples = None) -> None:
        self._spaces = dict(spaces)
        if not self._spaces:
            raise InputError("there is no labelled row to learn from")
        self._first = next(iter(self._spaces.values()))
        self.examples = None if self.target.declared else examples

    @classmethod
    def fit(cls, table: Table, engine: str = "auto") -> ClassSpaces:
        """The space of each of a table's classes."""
        space_of = fitter(table, engine)
        return cls({label: space_of(label) for label in table.classes}, (table,))

    def __getitem__(self, label: str) -> VersionSpace:
        return self._spaces[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._spaces)

    def __len__(self) -> int:
        return len(self._spaces)

    def __repr__(self) -> str:
        return f"<ClassSpaces of {self.target.name}: {counted(len(self), 'class', 'classes')}>"

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_") or not hasattr(VersionSpace, name):
            raise AttributeError(name)
        raise AttributeError(
            f"there is a space for each class ({', '.join(islice(self, 10))}), as no label is "
            f"evidently the positive one; use spaces[label].{name}, or learn with positive="
        )

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """The language of the hypotheses."""
        return self._first.attributes

    @property
    def target(self) -> Nominal:
        """The column of labels."""
        return self._first.target

    @property
    def used(self) -> set[str]:
        """The attributes that a hypothesis of some class may constrain."""
        return set().union(*(s.used for s in self.values() if not s.conflict))

    def possible(self, rows: Data) -> list[tuple[str, ...]]:
        """For each row, the classes that claim it or, if none does, those not ruled out.

        A class whose space has collapsed gives no verdict, so it is never ruled out.
        """
        table = read_like(rows, self.attributes, used=self.used)
        if all(space.conflict for space in self.values()):
            raise CollapsedError(
                f"no hypothesis fits any class of {self.target.name}; `pyvs learn` shows why, and "
                "`pyvs repair` or `pyvs rules` can go on"
            )
        summaries = {label: None if s.conflict else s.summary.table for label, s in self.items()}
        return possible(summaries, self._first.engine, table)

    def predict(self, rows: Data) -> list[str | None]:
        """For each row, the one class that is still possible, or else None."""
        return [labels[0] if len(labels) == 1 else None for labels in self.possible(rows)]

    def predictions(self, rows: Data) -> list[Json]:
        """Each row's number, its label if one is left, and the classes that are possible."""
        return [
            {"row": row, "label": labels[0] if len(labels) == 1 else None, "possible": [*labels]}
            for row, labels in enumerate(self.possible(rows), 1)
        ]

    def update(self, examples: Data) -> ClassSpaces:
        """The spaces of the examples so far and these."""
        numbering = self._first.summary.table.numbering
        table = read_like(examples, self.attributes, self.target, revise=True, numbering=numbering)
        earlier, engine = self._including(table.classes).values(), self._first.engine
        summaries = extended([space.summary for space in earlier], table, engine, followed)
        spaces = {summary.table.concept(): VersionSpace(summary, engine) for summary in summaries}
        return ClassSpaces(spaces, self.examples and (*self.examples, table))

    def __and__(self, other: ClassSpaces | VersionSpace) -> ClassSpaces:
        """The spaces of both sets of examples, these first."""
        if not isinstance(other, ClassSpaces | VersionSpace):
            return NotImplemented
        if isinstance(other, VersionSpace):
            return cast(ClassSpaces, other.relearned(self.examples, other.examples))
        mine, theirs = self._including(other.target.values), other._including(self.target.values)
        spaces = {
            label: space.joined(theirs[theirs.target.spelling(label)].summary.table)
            for label, space in mine.items()
        }
        both = self.examples and other.examples and self.examples + other.examples
        return ClassSpaces(spaces, both)

    def _including(self, labels: Iterable[str]) -> ClassSpaces:
        """With a space for each of these labels too. A new one needs all the rows as negatives."""
        target = self.target.including(labels)
        if target is self.target:
            return self
        table = in_one([self.examples], repr(target.values[len(self.target.values)]))
        assert table.target is not None
        table = replace(table, target=table.target.including(target.values))
        return ClassSpaces.fit(table, self._first.engine)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the language and the rows that matter to each class as JSON, for `pyvs.load`."""
        summaries = [space.summary.table for space in self.values()]
        write_model(path, "spaces", summaries_to_json(summaries))
