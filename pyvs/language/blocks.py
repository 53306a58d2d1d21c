"""A table's rows in blocks of near neighbours, so that each of many classes looks at few of them.

The blocks are the leaves of a k-d tree. Each has a *corner* for a class: a made-up row that is as
near to the class's positives, on every scale, as any row of the block. If a negative implies the
corner, it implies the whole block.
"""

from __future__ import annotations

import numpy as np

from pyvs.language.kinds import MISSING, Codes, Flags
from pyvs.language.summary import Positives
from pyvs.language.table import Table

#: With fewer classes or rows than these, a pass over the rows for each class is quicker.
FEWEST_CLASSES, FEWEST_ROWS = 32, 20_000
#: How many rows show the spread of a block, and how many negatives are tried against the corners.
_SAMPLE = 32


def worth_blocks(classes: int, rows: Table) -> bool:
    """Whether blocks would save more time than they take to make."""
    return classes >= FEWEST_CLASSES and len(rows) >= FEWEST_ROWS and bool(rows.attributes)


class Blocks:
    """The rows at some places of a table, parted where rows of one class tend to agree.

    `alike` is two lines of places, whose pairs of rows are each of one class. With `may`, a missing
    value may be any value; without, it is further out than all.
    """

    def __init__(self, table: Table, places: Codes, alike: Codes, may: bool = False) -> None:
        orders = [attribute.in_runs() for attribute in table.attributes]
        self._in_runs = np.array([count for _, count in orders])[:, None]
        #: Where codes are not their own ranks: each rank's code, and each code's rank.
        self._orders = {
            i: (np.append(order, MISSING), np.append(order.argsort(), MISSING))
            for i, (order, _) in enumerate(orders)
            if (np.diff(order) < 0).any()
        }
        ranks = self._translated(table.codes.copy(), to_ranks=True)
        places = _leaves(ranks, places, alike)
        #: A row of rising places for each block, the earliest block first. A place may repeat.
        self.places: Codes = places[places[:, 0].argsort()]
        cells = ranks[:, self.places]
        self._high = cells.max(axis=2)
        # Unsigned, a missing value is the greatest.
        self._low = cells.view(f"u{cells.itemsize}").min(axis=2).view(cells.dtype)
        if may:
            gaps = cells.min(axis=2) == MISSING
            self._low[gaps], self._high[gaps] = MISSING, np.iinfo(cells.dtype).max

    def corners(self, centre: Codes) -> Codes:
        """Each block's corner, given for each attribute a code that some positive has.

        They may lack some numeric attributes at the end, such as the twins of a table's columns.
        """
        rank, lines = self._translated(centre[:, None].copy(), to_ranks=True), slice(len(centre))
        low, high = self._low[lines], self._high[lines]
        known = (low == high) | (np.maximum(high, rank) < self._in_runs[lines])
        nearest = np.where(known, np.minimum(np.maximum(rank, low), high), rank)
        return self._translated(nearest, to_ranks=False)

    def covered(self, common: Positives, kept: Codes, stop: int) -> int:
        """The place of the first negative that S covers, of `kept` and the blocks; else `stop`."""
        pending, count = np.flatnonzero(~common.outside(self._near(common)).any(axis=0)), 4
        while True:
            rows = np.append(kept, self._negatives(common, pending[:count], stop))
            stop = int(rows[~common.distances(rows).any(axis=0)].min(initial=stop))
            pending, count = pending[count:], 8 * count
            if not len(pending := pending[self.places[pending, 0] < stop]):
                return stop

    def nearest(self, common: Positives, kept: Codes, stop: int) -> Codes:
        """`common.nearest`, of the negatives `kept` and those of the blocks before place `stop`."""
        first, bounds = self.places[:, 0], common.reach(self._near(common))
        totals = bounds.sum(axis=0, dtype=np.int64)
        pending, count = np.flatnonzero(first < stop), 4
        pending = pending[totals[pending].argsort(kind="stable")]
        while True:
            rows, pending = self._negatives(common, pending[:count], stop), pending[count:]
            kept, count = common.nearest(np.sort(np.concatenate([kept, rows]))), 8 * count
            distances = common.reach(common.table.codes.take(kept, axis=1))
            sums = distances.sum(axis=0, dtype=np.int64)
            best = sums.argsort()[:_SAMPLE, None]
            implied: Flags = (distances[:, best] <= bounds.take(pending, axis=1)[:, None]).all(
                axis=0
            )
            # Of rows that are equally near, the earliest is the one to keep.
            implied &= (sums[best] < totals[pending]) | (kept[best] <= first[pending])
            if not len(pending := pending[~implied.any(axis=0)]):
                return kept

    def _near(self, common: Positives) -> Codes:
        return self.corners(common.table.codes[:, common.witnesses].max(axis=1))

    def _negatives(self, common: Positives, blocks: Codes, stop: int) -> Codes:
        rows, labels = self.places[blocks].ravel(), common.table.labels
        assert labels is not None
        return rows.compress((rows < stop) & (labels[rows] != labels[common.witnesses[0]]))

    def _translated(self, lines: Codes, to_ranks: bool) -> Codes:
        for i, tables in self._orders.items():
            lines[i] = tables[to_ranks][lines[i]]
        return lines


def _leaves(ranks: Codes, places: Codes, alike: Codes) -> Codes:
    """Halve the rows again and again, each part by the line that is widest beside a class."""
    pairs = ranks[:, alike[:, :: alike.shape[1] // 1000 + 1]].astype(np.int32)
    within = np.quantile(abs(pairs[:, 0] - pairs[:, 1]), 0.7, axis=1)[:, None] + 0.1
    depth = len(places).bit_length() // 2 + 2
    parts = np.pad(places, (0, -len(places) % 2**depth), "wrap")[None]
    random = np.random.default_rng(0)
    for _ in range(depth):
        size = parts.shape[1]
        sample = ranks[:, parts[:, random.integers(size, size=_SAMPLE)]].astype(np.int32)
        widest = (abs(np.diff(sample)).mean(axis=2) / within).argmax(axis=0)
        order = ranks[widest[:, None], parts].argpartition(size // 2)
        parts = np.take_along_axis(parts, order, axis=1).reshape(-1, size // 2)
    return np.sort(parts)
