"""The Prolog engine: it sends jobs to prolog/version_space/bridge_engine.pl and unpacks replies."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import TYPE_CHECKING, Any

import numpy as np

from pyvs.engines.prolog import pool, terms
from pyvs.engines.protocol import Candidate, Lesson, Problem, Step, Vector, Weighting
from pyvs.errors import OutOfTime

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pyvs.engines.prolog.locate import Host
    from pyvs.engines.protocol import Batch

_WORD_BITS = 56
#: The most entries in one batch of G, however many members a reply stands for.
_BATCH_CELLS = 1 << 22

_search_ids = count()


@dataclass(frozen=True)
class PrologEngine:
    """An `Engine` that holds no process of its own, so it can be shared, forked and pickled."""

    host: Host

    @property
    def name(self) -> str:
        return self.host.bridge

    def specific(self, problem: Problem, seconds: float | None = None) -> Iterator[Batch]:
        return self._choices("specific", problem, seconds)

    def members(self, problem: Problem) -> Iterator[Batch]:
        return self._choices("members", problem, None)

    def general(
        self, problem: Problem, longest: int | None = None, seconds: float | None = None
    ) -> Iterator[Batch]:
        search = f"general({terms.problem(problem)},{terms.bound(longest)})"
        slots = None
        for bundles, text in self._batches(search, seconds):
            heading, _, words = text.partition(b";")
            if slots is None:
                slots = _numbers(heading).reshape(-1, 2)
            yield from _members(_numbers(words).reshape(bundles, 2, -1), slots, problem)

    def counts(
        self, problem: Problem, weightings: Sequence[Weighting], seconds: float | None = None
    ) -> list[int | None]:
        search = f"counts({terms.problem(problem)},{terms.weightings(weightings)})"
        counts: list[int | None] = []
        with suppress(OutOfTime):
            for _, text in self._batches(search, seconds):
                counts += [int(digits, 16) for digits in text.split(b",")[:-1]]
        return counts + [None] * (len(weightings) - len(counts))

    def trace(self, lesson: Lesson, limit: int) -> Iterator[Step]:
        width = len(lesson.attributes)
        for specific, general, candidates in self._answers("trace", lesson, terms.bound(limit)):
            yield Step(
                tuple(_vector(member, width) for member in specific),
                tuple(_vector(member, width) for member in general),
                tuple(
                    Candidate(boundary, _vector(hypothesis, width), fate, _vector(source, width))
                    for boundary, hypothesis, fate, source in candidates
                ),
            )

    def find_s(self, lesson: Lesson) -> Iterator[Vector]:
        return (_vector(h, len(lesson.attributes)) for h in self._answers("find_s", lesson))

    def dual_find_s(self, lesson: Lesson) -> Iterator[Vector]:
        return (_vector(h, len(lesson.attributes)) for h in self._answers("dual_find_s", lesson))

    def _choices(self, task: str, problem: Problem, seconds: float | None) -> Iterator[Batch]:
        for choices, text in self._batches(f"{task}({terms.problem(problem)})", seconds):
            yield _numbers(text).reshape(choices, len(problem.menus))

    def _answers(self, task: str, lesson: Lesson, *arguments: str) -> Iterator[Any]:
        search = f"lesson({task}({','.join([terms.lesson(lesson), *arguments])}))"
        for _, text in self._batches(search, None):
            yield from json.loads(b"[" + text[:-1] + b"]")

    def _batches(self, search: str, seconds: float | None) -> Iterator[tuple[int, bytes]]:
        """Each batch that has answers, with their number. Only time spent in Prolog counts."""
        number, state = next(_search_ids), b"more"
        with pool.borrowed(self.host, "engine") as worker:
            began = monotonic()
            reply = worker.ask(f"open({number},{search},{terms.bound(seconds)})")
        try:
            while True:
                if seconds is not None:
                    seconds -= monotonic() - began
                state, answers, text = reply.split(b" ", 2)
                if answers != b"0":
                    yield int(answers), text
                if state == b"done":
                    return
                if state == b"late" or (seconds is not None and seconds <= 0):
                    raise OutOfTime("the search ran out of time")
                with worker.lock:
                    began = monotonic()
                    reply = worker.ask(f"next({number},{terms.bound(seconds)})")
        finally:
            if state == b"more":
                worker.dropped.append(number)


def _numbers(text: bytes) -> NDArray[np.int64]:
    return np.fromstring(text[:-1] if text.endswith(b",") else text, np.int64, sep=",")


def _members(
    bundles: NDArray[np.int64], slots: NDArray[np.int64], problem: Problem
) -> Iterator[Batch]:
    """The choices that bundles stand for: each stem, with each of its tips in turn."""
    width = len(problem.menus)
    if not problem.negatives:
        yield np.zeros((1, width), np.int8)
        return
    menu, entry = slots.T
    stems = np.zeros((len(bundles), width), np.min_scalar_type(-1 - entry.max()))
    bundle, slot = _bits(bundles[:, 0])
    stems[bundle, menu[slot]] = entry[slot]
    bundle, slot = _bits(bundles[:, 1])
    step = max(1, _BATCH_CELLS // width)
    for start in range(0, len(slot), step):
        batch, tips = stems[bundle[start : start + step]], slot[start : start + step]
        batch[np.arange(len(batch)), menu[tips]] = entry[tips]
        yield batch


def _bits(bitsets: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For every bit that is set in rows of words, its row and its place."""
    row, word = bitsets.nonzero()
    flags = np.unpackbits(bitsets[row, word].astype("<i8").view(np.uint8), bitorder="little")
    found = flags.view(bool).nonzero()[0]
    which = found >> 6
    return row[which], word[which] * _WORD_BITS + (found & 63)


def _vector(constraints: list[list[int]] | None, width: int) -> Vector:
    if constraints is None:
        return None
    vector: list[int | tuple[int, int] | None] = [None] * width
    for place, value, *high in constraints:
        vector[place] = (value, high[0]) if high else value
    return tuple(vector)
