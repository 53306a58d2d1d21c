"""`pyvs check` compares every answer, and catches a fault that is planted on either side."""

import json
import re
import shutil
import sys

import pytest
from command_line import EXAMPLES, pyvs_json

from pyvs import EngineError, Taxonomy, VersionSpace, cli, engines
from pyvs.engines.native.layout import Layout
from pyvs.engines.native.specific import Specific
from pyvs.engines.prolog import pool, worker
from pyvs.io.tables import read_table
from pyvs.language import summary
from pyvs.space import agreement, verdicts

SPORT = EXAMPLES / "enjoysport.csv"
EVERYTHING = ["status", "size", "S", "G", "trace", "verdicts", "votes", "question"]


@pytest.fixture
def check(monkeypatch, capsys, tmp_path):
    """Runs the command here, on a table with a taxonomy, and gives its status and output."""
    monkeypatch.setattr(sys, "set_int_max_str_digits", id)
    table, colours = tmp_path / "table.csv", tmp_path / "colours.txt"
    colours.write_text("any > mono > warm > red\nany > mono > warm > pink\nany > mono > blue\n")
    rows = ["red,big,round,yes", "pink,big,round,yes", "blue,small,round,no", "blue,big,flat,no"]
    table.write_text("\n".join(["colour,size,shape,nice", *rows]))

    def run(*words):
        words = words or [table, "--taxonomy", f"colour={colours}", "--json"]
        return cli.main(["check", *map(str, words)]), capsys.readouterr().out

    return run


def test_every_answer_is_compared(prolog_engine, tmp_path):
    report = pyvs_json("check", EXAMPLES / "allergy.csv")
    assert report["agree"] and {prolog_engine, "python"} <= set(report["engines"])
    assert report["concepts"][0]["agreed"] == EVERYTHING
    (tmp_path / "xor.csv").write_text("a,b,c\nx,x,yes\ny,y,yes\nx,y,no\n")
    [concept] = pyvs_json("check", tmp_path / "xor.csv")["concepts"]
    assert (concept["agreed"], concept["unchecked"]) == ([*EVERYTHING[:5], "conflict"], [])


#: Where a fault is planted, what it does to the right answer, and which answer must then differ.
FAULTS = {
    "reduction": (summary, "_nearest", lambda found: found[:1], "size"),
    "size": (Layout, "size", lambda size: size + 1000, "size"),
    "table's verdict": (verdicts, "_inside", lambda flags: flags | True, "verdicts"),
    "engine's verdict": (Specific, "all_cover", lambda _: True, "verdicts"),
    "votes": (Layout, "votes", lambda votes: [n + 1 for n in votes], "votes"),
    "taxonomy walk": (Taxonomy, "above", lambda above: {n: b & 3 for n, b in above.items()}, "S"),
}


@pytest.mark.parametrize("alone", [True, False], ids=["python alone", "every engine"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(monkeypatch, check, fault, alone):
    if alone:
        monkeypatch.setattr(engines, "available", lambda: ["python"])
    assert check()[0] == 0
    owner, name, spoil, key = FAULTS[fault]
    right = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: spoil(right(*arguments)))
    status, output = check()
    [concept] = json.loads(output)["concepts"]
    assert status == 1 and key not in concept["agreed"]
    assert any(line.startswith(key) for line in concept["differences"])


def test_what_was_not_compared_is_not_called_agreed(monkeypatch, check):
    monkeypatch.setattr(engines, "available", lambda: ["python"])
    monkeypatch.setattr(agreement, "MOST_ROWS", 3)
    monkeypatch.setattr(agreement, "MOST_COMPARED", 1)
    assert check(SPORT)[1].splitlines() == [
        "yes: open; same size, S, verdicts, votes; "
        "not compared: status, G, trace, question, reduction",
        "The one engine's algorithms agree on what was compared: python.",
    ]


#: A file of the library, some text in it, what spoils that, and which answer must then differ.
PROLOG_FAULTS = {
    "reduction": ("search/menus.pl", ";   Other == Place", ";   Other \\== Place", "size"),
    "size": ("search/scales.pl", "Size is Count", "Size is 1000 + Count", "size"),
    "verdict": ("answers/verdicts.pl", "Verdict = unknown", "Verdict = positive", "verdicts"),
    "taxonomy walk": ("taxonomy/graph.pl", "->  Node == Ancestor", "->  Own =< 1", "S"),
}


@pytest.fixture
def library(monkeypatch, tmp_path):
    """A copy of the Prolog library, which new child processes load."""
    copy = shutil.copytree(worker.LIBRARY, tmp_path / "prolog")
    monkeypatch.setattr(worker, "LIBRARY", copy)
    monkeypatch.setattr(pool, "_workers", [])
    yield copy
    pool._end_all()


@pytest.mark.parametrize("fault", PROLOG_FAULTS)
def test_a_fault_planted_in_prolog_is_caught(monkeypatch, library, check, prolog_engine, fault):
    name, right, wrong, key = PROLOG_FAULTS[fault]
    file = library / "version_space" / name
    assert right in file.read_text()
    file.write_text(file.read_text().replace(right, wrong))
    monkeypatch.setattr(engines, "available", lambda: [prolog_engine, "python"])
    status, output = check()
    [concept] = json.loads(output)["concepts"]
    assert status == 1 and key not in concept["agreed"]


def test_the_prolog_engine_is_nothing_without_the_public_predicates(library, prolog_engine):
    file = library / "version_space.pl"
    heads = re.compile(r"^((?:space_\w+|\w*find_s)\(.*) :-$", re.M)
    file.write_text(heads.sub(r"\1 :- throw(disabled),", file.read_text()))
    bridge = library / "version_space" / "bridge" / "engine.pl"
    bridge.write_text(bridge.read_text().replace("\nstart :-", "\nstart.\nnot_warmed :-"))
    table = VersionSpace.fit(read_table(SPORT), "yes", "python").summary.table
    learner = engines.get(prolog_engine).learner(table)
    questions = [learner.collapsed, learner.status, learner.conflict, lambda: learner.size(None)]
    questions += [lambda: learner.shortest(1, None), lambda: learner.question((), 0, None)]
    questions += [lambda: learner.verdicts(table), lambda: learner.votes(table, None)]
    searches = [learner.specific, learner.general, learner.members, lambda: learner.steps(99)]
    searches += [learner.find_s, learner.dual_find_s]
    for question in questions + [lambda search=search: next(search()) for search in searches]:
        with pytest.raises(EngineError, match="disabled"):
            question()
