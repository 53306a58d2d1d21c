"""Columns that only number the rows."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pyvs.language.spelling import fold

#: The rows that the question is judged from.
ROWS = 1000

_ID_NAME = re.compile(
    r"id|idx|index|#|row|nro|nr|no|n[°º]|s[lr]?\W*no|serial|ex|example|instance|ejemplo|voorbeeld"
    r"|(row|example|instance|sample|case|serial|record)[\W_]*(id|no|nr|num|number|#)"
)
#: Names that often number the rows, but can be a real attribute's.
_LOOSE_NAME = re.compile(r"day|d[ií]a|dag|num|number|sample|case|record|obs|.*[\W_]id")
_NUMBERED = re.compile(r"(\D*)([0-9]{1,18})(?:[.,]0+)?")


def is_index(name: str) -> bool:
    """Whether a first column is named as the index of a saved frame is."""
    return name in ("", "Unnamed: 0")


def may_number_rows(name: str, first: bool) -> bool:
    """Whether a column, which may be the first of the attributes, is worth the test."""
    return first or _ID_NAME.fullmatch(fold(name).rstrip(".")) is not None


def numbers_rows(name: str | None, words: Sequence[str], rows: Sequence[int]) -> bool:
    """Whether a column, with no name if the file has no header, only numbers these rows."""
    matches = [match for word in words if (match := _NUMBERED.fullmatch(word))]
    numbers = [int(match[2]) for match in matches]
    if len(set(numbers)) < len(words) or len({fold(match[1]) for match in matches}) != 1:
        return False
    counts = {row - number for row, number in zip(rows, numbers, strict=True)} in ({0}, {1})
    folded = fold(name or "").rstrip(".")
    if _ID_NAME.fullmatch(folded):
        run = max(numbers) - min(numbers) < len(numbers)  # perhaps shuffled, or a later part
        return counts or run or folded == "id" or (len(numbers) >= 10 and folded != "index")
    loose = _LOOSE_NAME.fullmatch(folded) is not None or (name or "").endswith(("Id", "ID"))
    if matches[0][1]:
        return counts and len(numbers) >= (2 if loose else 5)
    return counts and len(numbers) >= 8 and (loose or name is None)
