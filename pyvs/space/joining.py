"""`update` and `&`, which give what learning from all the rows at once would."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import TypeAlias

import numpy as np

from pyvs.errors import InputError
from pyvs.language.kinds import Nominal
from pyvs.language.rereading import agreed
from pyvs.language.table import Table

#: Every row so far, in the parts that they came in; None if they have not been kept. A class that
#: first comes in later rows needs all the earlier ones as its negatives.
Examples: TypeAlias = tuple[Table, ...] | None

#: A space of an evident label keeps its rows up to this many cells, as a third label is unlikely.
MOST_KEPT = 5_000_000


def kept(*parts: Examples) -> Examples:
    """The rows of an evident label's space, unless some are gone or they are too many."""
    tables = tuple(table for part in parts for table in part or ())
    few = len(tables) <= 1000 and sum(table.codes.size for table in tables) <= MOST_KEPT
    return tables if all(parts) and few else None


def in_one(parts: Sequence[Examples], new: str = "there") -> Table:
    """All the rows, with the classes that they have."""
    if not all(parts):
        raise InputError(
            f"{new} is a new class, and the earlier rows that would be its negatives are not "
            "kept; learn from all the rows, or declare every class as the target's domain"
        )
    return reduce(followed, (_opened(table) for part in parts for table in part or ()))


def _opened(table: Table) -> Table:
    """The table with only the classes that its rows have."""
    assert table.target and table.labels is not None
    used = np.unique(table.labels)
    target = Nominal(table.target.name, table.target.keeping(used).values, case=table.target.case)
    return replace(table, target=target, labels=used.searchsorted(table.labels))


def followed(first: Table, second: Table) -> Table:
    """A table and one that was read apart, with each column's kind decided afresh."""
    return numbered_on(*agreed(first, second))


def numbered_on(first: Table, second: Table) -> Table:
    """A table and then another, whose rows are numbered on from the first one's."""
    later = replace(second, rows=second.rows + first.extent, extent=second.extent + first.extent)
    return first.joined(later)
