"""Predicting with rule sets, saving them, and running them in Prolog."""

import json
import pickle
import random
import shutil
import subprocess
from pathlib import Path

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
NUMBERS = [-1e22, -2.5, -1, 1e-7, 3e-7, 0.1, 4, 1e22]


def awkward_rows(seed, count):
    chance = random.Random(seed)
    columns = {"the 'name'": AWKWARD, "is": NODES, "% size": NUMBERS}
    return [
        {name: chance.choice([*values, None]) for name, values in columns.items()}
        | {"label": chance.choice(["Yes.", "o'k", "3"])}
        for _ in range(count)
    ]


@pytest.fixture(scope="module", params=[None, "3"])
def rules(request):
    options = {"taxonomies": {"is": EDGES}, "numeric": ["% size"], "positive": request.param}
    return learn_rules(awkward_rows(0, 70), exact=True, target="label", **options)


def test_the_clauses_give_the_same_answers_in_swipl(rules, tmp_path):
    if not shutil.which("swipl"):
        missing("swipl is not on PATH")
    rows = awkward_rows(1, 400)

    def term(value):
        return quoted(value) if isinstance(value, str) else f"{value:.17e}"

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
