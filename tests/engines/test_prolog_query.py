"""Users' goals: what comes back, what goes wrong, and what is left behind."""

import json

import pytest

from pyvs.cli import main
from pyvs.engines.prolog import goals
from pyvs.errors import EngineError, InputError, LimitError, PrologError
from pyvs.io.prolog_atoms import quoted

NUMBERS = "version_space([+set_2_36_214,+primes,-odds],U,L)"
ANSWER = [{"U": ["positive_integers"], "L": ["integers_above_1"]}]
AWKWARD = ["it's", 'a"b', "a\\b", "Aa", "[]", "007", "中文", "😀", "a\nb\0\x1b", "", "mod", "%p ~w"]


@pytest.fixture
def query(prolog_engine):
    return lambda goal, **options: goals.query(goal, engine=prolog_engine, **options)


@pytest.mark.parametrize(
    ("goal", "solutions"),
    [
        (NUMBERS, ANSWER),
        (f"?- {NUMBERS}. % as typed", ANSWER),
        ("version_space([+evens,+odds,-primes],U,L)", []),
        ("version_space(terms, [+f(a), -f(b)], G, _)", [{"G": ["f(a)"]}]),
        ("true", [{}]),
        ("member(X, [a, 1]), _Hidden = X", [{"X": "a"}, {"X": 1}]),
        ('X = ["text", [], [[2.5]], _]', [{"X": ["text", [], [[2.5]], None]}]),
        ("X = [+a, f(Y, 'B', _), [a|Y]]", [{"X": ["+a", "f(Y, 'B', _2)", "[a|Y]"], "Y": None}]),
        ("X is -(7**9000), Y is 0.1+0.2", [{"X": -(7**9000), "Y": 0.1 + 0.2}]),
        ("X is inf, Y = 1r3", [{"X": "1.0Inf", "Y": "1r3"}]),
        ("read(X)", [{"X": "end_of_file"}]),
        ("catch(call_with_time_limit(0.01, (repeat, fail)), _, true)", [{}]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_solutions(query, goal, solutions):
    assert query(goal) == solutions


def test_a_cyclic_term_is_written(query):
    assert query("X = [X]")[0]["X"].startswith("@(")


def test_quoted_text_stays_text(query):
    signed = ",".join(f"+{quoted(text)}" for text in AWKWARD)
    assert query(f"member(+X, [{signed}])") == [{"X": text} for text in AWKWARD]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("halt", "halted: exit status 0"),
        ("halt(3)", "halted: exit status 3"),
        ("foo(1", "Syntax error"),
        ("", "one goal"),
        ("true. fail.", "one goal"),
        ("foo(1)", "^Unknown procedure: foo/1"),
        ("throw(ball)", "ball"),
        ("version_space([+nonesuch], U, L)", "nonesuch"),
        ("set_prolog_flag(stack_limit, 4 000 000), assertz((p :- p, p)), p", "Stack limit"),
    ],
)
def test_an_error_is_an_exception_and_the_next_call_works(query, goal, message):
    with pytest.raises(PrologError, match=message):
        query(goal)
    assert query(NUMBERS) == ANSWER


def test_endless_solutions_need_a_limit(query, monkeypatch):
    assert query("between(1, inf, X)", limit=2) == [{"X": 1}, {"X": 2}]
    assert query("repeat", limit=0) == []
    monkeypatch.setattr(goals, "MOST_SOLUTIONS", 1000)
    monkeypatch.setattr(goals, "MOST_CHARACTERS", 20_000)
    assert len(query("between(1, 1000, X)")) == 1000
    for goal in ["repeat", "length(L, N)"]:
        with pytest.raises(LimitError, match="limit"):
            query(goal)


def test_consulted_files_replace_the_numbers(query, tmp_path, monkeypatch):
    query("true")
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "l'été [1].pl"
    file.write_text("dgeneralizes(été, warm). dgeneralizes(june, warm).\n", encoding="utf-8")
    assert query("dgeneralizes(X, _)", consult=file.name) == [{"X": "été"}, {"X": "june"}]
    assert query("version_space([+été, +june], _, L)", consult=[file]) == [{"L": ["warm"]}]
    assert query(f"exists_file({quoted(file.name)})") == [{}]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("a.\nb(.\n", r"bad\.pl:2:.*Syntax error"),
        (":- atom_length(_, _).\n", r"bad\.pl:1: .*instantiated"),
        (":- halt.\n", "halted"),
    ],
)
def test_a_faulty_file_is_an_exception(query, tmp_path, source, message):
    (tmp_path / "bad.pl").write_text(source)
    with pytest.raises(PrologError, match=message):
        query("true", consult=[tmp_path / "bad.pl"])
    assert query(NUMBERS) == ANSWER


@pytest.mark.parametrize("forks", [True, False])
def test_nothing_leaks_into_the_next_call(query, tmp_path, monkeypatch, forks):
    if not forks:
        monkeypatch.delattr("os.fork")
    (tmp_path / "mine.pl").write_text(":- module(mine, [mine/0]).\nmine.\n")
    effects = {
        "true": "current_module(mine)",
        "assertz(user:fact)": "current_predicate(fact/0)",
        "op(700, xfx, likes)": "current_op(_, _, likes)",
        "set_prolog_flag(occurs_check, true)": "current_prolog_flag(occurs_check, true)",
        "nb_setval(key, 1)": "nb_current(key, _)",
        "recordz(key, 1)": "recorded(key, _)",
        "setenv(pyvs_leak, 1)": "getenv(pyvs_leak, _)",
    }
    assert query(",".join([*effects, *effects.values()]), consult=tmp_path / "mine.pl") == [{}]
    assert query(";".join(effects.values())) == []


def test_each_call_draws_its_own_random_numbers(query):
    assert query("X is random(2**64)") != query("X is random(2**64)")


def test_output_is_passed_on_and_kept_out_of_the_answer(query, capsys):
    goal = "forall(between(1, 50000, _), write('é')), shell('echo shell'), X = 1"
    assert query(goal) == [{"X": 1}]
    printed = capsys.readouterr().out
    assert (printed.count("é"), printed.replace("é", "")) == (50000, "shell\n")
    assert query("set_stream(user_output, encoding(octet)), put_char('\\xff\\'), put(254)") == [{}]
    with pytest.raises(PrologError):
        query("write(before), halt")
    assert capsys.readouterr().out.endswith("before")


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"engine": "python"}, EngineError),
        ({"engine": "swipl"}, InputError),
        ({"consult": "nonesuch.pl"}, InputError),
        ({"limit": -1}, InputError),
    ],
)
def test_bad_options(options, error):
    with pytest.raises(error):
        goals.query("true", **options)


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ([NUMBERS], "U = [positive_integers],\nL = [integers_above_1].\n"),
        (["fail"], "false.\n"),
        (["write(hi)"], "hi\ntrue.\n"),
        (["dif(X, 'A')"], "dif(X, 'A').\n"),
        (["between(1, inf, X)", "--limit", "2"], "X = 1 ;\nX = 2.\n"),
        ([f"write(hi), {NUMBERS}", "--json"], json.dumps(ANSWER) + "\n"),
        (["fail", "--json"], "[]\n"),
    ],
)
def test_command(prolog_engine, capsys, arguments, printed):
    assert main(["query", *arguments, "--engine", prolog_engine]) == 0
    assert capsys.readouterr().out == printed
