"""Exported tables: in plain swipl, read back by pyvs, and at the top level."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from command_line import EXAMPLES

import pyvs
from pyvs.cli import main
from pyvs.engines.prolog import locate
from pyvs.errors import InputError
from pyvs.io.facts_out import facts, loading_goal
from pyvs.io.tables import read_table
from pyvs.language.hypothesis import Hypothesis, Interval

AWKWARD = [
    *["it's", 'a"b', "a\\", "Aa", "[]", "007", "-0", "1980", "-5", "1.50", "中文", "😀", "a\nb"],
    *["a\x1b\u202eb", "dynamic", "-", "any()", "x'], halt). %", "9" * 30, "/* c", "0'a", "_"],
]
COLOURS = [("red", "mono"), ("blue", "mono"), ("mono", "any"), ("Violet", "any"), ("1", "1")]
REAL = ["rectangles", "known", "reals"]


def rows(names, *lines):
    return [dict(zip(names, line, strict=True)) for line in lines]


TABLES = {
    "allergy": (EXAMPLES / "allergy.csv", {"domains": {"meal": ["breakfast", "lunch", "dinner"]}}),
    "beer": (EXAMPLES / "beer.csv", {}),
    "range": (EXAMPLES / "rectangles.csv", {"domains": {"x": range(-1, 11), "y": range(11)}}),
    "awkward": (
        rows(["it's: a", "id", "label"], *((v, "k", i == 0) for i, v in enumerate(AWKWARD))),
        {},
    ),
    "taxonomies": (
        rows(
            ["a", "b", "label"],
            ["red", "1", "+"],
            ["blue", None, "+"],
            ["Violet", "1", "-"],
            ["mono", "red", "-"],
        ),
        {"taxonomies": {"a": COLOURS[:-1], "b": COLOURS}},
    ),
    "gaps": (
        rows(["g", "label"], ["Aa", None], ["Aa", "y"], ["aa", "n"], ["x", None], ["Aa", "n"]),
        {"keep_case": ["g"]},
    ),
    "classes": (rows(["a", "kind"], ["p", 1], ["q", 2], ["r", 3], ["p", 1]), {}),
    "chosen": (
        rows(["kind", "a"], ["cat", "p"], ["dog", "q"]),
        {"target": "kind", "positive": "dog"},
    ),
    "no rows": (None, {"domains": {"a": ["p", "q"], "n": range(3)}}),
    "rectangles": (EXAMPLES / "rectangles.csv", {}),
    "known": (
        rows(["x", "y", "label"], [0.5, 2, "+"], [None, 2, "-"], [0.5, 7.25, "-"], [0.75, 1, "+"]),
        {"numeric": ["x", "y"]},
    ),
    "reals": (
        rows(["x", "label"], [1e-7, "y"], [-2.5, "n"], [1e22, "n"], [None, "y"], [0.125, "y"]),
        {"numeric": ["x"]},
    ),
}


def exported(name, folder):
    data, options = TABLES[name]
    table = read_table(data, **options)
    file = folder / "table.pl"
    file.write_text("".join(facts(table)), encoding="utf-8")
    return table, file


def concept(table):
    return pyvs.learn(replace(table, positive=table.concepts[0]), engine="python").to_dict()


@pytest.mark.parametrize("name", TABLES)
def test_pyvs_reads_the_facts_back(name, tmp_path):
    table, file = exported(name, tmp_path)
    again = read_table(file)
    assert "".join(facts(again)) == file.read_text(encoding="utf-8")
    assert concept(again) == concept(table)


@pytest.mark.parametrize("prolog_engine", ["pyswip"], indirect=True)
@pytest.mark.parametrize("name", [name for name in TABLES if name not in REAL])
def test_the_library_learns_the_same_from_the_facts(prolog_engine, name, tmp_path):
    table, file = exported(name, tmp_path)
    goal = f"""{loading_goal(table)}, examples_space(_As, _Es, _S), space_size(_S, Size),
        aggregate_all(count, space_general(_S, _), G), findall(_V, row(_, _V, _), Rows)"""
    [answer] = pyvs.query(goal, consult=file, engine=prolog_engine)
    expected = concept(table)
    assert (answer["Size"], answer["G"]) == (expected["size"], len(expected["general"]))
    assert [[str(value) for value in row] for row in answer["Rows"]] == [
        ["?" if value is None else str(value) for value in table.instance(i).values()]
        for i in range(len(table))
    ]


@pytest.mark.parametrize("prolog_engine", ["pyswip"], indirect=True)
@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("boundary", ["specific", "general"])
def test_the_library_finds_the_same_real_bounds(prolog_engine, name, boundary, tmp_path):
    table, file = exported(name, tmp_path)
    goal = f"""{loading_goal(table)}, examples_space(_As, _Es, _S), space_{boundary}(_S, _H),
        findall([_Name, _Low, _LowKind, _High, _HighKind],
                ( nth1(_I, _As, _Name:_), nth1(_I, _H, interval(_From, _To)),
                  _From =.. [_LowKind, _A], _To =.. [_HighKind, _B],
                  format(string(_Low), "~w", [_A]), format(string(_High), "~w", [_B]) ),
                Bounds)"""
    found = [
        Hypothesis(
            {
                column: Interval(float(low), float(high), first == "closed", last == "closed")
                for column, low, first, high, last in answer["Bounds"]
            }
        )
        for answer in pyvs.query(goal, consult=file, engine=prolog_engine)
    ]
    expected = concept(table)[boundary]
    assert len(found) == len(expected)
    assert all(member in [h.to_json() for h in found] for member in expected)


@pytest.mark.parametrize("prolog_engine", ["pyswip"], indirect=True)
@pytest.mark.parametrize("name", ["awkward", "taxonomies", "reals"])
def test_the_facts_load_quietly_in_plain_swipl(prolog_engine, name, tmp_path):
    table, file = exported(name, tmp_path)
    goal = "aggregate_all(count, row(_, _, _), N), write(N)"
    command = [locate.swipl(), "-f", "none", "-g", goal, "-t", "halt", file]
    result = subprocess.run(command, env={"LC_ALL": "C"}, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == (str(len(table)), "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("row(2, ['Demarco', ", "row(2, [", "line 18.* 3 values.* 4 attributes"),
        ("row(2, ", "row(1, ", "line 18.*must rise"),
        ("row(2, ", "row(2000000000000, ", "skip"),
        ("'Demarco'", "f(x)", "line 18"),
        ("'Demarco'", "Demarco", "line 18"),
        ("attribute(day, nominal)", "attribute(day, ordinal)", "line 10.*kind of day"),
        ("target(reaction, [yes, no]).", "", "target"),
        ("row(2, ", "rwo(2, ", "line 18.*no place"),
        ("cheap], yes).\nrow(2", "cheap], yes) :- fail.\nrow(2", "line 17"),
    ],
)
def test_a_badly_edited_file_is_refused(tmp_path, old, new, message):
    _, file = exported("allergy", tmp_path)
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_table(file)


def test_reading_runs_no_directive(tmp_path):
    _, file = exported("allergy", tmp_path)
    file.write_text(file.read_text() + f":- make_directory('{tmp_path}/made').\n")
    with pytest.raises(InputError, match="never run"):
        read_table(file)
    assert not (tmp_path / "made").exists()


def test_export_then_learn(tmp_path, capsys):
    assert main(["export", str(EXAMPLES / "rectangles.csv")]) == 0
    text = capsys.readouterr().out
    answers = []
    (tmp_path / "no_suffix").write_text(text)
    for file in [EXAMPLES / "rectangles.csv", tmp_path / "no_suffix"]:
        assert main(["learn", str(file), "--json", "--engine", "python"]) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("prolog_engine", ["pyswip"], indirect=True)
@pytest.mark.parametrize(
    ("data", "answer"),
    [
        ([], "U = [positive_integers]"),
        (["allergy.csv"], "Converged"),
        (["rectangles.csv"], "G: 2 < x < 9, 1 < y < 8"),
        (["numbers.pl"], "U = "),
    ],
)
def test_every_hint_of_the_repl_works(prolog_engine, data, answer):
    def repl(typed):
        command = [sys.executable, "-m", "pyvs", "repl", *data]
        return subprocess.run(
            command, input=typed, cwd=EXAMPLES, capture_output=True, text=True, timeout=60
        )

    hints = repl("").stderr.partition("Try these")[2].splitlines()[1:]
    result = repl("\n".join([*hints, "halt(7).\n"]))
    assert result.returncode == 7
    assert answer in result.stdout
    assert "ERROR" not in result.stderr
    assert "false." not in result.stdout
