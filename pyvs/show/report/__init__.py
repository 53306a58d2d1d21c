"""The report: one HTML file that steps through candidate elimination, and works offline."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Unpack

import numpy as np

from pyvs import clock
from pyvs.errors import InputError
from pyvs.io.options import Data, TableOptions
from pyvs.io.output import write_atomically
from pyvs.language.notation import using
from pyvs.language.table import Table
from pyvs.learners.fits import Advisor
from pyvs.show import diagram, story
from pyvs.space import VersionSpace
from pyvs.space.trace import Trace, trace

__all__ = ["report"]

#: The time to spend on searching for repairs, unless another is given.
SECONDS = 5.0
#: The most steps to work out for a class. Many classes share four times as many.
_TRACED = 100


def report(
    data: Data | Trace,
    path: str | PathLike[str],
    *,
    engine: str = "auto",
    seconds: float = SECONDS,
    notation: str = "words",
    source: str | None = None,
    progress: Callable[[str], None] | None = None,
    advisor: Advisor | None = None,
    **options: Unpack[TableOptions],
) -> None:
    """Write the report of a table: of its positive label, else of each of its largest classes.

    Parameters
    ----------
    data
        A path, a pandas or Polars frame, a list of dicts, or a trace.
    path
        The file to write: `.html`, `.tex` for LaTeX, or `.svg` for the final diagram alone.
    engine
        `auto`, `prolog`, `janus`, `pyswip` or `python`.
    seconds
        The time to spend on searching for a repair, if the space collapses.
    notation
        `words` or `vector`.
    source
        What the page calls the data; by default its file's name.
    progress
        Called often with a line that says how the work is going.
    advisor
        Finds what would fit after a collapse. The default reads `data` again if it must.
    options
        `target`, `positive`, `taxonomies` and the others of `TableOptions`.
    """
    from pyvs.io.tables import read_table
    from pyvs.show.report.latex import document
    from pyvs.show.report.page import page

    suffix = form(path)
    if source is None:
        source = Path(data).name if isinstance(data, str | PathLike) else ""
    table = data.table if isinstance(data, Trace) else read_table(data, **options)
    advisor = advisor or Advisor([table], None if isinstance(data, Trace) else data, options.copy)
    labels = _largest(table)
    with using(notation, table.attributes):
        if suffix == ".svg":
            scenes = clock.each(
                labels,
                lambda label: story.still(VersionSpace.fit(table, label, engine), table),
                1 / 2,
            )
            text = diagram.of_scenes(scenes, len(table.concepts)) + "\n"
        else:
            most = min(_TRACED, 4 * _TRACED // len(labels))
            traces = (
                [data]
                if isinstance(data, Trace)
                else clock.each(labels, lambda c: trace(table, c, engine, progress, most), 1 / 3)
            )
            text = (
                document(traces, seconds, advisor)
                if suffix == ".tex"
                else page(traces, source, seconds, progress, advisor)
            )
    write_atomically(path, text)


def form(path: str | PathLike[str]) -> str:
    """The suffix of a report's file, if it is one that can be written."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".html", ".htm", ".svg", ".tex"):
        raise InputError(
            f"{path}: the name should end in .html, .tex, or .svg for the diagram alone"
        )
    return suffix


def _largest(table: Table) -> list[str]:
    """The labels to report on, in the table's order."""
    if not table.concepts:
        raise InputError("there is no labelled row to learn from")
    if len(table.concepts) <= diagram.CLASSES:
        return list(table.concepts)
    assert table.labels is not None
    rows = np.bincount(table.labels, minlength=len(table.classes))
    return [table.classes[i] for i in sorted(np.argsort(-rows, kind="stable")[: diagram.CLASSES])]
