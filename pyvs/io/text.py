"""Files as text."""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path
from typing import IO

from pyvs.errors import InputError

_ENCODINGS = ["cp1252", "cp1250", "cp1251", "cp932", "gb18030", "cp949", "utf_16", "utf_32"]
_BLOCK = 1 << 20


class File:
    """A file that can be read more than once. A pipe or standard input is kept in memory."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.name = "standard input" if path == "-" else os.fspath(path)
        self.suffix = Path(path).suffix.lower()
        self.content: Path | bytes = Path(path)
        #: The encoding, once the file has been read as text and found not to be UTF-8.
        self.encoding: str | None = None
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

    def utf8(self) -> IO[bytes]:
        """The text as a stream of UTF-8, past any byte-order mark, whose lines end in a newline."""
        sample = self._not_utf8()
        if sample is None and (b"\n" in self.start or b"\r" not in self.start):
            stream = self._open()
            stream.seek(3 if self.start.startswith(b"\xef\xbb\xbf") else 0)
            return stream
        import tempfile

        self.encoding = self.encoding or (sample and self._detected(sample)) or None
        copy = tempfile.SpooledTemporaryFile(64 * _BLOCK)  # noqa: SIM115 (the caller closes it)
        try:
            with io.TextIOWrapper(self._open(), self.encoding or "utf-8-sig") as text:
                while block := text.read(_BLOCK):
                    copy.write(block.encode())
        except UnicodeError:
            raise self._not_text() from None
        copy.seek(0)
        return copy

    def text(self) -> str:
        """The whole text, with plain newlines."""
        with self.utf8() as stream:
            return stream.read().decode().replace("\r\n", "\n").replace("\r", "\n")

    def _not_utf8(self) -> bytes | None:
        """The first block that is not UTF-8."""
        if self.start.count(0) > len(self.start) // 8:
            return self.start
        with self._open() as stream:
            while block := stream.read(_BLOCK) + stream.readline():
                try:
                    block.isascii() or block.decode()
                except UnicodeDecodeError:
                    return self.start if self.start[:2] in (b"\xff\xfe", b"\xfe\xff") else block
        return None

    def _detected(self, sample: bytes) -> str:
        from charset_normalizer import from_bytes

        best = from_bytes(sample, cp_isolation=[*_ENCODINGS, "utf_16_le", "utf_16_be"]).best()
        if best is None:
            raise self._not_text()
        return best.encoding

    def _not_text(self) -> InputError:
        return InputError(f"{self.name}: is not text in an encoding known here; save it as UTF-8")
