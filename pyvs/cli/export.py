"""`pyvs export`: write a table as Prolog facts."""

from __future__ import annotations

import argparse
import sys
from typing import IO, TYPE_CHECKING

from pyvs.cli import common

if TYPE_CHECKING:
    from pyvs.language.table import Table

EXAMPLE = "pyvs export examples/allergy.csv > allergy.pl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add DATA and the table options."""
    common.add_table(parser)


def run(args: argparse.Namespace) -> None:
    """Write the facts to standard output."""
    table = common.read_table(args)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")  # as the file declares, whatever the locale
    write(table, sys.stdout)


def write(table: Table, file: IO[str]) -> None:
    """Write the facts, and say if the library will not take them as they are."""
    from pyvs.io.facts_out import facts, real_valued

    file.writelines(facts(table))
    if names := real_valued(table):
        common.note(
            "library(version_space) learns intervals only over a range of whole numbers. To use "
            "these facts there, give --domain COL=LOW..HIGH or --nominal COL for: "
            + ", ".join(names[:12])
            + (", ..." if names[12:] else "")
        )
