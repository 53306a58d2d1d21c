"""G for any menus, depth first.

This is MMCS (Murakami and Uno, "Efficient algorithms for dualizing large-scale hypergraphs",
2014) carried from sets to partial orders: take a negative that is still covered, try each
minimal specialisation that excludes it, and drop a branch once one of its entries is needless.
"""

from __future__ import annotations

from collections.abc import Iterator

from pyvs.engines.native.budget import Budget, batches
from pyvs.engines.native.forest import Forest
from pyvs.engines.protocol import Batch, Problem

#: How many of the covered negatives are compared to find one with few specialisations.
SAMPLE = 16


def general(
    problem: Problem, longest: int | None = None, seconds: float | None = None
) -> Iterator[Batch]:
    """The consistent choices that no step to a parent leaves consistent."""
    budget = Budget(seconds)
    longest = len(problem.menus) if longest is None else longest
    yield from batches(_search(Forest(problem), longest), budget)


def _search(forest: Forest, longest: int) -> Iterator[list[int] | None]:
    """The members of G, with None at each step in between."""
    width = forest.negatives
    if not width:
        yield forest.choice({})
        return
    everything = (1 << width) - 1
    # A state: the node chosen in each menu that has left its top; the negatives that none of
    # them excludes, and that just one does; the nodes still allowed, and those to try next.
    chosen: dict[int, int] = {}
    allowed = (1 << len(forest.entry)) - 1
    stack = [(chosen, everything, 0, allowed, _fewest_steps(forest, everything, allowed))]
    while stack:
        chosen, covered, once, allowed, untried = stack.pop()
        if not untried:
            continue
        node = untried.bit_length() - 1
        subtree = (1 << forest.end[node]) - (1 << node)
        # Later branches may not reach this node's subtree, so no member is found twice.
        stack.append((chosen, covered, once, allowed & ~subtree, untried ^ (1 << node)))

        m = forest.menu[node]
        gained = forest.excludes[node] ^ (forest.excludes[chosen[m]] if m in chosen else 0)
        once = once & ~gained | covered & gained
        covered &= ~gained
        chosen = {**chosen, m: node}
        state = once | covered << width
        if len(chosen) > longest or not all(
            state & need for other in chosen.values() for need in forest.needs[other]
        ):
            yield None
        elif not covered:
            yield forest.choice(chosen)
        else:
            allowed &= ~forest.nodes_of(m) | subtree ^ (1 << node)
            stack.append((chosen, covered, once, allowed, _fewest_steps(forest, covered, allowed)))
            yield None


def _fewest_steps(forest: Forest, covered: int, allowed: int) -> int:
    """The allowed steps that exclude some covered negative, chosen for having few."""
    best, fewest = 0, len(forest.entry) + 1
    for _ in range(SAMPLE):
        negative = covered.bit_length() - 1
        steps = forest.steps(negative) & allowed
        if (count := steps.bit_count()) < fewest:
            best, fewest = steps, count
        covered ^= 1 << negative
        if fewest < 2 or not covered:
            break
    return best
