"""`induce` agrees with trying every clause, on seeded small tasks."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from clause_oracle import Task, atom, parse, variables

import pyvs

pytestmark = pytest.mark.usefixtures("swipl")

SEEDS = range(*map(int, os.environ.get("PYVS_CLAUSE_SEEDS", "0 40").split()))
PROLOG = Path(__file__).parents[2] / "prolog"


@pytest.mark.parametrize("seed", SEEDS)
def test_answers(seed, tmp_path):

    task = Task(seed)
    (file := tmp_path / "task.pl").write_text(task.text())
    new = task.random.sample(task.instances, 5)
    answer = pyvs.induce(file, examples=map(atom, new), limit=None)
    assert answer.finished
    program = list(map(parse, answer.program))
    for body in program:
        assert frozenset(body) in task.clauses
        assert task.cover(body).isdisjoint(task.negatives)
    if program:
        assert set().union(*map(task.cover, program)) >= set(task.positives)
    if fitting := task.fitting(task.positives, task.negatives):
        assert len(program) == 1 and answer.size == 1 + min(map(len, fitting))
        several = any(not task.equivalent(body, program[0]) for body in fitting)
        assert answer.status == ("open" if several else "converged")
        check_general(task, answer)
        check_lgg(task, answer)
        assert answer.verdicts == {atom(each): task.verdict(each) for each in new}
        undecided = {text for text, verdict in answer.verdicts.items() if verdict == "unknown"}
        assert answer.question in (undecided or {None})
    else:
        assert answer.status == "collapsed" and answer.size == task.smallest_program()
        check_conflict(task, answer, file)


@pytest.mark.parametrize("seed", [*SEEDS[::3], 7043])
def test_size_and_votes(seed, tmp_path, swipl):
    task, members = Task(seed), []
    for body in task.fitting(task.positives, task.negatives):
        alike = (other for other in members if task.clauses[other] == task.clauses[body])
        if not any(task.equivalent(body, other) for other in alike):
            members.append(body)
    (tmp_path / "task.pl").write_text(task.text())
    new = task.random.choice(task.instances)
    goal = (
        "use_module(library(version_space)), task_space('task.pl', S), space_size(S, N), "
        f"(N > 0 -> space_votes(S, {atom(new)}, V) ; V = 0), print(N-V)"
    )
    command = [swipl, "-q", "-p", f"library={PROLOG}", "-g", goal, "-t", "halt"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed == f"{len(members)}-{sum(new in task.clauses[body] for body in members)}"


def check_general(task, answer):
    found, expected = list(map(parse, answer.general)), task.general()
    assert answer.general_complete and len(found) == len(expected)
    assert all(any(task.equivalent(one, other) for one in found) for other in expected)
    fitting = task.fitting(task.positives, task.negatives)
    for body in found:  # the reduced form itself may be outside the modes
        shorter = (other for other in fitting if len(other) < len(body))
        assert task.is_reduced(body) or not any(task.equivalent(body, b) for b in shorter)
    assert list(map(len, found)) == sorted(map(len, found))


def check_lgg(task, answer):
    if answer.lgg and len(lgg := parse(answer.lgg)) <= 12:
        assert task.cover(lgg).issuperset(task.positives) and task.is_reduced(lgg)
        assert all(task.subsumes(body, lgg) for body in task.fitting(task.positives, []))


def check_conflict(task, answer, file):
    positives, negatives = (
        [tuple(re.findall(r"\w\d", text)) for text in answer.conflict if text.startswith(label)]
        for label in ("pos", "neg")
    )
    assert set(positives) <= set(task.positives) and set(negatives) <= set(task.negatives)
    assert not task.fitting(positives, negatives)
    for spare in positives[: len(positives) * (len(positives) > 1)] + negatives:
        assert task.fitting(set(positives) - {spare}, set(negatives) - {spare})
    assert answer.program or len(positives) == 1

    task.positives, task.negatives = positives, negatives
    file.write_text(task.text())
    if answer.fits_with:
        (clause,) = pyvs.induce(file, limit=0, **answer.fits_with).program
        body = parse(clause)
        assert task.cover(body).issuperset(positives) and task.cover(body).isdisjoint(negatives)
        assert len(body) > task.max_body or max(variables(body)) >= task.max_vars
    elif answer.reason == "indistinguishable":
        wider = pyvs.induce(file, max_body=task.max_body + 1, max_vars=task.max_vars + 1, limit=0)
        assert wider.status == "collapsed"
