"""What the readers of new tables and of further rows share: labelled rows, and the summary."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from pyvs.errors import InputError
from pyvs.io.options import FileOptions
from pyvs.io.tables.cells import Cells
from pyvs.io.tables.coding import Coder
from pyvs.io.tables.source import Source
from pyvs.language.evidence import Evidence, Habits, Kind
from pyvs.language.forms import DATE, TIME
from pyvs.language.kinds import Attribute, Codes
from pyvs.language.spelling import listing
from pyvs.language.table import Table, code_type
from pyvs.terminal import counted

Outcome = TypeVar("Outcome")

#: The cells that are looked at before a short cut is tried for the rest.
_HEAD = 250


class Rows(NamedTuple):
    """The rows of a batch that count: their numbers, and their cells by column."""

    numbers: Codes
    cells: Mapping[int, Cells]


class Reading:
    """One pass over a source."""

    def __init__(self, source: Source, target: int | None, options: FileOptions) -> None:
        self.source = source
        self.extent = self.kept = 0
        #: For the columns whose kind or form is to be inferred; of those, the known quantities.
        self.evidence: dict[int, Evidence] = {}
        self.numeric: set[int] = set()
        self._target = target
        self._habits = Habits(options.get("decimal"), options.get("day_first"), point=source.point)
        self._typed: set[int] = set()
        self._unlabelled: list[int] = []

    def batches(self, wanted: Sequence[int]) -> Iterator[Rows]:
        """The rows that have a label, or with no target all of them."""
        for height, cells in self.source.read(wanted):
            rows = Rows(np.arange(self.extent + 1, self.extent + height + 1), cells)
            self.extent += height
            if self._target is not None:
                [unlabelled] = self.each(rows, [self._target], lambda _, c: c.holding(""))
                if unlabelled.any():
                    self._unlabelled += rows.numbers[unlabelled][:8].tolist()
                    kept = np.flatnonzero(~unlabelled)
                    taken = self.each(rows, wanted, lambda _, c, kept=kept: c.take(kept))  # type: ignore[misc]
                    rows = Rows(rows.numbers[kept], dict(zip(wanted, taken, strict=True)))
            self.kept += len(rows.numbers)
            yield rows

    def each(
        self, rows: Rows, places: Iterable[int], work: Callable[[int, Cells], Outcome]
    ) -> list[Outcome]:
        """Work on some columns, side by side if they are long. An error names file and column."""

        def blamed(place: int) -> Outcome:
            try:
                return work(place, rows.cells[place])
            except InputError as error:
                column, message = self.source.columns[place], str(error)
                if not message.startswith(("row ", f"{column}: ", f"{column} holds ")):
                    message = f"{column}: {message}"
                joint = ", " if message.startswith("row ") else ": "
                raise type(error)(f"{self.source.name}{joint}{message}") from None

        if len(places := list(places)) < 2 or len(rows.numbers) < 20_000:
            return list(map(blamed, places))
        from concurrent.futures import ThreadPoolExecutor  # the libraries release the GIL
        from os import cpu_count

        with ThreadPoolExecutor(min(cpu_count() or 1, 8)) as pool:
            return list(pool.map(blamed, places))

    def survey(self, rows: Rows, places: Sequence[int]) -> None:
        """Add these rows to the evidence on some columns."""
        self.each(rows, places, self._survey)
        shown = {habit for evidence in self.evidence.values() for habit in evidence.habits}
        self._habits = self._habits._replace(elsewhere=frozenset(shown))

    def _survey(self, place: int, cells: Cells) -> None:
        numeric, known = place in self.numeric, self.evidence[place]
        self.evidence[place] = known = known.added((), len(cells))
        if cells.typed:
            self._typed.add(place)
        if (cells.typed and numeric) or (known.settled and not numeric):
            return
        if cells.typed and len(cells) > 64:  # a few stored numbers show that there are many
            head = known.added(filter(None, cells.take(slice(32)).words), 0)
            if not head.complete and not head.wordy and cells.plain(".") is not None:
                self.evidence[place] = head
                return
        words: Iterable[str] | None = None
        if len(cells) > 2 * _HEAD:
            head = known.added(filter(None, cells.take(slice(_HEAD)).words), 0, numeric)
            kind = head.kind(Habits("."), numeric)
            # Plain numbers cannot make a column of many numbers anything else.
            many = numeric or (head.measured and kind.name == "quantities")
            mark = min(head.habits & {".", ","}, default="")
            if (head.settled and not numeric) or (many and cells.plain(mark) is not None):
                self.evidence[place] = head
                return
            if not head.complete and kind.name == "quantities" and cells.plain(mark) is not None:
                # Only a second decimal, as in 3.10, could show these to be versions.
                known, words = head, (w for w in cells.words if mark in w[:-2])
            # More amounts or dates change nothing, once their mark or their order has been shown.
            if kind.form.unit and not head.complete and (head.habits or kind.form.unit == DATE):
                sure = head.kind(Habits(), numeric) == kind
                if sure and cells.amounts(kind.form) is not None:
                    self.evidence[place] = head
                    return
                pairs = zip(cells.words, cells.read(kind.form), strict=True)
                known, words = head, (word for word, n in pairs if n is None or not sure)
        known = known.added(filter(None, words or cells.words), 0, numeric)
        gaps = not known.wordy and "" not in known.words and cells.holding("").any()
        self.evidence[place] = known.added([""], 0) if gaps else known

    def kind(self, place: int, numeric: bool = False, before: Iterable[str] = ()) -> Kind:
        """What the evidence says of a column. `before` has the habits of an earlier file."""
        habits = self._habits._replace(elsewhere=self._habits.elsewhere.union(before))
        habits = habits._replace(decimal=".") if place in self._typed else habits
        return self.evidence[place].kind(habits, numeric or place in self.numeric)

    def table(self, rows: Rows, coders: Mapping[int, Coder], classes: Coder | None) -> Table:
        """The rows as codes. Attributes whose kind may yet change keep their evidence."""
        lines = self.each(rows, coders, lambda i, cells: coders[i].code(cells, rows.numbers))
        attributes = tuple(self._with_evidence(i, c.attribute) for i, c in coders.items())
        codes = np.empty((len(lines), len(rows.numbers)), code_type(attributes))
        for place, line in enumerate(lines):
            codes[place] = line
        if classes is None or self._target is None:
            return Table(attributes, codes, rows.numbers, extent=self.extent)
        [labels] = self.each(rows, [self._target], lambda _, c: classes.code(c, rows.numbers))
        labels = labels.astype(code_type([classes.attribute]))
        return Table(attributes, codes, rows.numbers, classes.attribute, labels, extent=self.extent)

    def _with_evidence(self, place: int, attribute: Attribute) -> Attribute:
        if place not in self.evidence or place in self.numeric:
            return attribute
        evidence = self.evidence[place]
        return replace(attribute, evidence=None if evidence.wordy else evidence)  # type: ignore[type-var]

    def summary(self, coders: Sequence[Coder], details: Sequence[str], labels: Coder | None) -> str:
        """How the table was read, for its user to check."""
        source = self.source
        header = "with a header" if source.header else "no header (columns are x1, x2, ...)"
        size = f"{counted(self.kept, 'row')}, {counted(len(coders), 'attribute')}"
        lines = [*details, *source.notes]
        for attribute in (coder.attribute for coder in coders):
            if attribute.taxonomy and attribute.taxonomy.origin:
                lines.append(f"taxonomy of {attribute.name}: {attribute.taxonomy.description}")
        if unlabelled := self.extent - self.kept:
            rows = ", ".join(map(str, self._unlabelled[:8])) + (", ..." if unlabelled > 8 else "")
            lines.append(f"left out: {counted(unlabelled, 'row')} with no label ({rows})")
        kinds: dict[str, list[str]] = {}
        for a in (coder.attribute for coder in coders if coder.attribute.ordered):
            what = {DATE: "dates", TIME: "times"}.get(a.form.unit, a.kind)
            what += {"dmy": ", day first", "mdy": ", month first"}.get(a.form.order, "")
            what = "versions" if getattr(a.form, "versions", 0) else what
            kinds.setdefault(what, []).append(a.name)
        lines += [f"{what}: {listing(names)}" for what, names in kinds.items()]
        if missing := [f"{c.missing:,} in {c.attribute.name}" for c in coders if c.missing]:
            lines.append(f"missing cells: {listing(missing, 6)}")
        merged = [
            f"{spelling} as {value} in {coder.attribute.name}"
            for coder in [*coders, *([labels] if labels else [])]
            for spelling, value in coder.merged.items()
        ]
        if merged:
            lines.append(f"spellings merged: {listing(merged, 6)}")
        return "\n  ".join([f"Read {source.name}: {size}, {header}", *lines])
