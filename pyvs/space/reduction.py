"""Reduce a table to the rows that matter and, where they collapse the space, to a conflict.

This is work for every row, so it is done here, in NumPy. The engine is asked whether rows fit only
where S has several candidates, and for the conflict among the few rows that are left.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from pyvs import engines
from pyvs.engines.protocol import Learner
from pyvs.language.blocks import Blocks, worth_blocks
from pyvs.language.kinds import MISSING, Codes
from pyvs.language.rereading import widened
from pyvs.language.summary import Positives, compacted, distinct_rows, essential
from pyvs.language.table import Table, concatenated


class Summary(NamedTuple):
    """The rows that matter, and those of them that cannot all hold, if the space has collapsed."""

    table: Table
    conflict: Table | None = None
    #: Whether the space has collapsed whatever rows may follow.
    final: bool = False


def summarise(table: Table, engine: str) -> Summary:
    """The summary for `table.positive`. A conflict ends at the row that collapsed the space."""
    return Reduction(table, engine).summary(table.concept())


def extended(
    summaries: Sequence[Summary],
    more: Table,
    engine: str,
    join: Callable[[Table, Table], Table] = Table.joined,
) -> list[Summary]:
    """For each of summaries in one language, the summary of its rows and then some more."""
    if not summaries:
        return []
    earlier, going = concatenated([s.table for s in summaries]), sum(not s.final for s in summaries)
    table = join(earlier, more)
    reduction, found = Reduction(table, engine, going, len(earlier)), []
    ends = accumulate((len(summary.table) for summary in summaries), initial=0)
    for summary, (start, stop) in zip(summaries, pairwise(ends), strict=True):
        label, own = summary.table.concept(), np.arange(start, stop)
        if summary.final:
            found.append(summary._replace(table=_some(table, own, label)))
        else:
            found.append(reduction.summary(label, own))
    return found


def fits(table: Table, engine: str) -> bool:
    """Whether some hypothesis is consistent with every row."""
    return Reduction(table, engine).fits(table.concept())


def contradictions(table: Table) -> dict[str, tuple[int, int]]:
    """For each label that has one, the numbers of two identical rows of which just one has it."""
    assert table.labels is not None
    first, group = distinct_rows(table.codes, len(table))
    complete = (table.codes != MISSING).all(axis=0)
    later = np.flatnonzero((table.labels != table.labels[first][group]) & complete)
    pairs = np.stack([first[group[later]], later], axis=1)
    labels, places = np.unique(table.labels[pairs], return_index=True)
    rows = table.rows[pairs[places // 2]].tolist()
    return {table.classes[c]: (a, b) for c, (a, b) in zip(labels.tolist(), rows, strict=True)}


class Reduction:
    """A table that is to be summarised for some number of its classes.

    All of them share the rows from place `start` on. Of those before, each has its own.
    """

    def __init__(self, table: Table, engine: str, classes: int = 1, start: int = 0) -> None:
        assert table.labels is not None
        self.table, self.labels, self.engine, self.start = table, table.labels, engine, start
        self._blocked = worth_blocks(classes, table.take(slice(start, None)))

    def summary(self, label: str, own: Codes | None = None) -> Summary:
        """The summary of the rows at the class's `own` places, and then the shared rows."""
        rows, table = _Rows(self, label), self.table
        own = np.arange(0) if own is None else own
        kept = rows.essential(self.wide, own, self.start, len(table))
        if rows.fit(kept):
            return Summary(_some(table, kept, label))
        suspects = rows.suspects(own, kept)
        conflict = suspects[rows.learner(suspects).conflict()]
        # A value that no row has had yet may bring a hypothesis that resolves the conflict.
        final = self.wide is table and not Positives(table, rows.apart(conflict)[0]).growing
        kept = conflict if final else np.union1d(conflict, kept)
        summary = _some(table, kept, label)
        in_order = conflict[table.rows[conflict].argsort()]
        return Summary(summary, summary.take(kept.searchsorted(in_order)), final)

    def fits(self, label: str) -> bool:
        """Whether some hypothesis for a class is consistent with the shared rows."""
        rows, start, stop = _Rows(self, label), self.start, len(self.table)
        if self.blocks:
            return rows.fit(rows.essential(self.wide, np.arange(0), start, stop))
        return rows.fit(np.arange(start, stop))

    @cached_property
    def wide(self) -> Table:
        """The table with the other readings of its columns, which may yet turn out to be right."""
        return widened(self.table)

    @cached_property
    def blocks(self) -> Blocks | None:
        """The shared rows in blocks, if there are classes enough to pay for them."""
        if not self._blocked:
            return None
        places, _ = self._by_class
        return Blocks(self.wide, places, np.stack([places, np.roll(places, 1)]))

    def members(self, code: int) -> Codes:
        """The places of a class's shared rows."""
        places, starts = self._by_class
        return places[starts[code] : starts[code + 1]]

    def identical(self, place: int) -> Codes:
        """The places of the shared rows before this one that may be the same as it."""
        if self.blocks is None:
            return np.arange(self.start, place)
        first, group = self._distinct
        return first[group[place - self.start, None]] + self.start

    @cached_property
    def _by_class(self) -> tuple[Codes, Codes]:
        shared = self.labels[self.start :]
        counts = np.bincount(shared, minlength=len(self.table.classes))
        return shared.argsort(kind="stable") + self.start, np.append(0, counts.cumsum())

    @cached_property
    def _distinct(self) -> tuple[Codes, Codes]:
        return distinct_rows(self.table.codes[:, self.start :], len(self.table) - self.start)


class _Rows:
    """One class's questions about sets of rows, which are given by their rising places."""

    def __init__(self, reduction: Reduction, label: str) -> None:
        self.reduction, self.table, self.label = reduction, reduction.table, label
        self.code = self.table.code(label)

    def apart(self, places: Codes) -> tuple[Codes, Codes]:
        positive = self.reduction.labels[places] == self.code
        return places[positive], places[~positive]

    def essential(self, table: Table, before: Codes, start: int, stop: int) -> Codes:
        """What matters of the rows at `before` and the shared ones from `start` up to `stop`."""
        before, start = before[before < stop], max(start, self.reduction.start)
        if blocks := self.reduction.blocks:
            (positives, negatives), own = self.apart(before), self.reduction.members(self.code)
            common = Positives(table, np.append(positives, own[(own >= start) & (own < stop)]))
            if not common.free:
                return np.union1d(common.witnesses, blocks.nearest(common, negatives, stop))
        return essential(table, *self.apart(np.append(before, np.arange(start, stop))))

    def fit(self, places: Codes) -> bool:
        positives, negatives = self.apart(places)
        if not len(positives) or not len(negatives):
            return True
        common = Positives(self.table, positives)
        if common.several:
            kept = np.union1d(common.witnesses, common.nearest(negatives))
            return not self.learner(kept).collapsed()
        return bool(common.distances(negatives).any(axis=0).all())

    def learner(self, places: Codes) -> Learner:
        return engines.get(self.reduction.engine).learner(_some(self.table, places, self.label))

    def suspects(self, own: Codes, unfit: Codes) -> Codes:
        """The rows that matter up to the collapse; or two identical rows, if there are such."""
        last = self._collapse(own, unfit)
        places = np.append(own, self.reduction.identical(max(last, self.reduction.start)))
        codes, (positives, negatives) = self.table.codes, self.apart(places[places < last])
        others = negatives if self.reduction.labels[last] == self.code else positives
        twins = np.append(others[(codes[:, others] == codes[:, last, None]).all(axis=0)][:1], last)
        return self.essential(self.table, own, 0, last + 1) if self.fit(twins) else twins

    def _collapse(self, own: Codes, unfit: Codes) -> int:
        """The place of the first row after which nothing fits, given what matters of them all.

        The last of the rows that matter is often that one, so every other try leaves out only it.
        """
        low, last = int(self.apart(unfit)[0][0]), int(unfit[-1])  # the rows before `low` fit
        kept, start, halve = own, 0, False  # `kept` has what matters of the rows before `start`
        reach = 1024  # the collapse is often early
        while low < last:
            stop = min((low + last + 1) // 2 if halve else last, low + reach)
            if bounds := self._between(own, stop):
                low, last = max(low, bounds[0]), min(last, bounds[1])
            elif self.fit(tried := self.essential(self.table, kept, start, stop)):
                kept, start, low = np.append(tried, own[own >= stop]), stop, stop
            else:
                last = int(tried[-1])
            halve, reach = not halve, 4 * reach
        return last

    def _between(self, own: Codes, stop: int) -> tuple[int, int] | None:
        """Bounds on the collapse from the positives before `stop`, if blocks can give them."""
        if not (blocks := self.reduction.blocks):
            return None
        positives, negatives = self.apart(np.append(own, self.reduction.members(self.code)))
        common = Positives(self.table, positives[positives < stop])
        if common.several:
            return None
        until = int(positives[positives >= stop].min(initial=len(self.table)))
        covered = blocks.covered(common, negatives, until)
        latest = max(covered, int(common.witnesses[-1])) if covered < until else len(self.table)
        return covered, latest


def _some(table: Table, places: Codes, label: str) -> Table:
    return compacted(replace(table.take(places), positive=label))
