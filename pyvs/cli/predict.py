"""`pyvs predict`."""

from __future__ import annotations

import argparse
import json
from typing import TYPE_CHECKING

from pyvs import clock
from pyvs.cli import common
from pyvs.errors import InputError
from pyvs.terminal import aligned, figure, plain

if TYPE_CHECKING:
    from pyvs.language.table import Table
    from pyvs.space.version_space import Explanation, Outcome, VersionSpace

EXAMPLE = """pyvs learn examples/enjoysport.csv --save sport.json
pyvs predict sport.json examples/new_days.csv --explain"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a file that --save wrote")
    parser.add_argument("data", metavar="DATA", help="rows to classify, or - for standard input")
    parser.add_argument(
        "--explain",
        action="store_true",
        help="show a hypothesis that covers each row and one that does not",
    )
    common.add_consult(parser)
    common.add_file_form(parser)
    common.add_seconds(parser, 5)
    common.add_notation(parser)
    common.add_engine(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    from pyvs.api import load
    from pyvs.space import ClassSpaces, VersionSpace

    model = load(args.model, args.engine, args.consult)
    if args.explain and not isinstance(model, VersionSpace):
        raise InputError("--explain needs the version space of one concept")
    common.set_notation(args, model.attributes)
    rows = common.read_rows(args.data, model.attributes, args, used=model.used, labels=model.target)
    if isinstance(model, VersionSpace):
        _verdicts(model, rows, args)
        return
    predictions = model.predictions(rows)
    if isinstance(model, ClassSpaces):
        collapsed = [label for label, space in model.items() if space.conflict]
        if collapsed:
            common.note(f"no hypothesis fits, so these are never ruled out: {', '.join(collapsed)}")
    if args.json:
        common.print_json({"predictions": predictions})
        return
    cells = [[p["row"], p["label"] or _undecided(p.get("possible"))] for p in predictions]
    print("\n".join(aligned([["row", model.target.name], *cells], right=[0])))


def _undecided(possible: list[str] | None) -> str:
    if possible is None:
        return "?"
    return f"? (one of: {', '.join(possible)})" if possible else "? (no class fits)"


def _verdicts(space: VersionSpace, rows: Table, args: argparse.Namespace) -> None:
    from pyvs.show.space import hypothesis_lines

    with clock.share(1 / 3):
        size = None if args.json else space.count(args.seconds)
    with clock.share(1 / 2 if args.explain else 1):
        numbers, outcomes = rows.rows.tolist(), space.outcomes(rows, args.seconds)
    explanations: list[Explanation] = []
    if args.explain:
        with common.progress() as progress, clock.optional():
            for explanation in space.explanations(rows):
                explanations.append(explanation)
                progress(f"explained {len(explanations):,} of {len(rows):,} rows")
                if clock.overdue():
                    break
        if late := numbers[len(explanations) :]:
            common.note(f"rows from {late[0]:,} on are not explained, as {clock.why()}")
    if args.json and args.explain:
        predictions = [{"row": n, **o._asdict()} for n, o in zip(numbers, outcomes, strict=True)]
        for prediction, (_, covering, excluding) in zip(predictions, explanations, strict=False):
            shown = {"covering": covering, "excluding": excluding}
            prediction.update({key: h.to_json() for key, h in shown.items() if h is not None})
        for prediction in predictions[len(explanations) :]:
            prediction["explained"] = False
        common.print_json({"predictions": predictions})
    elif args.json:  # a million rows have few outcomes, so each is encoded once
        ends = {
            o: json.dumps(o._asdict(), ensure_ascii=common.needs_escapes())[1:]
            for o in set(outcomes)
        }
        objects = [f'{{"row": {n}, {ends[o]}' for n, o in zip(numbers, outcomes, strict=True)]
        print(f'{{"predictions": [{", ".join(objects)}]}}')
    else:
        header, *lines = _lines(space.target.name, size, numbers, outcomes)
        print(header)
        for line, (_, covering, excluding) in zip(lines, explanations, strict=False):
            print(line)
            for title, h in ("covered by:", covering), ("not covered by:", excluding):
                if h is not None:
                    print(f"     {title}", *hypothesis_lines([h], " " * 7), sep="\n")
        if rest := lines[len(explanations) :]:
            print("\n".join(rest))


def _lines(
    target: str, size: float | None, numbers: list[int], outcomes: list[Outcome]
) -> list[str]:
    """The header, and a line for each row."""
    distinct = list(set(outcomes))
    cells = [[target, "verdict", f"votes of {figure(size)}" if isinstance(size, int) else "votes"]]
    for label, verdict, votes in distinct:
        cells.append([plain(label), verdict, "not counted" if votes is None else figure(votes)])
    header, *lines = aligned((row[:2] if isinstance(size, float) else row for row in cells), [2])
    ends, width = dict(zip(distinct, lines, strict=True)), len(str(max([100, *numbers])))
    rows = (f"{str(n).rjust(width)}  {ends[o]}" for n, o in zip(numbers, outcomes, strict=True))
    return [f"{'row':>{width}}  {header}", *rows]
