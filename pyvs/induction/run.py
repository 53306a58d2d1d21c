"""Calling the Prolog library on a task."""

import json
import math
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from pyvs import clock
from pyvs.engines.prolog import goals
from pyvs.engines.prolog.pool import warm
from pyvs.errors import InputError
from pyvs.induction.answer import Induction
from pyvs.induction.task import read_task
from pyvs.io.prolog_atoms import quoted

SECONDS = 60.0
#: How many members of G are given, unless more are asked for.
LIMIT = 1000

#: It starts each line of the bridge's own.
_MARK = "\x01"


def induce(
    task: str | os.PathLike[str],
    *,
    max_body: int | None = None,
    max_vars: int | None = None,
    pool: str | os.PathLike[str] | None = None,
    examples: Iterable[str] = (),
    limit: int | None = LIMIT,
    thorough: bool = False,
    seconds: float | None = SECONDS,
    engine: str = "auto",
    notify: Callable[[str], object] | None = None,
    progress: Callable[[str], object] | None = None,
) -> Induction:
    """Learn the shortest Prolog clause that fits a task or, failing that, the smallest program.

    Parameters
    ----------
    task
        A Prolog file, a Popper folder, or the stem of Aleph's three files. Its background is
        run as a program, so never give one that you do not trust.
    max_body, max_vars
        The most literals in a body and variables in a clause, in place of the task's own.
    pool, examples
        New examples to give verdicts on, and to choose a question from: a file of ground
        atoms, and atoms as text.
    limit
        How many members of G to give. None asks for all, however long that takes.
    thorough
        Let G, the least general generalisation and the conflict have all of `seconds`.
        Otherwise each is given up after a small effort.
    seconds
        The time to spend on searching; None for no limit.
    engine
        `auto`, `prolog`, `janus` or `pyswip`.
    notify, progress
        Called with each note on how the task was read, and with what the search is doing.
    """
    bounds = {"max_body": max_body, "max_vars": max_vars}
    for name, value in {**bounds, "limit": limit, "seconds": seconds}.items():
        if value is not None and not value >= 0:
            raise InputError(f"{name} must be 0 or more, not {value}")
    if engine != "python":
        warm(engine, "clauses")
    files, declarations, passed = read_task(task)
    given = [f"{name}({value:d})" for name, value in bounds.items() if value is not None]
    new = [
        f"text({quoted(text)})" for text in ([examples] if isinstance(examples, str) else examples)
    ]
    if pool is not None:
        if not (path := Path(pool).expanduser().absolute()).is_file():
            raise InputError(f"{os.fspath(pool)}: no such file")
        new.append(f"file({quoted(path.as_posix())})")
    time = "inf" if seconds in (None, math.inf) else f"{seconds:f}"
    most = "inf" if limit is None else f"{limit:d}"
    options = f"options({time},{most},{str(bool(thorough)).lower()})"
    roles = [f"{role}-{quoted(file.as_posix())}" for role, file in files]
    lists = ",".join(f"[{','.join(terms)}]" for terms in (roles, given + declarations, new))

    listener = _Listener(notify, progress)
    for text in passed:
        listener.hear("passed", text)
    job = f"induce({quoted(Path.cwd().as_posix())},{lists},{options})"
    with clock.hurrying(listener.hurry):
        fields = dict(json.loads(goals.ask(job, engine, "clauses", listener.read), strict=False))
    if "refused" in fields:
        raise InputError(fields["refused"].strip())
    return Induction.from_fields(fields, listener.assumed, listener.passed)


class _Listener:
    """Sorts what Prolog prints into notes, progress, and the background's own output."""

    def __init__(
        self, notify: Callable[[str], object] | None, progress: Callable[[str], object] | None
    ) -> None:
        self._notify, self._progress = notify, progress
        self._held, self._process = "", 0
        self.assumed: list[str] = []
        self.passed: list[str] = []

    def read(self, printed: str) -> None:
        """Take the next piece of output, which may end within a line."""
        rest, self._held = self._held + printed, ""
        while rest:
            own, mark, rest = rest.partition(_MARK)
            sys.stderr.write(own)
            line, end, rest = rest.partition("\n")
            if end:
                kind, _, text = line.partition(" ")
                self.hear(kind, text)
            else:
                self._held = mark + line

    def hurry(self) -> None:
        """Tell the search that its time is up."""
        if self._process:
            with suppress(ProcessLookupError):
                os.kill(self._process, signal.SIGUSR1)

    def hear(self, kind: str, text: str) -> None:
        """Take one line of the bridge's."""
        if kind == "progress" and self._progress:
            self._progress(text)
        elif kind == "process":
            self._process = int(text)
        elif kind == "assumed":
            if not self.assumed:
                self._note("the task declares no modes, so these were assumed:")
            self.assumed.append(text)
            self._note(f"  {text}")
        elif kind == "passed":
            self.passed.append(text)
            self._note(f"passed over {text}")

    def _note(self, text: str) -> None:
        if self._notify:
            self._notify(text)
