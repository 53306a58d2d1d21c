"""A program as the one who answers questions, as in `git bisect run`."""

import os
import re
import shlex
import signal
import subprocess
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from pyvs.errors import InputError
from pyvs.language.table import Instance

SKIP = 125

_FAULTS = ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGTRAP", "SIGSYS")
#: The signals by which a program ends itself. A shell reports them as 128 more.
_CRASHES = {int(getattr(signal, name)) for name in _FAULTS if hasattr(signal, name)}
#: Windows gives a crash a status from here up, and this one to Ctrl-C.
_WINDOWS_FAULT, _WINDOWS_INTERRUPT = 0x80000000, 0xC000013A


def split(command: str) -> list[str]:
    """The words of a command, as a shell finds them, but with the backslashes of a Windows path."""
    # Elsewhere one may escape a space or a quote, but before a name it would only be lost.
    literal = r"\\" if os.name == "nt" else r"(?<!\\)\\(?=\w|\.\.)"
    return [word.replace("\0", "\\") for word in shlex.split(re.sub(literal, "\0", command))]


def variables(attributes: Iterable[str]) -> dict[str, str]:
    """The attribute that each variable stands for."""
    names: dict[str, str] = {}
    for name in attributes:
        unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFD", name.upper()))
        variable = "PYVS_" + re.sub(r"\W", "_", unaccented)
        if names.setdefault(variable, name) != name:
            raise InputError(
                f"{names[variable]!r} and {name!r} would both be ${variable}; rename one of them"
            )
    return names


class Command:
    """Runs a command on an instance: exit 0 passes, 125 skips, others to 127 and crashes fail.

    Values reach it as environment variables. Their names all start with `PYVS_`, so that no
    column of a table can set `PATH` or `LD_PRELOAD`. No shell is involved.
    """

    def __init__(self, command: str) -> None:
        try:
            self.words = split(command)
        except ValueError as error:
            raise InputError(f"the command cannot be read: {error}") from None
        if not self.words:
            raise InputError("the command is empty")
        if any(re.fullmatch(r"\$\{?PYVS_\w+\}?", word) for word in self.words):
            raise InputError(
                "no shell runs the command, so $PYVS_... would not be replaced; read the variable "
                "in your program, or start the command with sh -c"
            )

    def __call__(self, instance: Instance) -> bool | None:
        values = {variable: instance[name] for variable, name in variables(instance).items()}
        given = {variable: "" if v is None else str(v) for variable, v in values.items()}
        try:
            # Its output is not our result, so it goes to standard error.
            status = subprocess.call(
                self.words, env=os.environ | given, stdin=subprocess.DEVNULL, stdout=2
            )
        except (OSError, ValueError) as error:
            name = self.words[0]
            here = isinstance(error, FileNotFoundError) and "/" not in name and Path(name).is_file()
            hint = f"; for the file in this folder, write ./{name}" * here
            raise InputError(f"{name} cannot be run: {error}{hint}") from None
        if status in (-signal.SIGINT, _WINDOWS_INTERRUPT):
            raise KeyboardInterrupt
        crashed = -status in _CRASHES or status - 128 in _CRASHES or status >= _WINDOWS_FAULT
        if not (crashed or 0 <= status < 128):
            how = f"was ended by signal {-status}" if status < 0 else f"exited with {status}"
            raise InputError(f"{self.words[0]} {how}, which is not an answer")
        return None if status == SKIP else status != 0
