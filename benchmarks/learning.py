"""Learning from a frame, and from files through the command line."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from conceptlearning.CandidateEliminationAlgorithm import CandidateElimination

import pyvs
from benchmarks.harness import Result, planted, timed
from pyvs import engines

CONCEPT = [{"a0": "v0", "a1": "v0", "a2": "v0"}]
ALLERGY = Path(__file__).parents[1] / "examples" / "allergy.csv"

#: Runs Python and reports its peak memory, which would otherwise start from this process's own.
MEASURED = (
    "-c",
    "import resource, subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]]); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)",
)


def run():
    yield from frame()
    yield from five_rows()
    with tempfile.TemporaryDirectory() as folder:
        yield from files(Path(folder))


def frame():
    # Some positives come first. Otherwise the peer's G swells, and it takes minutes.
    data = planted(100_000 - 50)
    data = planted(1000, seed=1).filter(label="yes").head(50).vstack(data).rechunk()
    rows = data.rows()  # the peer takes tuples; making them is not counted against it

    def peer():
        learner = CandidateElimination(rows)
        with Path(os.devnull).open("w") as sink, contextlib.redirect_stdout(sink):
            learner.candidate_elimination()
        return [
            [{f"a{i}": value for i, value in enumerate(h) if value != "?"} for h in boundary]
            for boundary in (learner.S, learner.G)
        ]

    def ours(engine):
        space = pyvs.learn(data, engine=engine)
        return [space.specific, list(space.general())]

    theirs, expected = timed(peer)
    for engine in engines.available():
        seconds, found = timed(partial(ours, engine), 7)
        assert found == expected
        work = f"Learn from a Polars frame, 100,000 x 20 ({engine})"
        yield Result(work, seconds, "conceptlearning", theirs, 30)


def five_rows():
    theirs, _ = timed(partial(process, "-c", "import pandas"), 15)
    for engine in engines.available():
        seconds, (concept, _) = timed(partial(learn, ALLERGY, engine), 15)
        assert concept == [{"place": "Almada", "cost": "cheap"}]
        yield Result(f"`pyvs learn`, five rows ({engine})", seconds, "`import pandas`", theirs, 1)


def files(folder):
    csv, parquet = folder / "rows.csv", folder / "rows.parquet"
    planted(1_000_000).write_csv(csv)
    theirs, _ = timed(partial(process, "-c", f"import polars; polars.read_csv({str(csv)!r})"), 5)
    for engine in engines.available():
        seconds, (concept, _) = timed(partial(learn, csv, engine), 5)
        assert concept == CONCEPT
        work = f"`pyvs learn`, CSV of 1M x 20 ({engine})"
        yield Result(work, seconds, "only reading it with Polars", theirs, 0.5)

    with csv.open("ab") as file:
        for seed in range(1, 20):
            planted(1_000_000, seed=seed).write_csv(file, include_header=False)
    process("-c", f"import polars; polars.scan_csv({str(csv)!r}).sink_parquet({str(parquet)!r})")
    for path, scan in (csv, "scan_csv"), (parquet, "scan_parquet"):
        read = f"import polars\nfor _ in polars.{scan}({str(path)!r}).collect_batches(): pass"
        theirs, _ = timed(partial(process, "-c", read), 1)
        seconds, (concept, notes) = timed(partial(learn, path, "auto", MEASURED), 1)
        peak = 1024 * int(notes.split()[-1])
        assert concept == CONCEPT
        note = f"peak memory {peak / 1e6:,.0f} MB" + ("" if peak < 1e9 else ", **over 1 GB**")
        work = f"`pyvs learn`, {path.suffix[1:]} of 20M x 20"
        yield Result(work, seconds, "only streaming it with Polars", theirs, note=note)


def learn(path, engine, wrapper=()):
    output = process(*wrapper, "-m", "pyvs", "learn", path, "--json", "--engine", engine)
    return json.loads(output.stdout)["concepts"][0]["general"], output.stderr


def process(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, check=True)
