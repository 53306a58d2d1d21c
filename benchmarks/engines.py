"""Each call of an engine, on Prolog beside the native engine, for each kind of attribute.

Every call gets a new learner, so its time includes sending the rows to Prolog. S, G, counts and
questions are asked of the rows that matter, as `learn` reduces them; verdicts and votes are for up
to 100 new rows. A trace and dual Find-S are of the first 30 rows, Find-S of the first 1,000, and a
conflict of those with a positive repeated as a negative. A call is reported if either engine takes
over 50 ms, unless the native one runs out of time. `PYVS_BENCH_SHAPES` chooses among the tables.
"""

import gc
import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path

import numpy as np
import polars as pl

import pyvs.engines
from benchmarks.harness import Result, planted, timed
from benchmarks.scaling import deep, labelled, numeric, ordered, value_sets
from pyvs.io.tables import read_table
from pyvs.language.summary import compacted
from pyvs.space import VersionSpace
from pyvs.space.trace import MOST_CANDIDATES

#: The time limit of the calls that take one.
SECONDS = 3
#: How many hypotheses are taken of an answer that may have very many.
SOME = 2000


def named(prefix, codes):
    return {f"a{i}": np.char.add(prefix, line.astype(str)) for i, line in enumerate(codes)}


def few_positives(columns, positive, positives):
    """The first few positives and every negative: the space stays large."""
    frame = labelled(pl.DataFrame(columns), pl.Series(positive))
    kept = ~positive | (positive.cumsum() <= positives)
    first = np.arange(len(positive)) == positive.argmax()
    return pl.concat([frame.filter(first), frame.filter(kept & ~first)])


def nominal(rows, width, values, positives):
    codes = np.random.default_rng(1).integers(values, size=(width, rows))
    return few_positives(named("v", codes), (codes[:2] == 0).all(axis=0), positives), {}


def boxed(rows, width, values):
    """Whole numbers, and the rows whose first two are in the middle of their range."""
    codes = np.random.default_rng(2).integers(values, size=(width, rows))
    return codes, (abs(codes[:2] - values / 2) < values / 4).all(axis=0)


def ranges(rows, width, values):
    codes, inside = boxed(rows, width, values)
    columns = {f"a{i}": line for i, line in enumerate(codes)}
    return few_positives(columns, inside, 3), {"domains": dict.fromkeys(columns, range(values))}


def grades(rows, width, values):
    codes, inside = boxed(rows, width, values)
    columns = named("g", codes)
    order = [f"g{i}" for i in range(values)]
    return few_positives(columns, inside, 3), {"orders": dict.fromkeys(columns, order)}


def reals(rows, width):
    codes, inside = boxed(rows, width, 10**6)
    return few_positives({f"a{i}": line / 1000 for i, line in enumerate(codes)}, inside, 5), {}


def subsets(rows, width, values):
    codes = np.random.default_rng(3).integers(values, size=(width, rows))
    columns = named("v", codes)
    return few_positives(columns, (codes[:2] % 2 == 0).all(axis=0), 10), {"sets": list(columns)}


def trees(rows, width, fan, depth):
    """Every column has the leaves of one tree; the positives' first is under one top node."""
    leaves, inner = fan**depth, (fan**depth - 1) // (fan - 1)
    tree = pyvs.Taxonomy([(f"n{i}", f"n{(i - 1) // fan}") for i in range(1, inner + leaves)])
    codes = np.random.default_rng(4).integers(leaves, size=(width, rows))
    columns = named("n", inner + codes)
    frame = few_positives(columns, codes[0] < leaves // fan, 1)
    return frame, {"taxonomies": dict.fromkeys(columns, tree)}


#: Each table's name, and what makes a frame and its options.
SHAPES = {
    "nominal": ("60 x 24 nominal", partial(nominal, 60, 24, 3, 1)),
    "negatives": ("20,000 negatives x 16", partial(nominal, 20_000, 16, 4, 1)),
    "columns": ("20 x 2,000 nominal", lambda: (planted(20, 2000), {})),
    "ranges": ("80 x 4 ranges of 100", partial(ranges, 80, 4, 100)),
    "dense": ("400 x 8 ranges of 100", partial(ranges, 400, 8, 100)),
    "long": ("2,000 x 3 ranges of 10,000", partial(ranges, 2000, 3, 10_000)),
    "reals": ("300 x 6 reals", partial(reals, 300, 6)),
    "numeric": ("20,000 x 8 reals", partial(numeric, 20_000)),
    "grades": ("100 x 6 ordered, of 10", partial(grades, 100, 6, 10)),
    "scales": ("300 x 10 ordered, of 10", partial(grades, 300, 10, 10)),
    "ordered": ("1,000 ordered values", partial(ordered, 1000)),
    "subsets": ("60 x 4 sets of 12", partial(subsets, 60, 4, 12)),
    "sets": ("sets of 200 values", partial(value_sets, 200)),
    "trees": ("100 x 6 taxonomies, 8 deep", partial(trees, 100, 6, 2, 8)),
    "forest": ("300 x 10 taxonomies, 4 deep", partial(trees, 300, 10, 3, 4)),
    "deep": ("a taxonomy 10,000 deep", partial(deep, 10_000)),
    "broad": ("a taxonomy of 27,000 leaves", partial(trees, 2000, 2, 30, 3)),
}


class Unordered(list):
    """Answers that come in any order. Of `SOME`, taken from more, only the number is compared."""

    def __eq__(self, other):
        return len(self) == len(other) == SOME or Counter(self) == Counter(other)


def some(hypotheses):
    return Unordered(islice(hypotheses, SOME))


def steps(table, learner):
    limit = MOST_CANDIDATES * 100 // max(len(table.attributes), 100)  # as `pyvs.trace` has it
    return [list(map(Unordered, step)) for step in learner.steps(max(limit, 1000))]


def first_of_g(learner):
    found = learner.shortest(20, SECONDS)
    return found.members if found.shortest else None


def votes(rows, learner):
    found = learner.votes(rows, SECONDS)
    return None if None in found else found


def question(table, learner):
    found = learner.question((), 0, SECONDS)
    return [found] if found is None or found[2] or table.infinite else None


def calls(table):
    """Each call's name, its table, and a function of a learner that gives None if it is late."""
    reduced = VersionSpace.fit(table, "yes", "python").summary.table
    # New rows, made of the values that the columns have.
    mixed = replace(table, codes=np.random.default_rng(0).permuted(table.codes, axis=1))
    rows, head = compacted(mixed.take(slice(100))), compacted(table.take(slice(1000)))
    yield "status and S", reduced, lambda it: (it.status(), list(islice(it.specific(), SOME)))
    yield "first of G", reduced, first_of_g
    yield "verdicts", reduced, lambda it: it.verdicts(rows)
    yield "question", reduced, partial(question, table)
    if not table.infinite:
        yield "size", reduced, lambda it: it.size(SECONDS)
        yield "votes", reduced, partial(votes, rows)
        yield "members", reduced, lambda it: some(it.members())
    yield "trace", compacted(table.take(slice(30))), partial(steps, table)
    yield "Find-S", head, lambda it: some(it.find_s())
    yield "dual Find-S", compacted(table.take(slice(30))), lambda it: some(it.dual_find_s())
    wrong = head.take([*range(len(head)), head.labelled("yes").argmax()])
    wrong.labels[-1] = head.labels[head.labelled("no").argmax()]
    yield "conflict", wrong, lambda it: it.conflict()


def start(engine):
    table = Path(__file__).parents[1] / "examples" / "allergy.csv"
    command = [sys.executable, "-m", "pyvs", "learn", table, "--json", "--engine", engine]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["concepts"]


def compared(work, call, bridges):
    """`call` takes an engine's name."""
    theirs, expected = best(partial(call, "python"))
    for bridge in bridges if expected is not None else []:
        ours, found = best(partial(call, bridge))
        note = ""
        if found is None:
            ours, note = inf, f"not finished in {SECONDS} s"
        assert found is None or found == expected, work
        if max(ours, theirs) > 0.05:
            yield Result(f"{work} ({bridge})", ours, "the native engine", theirs, 0.5, note)


def best(call):
    """As `timed`, but a call that takes long is not repeated."""
    first = timed(call, 1)
    return first if first[0] > 0.5 else timed(call, 2)


def asked(table, call, engine):
    return call(pyvs.engines.get(engine).learner(table))


def run():
    bridges = [name for name in pyvs.engines.available() if name != "python"]
    yield from compared("`pyvs learn` on five rows, whole process", start, bridges)
    for shape in os.environ.get("PYVS_BENCH_SHAPES", " ".join(SHAPES)).split():
        title, make = SHAPES[shape]
        frame, options = make()
        whole = replace(read_table(frame, **options), positive="yes")
        gc.freeze()  # or a call pays for scanning what the imports and the tables hold
        for name, table, call in calls(whole):
            yield from compared(f"{title}: {name}", partial(asked, table, call), bridges)
        gc.unfreeze()
