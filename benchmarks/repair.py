"""`repair` on planted tables with wrong labels, and beside an integer program for the same job."""

import highspy
import numpy as np

from benchmarks.harness import Result, planted, timed
from pyvs.io.tables import read_table
from pyvs.learners.repair import repair


def run():
    for rows, allowed in (100_000, 1.0), (1_000_000, 10.0):
        frame = planted(rows, noise=0.05)
        seconds, result = timed(lambda frame=frame: repair(frame))
        assert result.optimal and result.space.status == "converged"
        work = f"Repair, proved: a frame of {rows:,} x 20, 5% wrong labels"
        note = f"{len(result.dropped):,} rows set aside"
        yield Result(work, seconds, "the aim, a second for 100,000 rows", allowed, 1, note)

    table = read_table(planted(500, noise=0.05))
    seconds, result = timed(lambda: repair(table))
    peer_seconds, fewest = timed(lambda: integer_program(table))
    assert result.optimal and len(result.dropped) == fewest
    work = "Repair, proved: 500 x 20, 5% wrong labels"
    yield Result(work, seconds, "an integer program in HiGHS", peer_seconds)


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
