"""The default: brief rules, detailed ones or exact ones, whichever should predict best."""

from __future__ import annotations

from math import inf, sqrt

import numpy as np

from pyvs.learners.budget import Budget
from pyvs.learners.conditions import Conjunction, bitset
from pyvs.learners.rules.brief import abridge, description, rule_bits
from pyvs.learners.rules.concept import Concept

#: Weights for `abridge`. The last stands for exact rules.
_BRIEF, _DETAILED, _EXACT = 0.75, 0.25, 0.0
#: Exact rules are kept if their bits are at most the first ratio to those of the brief rules and
#: their errors. Up to the second, they are cross-validated.
_SHORT, _WORTH_A_TRIAL = 1.1, 2.0
#: With more errors than this for each brief rule, they are taken as noise without a trial.
_MOST_EXCEPTIONS = 20
#: A trial is held only from this many brief rules, which suggest a long tail of smaller ones.
_MANY_RULES = 12
_FOLDS = 4


def select(concepts: list[Concept], budget: Budget) -> None:
    """Give each concept the rules that its rows support."""
    for concept in concepts:  # first, so that every class has rules if the time runs out
        abridge(concept, _BRIEF, budget)
    for concept in concepts:
        _add_detail(concept, budget)


def _add_detail(concept: Concept, budget: Budget) -> None:
    """Replace brief rules by exact or detailed ones, where the rows support those."""
    errors = concept.errors(concept.rules)
    if errors > _MOST_EXCEPTIONS * (len(concept.rules) + 1):
        return
    bits, many = description(concept, concept.rules, 1), len(concept.rules) >= _MANY_RULES
    exact = _completed(concept, (_WORTH_A_TRIAL if many else _SHORT) * bits, budget)
    fits = exact is not None and not concept.errors(exact)
    ratio = rule_bits(concept, exact or []) / max(bits, 1) if fits else inf
    weight = _EXACT if ratio <= _SHORT else _BRIEF
    if weight == _BRIEF and many:
        rivals = [_DETAILED, _EXACT] if ratio <= _WORTH_A_TRIAL else [_DETAILED]
        weight = _cross_validated(concept, rivals, budget)
    if weight == _EXACT:
        concept.rules, concept.exact = exact or [], True
    elif weight == _DETAILED:
        concept.rules = _at(weight, concept, budget)
        concept.exact = not concept.errors(concept.rules)


def _at(weight: float, brief: Concept, budget: Budget) -> list[Conjunction]:
    """Rules with more detail than a concept's brief ones, for the same rows."""
    if weight == _EXACT:
        return _completed(brief, inf, budget) or []
    abridge(detailed := brief.among(brief.conditions.everything), weight, budget)
    return detailed.rules


def _completed(concept: Concept, most_bits: float, budget: Budget) -> list[Conjunction] | None:
    """The rules that make no error, completed; None once they promise to take over `most_bits`."""
    covered = concept.conditions.covered
    rules = [rule for rule in concept.rules if not covered(rule) & concept.negatives]
    left, spent = concept.positives & ~concept.covered(rules), rule_bits(concept, rules)
    for rule in concept.pure_rules(rules, budget):
        budget.check()
        rules.append(rule)
        gained, left = (left & covered(rule)).bit_count(), left & ~covered(rule)
        spent += (bits := concept.beam.bits(rule))
        if spent + bits * left.bit_count() / gained > 1.3 * most_bits + 20:  # some prove spare
            return None
    return concept.irredundant(rules)


def _cross_validated(concept: Concept, rivals: list[float], budget: Budget) -> float:
    """The weight whose rules make the fewest errors on rows held out; more detail must earn it."""
    folds = np.random.default_rng(0).permutation(concept.conditions.size) % _FOLDS
    wrong = dict.fromkeys([_BRIEF, *rivals], 0)

    def lead(rival: float, holder: float) -> float:
        """By how many standard deviations of a sign test one is ahead of the other."""
        disputed = (wrong[rival] ^ wrong[holder]).bit_count()
        return (wrong[holder].bit_count() - wrong[rival].bit_count()) / sqrt(max(1, disputed))

    for fold in range(_FOLDS):
        held = bitset(folds == fold)
        abridge(brief := concept.among(~held), _BRIEF, budget)
        for weight in wrong:
            rules = brief.rules if weight == _BRIEF else _at(weight, brief, budget)
            wrong[weight] |= held & (concept.covered(rules) ^ concept.positives)
        if not -1 <= max(lead(rival, _BRIEF) for rival in rivals) <= 2.5:  # the outcome is plain
            break
    best = _BRIEF
    for rival in rivals:
        if lead(rival, best) > 1:
            best = rival
    return best
