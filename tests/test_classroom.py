"""Find-S, marking, teaching sets and exercises: known answers, and brute force."""

import itertools
import json
import random

import oracle
import pytest
from command_line import EXAMPLES, pyvs_json
from command_line import pyvs as command

import pyvs
from pyvs.cli import main

SPORT, KINDS = EXAMPLES / "enjoysport.csv", ("flat", "graph", "range")


def problem(seed, most=3, kinds=KINDS):
    attributes = oracle.problem(seed, kinds)[0][:most]
    attributes.sort(key=lambda a: {"order": 1, "graph": 2}.get(a.kind, 0))
    for attribute in attributes:
        attribute.declared = True
    options = oracle.options(attributes)
    domains = options["domains"]
    options["domains"] = {a.name: domains[a.name] for a in attributes if a.name in domains}
    return attributes, options, random.Random(seed)


def typed(h):
    def cell(c):
        if isinstance(c, frozenset):
            return "{" + ", ".join(map(json.dumps, sorted(c))) + "}"
        return json.dumps(c) if isinstance(c, tuple) else c or "?"

    return f"<{', '.join(map(cell, h))}>" if h else "<∅>"


def boundaries(space):
    return space.extremes(space.below), space.extremes(lambda a, b: space.below(b, a))


def test_find_s_step_by_step(engine):
    found = pyvs.run_find_s(EXAMPLES / "allergy.csv", engine=engine)
    first, last = "<Almada, breakfast, Friday, cheap>", "<Almada, ?, ?, cheap>"
    assert [f"{h:vector}" for _, h in found.steps] == [first] * 2 + [last] * 3
    noisy = pyvs.run_find_s(EXAMPLES / "playtennis.csv", engine=engine)
    assert "covers 5 negatives, rows 1, 2, 6, 8 and 14" in str(noisy)
    dual = pyvs.run_find_s(EXAMPLES / "allergy.csv", dual=True, engine=engine)
    assert dual.steps[-1][1] == dual.hypotheses[0]


def test_known_lessons(engine):
    grid = {"x": range(11), "y": range(11)}
    lesson = pyvs.teach("3 <= x <= 5 and 2 <= y <= 9", domains=grid, engine=engine)
    assert (len(lesson), lesson.fewest) == (6, True)
    domains = {name: ["Almada", "Monday", "cheap"] for name in "abcd"}
    for k in range(1, 5):
        concept = " and ".join(f"{name} = cheap" for name in "abcd"[:k])
        assert len(pyvs.teach(concept, domains=domains, engine=engine)) == k + 1 + (k < 4)
    general = ["[Almada,?,?,?]", "[?,?,Monday,?]"]
    lesson = pyvs.teach("[Almada,?,Monday,cheap]", general, domains=domains, engine=engine)
    assert pyvs.learn(lesson.table, engine=engine).size == 6
    assert len(pyvs.teach("a is not cheap", domains=domains, sets=["a"], engine=engine)) == 3


@pytest.mark.parametrize("kinds", [KINDS, oracle.WIDER], ids=["plain", "wider"])
@pytest.mark.parametrize("seed", range(60))
def test_teaching_against_brute_force(seed, kinds):
    attributes, options, rng = problem(seed, 2, kinds)
    whole = oracle.Space(attributes, [])
    s = rng.choice(whole.members)
    above = [h for h in whole.members if whole.below(s, h)]
    some = set(rng.choices(above, k=seed % 3) if above else []) or {s}
    general = [g for g in some if not any(whole.below(g, h) for h in some)]
    goal = {h for h in [s, *above] if any(h == g or whole.below(h, g) for g in general)}
    unwanted, removals = set(whole.members) - goal, set()
    for row, label in itertools.product(whole.instances(), ["yes", "no"]):
        removed = frozenset(h for h in whole.members if not whole.fits(h, {**row, "label": label}))
        removals |= {removed} if removed <= unwanted else set()
    lesson = pyvs.teach(typed(s), [*map(typed, general)], engine="python", **options)
    assert (lesson is not None) == (set().union(*removals) == unwanted)
    if lesson:
        assert set(oracle.Space(attributes, lesson.rows).members) == goal and lesson.fewest
        removals = [own for own in removals if not any(own < other for other in removals)]
        fewer = itertools.combinations(removals, len(lesson) - 1)
        assert not any(set().union(*own) == unwanted for own in fewer)


@pytest.mark.parametrize("end", ["converged", "open", "collapsed"])
@pytest.mark.parametrize("seed", range(6))
def test_exercises_against_brute_force(seed, end):
    attributes = [oracle.Attribute(n, "flat", ["red", "green", "blue"], True) for n in "abc"]
    attributes.append(oracle.Attribute("d", "range", [0, 1, 2]))
    options, count = oracle.options(attributes), 5 + seed % 3
    rows = pyvs.exercise(seed, count, end, **options).rows
    assert rows == pyvs.exercise(seed, count, end, **options).rows and len(rows) == count
    sizes = [len(oracle.Space(attributes, rows[:i]).members) for i in range(count + 1)]
    assert sizes == sorted(set(sizes), reverse=True) and sizes[-2] > 1
    assert ["collapsed", "converged", "open"][min(sizes[-1], 2)] == end
    fates = {
        c.fate for step in pyvs.trace(rows, engine="python", **options) for c in step.candidates
    }
    assert {"misses_positive", "not_above_s"} <= fates


@pytest.mark.parametrize("seed", range(30))
def test_marking_against_brute_force(seed):
    attributes, options, rng = problem(seed)
    rows = [{**oracle.instance(rng, attributes, 0), "label": y} for y in ("no", "yes", "no", "yes")]
    answer = {
        f"{side}{i}": members
        for i in range(5)
        for side, members in zip("SG", boundaries(oracle.Space(attributes, rows[:i])), strict=True)
    }

    def marked():
        text = "\n".join(f"{label}: {', '.join(map(typed, own))}" for label, own in answer.items())
        return pyvs.mark(rows, text, engine="python", **options)

    assert marked().correct
    label, slip = rng.choice([*answer]), rng.choice(oracle.Space(attributes, []).members)
    fits = slip in oracle.Space(attributes, rows[: int(label[1])]).members
    reason = "is missing" if slip in answer[label] else "is not m" if fits else " row "
    answer[label] = set(answer[label]) ^ {slip}
    marks = marked()
    [(_, why)] = [fault for step in marks.steps for fault in step.faults]
    assert (marks.first_wrong, marks.score) == (int(label[1]), 9) and reason in why


def test_one_slip_counts_once_and_bad_lines_are_shown(tmp_path):
    slip = EXAMPLES / "enjoysport_answer.txt"
    marks = pyvs_json("mark", SPORT, slip, status=1)
    assert [step["verdict"] for step in marks["steps"]] == ["right", "wrong", "follows"]
    assert marks["first_wrong"] == 3 and "misses row 2" in marks["steps"][1]["faults"][0]["reason"]
    (good := tmp_path / "good").write_text("g_4 = {[?,warm,?,?,?,?],\n (SUNNY,?,?,?,?,?)}")
    (bad := tmp_path / "bad").write_text("S1: <Sunny, Warm>")
    done = command("mark", SPORT, good, bad, slip, status=2)
    assert "S1: <Sunny, Warm>" in done.stderr
    assert [line.split()[-1] for line in done.stdout.splitlines()[1:]] == ["none", "read", "3"]


def test_a_taught_space_can_be_listed(tmp_path):
    domains = [f"--domain={name}=red,blue" for name in "abcde"]
    lesson = command("teach", "<red, red, red, red, red>", "--general", "a = red", *domains).stdout
    listed = command("learn", "-", *domains, "--limit=all", "--notation=vector", input=lesson)
    assert listed.stdout.count("<red") == 16


def test_teaching_in_a_taxonomy_with_several_parents():
    pairs = [(low, high) for low in "xy" for high in "pq"] + [(n, "top") for n in "pqz"]
    options = {"taxonomies": {"a": pairs}, "engine": "python"}
    assert [row["a"] for row in pyvs.teach("a = x", **options).rows] == ["x", "y"]
    lesson = pyvs.teach("a = p, a = q", **options)
    assert ([row["a"] for row in lesson.rows], lesson.fewest) in [
        (["x", "y", n], False) for n in ("z", "top")
    ]


def test_two_roots_teach_that_a_forest_does_not_matter():
    forest = [(f"{root}1", root) for root in "abc"]
    lesson = pyvs.teach("y = p", domains={"y": ["p", "q"]}, taxonomies={"t": forest})
    assert (len(lesson), lesson.fewest) == (3, True)


def test_a_lesson_stays_text_in_a_spreadsheet_and_reads_back(tmp_path):
    options = {"domains": {"=a": ["=1+1", "@b", "-c", "+d"], "n": range(-2, 0)}, "sets": ["=a"]}
    lesson = pyvs.teach('<{"=1+1", "@b"}, [-2, -2]>', **options)
    cells = {cell for line in str(lesson).splitlines() for cell in line.split(",")}
    assert {" =a", " =1+1", " @b", " -c", " +d", "-2"} <= cells
    (path := tmp_path / "lesson.csv").write_text(str(lesson))
    assert pyvs.learn(path, **options).specific == pyvs.learn(lesson.table).specific


def test_an_exercise_with_no_seed_says_which_it_had(capsys):
    words = ["exercise", "--end=open", *(f"--domain={name}=p,q,r" for name in "abcde")]
    assert main(words) == 0
    table, notes = capsys.readouterr()
    assert main([*words, *notes.split()[:2]]) == 0
    assert capsys.readouterr().out == table
