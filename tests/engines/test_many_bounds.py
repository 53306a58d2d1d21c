"""The first members of G where real numbers give too many bounds to lay out."""

from itertools import islice
from random import Random

import numpy as np
import oracle
import polars as pl
import protocol_oracle as ties
import pytest
from protocol_oracle import learner, written

from pyvs.engines.native import learner as native
from pyvs.engines.native import supports


def points(rows, columns, positives, seed=0, levels=10**6, missing=0.0):
    """Negatives all over a cube, and first some positives near its middle."""
    random = np.random.default_rng(seed)
    lines = random.integers(levels, size=(columns, rows)).astype(float)
    lines[:, :positives] = lines[:, :positives] // 5 + levels // 2
    lines[random.random(lines.shape) < missing] = np.nan
    frame = pl.DataFrame({f"x{i}": line for i, line in enumerate(lines)}, nan_to_null=True)
    return frame.with_columns(
        label=pl.Series(["no", "yes"]).gather((np.arange(rows) < positives).astype(int))
    )


def assert_maximal_and_consistent(frame, h):
    """Each bound is at a negative that no other excludes, and the positives are inside all."""
    positive = frame["label"].to_numpy() == "yes"
    bounds = [(frame[n].to_numpy(), *b) for n, c in h.items() for b in c.bounds().items()]
    outside = np.array([x <= b if sign == ">" else x >= b for x, sign, b in bounds])
    assert (outside.any(axis=0) != positive).all()
    assert all((x[outside.sum(axis=0) == 1] == b).any() for x, _, b in bounds)


@pytest.fixture
def always_boxes(monkeypatch):
    monkeypatch.setattr(native, "suits_boxes", lambda layout, *_: layout.negatives > 0)
    monkeypatch.setattr(supports, "HEAD", 2)


@pytest.mark.parametrize("kinds", [None, oracle.WITH_REALS])
def test_against_brute_force(always_boxes, kinds):
    for seed in range(3000, 3120):
        attributes, rows = oracle.problem(seed, kinds)
        rng = Random(seed)
        more = [oracle.instance(rng, attributes, 0.15) | {"label": "no"} for _ in "1234"]
        truth = oracle.Space(attributes, [*rows[:1], *more])
        if len(truth.members) < 300:
            own, _ = learner("python", truth.rows, **oracle.options(attributes))
            general = ties.general(truth)
            assert oracle.canonical(own.general()) == sorted(general)
            for limit in (0, 2, 1000):
                members, complete, shortest = own.shortest(limit, None)
                assert written(truth, members) == general[:limit]
                assert (complete, shortest) == (len(members) == len(general), True)


@pytest.mark.parametrize(("levels", "missing"), [(10**6, 0), (40, 0), (40, 0.1)])
def test_the_first_are_those_of_all_of_g(always_boxes, engine, levels, missing):
    for seed in range(2):
        frame = points(400, 3, 3, seed, levels, missing)
        own, _ = learner(engine, frame, numeric=frame.columns[:-1])
        general = own.shortest(None, None).members
        for limit in (1, 20, 10**6):
            assert own.shortest(limit, None) == (general[:limit], limit >= len(general), True)


def test_members_come_however_late_and_do_not_pass_as_the_first(engine):
    frame = points(3000, 30, 10)
    members, complete, shortest = learner(engine, frame)[0].shortest(5, 0)
    assert members and not complete and not shortest
    for h in members:
        assert_maximal_and_consistent(frame, h)


def test_g_comes_lazily(engine):
    frame = points(1500, 15, 10)
    members = list(islice(learner(engine, frame)[0].general(), 50))
    assert len(set(members)) == 50
    for h in members:
        assert_maximal_and_consistent(frame, h)
