"""`pyvs report`."""

import argparse
from pathlib import Path

from pyvs import engines
from pyvs.cli import common
from pyvs.cli.guard import output

EXAMPLE = """\
pyvs report examples/allergy.csv -o allergy.html
pyvs report examples/enjoysport.csv -o enjoysport.svg"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_table(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        type=output("report", "diagram"),
        required=True,
        help="the file to write: .html, .tex for LaTeX, or .svg for the diagram alone",
    )
    common.add_seconds(parser, 20)
    common.add_notation(parser)
    common.add_engine(parser)


def run(args: argparse.Namespace) -> None:
    engines.warm(args.engine)
    from pyvs.learners.fits import Advisor
    from pyvs.show import report

    report.form(args.output)  # so that a wrong name is refused before the work
    table = common.read_table(args, args.engine)
    source = "" if args.data == "-" else Path(args.data).name
    with common.progress() as progress:
        report.report(
            table,
            args.output,
            engine=args.engine,
            seconds=args.seconds,
            source=source,
            notation=args.notation or "words",
            progress=progress,
            advisor=Advisor([table], args.data, lambda: common.table_options(args)),
        )
    common.note(f"Wrote {args.output}")
