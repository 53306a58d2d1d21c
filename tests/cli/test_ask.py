"""Learning by asking a person, a program or a function."""

import os
import pty
import random
import shlex
import signal
import subprocess
import sys
from types import SimpleNamespace

import polars as pl
import pytest
from command_line import EXAMPLES, PYVS, pyvs, pyvs_json

import pyvs as library
from pyvs.io import command

BALLS = ["--domain", "size=small,big", "--domain", "colour=red,blue"]


def python(code):
    return shlex.join([sys.executable, "-c", code])


def test_answers_skips_and_undo(tmp_path):
    result = pyvs_json("ask", *BALLS, input="u\nwhat\nn\nundo\nY\ns\nn\nq\n", cwd=tmp_path)
    asked = result["questions"]
    assert [question["answer"] for question in asked] == [True, None, False]
    assert asked[1]["instance"] != asked[2]["instance"]
    assert library.load(tmp_path / "pyvs-answers-1.json").size == result["concepts"][0]["size"] == 2


def test_resuming_leaves_the_earlier_answers_alone(tmp_path):
    pyvs("ask", *BALLS, input="y\n", cwd=tmp_path)
    pyvs("ask", "--resume", "pyvs-answers-1.json", input="y\n", cwd=tmp_path)
    assert [library.load(path).size for path in sorted(tmp_path.iterdir())] == [4, 2]


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_ending_loses_an_answer(tmp_path, ending, status):
    terminal, user = pty.openpty()
    process = subprocess.Popen([*PYVS, "ask", *BALLS], stdin=user, stderr=user, cwd=tmp_path)
    for reply in (b"y\n", b""):
        shown = b""
        while b"[q]uit" not in shown:
            shown += os.read(terminal, 1000)
        os.write(terminal, reply)
    process.send_signal(ending)
    assert process.wait(60) == status
    os.close(terminal), os.close(user)
    assert library.load(tmp_path / "pyvs-answers-1.json").size == 4


def test_the_build_example(engine):
    build = shlex.join([sys.executable, "-S", str(EXAMPLES / "build" / "build.py")])
    result = pyvs_json("ask", EXAMPLES / "build" / "builds.csv", "--run", build, "--engine", engine)
    assert result["concepts"][0]["general"] == [
        {"lto": "on", "linker": "lld", "sanitiser": "address"}
    ]
    assert len(result["questions"]) <= 30


def script(folder, body):
    path = folder / "test.sh"
    path.write_text(f"#!/bin/sh\n{body}\nexit 0\n")
    path.chmod(0o755)
    (folder / "runs.csv").write_text(
        "a,b,c,d,e,f,failed\n" + "on," * 6 + "yes\n" + "off," * 6 + "no\n"
    )
    return ["ask", "runs.csv", "--run", "./test.sh"]


def both(first, second, then="exit 1"):
    return f"[ $PYVS_{first.upper()}$PYVS_{second.upper()} = onon ] && {then}\n"


def on(*causes):
    return [dict.fromkeys(cause, "on") for cause in causes]


@pytest.mark.parametrize("second", ["ac", "cd"])
def test_two_causes_are_both_found(tmp_path, second):
    result = pyvs_json(*script(tmp_path, both(*"ab") + both(*second)), cwd=tmp_path)
    assert result["causes"] == on("ab", second)
    assert (result["stopped"], result["concepts"][0]["status"]) == (None, "collapsed")
    assert result["runs"] > len(result["questions"])
    assert not list(tmp_path.glob("*.json"))


def test_a_crash_is_a_failure(tmp_path):
    body = "ulimit -c 0\n" + both(*"ab", "kill -SEGV $$") + both(*"cd", "exit 134")
    assert pyvs_json(*script(tmp_path, body), cwd=tmp_path)["causes"] == on("ab", "cd")


def test_a_search_goes_on_from_its_file_without_repeating_itself(tmp_path):
    given = script(tmp_path, both(*"ab") + both(*"cd"))
    whole = pyvs_json(*given, cwd=tmp_path)
    first = pyvs_json(*given, "--questions", "12", "--save", "part.json", cwd=tmp_path)
    assert first["stopped"] and first["concepts"][0]["status"] != "converged"
    rest = pyvs_json("ask", "--resume", "part.json", *given[2:], cwd=tmp_path)
    assert rest["causes"] == whole["causes"]
    assert rest["runs"] <= whole["runs"] - 12 + 2
    done = pyvs_json("ask", "--resume", "pyvs-answers-1.json", *given[2:], cwd=tmp_path)
    assert done["causes"] == whole["causes"] and done["runs"] <= 2


def test_an_interrupted_search_keeps_its_runs(tmp_path):
    body = "echo >> count; [ $(wc -l < count) = 4 ] && kill -INT $$\n" + both(*"ab")
    given = script(tmp_path, body)
    stopped = pyvs(*given, cwd=tmp_path, status=130)
    assert "no cause so far, after 3 runs" in stopped.stdout
    again = shlex.split(stopped.stderr.partition("To go on: pyvs ")[2].splitlines()[0])
    assert pyvs_json(*again, cwd=tmp_path)["causes"] == on("ab")


def test_saving_never_replaces_earlier_answers(tmp_path):
    pyvs("ask", *BALLS, "--save", "s.json", input="y\nn\nq\n", cwd=tmp_path)
    saved = (tmp_path / "s.json").read_bytes()
    again = pyvs("ask", *BALLS, "--save", "s.json", input="q\n", cwd=tmp_path, status=2)
    assert "--resume s.json" in again.stderr
    assert (tmp_path / "s.json").read_bytes() == saved


@pytest.mark.parametrize("system", ["nt", "posix"])
def test_a_windows_path_keeps_its_backslashes(monkeypatch, system):
    monkeypatch.setattr(command, "os", SimpleNamespace(name=system))
    words = [r"C:\tools\run.exe", r"..\..\_t.bat", r"C:\Program Files\x"]
    assert command.split(f'{words[0]} {words[1]} "{words[2]}"') == words
    escaped = {"nt": [r"\\host\share", "a\\", "b"], "posix": [r"\host\share", "a b"]}
    assert command.split(r"\\host\share a\ b") == escaped[system]


def test_values_reach_a_program_as_text(tmp_path):
    awkward = "$(touch hit); `x` 'q'"
    code = f"import os; exit(os.environ['PYVS_MY_PATH'] == {awkward!r})"
    result = pyvs_json(
        "ask", "--domain", f"my path=a,{awkward}", "--run", python(code), cwd=tmp_path
    )
    assert result["concepts"][0]["general"] == [{"my path": awkward}]
    assert not list(tmp_path.iterdir())


def test_a_program_may_skip_or_abort(tmp_path):
    result = pyvs_json("ask", *BALLS, "--run", python("exit(125)"), cwd=tmp_path)
    assert [question["answer"] for question in result["questions"]] == [None] * 4
    once = "import os; exit(200 if os.path.exists('ran') else open('ran', 'w') and 1)"
    assert "200" in pyvs("ask", *BALLS, "--run", python(once), cwd=tmp_path, status=2).stderr
    assert library.load(tmp_path / "pyvs-answers-1.json").size == 4
    assert (
        "cannot be run" in pyvs("ask", *BALLS, "--run", "./absent", cwd=tmp_path, status=2).stderr
    )


@pytest.mark.parametrize("seed", range(3))
def test_thirty_settings_take_thirty_questions_and_a_few_to_confirm(seed):
    names = [f"s{i}" for i in range(30)]
    guilty, asked = dict.fromkeys(random.Random(seed).sample(names, 2 * seed), "on"), []

    def fails(settings):
        asked.append(settings)
        return guilty.items() <= settings.items()

    failing = [dict.fromkeys(names, "on") | {"label": "yes"}]
    space = library.ask(fails, failing, domains={name: ["on", "off"] for name in names})
    assert (space.status, space.specific) == ("converged", [guilty])
    assert len(asked) <= 30 + 7 + 3 * len(guilty)


def test_a_function_gets_the_values_as_they_were_given():
    domains = {"lto": [True, False], "level": [0, 1, 2]}
    space = library.ask(lambda build: build["lto"] and build["level"] == 2, domains=domains)
    assert space.specific == [{"lto": "true", "level": "2"}]
    rows = [{"a": True, "b": True, "y": "yes"}, {"a": False, "b": False, "y": "no"}]
    for data in rows, pl.DataFrame(rows), pl.DataFrame(rows).to_pandas():
        assert library.ask(lambda row: row["a"], data).specific == [{"a": "true"}]
    with pytest.raises(library.InputError, match="not 'no'"):
        library.ask(lambda build: "no", domains=domains)


def test_a_variable_that_no_shell_would_replace_is_refused():
    assert "sh -c" in pyvs("ask", *BALLS, "--run", "test $PYVS_SIZE = big", status=2).stderr


def test_questions_close_in_on_real_bounds():
    def inside(point):
        return 2.3 < point["x"] < 7.7 and 1.9 < point["y"] < 5.5

    space = library.ask(inside, EXAMPLES / "rectangles.csv", numeric=["x", "y"], limit=40)
    [specific] = space.specific
    bounds = [end for name in "xy" for end in (specific[name].low, specific[name].high)]
    assert bounds == pytest.approx([2.3, 7.7, 1.9, 5.5], abs=0.01)


def test_a_no_among_several_classes():
    pets = [{"legs": "4", "sound": s, "pet": p} for s, p in [("bark", "dog"), ("moo", "cow")]]
    pets.append({"legs": "2", "sound": "tweet", "pet": "bird"})
    space = library.ask(lambda animal: False, pets, positive="dog")
    assert space.specific == list(space.general()) == [{"legs": "4", "sound": "bark"}]


def test_an_order_alone_is_a_language_and_may_be_shown_as_vectors(tmp_path):
    words = "ask", "--order", "size=s,m,l", "--notation", "vector", "--engine", "python"
    assert "<?>" in pyvs(*words, input="q\n", cwd=tmp_path).stdout


def test_a_program_in_this_folder_gets_a_hint(tmp_path):
    (tmp_path / "trial.sh").touch()
    done = pyvs("ask", *BALLS, "--run", "trial.sh", "--engine", "python", cwd=tmp_path, status=2)
    assert "write ./trial.sh" in done.stderr
