"""`pyvs learn`."""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pyvs import clock, engines
from pyvs.cli import common
from pyvs.terminal import counted, plain

if TYPE_CHECKING:
    from pyvs.language.table import Table
    from pyvs.learners.fits import Advisor
    from pyvs.space import VersionSpace

EXAMPLE = "pyvs learn examples/allergy.csv --trace"

#: A file of more bytes than this is learned as it is read, even with --seconds.
_STREAMED = 1 << 28
#: Up to this many cells are kept as it is read, to find what would fit after a collapse.
_KEPT = 1 << 25


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_table(parser)
    common.add_limit(parser)
    parser.add_argument("--trace", action="store_true", help="show the work, row by row")
    common.add_seconds(parser, 5)
    common.add_save(parser)
    common.add_notation(parser)
    common.add_engine(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    engines.warm(args.engine)
    with common.progress() as progress:
        batches, labels, space_of = _learned(args, progress)
        table = batches[0]

        @cache
        def advisor() -> Advisor:
            from pyvs.learners.fits import Advisor

            return Advisor(batches, args.data, lambda: common.table_options(args))

        def answered(label: str) -> tuple[VersionSpace, Any]:
            progress(f"learning {label}")
            space = space_of(label)
            return space, _answer(space, table, advisor, args, progress)

        answers = clock.each(labels, answered)
    spaces, rest = [space for space, _ in answers], labels[len(answers) :]
    first = spaces[0]
    late = f"{len(rest):,} of {len(labels):,} classes were not reached, as {clock.why()}"
    if args.json:
        about = {"engine": first.engine, "target": first.target.name, "attributes": [*table.index]}
        result = {**about, "rows": first.rows, "concepts": [answer for _, answer in answers]}
        common.print_json(result | ({"not_reached": rest} if rest else {}))
        if rest:
            common.note(late)
        return
    for _, answer in sorted(answers, key=lambda pair: bool(pair[0].conflict)):
        print(answer, end="\n\n")
    if collapsed := [space for space in spaces if space.conflict]:
        print(*_advice(args, collapsed, table), "", sep="\n")
    if rest:
        print(f"{late}.\nGive more --seconds, or one class with --positive.\n")
    print(f"Learned from {counted(first.rows, 'row')} by {_engine_name(first.engine)}.")


def _learned(
    args: argparse.Namespace, progress: Callable[[str], None]
) -> tuple[list[Table], list[str], Callable[[str], VersionSpace]]:
    """The table or its first batches, the labels to learn, and what gives the space of each."""
    from pyvs.api import learn
    from pyvs.space import VersionSpace
    from pyvs.space.classes import fitter

    batches: list[Table] = []

    def watch(batch: Table) -> None:
        if not batches or batch.extent <= batches[0].extent:
            batches[:] = [batch]
        elif batch.extent * len(batch.attributes) <= _KEPT:
            batches.append(batch)
        progress(f"read {batch.extent:,} rows")

    # Learning while reading takes every class at once, so it cannot stop after some.
    large = Path(args.data).is_file() and Path(args.data).stat().st_size > _STREAMED
    if args.trace or (common.seconds_given(args) and not large):
        table = common.read_table(args, args.engine)
        if not args.save and len(table.concepts) > 1:
            common.set_notation(args, table.attributes)
            return [table], [*table.concepts], fitter(table, args.engine)
        batches, model = [table], learn(table, engine=args.engine)
    else:
        options = common.table_options(args)
        model = learn(args.data, engine=args.engine, notify=common.note, watch=watch, **options)
        clock.start()
    common.set_notation(args, model.attributes)
    if args.save:
        model.save(args.save)
    spaces = {model.positive: model} if isinstance(model, VersionSpace) else model
    return batches, list(spaces), spaces.__getitem__


def _answer(
    space: VersionSpace,
    table: Table,
    advisor: Callable[[], Advisor],
    args: argparse.Namespace,
    progress: Callable[[str], None],
) -> Any:
    """One concept, as JSON or text. Its trace, its size and G each get a part of its time."""
    from pyvs.show.space import text
    from pyvs.space.trace import trace

    traced = None
    space.some_specific(1)  # before any search, since one that is cut takes Prolog's work with it
    if args.trace:
        with clock.share(1 / 3):
            traced = trace(table, space.positive, args.engine, progress)
    with clock.share(3 / 4):
        space.count(args.seconds)
    with clock.share(1):
        limit = common.limit(args)
        answer: Any = space.to_dict(limit, 0) if args.json else text(space, limit, 0)
    if space.conflict:
        from pyvs.show.fits import lines

        with clock.share(1):
            fits = advisor().fits(space, args.seconds)
        answer = answer | fits.to_dict() if args.json else "\n".join([answer, *lines(fits)])
    if traced is None:
        return answer
    return answer | traced.to_dict() if args.json else f"{traced}\n\n{answer}"


def _engine_name(engine: str) -> str:
    return "the Python engine" if engine == "python" else f"SWI-Prolog, through {engine}"


def _advice(args: argparse.Namespace, collapsed: list[VersionSpace], table: Table) -> list[str]:
    from pyvs.space.reduction import contradictions

    twins = contradictions(table)
    pairs = [(twins[s.positive], s.conflict) for s in collapsed if s.positive in twins]
    lines = [
        f"The table also has noise: rows {a} and {b} are identical, with different labels."
        for (a, b), conflict in pairs[:1]
        if len(conflict or []) > 2
    ]
    words = plain(shlex.join(common.table_words(args)))
    repair = [f"  pyvs repair {words}", "      sets aside the fewest rows so that a concept fits"]
    rules = [f"  pyvs rules {words}", "      learns several rules in place of one"]
    find_s = [f"  pyvs find-s {words}", "      gives Find-S's answer, and the negatives it covers"]
    return [*lines, "Try next:", *(repair + rules if pairs else rules + repair), *find_s]
