"""Cells that pyarrow holds: those of CSV and Parquet files, and of its own tables.

`pyarrow.array` and `to_numpy` import pandas, which takes longer than most files take to read.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from pyvs.errors import InputError
from pyvs.io.tables.cells import Cells, Coded, Floats, Places, first_seen
from pyvs.io.tables.source import Batch
from pyvs.language.forms import EXACT, NOT_AVAILABLE, Form
from pyvs.language.kinds import Codes

_FRACTIONS = {"": "", ",": "(,[0-9]+)?", ".": r"(\.[0-9]+)?([eE][+-]?[0-9]{1,2})?"}


class ArrowCells(Cells):
    """The cells of a chunked array."""

    def __init__(self, array: Any) -> None:
        self._array, self._plain = array, dict[str, Floats | None]()
        self._amounts: dict[Form, Floats | None] = {}
        self._encoded = pa.types.is_dictionary(array.type)
        self.typed = pa.types.is_integer(array.type) or pa.types.is_floating(array.type)
        if self.typed and array.type.bit_width < 64 and pa.types.is_floating(array.type):
            self._array = array.cast("float32").cast("string").cast("float64")  # 0.1 stays 0.1

    def __len__(self) -> int:
        return len(self._array)

    def take(self, which: Places) -> Cells:
        if isinstance(which, slice):
            return ArrowCells(self._array[which])
        if not self.typed:
            return Coded(self.words[:-1], self.places[which])
        places = pa.py_buffer(np.ascontiguousarray(which, np.int64))
        indices = pa.Array.from_buffers(pa.int64(), len(which), [None, places])
        return ArrowCells(self._array.take(indices))

    def factorize(self) -> tuple[Sequence[object], Codes]:
        array = self._array
        if array.null_count == len(array):
            return [], np.full(len(array), -1, np.int8)
        long = array.type == pa.string() and len(array) > 2000 and not array.null_count
        if long and (found := _compared(array)):
            return found
        try:
            whole = (array if self._encoded else array.dictionary_encode()).combine_chunks()
        except pa.ArrowNotImplementedError:
            raise InputError(f"its cells are of the type {array.type}, not single values") from None
        places = _numpy(whole.indices, -1)
        if self._encoded:  # a stored dictionary may be in any order, and hold values not in use
            used = first_seen(places, len(whole.dictionary))
            if not np.array_equal(used, np.arange(len(whole.dictionary))):
                return Coded(whole.dictionary.to_pylist(), places).factorize()
        return whole.dictionary.to_pylist(), places

    def plain(self, mark: str) -> Floats | None:
        mark = "" if self._plain.get("") is not None else mark  # whole numbers suit either mark
        if mark not in self._plain:
            self._plain[mark] = self._numbers(mark)
        return self._plain[mark]

    def amounts(self, form: Form) -> Floats | None:
        array, unit = self._array, form.before + form.after
        if form not in self._amounts and unit and _is_long_text(array):
            import pyarrow.compute as pc

            array, self._amounts[form] = array.cast("large_string"), None
            group = ",."[form.mark == ","]
            whole = rf"(0|[1-9][0-9]{{0,11}}|[1-9][0-9]{{0,2}}([{group}][0-9]{{3}}){{1,3}})"
            amount = rf"^-?\Q{form.before}\E{whole}([{form.mark}][0-9]+)?\Q{form.after}\E$"
            if pc.all(pc.match_substring_regex(array, amount)).as_py():
                for old, new in (unit, ""), (group, ""), (",", "."):
                    array = pc.replace_substring(array, old, new)
                self._amounts[form] = _numpy(array.cast("float64").combine_chunks(), np.nan)
        return self._amounts.get(form)

    def _numbers(self, mark: str) -> Floats | None:
        array = self._array
        if _is_long_text(array):
            import pyarrow.compute as pc

            array = array.cast("large_string")
            number = rf"-?(0|[1-9][0-9]{{0,14}}){_FRACTIONS[mark]}"
            blank = rf"\?|(?i:{NOT_AVAILABLE.pattern})|"
            if not pc.all(pc.match_substring_regex(array, f"^{number}$")).as_py():
                if not pc.all(pc.match_substring_regex(array, f"^ *({number}|{blank}) *$")).as_py():
                    return None
                array = pc.replace_substring_regex(pc.ascii_trim(array, " "), f"^({blank})$", "nan")
            array = pc.replace_substring(array, ",", ".") if mark == "," else array
        elif not self.typed or not len(array):
            return None
        numbers: Floats = _numpy(array.cast("float64", safe=False).combine_chunks(), np.nan)
        return (
            None if pa.types.is_integer(array.type) and (abs(numbers) >= EXACT).any() else numbers
        )


def _is_long_text(array: Any) -> bool:
    """Whether there are many strings. Those in a small dictionary are quicker to read as words."""
    kind, size = array.type, len(array)
    if pa.types.is_dictionary(kind) and 4 * sum(len(c.dictionary) for c in array.chunks) > size:
        kind = kind.value_type
    return kind in (pa.string(), pa.large_string(), pa.string_view()) and size > 500


def are_few(words: Collection[str]) -> bool:
    """Whether words are so few and short that comparing them as numbers is quicker than hashing."""
    return len(words) <= 8 and all(len(word.encode()) < 8 for word in words)


def _compared(array: Any) -> tuple[list[str], Codes] | None:
    """The words and each cell's place, if the first cells show all of them and they are few."""
    words = list(dict.fromkeys(array[:64].to_pylist()))
    if not are_few(words):
        return None
    array = array.combine_chunks()
    _, ends, text = array.buffers()
    ends = np.frombuffer(ends, np.int32)[array.offset : array.offset + len(array) + 1]
    sizes = ends[1:] - ends[:-1]
    if not 0 < (most := int(sizes.max())) < 8:
        return None
    if sizes.min() == most and most in (1, 2, 4):
        keys = np.frombuffer(text, f"u{most}", len(array), ends[0])
    else:  # a key is the bytes from a cell's start, less those of later cells, and then its size
        padded = bytes(memoryview(text)) + bytes(8)
        keys = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))[ends[:-1]]
        shifts = sizes.astype(np.uint8)
        keys <<= 64 - 8 * shifts
        keys |= shifts
    places = np.full(len(array), -1, np.int8)
    for place, key in enumerate(dict.fromkeys(keys[:64].tolist()), 1):
        places += (keys == key).view(np.int8) * np.int8(place)
    return (words, places) if places.min() >= 0 else None


def _numpy(array: Any, null: float) -> Any:
    """An array of numbers, with something in place of its nulls."""
    kind = "f" if pa.types.is_floating(array.type) else "i"
    if pa.types.is_unsigned_integer(array.type):
        array = array.cast("int64")
    valid, data = array.buffers()
    some = slice(array.offset, array.offset + len(array))
    numbers = np.frombuffer(data, f"{kind}{array.type.byte_width}", some.stop)[some]
    if not array.null_count:
        return numbers
    return np.where(
        np.unpackbits(np.frombuffer(valid, np.uint8), bitorder="little")[some], numbers, null
    )


def copied(data: bytes) -> Any:
    """Bytes in Arrow's own memory. If its threads drop Python's as Python exits, that aborts."""
    stream = pa.BufferOutputStream()
    stream.write(data)
    return stream.getvalue()


def batch_of(table: Any, wanted: Sequence[int]) -> Batch:
    """A table whose columns are the wanted ones, in their order."""
    return Batch(table.num_rows, dict(zip(wanted, map(ArrowCells, table.columns), strict=True)))
