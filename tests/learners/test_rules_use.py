"""Predicting with rule sets, saving them, and running them in Prolog."""

import json
import pickle
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import missing
from conjunction_oracle import EDGES, NODES

import pyvs
from pyvs.cli import main
from pyvs.errors import InputError
from pyvs.io.prolog_atoms import quoted
from pyvs.learners.rules import learn_rules

SAVED = Path(__file__).parents[1] / "models" / "v1" / "rules.json"
PLAYTENNIS = str(Path(__file__).parents[2] / "examples" / "playtennis.csv")

AWKWARD = ["it's", "Upper", "007", "a\\b", "x'), halt, ('", "[]", "é 漢 🙂", "dynamic", "-", "a\nb"]
AWKWARD += ["a`b", "@x & y", 'say "É"']
NUMBERS = [-1e22, -2.5, -1.0, 1e-7, 3e-7, 0.1, 4.0, 1e22]


def awkward_rows(seed, count):
    chance = random.Random(seed)
    columns = {"the 'name'": AWKWARD, "is": NODES, "% size": NUMBERS, 'a "b" `c`': AWKWARD[-5:]}
    columns |= {"code": [1, 2, 3, 4], "flag": ["True", "False"]}
    return [
        {name: chance.choice([*values, None]) for name, values in columns.items()}
        | {"label": chance.choice(["Yes.", "o'k", "3"])}
        for _ in range(count)
    ]


@pytest.fixture(scope="module", params=[None, "3"])
def rules(request):
    options = {"taxonomies": {"is": EDGES}, "numeric": ["% size"], "positive": request.param}
    rules = learn_rules(awkward_rows(0, 130), exact=True, target="label", seconds=0.5, **options)
    assert {type(c).__name__ for rule in rules.rules for c in rule.hypothesis.values()} == {
        "str",
        "Interval",
        "ValueSet",
    }
    return replace(rules, unfinished=())


def test_the_clauses_give_the_same_answers_in_swipl(rules, tmp_path):
    if not shutil.which("swipl"):
        missing("swipl is not on PATH")
    rows = awkward_rows(1, 400)

    def term(value):
        return f"{value:.17e}" if isinstance(value, float) else quoted(str(value))

    facts = [
        "row(["
        + ", ".join(f"{quoted(x)} = {term(v)}" for x, v in row.items() if v is not None)
        + "])."
        for row in rows
    ]
    program = tmp_path / "rules.pl"
    program.write_text(rules.to_prolog() + "\n".join(facts), encoding="utf-8")
    goal = "forall((row(Row), predict(Row, Label)), writeln(Label))"
    command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", program]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.stderr, done.stdout.splitlines()) == ("", rules.predict(rows))


def in_sqlite(rules, frame):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("t", database)
        return [label for [label] in database.execute(f"SELECT {rules.to_sql()} FROM t")]


def in_pandas(rules, frame):
    given = [[] for _ in range(len(frame))]
    for label in {rules.default, *rules.target.values}:
        for i in frame.query(rules.to_pandas(label)).index:
            given[i].append(label)
    return [label for [label] in given]


@pytest.mark.parametrize("run", [in_sqlite, in_pandas])
@pytest.mark.parametrize("nullable", [False, True])
def test_queries_give_the_same_answers(rules, run, nullable):
    frame = pd.DataFrame(awkward_rows(3, 300)).drop(columns="label")
    frame.loc[::7, "the 'name'"] = " UPPER "
    frame.loc[::9, 'a "b" `c`'] = "?"
    frame.loc[::11, 'a "b" `c`'] = "never seen"
    frame["flag"] = frame["flag"].map({"True": True, "False": False})
    frame = frame.convert_dtypes().astype({"% size": "Float64"}) if nullable else frame
    assert run(rules, frame) == rules.predict(frame)


@pytest.mark.parametrize("run", [in_sqlite, in_pandas])
@pytest.mark.parametrize("name", ["io/cases/money.csv", "learners/cases/ci.csv"])
@pytest.mark.parametrize("flipped", [False, True])
def test_queries_on_dates_amounts_and_versions_that_are_text(run, name, flipped):
    frame = pd.read_csv(Path(__file__).parents[1] / name, dtype=str)
    rules = learn_rules(frame, positive=sorted(set(frame.iloc[:, -1]))[flipped])
    frame = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.2).iloc[:, :-1]
    assert run(rules, frame) == rules.predict(frame)
    if run is in_sqlite:  # as its own import of a file leaves them
        assert run(rules, frame.fillna("")) == rules.predict(frame)


@pytest.mark.parametrize("run", [in_sqlite, in_pandas])
@pytest.mark.parametrize(("joint", "mark"), [(",", "."), ("'", "."), (" ", ","), ("", ",")])
def test_queries_on_bare_numbers_that_are_text(run, joint, mark):
    numbers = [n / 4 for n in range(1, 30)] + [n * 700.5 for n in range(1, 30)]
    texts = [f"{n:_}".replace(".", mark).replace("_", joint) for n in numbers]
    labels = ["yes" if 3.6 < n < 9000 else "no" for n in numbers]
    rules = learn_rules(pd.DataFrame({"n": texts, "label": labels}))
    assert run(rules, pd.DataFrame({"n": texts})) == labels
    assert run(rules, pd.DataFrame({"n": numbers})) == labels


SEEN = ["2.7", "3.9", "3.10rc2", "3.10", "3.11.4", "3.12.dev1", "3.12", "10.1"]
UNSEEN = ["1", "3", "v3.9.5", "3.10.0", "3.10RC10", "3.10-rc.1", "3.10b3", "3.10.alpha", "3.11"]
UNSEEN += ["3.11.4.1", "3.11.10", "3.12dev", "3.12.dev2", "3.12a1", "3.100", "9.9", "123456789.0"]


@pytest.mark.parametrize("cut", range(1, len(SEEN)))
def test_exports_place_a_new_version_as_predict_does_or_say_that_they_cannot(cut, tmp_path):
    rows = [{"v": v, "ok": cut <= i < cut + 3} for i, v in enumerate(SEEN)] * 3
    rules = learn_rules(rows)
    frame = pd.DataFrame({"v": [*SEEN, "N/A", None, *UNSEEN], "other": 1})
    labels, known = rules.predict(frame), len(SEEN) + 2
    assert in_pandas(rules, frame) == labels
    assert in_sqlite(rules, frame) == labels[:known] + [None] * len(UNSEEN)
    assert "NULL /* SQL cannot order a version" in rules.to_sql()
    with pytest.raises(ValueError, match="latest"):
        in_pandas(rules, pd.DataFrame({"v": ["latest"]}))
    if not shutil.which("swipl"):
        missing("swipl is not on PATH")
    (tmp_path / "rules.pl").write_text(rules.to_prolog(), encoding="utf-8")
    goal = f"forall((member(V, {SEEN + UNSEEN}), predict([v=V], L)), writeln(L))"
    goal += ", catch(predict([v=latest], _), error(E, _), print(E))"
    command = ["swipl", "-g", goal, "-t", "halt", tmp_path / "rules.pl"]
    lines = subprocess.check_output(command, text=True, stderr=subprocess.STDOUT).splitlines()
    assert lines == [*labels[: len(SEEN)], *labels[known:], "domain_error(version,latest)"]


DATES = ["2024-01-02", "2024-03-04", "2025-01-01"]


@pytest.mark.parametrize(
    ("run", "cells"), [(in_sqlite, ["-1.5", "0.5", "7.5"]), (in_sqlite, DATES), (in_pandas, DATES)]
)
def test_queries_take_the_words_for_a_missing_quantity_as_missing(run, cells):
    frame = pd.DataFrame({"x": [*cells, "NA", "n/a", "null", "?", ""], "other": 1})
    for last in True, False:
        rules = learn_rules([{"x": x, "ok": (x == cells[2]) == last} for x in cells])
        assert run(rules, frame) == rules.predict(frame)


@pytest.mark.parametrize("run", [in_sqlite, in_pandas])
def test_queries_with_no_rule(run):
    rules = learn_rules([{"a": "x", "ok": ok} for ok in ("yes", "no", "no")])
    assert run(rules, pd.DataFrame({"a": ["x", None]})) == ["no", "no"]


def test_a_model_holds_and_needs_only_what_its_rules_name(tmp_path):
    rows = [
        {"guest": f"Guest {i // 2}", "town": town, "ok": "no" if town == "Oslo" else "yes"}
        for i, town in enumerate(["Oslo", "Lima", "Kyiv"] * 12)
    ]
    rules = learn_rules(rows)
    rules.save(tmp_path / "rules.json")
    for saved in (tmp_path / "rules.json").read_bytes(), pickle.dumps(rules):
        assert b"Oslo" in saved
        assert not any(word in saved for word in (b"uest", b"Lima", b"Kyiv"))
    for model in rules, pyvs.load(tmp_path / "rules.json"):
        assert model.predict([{"town": "Lima"}, {"town": "oslo"}]) == ["yes", "no"]


def test_saving_and_pickling_keep_everything(rules, tmp_path):
    rules.save(tmp_path / "rules.json")
    rows = awkward_rows(2, 100)
    for copy in pyvs.load(tmp_path / "rules.json"), pickle.loads(pickle.dumps(rules)):
        assert (copy.to_dict(), str(copy)) == (rules.to_dict(), str(rules))
        assert copy.predictions(rows) == rules.predictions(rows)


def test_a_model_of_the_first_format_opens_and_the_first_rule_met_decides():
    rows = [
        {"colour": "red", "kg": 20, "skin": "fur"},
        {"colour": "blue", "kg": 1, "skin": "fur"},
        {"colour": "red", "kg": 2, "skin": "never seen"},
        {"colour": None, "kg": None, "skin": None},
    ]
    answers = [(p["row"], p["label"], p["rule"]) for p in pyvs.load(SAVED).predictions(rows)]
    assert answers == [(1, "large", 1), (2, "small", 2), (3, "bright", 3), (4, "small", None)]


def test_a_model_of_the_second_format_opens_whole():
    path = SAVED.parents[1] / "v2" / "rules.json"
    rules, saved = pyvs.load(path), json.loads(path.read_text())
    assert [str(each.hypothesis) for each in rules.rules + rules.risks] == [
        "os is not linux and db in {d0, d1} and cores >= 4",
        "db = d4 and cache = on",
    ]
    assert rules.to_dict() | {"target": saved["target"]} == {
        key: saved[key] for key in rules.to_dict()
    }
    rows = [{"os": os, "db": "d1", "cores": 16} for os in ("bsd", "linux", None)]
    assert rules.predict(rows) == ["yes", "no", "no"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"not": ["linux"]', '"not": []'),
        ('"d0", "d1"]', '"d0", 1]'),
        ('"codes": true', '"codes": false'),
        ('"rate": 0.', '"rate": 1.'),
    ],
)
def test_a_damaged_model_of_the_second_format_is_refused(old, new, tmp_path):
    text = (SAVED.parents[1] / "v2" / "rules.json").read_text()
    assert old in text
    (tmp_path / "bad.json").write_text(text.replace(old, new, 1))
    with pytest.raises(InputError, match="damaged"):
        pyvs.load(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"then": "large"', '"then": "huge"'),
        ('"default": "small"', '"default": "huge"'),
        ('{"skin": "fur"}', '{"coat": "fur"}'),
        ('{"skin": "fur"}', '{"skin": {">": 1}}'),
        ('{"colour": "warm"}', '{"colour": "cold"}'),
        ('">=": 10', '"=": 10'),
        ('">=": 10', '">=": "10), halt"'),
        ('">=": 10', '">=": NaN'),
        ('"covers": 9', '"covers": "9"'),
        ('"exact": false,', ""),
    ],
)
def test_a_damaged_model_is_refused(old, new, tmp_path):
    assert old in SAVED.read_text()
    (tmp_path / "bad.json").write_text(SAVED.read_text().replace(old, new))
    with pytest.raises(InputError, match="damaged"):
        pyvs.load(tmp_path / "bad.json")


def test_the_command(tmp_path, capsys):
    model = str(tmp_path / "tennis.json")
    assert main(["rules", PLAYTENNIS, "--exact", "--json", "--save", model]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["optimal"]
    assert [(rule["covers"], rule["errors"]) for rule in result["rules"]] == [
        (4, 0),
        (3, 0),
        (2, 0),
    ]
    assert main(["predict", model, PLAYTENNIS, "--json"]) == 0
    predictions = json.loads(capsys.readouterr().out)["predictions"]
    assert [p["row"] for p in predictions if p["rule"] is None] == [1, 2, 6, 8, 14]
    assert main(["rules", PLAYTENNIS, "--prolog"]) == 0
    assert capsys.readouterr().out.count(":-  % covers") == 3
    assert main(["rules", PLAYTENNIS, "--prolog", "--json"]) == 2
    assert main(["rules", PLAYTENNIS, "--sql"]) == 0
    assert capsys.readouterr().out == pyvs.load(model).to_sql() + "\n"
    assert main(["rules", PLAYTENNIS, "--pandas"]) == 0
    assert len(pd.read_csv(PLAYTENNIS).query(capsys.readouterr().out.strip())) == 9
