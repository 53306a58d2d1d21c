"""ID3 beside scikit-learn's tree, each from the same frame."""

import numpy as np
import polars as pl
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks.harness import Result, planted, timed
from pyvs.learners.tree import learn_tree

ROWS = 100_000


def numbers(rows, noise, seed):
    """20 real columns, labelled `yes` where the first three are all above -0.5."""
    random = np.random.default_rng(seed)
    columns = random.normal(size=(20, rows))
    positive = (columns[:3] > -0.5).all(axis=0) ^ (random.random(rows) < noise)
    cells = {f"a{i}": column for i, column in enumerate(columns)}
    return pl.DataFrame({**cells, "label": np.where(positive, "yes", "no")})


def beside_scikit_learn(work, make, noise, encoders):
    frame, fresh = make(ROWS, noise=noise, seed=0), make(10_000, noise=0.0, seed=1)
    X, y = frame.drop("label"), frame["label"]
    peer = make_pipeline(*encoders, DecisionTreeClassifier(criterion="entropy", random_state=0))
    seconds, tree = timed(lambda: learn_tree(frame))
    peer_seconds, _ = timed(lambda: peer.fit(X, y))
    # The trees differ, as scikit-learn's tests are binary, but both must fit every row.
    assert tree.predict(X) == peer.predict(X).tolist() == y.to_list()
    ours, theirs = (
        np.mean(model.predict(fresh.drop("label")) == fresh["label"].to_numpy())
        for model in (tree, peer)
    )
    name = "scikit-learn's encoder and tree" if encoders else "scikit-learn's tree"
    note = f"unpruned accuracy on fresh rows {ours:.1%} beside {theirs:.1%}"
    return Result(work, seconds, name, peer_seconds, 2, note)


def run():
    for labels, noise in [("clean labels", 0.0), ("5% wrong labels", 0.05)]:
        work = f"ID3, {ROWS:,} x 20"
        # scikit-learn's tree is faster on a dense matrix than on its encoder's default sparse one.
        encoder = OneHotEncoder(sparse_output=False, dtype=np.float32)
        yield beside_scikit_learn(f"{work} strings, {labels}", planted, noise, [encoder])
        yield beside_scikit_learn(f"{work} numbers, {labels}", numbers, noise, [])
