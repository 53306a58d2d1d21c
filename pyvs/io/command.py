"""A program as the one who answers questions, as in `git bisect run`."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable
from unicodedata import normalize

from pyvs.errors import InputError
from pyvs.language.table import Instance

SKIP = 125


class Command:
    """Runs a command on an instance: exit 0 is negative, 125 is skip, others to 127 positive.

    Values reach it as environment variables. Their names all start with `PYVS_`, so that no
    column of a table can set `PATH` or `LD_PRELOAD`. No shell is involved.
    """

    def __init__(self, command: str, attributes: Iterable[str]) -> None:
        try:
            self.words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"the command cannot be read: {error}") from None
        if not self.words:
            raise InputError("the command is empty")
        if any(re.fullmatch(r"\$\{?PYVS_\w+\}?", word) for word in self.words):
            raise InputError(
                "no shell runs the command, so $PYVS_... would not be replaced; read the variable "
                "in your program, or start the command with sh -c"
            )
        self.variables: dict[str, str] = {}
        for name in attributes:
            unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFD", name.upper()))
            variable = "PYVS_" + re.sub(r"\W", "_", unaccented)
            if self.variables.setdefault(variable, name) != name:
                raise InputError(
                    f"{self.variables[variable]!r} and {name!r} would both be ${variable}; "
                    "rename one of them"
                )

    def __call__(self, instance: Instance) -> bool | None:
        values = {variable: instance[name] for variable, name in self.variables.items()}
        given = {variable: "" if v is None else str(v) for variable, v in values.items()}
        try:
            # Its output is not our result, so it goes to standard error.
            status = subprocess.call(
                self.words, env=os.environ | given, stdin=subprocess.DEVNULL, stdout=2
            )
        except (OSError, ValueError) as error:
            raise InputError(f"{self.words[0]} cannot be run: {error}") from None
        if not 0 <= status < 128:
            how = f"was ended by signal {-status}" if status < 0 else f"exited with {status}"
            raise InputError(f"{self.words[0]} {how}, which is not an answer")
        return None if status == SKIP else status != 0
