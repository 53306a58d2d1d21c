"""Verdicts for a million rows, beside scikit-learn's predictions."""

from functools import partial

from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

import pyvs
from benchmarks.harness import Result, planted, timed
from pyvs import engines


def run():
    train, test = planted(10_000), planted(1_000_000, seed=1).drop("label")
    peer = make_pipeline(OrdinalEncoder(), DecisionTreeClassifier(random_state=0))
    peer.fit(train.drop("label"), train["label"].to_numpy())
    theirs, expected = timed(partial(peer.predict, test))
    name = "scikit-learn's encoder and tree"
    for engine in engines.available():
        seconds, labels = timed(partial(pyvs.learn(train, engine=engine).predict, test))
        assert labels == expected.tolist()
        yield Result(f"Verdicts for 1M x 20 ({engine})", seconds, name, theirs, 2)

    # With one positive every column matters, and nearly every row is a case of its own.
    positives, negatives = (train.filter(label=label) for label in ("yes", "no"))
    space = pyvs.learn(positives.head(1).vstack(negatives.head(50)))
    seconds, labels = timed(partial(space.predict, test))
    assert all(label in (None, true) for label, true in zip(labels, expected, strict=True))
    yield Result("Verdicts for 1M x 20, all 20 columns undecided", seconds, name, theirs, 2)
