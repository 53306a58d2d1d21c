"""Reading a table whose language is not known yet.

What is inferred is a `Plan`, which depends on the rows so far but not on how they were batched.
Batches are coded by the first batch's plan for as long as it stands. If it falls, the rest of the
source is only surveyed, so that one more reading, by the final plan, is always enough.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pyvs.errors import InputError, PyvsError
from pyvs.io.options import TableOptions
from pyvs.io.tables import identifiers
from pyvs.io.tables.cells import Cells
from pyvs.io.tables.coding import Coder
from pyvs.io.tables.labels import TARGET_NAMES, evident, evident_pair, meant
from pyvs.io.tables.reading import Reading, Rows
from pyvs.io.tables.roles import LAST, Roles
from pyvs.io.tables.source import Source
from pyvs.language.evidence import FEW, Evidence, Habits, Kind
from pyvs.language.forms import Form, number, without_zero_fraction
from pyvs.language.kinds import Nominal
from pyvs.language.numbering import ROWS, Numbering, may_measure, may_number_rows
from pyvs.language.rereading import inferred
from pyvs.language.spelling import fold, listing
from pyvs.language.table import Table

#: Up to this many rows, a table keeps the names that a column left out gives to its rows.
_NAMED_ROWS = 10_000


class ReadAgain(PyvsError):
    """Later rows overturned what earlier ones suggested: drop the batches and use `options`."""

    def __init__(self, options: TableOptions) -> None:
        super().__init__(options)
        self.options = options


@dataclass(frozen=True)
class Plan:
    """How to read the columns."""

    #: The kind of each attribute, by its column's place.
    kinds: Mapping[int, Kind]
    #: The target, if its classes are declared or evident.
    closed: Nominal | None
    positive: str | None
    #: Why the table cannot be read, if it cannot.
    fault: str | None
    #: The classes and the evidence so far. More of them do not overturn a plan.
    classes: Nominal = field(compare=False)
    evidence: dict[int, Evidence] = field(compare=False)


class Inference:
    """Reads a source, inferring what is not declared."""

    def __init__(self, source: Source, options: TableOptions, whole: bool = True) -> None:
        self._source, self._options = source, options
        #: Whether all rows come in one batch, as they do for the learners that shun identifiers.
        self._whole = whole
        self._roles = roles = Roles(source, options)
        self._reading = reading = Reading(source, roles.target, options)
        self._free = [i for i in roles.attributes if i not in roles.declared]
        reading.numeric = {i for i, a in roles.declared.items() if a.kind == "numeric"}
        reading.numeric &= set(roles.attributes)
        reading.evidence = dict.fromkeys(sorted([*self._free, *reading.numeric]), Evidence())
        self._labels: Counter[str] = Counter()
        self._first_rows: list[int] = []
        #: The first cells of each column that may only number the rows.
        self._first_cells: dict[int, list[str]] = {
            place: []
            for place in self._free
            if place not in roles.named
            and may_number_rows(source.columns[place], place == roles.attributes[0])
        }
        self._numbering: list[int] = []
        self._judged: dict[int, Numbering] = {}

    def tables(self, notify: Callable[[str], None] | None) -> Iterator[Table]:
        """The batches. Raises `ReadAgain` only if there are several."""
        roles, reading, settled = self._roles, self._reading, self._options.get("settled")
        meta = [place for place, why in roles.left_out.items() if why != "as asked"][:1]
        plan = latest = settled if isinstance(settled, Plan) else None
        reading.evidence = plan.evidence if plan else reading.evidence
        coders: dict[int, Coder] = {}
        classes, sound = None, True
        for rows in reading.batches(sorted([*roles.attributes, roles.target, *meta])):
            latest = latest if settled else self._revised(rows)
            plan = plan or latest
            assert plan is not None
            sound = sound and plan == latest and not plan.fault
            if sound:
                coders = coders or {i: self._coder(i, kind) for i, kind in plan.kinds.items()}
                classes = classes or Coder(plan.classes)
                table = self._described(reading.table(rows, coders, classes), plan)
                yield self._named(table, rows, [*meta, *self._numbering])
        assert latest is not None
        if latest.fault:
            raise InputError(f"{self._source.name}: {latest.fault}")
        if not sound:
            raise ReadAgain({**self._options, "settled": latest})
        if notify:
            details = [self._target_line(table), *self._column_lines(latest, table, coders)]
            notify(reading.summary(list(coders.values()), details, classes))

    def _revised(self, rows: Rows) -> Plan:
        """The plan that all rows up to these suggest."""
        roles, reading, names = self._roles, self._reading, self._source.columns
        self._count_labels(rows.cells[roles.target])
        if room := ROWS - len(self._first_rows):
            first = self._first_cells
            self._first_rows += rows.numbers[:room].tolist()
            reading.each(rows, first, lambda i, c: first[i].extend(c.take(slice(room)).each()))
            self._judged = {i: Numbering.of(names[i], self._first_rows, first[i]) for i in first}
            found = [i for i, judged in self._judged.items() if judged.left_out]
            self._numbering = found[: len(roles.attributes) - 1]  # one attribute must stay
        # While its first rows are not all in, a column may yet turn out to be an attribute.
        sure = self._numbering if len(self._first_rows) == ROWS else []
        reading.survey(rows, [place for place in reading.evidence if place not in sure])
        known = {i: reading.kind(i) for i in reading.evidence if i not in self._numbering}
        kinds = {
            i: known.get(i, Kind("words")) for i in roles.attributes if i not in self._numbering
        }
        try:
            self._check_rows()
            classes, positive = self._concept()
            for i, kind in kinds.items():
                if kind.name == "doubt":
                    other = "" if i in reading.numeric else f", or give --nominal {names[i]}"
                    raise InputError(f"{names[i]} {kind.why}{other}")
        except InputError as error:
            return Plan(kinds, None, None, str(error), roles.classes, reading.evidence)
        closed = classes if classes.declared or evident_pair(classes.values) else None
        return Plan(kinds, closed, positive, None, classes, reading.evidence)

    def _count_labels(self, labels: Cells) -> None:
        """Only whether a label repeats matters, which the first rows usually show."""
        words = labels.words[:-1]
        for places in labels.places[:ROWS], labels.places:
            if (counts := np.bincount(places, minlength=len(words))).min(initial=2) > 1:
                break
        for word, count in zip(words, counts.tolist(), strict=True):
            if word:
                self._labels[word] += count

    def _check_rows(self) -> None:
        columns, reading = self._source.columns, self._reading
        if reading.extent and not reading.kept:
            raise InputError(
                f"no row has a label in the target column, {self._roles.classes.name!r}"
            )
        if self._free and not reading.kept:
            undeclared = listing([columns[place] for place in self._free])
            raise InputError(f"there are no data rows, and no domain is declared for {undeclared}")

    def _concept(self) -> tuple[Nominal, str | None]:
        """The target and the positive label."""
        target = self._roles.classes
        wanted, declared = self._options.get("positive"), self._source.declared
        if wanted is None and fold(declared.get("target") or "") == fold(target.name):
            wanted = declared.get("positive")
        if not target.declared:
            labels = list(self._labels) or ["yes", "no"]
            self._check_labels(labels)
            if all(
                number(label, ".") is not None or number(label, ",") is not None for label in labels
            ):
                labels = list(map(without_zero_fraction, labels))
            if target.case == "auto" and evident_pair(labels):
                target = replace(target, case="fold")
            target = target.including(labels)
        completed, positive = evident(target)
        if wanted is None:
            return completed, positive
        # Beside 0 and 1 there may yet be a 2. Beside yes and no, a third label is a slip.
        closed = target.declared or (completed.declared and positive != "1")
        return replace(completed, declared=closed), meant(completed, wanted)

    def _check_labels(self, labels: list[str]) -> None:
        """Refuse a target that the user did not name, if it holds quantities or free text."""
        roles, rows = self._roles, self._reading.kept
        declared = roles.declared.get(roles.target)
        if roles.target in roles.named or (declared and not declared.ordered):
            return
        kind, unique = Evidence().added(labels, rows).kind(Habits(".", True)), len(labels) == rows
        few = len(labels) <= min(FEW, rows / 2) or (
            len(labels) <= FEW and not (unique and rows > 3)
        )
        quantity = kind.name in ("quantities", "doubt") and not few
        if not declared and (roles.why != LAST or fold(roles.classes.name) in TARGET_NAMES):
            quantity &= bool(kind.form.unit) or sum("." in w or "," in w for w in labels) > FEW
        elif len(labels) > FEW and not quantity:
            once = sum(count == 1 for count in self._labels.values())
            if identifiers.hardly_repeats(len(labels), rows) or 4 * once > 3 * len(labels):
                self._refuse_target("text that hardly repeats")
        if quantity:
            self._refuse_target("measurements")

    def _refuse_target(self, held: str) -> None:
        roles = self._roles
        likely = f"; it may be {listing(names, 5)}" if (names := self._likely()) else ""
        raise InputError(
            f"the target, {roles.classes.name!r} ({roles.why}), holds {held} and not labels; name "
            f"the column of labels with --target (in Python, target=){likely}"
        )

    def _likely(self) -> list[str]:
        """The columns that could be labels: evident pairs first, then those of fewest values."""
        evidence = self._reading.evidence
        words = {i: [*filter(None, evidence[i].words)] for i in self._free}
        words |= {i: a.values for i, a in self._roles.declared.items() if not a.ordered}
        few = [i for i in words if 2 <= len(words[i]) <= min(FEW, self._reading.kept - 1)]
        few.sort(key=lambda i: (not evident_pair(words[i]), len(words[i]), i))
        return [self._source.columns[i] for i in few if i != self._roles.target]

    def _coder(self, place: int, kind: Kind) -> Coder:
        declared = self._roles.declared.get(place)
        form = kind.form if kind.name == "quantities" else None
        if declared and (declared.span or kind.name != "quantities"):
            return Coder(declared, form)
        return Coder(inferred(self._roles.nominal(place), kind), form)

    def _described(self, table: Table, plan: Plan) -> Table:
        """The table with its positive label, its identifiers and its other readings."""
        names, roles = self._source.columns, self._roles
        found = [
            attribute.name
            for i, attribute, line in zip(plan.kinds, table.attributes, table.codes, strict=True)
            if i not in roles.named and self._whole
            if identifiers.identifies(attribute, line)
        ]
        readings = [("numeric", names[i]) for i, kind in plan.kinds.items() if kind.name == "codes"]
        readings += [
            ("numeric", names[i])
            for i in self._numbering
            if may_measure(names[i], self._first_cells[i])
        ]
        found = found if len(found) < len(table.attributes) else []
        given = self._options.get("positive") is not None or roles.classes.declared
        table = replace(table, positive=plan.positive, evident=bool(plan.positive) and not given)
        judged = (n._replace(left_out=i in self._numbering) for i, n in self._judged.items())
        table = replace(table, numbering=tuple(n for n in judged if n.possible))
        return replace(table, identifiers=tuple(found), readings=tuple(readings))

    def _named(self, table: Table, rows: Rows, places: list[int]) -> Table:
        """The table, with its rows' names if a column that was left out gives them any."""
        if not places or not 0 < len(table) == self._reading.kept <= _NAMED_ROWS:
            return table
        [names] = self._reading.each(rows, places[:1], lambda _, cells: cells.each())
        if [name.rstrip(".)") for name in names] == list(map(str, table.rows.tolist())):
            return table
        return replace(table, names=np.array(names, object))

    def _target_line(self, table: Table) -> str:
        roles, labels, positive = self._roles, table.classes, table.positive
        learned = f"positive label: {positive}"
        if positive is None:
            learned = f"each class against the rest: {listing(labels, 8)}"
        elif len(labels) > 2:
            learned += f"; negative: {listing([v for v in labels if v != positive], 8)}"
        line = f"target: {roles.classes.name} ({roles.why}); {learned}"
        # Many tables have their labels first. Then the last column is like any other.
        first, others = table.attributes[0], table.attributes[1:]
        shared = any(
            not a.ordered and a.values[:3] and set(a.values[:3]) <= set(labels) for a in others
        )
        plain = len(labels) > 2 or shared or self._reading.kept < self._reading.extent
        guessed = roles.why == LAST and fold(roles.classes.name) not in TARGET_NAMES
        two = len(first.values) == 2 and not first.ordered and set(first.values) != set(labels)
        if guessed and plain and two:
            line += f"\n  if the labels are in an earlier column, name it: --target {first.name}"
        return line

    def _column_lines(self, plan: Plan, table: Table, coders: dict[int, Coder]) -> Iterator[str]:
        roles, columns = self._roles, self._source.columns
        reasons = {i: "numbers the rows" for i in roles.attributes if i not in plan.kinds}
        if reasons := reasons | roles.left_out:
            names = [f"{columns[i] or 'the first column'} ({reasons[i]})" for i in sorted(reasons)]
            yield f"left out: {listing(names)}"
        for unit, what in ("", "whole numbers"), ("%", "percentages"):
            if codes := [
                columns[i] for i, k in plan.kinds.items() if k == Kind("codes", Form(unit))
            ]:
                yield f"{what} taken as nominal (see --numeric): {listing(codes)}"
        if table.identifiers:
            unused = "not used by rules or classifiers (see --nominal, --numeric)"
            yield f"identifiers, {unused}: {listing(table.identifiers)}"
        varied = [
            columns[i]
            for i, c in coders.items()
            if plan.kinds[i].name == "words"
            and i in self._free
            and columns[i] not in table.identifiers
            if identifiers.hardly_repeats(
                len(c.attribute.values), max(self._reading.kept - c.missing, 15)
            )
        ]
        if varied:
            yield f"nominal, with nearly no repeats: {listing(varied)}"
