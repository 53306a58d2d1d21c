"""From a table to a rule set."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from math import inf
from typing import Any, Unpack

from numpy.typing import ArrayLike

from pyvs.errors import InputError
from pyvs.io.options import Data, TableOptions
from pyvs.io.tables import read_table
from pyvs.learners.beam import Beam
from pyvs.learners.budget import SECONDS, Budget, Progress
from pyvs.learners.classifier import whole_number
from pyvs.learners.conditions import Conditions
from pyvs.learners.rules.assembly import Assembly
from pyvs.learners.rules.concept import Concept
from pyvs.learners.rules.limits import best_single, shorten
from pyvs.learners.rules.ruleset import RuleSet
from pyvs.learners.rules.sample import Sample
from pyvs.learners.rules.selection import select

#: In a table of no more rows, noise cannot be told from an exception, so it is fitted exactly.
SMALL_TABLE = 30
#: With no more conditions to weigh, a proof for such a table takes moments.
_FEW_CONDITIONS = 180


def learn_rules(
    data: Data,
    *,
    exact: bool = False,
    balanced: bool = False,
    max_rules: int | None = None,
    max_conditions: int | None = None,
    class_weight: Mapping[Any, float] | None = None,
    sample_weight: ArrayLike | None = None,
    seconds: float | None = SECONDS,
    progress: Progress | None = None,
    **options: Unpack[TableOptions],
) -> RuleSet:
    """Learn rules for the positive class; else for the rarer of two classes, or each of more.

    Parameters
    ----------
    data
        A path, a pandas or Polars frame, or a list of dicts.
    exact
        Fit the table with the fewest conditions, however noisy it is. By default, errors are
        traded for brevity where that should predict better.
    balanced
        Weigh a rare class up, so that it is predicted even where it is not the likeliest. Of two
        classes, the rarer then gets the rules.
    max_rules, max_conditions
        The most rules and risks in all, and the most conditions in one rule.
    class_weight, sample_weight
        What a row weighs: by its label, and for each labelled row. Whole numbers that differ
        within a class count as repeats of the row.
    seconds
        The time budget, or None for no limit. Past it, or at Ctrl-C, the result is the best so
        far, and its `stopped` says so.
    progress
        Called often with a line that says how the search is going.
    **options
        How to read the table: `target`, `positive` and so on.

    Examples
    --------
    >>> rows = [{"a": a, "b": b, "either": "yes" if "on" in (a, b) else "no"}
    ...         for a in ("on", "off") for b in ("on", "off")]
    >>> [str(rule.hypothesis) for rule in learn_rules(rows, positive="yes").rules]
    ['a = on', 'b = on']
    """
    most, longest = (
        None if limit is None else whole_number(name, limit, 1)
        for name, limit in (("max_rules", max_rules), ("max_conditions", max_conditions))
    )
    if exact and (balanced or most or longest):
        raise InputError("exact rules fit every row, so they cannot also be balanced or limited")
    if balanced and class_weight:
        raise InputError("give balanced or class_weight, not both")
    read = read_table(data, **options)
    table = read.without_identifiers()
    if not len(table):
        raise InputError("there is no labelled row to learn from")
    budget, sample = Budget(seconds, progress), Sample(table, class_weight, sample_weight)
    if table.positive is None or (balanced and most != 1):
        sample.take_rarer()
    small = len(sample.table) <= SMALL_TABLE * sample.copies
    if fitting := exact or (small and not (balanced or most or longest)):
        sample.agree()
    # A small table's exceptions are taken as real, as far as the options allow.
    copies = sample.copies / (16 if small and not fitting else 1)
    beam = Beam(Conditions(sample.table, wide=True), budget, longest or inf, copies)
    concepts = _concepts(sample, beam)
    if fitting:
        _fit_exactly(concepts, budget, prove=exact or _are_few(beam.conditions))
    else:
        with budget.search():
            _choose(concepts, budget, balanced, most)
    for concept in concepts:
        if concept.rules and not concept.hasty:
            concept.rules = concept.joined(concept.plain(concept.rules))
            concept.bound = min(concept.bound, concept.length(concept.rules))
    assembly = Assembly(sample, concepts, most, midway=not exact)
    if not (fitting or small or budget.stopped):
        with budget.search():
            assembly.find_risks(budget)
    return assembly.rule_set(read.attributes, budget.stopped)


def _concepts(sample: Sample, beam: Beam) -> list[Concept]:
    """Each class that is to be learned, against the rest at their mean weight."""
    concepts, sizes, rows = [], sample.sizes(), len(sample.table)
    total, even = sizes.sum(), len(set(sample.weights)) == 1
    for label in sample.table.concepts:
        concept = Concept(label, beam, sample.places(label))
        if not even and 0 < (own := len(concept.places)) < rows:
            code = sample.table.classes.index(label)
            concept.weigh(sample.weights[code] * (rows - own) / max(1e-300, total - sizes[code]))
        concepts.append(concept)
    return concepts


def _choose(concepts: list[Concept], budget: Budget, balanced: bool, most: int | None) -> None:
    if most == len(concepts) == 1:
        [concept] = concepts
        if balanced and concept.positives and concept.negatives:
            concept.weigh(concept.negatives.bit_count() / concept.positives.bit_count())
        best_single(concept)
        return
    select(concepts, budget, balanced)
    if most:
        shorten(concepts, most, budget)


def _fit_exactly(concepts: list[Concept], budget: Budget, prove: bool) -> None:
    from pyvs.learners.rules.fewest import fit, minimise

    with budget.search(sharing=2):  # time is kept for finishing the fit in the quick way
        for concept in concepts:
            fit(concept, budget)
            concept.finished = not prove
    if prove and not budget.stopped:
        budget.share(
            [partial(minimise, concept, budget) for concept in concepts if not concept.optimal]
        )


def _are_few(conditions: Conditions) -> bool:
    count = 0
    for i, attribute in enumerate(conditions.table.attributes):
        sets = conditions.sets(i)
        count += len(attribute.values) * (1 + conditions.is_numeric(i))
        if sets:  # most are long, and soon ruled out
            count += sum(1 for _ in sets.listed()) // 4
        if count > _FEW_CONDITIONS:
            return False
    return True
