"""Questions, and the choice of one from a pool of rows."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyvs import engines
from pyvs.deadline import Deadline
from pyvs.display import Displayed
from pyvs.engines.protocol import Learner
from pyvs.io.models import size_to_json
from pyvs.language.kinds import Codes
from pyvs.language.table import Instance, Table
from pyvs.space.verdicts import Verdicts

#: Of a large pool, the votes of twice this many promising rows are counted first.
_TRIED = 250


@dataclass(frozen=True)
class Question(Displayed):
    """An instance whose label would rule out some hypotheses."""

    instance: Instance
    #: How many hypotheses cover it; None with real-valued bounds, or if not counted in time.
    votes: int | None
    size: int | float | None
    #: Whether it is proved that no other splits them more evenly.
    best: bool
    #: Its row, if it comes from a pool.
    row: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """The question as JSON has it."""
        size = size_to_json(self.size)
        answer = {"instance": self.instance, "votes": self.votes, "size": size, "best": self.best}
        return answer if self.row is None else {**answer, "row": self.row}


def chosen(
    pool: Verdicts,
    learner: Learner,
    size: int | float | None,
    skip: Collection[Instance],
    seconds: float | None,
) -> Question | None:
    """The first of the best rows of a pool."""
    summary, counted = pool.summary, pool.outwards()
    which = np.flatnonzero(Verdicts(summary, pool.engine, counted).splitting())
    if skip:
        which = which.compress([pool.given.instance(place) not in skip for place in which.tolist()])
    if not len(which):
        return None
    total, rows, counted = size, pool.given.take(which), counted.take(which)
    if infinite := summary.infinite:  # count the hypotheses that the pool's own numbers tell apart
        summary, counted = _finite(summary, counted), _finite(counted, summary)
        learner = engines.get(pool.engine).learner(summary)
        total = learner.size(seconds)
    deadline, verdicts = Deadline(seconds), Verdicts(summary, pool.engine, counted)
    places, votes = verdicts.distinct(), dict[int, int | None]()

    def gap(place: int) -> float:
        count = votes[place]
        return math.inf if count is None or total is None else abs(2 * count - total)

    def count_votes(some: Codes) -> None:
        new = [place for place in dict.fromkeys(some.tolist()) if place not in votes]
        found = Verdicts(summary, pool.engine, counted.take(new)).votes(learner, deadline.seconds)
        votes.update(zip(new, found, strict=True))

    if many := len(places) > 2 * _TRIED:  # votes fall with remoteness: look widely, then closely
        order = places[verdicts.remoteness(places).argsort(kind="stable")]
        ranks = np.geomspace(1, len(order), _TRIED).astype(int) - 1
        count_votes(order[ranks])
        middle = min(ranks.tolist(), key=lambda rank: gap(order.item(rank)))
        count_votes(order[max(middle - _TRIED // 2, 0) :][:_TRIED])
    if not (many and infinite):  # with real numbers no row is proved best
        count_votes(places)
    place = min(sorted(votes), key=gap)
    best = not infinite and (gap(place) <= 1 or math.inf not in map(gap, votes))
    shown = None if infinite else votes[place]
    return Question(rows.instance(place), shown, size, best, int(rows.rows[place]))


def _finite(table: Table, other: Table) -> Table:
    """A table in a finite language that tells apart its own numbers and the other's."""
    pairs = zip(table.attributes, other.attributes, strict=True)
    both = [own.merged(theirs) if own.infinite else own for own, theirs in pairs]
    return replace(table, attributes=tuple(a.finite() for a in both), codes=table.codes_in(both))
