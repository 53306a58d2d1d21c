"""`pyvs repair`."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from pyvs import clock, engines
from pyvs.cli import common
from pyvs.learners.budget import SECONDS

if TYPE_CHECKING:
    from pyvs.learners.repair import Repair

EXAMPLE = "pyvs repair examples/economy_car.csv"

#: The share of the time that the search may take. The rest is for the spaces.
_SEARCHING = 0.8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_table(parser)
    common.add_limit(parser)
    common.add_seconds(parser, SECONDS)
    common.add_save(parser)
    common.add_notation(parser)
    common.add_engine(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> None:
    engines.warm(args.engine)
    from pyvs.learners.repair import Repair, repair
    from pyvs.show.repair import brief, suspects
    from pyvs.space.classes import ClassSpaces

    table = common.read_table(args, args.engine)
    common.set_notation(args, table.attributes)
    with common.progress() as progress:
        seconds = _SEARCHING * args.seconds
        result = repair(table, engine=args.engine, seconds=seconds, progress=progress)
        repairs = [result] if isinstance(result, Repair) else list(result.values())
        shown: dict[Repair, Any] = {}
        with clock.optional():
            shown.update(_in_full(repairs, args, progress))
    if args.save and isinstance(result, Repair):
        result.space.save(args.save)
    elif args.save:
        ClassSpaces({each.space.positive: each.space for each in repairs}).save(args.save)
    if rest := [each for each in repairs if each not in shown]:
        which = f"spaces of {len(rest):,} classes are" if rest[1:] else "space of one class is"
        common.note(f"the {which} not shown, as {clock.why()}; give more --seconds")
    if args.json:
        common.print_json({"concepts": [shown.get(each) or each.record() for each in repairs]})
    elif len(repairs) == 1 and rest:
        print(suspects(rest[0]))
    else:
        print(*shown.values(), *["\n".join(map(brief, rest))] * bool(rest), sep="\n\n")


def _in_full(
    repairs: list[Repair],
    args: argparse.Namespace,
    progress: Callable[[str], None],
) -> Iterator[tuple[Repair, Any]]:
    """Each repair with its space, as text or JSON, for as long as there is time."""
    from pyvs.show.repair import text
    from pyvs.space.version_space import COUNTING

    limit = common.limit(args)
    if len(repairs) > 1:  # ⊥ is not worth the time that the others need
        repairs = [each for each in repairs if not (each.stopped and each.keeps_no_positive)]
    for i, each in enumerate(repairs):
        progress(f"{each.table.positive}: learning from the rows that are left")
        with clock.share(2 / (len(repairs) - i)):
            with clock.share(3 / 4):
                each.space.count(COUNTING)
            answer = each.to_dict(limit, 0) if args.json else text(each, limit, 0)
        yield each, answer
        if clock.overdue():
            return
