"""From each class's conjunctions to one list of rules, with a default, risks and a record."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from pyvs.bits import bitset, flagged
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import Attribute
from pyvs.language.selection import Selection
from pyvs.learners.budget import Budget, Stop
from pyvs.learners.conditions import Conjunction
from pyvs.learners.rules.concept import Concept
from pyvs.learners.rules.evidence import MOST_RISKS, risks
from pyvs.learners.rules.records import Found, Risk, Rule, named
from pyvs.learners.rules.ruleset import RuleSet
from pyvs.learners.rules.sample import Sample
from pyvs.learners.rules.wording import worded


class _Entry(NamedTuple):
    rule: Rule
    rows: int
    #: The weight of the rows that it gets right, and of those that it gets wrong.
    right: float
    wrong: float


class Assembly:
    """The rules that the concepts hold, in order. `most` holds even if a search was cut short."""

    def __init__(
        self, sample: Sample, concepts: list[Concept], most: int | None, midway: bool
    ) -> None:
        self._sample, self._concepts, self._most, self._midway = sample, concepts, most, midway
        self._table = sample.table
        self._conditions = concepts[0].conditions
        entries = [entry for concept in concepts for entry in self._entries(concept)]
        if most and len(entries) > most:
            entries = sorted(entries, key=lambda entry: entry.wrong - entry.right)[:most]
        heavy, copies = self._weights(), sample.copies
        entries.sort(key=lambda e: (e.wrong + copies) / (e.right + e.wrong + 2 * copies))
        # A class that was weighted up may lie inside another's rule.
        entries.sort(key=lambda entry: -max(1, heavy.get(entry.rule.label, 1)))
        self._rules = [entry.rule for entry in entries]
        #: The rows that each label is given.
        self._given: dict[str, int] = {}
        waiting = self._conditions.everything
        for rule, rows, *_ in entries:
            self._given[rule.label] = self._given.get(rule.label, 0) | rows & waiting
            waiting &= ~rows
        self._default = self._default_for(waiting)
        self._given[self._default] = self._given.get(self._default, 0) | waiting
        self._risks: list[Risk] = []
        self._right = {
            label: self._count(rows & self._members(label)) for label, rows in self._given.items()
        }

    def find_risks(self, budget: Budget) -> None:
        """Look for each class among the rows that are not given it, unless it is the majority."""
        table, beam = self._table, self._concepts[0].beam
        for label in table.classes if len(table.classes) == 2 else table.concepts:
            room = self._most - len(self._rules) - len(self._risks) if self._most else MOST_RISKS
            budget.check()
            budget.report(f"{label}: looking for risks")
            members, given = self._members(label), self._given.get(label, 0)
            if 2 * members.bit_count() <= len(table):
                found = islice(risks(beam, members, given), min(room, MOST_RISKS))
                self._risks += self._recorded(label, list(found))

    def rule_set(self, columns: Sequence[Attribute], stopped: Stop) -> RuleSet:
        """The result, for a table that had these columns, identifiers included."""
        table, concepts, rows = self._table, self._concepts, self._count(-1)
        assert table.target and table.labels is not None
        labels = table.labels[flagged(self._sample.originals, len(table))]
        counts = np.bincount(labels, minlength=len(table.classes)).tolist()
        sizes = dict(zip(table.classes, counts, strict=True))
        if (positive := table.positive) is not None and len(sizes) > 2:
            sizes = {positive: sizes[positive], f"not {positive}": rows - sizes[positive]}
        found = tuple(Found(label, n, self._right.get(label, 0)) for label, n in sizes.items())
        errors = rows - sum(self._right.values())
        exact = all(concept.exact for concept in concepts) or not (errors or stopped)
        unfinished = (c.label for c in concepts if stopped and not (c.finished or c.optimal))
        bound = sum(concept.bound for concept in concepts) if exact else None
        sets = map(self._conditions.sets, range(len(table.attributes)))
        return RuleSet(
            attributes=self._needed(columns, [rule.hypothesis for rule in self._rules]),
            target=table.target,
            rules=tuple(self._rules),
            default=self._default,
            positive=positive,
            rows=rows,
            errors=errors,
            exact=exact,
            bound=bound,
            stopped=stopped,
            risks=tuple(self._risks),
            risk_attributes=self._needed(columns, [risk.hypothesis for risk in self._risks]),
            classes=found,
            weights=self._weights(),
            all_sets=(bound or 0) < 2 or not any(each and each.are_many for each in sets),
            unfinished=tuple(unfinished),
        )

    def _entries(self, concept: Concept) -> Iterable[_Entry]:
        """A concept's rules. One with no condition is none: it is the default's job."""
        own = self._members(concept.label) if concept.rules else 0
        for rule in sorted(concept.rules):
            if rule:
                rows = self._conditions.covered(rule)
                words = worded(self._conditions, rule, self._midway)
                record = self._count(rows), self._count(rows & ~own)
                right, wrong = (rows & own).bit_count(), (rows & ~own).bit_count()
                weights = concept.weights[0] * right, concept.weights[1] * wrong
                yield _Entry(Rule(words, concept.label, *record), rows, *weights)

    def _recorded(self, label: str, regions: list[Conjunction]) -> Iterable[Risk]:
        members, covered = self._members(label), self._conditions.covered
        elsewhere = ~self._given.get(label, 0)
        for region in regions:
            elsewhere &= ~covered(region)
        for region in regions:
            rows = covered(region)
            yield Risk(
                worded(self._conditions, region, midway=True),
                label,
                covers=self._count(rows),
                rate=self._rate(members, rows),
                share=self._rate(rows, members),
                base_rate=self._rate(members, -1),
                elsewhere=self._rate(members, elsewhere),
            )

    def _default_for(self, unmatched: int) -> str:
        """The label of a row that meets no rule."""
        table, sample = self._table, self._sample
        assert table.target
        if table.positive is not None:
            always = () in self._concepts[0].rules
            return table.positive if always else table.target.opposite(table.positive)
        rows = flagged(unmatched, len(table))
        left = np.bincount(sample.labels[rows], minlength=len(table.classes)) * sample.weights
        return table.classes[int(np.lexsort((-sample.sizes(), -left))[0])]

    def _weights(self) -> dict[str, float]:
        """For each class that does not weigh the same as the rest, the ratio."""
        return {c.label: c.weights[0] / c.weights[1] for c in self._concepts if min(c.weights) < 1}

    def _needed(self, columns: Sequence[Attribute], hypotheses: list[Hypothesis]) -> Selection:
        """Only the columns that these test, with only the values that they name."""
        values: dict[str, set[str]] = {}
        for hypothesis in hypotheses:
            for name, constraint in hypothesis.items():
                values.setdefault(name, set()).update(named(constraint))
        table, attributes, codes = self._table, list(columns), {}
        for i, name in enumerate(column.name for column in columns):
            if name in values:
                attributes[i] = kept = table.attributes[table.index[name]].without_numbers()
                codes[i] = kept.codes_of([] if kept.closed else [*values[name]]).tolist()
        own = Selection.of(columns)
        return Selection.at(attributes, own.places, own.width).needing(codes)

    def _members(self, label: str) -> int:
        """The rows that have a label, which may be `not` and the positive one."""
        table = self._table
        if table.positive is not None and label != table.positive:
            return self._conditions.everything ^ self._members(table.positive)
        return bitset(table.labelled(label))

    def _count(self, rows: int) -> int:
        """How many of the user's rows these are."""
        return (rows & self._sample.originals).bit_count()

    def _rate(self, some: int, rows: int) -> float:
        rows &= self._conditions.everything
        return (some & rows).bit_count() / max(1, rows.bit_count())
