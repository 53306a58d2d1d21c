"""`pyvs export`: write a table as Prolog facts."""

import argparse
import sys

from pyvs.cli import common

EXAMPLE = "pyvs export examples/allergy.csv > allergy.pl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add DATA and the table options."""
    common.add_table(parser)


def run(args: argparse.Namespace) -> None:
    """Write the facts to standard output."""
    from pyvs.io.facts_out import facts

    table = common.read_table(args)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")  # as the file declares, whatever the locale
    sys.stdout.writelines(facts(table))
