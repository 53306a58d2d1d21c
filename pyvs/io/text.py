"""Files as text."""

from __future__ import annotations

import io
import lzma
import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import IO, Any

from pyvs.errors import InputError

_PACKED = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\x28\xb5\x2f\xfd": "zstd", b"\xfd7zXZ": "xz"}
#: How xlsx and ods files start, xls files, and Parquet files.
_BINARY = {b"PK\x03\x04": "workbook", b"\xd0\xcf\x11\xe0": "workbook", b"PAR1\x15": "parquet"}
_BLOCK = 1 << 18
#: chardet often ranks a neighbour above the commonest code page, but seldom by this factor.
#: A confidence of up to `_NOISE` is no evidence.
_WESTERN, _LEAD, _NOISE = "Windows-1252", 3, 0.004


class File:
    """A file that can be read more than once, and is unpacked as it is read."""

    def __init__(self, path: str | os.PathLike[str], encoding: str | None = None) -> None:
        self.name = "standard input" if path == "-" else os.fspath(path)
        self._given, self._codec = encoding, None
        #: A pipe is kept in memory.
        self.content: Path | bytes = Path(path)
        with self._blamed():
            if path == "-":
                self.content = _everything(sys.stdin)
            elif not Path(path).is_file():
                self.content = Path(path).read_bytes()
        with self.open() as stream:
            magic = stream.read(8)
        self._codec = next((name for mark, name in _PACKED.items() if magic.startswith(mark)), None)
        self.suffix = Path(Path(path).stem if self._codec else path).suffix.lower()
        with self.open() as stream:
            self.start = stream.read(1 << 16)
        #: Its format, if that is one of tables and is not text.
        self.binary = next((n for mark, n in _BINARY.items() if self.start.startswith(mark)), None)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes as a stream."""
        content = self.content
        with (
            self._blamed(),
            content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream,
        ):
            if self._codec is None:
                yield stream
            elif self._codec == "xz":
                with lzma.open(stream) as unpacked:
                    yield unpacked
            else:
                import pyarrow as pa

                yield io.BufferedReader(pa.CompressedInputStream(stream, self._codec))

    @cached_property
    def encoding(self) -> str:
        """The encoding that was given, unless a UTF-8 file says what it is; else chardet's."""
        if self._given and not self.start.startswith(BOM_UTF8):
            return self._given
        # chardet takes a sample. Lines of plain ASCII tell it nothing, and could fill all of it.
        lines: list[bytes] = []
        wide = self.start[:1] >= b"\xfe" or self.start[:64].count(0) > 3  # UTF-16 has no such lines
        with self.open() as stream:
            while (
                not wide
                and len(lines) < 5000
                and (block := stream.read(_BLOCK) + stream.readline())
            ):
                if not block.isascii():
                    lines += (line for line in block.splitlines(True) if not line.isascii())
        sample = self.start if wide else b"".join(lines)
        if not sample:
            return "utf-8"
        import chardet

        era = chardet.EncodingEra.MODERN_WEB
        ranked = chardet.detect_all(
            sample, ignore_threshold=True, encoding_era=era, prefer_superset=True
        )
        if (found := ranked[0]["encoding"]) is None:
            raise InputError(f"{self.name}: is not text")
        western = [r["confidence"] for r in ranked if r["encoding"] == _WESTERN]
        if western and ranked[0]["confidence"] < _LEAD * max(*western, _NOISE):
            self._require_alike(sample, found)
        return found

    def _require_alike(self, sample: bytes, encoding: str) -> None:
        """Refuse a file in which a cell would be another in the Western code page."""
        readings = (
            re.split(r"[,;\t\r\n]", sample.decode(e, "replace")) for e in (_WESTERN, encoding)
        )
        for western, other in zip(*readings, strict=False):
            if western != other:
                raise InputError(
                    f"{self.name}: cannot tell its encoding: it has {western[:60]!r} in "
                    f"{_WESTERN}, or {other[:60]!r} in {encoding}; save it as UTF-8 or, if it is "
                    "a table, give --encoding NAME (in Python, encoding=)"
                )

    @contextmanager
    def lines(self) -> Iterator[IO[str]]:
        """The text as a stream, with plain newlines."""
        with self.open() as stream:
            yield io.TextIOWrapper(stream, self.encoding)

    def text(self, most: int = -1) -> str:
        """The text, or its start."""
        with self.lines() as text:
            return text.read(most)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise InputError(
                f"{self.name}: is not all in one encoding that is known here; save it as UTF-8"
            ) from None
        except (OSError, EOFError, lzma.LZMAError) as error:
            raise InputError(f"{self.name}: {getattr(error, 'strerror', None) or error}") from None


@cache
def _everything(stdin: Any) -> bytes:
    if stdin is None or stdin.closed:
        raise OSError("is closed")
    return bytes(stdin.buffer.read())
