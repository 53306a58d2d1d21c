"""The first members of G where intervals have many bounds, in memory that follows the rows.

A *chain* is an end of an interval, or else one entry of a menu. Each negative has a depth on it,
and a *bound* excludes the negatives up to a depth. A member of G, or *box*, bounds some chains,
its *support*, each at the depth of a *witness*: a negative that nothing else excludes.

Whether some chains can exclude every negative depends only on their tightest bounds. So supports
are found first, the shortest first, and then the boxes of each, among the few negatives near it.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np

from pyvs.bits import bitset, flagged, places, rising
from pyvs.deadline import Deadline
from pyvs.engines import protocol
from pyvs.engines.native.layout import Layout
from pyvs.engines.native.supports import Supports
from pyvs.engines.protocol import Listing
from pyvs.errors import OutOfTime
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import Codes, Flags
from pyvs.language.menus import Menus

#: With more bounds than these, in all and for each chain, this search beats that of `shortest`.
MANY, LONG = 1000, 4
#: How many supports are found greedily, to have some boxes if the time runs out.
GUESSES = 32

#: Each chain with its bound, rising. Boxes of one length sort in the order that breaks ties.
Box: TypeAlias = tuple[tuple[int, int], ...]


class Chain(NamedTuple):
    """Where a chain comes from: a menu of an attribute, and an entry unless it is an end."""

    owner: Menus
    menu: int
    entry: int = 0


def suits_boxes(layout: Layout) -> bool:
    """Whether the constraints that still fit are many, and mostly bounds of intervals."""
    ends = sum(len(own.ends) for own in layout.menus)
    bounds = sum(own.entries for own in layout.menus if own.ends)
    others = sum(own.entries for own in layout.menus) - bounds
    fits = 8 * others * layout.negatives <= protocol.MOST_PAIRS  # their depths take a byte each
    return fits and bounds > max(MANY, LONG * (ends + others))


def shortest_boxes(layout: Layout, limit: int, deadline: Deadline) -> Listing:
    """At most `limit` members of G. When time runs out, the first of those that were found."""
    search, proved = Search(layout, limit + 1), False
    with suppress(OutOfTime):
        search.guess(deadline)
    with suppress(OutOfTime):
        search.prove(deadline)
        proved = True
    members = [h for _, _, h in search.best]
    return Listing(members[:limit], proved and len(members) <= limit, proved)


class Search:
    """A layout as chains, and the first boxes that have been found."""

    def __init__(self, layout: Layout, wanted: int) -> None:
        self._attributes, self._wanted = layout.attributes, wanted
        self.best: list[tuple[int, Box, Hypothesis]] = []
        self._chains: list[Chain] = []
        #: For each chain: the chains just above it; and its depths, up to the first out of reach.
        self._parents: list[list[int]] = []
        lines: list[Codes] = []
        reach, rivals = [], []
        for own in layout.menus:
            for m, (depths, cuts) in enumerate(own.ends):
                rivals.append(1 << len(lines))
                self._chains.append(Chain(own, m))
                self._parents.append([])
                lines.append(depths)
                reach.append(cuts[-2])
            for m, menu in enumerate(() if own.ends else own.menus):
                number = {entry: c for c, entry in enumerate(menu.order, len(lines))}
                rivals += [sum(1 << c for c in number.values())] * len(number)
                for entry in menu.order:
                    self._chains.append(Chain(own, m, entry))
                    self._parents.append([number[p] for p in menu.parents[entry] if p])
                    lines.append((~flagged(menu.excludes[entry], layout.negatives)).view(np.int8))
                    reach.append(1)
        self._reach = np.array(reach)
        excluded = [line < int(most) for line, most in zip(lines, reach, strict=True)]
        order = sum(excluded, np.zeros(layout.negatives, np.int32)).argsort(kind="stable")
        self._depths = [line.take(order) for line in lines]
        self._excludes = [bitset(flags.take(order)) for flags in excluded]
        self._supports = Supports(self._excludes, rivals, layout.negatives)
        self._negatives = layout.negatives

    def guess(self, deadline: Deadline) -> None:
        """Find the boxes of some short supports: one box, however late it is."""
        strongest = sorted(range(len(self._chains)), key=lambda c: -self._excludes[c].bit_count())
        found = []
        with suppress(OutOfTime):
            soon = Deadline(0.1)
            for start in strongest[:GUESSES]:
                if (support := self._supports.greedy(start, self._parents)) is not None:
                    found.append(support)
                    soon.check()
        moment = Deadline(max(deadline.left, 0.25))
        for support in sorted(dict.fromkeys(found), key=int.bit_count):
            self._gather(support, moment)

    def prove(self, deadline: Deadline) -> None:
        """Try every support that could have one of the first boxes."""
        supports = self._supports
        for length in count(1):
            supports.longer = False
            for start in range(len(self._chains)):
                if self._is_late(length, ((start, -1),)):
                    return
                for support in supports.of_length(start, length, self._useful, deadline):
                    self._gather(support, deadline)
            if not supports.longer:
                return

    def _is_late(self, length: int, box: Box) -> bool:
        return len(self.best) == self._wanted and (length, box) > self.best[-1][:2]

    def _gather(self, support: int, deadline: Deadline) -> None:
        for box in self._boxes(support, deadline):
            box = tuple(map(self._usual, box))
            place = bisect_left(self.best, key := (len(box), box))
            if (place == len(self.best) or self.best[place][:2] != key) and (h := self._spell(box)):
                self.best.insert(place, (*key, h))
                del self.best[self._wanted :]

    def _near(self, chosen: int, allowed: int) -> Flags:
        """The negatives that may be witnesses in a box of the chosen chains and some allowed ones.

        A chain must exclude what no other can, and so all that lie further out.
        """
        once = twice = 0
        for c in places(chosen | allowed):
            once, twice = once | self._excludes[c], twice | once & self._excludes[c]
        near = np.ones(self._negatives, bool)
        for c in places(chosen):
            if alone := self._excludes[c] & ~twice:
                depths = self._depths[c]
                near &= depths >= depths[flagged(alone, self._negatives)].max()
        return near

    def _useful(self, chosen: int, allowed: int) -> int:
        near = bitset(self._near(chosen, allowed))
        able = sum(1 << c for c in places(chosen | allowed) if self._excludes[c] & near)
        return 0 if chosen & ~able else allowed & able

    def _boxes(self, support: int, deadline: Deadline) -> Iterator[Box]:
        """In order, the boxes that bound just these chains, while they are among the first."""
        chains, near = list(places(support)), np.flatnonzero(self._near(support, 0))
        depths = np.array([self._depths[c].take(near) for c in chains])

        def bounds(
            box: Box, covered: Codes, witnesses: list[Codes], reach: Codes
        ) -> Iterator[tuple[Box, Codes, list[Codes], Codes]]:
            """Each way to bound the next chain. The chains from it on must spare a witness."""
            rest, c = depths[len(box) :], chains[len(box)]
            for some in witnesses:
                reach = np.minimum(reach, rest[:, some].max(axis=1, initial=0))
            left = rest[:, covered]
            own, can = left[0], left < reach[:, None]
            if not can.any(axis=1).all():
                return
            least = own[~can[1:].any(axis=0)].max(initial=0)
            for bound in rising(own[can[0] & (own >= least)]).tolist():
                if self._is_late(len(chains), longer := (*box, (c, bound))):
                    return
                new = covered[own == bound]
                kept = [some[rest[0, some] > bound] for some in witnesses if len(some) > 1]
                kept += [new[self._depths[p][near[new]] > 0] for p in self._parents[c]] or [new]
                if all(map(len, kept)):
                    yield longer, covered[own > bound], kept, reach[1:]

        stack = [bounds((), np.arange(len(near)), [], self._reach[chains])]
        while stack:
            if self.best:
                deadline.check()
            if (state := next(stack[-1], None)) is None:
                stack.pop()
            elif len(stack) < len(chains):
                stack.append(bounds(*state))
            else:
                yield state[0]

    def _usual(self, condition: tuple[int, int]) -> tuple[int, int]:
        """Either end of a real number can say "is known". In G, the lower end does."""
        c, bound = condition
        owner, menu, _ = self._chains[c]
        return (c - menu, 0) if owner.attribute.infinite and not bound else condition

    def _spell(self, box: Box) -> Hypothesis | None:
        """None if the conditions on some attribute leave no value."""
        choices: dict[Menus, list[int]] = {}
        for c, bound in box:
            owner, menu, entry = self._chains[c]
            choice = choices.setdefault(owner, [0] * len(owner.ends or owner.menus))
            choice[menu] = entry or int(owner.ends[menu].cuts.searchsorted(bound + 1))
        constraints = {}
        for owner, choice in choices.items():
            if (constraint := next(iter(owner.constraints(choice)), None)) is None:
                return None
            constraints[owner.attribute.name] = constraint
        return Hypothesis(constraints, self._attributes)
