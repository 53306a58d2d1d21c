"""The newer calls through Python, the command line and plain swipl, on inputs of three sizes.

Each time is beside ten times that on the usual input, a tenth of the size, so a ratio of 1 or more
is linear growth or better. Python is timed warm; the others are whole processes. Every answer is
held to the one that was planted. `PYVS_BENCH_WORKS` chooses among the works.
"""

import json
import os
import random
import shlex
import subprocess
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import pyvs
from benchmarks import causes, induce
from benchmarks.harness import Result, planted, timed
from benchmarks.taxonomy_loading import FORMS, random_tree

LIBRARY = Path(__file__).parents[1] / "prolog"
PYTHON, COMMAND, SWIPL = "Python", "the command line", "swipl"


def output(*words):
    return subprocess.run([*map(str, words)], capture_output=True, text=True, check=True).stdout


def command(*words):
    return output(sys.executable, "-m", "pyvs", *words)


def as_json(*words):
    return json.loads(command(*words, "--json"))


def swipl(goal, *files):
    goal = f"use_module(library(version_space)), {goal}"
    return output("swipl", "-p", f"library={LIBRARY}", "-g", goal, "-t", "halt", *files)


def declared(domains):
    return [word for name, own in domains.items() for word in ("--domain", f"{name}={own}")]


def of_kind(kind, rows, folder):
    """Of twelve columns, four of this kind, the first two must each be in a run of values."""
    values = [f"v{i}" for i in range(12)]
    frame = planted(rows, 12, len(values), seed=18).drop("label")
    inside = pl.col("a0").is_in(values[2:8]) & pl.col("a1").is_in(values[5:])
    frame = frame.with_columns(label=pl.when(inside).then(pl.lit("yes")).otherwise(pl.lit("no")))
    frame.write_csv(csv := folder / "rows.csv")
    names, listed = frame.columns[:4], ",".join(values)
    flags = [f"--sets={n}" if kind == "sets" else f"--order={n}={listed}" for n in names]
    options = {"sets": names} if kind == "sets" else {"orders": dict.fromkeys(names, values)}
    (facts := folder / "rows.pl").write_text(command("export", csv, *flags))
    goal = "attributes(A), examples(E), version_space(A, E, [H], [H])"
    yield PYTHON, lambda: "converged" in str(pyvs.learn(csv, **options))
    yield COMMAND, lambda: "converged" in command("learn", csv, *flags)
    yield SWIPL, lambda: swipl(goal, facts) == ""


def terms(count, folder):
    """Pairs of lists, which are positive if one starts as the other ends."""
    chooser, lines = random.Random(count), []
    for _ in range(count):
        left, right = ([f"g({chooser.choice('abcd')})" for _ in range(4)] for _ in range(2))
        sign = "+" if left[0] == right[-1] else "-"
        lines.append(f"example({sign}f([{','.join(left)}], [{','.join(right)}])).\n")
    (facts := folder / "terms.pl").write_text("".join(lines))
    goal = (
        "findall(_E, example(_E), _Es), version_space(terms, _Es, [_|_], [_S]), "
        "_S =@= f([g(_X), g(_), g(_), g(_)], [g(_), g(_), g(_), g(_X)])"
    )
    yield PYTHON, lambda: len(pyvs.query(goal, consult=[facts])) == 1
    yield COMMAND, lambda: command("query", goal, "--consult", facts) == "true.\n"
    yield SWIPL, lambda: swipl(goal, facts) == ""


def mark(rows, folder):
    """A right answer that gives S and G after every row."""
    frame = planted(rows, 8, 3, seed=18).sort(pl.col("label").is_first_distinct(), descending=True)
    frame.write_csv(csv := folder / "sheet.csv")
    domains = {name: ["v0", "v1", "v2"] for name in frame.columns[:-1]}
    lines = []
    for row in range(1, rows + 1):
        space = pyvs.learn(frame.head(row), domains=domains, engine="python")
        for side, members in ("S", space.specific), ("G", space.general()):
            lines.append(f"{side}{row}: {'; '.join(map(str, members))}\n")
    (answer := folder / "answer.txt").write_text("".join(lines))
    flags = declared(dict.fromkeys(domains, "v0,v1,v2"))
    yield PYTHON, lambda: pyvs.mark(csv, answer.read_text(), domains=domains).score == 2 * rows
    yield COMMAND, lambda: as_json("mark", csv, answer, *flags)["score"] == 2 * rows


def teach(width, _):
    """Half the attributes are bounded on both sides: two positives, and a negative a bound."""
    domains = {f"x{i}": range(20) for i in range(width)}
    concept = " and ".join(f"{1 + i % 7} <= x{i} <= {9 + i % 9}" for i in range(0, width, 2))
    flags = declared(dict.fromkeys(domains, "0..19"))
    yield PYTHON, lambda: len(pyvs.teach(concept, domains=domains)) == 2 + width
    yield COMMAND, lambda: command("teach", concept, *flags).count("\n") == 3 + width


def exercise(width, folder):
    domains = {f"a{i}": ["p", "q", "r"] for i in range(width)}
    flags = declared(dict.fromkeys(domains, "p,q,r"))

    def is_open(lesson):
        (csv := folder / "sheet.csv").write_text(str(lesson))
        return pyvs.learn(csv, domains=domains, engine="python").status == "open"

    yield PYTHON, lambda: is_open(pyvs.exercise(18, end="open", domains=domains))
    yield COMMAND, lambda: is_open(command("exercise", "--seed=18", "--end=open", *flags))


def find_causes(settings, folder):
    """Two causes, each of two settings."""
    names = [f"s{i}" for i in range(settings)]
    known, wanted = causes.known(names), causes.planted(names, [2, 2], 18)
    pl.DataFrame(known).write_csv(csv := folder / "runs.csv")
    escapes = (" -o ".join(f"$PYVS_{name.upper()} = off" for name in cause) for cause in wanted)
    program = shlex.join(["sh", "-c", " && ".join(f"[ {escape} ]" for escape in escapes)])
    (saved := folder / "answers.json").touch()

    def fails(run):
        return any(cause <= causes.switched_on(run) for cause in wanted)

    def by_command():
        saved.unlink()
        return as_json("ask", csv, "--run", program, "--save", saved)["causes"]

    yield PYTHON, lambda: {*map(frozenset, pyvs.find_causes(fails, known))} == wanted
    yield COMMAND, lambda: {*map(frozenset, by_command())} == wanted


def risks(rows, folder):
    """One pair of values fails a third of the time, and all else one time in a hundred."""
    frame, luck = planted(rows, 15, seed=18), np.random.default_rng(18).random(rows)
    risky = ((frame["a4"] == "v1") & (frame["a9"] == "v2")).to_numpy()
    failed = np.where(luck < np.where(risky, 0.33, 0.01), "yes", "no")
    frame.with_columns(label=failed).write_csv(csv := folder / "runs.csv")
    wanted = {"a4": "v1", "a9": "v2"}
    yield PYTHON, lambda: dict(pyvs.learn_rules(csv).risks[0].hypothesis) == wanted
    yield COMMAND, lambda: as_json("rules", csv)["risks"][0]["if"] == wanted


def clauses(count, folder):
    """An oxygen that is bonded to a charged nitrogen, which takes six literals."""
    facts, labels = set(), {}
    types = induce.molecules(random.Random(18), count, facts, labels)
    lines = [f":- modeh(1, f(+{types.pop('f')[0]}))"]
    lines += [f":- modeb(*, {name}(+{', -'.join(own)}))" for name, own in types.items()]
    lines += sorted(facts)
    lines += sorted(f"{'pos' if label else 'neg'}({atom})" for atom, label in labels.items())
    (task := folder / "task.pl").write_text("".join(f"{line}.\n" for line in lines))
    goal = f"induce('{task.as_posix()}', [Clause]), portray_clause(Clause)"
    yield PYTHON, lambda: pyvs.induce(task).size == 6
    yield COMMAND, lambda: as_json("induce", task)["size"] == 6
    yield SWIPL, lambda: swipl(goal).count("(") == 6


def taxonomy(form, nodes, folder):
    """Two children of one node are the positives, and the root is a negative."""
    pairs = random_tree(nodes, seed=18)
    name, write = FORMS[form]
    (file := folder / name).write_text(write(pairs))
    root, children = pairs[0][1], defaultdict(list)
    for child, parent in pairs:
        children[parent].append(child)
    node, (a, b, *_) = [(n, own) for n, own in children.items() if own[1:] and n != root][-1]
    (csv := folder / "rows.csv").write_text(f"x,label\n{a},yes\n{b},yes\n{root},no\n")
    learn = partial(as_json, "learn", csv, "--taxonomy", f"x={file}")
    yield PYTHON, lambda: pyvs.version_space([f"+{a}", f"+{b}", f"-{root}"], file)[1] == [node]
    yield COMMAND, lambda: learn()["concepts"][0]["specific"] == [{"x": node}]
    if file.suffix == ".pl":
        yield SWIPL, lambda: swipl(f"version_space([+{a}, +{b}, -{root}], _, [{node}])", file) == ""


#: Each work's title, its small and usual sizes, and what yields its calls, which check themselves.
WORKS = {
    "sets": ("Sets, {:,} rows", 1000, 10_000, partial(of_kind, "sets")),
    "orders": ("Orders, {:,} rows", 1000, 10_000, partial(of_kind, "orders")),
    "terms": ("Terms, {:,} examples", 100, 5000, terms),
    "mark": ("`mark`, {:,} rows", 4, 12, mark),
    "teach": ("`teach`, {:,} attributes", 2, 10, teach),
    "exercise": ("`exercise`, {:,} attributes", 3, 6, exercise),
    "causes": ("`find_causes`, {:,} settings", 8, 50, find_causes),
    "risks": ("Risks, {:,} rows", 2000, 20_000, risks),
    "induce": ("`induce`, {:,} examples", 60, 300, clauses),
} | {form: (f"{form}, {{:,}} nodes", 30, 5000, partial(taxonomy, form)) for form in FORMS}


def run():
    if not which("swipl"):
        return
    for work in os.environ.get("PYVS_BENCH_WORKS", ",".join(WORKS)).split(","):
        title, least, size, calls = WORKS[work]
        small, usual, large = (times(calls, each) for each in (least, size, 10 * size))
        for interface, seconds in large.items():
            name = f"{title.format(10 * size)}: {interface}"
            note = f"{small[interface]:.2g} s for {least:,}"
            yield Result(name, seconds, "10 x a tenth", 10 * usual[interface], 0.5, note)


def times(calls, size):
    found = {}
    with TemporaryDirectory() as folder:
        for interface, call in calls(size, Path(folder)):
            found[interface], right = timed(call, 2 if interface == PYTHON else 1)
            assert right, (calls, size, interface)
    return found
