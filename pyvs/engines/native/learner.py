"""The native `Learner`: which algorithm answers which question."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from functools import cache, cached_property, partial
from itertools import chain, islice

from pyvs.deadline import Deadline
from pyvs.engines.native import elimination, find_s
from pyvs.engines.native.boxes import MANY, VERY_MANY, all_boxes, shortest_boxes, suits_boxes
from pyvs.engines.native.forest import Forest
from pyvs.engines.native.general import general
from pyvs.engines.native.hypotheses import Hypotheses, spelled, values_of
from pyvs.engines.native.layout import Layout
from pyvs.engines.native.parts import Batch, Problem, combined
from pyvs.engines.native.probes import instance_of, probes, start_of
from pyvs.engines.native.questions import Search
from pyvs.engines.native.shortest import shortest
from pyvs.engines.native.specific import Specific
from pyvs.engines.protocol import Candidate, Listing, Status, Step
from pyvs.language.hypothesis import NOTHING, Hypothesis
from pyvs.language.table import Instance, Table


class NativeLearner:
    """See `Learner` for what each method answers."""

    def __init__(self, table: Table) -> None:
        self._table, self._spelled = table, partial(spelled, table)
        self._size: int | None = None

    @cached_property
    def _specific(self) -> Specific:
        return Specific(self._table)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self._table)

    @cached_property
    def _least(self) -> list[Hypothesis]:
        return list(islice(self.specific(), 2))

    def collapsed(self) -> bool:
        return not self._least

    def status(self) -> Status:
        if self.collapsed():
            return "collapsed"
        alone = len(self._least) == 1 and not self._table.infinite
        if not alone or self._specific.has_spare():  # the usual case, which needs no menus
            return "open"
        return "converged" if next(self.general()) == self._least[0] else "open"

    def conflict(self) -> list[int]:
        return self._specific.conflict() if self.collapsed() else []

    def specific(self) -> Iterator[Hypothesis]:
        return map(self._spelled, self._specific.members())

    def general(self) -> Iterator[Hypothesis]:
        if self.collapsed():
            return iter([])
        if suits_boxes(self._layout, VERY_MANY):
            members = all_boxes(self._layout)
        else:
            batches = combined(self._layout.parts, _all_of_g)
            members = chain.from_iterable(map(self._layout.loosest, batches))
        return chain([next(members, NOTHING)], members)

    def shortest(self, limit: int | None, seconds: float | None) -> Listing:
        if self.collapsed():
            return Listing([], True)
        by_boxes = limit is not None and suits_boxes(self._layout, MANY)
        search = shortest_boxes if by_boxes else shortest
        limit = 2**62 if limit is None else limit
        listing = search(self._layout, limit, Deadline(seconds))
        if listing.complete and not listing.members:
            return Listing([NOTHING][:limit], limit > 0)
        return listing

    def members(self) -> Iterator[Hypothesis]:
        return chain([] if self._layout.has_positive else [NOTHING], self._layout.members())

    def size(self, seconds: float | None) -> int | float | None:
        if self.collapsed():
            return 0
        if self._table.infinite:
            return math.inf
        if self._size is None:
            self._size = self._layout.size(Deadline(seconds))
        return self._size

    def verdicts(self, rows: Table) -> list[str]:
        places = [rows.index.get(name, -1) for name in self._table.index]
        verdict = cache(lambda row: self._specific.verdict([row[i] for i in places]))
        return [verdict((*row, None)) for row in values_of(rows)]

    def votes(self, rows: Table, seconds: float | None) -> list[int | None]:
        if self._table.infinite:
            return [None] * len(rows)
        return self._layout.votes(rows, Deadline(seconds))

    def question(
        self, skip: Collection[Instance], turn: int, seconds: float | None
    ) -> tuple[Instance, int | None, bool] | None:
        table, deadline = self._table, Deadline(seconds)
        start = start_of(table, turn if self._table.infinite else 0)
        size, search = self.size(seconds), None
        if isinstance(size, int):
            search = Search(table, self._layout, size, start, skip)
            if (finished := search.run(deadline)) or search.found:
                return search.found and (*search.found, finished)
        for values in probes(self._specific, self._layout, start, turn):
            if (instance := instance_of(table, values)) not in skip:
                return instance, None, False
        if search is None:
            return None
        search.run(Deadline(None), any_will_do=True)  # however late, "none" must be true
        return search.found and (*search.found, False)

    def steps(self, limit: int) -> Iterator[Step]:
        spell = cache(self._spelled)
        for S, G, tried in elimination.steps(Hypotheses(self._table), limit):
            candidates = [Candidate(c[0], spell(c[1]), c[2], spell(c[3])) for c in tried]
            yield Step(list(map(spell, S)), list(map(spell, G)), candidates)

    def find_s(self) -> Iterator[Hypothesis]:
        return map(self._spelled, find_s.find_s(Hypotheses(self._table)))

    def dual_find_s(self) -> Iterator[Hypothesis]:
        return map(self._spelled, find_s.dual_find_s(Hypotheses(self._table)))


def _all_of_g(problem: Problem) -> Iterator[Batch]:
    forever = Deadline(None)
    return general(Forest(problem, forever), None, forever)
