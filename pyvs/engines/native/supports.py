"""Sets of chains whose tightest bounds exclude every negative: hitting sets, minimal or not."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_

from pyvs.bits import Columns, first, places
from pyvs.deadline import Deadline

#: The search looks at this many negatives, and at the rest only when none of them is left.
HEAD = 1024


class Supports:
    """A set of chains is a bitset. So is a set of negatives, those with few excluders lowest."""

    def __init__(self, excludes: Sequence[int], rivals: Sequence[int], negatives: int) -> None:
        #: For each chain, the chains that cannot be chosen with it, and itself.
        self._rivals, self._all = rivals, (1 << negatives) - 1
        self._covers = [self._all ^ bits for bits in excludes]
        self._excluders = Columns(excludes, negatives)
        #: Whether `of_length` has left out a support for being too long.
        self.longer = False

    def covered(self, chosen: int) -> int:
        """The negatives that none of some chains can exclude."""
        return reduce(and_, (self._covers[c] for c in places(chosen)), self._all)

    def greedy(self, start: int, parents: Sequence[Sequence[int]]) -> int | None:
        """A short support, grown from one chain. None of it can go, or give way to a parent."""
        chosen, covered, allowed = 1 << start, self._covers[start], ~self._rivals[start]
        allowed &= (1 << len(self._covers)) - 1
        while covered:
            left = {c: (covered & self._covers[c]).bit_count() for c in places(allowed)}
            if not left:
                return None
            best = min(left, key=left.__getitem__)
            chosen, covered = chosen | 1 << best, covered & self._covers[best]
            allowed &= ~self._rivals[best]
        pending = list(places(chosen))
        while pending:
            chosen ^= 1 << (c := pending.pop())
            if covered := self.covered(chosen):
                looser = [p for p in parents[c] if not covered & self._covers[p]][:1]
                chosen |= 1 << (looser[0] if looser else c)
                pending += looser
        return chosen

    def of_length(
        self, start: int, length: int, useful: Callable[[int, int], int], deadline: Deadline
    ) -> Iterator[int]:
        """The supports of so many chains, of which `start` is the first.

        Once some chains are a support, `useful` says which of those allowed are worth adding.
        """
        covers, excluders, rivals = self._covers, self._excluders, self._rivals
        later = (1 << len(covers)) - (1 << start) & ~rivals[start]
        stack = [(1 << start, covers[start] & (1 << HEAD) - 1, later, length - 1)]
        while stack:
            deadline.check()
            chosen, covered, allowed, room = stack.pop()
            covered = covered or self.covered(chosen)
            if not room:
                self.longer |= bool(allowed)
                if not covered:
                    yield chosen
                continue
            if covered:
                steps = excluders[first(covered)] & allowed
            else:
                steps = allowed = useful(chosen, allowed)
            if room == 1 and steps:
                self.longer = True
                left = covered
                while left and steps:  # the last chain must exclude them all
                    steps &= excluders[first(left)]
                    left &= covers[first(steps)] if steps else 0
            for c in places(steps):
                stack.append((chosen | 1 << c, covered & covers[c], allowed & ~rivals[c], room - 1))
                allowed ^= 1 << c
