"""Reading tasks, faults in them, and what `pyvs induce` prints."""

import json
import random
import re
import shutil
import signal
import subprocess
import sys

import pytest
from command_line import EXAMPLES, PYVS, pyvs_json
from command_line import pyvs as command

import pyvs
from pyvs.engines.prolog import pool, worker

pytestmark = pytest.mark.usefixtures("swipl")

MODES = ":- modeh(1, f(+t)).\n:- modeb(*, p(+t)).\n"
TWO = "pos(f(a)).\nneg(f(b)).\n"


@pytest.fixture
def induce(tmp_path):
    def induce(text, **options):
        (file := tmp_path / "task.pl").write_text(text, encoding="utf-8")
        return pyvs.induce(file, **options)

    return induce


def write(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    return folder


def test_the_output_is_a_program_that_fits(swipl, tmp_path):
    task = (
        "pos(f('É 1')).\nneg(f(b)).\n'p q'('É 1', 'it''s\\né').\n'p q'(b, - 1).\n'p q'(c, - 1).\n"
    )
    (file := tmp_path / "task.pl").write_text(f":- encoding(utf8).\n{task}", encoding="utf-8-sig")
    (program := tmp_path / "out.pl").write_text(command("induce", file).stdout, encoding="utf-8")
    goal = "forall(pos(E), E), forall(neg(E), \\+ E)"
    subprocess.run(
        [swipl, "--on-warning=status", "-g", goal, "-t", "halt", file, program], check=True
    )


def test_json(prolog_engine):
    answer = pyvs_json("induce", EXAMPLES / "arch.pl", "--engine", prolog_engine)
    assert (answer["status"], answer["size"], answer["optimal"]) == ("converged", 7, True)
    assert answer["general"] == answer["program"] and answer["general_complete"]
    assert "conflict" not in answer


def test_a_longer_clause_may_be_more_general(induce):
    facts = "e(a, a). e(b, c). e(c, d).\n:- set(max_body, 2).\n"
    answer = induce(":- modeh(1, f(+t)).\n:- modeb(*, e(+t, -t)).\n" + TWO + facts)
    assert answer.program == ["f(A) :- e(A, A)."]
    assert answer.program[0] not in answer.general and "f(A) :- e(A, B), e(B, A)." in answer.general


def test_a_limit_is_not_shown_as_complete():
    answer = pyvs.induce(EXAMPLES / "trains.pl", limit=1)
    assert len(answer.general) == 1 and not answer.general_complete
    assert "The first 1 of G" in str(answer)


def test_no_time():
    answer = pyvs.induce(EXAMPLES / "arch.pl", seconds=0, examples=["arch(no_gap)"])
    assert (answer.status, answer.program, answer.optimal) == ("unknown", [], False)
    assert not answer.general_complete and answer.verdicts == {"arch(no_gap)": None}
    assert "No program was found before" in str(answer)


@pytest.mark.parametrize("text", ["", "eastbound(t7). eastbound(t9)."])
def test_a_new_example_is_one_term(text):
    with pytest.raises(pyvs.InputError, match="one example at a time"):
        pyvs.induce(EXAMPLES / "trains.pl", examples=[text])


def test_a_pool(tmp_path):
    (pool := tmp_path / "pool.pl").write_text("eastbound(t7).\nneg(eastbound(t8)).\neastbound(t9).")
    answer = pyvs.induce(EXAMPLES / "trains.pl", pool=pool)
    assert list(answer.verdicts.values()) == ["positive", "negative", "unknown"]
    assert answer.question == "eastbound(t9)"


@pytest.mark.parametrize(
    ("options", "wider"), [({"max_vars": 3}, {"max_vars": 4}), ({"max_body": 3}, {"max_body": 5})]
)
def test_the_bound_that_is_too_tight(options, wider):
    answer = pyvs.induce(EXAMPLES / "arch.pl", **options)
    assert (answer.status, answer.program, answer.reason) == ("collapsed", [], "bounds")
    assert answer.fits_with == wider and len(answer.conflict) == 3


@pytest.mark.parametrize(
    ("rest", "reason"),
    [(TWO + "p(a). p(b).", "indistinguishable"), (TWO + "neg(f(a)). p(a).", "contradiction")],
)
def test_why_nothing_fits(induce, rest, reason):
    answer = induce(MODES + rest)
    assert (answer.reason, answer.program, answer.finished) == (reason, [], True)


def test_constants_in_the_head_and_assumed_modes(induce):
    answer = induce("""
        pos(class(dog, mammal)). pos(class(cat, mammal)). pos(class(hen, bird)).
        neg(class(hen, mammal)). neg(class(cat, bird)).
        coat(dog, fur). coat(cat, fur). coat(hen, feathers).
        older(X, Y) :- X > Y.
    """)
    assert sorted(answer.program) == [
        "class(A, bird) :- coat(A, feathers).",
        "class(A, mammal) :- coat(A, fur).",
    ]
    assert answer.reason == "head" and ":- modeb(*, coat(+type1, #type3))." in answer.assumed
    assert answer.passed_over == ["older/2, which cannot be listed; give it a modeb"]


def test_thresholds_structures_negation_and_directives(induce):
    answer = induce("""
        :- use_module(library(lists)).
        :- modeh(1, f([+n|+list])), modeb(*, length(+list, -n)).
        :- modeb(*, >(+n, #n)).
        :- modeb(*, \\+ member(+n, +list)).
        :- set(max_body, 2).
        pos(f([5, 1])). pos(f([7])).
        neg(f([2, 1])). neg(f([7, 7])). neg(f([])).
    """)
    assert answer.program == ["f([A|B]) :- A>2, \\+member(A, B)."]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("p(X) :- p(X).", r"p\([ab]\) had not ended after 10,000 inferences"),
        ("p(X) :- X > 1.", r"p\([ab]\) raised an error: .*Arithmetic"),
        ("p(a).\np(b) :- throw(oops).", r"p\(b\) threw oops"),
        ("p(X) :- q(X).", r"p\([ab]\) calls q/1, which is not defined"),
        ("p(_) :- length(_, 10 000 000 000).", r"p\([ab]\) overflowed the stack"),
        ("p(c).\n:- modeb(*, q(+t, -t)).\nq(_, _).", r"q\([ab], _\) leaves an argument unbound"),
    ],
)
def test_a_fault_in_the_background_names_the_goal(induce, rule, message):
    with pytest.raises(pyvs.PrologError, match=message):
        induce(MODES + TWO + ":- set(max_inferences, 10000).\n" + rule)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MODES + "p(a).", "no positive example"),
        (MODES + TWO, "p/1, which the background does not define"),
        (MODES + TWO + "p(a).\n:- modeb(*, f(+t)).", "Recursion is out of scope"),
        (MODES + TWO + "p(a).\nneg(g(a)).", r"g\(a\) is not a ground atom of f/1"),
        (MODES + TWO + "p(a).\npos(f(_)).", "not a ground atom"),
        (MODES + TWO + "p(a b).", r"task.pl:5:\d+: Syntax error"),
        (MODES + TWO + "p(a).\n:- set(max_body, many).", "give a whole number"),
        (TWO + "p(a).\n:- modeb(*, p(+t)).", "add a modeh"),
        (":- dynamic q/1.\n" + MODES + TWO + "p(a).\np(a b).", "did not load without errors"),
    ],
)
def test_a_task_that_makes_no_sense(induce, text, message):
    with pytest.raises(pyvs.InputError, match=message):
        induce(text)


def test_a_popper_folder(tmp_path):
    bias = """
        %* a block comment *%
        max_vars(3). max_clauses(2).
        head_pred(f,1). body_pred(has,2). body_pred(absent,1).
        constant((red;blue), item).
        body_pred(P,1) :- constant(P,_).
        type(P,(T,)) :- constant(P,T).
        type(f,(box,)). type(has,(box,item)). type(absent,(box,)).
        :- clause(C), #count{V : var_type(C,V,box)} != 1.
        :- not body_var(_,1).
    """
    background = "has(a, i). has(b, j). red(i). blue(j). pos(i)."
    answer = pyvs.induce(write(tmp_path, bias_pl=bias, bk_pl=background, exs_pl=TWO))
    assert answer.program == ["f(A) :- has(A, B), red(B)."]
    assert answer.bounds == {"max_body": 6, "max_vars": 3}
    assert answer.passed_over == [
        ":- not body_var(_,1).",
        "max_clauses",
        "absent/1, which the background does not define",
    ]


@pytest.mark.parametrize(
    ("bias", "message"),
    [
        ("enable_recursion.", "recursion, which is out of scope"),
        ("enable_pi.", "predicate invention"),
        ("head_pred(f,1", r"bias.pl:\d.*syntax error"),
        ("head_pred(f,one).", "write declarations such as"),
        ("", "no head_pred"),
    ],
)
def test_a_popper_folder_that_is_refused(tmp_path, bias, message):
    with pytest.raises(pyvs.InputError, match=message):
        pyvs.induce(write(tmp_path, bias_pl=bias, bk_pl="", exs_pl=TWO))


def test_alephs_files(tmp_path):
    background = """
        :- set(i, 2).
        :- set(clauselength, 3).
        :- mode(1, f(+box)).
        :- mode(*, has(+box, -item)).
        :- modeb(1, colour(+item, #colour)).
        :- modeb(*, lucky(+box)).
        :- determination(f/1, has/2).
        :- determination(f/1, colour/2).
        :- [facts].
        false :- hypothesis(_, true, _).
        lucky(a).
    """
    facts = "has(a, i).\ncolour(i, red).\nhas(b, j).\ncolour(j, blue).\n"
    write(tmp_path, t_b=background, t_f="f(a).", t_n="f(b).", facts_pl=facts)
    answer = pyvs.induce(tmp_path / "t")
    assert answer.program == ["f(A) :- has(A, B), colour(B, red)."]
    assert answer.bounds == {"max_body": 2, "max_vars": None}
    assert answer.passed_over == [
        "set(i,2)",
        "the recall of modes: every solution counts",
        "the constraints in false/0",
        "lucky/1, which has no determination",
    ]


def test_missing_files(tmp_path):
    assert "no such file" in command("induce", tmp_path / "none", status=2).stderr
    assert "has no bk.pl" in command("induce", tmp_path, status=2).stderr


def test_the_background_may_print_and_ctrl_c_stops_it(tmp_path):
    (file := tmp_path / "task.pl").write_text(MODES + TWO + "p(_) :- writeln(hello), sleep(60).")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PYVS, "induce", file], text=True, **pipes) as child:
        while child.stderr.readline() not in ("hello\n", ""):
            pass
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=30)[0] == "" and child.returncode == 130


@pytest.mark.parametrize("stop", ["seconds", "Ctrl-C"])
def test_a_search_that_is_stopped_gives_the_best_so_far(tmp_path, prolog_engine, stop):
    rng = random.Random(0)
    edges = [
        f"e{k}({rng.randrange(60)},{rng.randrange(60)})." for k in range(8) for _ in range(150)
    ]
    examples = [f"{rng.choice(['pos', 'neg'])}(f({i}))." for i in range(60)]
    (file := tmp_path / "task.pl").write_text("\n".join([*edges, *sorted(examples)]))
    seconds = "0.3" if stop == "seconds" else "600"
    # The command presses the key itself, when the search first says what it is doing.
    source = f"""import contextlib, signal, sys
from pyvs.cli import common, main
signal.signal(signal.SIGINT, signal.default_int_handler)
keys = [signal.SIGINT] * {stop == "Ctrl-C"}
common.progress = lambda: contextlib.nullcontext(lambda _: keys and signal.raise_signal(keys.pop()))
sys.exit(main(sys.argv[1:]))"""
    words = ["induce", file, "--json", "--seconds", seconds, "--engine", prolog_engine]
    done = subprocess.run([sys.executable, "-c", source, *words], capture_output=True, timeout=60)
    assert done.returncode == (0 if stop == "seconds" else 130)
    assert json.loads(done.stdout)["finished"] is False


def test_another_encoding(tmp_path):
    (file := tmp_path / "task.pl").write_text(f"{TWO}% café\np(a).", encoding="latin-1")
    assert pyvs.induce(file).program == ["f(A) :- p(A)."]
    file.write_text(text := f"{TWO}p(a, 'é ').\np(b, 'è ').", encoding="latin-1")
    with pytest.raises(pyvs.InputError, match="is not in UTF-8"):
        pyvs.induce(file)
    file.write_text(f":- encoding(iso_latin_1).\n{text}\np(c, 'è ').", encoding="latin-1")
    assert pyvs.induce(file).program == ["f(A) :- p(A, 'é ')."]


def test_a_target_without_arguments(induce):
    assert induce("pos(f).").program == ["f."]


ASKED = {
    "trains.pl": "task_space induce space_status space_general space_specific space_verdict "
    "space_question",
    "arch.pl": "space_conflict space_reason",
}


def test_every_answer_comes_from_a_public_predicate(monkeypatch, tmp_path):
    library = shutil.copytree(worker.LIBRARY, tmp_path / "prolog")
    bridge = library / "version_space" / "bridge" / "clauses.pl"
    monkeypatch.setattr(worker, "LIBRARY", library)
    monkeypatch.setattr(pool, "_workers", [])
    imports = re.findall(r"^:- \w+\('.*/(\w+)'", bridge.read_text(), re.M)
    assert imports == ["version_space", "budget", "files", "pace", "text"]  # none of which searches
    assert not re.search(r"\bvs_\w+:", bridge.read_text())

    # Each public predicate now throws, if the file `disabled` names it.
    public, disabled = library / "version_space.pl", tmp_path / "disabled"
    heads = re.compile(r"^((task_space|induce|space_\w+)\(.*) :-$", re.M)
    guard = rf"\1 :- ( exists_file('{disabled.as_posix()}_\2') -> throw(disabled) ; true ),"
    public.write_text(heads.sub(guard, public.read_text()))
    new = {"trains.pl": {"examples": ["eastbound(t9)"] * 2}, "arch.pl": {"max_vars": 3}}
    try:
        for task, names in ASKED.items():
            for name in names.split():
                (switch := tmp_path / f"disabled_{name}").touch()
                with pytest.raises(pyvs.PrologError, match="disabled"):
                    pyvs.induce(EXAMPLES / task, **new[task])
                switch.unlink()
    finally:
        pool._end_all()
