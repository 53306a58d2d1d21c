"""Bitsets: as Python integers, as NumPy words, and as tables for mapping one to another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Words: TypeAlias = NDArray[np.uint64]
Scalar = TypeVar("Scalar", bound=np.generic)

CACHE_BYTES = 1 << 17

#: For each bit of a byte, a table that translates the byte to that bit's digit.
_DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Columns(dict[int, int]):
    """Bitsets transposed on demand: maps a bit to the bitset of the rows that have it."""

    def __init__(self, rows: Sequence[int], width: int) -> None:
        self._stride = (width + 7) // 8
        self._bytes = b"".join([row.to_bytes(self._stride, "little") for row in reversed(rows)])

    def __missing__(self, bit: int) -> int:
        digits = self._bytes[bit >> 3 :: self._stride].translate(_DIGIT[bit & 7])
        column = self[bit] = int(digits or b"0", 2)
        return column


def bitset(flags: NDArray[np.bool_]) -> int:
    """The places that are flagged."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def flagged(bits: int, size: int) -> NDArray[np.bool_]:
    """The inverse of `bitset`."""
    packed = np.frombuffer(bits.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


def first(bits: int) -> int:
    """The lowest place in a set that is not empty."""
    return (bits & -bits).bit_length() - 1


def places(bits: int) -> Iterator[int]:
    """The places in a set, rising."""
    while bits:
        yield first(bits)
        bits &= bits - 1


def key(bitset: int) -> bytes:
    """A bitset as a dictionary's key. As integers, all with one bit set share 61 hashes."""
    return bitset.to_bytes(bitset.bit_length() // 8 + 1)


def words(bitsets: Iterable[int], width: int) -> Words:
    """A row of words for each bitset of at most `width` bits."""
    count = max(1, -(-width // 64))
    packed = b"".join([bitset.to_bytes(8 * count, "little") for bitset in bitsets])
    return np.frombuffer(packed, np.uint64).reshape(-1, count)


def unpack(rows: Words, width: int | None = None) -> NDArray[np.bool_]:
    """A row of flags for each row of words."""
    octets = np.ascontiguousarray(rows).view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=width, bitorder="little").view(np.bool_)


def pack(flags: NDArray[np.bool_]) -> Words:
    """A row of words for each row of flags."""
    rows, width = flags.shape
    octets = np.zeros((rows, 8 * max(1, -(-width // 64))), np.uint8)
    octets[:, : -(-width // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return octets.view(np.uint64)


def nonempty(rows: Words) -> NDArray[np.bool_]:
    """Which rows have a bit set. NumPy's `any` is slow along short rows."""
    if rows.shape[1] > 16:
        return np.asarray(rows.any(axis=1))
    return np.asarray(reduce(np.bitwise_or, rows.T) != 0)


def rows_at(table: NDArray[Scalar], places: NDArray[np.integer]) -> NDArray[Scalar]:
    """`table[places]`, but several times faster for short rows."""
    return table.take(places, axis=0)


def rising(numbers: NDArray[Scalar]) -> NDArray[Scalar]:
    """The distinct numbers. Asked for no more, `np.unique` hashes, and takes 20 times as long."""
    return np.unique(numbers, return_counts=True)[0]


def slices(count: int, row_bytes: int) -> Iterator[slice]:
    """Cuts `count` rows into runs that fit the processor's cache."""
    step = max(1, CACHE_BYTES // max(1, row_bytes))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


class Fold:
    """Maps many bitsets at once, each to the union (or the sum) of the rows that its bits select.

    This is the method of the Four Russians: one table, and one look-up, for each eight rows.
    """

    def __init__(self, rows: NDArray[Any], combine: np.ufunc = np.bitwise_or) -> None:
        runs = np.zeros((-(-len(rows) // 8), 8, rows.shape[1]), rows.dtype)
        runs.reshape(-1, rows.shape[1])[: len(rows)] = rows
        self._used = np.flatnonzero(runs.any(axis=(1, 2))).tolist()
        runs = runs[self._used]
        self._combine = combine
        self._tables = np.zeros((len(runs), 256, rows.shape[1]), rows.dtype)
        for bit in range(8):
            lower, upper = self._tables[:, : 1 << bit], self._tables[:, 1 << bit : 2 << bit]
            combine(lower, runs[:, bit, None], out=upper)

    def __call__(self, bitsets: Words) -> NDArray[Any]:
        octets = bitsets.view(np.uint8)
        total = np.zeros((len(bitsets), self._tables.shape[2]), self._tables.dtype)
        for some in slices(len(total), total[:1].nbytes):
            part = total[some]
            for run, table in zip(self._used, self._tables, strict=True):
                self._combine(part, rows_at(table, octets[some, run]), out=part)
        return total
