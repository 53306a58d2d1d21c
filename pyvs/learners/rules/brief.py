"""Brief rules: those that, with their errors, take the fewest bits to write down.

This is minimum description length. A condition must save more bits in errors than it costs, which
chance seldom allows; and the rarer errors are, the more each one costs. The bits of the rules are
multiplied by a `weight`, so a lower weight gives more detail.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf, lgamma, log, log2
from typing import Any

from pyvs.learners.beam import Merit
from pyvs.learners.budget import Budget
from pyvs.learners.conditions import Conjunction, without
from pyvs.learners.rules.concept import Concept

#: Covering goes on until it is this many bits past the best, since later rules may yet pay.
_PATIENCE = 40
_REVISIONS = 3
#: Up to this many rules, a revision also seeks each afresh; with more, only among its neighbours.
_AFRESH = 50


def abridge(concept: Concept, weight: float, budget: Budget) -> None:
    """Give the concept rules with a short description."""
    _cover(concept, weight, budget)
    for _ in range(_REVISIONS):
        before = description(concept, concept.rules, weight)
        concept.rules = concept.joined(_merged(concept, weight, budget))
        concept.rules = _without_twins(concept, weight)
        revision = revised(concept, weight, budget)
        concept.rules = min(concept.rules, revision, key=lambda r: description(concept, r, weight))
        if description(concept, concept.rules, weight) > 0.98 * before:
            break
    concept.rules = concept.irredundant(map(concept.generalised, concept.rules))


def description(concept: Concept, rules: Sequence[Conjunction], weight: float) -> float:
    """The bits that say what the rules are, and which rows they get wrong."""
    return weight * rule_bits(concept, rules) + _error_bits(concept.errors(rules), concept.rows)


def rule_bits(concept: Concept, rules: Iterable[Conjunction]) -> float:
    """The bits that say what the rules are."""
    return sum(map(concept.beam.bits, rules))


def _error_bits(errors: float, rows: float) -> float:
    if 2 * errors > rows:  # rules that are mostly wrong are no description, however regular
        return 2.0 * errors
    ways = lgamma(rows + 1) - lgamma(errors + 1) - lgamma(rows - errors + 1)
    return ways / log(2) + log2(errors + 1)


def _cover(concept: Concept, weight: float, budget: Budget) -> None:
    """Add rules, the surest first, and keep as many of them as make the shortest description."""
    positives, negatives, rows = concept.positives, concept.negatives, concept.rows
    rules: list[Conjunction] = []
    errors, spent = concept.weight(positives), 0.0
    positive, negative = concept.weights

    def sureness(p: Any, n: Any, bits: Any) -> Any:
        return _sureness(positive * p, negative * n, bits)

    shortest = total = _error_bits(errors, rows)
    while positives and total < shortest + _PATIENCE * concept.beam.bits.copies:
        budget.check()
        rule = concept.beam.best(positives, negatives, sureness)
        assert rule is not None
        covered = concept.conditions.covered(rule)
        saved = concept.lead(covered & (positives | negatives))
        if saved <= 0:
            break
        rules.append(rule)
        positives, negatives = positives & ~covered, negatives & ~covered
        errors, spent = max(0, errors - saved), spent + weight * concept.beam.bits(rule)
        if (total := spent + _error_bits(errors, rows)) < shortest:
            shortest, concept.rules = total, rules.copy()
        budget.report(f"{concept.label}: {len(rules):,} rules, {errors:,.0f} errors")


def _merged(concept: Concept, weight: float, budget: Budget) -> list[Conjunction]:
    """The rules, with one in place of several that share all its conditions, wherever that pays.

    Noise can split a rule into pure parts, none of which gains by being generalised alone.
    """
    rules, rows = concept.rules, concept.rows
    covered, errors = concept.covered(rules), concept.errors(rules)
    for common in dict.fromkeys(without(rule, c) for rule in concept.rules for c in rule):
        budget.check()
        parts = list(filter(set(common).issubset, rules))
        wider = covered | concept.conditions.covered(common)
        wrong = concept.weight(wider ^ concept.positives)
        saved = weight * (rule_bits(concept, parts) - concept.beam.bits(common))
        like_noise = (
            len(parts) > 1 and wrong - errors <= 3 * (len(parts) - 1) * concept.beam.bits.copies
        )
        if like_noise and saved > _error_bits(wrong, rows) - _error_bits(errors, rows):
            rules = [common, *(rule for rule in rules if rule not in parts)]
            covered, errors = wider, wrong
    return rules


def _without_twins(concept: Concept, weight: float) -> list[Conjunction]:
    """The rules, with one in place of two that make the same tests and mostly of the same rows.

    A second rule may only make up for a bound of the first that is slightly off.
    """
    rules, covered = concept.rules, concept.conditions.covered
    last: dict[tuple[int, ...], Conjunction] = {}
    for rule in concept.rules:
        twin = last.setdefault(slots := tuple(c.slot for c in rule), rule)
        shared, either = covered(rule) & covered(twin), covered(rule) | covered(twin)
        if twin != rule and 2 * shared.bit_count() > either.bit_count():
            others = [other for other in rules if other not in (rule, twin)]
            left = ~concept.covered(others)
            sides = concept.positives & left, concept.negatives & left
            one = concept.beam.sharpened(twin, *sides, saving(concept, weight))
            if description(concept, [one, *others], weight) < description(concept, rules, weight):
                rules, last[slots] = [one, *others], one
    return rules


def saving(concept: Concept, weight: float) -> Merit:
    """The bits that a rule saves, at the price that errors have under the concept's rules."""
    errors, copies = concept.errors(concept.rules), concept.beam.bits.copies
    price = max(0.5, log2((concept.rows - errors + copies) / (errors + copies)))
    positive, negative = (price * weight for weight in concept.weights)
    return lambda p, n, bits: positive * p - negative * n - weight * bits


def revised(
    concept: Concept, weight: float, budget: Budget, most: float = inf
) -> list[Conjunction]:
    """Each rule replaced or dropped in the light of the others, and up to `most` if more pay."""
    beam, old, merit = concept.beam, concept.rules[::-1], saving(concept, weight)
    new: list[Conjunction] = []
    taken = 0

    def improve(starts: Sequence[Conjunction], others: int) -> bool:
        nonlocal taken
        budget.check()
        budget.report(f"{concept.label}: revising {len(old):,} rules")
        positives, negatives = concept.positives & ~others, concept.negatives & ~others
        rule = beam.best(positives, negatives, merit, starts, floor=0)
        if rule is not None:
            new.append(rule)
            taken |= concept.conditions.covered(rule)
        return rule is not None

    for rule, later in zip(old, concept.covered_after(old), strict=True):
        near = [rule, *(without(rule, condition) for condition in rule)]
        improve([*near, ()] if len(old) <= _AFRESH else near, taken | later)
    while len(new) < most and improve([()], taken):
        pass
    return new[::-1]


def _sureness(p: Any, n: Any, bits: Any) -> Any:
    """A rule's precision, less what a search among so many rules could find by luck."""
    rows = p + n
    precision, luck = p / rows, 0.5 * bits / (rows + 0.5 * bits)
    return precision * (1 - luck) - (2 * precision * (1 - precision) * luck) ** 0.5
