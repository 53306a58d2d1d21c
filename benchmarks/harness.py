"""What every benchmark shares. Each module has `run()`, which yields `Result`s.

A benchmark asserts that the answers are equal before it yields their times.
"""

from time import perf_counter
from typing import NamedTuple

import numpy as np


class Result(NamedTuple):
    """One comparison. The ratio is the peer's time over ours, so more is better."""

    work: str
    seconds: float
    peer: str
    peer_seconds: float
    #: The least ratio that we aim for, if there is one.
    target: float | None = None
    note: str = ""


def timed(function, repeats=3):
    """The best time of a few calls (of one, if that takes long) and the last result."""
    times = []
    while len(times) < repeats and sum(times) < 5:
        start = perf_counter()
        result = function()
        times.append(perf_counter() - start)
    return min(times), result


def planted(rows, columns=20, values=4, noise=0.0, seed=0):
    """A Polars frame of strings, labelled `yes` where its first three columns are all `v0`.

    About a third of the rows are positive, and the share `noise` has the wrong label.
    """
    import polars as pl

    random = np.random.default_rng(seed)
    codes = random.integers(values, size=(columns, rows), dtype=np.int32)
    codes[:3, random.random(rows) < 0.3] = 0
    positive = (codes[:3] == 0).all(axis=0) ^ (random.random(rows) < noise)
    names = pl.Series([f"v{value}" for value in range(values)])
    cells = {f"a{i}": names.gather(line) for i, line in enumerate(codes)}
    return pl.DataFrame({**cells, "label": pl.Series(["no", "yes"]).gather(positive.astype(int))})
