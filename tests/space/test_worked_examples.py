"""Textbook examples, and inputs that common programs get wrong, on every engine."""

import math
from collections import Counter

import pytest
from command_line import EXAMPLES
from oracle import canonical

import pyvs

SPORT = ["sky", "airtemp", "humidity", "wind", "water", "forecast"]


def rows(header, *lines):
    return [dict(zip(header.split(), line.split(), strict=True)) for line in lines]


def example(name, separator=","):
    header, *lines = (EXAMPLES / name).read_text(encoding="utf-8").splitlines()
    return [
        dict(zip(header.split(separator), line.split(separator), strict=True)) for line in lines
    ]


def sizes(data, engine):
    return [step.size for step in pyvs.trace(data, engine=engine)]


def fates(step):
    return Counter(candidate.fate for candidate in step.candidates)


@pytest.mark.parametrize(
    ("examples", "upper", "lower"),
    [
        ("+set_2_36_214 +primes -odds", "positive_integers", "integers_above_1"),
        ("+set_2_36_214 +number_150", "integers", "evens integers_above_1"),
        ("+number_150 -odd_primes", "evens integers_below_200", "number_150"),
        ("+evens +odds -primes", "", ""),
    ],
)
def test_numbers(engine, examples, upper, lower):
    assert pyvs.version_space(examples.split(), engine=engine) == (upper.split(), lower.split())


def test_small_taxonomies(engine):
    colours = [(c, "mono") for c in ("red", "blue", "green")] + [("mono", "any_colour")]
    colours += [("orange", "poly"), ("violet", "poly"), ("poly", "any_colour")]
    assert pyvs.version_space(["+red", "-violet", "+blue"], colours, engine) == (["mono"], ["mono"])

    people = [(who, what) for who in ("beto", "juan") for what in ("hacker", "scientist")]
    people += [("alex", "scientist"), ("alex", "footballer")]
    assert pyvs.version_space(["+beto", "-alex", "+juan"], people, engine) == (["hacker"],) * 2
    assert pyvs.version_space(["+beto", "+juan", "-beto"], people, engine) == ([], [])
    assert pyvs.version_space([], people, engine) == ([pyvs.ANYTHING], [pyvs.NOTHING])
    for middle in ("alex -", "beto -"):
        data = rows("who label", "beto +", middle, "juan +")
        found = pyvs.find_s(data, taxonomies={"who": people}, engine=engine)
        assert sorted(h["who"] for h in found) == ["hacker", "scientist"]


def test_allergy(engine):
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    options = {"domains": {"meal": ["breakfast", "lunch", "dinner"], "day": days}, "engine": engine}
    steps, concept = (
        pyvs.trace(EXAMPLES / "allergy.csv", **options),
        {"place": "Almada", "cost": "cheap"},
    )
    assert [step.size for step in steps] == [16, 14, 3, 2, 1]
    assert fates(steps[1]) == {"covers_negative": 4, "not_above_s": 8, "kept": 3}
    assert steps[1].general == [{"place": "Almada"}, {"meal": "breakfast"}, {"cost": "cheap"}]
    assert ("G", {"meal": "breakfast"}, "misses_positive") in [c[:3] for c in steps[2].candidates]
    assert ("G", concept, "redundant") in [c[:3] for c in steps[3].candidates]
    assert steps[4].specific == steps[4].general == [concept]
    assert list(pyvs.find_s(EXAMPLES / "allergy.csv", **options)) == [concept]
    assert concept | {"meal": "breakfast"} in pyvs.dual_find_s(EXAMPLES / "allergy.csv", **options)


def test_six_hypotheses_lie_between_the_bounds(engine):
    data = rows(
        "place meal day cost reaction",
        "Almada lunch Monday cheap yes",
        "Almada dinner Monday cheap yes",
        "Sedes lunch Friday cheap no",
    )
    space = pyvs.learn(data, engine=engine)
    assert canonical(space.general()) == canonical([{"place": "Almada"}, {"day": "Monday"}])
    assert space.size == len(set(space.hypotheses())) == 6


def test_a_disjunction_cannot_be_expressed(engine):
    data = rows("place meal reaction", "Almada breakfast +", "Almada lunch +", "Almada dinner -")
    space = pyvs.learn(data, engine=engine)
    assert space.conflict == [1, 2, 3]
    assert "cannot express" in " ".join(str(space).split())


def test_beer(engine):
    steps, beers = pyvs.trace(EXAMPLES / "beer.csv", engine=engine), example("beer.csv", ";")
    assert [step.size for step in steps] == [32, 28, 4, 2, 1, 1]
    assert fates(steps[1])["not_above_s"] + fates(steps[1])["kept"] == 12
    assert steps[1].general == [{"naam": "Jupiler"}, {"alcohol": "5,2%"}, {"smaak": "Lichtbitter"}]
    assert steps[4].general == [{"kleur": "Blond", "smaak": "Lichtbitter", "blik": "ja"}]

    after_four = pyvs.learn(beers[:4], engine=engine)
    assert after_four.classify(beers[4:]) == ["unknown", "negative"]
    assert after_four.would_teach(beers[4:]) == [True, False]
    question = after_four.next_question(beers[4:])
    assert (question.instance["naam"], question.votes, question.size) == ("Romy", 1, 2)
    assert pyvs.learn(beers[:3], engine=engine).votes([beers[3]]) == [2]


def test_enjoysport(engine):
    days = example("enjoysport.csv")
    assert sizes(days, engine) == [64, 32, 28, 6]
    assert sizes(days[::-1], engine) == [64, 56, 12, 6]
    space = pyvs.learn(days, engine=engine)
    assert space.to_dict() == {
        "positive": "yes",
        "status": "open",
        "size": 6,
        "specific": [{"sky": "Sunny", "airtemp": "Warm", "wind": "Strong"}],
        "general": [{"sky": "Sunny"}, {"airtemp": "Warm"}],
        "general_complete": True,
    }
    new = EXAMPLES / "new_days.csv"
    assert space.votes(new) == [6, 0, 3, 2]
    assert space.classify(new) == ["positive", "negative", "unknown", "unknown"]
    assert space.predict(new) == ["yes", "no", None, None]
    assert space.next_question(new).row == 3

    domains = {name: ["a", "b"] for name in SPORT} | {"sky": ["a", "b", "c"]}
    assert pyvs.learn(None, domains=domains, engine=engine).size == 973


def test_negatives_first(engine):
    steps = pyvs.trace(EXAMPLES / "figuras.csv", engine=engine)
    assert [step.size for step in steps] == [20, 14, 2, 2, 1]
    concept = {"tamaño": "pequeño", "forma": "círculo"}
    other = [{"tamaño": "grande", "forma": "triángulo"}, {"color": "azul"}]
    assert canonical(steps[1].general) == canonical([concept, *other])
    assert steps.space.specific == [concept]


def test_a_collapse_is_for_good(engine):
    data = rows("size colour shape y", "small red ball +", "small red ball -", "large blue ball +")
    space = pyvs.learn(data, engine=engine)
    assert (space.size, space.specific, list(space.general())) == (0, [], [])
    assert space.conflict == [1, 2]
    assert "identical" in str(space)
    assert pyvs.learn(data[:2], engine=engine).update(data[2:]).status == "collapsed"


def test_numbers_as_values(engine):
    data = [
        {"origin": "japan", "decade": 1980, "y": "+"},
        {"origin": "japan", "decade": 1970, "y": "-"},
    ]
    assert list(pyvs.learn(data, engine=engine).general()) == [{"decade": "1980"}]


def test_economy_car(engine):
    assert sizes(EXAMPLES / "economy_car.csv", engine) == [32, 30, 6, 5, 1, 1, 0]
    assert pyvs.learn(EXAMPLES / "economy_car.csv", engine=engine).conflict == [3, 5, 7]


def test_rectangles(engine):
    path = EXAMPLES / "rectangles.csv"
    space = pyvs.learn(path, numeric=["x", "y"], engine=engine)
    concept = space.to_dict()
    assert (space.size, concept["size"]) == (math.inf, "infinite")
    assert concept["specific"] == [{"x": {">=": 4, "<=": 6}, "y": {">=": 3, "<=": 5}}]
    assert canonical(concept["general"]) == canonical(
        [
            {"x": {">": 2, "<": 9}, "y": {">": 1, "<": 8}},
            {"x": {">": 1, "<": 9}, "y": {">": 1, "<": 6}},
        ]
    )
    points = [{"x": 5, "y": 4.5}, {"x": 1.5, "y": 4}, {"x": 1.5, "y": 7}]
    assert space.classify(points) == ["positive", "unknown", "negative"]
    assert space.votes(points) == [None] * 3
    assert space.next_question().instance in [
        {"x": 4, "y": 6.5},
        {"x": 7.5, "y": 4},
        {"x": 2.5, "y": 4},
    ]
    assert pyvs.learn(path, domains={"x": range(11), "y": range(11)}, engine=engine).size == 42
