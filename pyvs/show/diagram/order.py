"""The general-to-specific order among a few things, and the edges of its Hasse diagram."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from pyvs.language.attributes import Attribute, Taxonomic
from pyvs.language.hypothesis import NOTHING, Constraint, Hypothesis, Interval


def above(hypotheses: Sequence[Hypothesis], attributes: Sequence[Attribute]) -> list[int]:
    """For each hypothesis, those that are at least as general, as a bitset."""
    ancestors: dict[tuple[str, Constraint], set[Constraint]] = {}
    for attribute in attributes:
        if isinstance(attribute, Taxonomic):
            nodes = list({str(h[attribute.name]) for h in hypotheses if attribute.name in h})
            bits = attribute.taxonomy.above(nodes, nodes)
            for node in nodes:
                ancestors[attribute.name, node] = {nodes[i] for i in _places(bits[node])}

    def covers(name: str, wide: Constraint, narrow: Constraint | None) -> bool:
        if isinstance(wide, Interval) and isinstance(narrow, Interval):
            low = (wide.low, not wide.low_closed) <= (narrow.low, not narrow.low_closed)
            return low and (wide.high, wide.high_closed) >= (narrow.high, narrow.high_closed)
        return narrow is not None and wide in ancestors.get((name, narrow), [narrow])

    def is_above(upper: Hypothesis, lower: Hypothesis) -> bool:
        if upper is NOTHING or lower is NOTHING:
            return lower is NOTHING
        return all(covers(name, wide, lower.get(name)) for name, wide in upper.items())

    return [sum(is_above(g, h) << i for i, g in enumerate(hypotheses)) for h in hypotheses]


def hasse_edges(uppers: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The places `(upper, lower)` with nothing between them, given the bitsets of an order."""
    strictly = [bits & ~(1 << i) for i, bits in enumerate(uppers)]
    for lower, bits in enumerate(strictly):
        beyond = reduce(or_, (strictly[upper] for upper in _places(bits)), 0)
        yield from ((upper, lower) for upper in _places(bits & ~beyond))


def _places(bits: int) -> list[int]:
    return [i for i in range(bits.bit_length()) if bits >> i & 1]
