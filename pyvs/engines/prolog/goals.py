"""Running a user's own Prolog goal."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, TypeAlias

from pyvs.engines import check_name
from pyvs.engines.prolog import locate, pool
from pyvs.engines.prolog.worker import Role
from pyvs.errors import EngineError, InputError, LimitError
from pyvs.io.prolog_atoms import quoted

Files: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

#: A goal that passes either, with no limit given, is taken to be endless.
MOST_SOLUTIONS = 1_000_000
MOST_CHARACTERS = 50_000_000


def query(
    goal: str, consult: Files = (), engine: str = "auto", limit: int | None = None
) -> list[dict[str, Any]]:
    """The solutions of a Prolog goal, each by variable name; none if it fails.

    Parameters
    ----------
    goal
        Prolog source, which is run: never build it from text that you do not trust.
        `library(version_space)` is loaded. Nothing that it does is seen by a later call.
    consult
        Files to load first. With none, the bundled taxonomy of numbers is loaded.
    engine
        `auto`, `prolog`, `janus` or `pyswip`.
    limit
        Stop after this many solutions.

    Returns
    -------
    Atoms and strings become `str`, lists `list`, numbers `int` or `float`, and an unbound
    variable None. Any other term is given as Prolog writes it. What the goal prints goes to
    `sys.stdout`.
    """
    return solve(goal, consult, engine, limit, "data", lambda text: print(text, end=""))


def solve(
    goal: str,
    consult: Files,
    engine: str,
    limit: int | None,
    form: Literal["data", "text"],
    output: Callable[[str], object],
) -> list[Any]:
    """As `query`; in the form `text`, each solution is the lines that swipl would write."""
    if limit is not None and limit < 0:
        raise InputError(f"the limit must be 0 or more, not {limit}")
    files = ",".join(quoted(file.as_posix()) for file in consulted(consult))
    most, room = (MOST_SOLUTIONS + 1, MOST_CHARACTERS) if limit is None else (limit, sys.maxsize)
    job = f"goal({quoted(goal)},{quoted(Path.cwd().as_posix())},[{files}],{form},{most:d},{room})"
    reply = ask(job, engine, "goals", output)
    solutions: list[Any] | None = json.loads(reply, strict=False, parse_int=_integer)
    if solutions is None or (limit is None and len(solutions) > MOST_SOLUTIONS):
        raise LimitError(
            f"the goal's solutions pass {MOST_SOLUTIONS:,} in number or {MOST_CHARACTERS:,} "
            "characters, and may be endless; give --limit (in Python, limit=)"
        )
    return solutions


def ask(job: str, engine: str, role: Role, output: Callable[[str], object]) -> bytes:
    """The result of a job that runs the user's code, of which no later job sees anything."""
    check_name(engine)
    if engine == "python":
        raise EngineError("the python engine does not run Prolog goals; use the engine prolog")
    with pool.borrowed(pool.working_host(engine, role), role) as worker:
        try:
            return worker.ask(job, output)
        finally:
            if not hasattr(os, "fork"):  # the job ran in the worker itself, not in a copy
                worker.end()


def consulted(consult: Files) -> list[Path]:
    """The files that are meant; with none, the taxonomy of numbers."""
    names = [consult] if isinstance(consult, str | os.PathLike) else consult
    files = []
    for name in names:
        path = Path(name).expanduser().absolute()
        if not (path.is_file() or (path := Path(f"{path}.pl")).is_file()):
            raise InputError(f"{os.fspath(name)}: no such file")
        files.append(path)
    return files or [locate.NUMBERS]


def _integer(digits: str) -> int:
    try:
        return int(digits)
    except ValueError:  # Python refuses very many digits
        from decimal import Decimal

        return int(Decimal(digits))
