"""Find-S (Mitchell, "Machine Learning", 1997, table 2.3) and its dual, with every alternative."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from pyvs.engines.native.hypotheses import BOTTOM, Example, Hypotheses, Vector


def find_s(space: Hypotheses) -> Iterator[Vector]:
    """Each distinct result of generalising ⊥ minimally at each positive that it misses."""
    positives = [example for example in space.examples if example.positive]
    return _results(space, BOTTOM, positives, space.generalisations)


def dual_find_s(space: Hypotheses) -> Iterator[Vector]:
    """Each distinct result of specialising the top minimally at each negative that it covers."""

    def specialisations(h: Vector, negative: Example) -> Iterator[Vector]:
        steps = space.least_specialisations(h, negative)
        return chain([next(steps, BOTTOM)], steps)

    negatives = [example for example in space.examples if not example.positive]
    return _results(space, space.top, negatives, specialisations)


def _results(
    space: Hypotheses,
    start: Vector,
    examples: list[Example],
    revisions: Callable[[Vector, Example], Iterable[Vector]],
) -> Iterator[Vector]:
    """Revise a hypothesis at each example that it gets wrong, in every way, depth first."""
    # A revision stays right about the examples before it, so its future depends on it alone.
    seen: set[Vector] = set()
    stack = [(0, iter([start]))]
    while stack:
        first, untried = stack[-1]
        for h in untried:
            if h in seen:
                continue
            seen.add(h)
            for i in range(first, len(examples)):
                if space.covers(h, examples[i]) != examples[i].positive:
                    stack.append((i + 1, iter(revisions(h, examples[i]))))
                    break
            else:
                yield h
            break
        else:
            stack.pop()
