"""The first members of G on real numbers with few positives, beside reading the table.

Ten positives lie in a small cube, or in a box of five conditions, among uniform negatives. So
nearly every negative matters. The time runs from the CSV file to the 20 shortest members under the
default budget of 1 s, and the note says whether they were proved to be the shortest.
"""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import pyvs
from benchmarks.harness import Result, timed
from pyvs import engines
from pyvs.io.tables import read_table

CASES = [("cube", 2000, 20), ("cube", 20_000, 20), ("box", 20_000, 50)]


def run():
    with tempfile.TemporaryDirectory() as folder:
        for shape, rows, columns in CASES:
            points(shape, rows, columns).write_csv(path := Path(folder) / f"{shape}{rows}.csv")
            reading, _ = timed(partial(read_table, path))
            proved = []
            for engine in engines.available():
                seconds, (members, _, shortest) = timed(partial(first_members, path, engine), 2)
                proved += [members] * shortest
                assert members and all(members == proved[0] for members in proved)
                work = f"First of G, {rows:,} x {columns} reals, a {shape} ({engine})"
                note = f"{len(members)} members, {'proved' if shortest else 'not proved'} shortest"
                yield Result(work, seconds, "reading the table", reading, note=note)


def first_members(path, engine):
    return pyvs.learn(path, engine=engine).shortest_general(20)


def points(shape, rows, columns):
    lines = np.random.default_rng(0).random((columns, rows))
    positive = np.arange(rows) < 10
    if shape == "cube":
        lines[:, positive] = 0.5 + lines[:, positive] / 10
    else:
        lines[:5, positive] /= 4
        lines[0, ~positive & (lines[:5] < 1 / 4).all(axis=0)] += 1 / 4
    cells = {f"x{i}": line.round(6) for i, line in enumerate(lines)}
    return pl.DataFrame({**cells, "label": np.where(positive, "yes", "no")})
