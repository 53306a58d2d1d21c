import json
import random

import numpy as np
import pytest
from command_line import EXAMPLES
from conjunction_oracle import KINDS, conjunctions, random_problem

import pyvs
from pyvs.cli import main
from pyvs.io.tables import read_table
from pyvs.learners import choices
from pyvs.learners.repair import repair


def smallest_repairs(rows, kinds, strict=()):
    positives = {i for i, row in enumerate(rows) if row["label"] == "yes"}
    covers = [set(), *conjunctions(rows, kinds, lenient=True, strict=strict)]
    repairs = {tuple(sorted(i + 1 for i in positives ^ cover)) for cover in covers}
    return {rows for rows in repairs if len(rows) == min(map(len, repairs))}


@pytest.mark.parametrize("seed", range(6))
def test_repairs_agree_with_brute_force(seed):
    chance = random.Random(seed)
    for _ in range(100):
        rows, kinds, options = random_problem(chance, 16, [*KINDS, *["set"] * seed])
        expected, result = (
            smallest_repairs(rows, kinds),
            repair(rows, engine="python", **options),
        )
        assert result.optimal
        assert result.space.status != "collapsed", (rows, kinds)
        if result.strict:
            [bound, *_] = smallest_repairs(rows, kinds, result.strict)
            assert len(min(expected)) <= len(result.dropped) <= len(bound), (rows, kinds)
            continue
        assert tuple(result.dropped) in expected, (rows, kinds)
        gaps = max(sum(r[x] is None and r["label"] == "yes" for r in rows) for x in kinds)
        assert result.unique == (len(expected) == 1) or gaps >= 5, (rows, kinds)
        if not result.unique:
            assert tuple(result.alternative) in expected - {tuple(result.dropped)}


def box(rows, columns, noise, seed, values=1 << 30):
    """Numbers, and labels that are true of a box on the first two columns, but for some."""
    chance = np.random.default_rng(seed)
    cells = (chance.integers(values, size=(columns, rows)) + 0.5) / values
    inside = (cells[0] > 0.3) & (abs(cells[1] - 0.5) < 0.35)
    flipped = chance.random(rows) < noise
    return cells, inside ^ flipped, int(flipped.sum())


def repaired(cells, labels, **options):
    rows = [
        {f"x{i}": None if np.isnan(x) else x for i, x in enumerate(line)} | {"y": label}
        for line, label in zip(cells.T.tolist(), labels.tolist(), strict=True)
    ]
    return repair(rows, engine="python", numeric=list(rows[0])[:-1], **options)


def errors_of_every_box(cells, labels):
    """As bitsets of at most 64 rows."""

    def bits(flags):
        return sum(1 << i for i in np.flatnonzero(flags).tolist())

    covers = np.array([bits(labels | True)], np.uint64)
    for line in cells:
        ends = [-1, *np.unique(line[~np.isnan(line)]), 2]
        runs = [(a <= line) & (line <= b) | np.isnan(line) & labels for a in ends for b in ends]
        options = np.array([*{*map(bits, runs), bits(labels | True)}], np.uint64)
        covers = np.unique(covers[:, None] & options)
    return np.unique(np.append(covers, np.uint64(0))) ^ np.uint64(bits(labels))


@pytest.mark.parametrize(("columns", "values"), [(2, 25), (3, 8), (5, 3)])
def test_noisy_boxes_agree_with_brute_force(columns, values, monkeypatch):
    for seed in range(30):
        monkeypatch.setattr(choices, "_RUNS", [2, 3, 48][seed % 3])
        cells, labels, _ = box(64, columns, [0.1, 0.2, 0.4, 0.6, 0.8][seed % 5], seed, values)
        if seed % 2:
            cells[np.arange(4) % columns, np.arange(4)] = np.nan
        errors = errors_of_every_box(cells, labels)
        fewest = errors[np.bitwise_count(errors) == np.bitwise_count(errors).min()].tolist()
        result = repaired(cells, labels)
        assert (result.optimal, result.unique) == (True, len(fewest) == 1), seed
        for rows in result.dropped, result.alternative or result.dropped:
            assert sum(1 << row - 1 for row in rows) in fewest, seed


def test_many_noisy_rows_of_real_numbers_are_proved():
    cells, labels, flipped = box(5000, 16, 0.05, seed=0)
    result = repaired(cells, labels)
    assert result.optimal
    assert flipped - 10 < len(result.dropped) <= flipped
    assert result.space.status != "collapsed"


def test_playtennis(engine):
    result = repair(EXAMPLES / "playtennis.csv", engine=engine)
    assert (result.dropped, result.optimal, result.unique) == ([3, 4, 6, 12], True, True)
    assert result.space.status == "converged"
    assert result.rules_suit_better


def test_economy_car_has_two_repairs():
    result = repair(EXAMPLES / "economy_car.csv", engine="python")
    assert sorted([result.dropped, result.alternative]) == [[3], [7]]
    assert "Another is as small" in str(result)
    assert not result.rules_suit_better


def test_a_table_that_fits_keeps_its_space():
    result = repair(EXAMPLES / "enjoysport.csv", engine="python")
    assert (result.dropped, result.space.size) == ([], 6)
    assert "none is set aside" in str(result)


def test_dropping_every_positive_leaves_bottom():
    rows = [{"sky": "sunny", "go": go} for go in ("no", "yes", "no")]
    concept = repair(rows, engine="python").to_dict()
    assert (concept["dropped"], concept["specific"]) == ([2], [None])


def noisy(rows, noise):
    chance = np.random.default_rng(0)
    cells, flipped = chance.integers(3, size=(rows, 12)), chance.random(rows) < noise
    labels = (cells[:, :2] == 0).all(axis=1) ^ flipped
    records = [
        {f"x{i}": f"v{cell}" for i, cell in enumerate(line)} | {"y": "yes" if label else "no"}
        for line, label in zip(cells.tolist(), labels, strict=True)
    ]
    return read_table(records), (np.flatnonzero(flipped) + 1).tolist()


def test_the_suspects_are_the_wrong_labels():
    table, flipped = noisy(3000, 0.05)
    result = repair(table, engine="python")
    assert (result.dropped, result.optimal) == (flipped, True)
    assert "more; --json lists them all" in str(result)


def interrupt_at(call):
    calls = iter(range(1, 10**9))

    def progress(text):
        if next(calls) == call:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("stop", ["time", "interrupt"])
def test_a_search_that_is_stopped_gives_a_repair_and_a_true_bound(stop):
    table, _ = noisy(400, 0.5)
    limit = {"seconds": 0} if stop == "time" else {"progress": interrupt_at(30)}
    result, best = repair(table, engine="python", **limit), repair(table, engine="python")
    assert (result.optimal, result.stopped) == (False, stop)
    assert result.bound <= len(best.dropped) <= len(result.dropped)
    assert result.space.status != "collapsed"
    assert "Not proved" in str(result)


def test_the_command_repairs_each_class_and_saves(tmp_path, capsys):
    data, model = tmp_path / "pets.csv", tmp_path / "pets.json"
    data.write_text("says,pet\n" + "woof,dog\nmiaow,cat\ntweet,bird\n" * 2 + "woof,cat\n")
    assert main(["repair", str(data), "--json", "--engine", "python", "--save", str(model)]) == 0
    concepts = json.loads(capsys.readouterr().out)["concepts"]
    assert {c["positive"]: c["dropped"] for c in concepts} == {"dog": [7], "cat": [7], "bird": []}
    assert pyvs.load(model, "python").predict([{"says": "woof"}]) == ["dog"]


def test_a_concept_is_not_made_of_missing_values():
    chance = np.random.default_rng(0)
    female = chance.random(300) < 0.4
    lived = female ^ (chance.random(300) < 0.2)
    rows = [
        {"sex": "f" if female[i] else "m", "cabin": f"c{i // 2}" if i < 40 else None}
        | {"lived": "yes" if lived[i] else "no"}
        for i in range(300)
    ]
    result = repair(rows, engine="python")
    assert (result.strict, result.optimal) == (("cabin",), True)
    assert result.dropped == (np.flatnonzero(female != lived) + 1).tolist()
    assert "A missing value of cabin was not taken to fit" in str(result)


def test_some_missing_values_do_not_make_suspects():
    table, flipped = noisy(600, 0.03)
    table.codes[0, np.flatnonzero(table.labelled("yes"))[::4]] = -1
    result = repair(table, engine="python")
    assert result.strict == ()
    assert set(result.dropped) <= set(flipped)


def test_a_set_of_many_values_is_repaired_value_by_value():
    chance = np.random.default_rng(0)
    cells, flipped = chance.integers([200, 3, 3], size=(12_000, 3)), chance.random(12_000) < 0.03
    labels = (cells[:, 0] % 3 == 0) & (cells[:, 1] == 0)
    rows = [
        {"town": f"t{a}x", "b": f"b{b}x", "c": f"c{c}x", "y": "yes" if label else "no"}
        for (a, b, c), label in zip(cells.tolist(), labels ^ flipped, strict=True)
    ]
    result = repair(rows, sets=["town"], engine="python")
    assert (result.dropped, result.optimal) == ((np.flatnonzero(flipped) + 1).tolist(), True)
