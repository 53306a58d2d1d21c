import json
import random
from itertools import product

import numpy as np
import pytest
from command_line import EXAMPLES

from pyvs.cli import main
from pyvs.errors import InputError
from pyvs.io.tables import read_table
from pyvs.learners import contestants
from pyvs.learners.compare import compare
from pyvs.learners.folds import split, stratified
from pyvs.learners.linear import learn_lda, learn_least_squares
from pyvs.learners.neighbours import learn_neighbours
from pyvs.learners.rules import learn_rules
from pyvs.learners.tree import learn_tree
from pyvs.show.compare import text

TENNIS = EXAMPLES / "playtennis.csv"


def random_rows(rng, count):
    return [
        {
            "rare": f"r{rng.randrange(25)}",
            "word": rng.choice([None, "red", "green", "blue"]),
            "n": rng.choice([None, 0.5, rng.random(), rng.random() * 100]),
            "label": rng.choice(["cat", "cat", "dog", "dog", f"odd {rng.randrange(9)}"]),
        }
        for _ in range(count)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_training_rows_are_as_if_they_alone_had_been_read(seed):
    rng = random.Random(seed)
    rows = random_rows(rng, 30)
    held_out = np.array([rng.random() < 0.3 for _ in rows])
    table = read_table(rows)
    train, test = split(table, held_out)
    alone = read_table([row for row, out in zip(rows, held_out, strict=True) if not out])
    assert [list(a.values) for a in train.attributes] == [list(a.values) for a in alone.attributes]
    assert (train.classes, train.codes.tolist()) == (alone.classes, alone.codes.tolist())
    assert np.array_equal(train.labels, alone.labels) and test.labels is None
    tested = [table.instance(i) for i in np.flatnonzero(held_out)]
    assert [test.instance(i) for i in range(len(test))] == tested


@pytest.mark.parametrize("seed", range(4))
def test_figures_are_those_of_each_learner_fitted_by_itself(seed):
    rng = random.Random(seed)
    train, test = random_rows(rng, 40), random_rows(rng, 30)
    comparison = compare(train, test=test, engine="python")
    for name, model in {
        "id3": learn_tree(train),
        "pruned-tree": learn_tree(train, gain_ratio=True, prune=True, min_rows=2),
        "rules": learn_rules(train),
        "least squares": learn_least_squares(train),
        "LDA": learn_lda(train),
        "nearest neighbours": learn_neighbours(train, scale=True),
    }.items():
        pairs = list(zip([row["label"] for row in test], model.predict(test), strict=True))
        assert comparison[name].confusion == {pair: pairs.count(pair) for pair in pairs}
        assert comparison[name].accuracy == sum(a == b for a, b in pairs) / len(test)


def test_folds_are_even_for_every_class_and_seeded():
    labels = np.repeat([0, 1, 2], [23, 9, 1])
    fold = stratified(labels, 5, seed=0)
    for rows in (labels >= 0, labels == 0, labels == 1):
        assert np.ptp(np.bincount(fold[rows], minlength=5)) <= 1
    assert fold.tolist() == stratified(labels, 5, 0).tolist() != stratified(labels, 5, 1).tolist()


def test_a_version_space_may_abstain(engine):
    names = [a.name for a in read_table(EXAMPLES / "enjoysport.csv").attributes]
    target = read_table(EXAMPLES / "enjoysport.csv").target.name
    lines = [
        "sunny warm normal strong cool change yes",
        "rainy cold normal light warm same yes",
        "sunny warm normal light warm same yes",
        "sunny cold normal strong warm same no",
    ]
    test = [dict(zip([*names, target], line.split(), strict=True)) for line in lines]
    options = {"learners": ["version-space"], "engine": engine}
    [result] = compare(EXAMPLES / "enjoysport.csv", test=test, **options)
    assert (result.accuracy, result.coverage, result.accuracy_answered) == (0.25, 0.5, 0.5)


def test_a_learner_that_cannot_fit_says_why(monkeypatch):
    monkeypatch.setattr(contestants, "MAX_DISTANCES", 200)
    comparison = compare(TENNIS, engine="python")
    assert comparison["majority"].accuracy == 9 / 14
    failed = {result.learner: result for result in comparison if result.reason}
    assert list(failed) == ["version space", "nearest neighbours"]
    assert all(result.accuracy is result.coverage is None for result in failed.values())
    assert "collapsed: rows" in str(comparison) and "limit is 200" in str(comparison)


def test_a_positive_label_is_set_against_the_rest_in_test_rows_too():
    rows = [{"legs": legs, "animal": legs + " legs"} for legs in ["two", "four", "six"] * 3]
    test = [{"legs": "two", "animal": "two legs"}, {"legs": "six", "animal": "a new class"}]
    for result in compare(rows, test=test, positive="two legs", engine="python").results[1:]:
        assert result.confusion == {("two legs",) * 2: 1, ("not two legs",) * 2: 1}


def test_a_new_class_in_the_test_rows_is_only_a_mistake():
    rows = [{"legs": legs, "animal": legs} for legs in ["two", "four"] * 3]
    test = [{"legs": "two", "animal": "two"}, {"legs": "four", "animal": "six"}]
    [result] = compare(rows, test=test, positive="two", learners=["id3"])
    assert result.confusion == {("two", "two"): 1, ("six", "four"): 1}


def test_test_rows_may_have_undeclared_values():
    test = [{"age": "ancient", "competition": "no", "type": "software", "profit": "down"}]
    options = {"domains": {"age": ["old", "mid", "new"]}, "learners": ["id3"]}
    assert compare(EXAMPLES / "profit.csv", test=test, **options)["id3"].accuracy == 1


def test_many_classes_show_their_commonest_mistakes():
    rows = [{"a": f"v{a}", "label": f"c{c}"} for a, c in product(range(3), range(30))]
    assert "the most common of" in text(compare(rows, learners=["id3"]), confusion=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "at least 2"),
        ({"folds": 15}, "14 rows cannot make 15 folds"),
        ({"folds": 2, "test": TENNIS}, "not both"),
        ({"test": []}, "no labelled rows"),
        ({"learners": ["rulez"]}, "did you mean 'rules'"),
        ({"seed": -1}, "seed"),
        ({"seconds": -1}, "seconds"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        compare(TENNIS, **options)


def test_the_command(capsys):
    assert main(["compare", str(TENNIS), "--test", str(TENNIS), "--json", "--confusion"]) == 0
    results = {
        result["learner"]: result for result in json.loads(capsys.readouterr().out)["results"]
    }
    assert list(results) == list(contestants.CONTESTANTS)
    assert (results["ID3"]["accuracy"], results["ID3"]["size"]) == (1, 5)
    assert {"label": "no", "predicted": "yes", "rows": 5} in results["majority"]["confusion"]
    assert (
        main(["compare", str(TENNIS), "--folds", "14", "--learner", "majority", "--confusion"]) == 0
    )
    shown = capsys.readouterr().out
    assert "14 folds" in shown and "64.3%" in shown and "  no    0    5" in shown
