"""Numbers as people write them, with a decimal point or a decimal comma."""

from __future__ import annotations

import re
from unicodedata import normalize

#: From here on, a float cannot tell neighbouring whole numbers apart.
EXACT = 2**53
#: Missing values in a column of numbers. In any other column they are ordinary words.
NOT_AVAILABLE = re.compile(r"na|n/a|nan|null|#n/a", re.IGNORECASE)

_SYNTAX = {
    mark: re.compile(
        rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+)(?:[{mark}][0-9]*)?"
        rf"|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = {
    mark: str.maketrans({mark: ".", other: None, " ": None, "'": None, "’": None})
    for mark, other in (".,", ",.")
}
_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))[.,]0{1,2}")


def number(word: str, mark: str) -> float | None:
    """The number that a word is, given the decimal mark.

    >>> number("1,234.5", "."), number("1.234,5", ","), number("1,5", ".")
    (1234.5, 1234.5, None)
    """
    if not word.isascii():
        word = normalize("NFKC", word).replace("−", "-")
    return float(word.translate(_PLAIN[mark])) if _SYNTAX[mark].fullmatch(word) else None


def is_number(word: str) -> bool:
    """Whether a word is a number with either mark."""
    return number(word, ".") is not None or number(word, ",") is not None


def is_inexact(word: str, value: float) -> bool:
    """Whether a word is a whole number, written in full, that is too long for a float."""
    return abs(value) >= EXACT and "e" not in word.lower()


def without_zero_fraction(word: str) -> str:
    """`1980` for `1980.0`, and any other word as it is."""
    return whole[1] if (whole := _WHOLE.fullmatch(word)) else word
