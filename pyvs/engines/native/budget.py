"""Time budgets, and handing over a search's answers in batches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from time import perf_counter
from typing import TypeVar

import numpy as np

from pyvs.engines.protocol import Batch
from pyvs.errors import OutOfTime

T = TypeVar("T")

#: The most entries in a batch.
BATCH_CELLS = 1 << 18
#: The longest that an answer waits for its batch to fill, in seconds.
PATIENCE = 0.01


class Budget:
    """Seconds to search for. The time that a caller spends between batches is not counted."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._end = inf if seconds is None else perf_counter() + seconds

    def check(self) -> None:
        """Raise `OutOfTime` if the budget is spent."""
        if perf_counter() > self._end:
            raise OutOfTime(f"the search was stopped after {self._seconds:g} s")

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a check before each."""
        for item in items:
            self.check()
            yield item

    def hand_over(self, batch: Batch) -> Iterator[Batch]:
        """Yield a batch, with the clock stopped until the caller asks for the next."""
        stopped = perf_counter()
        yield batch
        self._end += perf_counter() - stopped


def batches(search: Iterator[Sequence[int] | None], budget: Budget) -> Iterator[Batch]:
    """Gather a search's choices. Between choices it yields None often, so that it can be timed."""
    rows: list[Sequence[int]] = []
    size, due = 32, perf_counter() + PATIENCE
    for row in search:
        if row is not None:
            rows.append(row)
        if len(rows) < size and perf_counter() < due:
            continue
        if rows:
            yield from budget.hand_over(np.array(rows, np.int32))
            rows, size = [], min(4 * size, 1 + BATCH_CELLS // (1 + len(rows[0])))
        budget.check()
        due = perf_counter() + PATIENCE
    if rows:
        yield np.array(rows, np.int32)
