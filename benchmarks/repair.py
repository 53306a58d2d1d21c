"""`repair` on planted tables with wrong labels, and beside an integer program for the same job.

The tables of real numbers are uniform, and labelled by a box on three columns that holds 30% of
the rows. Their aim is the default budget.
"""

import highspy
import numpy as np
import polars as pl

from benchmarks.harness import Result, planted, timed
from pyvs.io.tables import read_table
from pyvs.learners.budget import SECONDS
from pyvs.learners.repair import repair


def run():
    for rows, allowed in (100_000, 1.0), (1_000_000, 10.0):
        frame = planted(rows, noise=0.05)
        seconds, result = timed(lambda frame=frame: repair(frame))
        assert result.optimal and result.space.status == "converged"
        work = f"Repair, proved: a frame of {rows:,} x 20, 5% wrong labels"
        note = f"{len(result.dropped):,} rows set aside"
        yield Result(work, seconds, "the aim, a second for 100,000 rows", allowed, 1, note)

    for rows, noise in (10_000, 0.1), (100_000, 0.05), (1_000_000, 0.05):
        frame = boxed(rows, noise)
        seconds, result = timed(lambda frame=frame: repair(frame))
        proof = "proved" if result.optimal else f"**not proved** (at least {result.bound:,})"
        work = f"Repair, {proof}: {rows:,} x 20 real numbers, {noise:.0%} wrong labels"
        note = f"{len(result.dropped):,} rows set aside"
        yield Result(work, seconds, "the aim, the default budget", SECONDS, 1, note)

    table = read_table(planted(500, noise=0.05))
    seconds, result = timed(lambda: repair(table))
    peer_seconds, fewest = timed(lambda: integer_program(table))
    assert result.optimal and len(result.dropped) == fewest
    work = "Repair, proved: 500 x 20, 5% wrong labels"
    yield Result(work, seconds, "an integer program in HiGHS", peer_seconds)


def boxed(rows, noise):
    random = np.random.default_rng(0)
    x, side = random.random((20, rows)), 0.3 ** (1 / 3)
    inside = (x[0] < side) & (abs(x[1] - 0.5) < side / 2) & (x[2] > 1 - side)
    labels = np.where(inside ^ (random.random(rows) < noise), "yes", "no")
    return pl.DataFrame({**{f"x{i}": line for i, line in enumerate(x)}, "label": labels})


def integer_program(table):
    """The fewest rows to drop, with a variable for each condition and one for each row."""
    solver = highspy.Highs()
    solver.silent()
    taken = [solver.addBinaries(len(attribute.values)) for attribute in table.attributes]
    dropped = solver.addBinaries(len(table))
    for values in taken:
        solver.addConstr(values.sum() <= 1)
    for drop, row, positive in zip(dropped, table.codes.T, table.labelled("yes"), strict=True):
        excluded = [values.sum() - values[code] for values, code in zip(taken, row, strict=True)]
        if positive:
            solver.addConstrs(by <= drop for by in excluded)
        else:
            solver.addConstr(solver.qsum(excluded) + drop >= 1)
    solver.minimize(dropped.sum())
    return int(np.rint(solver.getObjectiveValue()))
