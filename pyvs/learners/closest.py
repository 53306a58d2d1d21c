"""The conjunction that gets the fewest rows wrong, by branch and bound.

A conjunction's score is the positives that it keeps less the negatives, so ⊥ scores 0, and the
rows that it gets wrong number all the positives less its score. As in a version space, every
condition keeps a positive whose value is missing, and no such negative.

So a rare value of a column that is mostly empty keeps many positives and no negative. That is no
concept. If the best conjunction needs columns that most of its positives lack, the search starts
again, and on those columns a condition keeps only the rows that meet it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from pyvs.bits import bitset, flagged
from pyvs.language.kinds import Attribute
from pyvs.language.table import Table
from pyvs.learners.beam import Beam
from pyvs.learners.budget import Budget
from pyvs.learners.choices import Chain, Choice, Scales
from pyvs.learners.conditions import AMONG, FROM, IS, UPTO, Condition
from pyvs.space.reduction import fits

_BREADTH = 100  # open branches; each holds two sets of rows
_CLIMBS = 64  # branches weighed for each climb, which then takes about a tenth of the time
#: A concept may rest on fewer missing values than this, as they may well be chance.
_FEW_GAPS = 5


class Branch(NamedTuple):
    """The conjunctions that add any of the choices to one that keeps these rows."""

    positives: int
    negatives: int
    #: None until the search has begun.
    choices: list[Choice] | None
    #: None of them scores more.
    ceiling: int


def with_spare_values(table: Table) -> Table:
    """The table as `Closest` takes it, in which each declared range has the bounds that matter.

    They are its ends, the numbers next to them, and one that no row has.
    """

    def widened(attribute: Attribute) -> Attribute:
        if not attribute.span:
            return attribute
        low, high = attribute.span
        unseen = np.setdiff1d(attribute.values + 1, attribute.values)[:1]
        return attribute.including(np.clip([low, low + 1, high - 1, high, *unseen], low, high))

    attributes = tuple(map(widened, table.attributes))
    if all(new is old for new, old in zip(attributes, table.attributes, strict=True)):
        return table
    return replace(table, attributes=attributes, codes=table.codes_in(attributes))


class Closest:
    """The search for one class. It can be stopped at any point, and run on from there."""

    def __init__(self, beam: Beam, label: str, engine: str, budget: Budget) -> None:
        self._beam, self._label, self._engine, self._budget = beam, label, engine, budget
        self._conditions = conditions = beam.conditions
        self._positives = bitset(conditions.table.labelled(label))
        self._total = self._positives.bit_count()
        self._negatives = conditions.everything ^ self._positives
        #: The places of the attributes on which no condition keeps a missing value.
        self.strict: set[int] = set()
        #: The best score that does not rest on missing values, and the rows kept for it.
        self._sound = 0, 0
        self._steps = count()
        #: Where climbs start: the choices that cannot clash, and the rows kept beside them.
        self._foot: tuple[list[Choice], int, int] = [], 0, 0
        self._restart()
        self._consider(self._positives, self._negatives)

    @property
    def wrong(self) -> list[int]:
        """The rows that the best conjunction gets wrong, and those of an equal, if one is known."""
        score, kept = self._sound
        best = self._best if score == self._score else [kept]
        return [rows ^ self._positives for rows in best]

    @property
    def bound(self) -> int:
        """No conjunction gets fewer rows wrong."""
        return self._total - max([self._score, *(branch.ceiling for branch in self._open)])

    @property
    def finished(self) -> bool:
        """Whether the best is proved, and it is known whether it has an equal."""
        over = all(branch.ceiling < self._needed for branch in self._open)
        return over and self._sound[0] == self._score

    def run(self) -> None:
        """Search on: from the highest ceiling, which raises the bound, or else depth first."""
        scales = Scales(self._conditions, self._excluded, self._budget)  # too large to keep
        while self._open:
            if len(self._open) < _BREADTH:
                self._open.sort(key=attrgetter("ceiling"))
            # One step, so that a stop cannot lose a branch and leave a false proof.
            self._open[-1:] = self._split(self._open[-1], scales)
            if not self._open and self._sound[0] < self._score:
                self.strict |= self._lacking(self._best[0])
                self._restart()
            self._budget.report(
                f"{self._label}: {self._total - self._sound[0]:,} rows would do; "
                f"at least {self.bound:,} must go"
            )

    @property
    def _needed(self) -> int:
        """The least score that would be news."""
        return self._score + (len(self._best) > 1 or self._score == self._total)

    def _restart(self) -> None:
        self._open = [Branch(self._positives, self._negatives, None, self._total)]
        #: The best score, and the rows kept by one or two conjunctions that have it.
        self._score, self._best = self._sound[0], [self._sound[1]]

    def _consider(self, positives: int, negatives: int) -> None:
        score, rows = positives.bit_count() - negatives.bit_count(), positives | negatives
        if score < self._sound[0] or rows in self._best:
            return
        sound = not self._lacking(rows)
        if score > self._score or (sound and self._sound[0] < score == self._score):
            self._score, self._best = score, [rows]
        elif sound and score == self._score:
            self._best = sorted([self._best[0], rows], key=lambda kept: not kept)  # ⊥ last
        if sound and score >= self._sound[0]:
            self._sound = score, self._best[0] if score == self._score else rows

    def _lacking(self, kept: int) -> set[int]:
        """The attributes that most of the kept positives lack, if the rows fit only by those."""
        conditions, positives = self._conditions, kept & self._positives
        half = max(_FEW_GAPS - 1, positives.bit_count() / 2)
        gaps = {i: (conditions.missing[i] & positives).bit_count() for i in conditions.gappy}
        sparse = {i for i, lacking in gaps.items() if lacking > half}
        if sparse and not self._fits(kept, sparse):
            return sparse
        # With no known value left, the search may have emptied a set, which is no hypothesis.
        empty = {i for i in gaps if gaps[i] == positives.bit_count() > 0 and conditions.sets(i)}
        return empty if empty and not self._fits(kept, set()) else set()

    def _fits(self, kept: int, without: set[int]) -> bool:
        """Whether the rows that a conjunction gets right fit, without some attributes."""
        table = self._conditions.table
        rest = table.take(flagged(kept ^ self._negatives, len(table)))
        rest = rest.select({name for name, i in table.index.items() if i not in without})
        return fits(replace(rest, positive=self._label), self._engine)

    def _kept(self, condition: Condition, positives: int) -> int:
        return positives & (self._conditions.cover(condition) | self._excused(condition.attribute))

    def _keeping(
        self, rule: Iterable[Condition], positives: int, negatives: int
    ) -> tuple[int, int]:
        for condition in rule:
            positives = self._kept(condition, positives)
            negatives &= self._conditions.cover(condition)
        return positives, negatives

    def _excused(self, attribute: int) -> int:
        """The rows that every condition on an attribute keeps, if they are positives."""
        return 0 if attribute in self.strict else self._conditions.missing[attribute]

    def _excluded(self, condition: Condition) -> tuple[int, int]:
        lost = self._positives ^ self._kept(condition, self._positives)
        return lost, self._negatives & ~self._conditions.cover(condition)

    def _split(self, branch: Branch, scales: Scales) -> list[Branch]:
        """Smaller branches that hold all the news that this one may."""
        if branch.ceiling < self._needed:
            return []
        if branch.choices is None:
            return [branch._replace(choices=self._start(branch.positives, branch.negatives))]
        self._budget.check()
        if all(choice.chain.test == IS for choice in branch.choices):
            return self._split_values(self._sifted(branch))
        return self._split_weighed(self._sifted(branch), scales)

    def _sifted(self, branch: Branch) -> Branch:
        """Drop the values that lose too many positives, and take those that lose none."""
        positives, negatives, choices, ceiling = branch
        least, everyone, left = max(1, self._needed), positives.bit_count(), []
        for choice in choices or ():
            if choice.chain.test != IS:
                left.append(choice)
            elif (kept := self._kept(choice.at(0), positives).bit_count()) >= least:
                if kept < everyone or self._may_clash(choice.chain.attribute, positives):
                    left.append(choice)
                else:
                    negatives &= self._conditions.cover(choice.at(0))
        self._consider(positives, negatives)
        return Branch(positives, negatives, left, ceiling)

    def _split_values(self, branch: Branch) -> list[Branch]:
        """Where each choice is one value, bitsets give a rough ceiling very quickly."""
        positives, negatives, choices, ceiling = branch
        stuck, options = negatives, []
        for choice in choices or ():
            if (rows := negatives & self._conditions.cover(choice.at(0))) != negatives:
                stuck &= rows
                options.append((self._kept(choice.at(0), positives).bit_count(), rows, choice))
        options = [option for option in options if option[0] - stuck.bit_count() >= self._needed]
        if not options or positives | stuck == self._best[0]:
            return []
        kept, passing, useful = zip(*options, strict=True)
        ceiling = min(ceiling, max(kept) - stuck.bit_count())
        sharpest = useful[passing.index(min(passing, key=int.bit_count))]
        return self._halves(Branch(positives, negatives, list(useful), ceiling), sharpest)

    def _split_weighed(self, branch: Branch, scales: Scales) -> list[Branch]:
        positives, negatives, choices, ceiling = branch
        assert choices
        free = [not self._may_clash(choice.chain.attribute, positives) for choice in choices]
        if next(self._steps) % _CLIMBS == _CLIMBS // 8:
            self._consider(*self._keeping(scales.climb(*self._foot), *self._foot[1:]))
        if not (weighed := scales.weigh(choices, free, positives, negatives, self._needed)):
            return []
        pairs = zip(choices, weighed.choices, strict=True)
        taken = (new.at(new.start - 1) for old, new in pairs if new.start > old.start)
        rows = self._keeping(taken, positives, negatives)
        narrower = Branch(*rows, _open(weighed.choices), min(ceiling, weighed.ceiling))
        before, after = (sum(c.stop - c.start for c in each) for each in (choices, weighed.choices))
        if after < 0.8 * before:
            return [narrower]  # the ceiling may fall again without a split
        return self._halves(narrower, weighed.choices[weighed.widest])

    def _may_clash(self, attribute: int, positives: int) -> bool:
        """Whether taking a condition can rule out another that would keep some positives."""
        if attribute in self._conditions.nodes or self._conditions.sets(attribute):
            return attribute in self._conditions.nodes
        is_real = self._conditions.is_numeric(attribute) and not self._is_range(attribute)
        return not is_real and bool(positives & self._excused(attribute))

    def _halves(self, branch: Branch, choice: Choice) -> list[Branch]:
        """The conjunctions looser than a middling condition of one choice, and the rest."""
        others = [other for other in branch.choices or () if other is not choice]
        middle = choice.start + 2 * (choice.stop - choice.start) // 5
        condition = choice.at(middle)
        tighter = [*(self._beside(c, condition) for c in others), choice._replace(start=middle + 1)]
        rows = self._keeping([condition], branch.positives, branch.negatives)
        return [
            branch._replace(choices=_open([*others, choice._replace(stop=middle)])),
            Branch(*rows, _open(tighter), branch.ceiling),
        ]

    def _beside(self, choice: Choice, taken: Condition) -> Choice:
        """What is left of a choice in a hypothesis that has this condition."""
        chain = choice.chain
        if chain.attribute != taken.attribute or taken.test == AMONG:
            return choice
        if taken.test == IS:
            return choice._replace(stop=0)
        if not self._is_range(chain.attribute):
            return choice  # bounds that cross stand for an interval between two values
        sign = 1 if chain.test == FROM else -1
        uncrossed = np.count_nonzero(sign * np.asarray(chain.codes) <= sign * taken.code)
        return choice._replace(stop=min(choice.stop, int(uncrossed)))

    def _start(self, positives: int, negatives: int) -> list[Choice]:
        """Begin from a good conjunction, so that most conditions are ruled out at once."""
        rule = self._beam.best(positives, negatives, lambda p, n, bits: p - n - bits / 1e6) or ()
        self._consider(*self._keeping(rule, positives, negatives))
        choices = [Choice(chain, 0, len(chain.codes)) for chain in self._chains()]
        free = [c for c in choices if not self._may_clash(c.chain.attribute, positives)]
        fixed = (c for c in rule if self._may_clash(c.attribute, positives))
        self._foot = free, *self._keeping(fixed, positives, negatives)
        return choices

    def _chains(self) -> Iterator[Chain]:
        """The conditions that keep enough positives."""
        conditions = self._conditions
        for i in range(len(conditions.table.attributes)):
            self._budget.check()
            if sets := conditions.sets(i):  # each value is in or out by itself
                others = (sets.whole ^ 1 << code for code in sets.codes)
                yield from (Chain(i, AMONG, [values]) for values in others if values)
                continue
            support = conditions.support(i, self._positives)
            unknown = (self._positives & self._excused(i)).bit_count()
            least = max(1, self._needed) - unknown
            if not conditions.is_numeric(i):
                yield from (Chain(i, IS, [c]) for c in np.flatnonzero(support >= least).tolist())
                continue
            # A bound at a positive's value excludes the most. Those that keep only the missing
            # values can lie anywhere in a range, or past every real value.
            codes = np.flatnonzero(support + (unknown if self._is_range(i) else 0))
            if least <= 0 and not self._is_range(i):
                codes, support = np.append(codes, len(support)), np.append(support, 0)
            lower = codes[support[codes][::-1].cumsum()[::-1] >= least]
            upper = codes[support[codes].cumsum() >= least][::-1]
            for test, bounds in (FROM, lower), (UPTO, upper):
                if len(bounds) and conditions.is_top(Condition(i, test, bounds[0])):
                    bounds = bounds[1:]
                if len(bounds):
                    yield Chain(i, test, bounds)

    def _is_range(self, attribute: int) -> bool:
        return self._conditions.table.attributes[attribute].span is not None


def _open(choices: list[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice.start < choice.stop]
