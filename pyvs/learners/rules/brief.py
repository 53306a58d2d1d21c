"""Rules that predict well: those that, with their errors, take the fewest bits to write down.

This is minimum description length. A condition must save more bits in errors than it costs, which
chance seldom allows; and the rarer errors are, the more each one costs.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import lgamma, log, log2
from typing import Any

from pyvs.learners.beam import Merit
from pyvs.learners.budget import Budget
from pyvs.learners.conditions import Conjunction, without
from pyvs.learners.rules.concept import Concept

#: Rules overlap and can be written in many ways, so their bits overstate the choice among them.
_RULE_WEIGHT = 0.8
#: Covering goes on until it is this many bits past the best, since later rules may yet pay.
_PATIENCE = 40
#: Exact rules are kept if they take no more than this many times the bits of the brief ones.
_EXACT_ALLOWANCE = 1.15
_REVISIONS = 3


def shorten(concept: Concept, budget: Budget) -> None:
    """Give the concept brief rules, which are exact if that costs little more."""
    _cover(concept, budget)
    for _ in range(_REVISIONS):
        before = description(concept, concept.rules)
        _revise(concept, budget)
        if description(concept, concept.rules) > 0.98 * before:
            break
    concept.rules = concept.irredundant(map(concept.generalised, concept.rules))
    _try_exact(concept, budget)


def description(concept: Concept, rules: Sequence[Conjunction]) -> float:
    """The bits that say what the rules are, and which rows they get wrong."""
    return _rule_bits(concept, rules) + _error_bits(concept, concept.errors(rules))


def _rule_bits(concept: Concept, rules: Sequence[Conjunction]) -> float:
    return _RULE_WEIGHT * sum(map(concept.beam.bits, rules))


def _error_bits(concept: Concept, errors: int) -> float:
    rows = concept.conditions.size
    if 2 * errors > rows:  # rules that are mostly wrong are no description, however regular
        return 2.0 * errors
    ways = lgamma(rows + 1) - lgamma(errors + 1) - lgamma(rows - errors + 1)
    return ways / log(2) + log2(errors + 1)


def _cover(concept: Concept, budget: Budget) -> None:
    """Add rules, the surest first, and keep as many of them as make the shortest description."""
    positives, negatives = concept.positives, concept.negatives
    rules: list[Conjunction] = []
    errors, spent = positives.bit_count(), 0.0
    shortest = _error_bits(concept, errors)
    while positives and spent + _error_bits(concept, errors) < shortest + _PATIENCE:
        budget.check()
        rule = concept.beam.best(positives, negatives, _sureness)
        assert rule is not None
        rows = concept.conditions.covered(rule)
        if (saved := (rows & positives).bit_count() - (rows & negatives).bit_count()) <= 0:
            break
        rules.append(rule)
        positives, negatives = positives & ~rows, negatives & ~rows
        errors, spent = errors - saved, spent + _rule_bits(concept, [rule])
        if (total := spent + _error_bits(concept, errors)) < shortest:
            shortest, concept.rules = total, rules.copy()
        budget.report(f"{concept.label}: {len(rules):,} rules, {errors:,} errors")


def _revise(concept: Concept, budget: Budget) -> None:
    """Replace or drop each rule in the light of the others, then add any that pay."""
    beam, old = concept.beam, concept.rules[::-1]
    merit = _saving(concept)
    new: list[Conjunction] = []
    taken = 0

    def improve(starts: Sequence[Conjunction], others: int) -> bool:
        nonlocal taken
        budget.check()
        budget.report(f"{concept.label}: revising {len(old):,} rules")
        positives, negatives = concept.positives & ~others, concept.negatives & ~others
        rule = beam.best(positives, negatives, merit, starts)
        if rule is None or beam.rate(rule, positives, negatives, merit) <= 0:
            return False
        new.append(rule)
        taken |= concept.conditions.covered(rule)
        return True

    for rule, later in zip(old, concept.covered_after(old), strict=True):
        improve([rule, *(without(rule, condition) for condition in rule), ()], taken | later)
    while improve([()], taken):
        pass
    if description(concept, new) < description(concept, old):
        concept.rules = new[::-1]


def _try_exact(concept: Concept, budget: Budget) -> None:
    """Complete the rules that make no error, and keep the result if it is short enough."""
    errors = concept.errors(concept.rules)
    if errors > 5 + 2 * len(concept.rules):  # far too many to mend within the allowance
        return
    allowed = _EXACT_ALLOWANCE * description(concept, concept.rules)
    rules = [r for r in concept.rules if not concept.conditions.covered(r) & concept.negatives]
    for rule in concept.pure_rules(rules, budget):
        budget.check()
        rules.append(rule)
        if _rule_bits(concept, rules) > 1.3 * allowed:  # past what dropping spare rules can save
            return
    rules = concept.irredundant(rules)
    if not concept.errors(rules) and _rule_bits(concept, rules) <= allowed:
        concept.rules, concept.exact = rules, True


def _sureness(p: Any, n: Any, bits: Any) -> Any:
    """A rule's precision, less what a search among so many rules could find by luck."""
    rows = p + n
    precision, luck = p / rows, 0.5 * bits / (rows + 0.5 * bits)
    return precision * (1 - luck) - (2 * precision * (1 - precision) * luck) ** 0.5


def _saving(concept: Concept) -> Merit:
    """The bits that a rule saves, while an error costs what it does now."""
    errors = concept.errors(concept.rules)
    price = max(0.5, log2((concept.conditions.size - errors + 1) / (errors + 1)))
    return lambda p, n, bits: price * (p - n) - _RULE_WEIGHT * bits
