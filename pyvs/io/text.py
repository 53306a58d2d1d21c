"""Files as text."""

from __future__ import annotations

import io
import os
import sys
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from pyvs.errors import InputError

UTF8 = "utf-8-sig"
_ENCODINGS = [
    *("utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gb18030", "cp949"),
]
_BLOCK = 1 << 20


class File:
    """A file that can be read more than once. A pipe or standard input is kept in memory."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = "standard input" if path == "-" else os.fspath(path)
        self.suffix = Path(path).suffix.lower()
        self.content: Path | bytes = Path(path)
        try:
            if path == "-":
                self.content = sys.stdin.buffer.read()
            elif not Path(path).is_file():
                self.content = Path(path).read_bytes()
            with self._open() as stream:
                self.start = stream.read(1 << 16)
                self.size = stream.seek(0, os.SEEK_END)
        except (OSError, ValueError) as error:
            raise InputError(f"{self.name}: {getattr(error, 'strerror', error)}") from None

    def _open(self) -> IO[bytes]:
        content = self.content
        return content.open("rb") if isinstance(content, Path) else io.BytesIO(content)

    @cached_property
    def encoding(self) -> str:
        """The encoding: UTF-8 if the whole file is."""
        sample = self._not_utf8()
        if sample is None:
            return UTF8
        from charset_normalizer import from_bytes

        # A few accents fit several code pages about equally well; the Western one is the likeliest.
        best = max(
            from_bytes(sample, cp_isolation=_ENCODINGS),
            key=lambda m: m.coherence - m.chaos + 0.08 * ("cp1252" in m.could_be_from_charset),
            default=None,
        )
        if best is None:
            raise self._not_text()
        return "cp1252" if "cp1252" in best.could_be_from_charset else best.encoding

    @contextmanager
    def lines(self) -> Iterator[IO[str]]:
        """The text as a stream, with plain newlines."""
        try:
            with io.TextIOWrapper(self._open(), self.encoding) as text:
                yield text
        except UnicodeError:
            raise self._not_text() from None

    def text(self, most: int = -1) -> str:
        """The text, or its start."""
        with self.lines() as text:
            return text.read(most)

    @contextmanager
    def utf8(self) -> Iterator[IO[bytes]]:
        """The text as a stream of UTF-8, with no byte-order mark, whose lines end in a newline."""
        if self.encoding == UTF8 and b"\n" in self.start:
            with self._open() as stream:
                stream.seek(len(BOM_UTF8) if self.start.startswith(BOM_UTF8) else 0)
                yield stream
            return
        from tempfile import SpooledTemporaryFile

        with SpooledTemporaryFile(64 * _BLOCK) as copy:
            with self.lines() as text:
                while block := text.read(_BLOCK):
                    copy.write(block.encode())
            copy.seek(0)
            yield copy

    def _not_utf8(self) -> bytes | None:
        """A sample that shows the encoding, unless that is UTF-8."""
        if self.start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or self.start[:64].count(0) > 3:
            return self.start
        with self._open() as stream:
            while block := stream.read(_BLOCK) + stream.readline():
                try:
                    block.isascii() or block.decode()
                except UnicodeDecodeError:
                    return b"\n".join(line for line in block.splitlines() if not line.isascii())
        return None

    def _not_text(self) -> InputError:
        return InputError(f"{self.name}: is not text in an encoding known here; save it as UTF-8")
