"""Quantities as people write them: numbers, money, percentages, dates and times; and versions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from math import inf, nan
from unicodedata import normalize

#: From here on, a float cannot tell neighbouring whole numbers apart.
EXACT = 2**53
#: Missing values in a column of quantities. In any other column they are ordinary words.
NOT_AVAILABLE = re.compile(r"na|n/a|nan|null|#n/a", re.IGNORECASE)
DATE, TIME = "date", "time"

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
_MONEY = r"[A-Z]{0,2}[$€£¥₹₩₽₺₪₫฿]|USD|EUR|GBP|JPY|CHF|CNY|INR|CAD|AUD|zł|kr|Kč|円|元"
_UNIT = re.compile(
    rf"([-+−(]?)((?:{_MONEY}|%) ?)?([-+−]?[.,]?\d[\d.,'’\s]*?(?:e[+-]\d+)?)"
    rf"(\s?(?:{_MONEY}|%))?\)?"
)
_MONTHS = "January February March April May June July August September October November December"
_MONTH = {name[:n].lower(): i for i, name in enumerate(_MONTHS.split(), 1) for n in (3, 4, 9)}
_CLOCK = r"(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d{1,9})?))?(?:\s?([ap])\.?m\.?)?"
_TIME = re.compile(_CLOCK, re.IGNORECASE)
_DATE = re.compile(
    r"(\d{4}|\d\d?|[a-z]{3,9})([-/. ])(\d\d?|[a-z]{3,9}),?\2(\d{4}|\d\d?)"
    rf"(?:(?:,? |T){_CLOCK} ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)?",
    re.IGNORECASE,
)
_EPOCH, _DAY = datetime(1970, 1, 1), timedelta(days=1)
VERSION = re.compile(
    r"v?(\d{1,9}(?:\.\d{1,9}){0,3})(?:[-.]?(dev|a|alpha|b|beta|rc)[-.]?(\d{0,9}))?", re.IGNORECASE
)


@dataclass(frozen=True)
class Form:
    """How a column writes its numbers. A date counts days from 1970, and a time minutes.

    >>> euros = Form("€", after=" €", mark=",")
    >>> euros.read("1.234,5 €"), euros.show(1234.5)
    (1234.5, '1.234,50 €')
    >>> dates = Form(DATE, order="dmy", joint="/")
    >>> dates.show(dates.read("2024-07-01") + 0.5)
    '01/07/2024 12:00'
    """

    #: `date`, `time`, `%` or a currency; "" for bare numbers.
    unit: str = ""
    before: str = ""
    after: str = ""
    #: The decimal mark, and the order of a date's fields: `ymd`, `dmy` or `mdy`.
    mark: str = "."
    order: str = "ymd"
    #: What stands between a date's fields (with a space, months have names), or between
    #: the thousands of a bare number.
    joint: str = "-"

    def ends(self, single: bool) -> tuple[float, float]:
        """The bounds that go without saying in an interval, which may be of a single value."""
        return -inf, inf

    @property
    def takes_bare(self) -> bool:
        """Whether a bare number is sure to mean the same. 0.35 could be 35%."""
        return self.unit not in (DATE, TIME, "%")

    def read(self, word: str) -> float | None:
        """The number that a word stands for, if it is of this form."""
        if self.unit == DATE:
            return date(word, self.order)
        if self.unit == TIME:
            return time(word)
        if not self.unit:
            return number(word, self.mark)
        before, digits, after = parts(word)
        value, unit = number(digits, self.mark), (before + after).strip()
        return value if unit == self.unit or (not unit and (self.takes_bare or not value)) else None

    def show(self, value: float) -> str | int | float:
        """A number as the column would have it. A bare one stays a number."""
        value = float(value)
        if self.unit == DATE:
            return self._date(value)
        if self.unit == TIME:
            return "-" * (value < 0) + _clock(timedelta(minutes=abs(value)))
        if not self.unit:
            return plain_number(value)
        from decimal import Decimal

        digits = f"{Decimal(repr(plain_number(abs(value)))):,f}"
        digits += "0" * (self.unit != "%" and digits[-2:-1] == ".")
        digits = digits if self.mark == "." else digits.translate({44: 46, 46: 44})
        return f"{'-' * (value < 0)}{self.before}{digits}{self.after}"

    def to_json(self, value: float) -> str | int | float:
        """A bound in JSON: a date in ISO form, a time as text, and an amount as a number."""
        return Form(self.unit).show(value) if self.unit in (DATE, TIME) else plain_number(value)

    def _date(self, value: float) -> str:
        at = _EPOCH + timedelta(days=min(max(value, -719_162), 2_932_896))  # years 1 to 9999
        fields = {"y": f"{at.year:04}", "m": f"{at.month:02}", "d": f"{at.day:02}"}
        if self.joint == " ":
            day = f"{at.day}{',' * (self.order == 'mdy')}"
            fields |= {"m": _MONTHS.split()[at.month - 1][:3], "d": day}
        since = at - at.replace(hour=0, minute=0, second=0, microsecond=0)
        return self.joint.join(map(fields.__getitem__, self.order)) + f" {_clock(since)}" * bool(
            since
        )


def plain_number(number: float) -> int | float:
    """A whole number without its `.0`."""
    return int(number) if float(number).is_integer() and abs(number) < 1e16 else float(number)


def number(word: str, mark: str) -> float | None:
    """The number that a word is, given the decimal mark.

    >>> number("1,234.5", "."), number("1.234,5", ","), number("1,5", ".")
    (1234.5, 1234.5, None)
    """
    if not word.isascii():
        word = normalize("NFKC", word).replace("−", "-")
    return float(word.translate(_PLAIN[mark])) if _SYNTAX[mark].fullmatch(word) else None


def parts(word: str) -> tuple[str, str, str]:
    """The unit before a number, the number with its sign, and the unit after it.

    >>> parts("($1,200)"), parts("5 %"), parts("five")
    (('$', '-1,200', ''), ('', '5', ' %'), ('', 'five', ''))
    """
    match = _UNIT.fullmatch(word)
    if not match or bool(match[2]) == bool(match[4]) or (match[1] == "(") != word.endswith(")"):
        return "", word, ""
    return match[2] or "", match[1].replace("(", "-") + match[3], match[4] or ""


def amount(word: str) -> float:
    """The number in a word, whatever its unit and its mark, or NaN."""
    digits = parts(word)[1]
    return next((v for mark in ".," if (v := number(digits, mark)) is not None), nan)


def is_quantity(word: str) -> bool:
    """Whether a word is a number, an amount, a date or a time."""
    value = amount(word)
    return value == value or time(word) is not None or bool(date_forms(word))


def is_inexact(word: str, value: float) -> bool:
    """Whether a word is a whole number, written in full, that is too long for a float."""
    return abs(value) >= EXACT and "e" not in word.lower()


def without_zero_fraction(word: str) -> str:
    """`1980` for `1980.0`, and any other word as it is."""
    return whole[1] if (whole := _WHOLE.fullmatch(word)) else word


def time(word: str) -> float | None:
    """The minutes of a time of day, or of a duration in hours and minutes."""
    since = _since(*match.groups()) if (match := _TIME.fullmatch(word)) else None
    return None if since is None else since / timedelta(minutes=1)


def date(word: str, order: str) -> float | None:
    """The days since 1970, in UTC if a zone is given. `order` matters only to such as 1/2/2024."""
    try:
        if word[4:5] == word[7:8] == "-" and word[10:11] in " T":  # the usual form, at speed
            try:
                at = datetime.fromisoformat(word)
                return (
                    (at.astimezone(UTC).replace(tzinfo=None) if at.tzinfo else at) - _EPOCH
                ) / _DAY
            except ValueError:
                pass
        if not (match := _DATE.fullmatch(word)):
            return None
        own = _order(match)
        if not own and (order == "ymd" or match[2] == " "):
            return None
        fields = dict(zip(own or order, match.group(1, 3, 4), strict=True))
        year = int(fields["y"])
        if len(fields["y"]) < 4:  # as POSIX has it; 1.2.24 is a version
            year += 1900 if year > 68 else 2000
            if len(fields["y"]) < 2 or (match[2] == "." and len("".join(fields.values())) < 6):
                return None
        at = datetime(year, _MONTH.get(fields["m"].lower()) or int(fields["m"]), int(fields["d"]))
        since = _since(*match.group(5, 6, 7, 8)) if match[5] else timedelta()
        zone = timedelta(hours=int(match[10] or 0), minutes=int(match[11] or 0))
        if since is None or since > _DAY:
            return None
        return (at - _EPOCH + since + (zone if match[9] == "-" else -zone)) / _DAY
    except (ValueError, OverflowError):
        return None


def date_forms(word: str) -> list[Form]:
    """The forms in which a word is a date: two if its day and month could change places."""
    if not (match := _DATE.fullmatch(word)):
        return []
    joint = " " if match[1].isalpha() or match[3].isalpha() else match[2]
    orders = [own] if (own := _order(match)) else ["dmy", "mdy"]
    return [Form(DATE, order=o, joint=joint) for o in orders if date(word, o) is not None]


def version(word: str) -> tuple[object, ...] | None:
    """What a version sorts by.

    >>> sorted(["3.10", "v3.9.1", "3.10rc1", "3.9"], key=version)
    ['3.9', 'v3.9.1', '3.10rc1', '3.10']
    """
    if not (match := VERSION.fullmatch(word)):
        return None
    stage = "dabrz".index((match[2] or "z")[0].lower())
    return (*[*map(int, match[1].split(".")), 0, 0, 0][:4], stage, int(match[3] or 0))


def _order(match: re.Match[str]) -> str:
    """The order of a date's fields, where its form alone shows it."""
    if match[1].isalpha():
        return "mdy"
    if len(match[1]) == 4:
        return "ymd" if match[2] != " " or match[3].isalpha() else ""
    return "dmy" if match[3].isalpha() or match[2] == "." else ""


def _since(hours: str, minutes: str, seconds: str | None, half: str | None) -> timedelta | None:
    hour = int(hours) % 12 + 12 * (half in "pP") if half else int(hours)
    if half and int(hours) > 12:
        return None
    return timedelta(hours=hour, minutes=int(minutes), seconds=float(seconds or 0))


def _clock(since: timedelta) -> str:
    hours, rest = divmod(since, timedelta(hours=1))
    text = str(rest)[2:]
    return f"{hours:02}:{text.rstrip('0') if rest.microseconds else text.removesuffix(':00')}"
