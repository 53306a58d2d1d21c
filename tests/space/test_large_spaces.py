"""Spaces that are too large to list, or too hard to count."""

import itertools
import random

import numpy as np
import polars as pl
import pytest
from oracle import canonical
from protocol_oracle import excluding, haussler, tangled

import pyvs
from pyvs.engines import protocol


def test_haussler(engine):
    space = pyvs.learn(haussler(100), engine=engine)
    assert space.size == 3**100
    assert len(next(space.general())) == 100
    concept = space.to_dict(limit=5)
    assert (len(concept["general"]), concept["general_complete"]) == (5, False)
    assert "more exist" in str(space)
    assert len(set(pyvs.learn(haussler(14), engine=engine).general())) == 2**14


def test_large_parts_combine_lazily(engine):
    one = [random.Random(i).sample(range(18), 5) for i in range(11)]
    both = excluding(38, [*one, *([i + 18 for i in s] for s in one), (36, 37)])
    part = len(list(pyvs.learn(excluding(18, one), engine=engine).general()))
    assert part > 256
    assert sum(1 for _ in pyvs.learn(both, engine=engine).general()) == 2 * part**2


def test_all_of_a_large_g_is_the_same_on_every_engine(engine):
    numbers = np.random.default_rng(0).random((5, 19)).round(3)
    numbers[:, 0] = 0.5
    cells = {f"x{i}": column for i, column in enumerate(numbers)}
    for table in (tangled(24, 24, 6), pl.DataFrame({**cells, "label": ["yes"] + ["no"] * 18})):
        expected = pyvs.learn(table, engine="python").shortest_general(None).members
        space = pyvs.learn(table, engine=engine)
        assert len(expected) > 1000
        assert space.shortest_general(None).members == expected
        assert set(space.general()) == set(expected)


def test_the_shortest_of_g_come_first(engine):
    space = pyvs.learn(tangled(26, 30, 8), engine=engine)
    everything = sorted(space.general(), key=len)
    assert len(everything) > 5000
    listing = space.shortest_general(30, seconds=None)
    assert (listing.complete, listing.shortest) == (False, True)
    assert list(map(len, listing.members)) == list(map(len, everything[:30]))
    assert len(set(listing.members) & set(everything[:5000])) == 30


def test_a_count_out_of_time_is_not_passed_off(engine):
    space = pyvs.learn(tangled(150, 400, 6), engine=engine)
    concept = space.to_dict(limit=3, seconds=0.05)
    assert (concept["size"], concept["status"], len(concept["general"])) == (None, "open", 3)
    row = {f"a{i}": "on" if i else "off" for i in range(150)}
    assert (space.classify([row]), space.votes([row], seconds=0.05)) == (["unknown"], [None])


def test_a_question_out_of_time_says_so():
    space = pyvs.learn(tangled(30, 40, 4), engine="python")
    question = space.next_question(seconds=0)
    assert not question.best
    assert space.classify([question.instance]) == ["unknown"]


def test_a_wide_range_is_counted_and_halved(engine):
    rows = [{"n": 500, "label": "yes"}, {"n": 10**9, "label": "no"}]
    space = pyvs.learn(rows, domains={"n": range(500, 10**12)}, engine=engine)
    assert space.size == 10**9 - 500
    assert space.next_question().votes == space.size // 2


def test_the_collapse_is_found_late_in_a_long_table():
    codes = np.random.default_rng(0).integers(3, size=(4, 50_000))
    labels = np.where(codes[0] == 0, "yes", "no")
    wrong = int(np.flatnonzero(codes[0] == 0)[-5])
    labels[wrong] = "no"
    frame = pl.DataFrame({**{f"a{i}": line for i, line in enumerate(codes)}, "label": labels})
    twin, last = pyvs.learn(frame, engine="python").conflict
    assert last == wrong + 1
    assert (codes[:, twin - 1] == codes[:, wrong]).all()


def test_an_s_too_large_to_list_is_marked():
    names = [f"a{i}" for i in range(12)]
    domains = {name: ["x", "y", "z"] for name in names}
    row = dict.fromkeys(names) | {"known": "k", "label": "yes"}
    space = pyvs.learn([row], domains=domains, engine="python")
    assert space.to_dict(limit=1)["specific_complete"] is False
    assert canonical(itertools.islice(space.general(), 2)) == canonical([{}])


def test_past_the_limit_on_bits_is_a_clear_refusal(monkeypatch):
    monkeypatch.setattr(protocol, "MOST_PAIRS", 100)
    space = pyvs.learn(haussler(10), engine="python")
    assert space.count() is None
    assert str(space).count("as 40 possible constraints") == 2  # for the size, and for G
    assert space.to_dict(5)["general_complete"] is False


def test_past_that_limit_there_are_still_verdicts_and_the_shortest_of_g(monkeypatch):
    monkeypatch.setattr(protocol, "MOST_PAIRS", 2000)
    points = np.random.default_rng(0).random((400, 8))
    points[:2] = [[0.45], [0.55]]
    frame = pl.DataFrame(points, orient="row").with_columns(y=pl.int_range(400) < 2)
    space = pyvs.learn(frame, engine="python")
    assert space.classify(frame) == ["positive"] * 2 + ["negative"] * 398
    assert space.to_dict(5)["general_complete"] is False
    assert "(the 20 shortest; more exist)" in str(space)


@pytest.mark.parametrize("domain", [None, range(1000)], ids=["reals", "ranges"])
def test_a_large_pool_gives_a_question_that_splits_evenly(domain):
    numbers = np.random.default_rng(0).integers(1000, size=(20_000, 6)).tolist()
    pool = [dict(zip("abcdef", row, strict=True)) for row in numbers]
    rows = [row | {"go": "yes" if 200 < row["a"] < 700 < 2 * row["b"] else "no"} for row in pool]
    ranges = {"domains": dict.fromkeys("abcdef", range(1000))}
    options = ranges if domain else {"numeric": [*"abcdef"]}
    question = pyvs.learn(rows[:20], engine="python", **options).next_question(pool)
    counted = pyvs.learn(rows[:20], engine="python", **ranges)
    assert 0.45 < counted.votes([question.instance])[0] / counted.size < 0.55
    assert question.instance == pool[question.row - 1]


def test_all_of_g_is_refused_past_that_limit_before_any_engine_is_asked(monkeypatch, engine):
    monkeypatch.setattr(protocol, "MOST_PAIRS", 2000)
    rows = [{"x": x + 0.5, "y": 1001.5 - x, "label": "no"} for x in range(1001)]
    space = pyvs.learn([{"x": 0, "y": 0, "label": "yes"}, *rows], engine=engine)
    with pytest.raises(pyvs.LimitError, match="past the limit"):
        space.shortest_general(None)
