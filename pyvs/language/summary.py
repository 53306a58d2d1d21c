"""The summary of the data: the few rows that say all that the whole table says.

A positive matters only if it widens S. A negative matters only if excluding the others does not
exclude it too. More positives never make a dropped row matter again, so summaries can be joined
and summarised in turn. That is all there is to updating, merging and streaming.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pyvs.language.attributes import MISSING, Codes, Nominal, Numeric, Taxonomic
from pyvs.language.table import Table, code_type

#: Dropping implied negatives only saves work, so it stops after this many comparisons.
_EFFORT = 300_000_000
#: How many cells are compared at once.
_CELLS = 5_000_000


class Positives:
    """What the positive rows at some places of a table have in common."""

    def __init__(self, table: Table, places: Codes) -> None:
        self.table = table
        lines = np.arange(len(table.attributes))
        codes = table.codes.take(places, axis=1) if len(places) else np.full((len(lines), 1), -1)
        known = codes != MISSING
        first = known.argmax(axis=1)
        #: For each attribute, the first value that a positive has, or MISSING.
        self.value = codes[lines, first]
        differs = known & (codes != self.value[:, None])
        second = differs.argmax(axis=1)
        nominal = np.array([isinstance(a, Nominal) for a in table.attributes], bool)
        #: The attributes on which no positive has a value: any constraint may cover them.
        self.free = self.value == MISSING
        #: The nominal attributes on which they all agree.
        self.fixed = nominal & ~self.free & ~differs[lines, second]
        #: For other numeric attributes, the codes of their extremes.
        self.extremes: dict[int, tuple[int, int]] = {}
        #: For other taxonomy attributes, their common ancestors, each after its parents.
        self.ancestors: dict[int, list[str]] = {}

        needed = {0, *first[nominal].tolist(), *second[nominal].tolist()}
        for i in np.flatnonzero(~nominal & ~self.free).tolist():
            attribute, line = table.attributes[i], codes[i]
            if isinstance(attribute, Taxonomic):
                needed.update(self._climb(i, attribute, line))
            else:
                lowest = np.where(known[i], line, len(attribute.values)).argmin()
                ends = [int(lowest), int(line.argmax())]
                self.extremes[i] = int(line[ends[0]]), int(line[ends[1]])
                needed.update(ends)
        #: The places of a few positives that have no more in common than all of them.
        self.witnesses = places[sorted(needed)] if len(places) else places
        #: Whether each attribute has one most specific constraint, so that S has one candidate.
        self.simple = not self.free.any() and all(map(self._is_chain, self.ancestors))

    def distances(self, places: Codes) -> Codes:
        """How far the rows at these places lie outside the positives, on several scales.

        A hypothesis that excludes one row excludes any row that is no nearer on any scale. If
        `simple`, a row can be excluded exactly when one of its distances is not 0.
        """
        codes = self.table.codes.take(places, axis=1)
        lines = [*_opposed(codes[self.free])]
        for i, (low, high) in self.extremes.items():
            attribute, line = self.table.attributes[i], codes[i]
            assert isinstance(attribute, Numeric)
            far = len(attribute.values)
            ends = attribute.span or (None, None)
            if attribute.values[low] != ends[0]:
                lines.append(np.where(line == MISSING, far, low - np.minimum(line, low)))
            if attribute.values[high] != ends[1]:
                lines.append(np.where(line == MISSING, far, np.maximum(line, high) - high))
        for i in self.ancestors:
            lines.extend(self._heights(i, codes[i]))
        differs = (codes[self.fixed] != self.value[self.fixed, None]).view(np.int8)
        return np.vstack([differs, *lines]) if lines else differs

    def _climb(self, i: int, attribute: Taxonomic, line: Codes) -> list[int]:
        """Find the common ancestors, and give the positives that ruled out the rest."""
        codes, firsts = np.unique(line, return_index=True)
        seen = sorted(zip(firsts.tolist(), codes.tolist(), strict=True))
        nodes = {place: attribute.values[code] for place, code in seen if code != MISSING}
        candidates = attribute.taxonomy.ancestors([next(iter(nodes.values()))])
        above = attribute.taxonomy.above(nodes.values(), candidates)
        common, needed = -1, []
        for place, node in nodes.items():
            if common & above[node] != common:
                common &= above[node]
                needed.append(place)
        self.ancestors[i] = [node for j, node in enumerate(candidates) if common >> j & 1]
        return needed

    def _is_chain(self, i: int) -> bool:
        attribute = self.table.attributes[i]
        assert isinstance(attribute, Taxonomic)
        parents = attribute.taxonomy.parents
        return all(upper in parents[lower] for upper, lower in pairwise(self.ancestors[i]))

    def _heights(self, i: int, line: Codes) -> list[Codes]:
        attribute, menu = self.table.attributes[i], self.ancestors[i]
        assert isinstance(attribute, Taxonomic)
        nodes = {c: attribute.values[c] for c in np.unique(line).tolist() if c != MISSING}
        above = attribute.taxonomy.above(nodes.values(), menu)
        covering = {code: above[node] for code, node in nodes.items()}
        covering[MISSING] = 1 if attribute.taxonomy.top is not None else 0
        scale = np.zeros(len(attribute.values) + 1, np.int32)
        if self._is_chain(i):
            scale[list(covering)] = [len(menu) - bits.bit_count() for bits in covering.values()]
            return [scale[line]]
        kinds: dict[int, int] = {}
        scale[list(covering)] = [kinds.setdefault(bits, len(kinds)) for bits in covering.values()]
        return _opposed(scale[line][None])


def essential(table: Table, positives: Codes, negatives: Codes) -> Codes:
    """Of the positives and negatives at these places, those that matter, in order."""
    common = Positives(table, positives)
    kept, step = negatives[:0], _CELLS // max(len(table.attributes), 1) + 1
    for start in range(0, len(negatives), step):
        kept = np.concatenate([kept, negatives[start : start + step]])
        distances = common.distances(kept)
        nearest, unsorted = _nearest(distances, _EFFORT if len(positives) else 0)
        distinct, _ = distinct_rows(distances[:, unsorted], len(unsorted))
        kept = np.sort(np.concatenate([kept[nearest], kept[unsorted[distinct]]]))
    return np.sort(np.concatenate([common.witnesses, kept]))


def compacted(table: Table) -> Table:
    """The table without the numbers and nodes that none of its rows has."""
    attributes, codes = list(table.attributes), table.codes.copy()
    for i, attribute in enumerate(attributes):
        if not isinstance(attribute, Nominal):
            used = np.unique(codes[i][codes[i] != MISSING])
            codes[i] = np.where(codes[i] == MISSING, MISSING, used.searchsorted(codes[i]))
            if isinstance(attribute, Numeric):
                attributes[i] = replace(attribute, values=attribute.values[used])
            else:
                attributes[i] = replace(attribute, values=tuple(attribute.values[c] for c in used))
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


def _opposed(lines: Codes) -> list[Codes]:
    """Scales that run both ways, so that a row is no nearer than another only if it is equal."""
    return [*(lines + 1), *(lines.max(initial=0) - lines.astype(np.int32))]


def _nearest(distances: Codes, effort: int) -> tuple[list[int], Codes]:
    """The rows that no other is as near as on every scale, and those left when effort ran out."""
    places = np.arange(distances.shape[1])
    total = distances.sum(axis=0, dtype=np.int64)
    dropped = np.iinfo(np.int64).max
    nearest, left = [], len(places)
    while left and effort > 0:
        best = total.argmin()
        nearest.append(places[best])
        scales = np.flatnonzero(distances[:, best])
        total[(distances[scales] >= distances[scales, best, None]).all(axis=0)] = dropped
        effort -= (len(scales) + 4) * len(places) + 10_000
        alive = total != dropped
        left = int(np.count_nonzero(alive))
        if 2 * left < len(places):
            places, total, distances = places[alive], total[alive], distances.compress(alive, 1)
    return nearest, places[total != dropped]
