"""CSV and its kin. The `csv` module decides what a file means; Polars reads what is regular."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import IO, TYPE_CHECKING

import numpy as np

from pyvs.errors import InputError, LimitError
from pyvs.io.cells import Listed
from pyvs.io.layout import SAMPLE, Layout, Line, check_no_total, find_layout
from pyvs.io.source import Batch, Request, Source
from pyvs.io.text import File
from pyvs.language.spelling import fold

if TYPE_CHECKING:
    import polars as pl

#: Up to this many bytes, reading a file takes less time than importing Polars.
SMALL = 500_000
#: The bytes in one batch.
BLOCK = 16 << 20


def delimited_source(file: File, request: Request) -> Source:
    """A file of separated values."""
    with file.utf8() as stream:
        start = list(_text_lines(islice(stream, SAMPLE)))
        hint = re.fullmatch(r'"?sep=(.)"?\s*', start[0]) if start else None  # as Excel reads it
        separator = hint[1] if hint and hint[1] in ",;\t|:" else _separator(start, request)
        lines = _lines(file.name, chain(start, _text_lines(stream)), separator)
        sample = list(islice(lines, bool(hint), SAMPLE))
    layout = find_layout(file.name, sample, request, tab=file.suffix == ".tab")
    places = list(layout.columns)

    def read(wanted: Sequence[int]) -> Iterator[Batch]:
        with file.utf8() as stream:
            if file.size <= SMALL:
                rows = list(layout.rows(_lines(file.name, _text_lines(stream), separator)))
                check_no_total(file.name, rows)
                yield Batch(
                    len(rows), {i: Listed([row[places[i]] for row in rows]) for i in wanted}
                )
                return
            import polars as pl

            from pyvs.io.polars_cells import PolarsCells

            frames = _frames(stream, layout, separator)
            for frame in frames if request.batches else [pl.concat(frames, rechunk=False)]:
                cells = {i: PolarsCells(frame.to_series(places[i])) for i in wanted}
                yield Batch(frame.height, cells)

    source = Source(file.name, list(layout.columns.values()), read, point=separator != ";")
    return layout.describe(source)


def split_rows(name: str, text: str) -> list[Line]:
    """The rows of a text that are not blank."""
    lines = text.split("\n")
    separator = _separator(lines[:SAMPLE], Request())
    return [line for line in _lines(name, lines, separator) if "".join(line.cells).strip()]


def _text_lines(lines: Iterable[bytes]) -> Iterator[str]:
    """Lines as text. A lone carriage return ends one too."""
    return (part.decode() for line in lines for part in line.splitlines(keepends=True))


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


def _lines(name: str, text: Iterable[str], separator: str, before: int = 0) -> Iterator[Line]:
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
            raise _too_long(f"{name}, line {number}") from None
        raise InputError(
            f'{name}, line {number}: a quote (") is not closed at the end of its cell; a quote '
            "inside a quoted cell is written twice"
        ) from None


def _too_long(where: str) -> LimitError:
    return LimitError(f"{where}: a cell has over {csv.field_size_limit():,} characters")


def _frames(stream: IO[bytes], layout: Layout, separator: str) -> Iterator[pl.DataFrame]:
    """The data rows, a block at a time."""
    import polars as pl

    schema = {str(place): pl.String for place in range(layout.width)}
    done = 0

    def carefully(block: bytes) -> Iterator[Line]:
        """The rows that start in a block. The last may go on in the stream."""
        nonlocal done
        end = done + len(block.splitlines())

        def counted() -> Iterator[str]:
            nonlocal done
            for line in _text_lines(chain([block], stream)):
                done += 1
                yield line

        for line in _lines(layout.name, counted(), separator, done):
            yield line
            if done >= end:
                return

    pending: list[Sequence[str]] = []
    while done < layout.after and (block := stream.readline()):
        pending += layout.rows(carefully(block))
    while block := stream.read(BLOCK) + stream.readline():
        frame = None if pending else _regular(block, layout, separator)
        if frame is None:
            rows = [*pending, *layout.rows(carefully(block))]
            frame, pending = pl.DataFrame(rows, schema, orient="row"), []
        else:
            done += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
        yield frame
    if done <= layout.after or pending:
        yield pl.DataFrame(pending, schema, orient="row")


def _regular(block: bytes, layout: Layout, separator: str) -> pl.DataFrame | None:
    """The rows of a block, if Polars is sure to read them as `Layout.rows` would.

    Polars fills short rows with nulls, and what it does with stray quotes is undefined.
    """
    import polars as pl

    block = block.rstrip(b"\r\n")
    data = np.frombuffer(block, np.uint8)
    splits = data == ord(separator)
    if separator == " " or len(layout.columns) < layout.width or not block:
        return None
    if b"\r" in block and block.count(b"\r") != block.count(b"\r\n"):
        return None
    if b'"' in block:
        quotes = data == ord('"')
        inside = np.logical_xor.accumulate(quotes)
        ends = (data == ord("\n")) | (data == ord("\r"))
        inner = ~(splits | ends | quotes)
        stray = (quotes & inside)[1:] & inner[:-1] | (quotes & ~inside)[:-1] & inner[1:]
        if inside[-1] or stray.any() or (inside & ends).any():
            return None
        splits &= ~inside
    schema = {str(place): pl.String for place in range(layout.usual)}
    try:
        # The blank first line keeps Polars from taking the block for a compressed file.
        frame = pl.read_csv(
            b"\n" + block, has_header=False, skip_lines=1, separator=separator, schema=schema
        )
    except pl.exceptions.PolarsError:
        return None
    if np.count_nonzero(splits) != frame.height * (layout.usual - 1):
        return None
    if any(series.null_count() < frame.height for series in frame[:, layout.width :]):
        return None
    frame = frame[:, : layout.width]
    last = frame.to_series(-1)
    if layout.header and (last == layout.columns[layout.width - 1]).any():
        return None
    blank = pl.all().str.strip_chars().fill_null("") == ""
    if frame[:, [-1]].select(blank.any()).item():
        frame = frame.filter(~pl.all_horizontal(blank))
    return frame
