"""The constraints on one attribute that cover every positive, in the form that a search takes.

They are a choice of one entry from each of a few menus: one for a value or a node, one for each
end of an interval. Each kind of attribute builds its own, in its own file.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from pyvs.bits import bitset

if TYPE_CHECKING:
    from pyvs.language.hypothesis import Constraint
    from pyvs.language.kinds.base import Codes, Flags

#: For each of some menus, a number for each entry.
Weights: TypeAlias = tuple[tuple[int, ...], ...]


class Menu(NamedTuple):
    """Entry 0 is the top, and excludes nothing. Each other comes after its parents."""

    #: For each entry, the negatives that it excludes, as a bitset.
    excludes: tuple[int, ...]
    parents: tuple[tuple[int, ...], ...]
    #: For each entry, how many constraints it stands for. One that stands for none is not in G.
    weights: tuple[int, ...]
    #: The entries but the top, in the order in which G is sorted.
    order: Sequence[int]


class End(NamedTuple):
    """A menu in which each entry is below the last, in a form that needs no bitsets."""

    #: How far in each negative lies.
    depths: Codes
    #: Entry `e` excludes the depths below `cuts[e]`. The last cut comes after the entries.
    cuts: Codes


class Menus:
    """An attribute's menus. As it stands there are none: only the top covers the positives.

    Values that the same constraints cover are one *group*. Only the top covers group 0.
    """

    #: How many entries there are in all, which is known before the menus are built.
    entries = 0
    #: Whether some choices stand for an empty constraint. Each excludes every negative.
    may_be_empty = False
    #: No more constraints than this cover any one value.
    most_votes = 1
    #: The menus of an interval, which may be too long to build.
    ends: Sequence[End] = ()

    def __init__(self, attribute: Any, negatives: Codes) -> None:
        self.attribute, self.negatives = attribute, negatives

    @cached_property
    def menus(self) -> list[Menu]:
        """The menus, in the order in which a hypothesis's conditions are sorted."""
        return []

    @property
    def counted(self) -> list[Menu]:
        """Menus that give the same counts, perhaps with fewer entries."""
        return self.menus

    def constraints(self, choice: Sequence[int]) -> Iterable[Constraint | None]:
        """What a choice of entries stands for, the most general first."""
        return [None]

    def filled(self, choices: Codes) -> Flags:
        """For each row of entries, whether it stands for some constraint that is not empty."""
        return np.ones(len(choices), bool)

    @property
    def size(self) -> int:
        """How many constraints there are, but for the empty ones."""
        return prod(sum(menu.weights) for menu in self.counted)

    def groups(self, values: Any) -> Codes:
        """The group of each of some values."""
        return np.zeros(len(values), np.int8)

    def alike(self, group: int) -> int:
        """A number that groups share only if what covers them excludes the same negatives."""
        return group

    def covering(self, groups: Sequence[int]) -> tuple[Weights, Weights]:
        """Weights for `counted`: of what covers all these groups, and of what covers any.

        The groups are rising. Those of several may be too few and too many, as bounds are.
        """
        return (), ()

    def peers(self, groups: Codes) -> Codes:
        """For each group, one that stands for it in a question, as they always get equal votes."""
        return groups

    @cached_property
    def asked(self) -> Sequence[int]:
        """The peers, rising, of the values that a question may use."""
        return list(np.unique(self._asked).tolist())

    def places(self, groups: Sequence[int]) -> Sequence[int]:
        """Where the values of a run of `asked` are in the attribute's `askable`, rising."""
        inside = (self._asked >= groups[0]) & (self._asked <= groups[-1])
        return list(np.flatnonzero(inside).tolist())

    @cached_property
    def _asked(self) -> Codes:
        return self.peers(self.groups(self.attribute.askable))

    def _by_group(self, groups: Codes, count: int) -> list[int]:
        """For each of `count` groups, the negatives that are in it."""
        if count <= 16:
            return [bitset(groups == group) for group in range(count)]
        bitsets = [0] * count
        for place, group in enumerate(groups.tolist()):
            bitsets[group] |= 1 << place
        return bitsets

    def _excludes(self, covers: list[int], parents: Sequence[Sequence[int]]) -> tuple[int, ...]:
        """What each entry excludes, given the negatives that it covers and none below it does."""
        for entry in reversed(range(len(parents))):
            for parent in parents[entry] if covers[entry] else ():
                covers[parent] |= covers[entry]
        everything = (1 << len(self.negatives)) - 1
        return tuple(everything ^ bits if bits else everything for bits in covers[: len(parents)])
