"""A table as menus to choose from, and choices as hypotheses and counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, compress
from math import prod
from typing import Any

import numpy as np

from pyvs.deadline import Deadline
from pyvs.engines import protocol
from pyvs.engines.native import counting
from pyvs.engines.native.choices import Again, consistent, product
from pyvs.engines.native.parts import Batch, Part, Problem, split
from pyvs.language.hypothesis import Hypothesis, packed
from pyvs.language.menus import Menu, Menus, Weights
from pyvs.language.summary import distinct_rows
from pyvs.language.table import Table


class Layout:
    """The menus on which hypotheses that cover a table's positives can still differ."""

    def __init__(self, table: Table) -> None:
        positive = table.labelled(table.concept())
        self.attributes, self.has_positive = table.attributes, bool(positive.any())
        self.negatives = len(table) - int(positive.sum())
        #: Each attribute's menus.
        self.menus = table.menus()
        self._counted: dict[Problem, dict[Weights, int]] = {}

    @cached_property
    def _runs(self) -> list[tuple[range, Menus]]:
        """The attributes that have menus, each with their places in a choice."""
        protocol.must_fit(self.menus, self.negatives)
        used = [own for own in self.menus if own.entries]
        ends = accumulate(len(own.menus) for own in used)
        return [
            (range(end - len(own.menus), end), own) for end, own in zip(ends, used, strict=True)
        ]

    @cached_property
    def _owners(self) -> list[tuple[range, Menus]]:
        """For each place in a choice, the places and the menus of its attribute."""
        return [run for run in self._runs for _ in run[0]]

    @cached_property
    def problem(self) -> Problem:
        """What the search for G is asked."""
        return self._problem(menu for _, own in self._runs for menu in own.menus)

    @cached_property
    def parts(self) -> list[Part]:
        """The independent parts of `problem`."""
        return split(self.problem)

    @cached_property
    def _counted_parts(self) -> list[Part]:
        counted = self._problem(menu for _, own in self._runs for menu in own.counted)
        return self.parts if counted == self.problem else split(counted)

    def _problem(self, menus: Iterable[Menu]) -> Problem:
        linked = tuple(run for run in self._runs if run[1].may_be_empty)
        return Problem(tuple(menus), self.negatives, linked)

    def loosest(self, batch: Batch) -> Iterator[Hypothesis]:
        """For each choice, the most general hypothesis that it stands for."""

        def spell(row: int) -> Hypothesis:
            choice = batch[row].tolist()
            constraints: dict[str, Any] = {}
            for run, own in compress(self._owners, choice):
                if (name := own.attribute.name) not in constraints:
                    constraints[name] = next(iter(own.constraints(choice[run.start : run.stop])))
            return Hypothesis(constraints, self.attributes)

        return packed(spell, len(batch))

    def members(self) -> Iterator[Hypothesis]:
        """Every consistent hypothesis but ⊥."""
        offers = [[*enumerate(~bits for bits in menu.excludes)] for menu in self.problem.menus]
        names = [own.attribute.name for _, own in self._runs]
        for choice in consistent(offers, (1 << self.negatives) - 1):
            factors = [Again(own.constraints, choice[r.start : r.stop]) for r, own in self._runs]
            for row in product(factors):
                pairs = zip(names, row, strict=True)
                yield Hypothesis({n: c for n, c in pairs if c is not None}, self.attributes)

    def size(self, deadline: Deadline) -> int | None:
        """How many hypotheses of a finite space are consistent."""
        weights = tuple(menu.weights for _, own in self._runs for menu in own.counted)
        [count] = self.counts([weights], deadline)
        empty = prod(map(sum, weights)) - prod(own.size for _, own in self._runs)
        return None if count is None else count - empty + (not self.has_positive)

    def counts(self, weightings: Sequence[Weights], deadline: Deadline) -> list[int | None]:
        """The consistent choices under each weighting of all the menus; None if out of time."""
        factors: list[list[int | None]] = [[1] * len(weightings)]
        for places, problem in self._counted_parts:
            own = [tuple(weights[m] for m in places) for weights in weightings]
            factors.append(self._part_counts(problem, own, deadline))
        return [None if None in row else prod(row) for row in zip(*factors, strict=True)]

    def votes(self, rows: Table, deadline: Deadline) -> list[int | None]:
        """For each row, how many hypotheses must cover it. Each part counts its own cases once."""

        @cache
        def groups(own: Menus) -> Batch:
            if (i := rows.index.get(own.attribute.name)) is None:
                return np.zeros(len(rows), np.int8)
            return np.asarray(np.append(own.groups(rows.attributes[i].values), 0)[rows.codes[i]])

        weights = cache(lambda own, group: own.covering([group])[0])
        total, counted = np.ones(len(rows), object), np.ones(len(rows), bool)
        for places, problem in self._counted_parts:
            owners = [(self._owners[m][1], m - self._owners[m][0].start) for m in places]
            first, alike = distinct_rows((groups(own) for own, _ in owners), len(rows))
            lines = np.array([groups(own)[first] for own, _ in owners])
            cases = lines.reshape(len(owners), len(first)).T
            counts = np.full(len(first), -1, object)
            for start in range(0, len(first), 1024):
                weightings = [
                    tuple(
                        weights(own, group)[j] for (own, j), group in zip(owners, row, strict=True)
                    )
                    for row in cases[start : start + 1024].tolist()
                ]
                found = self._part_counts(problem, weightings, deadline)
                counts[start : start + 1024] = [-1 if count is None else count for count in found]
                if deadline.passed:
                    break
            counted &= (counts >= 0)[alike]
            total *= counts[alike]
        total[~counted] = None
        return list(total.tolist())

    def _part_counts(
        self, problem: Problem, weightings: Sequence[Weights], deadline: Deadline
    ) -> list[int | None]:
        """Counts are remembered, and shared between parts that are alike."""
        known = self._counted.setdefault(problem, {})
        if len(known) > 200_000:
            known.clear()
        new = [weights for weights in dict.fromkeys(weightings) if weights not in known]
        if new and not deadline.passed:
            counts = counting.counts(problem, new, deadline)
            known.update((w, n) for w, n in zip(new, counts, strict=True) if n is not None)
        return [known.get(weights) for weights in weightings]
