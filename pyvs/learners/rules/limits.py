"""The best few rules, where there may be only so many."""

from __future__ import annotations

from heapq import merge
from itertools import islice
from math import inf

from pyvs.learners.budget import Budget
from pyvs.learners.conditions import Conjunction
from pyvs.learners.rules.brief import description, revised, saving
from pyvs.learners.rules.concept import Concept
from pyvs.learners.rules.evidence import stands_out

#: The weight of the rules' bits. With few rules there is less room to fit noise.
_WEIGHT = 0.5
#: How wide the search for a single rule is.
_LEADERS = 12
#: With no limit on its length, a bit of that rule must gain this share of the positives.
_GAIN = 3e-4


def best_single(concept: Concept) -> None:
    """Give the concept the one rule with the least weight of errors, unless that is mere luck.

    Where the two sides weigh the same, it is the rule of most weighted relative accuracy.
    """
    beam, (positive, negative) = concept.beam, concept.weights
    sides = concept.positives, concept.negatives
    price = (_GAIN if beam.longest == inf else 1e-9) * concept.weight(concept.positives)
    rule = beam.best(
        *sides,
        lambda p, n, bits: positive * p - negative * n - price / beam.bits.copies * bits,
        floor=0,
        leaders=_LEADERS,
    )
    if rule and not stands_out(concept, [rule]):
        rule = () if concept.lead(concept.conditions.everything) > 0 else None
    concept.rules = [] if rule is None else [rule]
    concept.exact, concept.finished = not concept.errors(concept.rules), True


def shorten(concepts: list[Concept], most: int, budget: Budget) -> None:
    """Leave at most so many rules in all. Of several classes, the default needs none."""
    if sum(len(concept.rules) for concept in concepts) <= most:
        return
    if len(concepts) > 1:
        default = max(concepts, key=lambda c: len(c.places) * c.weights[0] / c.weights[1])
        default.rules, default.exact = [], False
        concepts = [concept for concept in concepts if concept is not default]
        if sum(len(concept.rules) for concept in concepts) <= most:
            return
    afresh = [_greedy(concept, most, budget, search=True) for concept in concepts]
    gains = ([(-gain, i) for gain, _ in steps] for i, steps in enumerate(afresh))
    shares = [i for _, i in islice(merge(*gains), most)]
    spare = most - len(shares)
    for i, concept in sorted(enumerate(concepts), key=lambda pair: -shares.count(pair[0])):
        if (share := shares.count(i) + spare) < len(concept.rules):
            options = []
            for steps in afresh[i], _greedy(concept, share, budget, search=False):
                trial = concept.afresh()
                trial.rules = [rule for _, rule in steps[:share]]
                for _ in range(3):
                    options.append(trial.rules)
                    trial.rules = revised(trial, _WEIGHT, budget, share)
            concept.rules = min(options, key=lambda rules: description(concept, rules, _WEIGHT))
            concept.exact = False
        spare = share - len(concept.rules)


def _greedy(
    concept: Concept, most: int, budget: Budget, search: bool
) -> list[tuple[float, Conjunction]]:
    """The rule that saves most, and so on: of the concept's own or, with `search`, of any."""
    beam, merit = concept.beam, saving(concept, _WEIGHT)
    positives, negatives = concept.positives, concept.negatives
    steps: list[tuple[float, Conjunction]] = []
    while len(steps) < min(most, len(concept.rules)):
        budget.check()
        budget.report(f"{concept.label}: choosing the best rules")
        ratings = [beam.rate(rule, positives, negatives, merit) for rule in concept.rules]
        rule: Conjunction | None = concept.rules[ratings.index(max(ratings))]
        if search and rule is not None:
            rule = beam.best(positives, negatives, merit, [rule, ()], floor=0)
        if rule is None:
            break
        rows = concept.conditions.covered(rule)
        steps.append((concept.lead(rows & (positives | negatives)) / concept.weights[1], rule))
        positives, negatives = positives & ~rows, negatives & ~rows
    return steps
