"""The fewest rows to set aside so that one conjunction fits the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Unpack

import numpy as np

from pyvs import engines
from pyvs.bits import flagged
from pyvs.display import Displayed
from pyvs.io.models import Json
from pyvs.io.options import Data, TableOptions
from pyvs.language.kinds import Codes
from pyvs.language.table import Table
from pyvs.learners.beam import Beam
from pyvs.learners.budget import SECONDS, Budget, Progress, Stop
from pyvs.learners.closest import Closest, with_spare_values
from pyvs.learners.conditions import Conditions
from pyvs.space.reduction import Reduction
from pyvs.space.version_space import COUNTING, VersionSpace

_FIRST_ROWS = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Repair(Displayed):
    """Rows that are suspect, and the version space of the others."""

    #: The table, with the class that was repaired as its positive.
    table: Table
    #: The places of the rows that were set aside.
    places: Codes
    engine: str
    #: No repair drops fewer rows than this.
    bound: int = 0
    #: Another repair that is as small, if one was found.
    alternative: list[int] | None = None
    #: What ended the search early, if anything did.
    stopped: Stop = None
    #: Columns in which a positive needed a value to fit, since most of the positives of a smaller
    #: repair would have none.
    strict: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Repair of {self.table.positive}: {len(self.dropped):,} rows dropped>"

    @cached_property
    def dropped(self) -> list[int]:
        """The numbers of the rows that were set aside."""
        return list(self.table.rows[self.places].tolist())

    @cached_property
    def space(self) -> VersionSpace:
        """The version space of the other rows. It is learned when it is first asked for."""
        table = self.table
        if len(self.places):
            table = table.take(np.delete(np.arange(len(table)), self.places))
        return VersionSpace.fit(table, table.concept(), self.engine)

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no repair drops fewer rows."""
        return self.bound == len(self.dropped)

    @property
    def unique(self) -> bool | None:
        """Whether no other repair is as small; None if the search ended before that was known."""
        if self.alternative is not None:
            return False
        return None if self.stopped else True

    @property
    def keeps_no_positive(self) -> bool:
        """Whether the repair is that which always fits, but says nothing."""
        positive = self.table.labelled(self.table.concept())
        return bool(positive[self.places].sum() == positive.sum())

    @property
    def rules_suit_better(self) -> bool:
        """Whether too many rows must go for wrong labels to be the likely cause."""
        rows, positives = len(self.table), int(self.table.labelled(self.table.concept()).sum())
        return len(self.dropped) > max(2, min(rows / 10, positives / 2, (rows - positives) / 2))

    def to_dict(self, limit: int | None = None, seconds: float | None = COUNTING) -> Json:
        """The space as JSON, with at most `limit` members of G, and what was dropped for it."""
        return self.space.to_dict(limit, seconds) | self.record()

    def record(self) -> Json:
        """What was dropped, and what is proved, as JSON."""
        return {
            "target": self.table.target and self.table.target.name,
            "positive": self.table.positive,
            "dropped": self.dropped,
            "optimal": self.optimal,
            "bound": self.bound,
            "unique": self.unique,
            "alternative": self.alternative,
            "stopped": self.stopped,
            "strict": list(self.strict),
        }


def repair(
    data: Data,
    *,
    engine: str = "auto",
    seconds: float | None = SECONDS,
    progress: Progress | None = None,
    **options: Unpack[TableOptions],
) -> Repair | dict[str, Repair]:
    """Repair the positive class or, if there is none, each class: then a dict by label.

    Parameters
    ----------
    data
        A path, a pandas or Polars frame, or a list of dicts.
    engine
        The engine of the version space that is left.
    seconds
        The time budget, or None for no limit. Past it, or at Ctrl-C, the result is the best so
        far, with a bound.
    progress
        Called often with a line that says how the search is going.
    **options
        How to read the table: `target`, `positive` and so on.

    Examples
    --------
    >>> days = [("sunny", "yes"), ("sunny", "yes"), ("rainy", "no"), ("sunny", "no")]
    >>> repair([{"sky": sky, "go": go} for sky, go in days], engine="python").dropped
    [4]
    """
    from pyvs.io.tables import read_table

    engines.get(engine)  # so that a wrong name is not found out after the search
    table = read_table(data, **options)
    budget = Budget(seconds, progress)
    reduction = Reduction(table, engine, len(table.concepts))
    fitting, searches = _searched(reduction, budget)
    repairs = {}
    for label in table.concepts:
        own = replace(table, positive=label)
        if label in fitting:
            repairs[label] = Repair(own, np.empty(0, int), engine)
        elif (search := searches.get(label)) is None:  # without its positives, ⊥ fits any class
            places = reduction.members(table.code(label))
            repairs[label] = Repair(own, places, engine, stopped=budget.stopped)
        else:
            places, *others = (flagged(rows, len(table)).nonzero()[0] for rows in search.wrong)
            alternative = table.rows[others[0]].tolist() if others else None
            stopped = None if search.finished else budget.stopped
            strict = tuple(table.attributes[i].name for i in sorted(search.strict))
            repairs[label] = Repair(own, places, engine, search.bound, alternative, stopped, strict)
    return repairs if table.positive is None else repairs[table.positive]


def _searched(reduction: Reduction, budget: Budget) -> tuple[set[str], dict[str, Closest]]:
    """The classes whose space stands, and the searches for the rest, as far as the budget goes."""
    table, engine = reduction.table, reduction.engine
    # Wrong labels mostly show in the first rows, so those are tried first.
    first = Reduction(table.take(slice(_FIRST_ROWS)), engine)
    fitting: set[str] = set()
    searches: dict[str, Closest] = {}
    with budget.search():
        for i, label in enumerate(table.concepts, 1):
            if (len(table) < 10 * _FIRST_ROWS or first.fits(label)) and reduction.fits(label):
                fitting.add(label)
            budget.report(f"{i:,} of {len(table.concepts):,} classes tried as they are")
            if i < len(table.concepts):
                budget.check_overdue()
    if budget.stopped or len(fitting) == len(table.concepts):
        return fitting, searches
    beam = Beam(Conditions(with_spare_values(table)), budget)

    def search(label: str) -> None:
        if label not in searches:
            searches[label] = Closest(beam, label, engine, budget)
        searches[label].run()

    budget.share([partial(search, label) for label in table.concepts if label not in fitting])
    return fitting, searches
