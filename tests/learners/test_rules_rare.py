"""Rare classes, weights and limits."""

import json
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import pyvs
from pyvs.cli import main
from pyvs.errors import InputError
from pyvs.learners.rules import learn_rules
from pyvs.sklearn import RuleSetClassifier

CAUSE = "region = eu and build = v43"


def requests(rows=20_000, rate=0.36, seed=0):
    """One cause, which fails less than half of the time."""
    chance = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "region": chance.choice(["eu", "us", "ap", "sa"], rows),
            "build": chance.choice(["v41", "v42", "v43"], rows),
            "endpoint": chance.choice(["/a", "/b", "/c", "/d", "/e"], rows),
            "kb": chance.exponential(200, rows).round(),
        }
    )
    cause = (frame["region"] == "eu") & (frame["build"] == "v43")
    failed = chance.random(rows) < np.where(cause, rate, 0.004)
    return frame.assign(error=np.where(failed, "yes", "no"))


def said(rules):
    return " ".join(str(rules).split())


@pytest.mark.parametrize("seed", range(4))
def test_a_cause_that_seldom_fails_is_a_risk_and_no_rule_is_noise(seed, tmp_path):
    frame = requests(seed=seed)
    rules = learn_rules(frame, nominal=["build"])
    inside, failed = frame.eval("region == 'eu' and build == 'v43'"), frame["error"] == "yes"
    assert rules.rules == ()
    assert rules.to_dict()["risks"] == [
        {
            "if": {"region": "eu", "build": "v43"},
            "class": "yes",
            "covers": inside.sum(),
            "rate": failed[inside].mean(),
            "share": inside[failed].mean(),
            "base_rate": failed.mean(),
            "elsewhere": failed[~inside].mean(),
        }
    ]
    assert CAUSE in said(rules)
    assert "try --balanced" in said(rules)
    assert "v43" in rules._repr_html_()
    rules.save(tmp_path / "rules.json")
    assert str(pyvs.load(tmp_path / "rules.json")) == str(rules)


@pytest.mark.parametrize("options", [{}, {"balanced": True}, {"balanced": True, "max_rules": 1}])
def test_noise_gives_no_rule_and_no_risk(options):
    found = 0
    for seed in range(20):
        frame = requests(400, seed=seed)
        chance = np.random.default_rng(seed + 100).random(400)
        frame["error"] = np.where(chance < [0.02, 0.1, 0.45][seed % 3], "yes", "no")
        rules = learn_rules(frame, **options)
        found += bool(rules.rules or rules.risks)
    assert found <= 1


@pytest.mark.parametrize("positive", ["yes", "no"])
@pytest.mark.parametrize("rate", [0.1, 0.36])
def test_balanced_rules_predict_the_rare_class_whichever_is_positive(positive, rate):
    frame = requests(10_000, rate)
    rules = learn_rules(frame, balanced=True, positive=positive)
    inside = frame.eval("region == 'eu' and build == 'v43'")
    assert rules.predict(frame) == np.where(inside, "yes", "no").tolist()
    [rare] = [found for found in rules.classes if found.label == "yes"]
    assert rare.found == (frame["error"][inside] == "yes").sum()


@pytest.mark.parametrize("seed", range(3))
def test_balanced_rules_for_a_rare_noisy_class_are_not_made_of_lucky_rows(seed):
    chance = np.random.default_rng(seed)
    frame = pd.DataFrame(chance.random((3000, 12))).add_prefix("x")
    rates = np.where((frame["x0"] > 0.7) & (frame["x1"] < 0.2), 0.3, 0.01)
    rules = learn_rules(frame.assign(failed=chance.random(3000) < rates), balanced=True)
    assert [set(rule.hypothesis) for rule in rules.rules] == [{"x0", "x1"}]


def test_balanced_rules_for_several_classes():
    frame = requests(6000)
    frame.loc[frame["endpoint"] == "/a", "error"] = "slow"
    rules = learn_rules(frame, balanced=True)
    assert all(found.found > 0.8 * found.rows for found in rules.classes)


@pytest.mark.parametrize("seed", range(10))
def test_one_balanced_rule_has_the_most_weighted_relative_accuracy(seed):
    chance = np.random.default_rng(seed)
    cells = chance.integers(3, size=(1000, 6))
    truth = chance.random(1000) < 0.1 + 0.6 * chance.random((3, 3, 3))[*cells.T[:3]] ** 2
    frame = pd.DataFrame(np.char.add("v", cells.astype(str))).add_prefix("x")
    tests = [
        side for column, v in product(cells.T, range(3)) for side in (column == v, column != v)
    ]
    covers = [np.all(some, axis=0) for size in (1, 2, 3) for some in combinations(tests, size)]
    gains = truth - truth.mean()
    frame["label"] = np.where(truth, "yes", "no")
    rules = learn_rules(frame, balanced=True, max_rules=1, max_conditions=3)
    assert (np.array(rules.predict(frame)) == "yes") @ gains == pytest.approx(
        (covers @ gains).max()
    )


def cases(rows):
    """Three cases of one, two and three conditions, and a class for each."""
    cells = np.random.default_rng(0).integers(4, size=(rows, 6))
    met = [(cells[:, a:b] == 0).all(axis=1) for a, b in ((0, 1), (1, 3), (3, 6))]
    frame = pd.DataFrame(np.char.add("v", cells.astype(str))).add_prefix("x")
    return frame.assign(label=np.select(met, ["one", "two", "three"], "none"))


@pytest.mark.parametrize("most", [1, 2, 3, 9])
def test_the_rules_that_are_kept_are_those_that_save_most(most):
    frame = cases(3000)
    either = frame.assign(label=np.where(frame["label"] == "none", "no", "yes"))
    assert [r.conditions for r in learn_rules(either, max_rules=most).rules] == [1, 2, 3][:most]
    rules = learn_rules(frame, max_rules=most)
    assert len(rules.rules) + len(rules.risks) <= most
    assert set(rules.predict(frame)) == {"none", *["one", "two", "three"][:most]}


@pytest.mark.parametrize("rows", [25, 1000])
@pytest.mark.parametrize("longest", [1, 2])
def test_no_rule_or_risk_is_longer_than_asked(rows, longest, tmp_path, capsys):
    cases(rows).to_csv(tmp_path / "cases.csv", index=False)
    limits = ["--max-conditions", str(longest), "--max-rules", "4"]
    assert main(["rules", str(tmp_path / "cases.csv"), "--json", *limits]) == 0
    result = json.loads(capsys.readouterr().out)
    assert 1 <= len(result["rules"]) <= 4
    assert max(len(each["if"]) for each in result["rules"] + result["risks"]) <= longest


@pytest.mark.parametrize(
    "options",
    [
        {"max_rules": 0},
        {"exact": True, "max_conditions": 2},
        {"exact": True, "balanced": True},
        {"class_weight": {"other": 2}},
        {"sample_weight": [1, 2]},
        {"sample_weight": [-1] * 50},
    ],
)
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(InputError):
        learn_rules(cases(50), **options)


@pytest.mark.parametrize(("rare", "common"), [(1, 0), (True, False), (2.0, 3.0)])
def test_a_label_may_be_given_as_the_frame_has_it(rare, common):
    frame = pd.DataFrame({"a": [*"xxxyyy"] * 20, "y": ([rare] + [common] * 5) * 20})
    rules = learn_rules(frame, positive=rare, class_weight={rare: 5})
    assert frame.query(rules.to_pandas(rare)).equals(frame[frame["a"] == "x"])


def test_whole_weights_are_repeats():
    frame = requests(4000, 0.7).drop(columns="kb")
    counted = frame.value_counts(sort=False).reset_index()
    weighted = learn_rules(counted.drop(columns="count"), sample_weight=counted["count"])
    assert weighted.predict(frame) == learn_rules(frame).predict(frame)
    assert (weighted.rows, weighted.conditions) == (len(counted), 2)


@pytest.mark.parametrize("how", ["balanced", "classes", "rows", "uneven rows"])
def test_the_estimator_weighs_classes_and_rows(how):
    frame = requests(3000)
    X, y = frame.drop(columns=["error", "kb"]), frame["error"] == "yes"
    weights = np.where(y, 5.0, 1.0)
    uneven = weights * np.random.default_rng(0).uniform(0.5, 1.5, len(y)) / 1000
    model = RuleSetClassifier(class_weight={"balanced": how, "classes": {True: 5}}.get(how))
    model.fit(X, y, sample_weight={"rows": weights, "uneven rows": uneven}.get(how))
    assert [str(rule.hypothesis) for rule in model.model_.rules] == [CAUSE]
    shares = model.predict_proba(X)
    assert (model.classes_[shares.argmax(axis=1)] == model.predict(X)).all()
    assert np.allclose(shares.sum(axis=1), 1)
    assert how == "balanced" or shares[:, 1].max() == pytest.approx(0.74, abs=0.05)


def test_risks_rank_the_rows():
    frame = requests(6000)
    X, y = frame.drop(columns="error"), frame["error"]
    assert cross_val_score(RuleSetClassifier(), X, y, scoring="roc_auc", cv=3).min() > 0.87
    assert RuleSetClassifier().fit(X, y).predict_proba(X)[:, 1].max() == pytest.approx(
        0.36, abs=0.04
    )
