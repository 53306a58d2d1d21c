"""Value sets and ordered values: known answers, and every place that a nominal attribute goes."""

import itertools
import random
from pathlib import Path

import oracle
import pytest
from command_line import pyvs as command
from command_line import pyvs_json

import pyvs

SAVED = Path(__file__).parents[1] / "models" / "v2"
ORDERS = {
    "grade": ["poor", "fair", "good", "fine", "best"],
    "size": ["xs", "s", "m", "l", "xl"],
    "shine": ["dull", "plain", "clear", "bright"],
}
#: From Flach, "Machine Learning", 2012, chapter 4.
DOLPHINS = """length,gills,beak,teeth,dolphin
3,no,yes,many,yes
4,no,yes,many,yes
3,no,yes,few,yes
5,yes,yes,many,no
"""
FRUIT = """colour,size,ripe
red,m,yes
yellow,l,yes
green,m,no
red,xs,no
?,s,no
"""
FRUIT_OPTIONS = ["--sets", "colour", "--order", "size=xs,s,m,l,xl"]


def rows(text):
    names, *lines = (line.split(",") for line in text.split())
    return [dict(zip(names, line, strict=True)) for line in lines]


def words(hypotheses):
    return sorted(map(str, hypotheses))


def test_dolphins(engine):
    assert pyvs.learn(rows(DOLPHINS), engine=engine, nominal=["length"]).size == 2
    space = pyvs.learn(rows(DOLPHINS), engine=engine, sets=["length"])
    assert space.size == 6
    concept = space.to_dict()
    assert concept["specific"] == [{"length": ["3", "4"], "gills": "no", "beak": "yes"}]
    assert concept["general"] == [{"length": ["3", "4"]}, {"gills": "no"}]


def test_a_set_mends_a_collapse(engine):
    meals = rows("place,meal,ill Almada,breakfast,yes Almada,lunch,yes Almada,dinner,no")
    assert pyvs.learn(meals, engine=engine).status == "collapsed"
    space = pyvs.learn(meals, engine=engine, sets=["meal"])
    assert space.to_dict()["general"] == [{"meal": ["breakfast", "lunch"]}]


def test_grades(engine):
    cells = itertools.product(*(enumerate(values) for values in ORDERS.values()))
    table = [
        {"grade": grade, "size": size, "shine": shine, "sold": g >= 2 and s <= 3 and h >= 1}
        for (g, grade), (s, size), (h, shine) in cells
    ]
    space = pyvs.learn(table, engine=engine, orders=ORDERS)
    assert space.status == "converged"
    assert words(space.specific) == ["grade >= good and size <= l and shine >= plain"]


@pytest.mark.parametrize(
    ("allowed", "shown"),
    [("a", "c = a"), ("ab", "c in {a, b}"), ("abc", "c not in {d, e}"), ("abcd", "c is not e")],
)
def test_a_set_is_shown_in_the_shorter_way(allowed, shown):
    table = [{"c": value, "label": value in allowed} for value in "abcde"]
    assert words(pyvs.learn(table, engine="python", sets=["c"]).specific) == [shown]


def test_subsets_are_never_listed(engine):
    table = [{"c": f"v{i}", "d": f"v{i % 2}", "label": i < 10} for i in range(50)]
    values = [f"v{i}" for i in range(200)]
    space = pyvs.learn(table, engine=engine, sets=["c"], domains={"c": values})
    assert space.size == 2**150
    assert [h["c"].values for h in space.general()] == [(*values[:10], *values[50:])]
    question = space.next_question(seconds=None)
    assert (question.instance["c"], question.votes) == ("v50", 2**149)


def test_a_new_value_may_end_a_collapse(engine, tmp_path):
    # Only leaving a value out excludes a missing one, and at first there is none to leave out.
    space = pyvs.learn(rows("c,label a,yes b,yes ?,no"), engine=engine, sets=["c"])
    assert space.status == "collapsed"
    space.save(tmp_path / "model.json")
    later = pyvs.load(tmp_path / "model.json", engine).update(rows("c,label z,no"))
    assert words(later.specific) == ["c is not z"]


def test_rows_in_any_order_and_one_at_a_time():
    for seed in range(150):
        attributes, table = oracle.problem(seed, oracle.WIDER)
        truth = oracle.Space(attributes, table)
        random.Random(seed).shuffle(table)
        space = pyvs.learn(table[:1], engine="python", **oracle.options(attributes))
        for row in table[1:]:
            space = space.update([row])
        assert (space.size, oracle.canonical(space.general())) == (
            len(truth.members),
            truth.general(),
        )


def test_a_model_saved_in_version_2_opens(engine):
    space = pyvs.load(SAVED / "wider_kinds.json", engine)
    assert words(space.specific) == ["colour is not green and m <= size <= l"]
    assert words(space.general()) == ["colour is not green and size >= s"]
    asked = rows("colour,size yellow,m red,xl green,l")
    assert space.classify(asked) == ["positive", "unknown", "negative"]


def test_every_command_takes_them(prolog_engine, tmp_path):
    table, model = tmp_path / "fruit.csv", tmp_path / "model.json"
    table.write_text(FRUIT)
    learned = pyvs_json("learn", table, *FRUIT_OPTIONS, "--trace", "--save", model)["concepts"][0]
    assert learned["trace"][-1]["general"] == learned["general"]
    assert pyvs.load(model).to_dict() == pyvs.load(SAVED / "wider_kinds.json").to_dict()
    assert pyvs_json("check", table, *FRUIT_OPTIONS)["concepts"][0]["unchecked"] == []
    (tmp_path / "fruit.pl").write_text(command("export", table, *FRUIT_OPTIONS).stdout)
    assert pyvs_json("learn", tmp_path / "fruit.pl")["concepts"][0]["general"] == learned["general"]


def test_pictures_and_other_classifiers_take_them(tmp_path):
    options = {"sets": ["colour"], "orders": {"size": ORDERS["size"]}}
    space = pyvs.learn(rows(FRUIT), engine="python", **options)
    assert "colour is not green" in space._repr_html_()
    tree = pyvs.learn_tree(rows(FRUIT)[:4], **options)
    tree.save(tmp_path / "tree.json")
    assert pyvs.load(tmp_path / "tree.json").predict(rows(FRUIT)[:4]) == ["yes", "yes", "no", "no"]


def test_a_new_value_gets_no_verdict_that_it_could_overturn():
    rows = [{"colour": c, "go": go} for c, go in [("red", "yes"), ("blue", "yes"), ("green", "no")]]
    new = {"colour": "purple"}
    space = pyvs.learn(rows, sets=["colour"])
    [(verdict, covering, excluding)] = space.explain(new)
    assert verdict == "unknown" and str(covering) == "colour is not green"
    assert str(excluding) == "colour in {red, blue}"
    assert pyvs.learn(rows[:2], sets=["colour"]).predict([new, rows[0]]) == [None, "yes"]
    assert pyvs.learn(rows[2:]).predict([new, rows[2]]) == [None, "no"]
    closed = pyvs.learn(rows, sets=["colour"], domains={"colour": ["red", "blue", "green"]})
    assert closed.predict(new) == ["no"]
