"""Small pieces of terminal text that every display shares."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import repeat

WIDTH = 80

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def plain(value: object) -> str:
    """A user's text on one line, with control characters spelled out so that none acts."""
    text = "?" if value is None else str(value)
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def clipped(value: object, most: int = 40) -> str:
    """A user's text as a cell of a table. A long one loses its middle."""
    text = plain(value)
    return text if len(text) <= most else f"{text[: most - 13]}...{text[-10:]}"


def width(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import width as columns

    return columns(text)


def aligned(rows: Iterable[Sequence[object]], right: Iterable[int] = ()) -> list[str]:
    """Rows as lines with their cells in columns; those listed in `right` are flush right."""
    flush_right, columns = set(right), []
    for i, cells in enumerate(zip(*rows, strict=True)):
        texts = list(map(plain, cells))
        sizes: Iterable[int]
        if "".join(texts).isascii():
            sizes = repeat(max(map(len, texts)))
        else:
            widest = max(map(width, texts))
            sizes = (widest + len(text) - width(text) for text in texts)
        columns.append(map(str.rjust if i in flush_right else str.ljust, texts, sizes))
    return [line.rstrip() for line in map("  ".join, zip(*columns, strict=True))]


def wrapped(pieces: Iterable[str], separator: str, first: str = "", rest: str = "") -> list[str]:
    """Pieces joined into lines that fit the width where they can. Only a long text is broken."""
    lines: list[str] = []
    for piece in map(plain, pieces):
        if not lines:
            lines.append(first + piece)
        elif width(lines[-1] + separator + piece) + len(separator.rstrip()) <= WIDTH:
            lines[-1] += separator + piece
        else:
            lines[-1] += separator.rstrip()
            lines.append(rest + piece)
        if len(piece) > 2 * WIDTH:
            lines[-1:] = textwrap.wrap(lines[-1], WIDTH, subsequent_indent=rest)
    return lines


def paragraph(text: str, first: str = "", rest: str = "") -> list[str]:
    """Sentences as lines that fit the width."""
    return wrapped(text.split(" "), " ", first, rest)


def percent(part: float, digits: int = 0) -> str:
    """A share with at least these decimals, and more if it would only seem to be 0% or 100%.

    >>> percent(0.5), percent(0.9996), percent(1, 1)
    ('50%', '99.96%', '100.0%')
    """
    digits = max(digits, 0 < part < 0.1)
    while 0 < part < 1 and not 0 < round(100 * part, digits) < 100:
        digits += 1
    return f"{part:.{digits:d}%}"


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """`1 row`, `1,200 rows`."""
    noun = singular if number == 1 else plural or singular + "s"
    return f"{figure(number)} {noun}"


def figure(number: int) -> str:
    """A count in full, or rounded where it has over 60 digits."""
    if number < 10**60:
        return f"{number:,}"
    from decimal import Decimal

    return f"about {Decimal(number):.2e}".replace("+", "")
