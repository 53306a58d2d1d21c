"""All of G, beside python-sat's Hitman.

One positive row has 1 in every attribute. A negative has 0 in some, and is excluded by a
condition on any of those: a clause. G is the minimal hitting sets, and the size the model count.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from pysat.examples.hitman import Hitman

import pyvs
import pyvs.engines
from benchmarks.harness import Result, timed

#: Attributes, negatives and zeros. Hitman slows as G grows, and takes minutes past 200,000 members.
SHAPES = [(30, 50, 3), (30, 100, 15), (35, 60, 3), (40, 200, 28), (40, 50, 3)]


class Clauses(NamedTuple):
    """A clause for each negative. Attributes are numbered from 1."""

    name: str
    attributes: int
    clauses: list[list[int]]

    def frame(self):
        """The positive row, then the negatives."""
        rows = [[], *self.clauses]
        numbers = range(1, self.attributes + 1)
        cells = {f"a{n}": ["0" if n in row else "1" for row in rows] for n in numbers}
        return pl.DataFrame({**cells, "label": ["yes"] + ["no"] * len(self.clauses)})


def learn(frame, engine):
    """A new space, which has no answer cached."""
    return pyvs.learn(frame, target="label", positive="yes", engine=engine)


def random_clauses(attributes, negatives, zeros, seed=0):
    """Each negative has 0 in `zeros` attributes, taken at random."""
    random = np.random.default_rng(seed)
    clauses = [(1 + random.permutation(attributes)[:zeros]).tolist() for _ in range(negatives)]
    name = f"{attributes} attributes, {negatives} negatives that differ in {zeros}"
    return Clauses(name, attributes, clauses)


def haussler(n):
    """G has 2**n members, and the space 3**n."""
    return Clauses(f"Haussler's, n = {n}", 2 * n, [[2 * i + 1, 2 * i + 2] for i in range(n)])


def hitting_sets(clauses):
    """Hitman's fastest mode: a bare SAT solver is several times faster than its MaxSAT or MCS."""
    with Hitman(bootstrap_with=clauses, htype="sat", solver="mgh") as hitman:
        return list(hitman.enumerate())


def general(frame, engine):
    return list(learn(frame, engine).general())


def run():
    for problem in [*(random_clauses(*shape) for shape in SHAPES), haussler(16)]:
        theirs, sets = timed(partial(hitting_sets, problem.clauses), repeats=1)
        # As integers, which the garbage collector need not scan during the later timings.
        expected = sorted(sum(1 << n for n in found) for found in sets)
        del sets
        for engine in pyvs.engines.available():
            ours, members = timed(partial(general, problem.frame(), engine))
            assert sorted(sum(1 << int(name[1:]) for name in h) for h in members) == expected
            note = f"{len(members):,} members"
            del members
            yield Result(f"All of G: {problem.name} ({engine})", ours, "Hitman", theirs, 20, note)
