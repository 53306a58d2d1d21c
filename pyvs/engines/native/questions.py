"""The next question: the instance that half of the hypotheses cover, or as near as can be.

The search is branch and bound. A *box* of instances gets at least the votes of the constraints
that cover all of them, and at most the votes of those that cover any. An instance is held as the
place of each value in its attribute's `askable`, with -1 for the start's, so that places sort as
ties are broken.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, takewhile
from math import prod
from typing import Any, NamedTuple

from pyvs.deadline import Deadline
from pyvs.engines.native.choices import Again, product
from pyvs.engines.native.layout import Layout
from pyvs.engines.native.probes import instance_of
from pyvs.language.menus import Menus, Weights
from pyvs.language.table import Instance, Table

#: Among equally good instances, the least is asked.
Rank = tuple[int, ...]


class Box(NamedTuple):
    """The instances whose values are in a run of each attribute's groups."""

    runs: tuple[range, ...]
    #: The one attribute that may differ from the start, if they may not all.
    only: int | None = None


class _Values:
    """The values that a question may give one attribute, by runs of `Menus.asked`."""

    def __init__(self, menus: Menus, start: Any) -> None:
        self.menus, self.start = menus, start
        self.covering, self.first = cache(self._covering), cache(self._first)
        self.whole = range(len(menus.asked))
        at = menus.asked.index(menus.peers(menus.groups([start])).item()) if menus.entries else 0
        self.at_start = range(at, at + 1)

    def places(self, run: range) -> Iterator[int]:
        if self.at_start[0] in run:
            yield -1
        askable = self.menus.attribute.askable
        places = self.menus.places(self.menus.asked[run.start : run.stop])
        yield from (place for place in places if askable[place] != self.start)

    def value(self, place: int) -> Any:
        return self.start if place < 0 else self.menus.attribute.askable[place]

    def _first(self, run: range) -> int:
        return next(self.places(run))

    def _covering(self, run: range) -> tuple[Weights, Weights]:
        return self.menus.covering(self.menus.asked[run.start : run.stop])


class Search:
    """The best question in a finite space. `run` may be called again, to go on."""

    def __init__(
        self, table: Table, layout: Layout, size: int, start: list[Any], skip: Collection[Instance]
    ) -> None:
        self.table, self.layout, self.size, self.skip = table, layout, size, skip
        self.values = list(map(_Values, layout.menus, start))
        self.found: tuple[Instance, int] | None = None
        #: How far the votes of what was found are from half, doubled; and its rank.
        self._best: tuple[int, Rank] = size, ()
        self._ideal = max(size % 2, size - 2 * prod(menus.most_votes for menus in layout.menus))
        self._used = [i for i, menus in enumerate(layout.menus) if menus.entries]
        self._roots = self._boxes(instance_of(table, start) in skip)
        #: Boxes to count, each with a bound on what it can offer.
        self._stack: list[tuple[tuple[int, Rank], Box]] = []

    def run(self, deadline: Deadline, any_will_do: bool = False) -> bool:
        """Search until the best is proved, which gives True, or until time is up."""
        width = 2
        while not (any_will_do and self.found):
            pending = list(islice(self._pending(), width))
            if not pending:
                return True
            timely = takewhile(lambda _: not deadline.passed, pending)
            counts = self.layout.counts(
                [w for _, box in timely for w in self._bounds(box)], deadline
            )
            known = [count for count in counts if count is not None]
            if len(known) < len(counts) or deadline.passed:
                self._stack += pending
                return False
            halves = []
            for ((_, rank), box), low, high in zip(pending, known[::2], known[1::2], strict=True):
                gap = max(2 * low - self.size, self.size - 2 * high, self._ideal)
                if low == high:
                    width = min(2 * width, 128)  # dive alone at first, then count in bulk
                if (gap, rank) >= self._best:
                    continue
                if low == high:
                    self._offer(box, low)
                else:
                    promise = abs(low + high - self.size)
                    halves += [(promise, (gap, self._rank(h)), h) for h in self._halves(box)]
            # Once no gap can be smaller, only an earlier instance can be better.
            settled = self._best[0] <= self._ideal
            halves.sort(key=lambda half: half[1] if settled else half[:2], reverse=True)
            self._stack += [half[1:] for half in halves]
        return False

    def _pending(self) -> Iterator[tuple[tuple[int, Rank], Box]]:
        while self._stack:
            if (top := self._stack.pop())[0] < self._best:
                yield top
        for box in self._roots:
            if (bound := (self._ideal, self._rank(box))) < self._best:
                yield bound, box

    def _boxes(self, start_skipped: bool) -> Iterator[Box]:
        """The start, then its changes on each attribute, then everything."""
        runs = tuple(own.at_start for own in self.values)
        yield Box(runs, -1)
        for i, own in enumerate(self.values):
            if self._best < (self._ideal, (1, i)):
                return
            at, end = own.at_start[0], own.whole.stop
            for run in range(at), range(at, at + start_skipped), range(at + 1, end):
                if run:
                    yield Box((*runs[:i], run, *runs[i + 1 :]), i)
        yield Box(tuple(own.whole for own in self.values))

    def _bounds(self, box: Box) -> Iterable[Weights]:
        both = [self.values[i].covering(box.runs[i]) for i in self._used]
        return (tuple(chain.from_iterable(own[side] for own in both)) for side in (0, 1))

    def _halves(self, box: Box) -> list[Box]:
        runs = box.runs
        varied = (i for i in self._used if len({*self.values[i].covering(runs[i])}) > 1)
        i = max(varied, key=lambda i: (len(runs[i]), i))
        halves = runs[i][: len(runs[i]) // 2], runs[i][len(runs[i]) // 2 :]
        return [Box((*runs[:i], half, *runs[i + 1 :]), box.only) for half in halves]

    def _rank(self, box: Box) -> Rank:
        """No instance that is left to this box ranks lower."""
        if box.only is None:
            pairs = zip(self.values[::-1], box.runs[::-1], strict=True)
            return 2, *(own.first(run) for own, run in pairs)
        i = box.only
        return (0,) if i < 0 else (1, i, self.values[i].first(box.runs[i]))

    def _offer(self, box: Box, votes: int) -> None:
        """Take the first instance of a box whose instances all get these votes, if it is better."""
        factors: list[Iterable[int]] = [
            Again(own.places, run) if box.only in (None, i) else [-1]
            for i, (own, run) in enumerate(zip(self.values, box.runs, strict=True))
        ]
        for backwards in product(factors[::-1]):
            places = backwards[::-1]
            instance = instance_of(self.table, list(map(_Values.value, self.values, places)))
            if instance not in self.skip:
                if (best := (abs(2 * votes - self.size), _rank_of(places))) < self._best:
                    self.found, self._best = (instance, votes), best
                return


def _rank_of(places: Sequence[int]) -> Rank:
    changes = [(i, place) for i, place in enumerate(places) if place >= 0]
    return (len(changes), *chain(*changes)) if len(changes) < 2 else (2, *reversed(places))
