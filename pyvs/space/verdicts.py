"""What a version space says about rows, for many rows at once and without listing G.

A hypothesis *must* cover a row if it constrains none of the row's missing values, and *may* cover
it if its other constraints hold. This is work for every row, so it is done here, in NumPy, on the
scales of the summary. The engine is asked only about the distinct rows that need a search.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from pyvs import engines
from pyvs.deadline import Deadline
from pyvs.engines.protocol import Learner
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import MISSING, Codes, Flags, Nominal
from pyvs.language.summary import Positives, distinct_rows
from pyvs.language.table import Instance, Table, code_type
from pyvs.space.reduction import fits

VERDICTS = ("negative", "positive", "unknown")
NEGATIVE, POSITIVE, UNKNOWN = range(3)

#: How many negatives are compared with the rows at once.
_BLOCK = 512


class Verdicts:
    """Rows, against the summary of a space that has not collapsed."""

    def __init__(self, summary: Table, engine: str, rows: Table) -> None:
        if len(rows.attributes) < len(summary.attributes):  # every hypothesis is the top there
            summary = summary.select(rows.index)
        self.summary, self.engine = summary, engine
        self._positive = summary.labelled(summary.concept())
        self._common = Positives(summary, np.flatnonzero(self._positive))
        #: By attribute, the rows whose version is new and lies outside those of the positives.
        self._outside: dict[int, Flags] = {}
        self.given, self.rows = rows, self._at_known_versions(rows, inwards=True)

    @cached_property
    def _scales(self) -> list[tuple[int, Codes]]:
        return list(self._common.scales(self.rows.attributes, self._stand_ins(self.rows)))

    def _stand_ins(self, rows: Table) -> Codes:
        """The rows' codes, with fewer distinct ones where that changes no answer."""
        lines = zip(self.summary.attributes, rows.codes, self.summary.codes, strict=True)
        fewer = [own.stand_ins(line, examples, self._positive) for own, line, examples in lines]
        return np.array(fewer, rows.codes.dtype).reshape(rows.codes.shape)

    def _at_known_versions(self, rows: Table, inwards: bool) -> Table:
        """The rows, with each new version moved to a known one: towards the positives, or away.

        A hypothesis may cover the version if it covers the first, and must if it covers the second.
        """
        for i, attribute in enumerate(rows.attributes):
            if not getattr(attribute.form, "unseen", ()):
                continue
            own, values = self.summary.attributes[i], attribute.values
            new, last = values % 1 > 0, len(attribute.form.names) - 1  # type: ignore[attr-defined]
            low, high = own.listed(self._common.shared.get(i, ())) or (0, last)
            places = np.where((values < low) == inwards, np.ceil(values), np.floor(values))
            places, codes = places.clip(0, last), rows.codes.copy()
            if i in self._common.free:  # with no positive to go by, it could be any version
                places[new] = MISSING
            elif (low, high) != (0, last):
                outside = new & ((values < low) | (values > high))
                self._outside[i] = np.append(outside, False)[codes[i]]
            codes[i] = np.append(places, MISSING)[codes[i]]
            attributes = list(rows.attributes)
            attributes[i] = own.including(np.arange(last + 1))
            rows = replace(rows, attributes=tuple(attributes), codes=codes)
        return rows

    def codes(self) -> Codes:
        """NEGATIVE, POSITIVE or UNKNOWN for each row, as if its new values had been declared."""
        possible = np.where(self._some_cover(may=True), np.int8(UNKNOWN), np.int8(NEGATIVE))
        codes = np.where(self._all_cover(may=False), np.int8(POSITIVE), possible)
        # More values only bring more hypotheses, so what is unknown stays so.
        unsure = np.flatnonzero(self._new.any(axis=0) & (codes != UNKNOWN))
        first, group = distinct_rows(self._new[:, unsure], len(unsure))
        for places in (unsure[group == number] for number in range(len(first))):
            codes[places] = self._declaring(places).codes()
        return codes

    @cached_property
    def _new(self) -> Flags:
        """For each attribute that can grow, the rows whose value would bring new hypotheses."""
        growing = self._common.growing
        known = np.array([len(self.summary.attributes[i].values) for i in growing], int)
        return self.rows.codes[growing] >= known[:, None]

    def _declaring(self, places: Codes) -> Verdicts:
        """Rows that are new on the same attributes, in a language with the first one's values."""
        rows = self.given.take(places)
        theirs, own = list(rows.attributes), list(self.summary.attributes)
        for i in compress(self._common.growing, self._new[:, places[0]]):
            theirs[i] = own[i] = own[i].including(theirs[i].listed(rows.codes[i, :1]))
            rows.codes[i] = len(own[i].values) - 1
        codes = self.summary.codes.astype(code_type(own))
        summary = replace(self.summary, attributes=tuple(own), codes=codes)
        return Verdicts(summary, self.engine, replace(rows, attributes=tuple(theirs)))

    def outwards(self) -> Table:
        """The rows at known versions, so that what covers one must cover the row that was given."""
        return self._at_known_versions(self.given, inwards=False)

    def splitting(self) -> Flags:
        """For each row, whether it gets some of the votes but not all. No version may be new."""
        return self._some_cover(may=False) & ~self._all_cover(may=False)

    def teaching(self, positive: Flags) -> Flags:
        """For each labelled row, whether it rules out a hypothesis or brings a new one."""
        teaches = np.where(positive, ~self._all_cover(may=True), self._some_cover(may=False))
        for i in self._common.free:  # where a new version was taken as missing
            teaches |= (self.rows.codes[i] == MISSING) & (self.given.codes[i] != MISSING)
        for new in *self._new, *self._outside.values():
            teaches |= new
        return teaches

    def votes(self, learner: Learner, seconds: float | None) -> list[int | None]:
        """For each row, how many hypotheses must cover it; None if not counted in time."""
        rows = self.outwards()
        rows = replace(rows, codes=self._stand_ins(rows))
        scales = self._common.scales(rows.attributes, rows.codes)
        first, group = distinct_rows((line for _, line in scales), len(rows))
        return list(np.array(learner.votes(rows.take(first), seconds), object)[group].tolist())

    def distinct(self) -> Codes:
        """The place of the first of each set of rows that lie alike on every scale."""
        return distinct_rows((line for _, line in self._scales), len(self.rows))[0]

    def remoteness(self, places: Codes) -> NDArray[np.float64]:
        """For the rows at these places, a rough measure of how few hypotheses cover each."""
        shares = (line[places] / (float(line.max()) + 1) for _, line in self._scales)
        return -sum((np.log1p(-share) for share in shares), np.zeros(len(places)))

    def covering(self, place: int, deadline: Deadline) -> Hypothesis:
        """The first member of G that may cover a row, which some hypothesis may."""
        if self._new[:, place].any():
            return self._declaring(np.array([place])).covering(0, deadline)
        learner = engines.get(self.engine).learner(self._with_positive(place, may=True))
        return next(iter(learner.shortest(1, deadline.seconds).members or learner.general()))

    def excluding(self, place: int) -> Hypothesis:
        """The first member of S that need not cover a row, which some hypothesis need not."""
        if self._new[:, place].any():
            return self._declaring(np.array([place])).excluding(0)
        outside = [self.summary.attributes[i].name for i, f in self._outside.items() if f[place]]
        instance = self.rows.instance(place) | dict.fromkeys([*self._unseen(place), *outside])
        return next(engines.get(self.engine).learner(self._with(instance, False)).specific())

    def _all_cover(self, may: bool) -> Flags:
        """For each row, whether every hypothesis must (or may) cover it: whether all of S does."""
        covered = np.full(len(self.rows), self._positive.any())
        for outside in () if may else self._outside.values():
            covered &= ~outside
        for i, line in self._scales:
            if i not in self._common.several:
                covered &= (line == 0) | (self.rows.codes[i] == MISSING) if may else line == 0
        for i in self._common.several:
            self._narrow(covered, i, may)
        return covered

    def _narrow(self, covered: Flags, i: int, may: bool) -> None:
        """Strike the rows that some member of S misses on an attribute where S may vary."""
        summary, positive, attribute = self.summary, self._positive, self.summary.attributes[i]
        safe = (self.rows.codes[i] == MISSING) & may
        if attribute.infinite:
            covered &= safe
        if not (covered & ~safe).any():
            return
        values = attribute.distinct(summary.codes[i, positive].tolist())
        offered = (
            attribute.narrowest(values) if values else map(attribute.only, attribute.lowest(()))
        )
        for h in (Hypothesis({attribute.name: c}) for c in offered if c is not None):
            holds = self.rows.covered_by(h, missing=may)
            if (covered & ~holds).any():
                others = summary.select(summary.index.keys() - {attribute.name})
                if fits(others.take(positive | summary.covered_by(h)), self.engine):
                    covered &= holds
                    if not (covered & ~safe).any():
                        return

    def _some_cover(self, may: bool) -> Flags:
        """For each row, whether some hypothesis must (or may) cover it.

        That is so when every negative is further out than the row on some scale.
        """
        rows, common = self.rows, self._common
        lines = [line * (rows.codes[i] != MISSING) if may else line for i, line in self._scales]
        doubts = {
            i: common.doubtful(rows, i) | (rows.codes[i] == MISSING) & may for i in common.several
        }
        first, group = distinct_rows([*lines, *doubts.values()], len(rows))
        lines = [line[first] for line in lines]
        covered = _inside(lines, self._negatives, len(first))
        if any(doubt.any() for doubt in doubts.values()):
            # Where the scales may promise too much, the top stands in, and then a search decides.
            for j, (i, _) in enumerate(self._scales):
                if i in doubts:
                    lines[j] = np.where(
                        doubts[i][first], self._negatives[j].max(initial=0), lines[j]
                    )
            open_ = np.flatnonzero(covered & ~_inside(lines, self._negatives, len(first)))
            covered[open_] = self._search(first[open_], may) if len(open_) else []
        return covered[group]

    @cached_property
    def _negatives(self) -> Codes:
        return self._common.distances(np.flatnonzero(~self._positive))

    def _search(self, places: Codes, may: bool) -> list[bool]:
        rows = self.rows.take(places)
        if not may and (rows.codes == MISSING).any():
            return [fits(self._with_positive(place, may), self.engine) for place in places]
        verdicts = engines.get(self.engine).learner(self.summary).verdicts(rows)
        return [verdict != "negative" for verdict in verdicts]

    def _with_positive(self, place: int, may: bool) -> Table:
        """The summary with a row as a positive. Its hypotheses must (or may) cover that row."""
        # Only the top is sure to cover a missing value, or one that the language does not have.
        unseen, instance = self._unseen(place), self.rows.instance(place)
        kept = {n: v for n, v in instance.items() if n not in unseen and (may or v is not None)}
        return self._with(kept, True)

    def _unseen(self, place: int) -> set[str]:
        pairs = zip(self.summary.attributes, self.rows.codes[:, place].tolist(), strict=True)
        return {a.name for a, code in pairs if a.lacks(code)}

    def _with(self, instance: Instance, positive: bool) -> Table:
        """The summary and one more example, on the attributes that it has."""
        summary = self.summary.select(instance)
        target, labels = Nominal("", ("no", "yes")), np.append(self._positive, positive)
        own = replace(summary, target=target, labels=labels[:-1].view(np.int8), positive="yes")
        row = summary.with_instances([instance])
        return own.joined(replace(row, target=target, labels=labels[-1:].view(np.int8)))


def _inside(lines: Sequence[Codes], negatives: Codes, count: int) -> Flags:
    """For each of `count` rows, whether every negative is further out than it on some scale."""
    levels = [
        (line[first], group) for line in lines for first, group in [distinct_rows([line], count)]
    ]
    alive = np.arange(count)
    for start in range(0, negatives.shape[1], _BLOCK):
        covered = np.full((len(alive), 1), 255, np.uint8)
        for (distances, places), line in zip(levels, negatives, strict=True):
            covers = np.packbits(line[start : start + _BLOCK] <= distances[:, None], axis=1)
            covered = covered & covers.take(places[alive], axis=0)
        if not len(alive := alive[~covered.any(axis=1)]):
            break
    return np.bincount(alive, minlength=count).astype(bool)
