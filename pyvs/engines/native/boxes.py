"""G where intervals have too many bounds for the search of `general`.

A member of G, or *box*, bounds some chains, its *support*, each at the depth of a *witness*: a
negative that nothing else excludes. Whether some chains can exclude every negative depends only on
their tightest bounds. So supports are found first, and then the boxes of each, among the few
negatives that are near it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from typing import TypeAlias

import numpy as np

from pyvs.bits import places, rising
from pyvs.deadline import Deadline
from pyvs.engines import protocol
from pyvs.engines.native.depths import Chains
from pyvs.engines.native.layout import Layout
from pyvs.engines.native.supports import Supports
from pyvs.engines.protocol import Listing
from pyvs.errors import OutOfTime
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import Codes

#: With more bounds than these, in all and for each chain, boxes give the first members sooner.
MANY, LONG = 1000, 4
#: To list all of G they are slower, and serve only past this many.
VERY_MANY = 16_000
#: How many supports are found greedily, to have some boxes if the time runs out.
GUESSES = 32

#: Each chain with its bound, rising. Boxes of one length sort in the order that breaks ties.
Box: TypeAlias = tuple[tuple[int, int], ...]


def suits_boxes(layout: Layout, many: int) -> bool:
    """Whether the constraints that still fit are many, and mostly bounds of intervals."""
    ends = sum(len(own.ends) for own in layout.menus)
    bounds = sum(own.entries for own in layout.menus if own.ends)
    others = sum(own.entries for own in layout.menus) - bounds
    fits = 8 * others * layout.negatives <= protocol.MOST_PAIRS  # their depths take a byte each
    return fits and bounds > max(many, LONG * (ends + others))


def all_boxes(layout: Layout) -> Iterator[Hypothesis]:
    """G, in any order."""
    chains = Chains(layout)
    for support in Supports(chains):
        for box in filter(None, _boxes(chains, support, None)):
            if box == tuple(map(chains.usual, box)) and (h := chains.spelled(box)) is not None:
                yield h


def shortest_boxes(layout: Layout, limit: int, deadline: Deadline) -> Listing:
    """At most `limit` members of G. When time runs out, the first of those that were found."""
    best, proved = Best(Chains(layout), limit + 1), False
    with suppress(OutOfTime):
        best.guess(deadline)
    with suppress(OutOfTime):
        best.prove(deadline)
        proved = True
    members = [h for _, _, h in best.found]
    return Listing(members[:limit], proved and len(members) <= limit, proved)


class Best:
    """The first boxes that have been found so far."""

    def __init__(self, chains: Chains, wanted: int) -> None:
        self._chains, self._supports, self._wanted = chains, Supports(chains), wanted
        self.found: list[tuple[int, Box, Hypothesis]] = []

    def guess(self, deadline: Deadline) -> None:
        """Find the boxes of some short supports: one box, however late it is."""
        supports, soon = set(), Deadline(0.1)
        for support in islice(self._supports.greedy(), GUESSES):
            supports.add(support)
            if soon.passed:
                break
        moment = Deadline(max(deadline.left, 0.25))
        for support in sorted(supports, key=int.bit_count):
            self._gather(support, moment)

    def prove(self, deadline: Deadline) -> None:
        """Try every support that could have one of the first boxes."""
        for length in count(1):
            self._supports.longer = False
            for start in range(len(self._chains)):
                if (last := self._last(length)) is not None and last < ((start, -1),):
                    return
                for support in self._supports.of_length(start, length, deadline):
                    self._gather(support, deadline)
            if not self._supports.longer:
                return

    def _last(self, length: int) -> Box | None:
        """What a box of this length must come before, if anything, to be among the first."""
        if len(self.found) < self._wanted or length < self.found[-1][0]:
            return None
        return self.found[-1][1] if length == self.found[-1][0] else ()

    def _gather(self, support: int, deadline: Deadline) -> None:
        found, length = self.found, support.bit_count()
        if (last := self._last(length)) == ():
            return
        for box in _boxes(self._chains, support, last):
            if box:
                box = tuple(map(self._chains.usual, box))
                if (place := bisect_left(found, (length, box))) == self._wanted:
                    return
                new = place == len(found) or found[place][1] != box
                if new and (h := self._chains.spelled(box)) is not None:
                    found.insert(place, (length, box, h))
                    del found[self._wanted :]
            if found:
                deadline.check()


def _boxes(chains: Chains, support: int, last: Box | None) -> Iterator[Box | None]:
    """In order, up to `last`, the boxes that bound just these chains; None at each dead end."""
    numbers, near = list(places(support)), np.flatnonzero(chains.near(support, 0))
    depths = np.array([chains[c].depths.take(near) for c in numbers])

    def bounds(
        box: Box, covered: Codes, witnesses: list[Codes], reach: Codes
    ) -> Iterator[tuple[Box, Codes, list[Codes], Codes]]:
        """Each way to bound the next chain. It and the rest must spare a witness of each bound."""
        rest, c = depths[len(box) :], numbers[len(box)]
        for some in witnesses:
            reach = np.minimum(reach, rest[:, some].max(axis=1))
        left = rest[:, covered]
        own, can = left[0], left < reach[:, None]
        if not can.any(axis=1).all():
            return
        least = own[~can[1:].any(axis=0)].max(initial=0)
        for bound in rising(own[can[0] & (own >= least)]).tolist():
            longer, level = (*box, (c, bound)), covered[own == bound]
            if last is not None and longer > last:
                return
            # The reach already spares a lone witness. An entry needs one for each parent.
            kept = [some[rest[0, some] > bound] for some in witnesses if len(some) > 1]
            kept += [level[chains[p].depths[near[level]] > 0] for p in chains[c].parents] or [level]
            if all(map(len, kept)):
                yield longer, covered[own > bound], kept, reach[1:]

    stack = [bounds((), np.arange(len(near)), [], np.array([chains[c].reach for c in numbers]))]
    while stack:
        if (state := next(stack[-1], None)) is None:
            stack.pop()
            yield None
        elif len(stack) < len(numbers):
            stack.append(bounds(*state))
        else:
            yield state[0]
