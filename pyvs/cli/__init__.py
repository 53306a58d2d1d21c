"""The `pyvs` command. Each subcommand is a module with `EXAMPLE`, `add_arguments` and `run`.

Those modules import the library inside `run`, so that help is instant and Prolog can start while
the data libraries load.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextvars import copy_context
from importlib import import_module
from math import inf

from pyvs import clock
from pyvs.cli import common, guard
from pyvs.errors import PyvsError

COMMANDS = {
    "learn": "find every concept that fits a table",
    "predict": "classify rows with a saved model",
    "next": "give the question that would teach a saved space the most",
    "ask": "learn by asking you, or a program, the best questions",
    "repair": "set aside the fewest rows so that a concept fits",
    "rules": "learn several rules where one does not fit",
    "tree": "learn a decision tree with ID3",
    "compare": "test every learner on one table",
    "report": "draw the version space, row by row",
    "find-s": "run Find-S or its dual",
    "exercise": "make a table to work through by hand",
    "mark": "mark a student's S and G",
    "teach": "give the fewest examples that lead to a concept",
    "induce": "learn Prolog clauses from examples and background knowledge",
    "query": "run a Prolog goal",
    "repl": "start SWI-Prolog with the library and your data loaded",
    "export": "write a table as Prolog facts",
    "check": "check that every available engine gives the same answer",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    sys.set_int_max_str_digits(0)  # a size can have more digits than Python prints by default
    gc.set_threshold(100_000)  # by default, looking for cycles takes half the time of a long trace
    _open_streams()
    args = _parser(argv[0] if argv else None).parse_args(argv)
    try:
        guard.check(args)
        with clock.command(getattr(args, "seconds", inf), common.seconds_given(args)) as running:
            status: int | None = copy_context().run(args.run, args)
        sys.stdout.flush()
    except BrokenPipeError:
        common.discard(1)
        return 141
    except (PyvsError, OSError, UnicodeError) as error:
        common.note(f"pyvs: {error}")
        try:
            sys.stdout.flush()
        except OSError:  # or Python would complain of it again as it exits
            common.discard(1)
        return 2
    except KeyboardInterrupt:
        common.note("\npyvs: interrupted")
        return 130
    return 130 if running.interrupted else status or 0


def _open_streams() -> None:
    """Take a closed stream for an empty one, before another file is given its descriptor."""
    for descriptor, name in enumerate(["stdin", "stdout", "stderr"]):
        if getattr(sys, name) is None:
            common.discard(descriptor)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", closefd=False))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper) and descriptor:
            stream.reconfigure(errors="backslashreplace")


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    from pyvs import __version__

    parser = argparse.ArgumentParser(
        prog="pyvs",
        description="Exact concept learning with version spaces.",
        epilog="example:\n  pyvs learn examples/allergy.csv",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pyvs {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=purpose,
            description=purpose[0].upper() + purpose[1:] + ".",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name == chosen:
            module = import_module(f"pyvs.cli.{name.replace('-', '_')}")
            command.epilog = "example:\n  " + module.EXAMPLE.replace("\n", "\n  ")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
