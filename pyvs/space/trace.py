"""Candidate elimination as the textbook has it: one example at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from pyvs import clock, engines
from pyvs.display import Displayed
from pyvs.engines import protocol
from pyvs.engines.protocol import Candidate as Candidate
from pyvs.io.models import size_to_json
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import MISSING
from pyvs.language.summary import compacted
from pyvs.language.table import Instance, Table
from pyvs.space.reduction import fits
from pyvs.space.verdicts import Verdicts
from pyvs.space.version_space import CHOOSING, VersionSpace

#: A table with more rows than this is traced only at the rows that change something.
EVERY_ROW = 30
MOST_STEPS = 500
#: The most candidates at one row, and the most hypotheses in all; fewer past 100 attributes.
MOST_CANDIDATES = 10_000
MOST_HYPOTHESES = 100_000


class Step(NamedTuple):
    """One row, and the space after it."""

    row: int
    instance: Instance
    label: str
    positive: bool
    specific: list[Hypothesis]
    general: list[Hypothesis]
    candidates: list[Candidate]
    #: The space of the rows up to this one.
    space: VersionSpace
    #: Its size: `math.inf` with real bounds, None if not counted in time.
    size: int | float | None


@dataclass(frozen=True, repr=False)
class Trace(Displayed):
    """The steps from S = {⊥} and G = {anything} to the last row, or to a collapse."""

    table: Table
    #: The space before any row.
    start: VersionSpace
    steps: list[Step]
    #: The space of all the rows.
    space: VersionSpace
    #: Why the steps end before the rows that matter do, if they do.
    stopped: str | None

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, place: int) -> Step:
        return self.steps[place]

    def __repr__(self) -> str:
        return f"<Trace of {self.space.target.name} = {self.space.positive}: {len(self)} steps>"

    def to_dict(self) -> dict[str, Any]:
        """The keys that a trace adds to a concept's JSON."""
        steps = [
            {
                "row": step.row,
                "positive": step.positive,
                "size": size_to_json(step.size),
                "specific": [hypothesis.to_json() for hypothesis in step.specific],
                "general": [hypothesis.to_json() for hypothesis in step.general],
                "candidates": [
                    {"boundary": c.boundary, "hypothesis": c.hypothesis.to_json(), "fate": c.fate}
                    for c in step.candidates
                ],
            }
            for step in self.steps
        ]
        return {"trace": steps, "trace_stopped": self.stopped}


def trace(
    table: Table,
    positive: str,
    engine: str = "auto",
    progress: Callable[[str], None] | None = None,
    most: int = MOST_STEPS,
) -> Trace:
    """Teach a table's rows in order, and keep each step; of a long table, at most `most`."""
    table = replace(table, positive=positive)
    with clock.share(1 / 3):
        taught, stopped = lesson(table, engine, most)
    order = cache(table.sort_key)
    start = space = VersionSpace.fit(taught.take([]), positive, engine)
    steps: list[Step] = []
    patience: float = CHOOSING
    why = None
    with clock.optional():
        for i, raw in enumerate(eliminations(taught, engine)):
            if isinstance(raw, str):
                why = raw
                break
            if raw.candidates:
                space = VersionSpace.fit(taught.take(slice(i + 1)), positive, engine)
                if len({*raw.specific, *raw.general}) > 1:
                    space.status = "open"  # which saves asking the engine
            with clock.share(1 / 4):
                size = space.count(patience)
            if size is None:
                patience /= 2  # a hard count must not be waited for at every step
            tried = sorted(
                raw.candidates, key=lambda c: (c[0], order(c.source), order(c.hypothesis))
            )
            label = taught.label(i)
            row = int(taught.rows[i]), taught.instance(i), label, label == positive
            boundaries = sorted(raw.specific, key=order), sorted(raw.general, key=order)
            steps.append(Step(*row, *boundaries, _first_kept(tried), space, size))
            if progress:
                progress(f"tracing {positive}: row {taught.rows[i]:,} of {table.extent:,}")
            if clock.overdue():
                break
    if steps and not steps[-1].specific:
        stopped = None
    elif len(steps) < len(taught):
        stopped = why or clock.why()
    return Trace(table, start, steps, VersionSpace.fit(table, positive, engine), stopped)


def lesson(table: Table, engine: str, most: int = MOST_STEPS) -> tuple[Table, str | None]:
    """The rows that a trace teaches, in its order; and why they end early, if they do."""
    places, stopped = _rows_that_teach(table, engine, most)
    if (place := endless_from(table)) is not None:
        places = list(takewhile(place.__ne__, places))
        stopped = f"S is infinite at row {table.rows[place]}, the first positive: it lacks a number"
    return compacted(table.take(places)), stopped


def eliminations(taught: Table, engine: str) -> Iterator[protocol.Step | str]:
    """An engine's step for each row up to a collapse; past a limit, the reason instead."""
    width = max(len(taught.attributes), 100)
    limit, room = max(MOST_CANDIDATES * 100 // width, 1000), MOST_HYPOTHESES * 100 // width
    steps = engines.get(engine).learner(taught).steps(limit)
    for row in taught.rows.tolist():
        if (step := next(steps, None)) is None:
            yield f"row {row} has over {limit:,} candidates"
            return
        if (room := room - sum(map(len, step))) < 0:
            yield f"the boundaries are too large to follow at row {row}"
            return
        yield step
        if not step.specific:
            return


def endless_from(table: Table) -> int | None:
    """The place of the first positive, if it lacks a real number: S then holds every point."""
    first = np.flatnonzero(table.labelled(table.concept()))[:1]
    real = [i for i, a in enumerate(table.attributes) if a.infinite]
    return int(first[0]) if (table.codes[:, first][real] == MISSING).any() else None


def _first_kept(candidates: list[Candidate]) -> list[Candidate]:
    """Of equal candidates, one is kept and the rest are redundant: make that one the first."""
    kept = {c.hypothesis for c in candidates if c.fate == "kept"}
    for place, c in enumerate(candidates):
        if c.fate in ("kept", "redundant"):
            candidates[place] = c._replace(fate="kept" if c.hypothesis in kept else "redundant")
            kept.discard(c.hypothesis)
    return candidates


def _rows_that_teach(table: Table, engine: str, most: int) -> tuple[list[int], str | None]:
    """The places of the rows that change the space (of a short table, all), and why they end."""
    if len(table) <= EVERY_ROW and not table.unlisted:
        return list(range(len(table))), None
    positive = table.labelled(table.concept())
    # Until there is a positive, G multiplies at every negative. So the first is taught first.
    places: list[int] = np.flatnonzero(positive)[:1].tolist()
    start, pending, rows = 0, np.arange(0), table
    while start < len(table) or len(pending):
        if not fits(taught := compacted(table.take(places)), engine):
            break
        if clock.overdue():
            return places, clock.why()
        if not len(pending):
            pending = np.arange(start, min(2 * start + 256, len(table)))
            start, rows = start + len(pending), table.take(pending)
        # A row that teaches nothing now never will, so only the others are looked at again.
        rows = compacted(rows)
        teach = np.flatnonzero(Verdicts(taught, engine, rows).teaching(positive[pending]))
        if len(teach) and len(places) >= most:
            return places, f"more than {most} rows change the space"
        places += pending[teach[:1]].tolist()
        pending, rows = pending[teach[1:]], rows.take(teach[1:])
    return places, None
