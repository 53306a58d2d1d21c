import itertools
import random
import re
import shutil

import pytest
from command_line import EXAMPLES
from showing import Page, binary, haussler

import pyvs
from pyvs import report
from pyvs.cli import main


@pytest.fixture
def page(tmp_path):
    def write(data, **options):
        report(data, tmp_path / "report.html", engine="python", **options)
        html = (tmp_path / "report.html").read_text("utf-8")
        assert len(html) < 1_000_000
        return Page(html)

    return write


def test_it_ends_with_the_concept(page):
    allergy = page(EXAMPLES / "allergy.csv")
    assert allergy.ids == ["start", *(f"row-{n}" for n in range(1, 6)), "verdict"]
    assert "reaction = yes exactly whenplace = Almada and cost = cheap" in allergy.text
    assert "does not prove the labels right" in allergy.text


def test_it_ends_with_the_next_question(page):
    text = page(EXAMPLES / "enjoysport.csv", domains={"wind": ["Strong", "Light"]}).text
    assert "The best next question" in text
    assert "It is covered by 3 of 6 hypotheses." in text


def test_it_ends_with_the_conflict_and_the_repair(page):
    text = page(EXAMPLES / "economy_car.csv").text
    assert "Every conjunction that covers rows 3 and 5 also covers row 7" in text
    assert "The repair: set aside row 7" in text or "The repair: set aside row 3" in text
    assert "After the repair, 1 hypothesis fits" in text


def test_a_long_table_shows_only_the_rows_that_change_something(page):
    rows = [[0, 0], [1, 1]] * 10_000 + [[0, 1]]
    long = page(binary(rows, [a == 0 for a, _ in rows]))
    assert long.ids == ["start", "row-1", "row-2", "row-20001", "verdict"]
    assert "Of 20,001 rows, only those that change the space are shown." in long.text


@pytest.mark.parametrize(
    ("rows", "said"),
    [(70, "leaves out 10 steps between rows 40 and 51"), (300, "more than 100 rows change")],
)
def test_many_steps_are_cut_short(page, rows, said):
    data = [{"x": i, "y": "yes"} for i in range(rows)]
    long = page(data, numeric=["x"], positive="yes")
    assert len(long.ids) == 62
    assert said in long.text
    assert f"0 <= x <= {rows - 1}" in long.text


def test_a_trace_that_stops_still_has_the_verdict_of_every_row(page, monkeypatch):
    monkeypatch.setattr("pyvs.space.trace.MOST_CANDIDATES", 500)
    text = page(haussler(20)).text
    assert "The steps end early" in text
    assert f"{3**20:,} hypotheses fit" in text


def test_of_many_classes_the_largest_are_shown(page):
    rows = [{"a": f"v{i}", "y": f"c{i}"} for i in range(14) for _ in range(2 + (i > 1))]
    classes = page(rows)
    assert len(classes.ids) == len(set(classes.ids))
    assert classes.tags.count("article") == 12
    assert "y = c13" in classes.text
    assert "y = c0" not in classes.text
    assert "Not shown: 2 more classes." in classes.text


@pytest.mark.parametrize("seed", range(25))
def test_any_mix_of_attributes_with_missing_values(page, seed):
    rng = random.Random(seed)
    nodes = pyvs.Taxonomy([("a", "p"), ("a", "q"), ("b", "p"), ("b", "q"), ("c", "q")])
    values = {"name": "uvw", "node": "abcpq", "real": [0.5, 2, 7], "whole": range(4)}
    columns = rng.sample(list(values), rng.randint(1, 3))
    rows = [
        {**{c: rng.choice([*values[c], None]) for c in columns}, "y": rng.choice(["yes", "no"])}
        for _ in range(rng.randint(1, 5))
    ]
    domains = {"name": list("uvw"), "whole": range(4), "y": ["yes", "no"]}
    options = {
        "domains": {c: domains[c] for c in [*columns, "y"] if c in domains},
        "numeric": [c for c in columns if c == "real"],
        "taxonomies": {c: nodes for c in columns if c == "node"},
    }
    trace = pyvs.trace(rows, engine="python", positive="yes", **options)
    written = page(trace)
    assert written.ids == ["start", *(f"row-{step.row}" for step in trace), "verdict"]
    assert trace.space.status in written.text.split("The space")[-1]


def test_the_command_refuses_a_wrong_file_and_harms_none(tmp_path, capsys):
    data = shutil.copy(EXAMPLES / "allergy.csv", tmp_path / "data.html")
    for output, cause in [
        (data, "is an input"),
        (tmp_path / "report.pdf", "should end in .html"),
        (tmp_path / "absent" / "report.html", "a folder that exists"),
    ]:
        assert main(["report", str(data), "-o", str(output), "--engine", "python"]) == 2
        assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [data]
    assert data.read_bytes() == (EXAMPLES / "allergy.csv").read_bytes()


@pytest.mark.parametrize("seed", range(10))
def test_the_quiz_agrees_with_brute_force(tmp_path, seed):
    rng = random.Random(seed)
    rows = rng.sample(list(itertools.product((0, 1), repeat=3)), 4)
    labels = [True, *(rng.random() < 0.4 for _ in range(2)), False]
    domains = {f"a{i}": ["v0", "v1"] for i in range(3)}
    report(binary(rows, labels), tmp_path / "r.html", engine="python", domains=domains)
    forms = re.findall("<form.*?</form>", (tmp_path / "r.html").read_text("utf-8"), re.DOTALL)
    space = [
        frozenset(f"a{i} = v{v}" for i, v in enumerate(h) if v is not None)
        for h in itertools.product((None, 0, 1), repeat=3)
    ]
    assert forms
    for form, row, label in zip(forms, rows, labels, strict=False):
        facts = {f"a{i} = v{v}" for i, v in enumerate(row)}
        space = [h for h in space if (h <= facts) == label]
        general = {h for h in space if not any(other < h for other in space)}
        specific = {h for h in space if not any(other > h for other in space)}
        for group, boundary in zip(form.split("<fieldset")[1:], (general, specific), strict=True):
            kept = re.findall("data-kept>(.*?)</label>", group)
            assert {frozenset(re.findall(r"a\d = v\d", item)) for item in kept} == boundary
