"""Learning by asking: the best question, its answer, and again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

import numpy as np

from pyvs.language.table import Instance, Table
from pyvs.space.joining import numbered_on
from pyvs.space.questions import Question
from pyvs.space.version_space import CHOOSING, VersionSpace

#: A setting that can never be tested would otherwise be asked about with every other setting.
MOST_SKIPS = 20

#: Real-valued bounds never converge, so a program is asked at most this much by default.
MOST_QUESTIONS = 1000


class Interview:
    """A run of questions and answers that can be taken back. `space` is always what is known."""

    def __init__(self, space: VersionSpace, seconds: float | None = CHOOSING) -> None:
        #: Each question with its answer: True, False, or None where it was skipped.
        self.answers: list[tuple[Question, bool | None]] = []
        self._spaces = [space]
        self._seconds = seconds
        self._pending: Question | None = None

    @property
    def space(self) -> VersionSpace:
        """The space after the answers so far."""
        return self._spaces[-1]

    def question(self) -> Question | None:
        """What to ask now, or None if no instance that is left would teach anything."""
        if self._pending is None and self.space.status == "open":
            self._pending = self.space.next_question(skip=self._skipped(), seconds=self._seconds)
        return self._pending

    def answer(self, positive: bool | None) -> None:
        """Answer the question; None skips it."""
        question, space = self.question(), self.space
        if question is None:
            raise ValueError("there is no question to answer")
        if positive is not None:
            table = answered(space.summary.table, [(question.instance, positive)])
            space = VersionSpace.fit(table, space.positive, space.engine)
        self._spaces.append(space)
        self.answers.append((question, positive))
        self._pending = None

    def undo(self) -> bool:
        """Take back the last answer or skip, so that it is asked again. Whether there was one."""
        if not self.answers:
            return False
        self._spaces.pop()
        self._pending, _ = self.answers.pop()
        return True

    def _skipped(self) -> list[Instance]:
        return [question.instance for question, positive in self.answers if positive is None]


def answered(table: Table, answers: Sequence[tuple[Instance, bool]]) -> Table:
    """A table with more rows, each an instance and whether it is positive."""
    target, positive = table.target, table.concept()
    assert target is not None
    names = [positive if answer else target.opposite(positive) for _, answer in answers]
    # Among several classes, a no does not say which.
    target = replace(target, values=tuple(dict.fromkeys([*target.values, *names])))
    more = table.with_instances([instance for instance, _ in answers])
    labels = np.array([*map(target.values.index, names)], np.intp)
    return numbered_on(replace(table, target=target), replace(more, target=target, labels=labels))


def ask(
    interview: Interview,
    oracle: Callable[[Instance], bool | None],
    limit: int | None = None,
) -> Iterator[tuple[Question, bool | None]]:
    """Let a function answer, and yield each question with its answer, until there is no other.

    It also stops after `limit` questions, and after `MOST_SKIPS` skips in a row.
    """
    skips = 0
    for _ in islice(count(), limit):
        if skips == MOST_SKIPS or (question := interview.question()) is None:
            return
        answer = oracle(dict(question.instance))
        interview.answer(answer)
        skips = skips + 1 if answer is None else 0
        yield question, answer
