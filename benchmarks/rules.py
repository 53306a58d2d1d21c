"""`learn_rules` beside RIPPER (wittgenstein), on the same folds of the same tables.

Tables that have a definition are generated from it. Public ones are read from the folder that the
environment variable PYVS_BENCH_DATA names. wittgenstein learns one class, so both are given one.

The ± is the standard error of the gap in accuracy, in points. Any lower mean is marked as a loss,
and so are more conditions, unless they buy more accuracy than that error.
"""

import os
import re
import sys
import warnings
from itertools import product
from math import ceil
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.model_selection import StratifiedKFold
from wittgenstein import RIPPER

from benchmarks.harness import Result
from pyvs.learners.rules import learn_rules

#: Each file, the place of its target among the columns, and the classes to learn.
PUBLIC = [
    ("agaricus-lepiota.data", 0, ["p"]),
    ("car.data", -1, ["unacc", "acc"]),
    ("nursery.data", -1, ["priority"]),
    ("titanic.tab", -1, ["yes"]),
    ("tic-tac-toe.data", -1, ["positive"]),
    ("monks-1.train", 0, ["1"]),
    ("monks-2.train", 0, ["1"]),
    ("monks-3.train", 0, ["1"]),
]

#: One shuffle of a small table can move its accuracy by points, so several are averaged.
TESTED_ROWS, MOST_SHUFFLES = 2000, 10

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def run():
    for name, frame, positive in [*public(), *generated()]:
        yield compared(name, frame, positive)


def compared(name, frame, positive):
    """Each learner's mean time, accuracy and conditions over the folds."""
    frame = frame.assign(label=np.where(frame["label"] == positive, "yes", "no"))
    splits = _splits(frame)
    ours(*splits[0])  # imports
    mine, peer = (np.array([learner(*split) for split in splits]) for learner in (ours, ripper))
    (seconds, accuracy, size), (peer_seconds, peer_accuracy, peer_size) = mine.mean(0), peer.mean(0)
    note = f"accuracy {accuracy:.2%} to {peer_accuracy:.2%}"
    error = 0
    if len(splits) > 1:
        error = np.std(mine[:, 1] - peer[:, 1], ddof=1) / len(splits) ** 0.5
        note += f" (gap ± {100 * error:.2f} over {len(splits)} folds)"
    else:
        note += " (one fold)"
    note += f"; conditions {size:.1f} to {peer_size:.1f}"
    if accuracy < peer_accuracy - 1e-9:
        note += "; **less accurate**"
    if accuracy < peer_accuracy + error + 1e-9 and size > peer_size:
        note += "; **longer**"
    work = f"Rules: {name}, {len(frame):,} rows"
    return Result(work, seconds, "RIPPER (wittgenstein)", peer_seconds, 2, note)


def _splits(frame):
    """Training and test rows: five folds, shuffled afresh until enough rows have been tested."""
    shuffles = min(MOST_SHUFFLES, ceil(TESTED_ROWS / len(frame)))
    splits = [
        (frame.iloc[train], frame.iloc[test])
        for seed in range(shuffles)
        for train, test in StratifiedKFold(5, shuffle=True, random_state=seed).split(
            frame, frame["label"]
        )
    ]
    return splits[:1] if len(frame) >= 10_000 else splits  # one fold is sure enough, and slow


def ours(train, test):
    start = perf_counter()
    rules = learn_rules(train, target="label", positive="yes")
    seconds = perf_counter() - start
    return seconds, np.mean(test["label"] == rules.predict(test)), rules.conditions


def ripper(train, test):
    with warnings.catch_warnings(action="ignore"):
        model, start = RIPPER(random_state=0), perf_counter()
        model.fit(train, class_feat="label", pos_class="yes")
        seconds = perf_counter() - start
        predicted = model.predict(test.drop(columns="label"))
    accuracy = np.mean((test["label"] == "yes") == predicted)
    return seconds, accuracy, sum(len(rule.conds) for rule in model.ruleset_.rules)


def public():
    """The public tables that are at hand."""
    folder = os.environ.get("PYVS_BENCH_DATA")
    absent = [name for name, *_ in PUBLIC if not (folder and Path(folder, name).exists())]
    if absent:
        print(f"not in PYVS_BENCH_DATA, so left out: {', '.join(absent)}", file=sys.stderr)
    for name, target, labels in PUBLIC:
        if name not in absent:
            frame = _read(Path(folder, name), target)
            yield from ((f"{name}, {label}", frame, label) for label in labels)


def generated():
    """Tables made from their definitions, and those that come with scikit-learn."""
    yield "tic-tac-toe endgames", tic_tac_toe(), "yes"
    for problem in 1, 2, 3:
        yield f"MONK's problem {problem}", monks(problem), "yes"
    for rows in 1000, 10_000, 100_000:
        yield "four planted rules, 5% noise", disjunction(rows), "yes"
    yield "four planted rules on numbers, 5% noise", disjunction(5000, numeric=True), "yes"
    for name, label in ("iris", 1), ("wine", 1), ("breast_cancer", 0), ("digits", 8):
        frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
        yield f"{name}, {label}", frame.rename(columns={"target": "label"}), label


def tic_tac_toe():
    """Every board on which a game can end, and whether x, who starts, has won."""

    def won(board, player):
        return any(all(board[i] == player for i in line) for line in LINES)

    boards, ends = {"b" * 9}, set()
    for player in "xoxoxoxox":
        moves = {b[:i] + player + b[i + 1 :] for b in boards for i in range(9) if b[i] == "b"}
        ends |= {board for board in moves if won(board, player) or "b" not in board}
        boards = moves - ends
    return _labelled([list(b) for b in sorted(ends)], [won(b, "x") for b in sorted(ends)])


def monks(problem, seed=0):
    """All 432 robots of a MONK's problem. The third has 5% of its labels wrong."""
    robots = np.array(list(product(*(range(1, size + 1) for size in (3, 3, 2, 3, 4, 2)))))
    head, body, _, holding, jacket, _ = robots.T
    noise = np.random.default_rng(seed).random(len(robots)) < 0.05
    concepts = {
        1: (head == body) | (jacket == 1),
        2: (robots == 1).sum(axis=1) == 2,
        3: ((jacket == 3) & (holding == 1) | (jacket != 4) & (body != 3)) ^ noise,
    }
    return _labelled(np.char.add("v", robots.astype(str)), concepts[problem])


def disjunction(rows, columns=20, noise=0.05, numeric=False, seed=0):
    """Random rows, labelled by four random rules of two to four conditions, and then by noise."""
    random = np.random.default_rng(seed)
    cells = random.random((rows, columns))
    thirds, positive = (3 * cells).astype(int), np.zeros(rows, bool)
    for size in 2, 3, 3, 4:
        tested = random.choice(columns, size, replace=False)
        positive |= (thirds[:, tested] == random.integers(3, size=size)).all(axis=1)
    cells = cells if numeric else np.array(["low", "mid", "high"])[thirds]
    return _labelled(cells, positive ^ (random.random(rows) < noise))


def _labelled(cells, positive):
    return pd.DataFrame(cells).add_prefix("a").assign(label=np.where(positive, "yes", "no"))


def _read(path, target):
    """A file's columns as text, with a missing value as `?`, which RIPPER takes as a value."""
    lines = [line for line in path.read_text().splitlines() if line.strip() and line[0] not in "@%"]
    rows = [re.split(r"[,\s]+", line.strip()) for line in lines[3 * (path.suffix == ".tab") :]]
    frame = pd.DataFrame(rows)
    if not frame.iloc[1:].eq(frame.iloc[0]).any(axis=None):  # a header
        frame = frame.iloc[1:]
    frame = frame.loc[:, frame.nunique() < len(frame)]  # the MONK's files name each row
    label = frame.pop(frame.columns[target])
    return frame.add_prefix("a").assign(label=label)
