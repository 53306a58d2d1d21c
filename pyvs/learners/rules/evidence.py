"""Where a class is commoner than elsewhere, by more than a search among conjunctions finds by luck.

The evidence for a conjunction is the bits saved in writing the labels with one rate inside it and
another outside. It must exceed the bits of the conjunction itself, which chance seldom allows.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from math import log2
from typing import Any

import numpy as np

from pyvs.learners.beam import Beam, Merit
from pyvs.learners.conditions import Conjunction, without
from pyvs.learners.rules.concept import Concept

#: The bits by which the evidence must lead. Each halves the chance of a finding on noise.
_MARGIN = 3
#: A rule that pays in errors too needs only this share of its bits.
_LUCK = 0.8
#: A risk's rate is at least this many times that of the other rows.
_FAR = 2
MOST_RISKS = 5


def evidence(p: Any, n: Any, positives: int, negatives: int) -> Any:
    """The evidence that `p` of the positives and `n` of the negatives are richer in positives."""
    saved = _bits(positives, negatives) - _bits(p, n) - _bits(positives - p, negatives - n)
    return np.copysign(saved, p * negatives - n * positives)


def without_noise(concept: Concept) -> list[Conjunction]:
    """The rules less those that may only pick lucky rows, from the table or from a region of it.

    Where a class is common in a region, such rules pay in `abridge`: it has one price for errors.
    """
    kept, taken = [], 0
    for rule, later in zip(concept.rules, concept.covered_after(concept.rules), strict=True):
        if (sound := _sound_part(concept, rule, ~(taken | later))) is not None:
            kept.append(sound)
            taken |= concept.conditions.covered(sound)
    if not kept or stands_out(concept, kept):
        return kept
    return [()] if concept.lead(concept.conditions.everything) > 0 else []


def _sound_part(concept: Concept, rule: Conjunction, rows: int) -> Conjunction | None:
    """On some rows: the rule less any condition that may be luck; None if all of it may be."""
    beam, covered = concept.beam, concept.conditions.covered
    sides = concept.positives & rows, concept.negatives & rows

    def leads(region: Conjunction) -> bool:
        return concept.lead(covered(region) & rows) > 0

    def surplus(region: Conjunction, share: float = _LUCK) -> float:
        """The evidence for the rule within a region, less a share of the bits that it adds."""
        inside, around = covered(rule), covered(rule) | covered(region)
        counts = ((part & side).bit_count() for part in (inside, around) for side in sides)
        both = rule, tuple(c for c in rule if c in region)
        whole, shared = (beam.bits(each) + _narrowness(beam, each) for each in both)
        return float(evidence(*counts)) - share * (whole - shared)

    # A rule that is mostly wrong has many rows in which a condition may be lucky.
    hits, misses = ((covered(rule) & side).bit_count() for side in sides)
    margin = _MARGIN * beam.bits.copies
    for condition in rule:
        rest = without(rule, condition)
        if leads(rest) and surplus(rest) < margin * (misses > hits):
            rule = rest
    if rule and surplus(()) < 0:
        return None
    region = beam.sharpened(rule, *sides, _surprise(*sides))
    return rule if leads(region) or surplus(region, 1) >= margin else None


def _narrowness(beam: Beam, rule: Conjunction) -> float:
    """More bits for its intervals: the narrower one is, the more like it the search has tried."""
    conditions = beam.conditions
    intervals = (pair for pair in pairwise(rule) if pair[0].attribute == pair[1].attribute)
    sizes = (max(1, conditions.covered(pair).bit_count()) for pair in intervals)
    return beam.bits.copies * sum(log2(conditions.size / size) for size in sizes)


def stands_out(concept: Concept, rules: list[Conjunction]) -> bool:
    """Whether the labels differ from noise at all: in one of these rules, or in any other."""
    beam, sides = concept.beam, (concept.positives, concept.negatives)
    merit, floor = _surprise(*sides), beam.bits.copies
    if any(beam.rate(rule, *sides, merit) > floor for rule in rules):
        return True
    return beam.best(*sides, merit, floor=floor) is not None


def overlooked(concept: Concept) -> Iterator[Conjunction]:
    """More rules: regions with evidence, where the class leads too narrowly to pay in errors."""
    beam, left = concept.beam, ~concept.covered(concept.rules)
    positive, negative = concept.weights
    while positives := concept.positives & left:
        sides = positives, concept.negatives & left
        merit = _surprise(*sides, odds=negative / positive)
        region = beam.best(*sides, merit, floor=_MARGIN * beam.bits.copies)
        if not (region and (rule := _sound_part(concept, region, left))):
            return
        yield rule
        left &= ~concept.conditions.covered(rule)


def risks(beam: Beam, members: int, given: int) -> Iterator[Conjunction]:
    """Where under half of the rows are `members` of a class, but far more than elsewhere.

    Rows that are `given` the class already are left out of the evidence.
    """
    conditions, floor = beam.conditions, _MARGIN * beam.bits.copies
    base, left = members.bit_count() / conditions.size, conditions.everything & ~given

    def rate(rows: int) -> float:
        return (rows & members).bit_count() / rows.bit_count()

    while positives := left & members:
        negatives = left ^ positives
        risk = beam.best(positives, negatives, _surprise(positives, negatives, _FAR), floor=floor)
        if risk and rate(conditions.covered(risk)) > 0.5:  # so keep clear of the rules
            negatives |= given
            merit = _surprise(positives, negatives, _FAR)
            risk = beam.best(positives, negatives, merit, [risk], floor)
        if not risk:
            return
        rows = conditions.covered(risk)
        if rate(rows) <= 0.5 and rate(rows & left) > min(base, 3 * rate(left)):
            yield risk
        left &= ~rows


def _surprise(positives: int, negatives: int, lift: float = 0, odds: float = 0) -> Merit:
    """Evidence less bits, if the rate is `lift` times that outside and the odds are over `odds`."""
    every, other = positives.bit_count(), negatives.bit_count()

    def merit(p: Any, n: Any, bits: Any) -> Any:
        enough = p > odds * n
        if lift:
            enough &= p * (every + other - p - n) >= lift * (every - p) * (p + n)
        return np.where(enough, evidence(p, n, every, other) - bits, -np.inf)

    return merit


def _bits(p: Any, n: Any) -> Any:
    """The bits of so many labels at their own rate."""
    total = p + n + 1e-9
    return -p * np.log2((p + 1e-9) / total) - n * np.log2((n + 1e-9) / total)
