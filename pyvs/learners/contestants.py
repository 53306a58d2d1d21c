"""The learners that `compare` tests, all in one form."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pyvs.errors import CollapsedError, LimitError
from pyvs.io.tables import read_table
from pyvs.language.kinds import MISSING, Codes
from pyvs.language.table import Table
from pyvs.learners.linear import Linear, learn_lda, learn_least_squares
from pyvs.learners.neighbours import learn_neighbours
from pyvs.learners.rules import learn_rules
from pyvs.learners.tree import learn_tree
from pyvs.space import VersionSpace
from pyvs.space.streaming import fit

#: The most training rows × test rows × attributes that nearest neighbours is given in one fold.
MAX_DISTANCES = 50_000_000_000


class Choices(NamedTuple):
    """What the user chose; `compare` describes each."""

    engine: str
    k: int
    seconds: float | None
    seed: int


class Answer(NamedTuple):
    """What a learner made of one fold."""

    #: For each test row, a code in the training rows' target, or MISSING for no answer.
    codes: Codes
    size: int
    #: Anything that the figures would hide.
    note: str | None = None


class Contestant(NamedTuple):
    """A learner. It is given training rows, then test rows without their labels."""

    answer: Callable[[Table, Table, Choices], Answer]
    #: What its size counts.
    unit: str

    def warm(self, choices: Choices) -> None:
        """Load libraries and start engines, on a toy table, so that none of that is timed."""
        toy = read_table([{"a": f"{i}th", "label": "no" if i else "yes"} for i in range(4)])
        self.answer(toy, toy, choices)


def _majority(train: Table, test: Table, choices: Choices) -> Answer:
    assert train.labels is not None
    return Answer(np.full(len(test), np.bincount(train.labels).argmax()), 1)


def _version_space(train: Table, test: Table, choices: Choices) -> Answer:
    model = fit(train, choices.engine)
    spaces = [model] if isinstance(model, VersionSpace) else list(model.values())
    alive = [space for space in spaces if space.status != "collapsed"]
    if not alive:
        why = "no conjunction fits any class"
        if len(spaces) == 1:
            *others, last = spaces[0].conflict or [0]
            why = f"rows {', '.join(map(str, others))} and {last} conflict" if others else why
        raise CollapsedError(f"collapsed: {why}")
    codes = {label: code for code, label in enumerate(train.classes)}
    answers = [
        MISSING if label is None else codes.get(label, MISSING) for label in model.predict(test)
    ]
    size = sum(len(space.some_specific(1).members[0]) for space in alive)
    note = "the spaces of some classes collapsed, so those are never ruled out"
    return Answer(np.array(answers), size, note if len(alive) < len(spaces) else None)


def _rules(train: Table, test: Table, choices: Choices) -> Answer:
    rules = learn_rules(train, seconds=choices.seconds)
    if rules.stopped == "interrupt":
        raise KeyboardInterrupt
    note = "the search ran out of time, and gave its best so far" if rules.stopped else None
    return Answer(rules.predict_codes(test), rules.conditions, note)


def _tree(train: Table, test: Table, choices: Choices, **settings: Any) -> Answer:
    tree = learn_tree(train, **settings)
    return Answer(tree.predict_codes(test), tree.leaves)


def _linear(
    learn: Callable[[Table], Linear], train: Table, test: Table, choices: Choices
) -> Answer:
    model = learn(train)
    return Answer(model.predict_codes(test), model.weights.size + model.offsets.size)


def _neighbours(train: Table, test: Table, choices: Choices) -> Answer:
    work = len(train) * len(test) * max(len(train.attributes), 10)
    if work > MAX_DISTANCES:
        raise LimitError(
            f"{work:,} training rows × test rows × attributes (counted as at least 10), and the "
            f"limit is {MAX_DISTANCES:,}"
        )
    model = learn_neighbours(train, k=choices.k, scale=True, seed=choices.seed)
    return Answer(model.predict_codes(test), len(train))


CONTESTANTS = {
    "majority": Contestant(_majority, "labels"),
    "version space": Contestant(_version_space, "conditions"),
    "rules": Contestant(_rules, "conditions"),
    "ID3": Contestant(_tree, "leaves"),
    "pruned tree": Contestant(partial(_tree, gain_ratio=True, prune=True, min_rows=2), "leaves"),
    "least squares": Contestant(partial(_linear, learn_least_squares), "weights"),
    "LDA": Contestant(partial(_linear, learn_lda), "weights"),
    "nearest neighbours": Contestant(_neighbours, "rows"),
}
