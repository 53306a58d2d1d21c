"""Weighted counts of the consistent choices."""

from __future__ import annotations

from collections.abc import Sequence

from pyvs.engines.native.budget import Budget
from pyvs.engines.protocol import Problem, Weighting
from pyvs.errors import OutOfTime


def counts(
    problem: Problem, weightings: Sequence[Weighting], seconds: float | None = None
) -> list[int | None]:
    """For each weighting, the sum over consistent choices of the product of their weights."""
    budget = Budget(seconds)
    totals: list[int | None] = []
    try:
        for weighting in weightings:
            totals.append(_count(problem, weighting, budget))
    except OutOfTime:
        pass
    return totals + [None] * (len(weightings) - len(totals))


def _count(problem: Problem, weighting: Weighting, budget: Budget) -> int:
    dues = [(1 << problem.negatives) - 1]
    for menu in reversed(problem.menus):
        due = dues[-1]
        for excluded in menu.excludes:
            due &= ~excluded
        dues.append(due)
    dues.pop()
    frontier = {(1 << problem.negatives) - 1: 1}
    for menu, weights, due in zip(problem.menus, weighting, reversed(dues), strict=True):
        following: dict[int, int] = {}
        for covered, ways in frontier.items():
            budget.check()
            for excluded, weight in zip(menu.excludes, weights, strict=True):
                left = covered & ~excluded
                if weight and not left & due:
                    following[left] = following.get(left, 0) + ways * weight
        frontier = following
    return frontier.get(0, 0)
