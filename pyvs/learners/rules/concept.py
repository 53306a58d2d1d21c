"""One class against the rest, and the steps that every way of learning its rules shares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import accumulate
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyvs.bits import first, words
from pyvs.errors import OutOfTime
from pyvs.learners.beam import Beam
from pyvs.learners.budget import Budget
from pyvs.learners.conditions import (
    AMONG,
    FROM,
    IS,
    Condition,
    Conditions,
    Conjunction,
    among,
    including,
    without,
)


@dataclass
class Concept:
    """The rows to tell apart, and the best rules so far, which a search replaces as it goes."""

    label: str
    beam: Beam
    #: The places of the positives, which lie together.
    places: range
    #: What a positive and a negative each weigh.
    weights: tuple[float, float] = (1, 1)
    rules: list[Conjunction] = field(default_factory=list)
    #: Whether the rules cover no negative, and every positive that such rules can cover.
    exact: bool = False
    #: No exact rules have fewer conditions than this.
    bound: int = 0
    #: Whether more time would change nothing.
    finished: bool = False
    #: Whether some rules were made from single rows, for want of time.
    hasty: bool = False

    @property
    def conditions(self) -> Conditions:
        """The conditions that the rules are made of."""
        return self.beam.conditions

    @cached_property
    def positives(self) -> int:
        """The rows of the class."""
        return ((1 << len(self.places)) - 1) << self.places.start

    @cached_property
    def negatives(self) -> int:
        """The other rows."""
        return self.conditions.everything ^ self.positives

    @property
    def rows(self) -> float:
        """What all the rows weigh."""
        return self.weight(self.conditions.everything)

    def weight(self, rows: int) -> float:
        """What some rows weigh."""
        positive, negative = self.weights
        p = (rows & self.positives).bit_count()
        return positive * p + negative * (rows.bit_count() - p)

    def lead(self, rows: int) -> float:
        """By how much the positives among some rows outweigh the negatives."""
        return self.weight(rows & self.positives) - self.weight(rows & self.negatives)

    def weigh(self, odds: float) -> None:
        """Make a positive weigh so many times a negative."""
        self.weights = odds**0.5, odds**-0.5

    def length(self, rules: Iterable[Conjunction]) -> int:
        """The conditions in all."""
        return sum(map(self.conditions.length, rules))

    def afresh(self) -> Concept:
        """The same concept, with no rules yet."""
        return Concept(self.label, self.beam, self.places, self.weights)

    @property
    def optimal(self) -> bool:
        """Whether the rules are exact, and proved to have the fewest conditions."""
        return self.exact and self.length(self.rules) <= self.bound

    def covered(self, rules: Iterable[Conjunction]) -> int:
        """The rows that any of the rules covers."""
        rows = 0
        for rule in rules:
            rows |= self.conditions.covered(rule)
        return rows

    def errors(self, rules: Iterable[Conjunction]) -> float:
        """What the rows that the rules get wrong weigh."""
        return self.weight(self.covered(rules) ^ self.positives)

    def covered_after(self, rules: Sequence[Conjunction]) -> list[int]:
        """For each rule, the rows that the later ones cover."""
        covers = map(self.conditions.covered, reversed(rules))
        return list(accumulate(covers, or_, initial=0))[-2::-1]

    def irredundant(self, rules: Iterable[Conjunction]) -> list[Conjunction]:
        """The rules less those, longest first, whose positives the others cover."""
        rules = sorted(rules, key=self.conditions.length, reverse=True)
        kept, left = [], self.positives
        for rule, later in zip(rules, self.covered_after(rules), strict=True):
            if (rows := self.conditions.covered(rule)) & left & ~later:
                kept.append(rule)
                left &= ~rows
        return kept[::-1]

    def generalised(self, rule: Conjunction) -> Conjunction:
        """A maximally general rule above this one that covers no more negatives."""
        barred = self.negatives & ~self.conditions.covered(rule)
        for condition in rule:
            if not barred & self.conditions.covered(rest := without(rule, condition)):
                rule = rest
        for condition in rule:
            if condition.test != IS or condition.attribute in self.conditions.nodes:
                threats = barred & self.conditions.covered(without(rule, condition))
                rule = including(rule, self._loosest(condition, threats))
        return rule

    def joined(self, rules: Sequence[Conjunction]) -> list[Conjunction]:
        """The rules, with one for any that differ only in a column's values, if that is shorter."""
        conditions, joined = self.conditions, dict.fromkeys(rules)
        alike: dict[tuple[int, Conjunction], dict[Conjunction, int]] = {}
        for rule in rules:
            for c in rule:
                if conditions.sets(c.attribute):
                    alike.setdefault((c.attribute, without(rule, c)), {})[rule] = c.values
        for (attribute, rest), members in alike.items():
            parts, sets = [rule for rule in members if rule in joined], conditions.sets(attribute)
            values = reduce(or_, map(members.__getitem__, parts), 0)
            if len(parts) > 1 and sets and values != sets.whole:
                whole = including(rest, among(attribute, values))
                if conditions.length(whole) <= min(self.length(parts) - 1, self.beam.longest):
                    joined[whole] = None
                    for part in set(parts) - {whole}:
                        del joined[part]
        return list(joined)

    def plain(self, rules: Sequence[Conjunction]) -> list[Conjunction]:
        """The rules with `=` in place of any set of which a rule needs only one value."""
        conditions, taken, plain = self.conditions, 0, []
        for rule, later in zip(rules, self.covered_after(rules), strict=True):
            for condition in rule:
                if condition.test == AMONG:
                    needed = conditions.covered(rule) & self.positives & ~(taken | later)
                    codes = conditions.support(condition.attribute, needed).nonzero()[0]
                    if len(codes) == 1:
                        rule = including(rule, Condition(condition.attribute, IS, int(codes[0])))
            plain.append(rule := self.generalised(rule))
            taken |= conditions.covered(rule)
        return plain

    def pure_rules(self, rules: Iterable[Conjunction], budget: Budget) -> Iterator[Conjunction]:
        """Rules that cover no negative, until they and those given cover all that they can.

        They are searched for while there is time, and then made the quick way, from single rows.
        """
        left, searching = self.positives & ~self.covered(rules), True
        while left:
            budget.check_overdue()
            rule = None
            if searching and budget.left:
                with suppress(OutOfTime):
                    rule = self.beam.best(left, self.negatives, _purity)
            if rule is None:
                self.hasty = not budget.left
                searching, rule = False, self._around(seed := first(left), left)
            if rule is None:
                left ^= 1 << seed
            else:
                yield (rule := self.generalised(rule))
                left &= ~self.conditions.covered(rule)
                budget.report(f"{self.label}: {left.bit_count():,} rows left to fit")

    def _around(self, seed: int, wanted: int) -> Conjunction | None:
        """A rule that covers this row and no negative, if any does."""
        conditions = self.conditions
        tightest = {c.slot: c for c in conditions.true_of(seed)}  # a row's own node comes last
        options, rule = list(tightest.values()), []
        if self.negatives & conditions.covered(options):
            return None
        covers = words([conditions.cover(option) for option in options], conditions.size)
        threats, kept = (covers & rows for rows in words([self.negatives, wanted], conditions.size))
        remaining = self.negatives.bit_count()
        while remaining:
            passed, gained = (np.bitwise_count(x).sum(1, np.uint32) for x in (threats, kept))
            chosen = np.where(passed < remaining, gained / (passed + 1), 0).argmax()
            rule.append(options[chosen])
            remaining = passed[chosen]
            threats, kept = _narrowed(threats, chosen), _narrowed(kept, chosen)
        return tuple(sorted(rule))

    def _loosest(self, condition: Condition, threats: int) -> Condition:
        """The most general form of a condition that is no longer, and keeps these rows out."""
        conditions, attribute = self.conditions, condition.attribute
        if condition.test == AMONG:
            sets = conditions.sets(attribute)
            assert sets
            barred = conditions.support(attribute, threats).nonzero()[0].tolist()
            widest = sets.whole & ~sum(1 << code for code in barred)
            runs = (run for run in sets.runs if condition.code & ~run == run & ~widest == 0)
            options = [condition.code, *runs, *([widest] if barred else [])]
            return among(attribute, min(options, key=lambda v: (sets.length(v), -v.bit_count())))
        if condition.test == IS:
            parents = conditions.nodes[attribute].parents
            while True:
                above = (condition._replace(code=node) for node in parents[condition.code])
                looser = next((c for c in above if not conditions.cover(c) & threats), None)
                if looser is None:
                    return condition
                condition = looser
        codes = conditions.known(attribute, threats)
        values = conditions.table.attributes[attribute].values
        inwards = 1 if condition.test == FROM else -1
        nearest = codes.max(initial=-1) if inwards > 0 else codes.min(initial=len(values))
        bound = condition._replace(code=int(nearest) + inwards)
        return bound._replace(code=bound.code + inwards) if conditions.is_top(bound) else bound


def _narrowed(sets: NDArray[np.uint64], line: np.intp) -> NDArray[np.uint64]:
    """What each line of words shares with one of them, less the words that are then empty."""
    used = sets[line].nonzero()[0]
    return np.asarray(sets.take(used, axis=1) & sets[line, used])


def _purity(p: Any, n: Any, bits: Any) -> Any:
    return np.where(n == 0, p / bits, -np.inf)
