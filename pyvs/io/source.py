"""What every format gives to the reader: named columns of cells, and what the file declares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pyvs.io.cells import Cells
from pyvs.io.options import TableOptions


class Request(NamedTuple):
    """What the reader knows before a source is opened."""

    #: Whether the first row names the columns, if the user has said.
    header: bool | None = None
    #: Column names and values that are expected, folded. They help to tell a header from data.
    names: Collection[str] = ()
    values: Collection[str] = ()
    #: Whether a large file should come in several batches.
    batches: bool = False
    #: The sheet of a workbook, if the user has named one.
    sheet: str | None = None


class Batch(NamedTuple):
    """Consecutive data rows, as the cells of the wanted columns by their place."""

    height: int
    cells: Mapping[int, Cells]


@dataclass
class Source:
    """An open table."""

    #: What messages call it.
    name: str
    #: The column names. Only an index column, which comes first, may have the name "".
    columns: Sequence[str]
    #: Gives the wanted columns in at least one batch. It is called once.
    read: Callable[[Sequence[int]], Iterator[Batch]]
    #: What the file says of its columns. The user's options win over it; `ignore` is for meta data.
    declared: TableOptions = field(default_factory=TableOptions)
    #: Whether the names are the file's own, and not x1, x2, ...
    header: bool = True
    #: Whether 1.234 is taken for a fraction where nothing says otherwise.
    point: bool = True
    #: Lines for the summary.
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, columns: Sequence[str], cells: Sequence[Cells]) -> Source:
        """A source that is all in memory."""
        batch = Batch(len(cells[0]) if cells else 0, dict(enumerate(cells)))
        return cls(name, columns, lambda wanted: iter([batch]))
