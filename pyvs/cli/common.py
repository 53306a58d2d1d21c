"""Options and output that several commands share."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from pyvs import clock, engines
from pyvs.cli.guard import output
from pyvs.errors import InputError
from pyvs.terminal import WIDTH, plain

if TYPE_CHECKING:
    from pyvs.io.options import FileOptions, TableOptions
    from pyvs.language.kinds import Attribute
    from pyvs.language.table import Table


def add_table(parser: argparse.ArgumentParser, optional: bool = False, data: bool = True) -> None:
    """Add DATA and the table options."""
    if data:
        parser.add_argument(
            "data",
            metavar="DATA",
            nargs="?" if optional else None,
            help="a table of labelled examples, or - for standard input",
        )
    group = parser.add_argument_group("table options (those that name a column can repeat)")
    group.add_argument("--target", metavar="COL", help="the column of labels")
    group.add_argument("--positive", metavar="VALUE", help="the label to learn")
    for flag, purpose in {
        "--ignore": "leave a column out",
        "--numeric": "learn intervals on a column",
        "--nominal": "take a column's values as names",
        "--sets": "learn sets of a column's values",
        "--keep-case": "take Aa and aa as two values",
        "--fold-case": "take Aa and aa as one value",
    }.items():
        group.add_argument(flag, metavar="COL", action="append", default=[], help=purpose)
    for flag, metavar, purpose in [
        ("--domain", "COL=a,b,c", "declare a column's values, or with COL=0..10 its whole numbers"),
        ("--order", "COL=a,b,c", "declare a column's values, lowest first, to learn intervals"),
        ("--taxonomy", "COL=FILE", "generalise a column's values along a taxonomy"),
    ]:
        group.add_argument(
            flag, metavar=metavar, type=_pair, action="append", default=[], help=purpose
        )
    add_consult(group)
    add_file_form(group)


def add_consult(parser: argparse._ActionsContainer) -> None:
    """Add --consult, for taxonomies written as rules."""
    purpose = "run this Prolog file, a taxonomy written as rules"
    parser.add_argument("--consult", metavar="FILE", action="append", default=[], help=purpose)


def add_file_form(parser: argparse._ActionsContainer) -> None:
    """Add the options that settle how an ambiguous file is written."""
    parser.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,"
    )
    for flag, first in ("--day-first", True), ("--month-first", False):
        purpose = f"read 01/02/2024 as {'1 February' if first else 'January 2'}"
        parser.add_argument(flag, dest="day_first", action="store_const", const=first, help=purpose)
    parser.add_argument("--encoding", metavar="NAME", help="the encoding of a text file")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    parser.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row names the columns",
    )


def add_engine(parser: argparse.ArgumentParser) -> None:
    """Add --engine."""
    parser.add_argument(
        "--engine",
        choices=["auto", "prolog", "janus", "pyswip", "python"],
        default="auto",
        help="auto is Prolog wherever SWI-Prolog is found, else Python",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    """Add --json."""
    parser.add_argument("--json", action="store_true", help="write JSON instead of text")


def add_notation(parser: argparse.ArgumentParser) -> None:
    """Add --notation, which `set_notation` puts into effect."""
    purpose = "write hypotheses as `sky = Sunny` or as `<Sunny, ?, ?>`"
    parser.add_argument("--notation", choices=["words", "vector"], help=purpose)


def set_notation(args: argparse.Namespace, attributes: Sequence[Attribute]) -> None:
    """Write hypotheses about these attributes as --notation says, for the rest of the command."""
    from pyvs.language import notation

    notation.choose(args.notation, attributes)
    if names := notation.legend():
        note(f"A vector lists {names}.")


def add_limit(parser: argparse.ArgumentParser, what: str = "of G") -> None:
    """Add --limit, which `limit` reads."""
    parser.add_argument(
        "--limit",
        metavar="N",
        type=lambda text: text if text == "all" else whole_number(text),
        help=f"how many {what} to give, or all (default: 20, and 1000 in JSON)",
    )


def limit(args: argparse.Namespace) -> int | None:
    """How many members of G to give; None for all."""
    if args.limit is None:
        return 1000 if args.json else 20
    return None if args.limit == "all" else int(args.limit)


def add_save(parser: argparse.ArgumentParser) -> None:
    """Add --save."""
    parser.add_argument(
        "--save", metavar="MODEL", type=output("model"), help="save the model in this file"
    )


class _Default(float):
    """Seconds that the user did not choose."""


def add_seconds(
    parser: argparse.ArgumentParser,
    default: float,
    purpose: str = "the time to spend, after reading",
) -> None:
    """Add --seconds, which `pyvs.clock` keeps from the end of `read_table` or `read_rows`."""
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=_Default(default),
        help=f"{purpose} (default: {default:g})",
    )


def seconds_given(args: argparse.Namespace) -> bool:
    """Whether the user gave --seconds. 0 asks for no search, and not for no answer."""
    return type(getattr(args, "seconds", None)) is float and args.seconds > 0


def table_options(args: argparse.Namespace) -> TableOptions:
    """The table options as the library takes them."""
    return {
        "target": args.target,
        "positive": args.positive,
        "ignore": args.ignore,
        "numeric": args.numeric,
        "nominal": args.nominal,
        "domains": {column: _domain(text) for column, text in args.domain},
        "orders": {column: _domain(text) for column, text in args.order},
        "taxonomies": _taxonomies(args),
        "sets": args.sets,
        "keep_case": args.keep_case,
        "fold_case": args.fold_case,
        **file_options(args),  # type: ignore[typeddict-item]
    }


def file_options(args: argparse.Namespace) -> FileOptions:
    """The options of `add_file_form` as the library takes them."""
    return {
        "header": args.header,
        "decimal": args.decimal,
        "day_first": args.day_first,
        "encoding": args.encoding,
        "sheet": args.sheet,
    }


def _taxonomies(args: argparse.Namespace) -> dict[str, Any]:
    """Each column's file or, if --consult allows it to be run, the taxonomy of its rules."""
    files = dict(args.taxonomy)
    if not args.consult:
        return files
    from pyvs.language.taxonomy import Taxonomy

    allowed = [Path(file).resolve() for file in args.consult]
    run = {column: path for column in files if (path := Path(files[column]).resolve()) in allowed}
    if not run:
        raise InputError("--consult FILE needs --taxonomy COL=FILE, with the same file")
    helpers = [path for path in allowed if path not in run.values()]
    return files | {column: Taxonomy.consult(*helpers, path) for column, path in run.items()}


def table_words(args: argparse.Namespace) -> list[str]:
    """DATA and the table options as they were given, for a command that the user may run next."""
    words = [args.data]
    columns = ("ignore", "numeric", "nominal", "sets", "keep_case", "fold_case", "consult")
    for name in ("target", "positive", *columns, "decimal", "encoding", "sheet"):
        given = getattr(args, name)
        for value in [given] if isinstance(given, str) else given or []:
            flag = "--" + name.replace("_", "-")
            words += [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    for name in ("domain", "order", "taxonomy"):
        words += [word for pair in getattr(args, name) for word in (f"--{name}", "=".join(pair))]
    words += {None: [], True: ["--day-first"], False: ["--month-first"]}[args.day_first]
    return words + {None: [], True: ["--header"], False: ["--no-header"]}[args.header]


def read_table(args: argparse.Namespace, engine: str | None = None) -> Table:
    """Read DATA, and say on standard error how. The clock starts once `engine` is ready too."""
    from pyvs.io import tables

    table = tables.read_table(args.data, notify=note, **table_options(args))
    if engine:
        engines.get(engine)
    clock.start()
    return table


def read_rows(
    path: str,
    attributes: Sequence[Attribute],
    args: argparse.Namespace,
    **how: Any,
) -> Table:
    """Read rows for a model to classify, and say on standard error how they were read."""
    from pyvs.io.tables import read_like

    table = read_like(path, attributes, notify=note, **how, **file_options(args))
    clock.start()
    return table


def note(text: str, end: str = "\n") -> None:
    """Tell the user something that is not the result."""
    _tell("\n".join(map(plain, text.split("\n"))) + end)


def _tell(text: str) -> None:
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:  # a note that cannot be delivered must not cost the result
        discard(sys.stderr.fileno())


def discard(descriptor: int) -> None:
    """Make a standard stream one that is empty, and takes anything."""
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, descriptor)
    os.set_inheritable(descriptor, True)


def print_json(result: object) -> None:
    """Write a result as JSON."""
    print(json.dumps(result, ensure_ascii=needs_escapes(), allow_nan=False))


def needs_escapes() -> bool:
    """Whether JSON on standard output must keep to ASCII."""
    return sys.stdout.encoding != "utf-8"


def print_prolog(pieces: Iterable[str]) -> None:
    """Write a Prolog file. It declares that it is UTF-8, so it must be, whatever the locale."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.writelines(pieces)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A function that shows how long work is going: in place on a terminal, else now and then."""
    terminal = sys.stderr.isatty()
    pause = 0.2 if terminal else 5.0
    due, shown = monotonic() + max(pause, 0.5), False

    def show(text: str) -> None:
        nonlocal due, shown
        if monotonic() >= due:
            due, shown = monotonic() + pause, True
            line = f"\r{plain(text)[: WIDTH - 1]}\x1b[K" if terminal else plain(text) + "\n"
            _tell(line)

    try:
        yield show
    finally:
        if shown and terminal:
            _tell("\r\x1b[K")


def whole_number(text: str) -> int:
    """An argument that is 0 or more."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not (column and equals and value):
        raise argparse.ArgumentTypeError(f"{text!r} should be a column, then =, then its value")
    return column, value


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def _domain(text: str) -> range | list[str]:
    if bounds := re.fullmatch(r"\s*(-?\d+)\s*\.\.\s*(-?\d+)\s*", text):
        return range(int(bounds[1]), int(bounds[2]) + 1)
    import csv

    return [value.strip() for value in next(csv.reader([text], skipinitialspace=True))]
