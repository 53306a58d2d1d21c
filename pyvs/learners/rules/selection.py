"""The default: brief rules or exact ones, whichever should predict best."""

from __future__ import annotations

from pyvs.learners.budget import Budget
from pyvs.learners.conditions import Conjunction
from pyvs.learners.rules.brief import abridge, description, rule_bits
from pyvs.learners.rules.concept import Concept
from pyvs.learners.rules.evidence import overlooked, without_noise

#: Weights for `abridge`. Finding a rare class is worth a little more length.
_BRIEF, _BALANCED = 0.85, 0.75
#: Exact rules are kept if their bits are at most this ratio to those of the brief rules and their
#: errors.
_SHORT = 0.95
#: With more errors than this for each brief rule, they are taken as noise without a trial.
_MOST_EXCEPTIONS = 20
#: A score on the training rows is too high, so a rare class is given this much more weight.
_LEAN = 1.3


def select(concepts: list[Concept], budget: Budget, balanced: bool = False) -> None:
    """Give each concept the rules that its rows support."""
    for concept in concepts:  # first, so that every class has rules if the time runs out
        budget.check()
        (_balance if balanced else _briefly)(concept, budget)
        concept.finished = concept.exact = not concept.errors(concept.rules)
    for concept in concepts:
        if not concept.finished:
            _try_exact(concept, budget)
            concept.finished = True


def _briefly(concept: Concept, budget: Budget, weight: float = _BRIEF) -> None:
    """Give the concept brief rules: none that is noise, and any that has evidence."""
    abridge(concept, weight, budget)
    if concept.errors(concept.rules):
        concept.rules = without_noise(concept)
        concept.rules = concept.irredundant([*concept.rules, *overlooked(concept)])


def _balance(concept: Concept, budget: Budget) -> None:
    """Give the concept brief rules, with the rarer side weighted as suits its F1 score.

    Where the best score is F, a region is worth giving to that side if its rate is over F / 2, and
    so the weight is 2 / F - 1. Each round takes F from the last, until the sides weigh the same.
    """
    rare, common = sorted([concept.positives, concept.negatives], key=int.bit_count)
    even = max(1, common.bit_count()) / max(1, rare.bit_count())
    best = -1.0

    def scored(trial: Concept) -> float:
        """Its F1 score. The concept keeps the best, counting a bit of rules as an error."""
        nonlocal best
        wrong = trial.covered(trial.rules) ^ trial.positives
        found = 2 * (rare & ~wrong).bit_count()
        either = max(1, found + wrong.bit_count())
        if (fair := found / (either + rule_bits(trial, trial.rules))) > best:
            best, concept.rules, concept.weights = fair, trial.rules, trial.weights
        return found / either

    trial, weight = concept, 1.0
    for _ in range(3):
        trial.weigh(weight if rare == concept.positives else 1 / weight)
        _briefly(trial, budget, _BALANCED)
        score = scored(trial)
        if trial is concept and rare == concept.positives and score < 0.5:
            # A great weight would make brief rules of noise, and slowly. Evidence does not heed it.
            trial = concept.afresh()
            trial.weigh(even)
            trial.rules = trial.irredundant(overlooked(trial))
            if not (score := max(score, scored(trial))):
                return
        last, weight = weight, min(even, _LEAN * (2 / score - 1)) if score else even
        if score == 1 or 0.87 < weight / last < 1.15:
            return
        trial = concept.afresh()


def _try_exact(concept: Concept, budget: Budget) -> None:
    """Replace brief rules by exact ones, if those are about as short."""
    copies = concept.beam.bits.copies
    if concept.errors(concept.rules) > _MOST_EXCEPTIONS * (len(concept.rules) + 1) * copies:
        return
    exact = _completed(concept, _SHORT * max(1, description(concept, concept.rules, 1)), budget)
    if exact is not None:
        concept.rules, concept.exact = exact, True


def _completed(concept: Concept, most_bits: float, budget: Budget) -> list[Conjunction] | None:
    """The rules that make no error, completed to fit every row, if `most_bits` are enough."""
    covered = concept.conditions.covered
    rules = [rule for rule in concept.rules if not covered(rule) & concept.negatives]
    left, spent = concept.positives & ~concept.covered(rules), rule_bits(concept, rules)
    hopeless = 1.3 * most_bits + 20 * concept.beam.bits.copies  # as some rules will prove spare
    for rule in concept.pure_rules(rules, budget):
        budget.check()
        if concept.conditions.length(rule) > concept.beam.longest:
            return None
        rules.append(rule)
        gained, left = (left & covered(rule)).bit_count(), left & ~covered(rule)
        spent += (bits := concept.beam.bits(rule))
        if spent + bits * left.bit_count() / gained > hopeless:
            return None
    rules = concept.irredundant(rules)
    return None if left or rule_bits(concept, rules) > most_bits else rules
