import random
from collections import Counter
from itertools import product
from math import inf
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from command_line import EXAMPLES
from conjunction_oracle import conjunctions, random_problem

import pyvs
from pyvs.errors import InputError
from pyvs.io.tables import read_table
from pyvs.language.hypothesis import Hypothesis
from pyvs.learners.budget import Budget
from pyvs.learners.rules import learn_rules
from pyvs.learners.rules.cover import whole_cover

CASES = Path(__file__).parent / "cases"


def by_majority(rows):
    """The places of the rows that count as positive."""
    keys = [tuple(row.values())[:-1] for row in rows]
    votes = Counter(zip(keys, (row["label"] for row in rows), strict=True))
    yes_is_larger = 2 * sum(row["label"] == "yes" for row in rows) > len(rows)
    return {i for i, k in enumerate(keys) if votes[k, "yes"] + yes_is_larger > votes[k, "no"]}


def fewest_conditions(rows, kinds):
    """The rows that exact rules cover, and the fewest conditions that do so."""
    positives, best = by_majority(rows), {frozenset(): 0}
    for cover, size in conjunctions(rows, kinds, lenient=False).items():
        if cover <= positives:
            for others, length in list(best.items()):
                best[cover | others] = min(best.get(cover | others, inf), length + size)
    return max(best, key=len), best[max(best, key=len)]


@pytest.mark.parametrize("seed", range(4))
def test_exact_rules_agree_with_brute_force(seed):
    chance = random.Random(seed)
    for case in range(70):
        rows, kinds, options = random_problem(chance, 18)
        covered, fewest = fewest_conditions(rows, kinds)
        rules = learn_rules(rows, exact=case % 4 > 0, **options)  # small tables are always fitted
        assert {i for i, y in enumerate(rules.predict(rows)) if y == "yes"} == covered, rows
        assert (rules.conditions, rules.optimal) == (fewest, True), (rows, kinds)


def frame(cells, labels):
    columns = {f"x{i}": line for i, line in enumerate(np.asarray(cells).T)}
    return pl.DataFrame({**columns, "label": labels})


def named(cells, positive):
    return frame(np.char.add("v", cells.astype(str)), np.where(positive, "yes", "no"))


@pytest.mark.parametrize("seed", range(8))
def test_the_proof_agrees_with_set_cover_over_every_conjunction(seed):
    """On these tables the fractional cover is seldom whole, so the bound alone is no proof."""
    chance = np.random.default_rng(seed)
    cells = np.unique(chance.integers(3, size=(90, 5)), axis=0)
    positive = chance.random(len(cells)) < 0.6
    patterns = np.array(list(product(range(1, 8), repeat=5)))  # each column's set, as bits
    covers = (patterns[:, None] >> cells & 1).all(axis=2)
    pure = ~covers[:, ~positive].any(axis=1) & covers.any(axis=1)
    lengths = (patterns[pure] < 7).sum(axis=1)
    start = np.ones(len(lengths), bool)
    best = whole_cover(covers[pure][:, positive], lengths, start, Budget(None))
    rules = learn_rules(named(cells, positive), exact=True)
    assert (rules.conditions, rules.optimal) == (round(best.shares @ lengths), True)


@pytest.mark.parametrize("exact", [False, True])
def test_rules_are_maximally_general_and_their_records_true(exact):
    chance = random.Random(exact)
    for _ in range(25):
        rows, _, options = random_problem(chance, 80)
        table = read_table(rows, **options)
        rules = learn_rules(table, exact=exact)
        for hypothesis, _, covers, errors in rules.rules:
            met = table.covered_by(hypothesis)
            assert (covers, errors) == (met.sum(), (met & ~table.labelled("yes")).sum())
            for name in hypothesis:
                rest = Hypothesis({x: c for x, c in hypothesis.items() if x != name})
                assert (table.covered_by(rest) & ~table.labelled("yes")).sum() > errors
        assert rules.errors == (table.labels != rules.predict_codes(table)).sum()


def test_playtennis():
    rules = learn_rules(EXAMPLES / "playtennis.csv")
    assert (len(rules.rules), rules.conditions, rules.errors, rules.optimal) == (3, 5, 0, True)


def test_three_causes_are_three_rules():
    assert {str(rule.hypothesis) for rule in learn_rules(CASES / "ci.csv").rules} == {
        "os = windows and python >= 3.12",
        "numpy >= 2.0.2 and db = mysql",
        "os is not linux and db = sqlite and cache = on",
    }


@pytest.mark.parametrize("exact", [False, True])
def test_ordered_values_take_bounds(exact):
    orders = {
        "grade": "poor fair good fine best",
        "size": "xs s m l xl",
        "shine": "dull plain clear bright",
    }
    orders = {name: values.split() for name, values in orders.items()}
    [rule] = learn_rules(CASES / "grades.csv", orders=orders, exact=exact).rules
    assert (str(rule.hypothesis), rule.conditions) == (
        "grade >= good and size <= l and shine >= plain",
        3,
    )


def test_a_class_that_is_not_found_is_named_with_what_to_try():
    said = " ".join(str(learn_rules(CASES / "rare_class.csv", positive="active")).split())
    assert "active, 0 of 2 (0%)" in said
    assert "No active row is found. Try --balanced, more rows" in said


def test_contact_lenses():
    rows = []
    ages = "young", "middle", "old"
    for age, sight, astigmatic, tears in product(ages, ("near", "far"), (0, 1), ("few", "normal")):
        unsuited = (
            sight == "far" and age != "young" if astigmatic else (age, sight) == ("old", "near")
        )
        lens = "none" if tears == "few" or unsuited else "hard" if astigmatic else "soft"
        rows.append(
            {"age": age, "sight": sight, "astigmatic": astigmatic, "tears": tears, "lens": lens}
        )
    rules = learn_rules(rows, exact=True)
    for lens, size in {"soft": (2, 6), "hard": (2, 6), "none": (3, 7)}.items():
        lengths = [rule.conditions for rule in rules.rules if rule.label == lens]
        assert (len(lengths), sum(lengths)) == size
    assert rules.optimal
    assert rules.predict(rows) == [row["lens"] for row in rows]
    assert set(learn_rules(rows, positive="soft").predict(rows)) == {"soft", "not soft"}


@pytest.mark.parametrize("exact", [False, True])
def test_the_first_monks_problem(exact):
    cells = np.array(list(product(*map(range, (3, 3, 2, 3, 4, 2)))))
    rules = learn_rules(
        named(cells, (cells[:, 0] == cells[:, 1]) | (cells[:, 4] == 0)), exact=exact
    )
    assert (len(rules.rules), rules.conditions, rules.exact, rules.optimal) == (4, 7, True, exact)


def test_exact_bounds_are_those_of_g_and_default_ones_lie_midway():
    rows = [{"kg": kg, "heavy": "yes" if kg > 5 else "no"} for kg in (1.1, 2.3, 9.6, 12.2)]
    for exact, bound in (True, {">": 2.3}), (False, {">=": 6}):
        [rule] = learn_rules(rows, numeric=["kg"], exact=exact).to_dict()["rules"]
        assert rule["if"] == {"kg": bound}


def noisy(rows, noise=0.05):
    chance = np.random.default_rng(1)
    cells = chance.integers(3, size=(rows, 10))
    truth = (cells[:, :2] == 0).all(axis=1) | (cells[:, 2:4] == 1).all(axis=1)
    return named(cells, truth ^ (chance.random(rows) < noise))


@pytest.mark.parametrize("rows", [500, 20_000])
def test_noise_is_left_unfitted(rows):
    rules = learn_rules(noisy(rows))
    found = {str(rule.hypothesis) for rule in rules.rules}
    assert found == {"x0 = v0 and x1 = v0", "x2 = v1 and x3 = v1"}
    assert not rules.exact
    assert "Brief: errors were traded" in str(rules)


def test_many_cases_are_told_from_noise():
    chance = np.random.default_rng(0)
    cells = chance.integers(4, size=(2000, 6))
    truth = cells[:, :3].sum(axis=1) % 4 == 0  # 16 cases
    rules = learn_rules(named(cells, truth ^ (chance.random(len(cells)) < 0.05)))
    assert (len(rules.rules), rules.conditions) == (16, 48)


def test_sets_are_written_in_the_shortest_way_and_counted_by_their_values():
    cells = np.array(list(product(range(3), range(6), range(7))))
    a, b, c = cells.T
    [rule] = learn_rules(named(cells, (a != 1) & (b < 2) & (c > 1))).rules
    assert str(rule.hypothesis) == "x0 is not v1 and x1 in {v0, v1} and x2 not in {v0, v1}"
    assert rule.to_dict()["if"] == {
        "x0": {"not": ["v1"]},
        "x1": ["v0", "v1"],
        "x2": {"not": ["v0", "v1"]},
    }
    assert rule.conditions == 5


def test_is_not_holds_of_a_new_value_but_not_of_a_missing_one():
    rules = learn_rules(
        [{"c": c, "ok": "no" if c == "green" else "yes"} for c in ("red", "blue", "green")]
    )
    assert rules.predict([{"c": c} for c in ("pink", "Green", None)]) == ["yes", "no", "no"]


def test_a_set_is_found_among_many_values():
    cells = np.random.default_rng(0).integers([150, 2], size=(9000, 2))
    [rule] = learn_rules(named(cells, (cells[:, 0] < 6) & (cells[:, 1] == 1))).rules
    assert set(rule.hypothesis["x0"].values) == {f"v{i}" for i in range(6)}


def test_a_proof_says_if_it_did_not_weigh_every_set():
    cells = np.array(list(product(range(9), range(2))))
    rules = learn_rules(named(cells, (cells == 0).all(axis=1)), exact=True)
    assert (rules.optimal, rules.all_sets) == (True, False)
    assert "but for sets on columns of over 7 values" in " ".join(str(rules).split())


def test_whole_number_codes_take_bounds():
    cells = np.array(list(product([10, 2, 1, 3, 4], range(7))))
    rules = learn_rules(frame(cells, np.where((cells[:, 0] > 2) & (cells[:, 1] == 3), "yes", "no")))
    assert [str(rule.hypothesis) for rule in rules.rules] == ["x0 >= 3 and x1 = 3"]
    assert rules.predict([{"x0": x, "x1": 3} for x in (7, 0, None)]) == ["yes", "no", "no"]


def test_the_whole_of_a_range_is_no_condition():
    rows = [{"x": 0, "label": "yes"}, {"x": 3, "label": "yes"}, {"x": None, "label": "no"}]
    rules = learn_rules(rows, exact=True, domains={"x": range(4)})
    assert pyvs.learn(rows, domains={"x": range(4)}, engine="python").status == "collapsed"
    assert {str(rule.hypothesis) for rule in rules.rules} == {"x >= 1", "x <= 2"}


def test_of_two_classes_the_rarer_gets_the_rules():
    rules = learn_rules(
        noisy(500).with_columns(pl.col("label").replace({"yes": "bad", "no": "good"}))
    )
    assert (rules.positive, rules.default, rules.conditions) == ("bad", "good", 4)


def test_a_rule_with_no_condition_is_the_default():
    rules = learn_rules([{"a": "x", "ok": ok} for ok in ("yes", "yes", "no")])
    assert (rules.rules, rules.default, rules.predict([{"b": 1}])) == ((), "yes", ["yes"])
    assert "Every row is given yes." in str(rules)


def test_errors_are_not_said_to_be_traded_if_there_are_none():
    cells = np.random.default_rng(0).integers(3, size=(60, 2))
    labels = ["odd one" if i == 0 else "abc"[cells[i, 0]] for i in range(60)]
    cells[0] = 5
    rules = learn_rules(frame(np.char.add("v", cells.astype(str)), labels))
    assert (rules.errors, rules.exact) == (0, True)
    assert "traded" not in str(rules)


def test_bounds_are_found_between_the_cuts_that_are_searched():
    cells = np.random.default_rng(0).random((5000, 4))
    inside = (cells[:, 0] > 0.123) & (cells[:, 0] < 0.789) & (cells[:, 1] < 0.456)
    rules = learn_rules(frame(cells, np.where(inside, "yes", "no")))
    assert (rules.conditions, rules.errors) == (3, 0)


def test_a_rule_is_not_given_twice_with_slightly_different_bounds():
    chance = np.random.default_rng(2)
    cells = chance.random((30_000, 4))
    thirds = (3 * cells).astype(int)
    truth = (thirds[:, :2] == 1).all(axis=1) | (thirds[:, 2:] == [1, 2]).all(axis=1)
    rules = learn_rules(
        frame(cells, np.where(truth ^ (chance.random(len(cells)) < 0.05), "yes", "no"))
    )
    assert (len(rules.rules), rules.conditions) == (2, 7)


def test_each_of_many_classes_gets_its_rule():
    cells = np.array(list(product(range(12), range(12), range(3))))
    labels = [f"class {a} {b}" for a, b, _ in cells]
    rules = learn_rules(frame(np.char.add("v", cells.astype(str)), labels))
    assert (len(rules.rules), rules.conditions, rules.errors) == (144, 288, 0)


def test_with_no_time_exact_rules_still_fit_but_are_not_proved():
    table = noisy(300).unique(pl.exclude("label"), maintain_order=True)
    rules, best = learn_rules(table, exact=True, seconds=0), learn_rules(table, exact=True)
    assert (rules.errors, rules.exact, rules.optimal, rules.stopped) == (0, True, False, "time")
    assert rules.bound <= best.conditions < rules.conditions
    assert "Not proved" in str(rules)


@pytest.mark.parametrize(
    ("exact", "when", "fits"),
    [(False, "revising", False), (True, "left", False), (True, "at", True)],
)
def test_an_interrupt_gives_the_best_so_far(exact, when, fits):
    def progress(text):
        if when in text.split():
            raise KeyboardInterrupt

    rules = learn_rules(noisy(300), exact=exact, progress=progress)
    assert (rules.stopped, rules.exact, rules.optimal) == ("interrupt", fits, False)
    assert rules.rules
    assert "interrupted" in str(rules)


def test_an_interrupt_stops_the_solver_and_keeps_its_cover():
    def interrupt(text):
        raise KeyboardInterrupt

    members = np.random.default_rng(0).random((1500, 600)) < 0.03
    budget = Budget(None, interrupt)
    cover = whole_cover(members, [1] * 1500, np.ones(1500, bool), budget)
    assert (cover.proved, budget.stopped) == (False, "interrupt")
    assert members[cover.shares > 0.5].any(axis=0).all()


def test_no_rows_and_a_negative_budget_are_refused():
    with pytest.raises(InputError, match="no labelled row"):
        learn_rules(read_table(EXAMPLES / "playtennis.csv").take([]))
    with pytest.raises(InputError, match="seconds"):
        learn_rules(EXAMPLES / "playtennis.csv", seconds=-1)
