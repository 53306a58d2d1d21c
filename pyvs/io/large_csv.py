"""Large files of separated values. Polars reads each block that is regular, and `csv` the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO

import numpy as np
import polars as pl
from numpy.typing import NDArray

from pyvs.io.delimited import split_lines
from pyvs.io.layout import Layout, Line
from pyvs.io.polars_cells import PolarsCells
from pyvs.io.source import Batch
from pyvs.io.text import File

#: The bytes in one block.
BLOCK = 16 << 20

_NEWLINE, _RETURN, _QUOTE = b'\n\r"'


def large_batches(
    file: File, layout: Layout, separator: str, wanted: Sequence[int], several: bool
) -> Iterator[Batch]:
    """The data rows: a batch for each block, or one for all."""
    places = list(layout.columns)
    with file.utf8() as stream:
        frames = _Blocks(stream, layout, separator).frames()
        for frame in frames if several else [pl.concat(frames, rechunk=False)]:
            yield Batch(frame.height, {i: PolarsCells(frame.to_series(places[i])) for i in wanted})


class _Blocks:
    def __init__(self, stream: IO[bytes], layout: Layout, separator: str) -> None:
        self._stream, self._layout, self._separator = stream, layout, separator
        self._lines_read = 0

    def frames(self) -> Iterator[pl.DataFrame]:
        """At least one frame, each with a column for every cell of a row."""
        stream, layout = self._stream, self._layout
        rows: list[Sequence[str]] = []
        while self._lines_read < layout.after and (line := stream.readline()):
            rows += layout.rows(self._lines(line))
        block = self._block()
        while True:
            frame = None if rows else self._regular(block)
            if frame is None:
                rows += layout.rows(self._lines(block))
                frame, rows = pl.DataFrame(rows, _schema(layout.width), orient="row"), []
            yield frame
            if not (block := self._block()):
                return

    def _block(self) -> bytes:
        return self._stream.read(BLOCK) + self._stream.readline()

    def _lines(self, block: bytes) -> Iterator[Line]:
        """The rows that start in a block. The last may go on in the stream."""
        end = self._lines_read + len(block.splitlines())

        def text() -> Iterator[str]:
            nonlocal end
            for piece in chain([block], self._stream):
                lines = piece.splitlines()  # a lone carriage return ends a line too
                end += 0 if piece is block else len(lines)
                for line in lines:
                    self._lines_read += 1
                    yield line.decode() + "\n"

        for line in split_lines(self._layout.name, text(), self._separator, self._lines_read):
            yield line
            if self._lines_read == end:
                return

    def _regular(self, block: bytes) -> pl.DataFrame | None:
        """The rows of a block, if Polars is sure to read them as `Layout.rows` would.

        Polars fills short rows with nulls, and what it does with stray quotes is undefined.
        """
        layout, separator = self._layout, self._separator
        body = block.rstrip(b"\r\n") if block.endswith((b"\n\n", b"\n\r\n")) else block
        if separator == " " or len(layout.columns) < layout.width or not body:
            return None
        data = np.frombuffer(body, np.uint8)
        if _RETURN in body and ((data[:-1] == _RETURN) & (data[1:] != _NEWLINE)).any():
            return None
        quoted = _quoted(data, ord(separator)) if _QUOTE in body else np.False_
        if quoted is None:
            return None
        try:
            schema = _schema(layout.usual)
            frame = pl.read_csv(body, has_header=False, separator=separator, schema=schema)
        except (pl.exceptions.PolarsError, OSError):
            return None
        if frame.to_series(-1).null_count():
            splits = np.count_nonzero((data == ord(separator)) & ~quoted)
            if splits != frame.height * (layout.usual - 1):
                return None
        if any(series.null_count() < frame.height for series in frame[:, layout.width :]):
            return None
        frame = frame[:, : layout.width]
        last = frame.to_series(-1)
        if layout.header and (last == layout.columns[layout.width - 1]).any():
            return None  # it may be the header again
        self._lines_read += frame.height + max(len(block[len(body) :].splitlines()) - 1, 0)
        if last.null_count() or (last < "!").any():
            return frame.filter(pl.any_horizontal(pl.all().str.strip_chars() != ""))
        return frame


def _quoted(data: NDArray[np.uint8], separator: int) -> NDArray[np.bool_] | None:
    """For each byte, whether it is in quotes; None unless those enclose whole cells of one line."""
    quotes = data == _QUOTE
    inside = np.logical_xor.accumulate(quotes)
    ends = (data == _NEWLINE) | (data == _RETURN)
    text = ~((data == separator) | ends | quotes)
    stray = (quotes & inside)[1:] & text[:-1] | (quotes & ~inside)[:-1] & text[1:]
    return None if inside[-1] or stray.any() or (inside & ends).any() else inside


def _schema(width: int) -> dict[str, type[pl.String]]:
    return {str(place): pl.String for place in range(width)}
