"""Beam search for one good conjunction, with every next condition counted at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf, log2
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyvs.learners.conditions import (
    FROM,
    IS,
    UPTO,
    Condition,
    Conditions,
    Conjunction,
    including,
    without,
)
from pyvs.learners.tally import Tally

#: How good a conjunction is, from the positives and negatives that it covers and its length in
#: bits. It takes numbers or arrays, and does not rise with the negatives or the bits.
Merit: TypeAlias = Callable[[Any, Any, Any], Any]

#: The panel has this many cuts of a numeric attribute; `sharpened` then tries them all.
CUTS = 32
#: It has every value or node of an attribute that has few. Else it has only those that recur and,
#: if those are too many, the most frequent and a sample of the rest.
FEW_VALUES, MOST_VALUES = 64, 2048

_WIDTH = 4  # conjunctions that each of the two guides keeps at a step
_PATIENCE = 6  # steps that may pass with no better conjunction


class Beam:
    """A panel of conditions on a table, and the search among their conjunctions."""

    def __init__(self, conditions: Conditions) -> None:
        self.conditions = conditions
        attributes = range(len(conditions.table.attributes))
        offers = [self._offer(attribute) for attribute in attributes]
        self._panel = [condition for offer in offers for condition in offer]
        self._ends = np.cumsum([0, *map(len, offers)]).tolist()
        self._tally = Tally(conditions, offers)
        self._bits = [self._value_bits(i, len(offers[i])) for i in attributes]
        # By length: the bits that give the length, and say which attributes are tested.
        slots = max(1, len({condition[:2] for condition in self._panel}))
        lengths = np.arange(1, 2 * len(attributes) + 2)
        naming = np.log2(np.maximum((slots + 1 - lengths) / lengths, 1)).cumsum()
        self._frame_bits: list[float] = [1, *(1 + np.log2(lengths + 1) + naming).tolist()]
        self._panel_bits = np.repeat(self._bits, np.diff(self._ends))

    @property
    def is_small(self) -> bool:
        """Whether there are so few conditions that, on a few rows, a proof takes moments."""
        return len(self._panel) <= 100

    def bits(self, conjunction: Conjunction) -> float:
        """What it costs to write a conjunction down, given that its order does not matter."""
        return self._frame_bits[len(conjunction)] + self._own_bits(conjunction)

    def rate(self, conjunction: Conjunction, positives: int, negatives: int, merit: Merit) -> float:
        """The merit of a conjunction on these rows."""
        rows = self.conditions.covered(conjunction)
        p, n = (rows & positives).bit_count(), (rows & negatives).bit_count()
        return float(merit(p, n, self.bits(conjunction))) if p else -inf

    def best(
        self,
        positives: int,
        negatives: int,
        merit: Merit,
        starts: Iterable[Conjunction] = ((),),
        floor: float = -inf,
    ) -> Conjunction | None:
        """The best found among the `starts` and their specialisations, if it is above `floor`."""
        beam = list(starts)
        rated = [(self.rate(start, positives, negatives, merit), start) for start in beam]
        record, best = max(rated, key=lambda pair: pair[0])
        record = max(record, floor)
        prior = positives.bit_count() / max(1, (positives | negatives).bit_count())
        idle = 0
        while beam and positives and self._panel and (idle < _PATIENCE or record == -inf):
            covers = [self.conditions.covered(conjunction) for conjunction in beam]
            counts = self._tally.counts(
                [rows & side for side in (positives, negatives) for rows in covers]
            )
            p, n = counts[: len(beam)], counts[len(beam) :]
            held = np.array([[(rows & negatives).bit_count()] for rows in covers], n.dtype)
            useful = (p > 0) & (n < held)
            for line, conjunction in zip(useful, beam, strict=True):
                for i, test, _ in conjunction:
                    if test == IS and i in self.conditions.nodes:
                        line[self._ends[i] : self._ends[i + 1]] = False
            if not len(at := np.flatnonzero(useful)):
                break
            parent, added = np.divmod(at, len(self._panel))
            p, n = p.take(at).astype(float), n.take(at).astype(float)
            bits = np.array([self._frame_bits[len(c) + 1] + self._own_bits(c) for c in beam])
            bits = bits[parent] + self._panel_bits[added]
            merits = merit(p, n, bits)
            idle += 1
            if merits[top := merits.argmax()] > record:
                idle = 0
                record, best = merits[top], including(beam[parent[top]], self._panel[added[top]])
            hopeful = ((n > 0) & (merit(p, 0, bits + 1) > record)).nonzero()[0]
            children: dict[Conjunction, None] = {}
            for ranking in _rankings(p[hopeful], n[hopeful], prior):
                full, chosen = len(children) + _WIDTH, hopeful[ranking]
                for i, j in zip(parent[chosen].tolist(), added[chosen].tolist(), strict=True):
                    children[including(beam[i], self._panel[j])] = None
                    if len(children) == full:
                        break
            beam = list(children)
        return None if record == floor else self.sharpened(best, positives, negatives, merit)

    def sharpened(
        self, conjunction: Conjunction, positives: int, negatives: int, merit: Merit
    ) -> Conjunction:
        """The conjunction with conditions dropped or moved, while its merit rises."""
        record = self.rate(conjunction, positives, negatives, merit)
        for _ in range(4):  # bounds can go on nudging each other for long, and to little gain
            before = conjunction
            for condition in before:
                rest = without(conjunction, condition)
                options = [rest]
                if self._is_coarse(condition.attribute):
                    moved = self._best_like(rest, condition, positives, negatives, merit)
                    options.append(including(rest, moved))
                for option in options:
                    rating = self.rate(option, positives, negatives, merit)
                    if rating > record or (rating == record and option is rest):
                        record, conjunction = rating, option
            if conjunction == before:
                break
        return conjunction

    def _best_like(
        self, rest: Conjunction, condition: Condition, positives: int, negatives: int, merit: Merit
    ) -> Condition:
        """The best of all conditions with the same attribute and test, to go beside the rest."""
        attribute, test, _ = condition
        rows = self.conditions.covered(rest)
        p, n = (self.conditions.support(attribute, rows & side) for side in (positives, negatives))
        useful = p > 0
        if test != IS:
            order = slice(None, None, 1 if test == UPTO else -1)
            # A bound is best just before a negative, or after the last positive.
            useful[order][:-1] &= (n[order][1:] > 0) | (p[order][1:] == 0)
            p, n = p[order].cumsum()[order], n[order].cumsum()[order]
        if not len(codes := useful.nonzero()[0]):
            return condition
        merits = merit(p[codes], n[codes], self.bits(including(rest, condition)))
        return condition._replace(code=int(codes[merits.argmax()]))

    def _is_coarse(self, attribute: int) -> bool:
        """Whether the panel may lack some of an attribute's conditions."""
        conditions = self.conditions
        if attribute in conditions.nodes:
            return len(conditions.nodes[attribute].names) > FEW_VALUES
        few = CUTS if conditions.is_numeric(attribute) else FEW_VALUES
        return len(conditions.table.attributes[attribute].values) > few

    def _offer(self, attribute: int) -> list[Condition]:
        """The panel's conditions on one attribute."""
        conditions = self.conditions
        support = conditions.support(attribute, conditions.everything)
        codes = support.nonzero()[0]
        if not conditions.is_numeric(attribute):
            if len(codes) > FEW_VALUES:
                ranked = np.argsort(-support, kind="stable")[: np.count_nonzero(support > 2)]
                top, rest = np.split(ranked, [MOST_VALUES // 2])
                codes = np.sort([*top, *rest[:: 1 + 2 * len(rest) // MOST_VALUES]]).astype(int)
            return [Condition(attribute, IS, code) for code in codes.tolist()]
        cuts = codes[:-1]
        if len(cuts) > CUTS:
            shares = np.linspace(0, support.sum(), CUTS + 1)[1:-1]
            cuts = np.unique(np.cumsum(support).searchsorted(shares).clip(max=cuts[-1]))
        offer = [Condition(attribute, UPTO, cut) for cut in cuts.tolist()]
        offer += [Condition(attribute, FROM, cut + 1) for cut in cuts.tolist()]
        if len(codes) and conditions.missing[attribute]:
            offer.append(Condition(attribute, FROM, 0))
        return offer

    def _own_bits(self, conjunction: Conjunction) -> float:
        return sum([self._bits[condition.attribute] for condition in conjunction])

    def _value_bits(self, attribute: int, offered: int) -> float:
        if self.conditions.is_numeric(attribute):
            return log2(max(2, offered / 2))
        return log2(max(2, offered, len(self.conditions.table.attributes[attribute].values)))


def _rankings(p: Any, n: Any, prior: float) -> Iterable[NDArray[np.intp]]:
    """The leading candidates by information gain, which likes breadth, and then by precision."""
    total, leading = p + n, 3 * _WIDTH
    for loss in (p * np.log(total * prior / p), (n + 4 * (1 - prior)) / (total + 4)):
        if len(loss) > 200:
            near = (loss <= np.partition(loss, leading)[leading]).nonzero()[0]
            yield near[loss[near].argsort(kind="stable")[:leading]]
        else:
            yield loss.argsort(kind="stable")[:leading]
