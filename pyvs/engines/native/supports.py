"""Sets of chains whose tightest bounds exclude every negative: hitting sets, minimal or not."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import and_

from pyvs.bits import Columns, first, places
from pyvs.deadline import Deadline
from pyvs.engines.native.depths import Chains

#: The search by length looks at this many negatives, and at the rest when none of them is left.
HEAD = 1024


class Supports:
    """Searches for those sets, each of which is a bitset."""

    def __init__(self, chains: Chains) -> None:
        self._chains, self._every = chains, (1 << len(chains)) - 1
        self._negatives = (1 << chains.negatives) - 1
        self._covers = [self._negatives ^ bits for bits in chains.excludes]
        self._excluders = Columns(chains.excludes, chains.negatives)
        #: Whether `of_length` has left one out for being too long.
        self.longer = False

    def __iter__(self) -> Iterator[int]:
        """Each that may have a box. Greedy ones come first, being quick to find."""
        yield from (greedy := set(islice(self.greedy(), 8)))
        stack = [(0, self._negatives, self._every)]
        while stack:
            chosen, covered, allowed = stack.pop()
            if not covered and chosen not in greedy:
                yield chosen
            if self._covered(chosen | allowed):
                continue
            allowed = self._chains.useful(chosen, allowed)
            for c in places(self._excluders[first(covered)] & allowed if covered else allowed):
                rest = allowed & ~self._chains[c].rivals
                stack.append((chosen | 1 << c, covered & self._covers[c], rest))
                allowed ^= 1 << c

    def of_length(self, start: int, length: int, deadline: Deadline) -> Iterator[int]:
        """The same, of so many chains, of which `start` is the first."""
        chains, covers, excluders = self._chains, self._covers, self._excluders
        later = self._every >> start << start & ~chains[start].rivals
        stack = [(1 << start, covers[start] & (1 << HEAD) - 1, later, length - 1)]
        while stack:
            deadline.check()
            chosen, covered, allowed, room = stack.pop()
            covered = covered or self._covered(chosen)
            if not room:
                self.longer |= bool(allowed)
                if not covered:
                    yield chosen
                continue
            if covered:
                steps = excluders[first(covered)] & allowed
            else:
                steps = allowed = chains.useful(chosen, allowed)
            if room == 1 and steps:
                self.longer, left = True, covered
                while left and (steps := steps & excluders[first(left)]):  # one must exclude all
                    left &= covers[first(steps)]
            for c in places(steps):
                rest = allowed & ~chains[c].rivals
                stack.append((chosen | 1 << c, covered & covers[c], rest, room - 1))
                allowed ^= 1 << c

    def greedy(self) -> Iterator[int]:
        """Short ones, grown from each chain in turn, the strongest first."""
        covers = self._covers
        for c in sorted(range(len(covers)), key=lambda c: covers[c].bit_count()):
            chosen, covered, allowed = 0, self._negatives, self._every
            while True:
                chosen, covered = chosen | 1 << c, covered & covers[c]
                allowed &= ~self._chains[c].rivals
                if not (covered and allowed):
                    break
                _, c = min(((covered & covers[c]).bit_count(), c) for c in places(allowed))
            if not covered:
                yield self._loosened(chosen)

    def _loosened(self, chosen: int) -> int:
        """Without the chains that can go, and with parents for those that can give way to one."""
        pending = list(places(chosen))
        while pending:
            chosen ^= 1 << (c := pending.pop())
            if covered := self._covered(chosen):
                looser = [p for p in self._chains[c].parents if not covered & self._covers[p]][:1]
                chosen |= 1 << (looser[0] if looser else c)
                pending += looser
        return chosen

    def _covered(self, chosen: int) -> int:
        return reduce(and_, (self._covers[c] for c in places(chosen)), self._negatives)
