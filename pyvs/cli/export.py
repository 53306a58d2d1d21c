"""`pyvs export`: write a table as Prolog facts."""

import argparse

from pyvs.cli import common

EXAMPLE = "pyvs export examples/allergy.csv > allergy.pl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add DATA and the table options."""
    common.add_table(parser)


def run(args: argparse.Namespace) -> None:
    """Write the facts to standard output."""
    from pyvs.io.facts_out import facts

    common.print_prolog(facts(common.read_table(args)))
