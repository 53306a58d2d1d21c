"""Whether every way to reach an answer gives the same one.

Each engine learns from the summary, from the rows unreduced where they are few enough, and row by
row. The verdicts and votes that are worked out for whole tables are held to each engine's own.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from pyvs import engines
from pyvs.deadline import Deadline
from pyvs.engines.protocol import Learner
from pyvs.errors import LimitError, OutOfTime
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import MISSING
from pyvs.language.summary import compacted
from pyvs.language.table import Table
from pyvs.space.trace import eliminations, lesson
from pyvs.space.version_space import CHOOSING, COUNTING, VersionSpace, has_endless_s

#: Larger boundaries are compared only as far as their first members, and count as not compared.
MOST_COMPARED = 100_000
#: A table with more rows or cells than these is not also given to the engines unreduced.
MOST_ROWS, MOST_CELLS = 1000, 20_000
#: Verdicts and votes are compared on this many rows; on fewer past 100 columns.
TRIED = 60

#: An answer's name, which aspect of it this is ("" for the answer itself), and what was said.
Answer = tuple[str, str, Hashable]


class Agreement(NamedTuple):
    """For one concept, what was compared."""

    status: str
    agreed: list[str]
    #: What some engine could not finish, or what there was nothing to compare with.
    unchecked: list[str]
    #: What one says that another does not.
    differences: list[str]


def agreement(
    table: Table, positive: str, names: Sequence[str], progress: Callable[[str], None]
) -> Agreement:
    """Learn one label with each of the named engines, in every way, and compare the answers."""
    table = replace(table, positive=positive)
    few = len(table) <= MOST_ROWS and table.codes.size <= MOST_CELLS
    said: dict[tuple[str, str], dict[str, Hashable]] = {}
    rows, (taught, stopped) = _rows_to_try(table), lesson(table, names[0])
    for name in names:
        progress(f"checking {positive}: {name}")
        space = VersionSpace.fit(table, positive, name)
        ways = {
            name: _answers(space.learner, space.summary.table, rows),
            f"{name}, row by row": _traced(taught, name, whole=not stopped),
            f"{name}, by listing": _listed(space),
            f"{name}, for a table": _for_a_table(space, rows),
        }
        if few:
            learner = engines.get(name).learner(table)
            ways[f"{name}, unreduced"] = _answers(learner, table, rows, unreduced=True)
        for way, answers in ways.items():
            with suppress(LimitError):
                for key, aspect, answer in answers:
                    said.setdefault((key, aspect), {})[name if key == "trace" else way] = answer
                    progress(f"checking {positive}: {way}: {key}")

    keys = ["status", "size", "S", "G", "trace"]
    if space.status == "collapsed":
        keys += ["conflict"]
    else:
        keys += ["verdicts", "question"] if table.infinite else ["verdicts", "votes", "question"]
    differences = [(key, line) for (key, _), given in said.items() for line in _lines(key, given)]
    keys = [key for key in keys if key not in dict(differences)]
    given = {key: said.get((key, ""), {}) for key in keys}
    agreed = [key for key in keys if len(given[key]) > 1 and given[key].keys() >= {*names}]
    unchecked = [key for key in keys if key not in agreed] + ["reduction"] * (not few)
    lines = list(dict.fromkeys(line for _, line in differences))
    return Agreement(space.status, agreed, unchecked, lines)


def _answers(
    learner: Learner, table: Table, rows: Table, unreduced: bool = False
) -> Iterator[Answer]:
    """All that a learner says in time. What depends on which rows it has is kept apart."""
    own = "unreduced" if unreduced else ""
    yield "status", "", (status := learner.status())
    specific = list(islice(learner.specific(), MOST_COMPARED + 1))
    sampled = bool(specific) and has_endless_s(table)
    yield "S", f"order {own * sampled}", "; ".join(map(str, specific[:20]))
    if len(specific) <= MOST_COMPARED and not sampled:
        yield "S", "", frozenset(specific)
    if status == "collapsed":
        conflict = table.rows[learner.conflict()].tolist()
        yield "conflict", own, "rows " + ", ".join(map(str, conflict))
        yield "conflict", "end", f"collapses at row {max(conflict, default=None)}"
    else:
        yield "verdicts", "", _by_row(rows, learner.verdicts(rows))
    if (size := learner.size(COUNTING)) is not None:
        yield "size", "", size
    with suppress(OutOfTime):
        general = list(islice(Deadline(2 * COUNTING).paced(learner.general()), MOST_COMPARED + 1))
        if len(general) <= MOST_COMPARED:
            yield "G", "", frozenset(general)
    if (first := learner.shortest(20, CHOOSING)).shortest:
        yield "G", "order", "; ".join(map(str, first.members))
    if size:
        if not table.infinite and None not in (votes := learner.votes(rows, COUNTING)):
            yield "votes", "", _by_row(rows, votes)
        question = learner.question((), table.extent, CHOOSING)
        if question is None or question[2] or table.infinite:
            yield "question", own * table.infinite, str(question and question[:2])


def _listed(space: VersionSpace) -> Iterator[Answer]:
    if space.size is not None and space.size * len(space.attributes) <= MOST_CELLS:
        yield "size", "", len({*space.hypotheses()})


def _for_a_table(space: VersionSpace, rows: Table) -> Iterator[Answer]:
    if space.conflict is None:
        yield "verdicts", "", _by_row(rows, space.classify(rows))
        if space.size is not None and None not in (votes := space.votes(rows)):
            yield "votes", "", _by_row(rows, votes)


def _traced(taught: Table, engine: str, whole: bool) -> Iterator[Answer]:
    fates, last = set[_Fate](), None
    for row, step in zip(taught.rows.tolist(), eliminations(taught, engine), strict=False):
        if isinstance(step, str):
            return
        fates.update(_Fate(row, *candidate[:3]) for candidate in step.candidates)
        last = step
    if last and (whole or not last.specific):
        yield "S", "", frozenset(last.specific)
        yield "G", "", frozenset(last.general)
        yield "trace", "", frozenset(fates)


class _Fate(NamedTuple):
    row: int
    boundary: str
    hypothesis: Hypothesis
    fate: str

    def __str__(self) -> str:
        return f"row {self.row}, {self.boundary}: {self.hypothesis} is {self.fate}"


def _rows_to_try(table: Table) -> Table:
    """Some of the table's rows, and positives with a few values missing or from other rows."""
    random, width = np.random.default_rng(0), max(len(table.attributes), 1)
    count = max(min(TRIED, TRIED * 100 // width), 6) if len(table) else 0
    rows = table.take(random.integers(max(len(table), 1), size=count))
    if len(positives := np.flatnonzero(table.labelled(table.concept()))):
        stays = random.random(rows.codes.shape) > random.choice([1 / width, 2 / width, 1], count)
        rows.codes[stays] = table.codes[:, random.choice(positives, count)][stays]
    rows.codes[random.random(rows.codes.shape) < 0.25 / width] = MISSING
    return compacted(replace(rows, target=None, labels=None, positive=None))


def _by_row(rows: Table, answers: Iterable[object]) -> frozenset[str]:
    shown = (", ".join(f"{v}" for v in rows.instance(i).values()) for i in range(len(rows)))
    return frozenset(f"({row}) gets {answer}" for row, answer in zip(shown, answers, strict=True))


def _lines(key: str, given: dict[str, Hashable]) -> list[str]:
    """The differences among what was said."""
    if len({*given.values()}) < 2:
        return []
    sets = [answer for answer in given.values() if isinstance(answer, frozenset)]
    if not sets:
        return [f"{key} from {name}: {answer}" for name, answer in given.items()]
    disputed = sorted(frozenset().union(*sets) - frozenset.intersection(*sets), key=str)
    having = [[name for name, own in zip(given, sets, strict=True) if d in own] for d in disputed]
    lines = [f"{key}: {d}: only from {'; '.join(n)}" for d, n in zip(disputed, having, strict=True)]
    return lines[:20] + [f"{key}: and {len(lines) - 20:,} more"] * (len(lines) > 20)
