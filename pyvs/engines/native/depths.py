"""Menus without a bitset for each bound, so that memory follows the rows.

A *chain* is an end of an interval, or else one entry of a menu. Each negative has a *depth* on it,
and a *bound* excludes the negatives up to a depth.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pyvs.bits import bitset, flagged, places
from pyvs.engines.native.layout import Layout
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import Codes, Flags
from pyvs.language.menus import Menus


class Chain(NamedTuple):
    """Other chains are named by their numbers, which are in the order that breaks ties."""

    owner: Menus
    menu: int
    #: Its entry there, or 0 if it is an end.
    entry: int
    depths: Codes
    #: The least depth that no bound excludes.
    reach: int
    #: The chains just above it; and, as a bitset, it and those that cannot be chosen with it.
    parents: list[int]
    rivals: int


class Chains(list[Chain]):
    """A layout's chains. The negatives that the fewest of them can exclude come first."""

    def __init__(self, layout: Layout) -> None:
        self._attributes, self.negatives = layout.attributes, layout.negatives
        for own in layout.menus:
            self += list(_chains(own, len(self)))
        reached = (chain.depths < chain.reach for chain in self)
        order = sum(reached, np.zeros(self.negatives, np.int32)).argsort(kind="stable")
        self[:] = [chain._replace(depths=chain.depths.take(order)) for chain in self]
        #: For each chain, the negatives that its tightest bound excludes.
        self.excludes = [bitset(chain.depths < chain.reach) for chain in self]

    def near(self, chosen: int, allowed: int) -> Flags:
        """The negatives that may fix a bound, given the chosen chains and some of those allowed.

        A chain must exclude what no other can, and so all that lie further out.
        """
        once = twice = 0
        for c in places(chosen | allowed):
            once, twice = once | self.excludes[c], twice | once & self.excludes[c]
        near = np.ones(self.negatives, bool)
        for c in places(chosen):
            if alone := self.excludes[c] & ~twice:
                depths = self[c].depths
                near &= depths >= depths[flagged(alone, self.negatives)].max()
        return near

    def useful(self, chosen: int, allowed: int) -> int:
        """The allowed chains that are worth adding; none if a chosen one is of no use."""
        near = bitset(self.near(chosen, allowed))
        able = sum(1 << c for c in places(chosen | allowed) if self.excludes[c] & near)
        return 0 if chosen & ~able else allowed & able

    def usual(self, condition: tuple[int, int]) -> tuple[int, int]:
        """Either end of a real number can say "is known". In G, the lower end does."""
        c, bound = condition
        return (
            (c - self[c].menu, 0) if not bound and self[c].owner.attribute.infinite else condition
        )

    def spelled(self, conditions: Iterable[tuple[int, int]]) -> Hypothesis | None:
        """The hypothesis with these chains and bounds; None if they leave an attribute no value."""
        choices: dict[Menus, list[int]] = {}
        for c, bound in conditions:
            owner, menu, entry = self[c][:3]
            choice = choices.setdefault(owner, [0] * len(owner.ends or owner.menus))
            choice[menu] = entry or int(owner.ends[menu].cuts.searchsorted(bound + 1))
        constraints = {}
        for owner, choice in choices.items():
            if (constraint := next(iter(owner.constraints(choice)), None)) is None:
                return None
            constraints[owner.attribute.name] = constraint
        return Hypothesis(constraints, self._attributes)


def _chains(own: Menus, first: int) -> Iterator[Chain]:
    for m, (depths, cuts) in enumerate(own.ends):
        yield Chain(own, m, 0, depths, int(cuts[-2]), [], 1 << first + m)
    for m, menu in enumerate(() if own.ends else own.menus):
        numbers = {entry: c for c, entry in enumerate(menu.order, first)}
        rivals = (1 << len(numbers)) - 1 << first
        for entry in menu.order:
            depths = (~flagged(menu.excludes[entry], len(own.negatives))).view(np.int8)
            parents = [numbers[parent] for parent in menu.parents[entry] if parent]
            yield Chain(own, m, entry, depths, 1, parents, rivals)
        first += len(numbers)
