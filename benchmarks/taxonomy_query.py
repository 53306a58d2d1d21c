"""A warm query on a taxonomy, beside the same query on one a tenth of the size."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path
from shutil import which

import pyvs
from benchmarks.harness import Result, timed
from pyvs import engines

LIBRARY = Path(__file__).parents[1] / "prolog"
WORK = "A query on 1,000,000 nodes"
PEER = "itself, on 100,000 nodes"


def run():
    small, large = (pyvs.Taxonomy(tree(size)) for size in (100_000, 1_000_000))
    for engine in engines.available():
        (theirs, expected), (seconds, found) = (
            timed(partial(pyvs.version_space, examples(len(t)), t, engine), 50)
            for t in (small, large)
        )
        assert found == expected == (["n3"], ["n3"])
        yield Result(f"{WORK} ({engine})", seconds, PEER, theirs, 0.5)
    if which("swipl"):
        yield Result(f"{WORK} (swipl)", in_swipl(1_000_000), PEER, in_swipl(100_000), 0.5)


def tree(size):
    return [(f"n{node}", f"n{node // 2}") for node in range(2, size + 1)]


def examples(size):
    """Deep nodes below n6 and n7, the children of n3, and one below its sibling n2."""
    depth = size.bit_length() - 4
    return [f"+n{6 << depth}", f"+n{7 << depth}", f"-n{5 << depth}"]


def in_swipl(size):
    query = f"version_space([{', '.join(examples(size))}], [n3], [n3])"
    goal = (
        f"use_module(library(version_space)), {query}, get_time(A), "
        f"forall(between(1, 1000, _), {query}), get_time(B), T is (B - A) / 1000, print(T)"
    )
    with tempfile.TemporaryDirectory() as folder:
        facts = Path(folder) / "tree.pl"
        facts.write_text("".join(f"dgeneralizes({a}, {b}).\n" for a, b in tree(size)))
        command = ["swipl", "-p", f"library={LIBRARY}", "-g", goal, "-t", "halt", facts]
        return float(subprocess.check_output(command))
