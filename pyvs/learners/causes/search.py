"""Every cause that the known failing runs contain.

A cause can hide another, so each largest part of a failing run that breaks every known cause is
tried too. These parts are the complements of minimal hitting sets: see Gunopulos and others,
"Discovering all most specific sentences" (2003).
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product
from math import prod
from random import Random

from pyvs.learners.causes.isolation import Inseparable, Isolation
from pyvs.learners.causes.settings import (
    MOST_VARIED,
    Cause,
    Configuration,
    Setting,
    changed,
    ends_of,
    holds,
    varied,
)
from pyvs.learners.causes.trials import Revised, Trials

#: A cause is tried with each value of the other settings this often, or where causes mix, this.
_ROUNDS, _ROUNDS_IF_MIXED = 3, 7
#: With no failing row to start from, this many passes in a row end the hunt for another cause.
_QUIET = 40


class Search:
    """Call `run`. If it is stopped, `causes` still gives those that were confirmed."""

    def __init__(self, settings: Sequence[Setting], trials: Trials) -> None:
        self._settings, self._trials = settings, trials
        self._found: dict[Isolation, Cause] = {}
        #: The failing configurations that have no other cause in them.
        self.searched: set[Configuration] = set()
        #: Failing configurations for which no cause could be found, or part of which was skipped.
        self.unexplained: set[Configuration] = set()
        self.untestable: set[Configuration] = set()
        #: Whether to look for failures, as the table has none.
        self.hunts = not any(trials.given.values())
        self.announce: Callable[[Cause], None] = lambda cause: None
        self._announced: list[Cause] = []
        self._mixed = False

    def run(self, suspect: Isolation | None = None) -> None:
        """Search to the end, perhaps from a cause that is suspected."""
        while True:
            with suppress(Revised):
                if suspect:
                    self._settle(suspect)
                    suspect = None
                for isolation in list(self._found):
                    self._settle(isolation)
                seeds = chain(self._failing(), self._hidden(), self._hunt())
                if (seed := next(seeds, None)) is None:
                    if not any(map(self._trials.passing, self._found.values())):
                        return
                else:
                    self._settle(Isolation(seed, self._settings, self._trials))

    def causes(self) -> list[Cause]:
        """The causes that agree with every run, less those that others imply; shortest first."""
        trials = self._trials
        causes = [
            cause
            for isolation, cause in self._found.items()
            if trials.verdicts[isolation.witness] and not trials.passing(cause)
            if all(trials.passing({j: c for j, c in cause.items() if j != i}) for i in cause)
        ]
        causes.sort(
            key=lambda cause: (len(cause), [(i, min(ends_of(c))) for i, c in cause.items()])
        )
        for cause in causes[::-1]:
            others = [other for other in causes if other is not cause]
            if self._implied(cause, others):
                causes = others
        return causes

    def _implied(self, cause: Cause, others: Sequence[Cause]) -> bool:
        """Whether every configuration that meets a cause meets one of the others."""
        for n, other in enumerate(others):
            own = {i: cause.get(i, range(len(self._settings[i]))) for i in other}
            if all(_split(own[i], other[i])[0] for i in other):
                for i in other:
                    inside, outside = _split(own[i], other[i])
                    if not all(self._implied({**cause, i: c}, others[n + 1 :]) for c in outside):
                        return False
                    cause = {**cause, i: inside}
                return True
        return False

    def _settle(self, isolation: Isolation) -> None:
        """Revise a cause until it fails whatever the other settings are, as far as runs show."""
        trials = self._trials
        others = [cause for other, cause in self._found.items() if other is not isolation]
        while trials.fails(isolation.seed, firm=True):
            try:
                cause = isolation.revise()
            except Inseparable:
                self.unexplained.add(isolation.seed)
                break
            if trials.passing(cause) or self._passes(self._opposite(isolation, cause, others)):
                continue
            if cause != self._found.get(isolation):
                self._mixed |= any(c[i] != cause[i] for c in others for i in c.keys() & cause)
                if isolation in self._found:
                    self.searched.clear()
                self._found[isolation] = cause
            if cause and cause not in self._announced:
                self._announced.append(cause)
                self.announce(cause)
            if not any(map(self._passes, self._surroundings(isolation, cause, others))):
                if len(cause) > len(self._settings) - 3:  # so few runs could all be chance
                    trials.insist(isolation.witness)
                return
            self._mixed |= bool(cause)
        if self._found.pop(isolation, None) is not None:
            self.searched.clear()

    def _passes(self, configuration: Configuration) -> bool:
        fails = self._trials.fails
        return fails(configuration) is False and fails(configuration, firm=True) is False

    def _opposite(self, isolation: Isolation, cause: Cause, others: list[Cause]) -> Configuration:
        """The witness, with every setting changed that it still shares with the seed to no end."""
        shared = (i for i, v in enumerate(isolation.witness) if v == isolation.seed[i])
        outside = {i: self._settings[i].outside({isolation.seed[i]}) for i in shared}
        values = {i: some[0] for i, some in outside.items() if some and i not in cause}
        opposite = changed(isolation.witness, values)
        return next(self._escapes(opposite, others, cause), isolation.witness)

    def _surroundings(
        self, isolation: Isolation, cause: Cause, others: list[Cause]
    ) -> Iterator[Configuration]:
        """Configurations that meet a cause and no other, which among them have every value."""
        width = len(self._settings)
        rounds = _ROUNDS_IF_MIXED if self._mixed else _ROUNDS
        if not (cause or self._trials.trusted):  # no pass is known yet
            rounds = MOST_VARIED
        for n, configuration in enumerate(varied(self._settings, cause, rounds)):
            ways = list(islice(self._escapes(configuration, others, cause), 8))
            yield (configuration := Random(n).choice(ways or [isolation.witness]))
            for back in range(2):  # where it cannot be run, go half of the way
                if self._trials.verdicts[configuration] is None:
                    some = Random(2 * n + back).sample(range(width), (width + 1) // 2)
                    configuration = changed(configuration, {i: isolation.witness[i] for i in some})
                    yield configuration

    def _escapes(
        self, configuration: Configuration, causes: Sequence[Cause], fixed: Collection[int] = ()
    ) -> Iterator[Configuration]:
        """The configuration, changed in each way that breaks all the causes, but for `fixed`."""
        cause = next((cause for cause in causes if holds(cause, configuration)), None)
        if cause is None:
            yield configuration
            return
        fixed = set(fixed)
        for i in [i for i in cause if i not in fixed]:
            fixed.add(i)
            setting = self._settings[i]
            met = [c[i] for c in causes if i in c and configuration[i] in c[i]]
            for value in dict.fromkeys(v for c in [cause[i], *met] for v in setting.outside(c)):
                if value not in cause[i]:
                    yield from self._escapes(changed(configuration, {i: value}), causes, fixed)

    def _is_new(self, configuration: Configuration) -> bool:
        known = any(holds(cause, configuration) for cause in self._found.values())
        return not known and configuration not in self.unexplained

    def _failing(self) -> Iterator[Configuration]:
        """Failing configurations that no cause explains."""
        return (c for c, fails in self._trials.verdicts.items() if fails and self._is_new(c))

    def _hidden(self) -> Iterator[Configuration]:
        """Parts of failing configurations that fail with every known cause broken."""
        trials, causes = self._trials, list(self._found.values())
        given = [c for c, fails in trials.given.items() if fails and trials.verdicts[c]]
        for whole in [*given, *(isolation.seed for isolation in self._found if self.hunts)]:
            if whole in self.searched or whole in self.unexplained:
                continue
            skipped = []
            for part in self._escapes(whole, causes):
                moved = [i for i, value in enumerate(part) if value != whole[i]]
                back = (changed(part, {i: whole[i]}) for i in moved)
                if part in self.unexplained or any(map(self._is_new, back)):
                    continue  # there is a larger part
                same = (i for i, s in enumerate(self._settings) if i not in moved or not s.plain)
                kept = {i: range(part[i], part[i] + 1) for i in same}
                tried = next(iter(trials.passing(kept, hearsay=True)), part)
                fails = trials.fails(tried, firm=len(self.searched) < 3)
                if fails:
                    yield part
                elif fails is None:
                    skipped.append(kept)
            if not all(trials.passing(kept, hearsay=True) for kept in skipped):
                self.untestable.add(whole)
            self.searched.add(whole)

    def _hunt(self) -> Iterator[Configuration]:
        """Failures with no known cause, from all configurations if they are few, else a spread."""
        if not self.hunts:
            return
        settings, causes, random = self._settings, list(self._found.values()), Random(0)
        every = product(*(range(min(len(s), 1001)) for s in settings))
        size = prod(map(len, settings))
        uniform = [tuple(min(place, len(s) - 1) for s in settings) for place in (0, 1)]
        spread = zip(*(s.tour(None, random) for s in settings), strict=True)
        tries = 3 * _QUIET if causes else 1000
        tried: dict[Configuration, None] = {}
        for start in chain(uniform, islice(spread, tries), every if size <= tries else ()):
            if (found := next(self._escapes(start, causes), None)) and self._is_new(found):
                if self._trials.fails(found):
                    yield found
                tried[found] = None
                if causes and size > tries and len(tried) == _QUIET:
                    return
        if not causes and len(tried) == size:  # a flaky failure could have been missed
            yield from (c for c in tried if self._trials.fails(c, firm=True))


def _split(
    whole: Collection[int], part: Collection[int]
) -> tuple[Collection[int], list[Collection[int]]]:
    """The values of one condition that meet another, and the rest as conditions."""
    pieces: list[Collection[int]]
    if isinstance(whole, range) and isinstance(part, range):
        inside: Collection[int] = range(max(whole.start, part.start), min(whole.stop, part.stop))
        pieces = [range(whole.start, part.start), range(part.stop, whole.stop)]
    else:
        inside, pieces = frozenset(whole).intersection(part), [frozenset(whole).difference(part)]
    return inside, [piece for piece in pieces if piece]
