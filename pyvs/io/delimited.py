"""CSV and its kin. The `csv` module decides what a file means."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from pyvs.errors import InputError, LimitError
from pyvs.io.cells import Listed
from pyvs.io.layout import SAMPLE, Line, check_no_total, find_layout
from pyvs.io.source import Batch, Request, Source
from pyvs.io.text import File
from pyvs.language.spelling import fold

#: Up to this many bytes, reading a file takes less time than importing Polars.
SMALL = 500_000


def delimited_source(file: File, request: Request) -> Source:
    """A file of separated values."""
    with file.lines() as text:
        start = list(islice(text, SAMPLE))
        hint = re.fullmatch(r'"?sep=(.)"?\s*', start[0]) if start else None  # as Excel reads it
        separator = hint[1] if hint and hint[1] in ",;\t|:" else _separator(start, request)
        lines = split_lines(file.name, chain(start, text), separator)
        sample = list(islice(lines, bool(hint), SAMPLE))
    layout = find_layout(file.name, sample, request, tab=file.suffix == ".tab")
    places = list(layout.columns)

    def read(wanted: Sequence[int]) -> Iterator[Batch]:
        if file.size > SMALL:
            from pyvs.io.large_csv import large_batches

            return large_batches(file, layout, separator, wanted, request.batches)
        with file.lines() as text:
            rows = list(layout.rows(split_lines(file.name, text, separator)))
        check_no_total(file.name, rows)
        cells = {i: Listed([row[places[i]] for row in rows]) for i in wanted}
        return iter([Batch(len(rows), cells)])

    source = Source(file.name, list(layout.columns.values()), read, point=separator != ";")
    return layout.describe(source)


def split_rows(name: str, text: str) -> list[Line]:
    """The rows of a text that are not blank."""
    lines = [line + "\n" for line in text.split("\n")]
    separator = _separator(lines[:SAMPLE], Request())
    return [line for line in split_lines(name, lines, separator) if "".join(line.cells).strip()]


def _separator(lines: Sequence[str], request: Request) -> str:
    """The separator that gives the most rows one number of cells."""
    lines = [line for line in lines[:50] if line.strip()]

    def merit(separator: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        rows, width = max(((n, width) for width, n in widths.items() if width > 1), default=(0, 0))
        # Commas that all stand between digits may be decimal, so any other separator wins a tie.
        decimal = separator == "," and not any(re.search(r"\D,|,\D", line) for line in lines)
        return rows, 1 if decimal else width

    best = max("\t;|,", key=merit)
    if 2 * merit(best)[0] >= len(lines) or not lines:
        return best if lines else ","
    widths = {len(line.split()) for line in lines}
    if len(widths) == 1 and min(widths) > 1 and fold(lines[0]) not in request.names:
        return " "
    return best if merit(best)[0] else ","


def split_lines(name: str, text: Iterable[str], separator: str, before: int = 0) -> Iterator[Line]:
    """The rows of a text that starts `before` lines into its file."""
    padding = re.compile(rf'(?<!")" +(?=[{separator}]|\r?$)')
    raw: list[str] = []

    def tidied() -> Iterator[str]:
        for line in text:
            raw.append(line)
            if separator == " ":
                line = line.strip() + "\n"
            elif '" ' in line:
                line = padding.sub('"', line)
            yield "\n" if line.startswith("```") else line

    number = before + 1
    try:
        for cells in csv.reader(tidied(), delimiter=separator, skipinitialspace=True, strict=True):
            if len(raw) > 1 and all(line.count(separator) == len(cells) - 1 > 0 for line in raw):
                raise csv.Error("whole rows are inside quotes")
            yield Line(number, cells)
            number += len(raw)
            raw.clear()
    except csv.Error as error:
        if "field limit" in str(error) and len(raw) == 1:
            most = f"{csv.field_size_limit():,} characters"
            raise LimitError(f"{name}, line {number}: a cell has over {most}") from None
        raise InputError(
            f'{name}, line {number}: a quote (") is not closed at the end of its cell; a quote '
            "inside a quoted cell is written twice"
        ) from None
