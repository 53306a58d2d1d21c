"""The summary of the data: the few rows that say all that the whole table says.

A positive matters only if it widens S. A negative matters only if excluding the others does not
exclude it too. More positives never make a dropped row matter again, so summaries can be joined
and summarised in turn. That is all there is to updating, merging and streaming.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyvs.language.kinds import MISSING, Attribute, Codes, Flags
from pyvs.language.table import Table, code_type

#: Dropping implied negatives only saves work, so it stops after this many comparisons.
_EFFORT = 300_000_000
#: How many cells are compared at once.
_CELLS = 5_000_000
#: About how many negatives are taken singly; and then how many cells fit the processor's cache.
_SINGLY, _AT_ONCE = 12, 500_000


class Positives:
    """What the positive rows at some places of a table have in common: see `Common`.

    Attributes are named by their places in the table.
    """

    def __init__(self, table: Table, places: Codes) -> None:
        self.table, width = table, len(table.attributes)
        codes = table.codes.take(places, axis=1) if len(places) else np.full((width, 1), MISSING)
        known = codes != MISSING
        first = known.argmax(axis=1)
        #: The attributes on which no positive has a value: any constraint may cover them.
        self.free: list[int] = np.flatnonzero(~known[np.arange(width), first]).tolist()
        kinds: dict[type[Attribute], list[int]] = {}
        for i, attribute in enumerate(table.attributes):
            kinds.setdefault(type(attribute), []).append(i)
        self._parts = parts = [
            (own, kind.common([table.attributes[i] for i in own], _lines(codes, own)))
            for kind, own in kinds.items()
        ]
        #: For each other attribute, its kind's `Common.shared`, unless that is the top.
        self.shared: dict[int, Any] = {
            i: shared
            for own, common in parts
            for i, shared in zip(own, common.shared, strict=True)
            if shared is not None
        }
        #: The attributes that may have several most specific constraints, as S then may.
        self.several = {*self.free, *(own[j] for own, common in parts for j in common.several)}
        self.growing = [own[j] for own, common in parts for j in common.growing]
        # Questions start from the first value of each attribute, so that is kept too.
        needed = {0, *first.tolist()}.union(*(common.witnesses for _, common in parts))
        #: The places of a few positives that have no more in common than all of them.
        self.witnesses = places[sorted(needed)] if len(places) else places

    def scales(self, attributes: Sequence[Attribute], codes: Codes) -> Iterator[tuple[int, Codes]]:
        """How far rows lie outside the positives, on each scale, with the scale's attribute."""
        for own, common in self._parts:
            for j, line in common.scales([attributes[i] for i in own], _lines(codes, own)):
                yield own[j], line

    def distances(self, places: Codes) -> Codes:
        """The scales of the table's own rows at these places, as one matrix."""
        return self.outside(self.table.codes.take(places, axis=1))

    def outside(self, codes: Codes) -> Codes:
        """The same for any codes of the table's attributes."""
        lines = [line for _, line in self.scales(self.table.attributes, codes)]
        return np.array(lines) if lines else np.empty((0, codes.shape[1]), np.int8)

    def reach(self, codes: Codes) -> Codes:
        """The same, with the scales that more rows may bring."""
        distances = self.outside(codes)
        # After a new value, a missing one may be excluded where no other is.
        return np.vstack([distances, codes[self.growing] == MISSING]) if self.growing else distances

    def nearest(self, negatives: Codes) -> Codes:
        """Of the negatives at these rising places, those that no other implies."""
        kept, step = negatives[:0], _CELLS // max(len(self.table.attributes), 1) + 1
        for start in range(0, len(negatives), step):
            kept = np.concatenate([kept, negatives[start : start + step]])
            distances = self.reach(self.table.codes.take(kept, axis=1))
            kept = np.sort(kept[_nearest(distances, _EFFORT if len(self.witnesses) else 0)])
        return kept

    def doubtful(self, rows: Table, i: int) -> Flags:
        """The rows for which an attribute's scales say only what may be excluded."""
        own, common = next(part for part in self._parts if i in part[0])
        return common.doubtful(own.index(i), rows.attributes[i], rows.codes[i])


def essential(table: Table, positives: Codes, negatives: Codes) -> Codes:
    """Of the positives and negatives at these places, those that matter, in order."""
    common = Positives(table, positives)
    return np.sort(np.concatenate([common.witnesses, common.nearest(negatives)]))


def compacted(table: Table) -> Table:
    """The table without the numbers and nodes that none of its rows has."""
    attributes, codes = list(table.attributes), table.codes.copy()
    for i, attribute in enumerate(attributes):
        attributes[i], codes[i] = attribute.compacted(codes[i])
    return replace(table, attributes=tuple(attributes), codes=codes.astype(code_type(attributes)))


def distinct_rows(lines: Iterable[Codes], rows: int) -> tuple[Codes, Codes]:
    """Group the rows that agree on every line: each group's first row, and each row's group."""
    key, size = np.zeros(rows, np.int64), 1
    for line in lines if rows > 1 else ():
        low = int(line.min())
        radix = int(line.max()) - low + 1
        if radix > 2**30:
            line, low, radix = np.unique(line, return_inverse=True)[1], 0, rows
        if size * radix >= 2**62:
            key, size = np.unique(key, return_inverse=True)[1], rows
        key *= radix
        key += line
        key -= low
        size *= radix
    if size > 4 * rows:
        _, first, group = np.unique(key, return_index=True, return_inverse=True)
        return first, group
    first = np.full(size, rows)  # few possible keys: a table of them is quicker than sorting
    np.minimum.at(first, key, np.arange(rows))
    return first[first < rows], (np.cumsum(first < rows) - 1)[key]


def _lines(codes: Codes, places: list[int]) -> Codes:
    return codes if len(places) == len(codes) else codes[places]  # most tables need no copy


def _nearest(distances: Codes, effort: int) -> Codes:
    """The rows that no other is as near as on every scale, and those left when effort ran out."""
    # Most tables are done after a few rows, long before it would pay to find the repeats.
    nearest, rest = _peeled(distances, min(effort, _SINGLY * (distances.size + 10_000)), 0)
    if len(rest):
        rest = rest[np.sort(distinct_rows(distances.take(rest, axis=1), len(rest))[0])]
        rest = rest[np.concatenate(_peeled(distances.take(rest, axis=1), effort, _AT_ONCE))]
    return np.concatenate([nearest, rest])


def _peeled(distances: Codes, effort: int, at_once: int) -> tuple[Codes, Codes]:
    """Take the rows of least total and drop what they imply, again and again: taken, and left.

    Distinct rows of one total cannot imply each other, so `at_once` cells may be compared for them.
    """
    places, total = np.arange(distances.shape[1]), distances.sum(axis=0, dtype=np.int64)
    nearest, dropped, left = [places[:0]], np.iinfo(np.int64).max, len(places)
    while left and effort > 0:
        best = np.flatnonzero(total == total.min())[: at_once // (distances.size + 1) + 1]
        nearest.append(places[best])
        scales = distances[distances[:, best].any(axis=1)]
        total[(scales[:, None] >= scales[:, best, None]).all(axis=0).any(axis=0)] = dropped
        effort -= (len(scales) + 4) * len(best) * len(places) + 10_000
        alive = total != dropped
        left = int(np.count_nonzero(alive))
        if 2 * left < len(places):
            places, total, distances = places[alive], total[alive], distances.compress(alive, 1)
    return np.concatenate(nearest), places[total != dropped]
