"""`pyvs exercise`."""

import argparse
from random import randrange

from pyvs.cli import common

EXAMPLE = "pyvs exercise --domain sky=sun,rain --domain air=warm,cold --domain wind=0..3 --seed 1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    number, ends = common.whole_number, ["converged", "open", "collapsed"]
    parser.add_argument("--seed", metavar="N", type=number, help="names the table (default: any)")
    parser.add_argument("--rows", metavar="N", type=number, help="its length (default: about 6)")
    parser.add_argument("--end", choices=ends, default=ends[0], help="how the space ends")
    common.add_table(parser, data=False)
    common.add_seconds(parser, 10, "the time to spend on searching")


def run(args: argparse.Namespace) -> None:
    from pyvs.classroom.exercises import exercise

    options = common.table_options(args)
    seed = randrange(1_000_000) if args.seed is None else args.seed
    print(exercise(seed, args.rows, args.end, seconds=args.seconds, **options))
    if args.seed is None:
        common.note(f"--seed {seed} gives this table again.")
    common.note("Give the same table options wherever this table is read.")
