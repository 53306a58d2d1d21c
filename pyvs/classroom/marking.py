"""Mark S and G as a student gives them, against the truth and against their own earlier work."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, NamedTuple, Unpack

from pyvs.engines.native import elimination
from pyvs.engines.native.hypotheses import Hypotheses, spelled, vector_of
from pyvs.errors import InputError, LimitError
from pyvs.io.options import Data, TableOptions
from pyvs.io.tables import read_table
from pyvs.language import notation
from pyvs.language.hypothesis import NOTHING, Hypothesis
from pyvs.language.table import Table
from pyvs.show import story
from pyvs.space import VersionSpace
from pyvs.space.trace import MOST_CANDIDATES
from pyvs.terminal import counted, paragraph

_LABEL = r"([SG])_?\{?([0-9₀-₉]{0,12})\}?"
_LINE = re.compile(rf"({_LABEL}(?:\s*[,=]\s*{_LABEL})*)\s*(?::|=(?=\s*[{{<\[(⟨∅⊥]))(.*)", re.I)
_OPEN_END = re.compile(r"(^|[,{\[(]|\band)\s*$")
_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉sg", "0123456789SG")
#: The most members of a true boundary.
MOST_MEMBERS = 100_000

Boundaries = dict[str, list[Hypothesis]]


class Step(NamedTuple):
    """One boundary of an answer. It `follows` if it is wrong only for an earlier slip."""

    label: str
    row: int
    verdict: Literal["right", "follows", "wrong"]
    #: Hypotheses, each with what is wrong with it.
    faults: list[tuple[Hypothesis, str]]


@dataclass(frozen=True)
class Marks:
    """The boundaries that an answer gives, in the order of the rows."""

    steps: list[Step]

    @property
    def first_wrong(self) -> int | None:
        """The row of the first boundary that is not right."""
        return next((step.row for step in self.steps if step.verdict != "right"), None)

    @property
    def correct(self) -> bool:
        """Whether every boundary that is given is right."""
        return self.first_wrong is None

    @property
    def score(self) -> int:
        """How many boundaries have no slip of their own."""
        return sum(step.verdict != "wrong" for step in self.steps)

    def to_dict(self) -> dict[str, Any]:
        """The marks as JSON has them."""
        steps = [
            {"boundary": label[0], "row": row, "correct": verdict == "right", "verdict": verdict}
            | {"faults": [{"hypothesis": h.to_json(), "reason": why} for h, why in faults]}
            for label, row, verdict, faults in self.steps
        ]
        marks = {"correct": self.correct, "first_wrong": self.first_wrong, "score": self.score}
        return {**marks, "steps": steps}

    def __str__(self) -> str:
        lines = []
        for label, _, verdict, faults in self.steps:
            follows = "wrong, but it follows from the earlier boundaries"
            lines.append(f"{label}: {follows if verdict == 'follows' else verdict}")
            for h, why in faults[: story.MEMBERS] if verdict == "wrong" else ():
                lines += paragraph(f"{_text(h)} {why}", "  ", "      ")
            if verdict == "wrong" and (left := len(faults[story.MEMBERS :])):
                lines.append(f"  and {counted(left, 'more fault')}")
        end = f"First wrong at row {self.first_wrong}"
        end = "All that is given is right" if self.correct else end
        return "\n".join([*lines, "", f"{end}. Marks: {self.score} of {len(self.steps)}."])


def mark(
    data: Data, answer: str, *, engine: str = "auto", **options: Unpack[TableOptions]
) -> Marks:
    """Mark the text of an answer: lines such as `G3: <Sunny, ?>, <?, Warm>`, or `G:` at the end."""
    return Marker(read_table(data, **options), engine).mark(answer)


class Marker:
    """Marks answers about one table, and works out each true boundary once."""

    def __init__(self, table: Table, engine: str) -> None:
        self.table, self.engine = replace(table, positive=table.concept()), engine
        self._known: dict[int, Boundaries] = {}

    def mark(self, answer: str) -> Marks:
        """Judge each boundary that is given."""
        steps: list[Step] = []
        given = self._read(answer)
        own, since = Boundaries(), 0  # after a slip, the student's boundaries and their row
        for row in sorted({row for row, _ in given.values()}):
            truth, between = self._truth(row), self._rows(since, row)
            expected = self._advanced(own, between) if own else {}
            now = {**truth, **expected}
            for label, members in ((k, v[1]) for k, v in given.items() if v[0] == row):
                side = label[0]
                if members is None:  # ∅ is written both for ⊥ and for no member
                    members = [NOTHING] * (truth[side] == [NOTHING])
                verdict: Any = "right" if {*members} == {*truth[side]} else "wrong"
                if verdict == "wrong" and expected:
                    carried = {h for h in own[side] if not between.wrong_for(h).any()}
                    if {*expected[side]} <= {*members} <= {*expected[side], *carried}:
                        verdict = "follows"
                steps.append(Step(label, row, verdict, [*self._faults(side, row, members)]))
                now[side] = members
            own, since = now if any({*now[k]} != {*truth[k]} for k in now) else {}, row
        return Marks(steps)

    def _read(self, answer: str) -> dict[str, tuple[int, list[Hypothesis] | None]]:
        entries: list[list[Any]] = []
        for number, line in enumerate(map(str.strip, answer.splitlines()), 1):
            if found := _LINE.fullmatch(line):
                entries.append([number, line, found[1].translate(_PLAIN), found[6]])
            elif line[:1] in "#%":
                continue
            elif not entries:
                raise InputError(f"line {number} should begin like S1: or G:\n  {line}")
            else:  # a boundary goes on over more lines
                last = entries[-1]
                broken = _OPEN_END.search(last[3]) or re.match(r"and |[}\])]", line)
                last[1] += f"\n  {line}"
                last[3] += (" " if broken else "; ") + line
        given: dict[str, tuple[int, list[Hypothesis] | None]] = {}
        for number, line, labels, text in entries:
            try:
                members = [*dict.fromkeys(notation.read_all(text, self.table.attributes))]
                for side, digits in re.findall(_LABEL, labels):
                    row = int(digits or self.table.extent)
                    if row > self.table.extent:
                        raise InputError(f"the table has {counted(self.table.extent, 'row')}")
                    if (label := side + str(row) * bool(digits)) in given:
                        raise InputError(f"{label} is given twice")
                    given[label] = row, None if text.strip() == "∅" else members
            except InputError as error:
                raise InputError(f"line {number} cannot be read: {error}\n  {line}") from None
        if not given:
            raise InputError("the answer gives no boundary, such as S1: or G:")
        return given

    def _rows(self, after: int, last: int) -> Table:
        return self.table.take(slice(*self.table.rows.searchsorted([after, last], "right")))

    def _truth(self, row: int) -> Boundaries:
        if row not in self._known:
            space = VersionSpace.fit(self._rows(0, row), self.table.concept(), self.engine)
            if len(general := list(islice(space.general(), MOST_MEMBERS + 1))) > MOST_MEMBERS:
                raise LimitError(f"G has over {MOST_MEMBERS:,} members at row {row}")
            self._known[row] = {"S": space.specific, "G": sorted(general, key=self.table.sort_key)}
        return self._known[row]

    def _advanced(self, own: Boundaries, rows: Table) -> Boundaries:
        """Where the book's algorithm leads from some boundaries; nowhere, past its limit."""
        specific, general = ([vector_of(rows, h) for h in own[side]] for side in "SG")
        space = Hypotheses(rows)
        for example in space.examples:
            if not (step := elimination.step(space, specific, general, example, MOST_CANDIDATES)):
                return {}
            specific, general = list(step[0]), list(step[1])
        return {"S": [spelled(rows, h) for h in specific], "G": [spelled(rows, h) for h in general]}

    def _faults(
        self, side: str, row: int, members: list[Hypothesis]
    ) -> Iterator[tuple[Hypothesis, str]]:
        truth, rows = dict.fromkeys(self._truth(row)[side]), self._rows(0, row)
        for h in (h for h in members if h not in truth):
            if (wrong := rows.wrong_for(h)).any():
                place = int(wrong.argmax())
                positive, number = rows.label(place) == rows.positive, rows.rows[place]
                fault = story.reason("not_above_s" if positive else "not_below_g", side, 1)
                verb, what = (story.fault(positive) if number == row else fault).split(" ", 1)
                yield h, f"{verb} row {number}, {what}"
            else:
                better = [t for t in truth if (h <= t if side == "G" else t <= h)]
                quality = story.QUALITY[side]
                why = f": {_text(better[0])} fits, and is more {quality}" if better else ""
                yield h, f"is not {'maximal' if side == 'G' else 'minimal'}{why}"
        stated = set(members)
        yield from ((h, "is missing") for h in truth if h not in stated)


def _text(h: Hypothesis) -> str:
    return " and ".join(notation.pieces(h))
