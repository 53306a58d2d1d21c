"""Whether a column holds words, codes, quantities or versions, judged from all its cells.

The evidence is a few words of each sort that the column holds. So it is small, does not depend on
how the rows were batched, and can be saved and joined to that of later rows.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from pyvs.language import forms
from pyvs.language.forms import DATE, NOT_AVAILABLE, TIME, Form

#: Whole numbers are codes if there are this few; up to `FEW` if each also occurs twice on average.
VERY_FEW, FEW = 5, 10

_PADDED = re.compile(r"[+-]?0[0-9]")
_THOUSANDS = re.compile(r"\d([,'’\s])\d{3}(?!\d)")
_ADDRESS = re.compile(r"(\d{1,3}\.){3}\d{1,3}")
#: What shows a version, or shows that a column holds none. The first that fits a word is its sign.
_SIGNS = {
    "": re.compile(r"[vV][01]"),  # values that start from v0 or v1 are more often mere names
    "small": re.compile(r"[vV]\d"),
    "whole": re.compile(r"\d+"),
    "short": re.compile(r"\d+\.\d"),
    "zero": re.compile(r"\d+\.[1-4]0"),
    "long": re.compile(r"\d+\.[1-4]\d"),
}


class Kind(NamedTuple):
    """How to read a column."""

    name: Literal["words", "codes", "quantities", "versions", "doubt"]
    form: Form = Form()
    #: Of a doubt: what is wrong, to follow the column's name.
    why: str = ""


class Habits(NamedTuple):
    """What settles how an ambiguous number or date is written."""

    #: What the user has said.
    decimal: str | None = None
    day_first: bool | None = None
    #: The decimal marks and the orders of day and month that are in use elsewhere.
    elsewhere: frozenset[str] = frozenset()
    #: Whether 1.234 is a fraction where nothing says otherwise.
    point: bool = True


class _Sort(NamedTuple):
    #: As in `Form`; or `word`, `name` for such as 007, or `blank`.
    unit: str
    #: The mark or the order that the word needs; `?` if it means something else with each.
    needs: str = ""
    whole: bool = False
    version: str = ""
    #: What may stand between its thousands.
    joint: str = ""


@dataclass(frozen=True)
class Evidence:
    """What the cells so far show of a column."""

    rows: int = 0
    #: Up to `FEW` + 1 words of each sort, in first-seen order. "" stands for missing cells.
    words: tuple[str, ...] = ()
    #: Whether rows that another kind would need have been dropped, as in a model of version 1.
    lost: bool = False

    def added(self, words: Iterable[str], rows: int, numeric: bool = False) -> Evidence:
        """The evidence after more rows. Unless `numeric`, it stops once only words are possible."""
        kept, counts = dict.fromkeys(self.words), Counter(self._sorts.values())
        for word in words if numeric or not self.settled else ():
            if word not in kept and counts[sort := _sort(word)] <= FEW:
                kept[word] = None
                counts[sort] += 1
                if not numeric and _settles(sort, counts[sort]):
                    break
        return _shared(self.rows + rows, tuple(kept), self.lost)

    def joined(self, later: Evidence) -> Evidence:
        """The evidence of these rows and then some later ones."""
        return self.added(later.words, later.rows)

    @cached_property
    def settled(self) -> bool:
        """Whether no more cells could make the column anything but words."""
        return any(_settles(*item) for item in Counter(self._sorts.values()).items())

    @cached_property
    def complete(self) -> bool:
        """Whether `words` has every spelling of the column."""
        return max(Counter(self._sorts.values()).values(), default=0) <= FEW

    @property
    def measured(self) -> bool:
        """Whether there are many numbers, which more like them could not show to be versions."""
        signs = {sort.version for sort in self._known.values()}
        unsure = signs <= _SIGNS.keys() - {""} and signs != {"whole"}
        return not self.complete and not self.wordy and not unsure

    @cached_property
    def wordy(self) -> bool:
        """Whether the column holds a word that is no quantity and no version."""
        return any(s.unit in ("word", "name") and not s.version for s in self._known.values())

    @cached_property
    def habits(self) -> set[str]:
        """The decimal marks, and the orders of day and month, that the column shows."""
        return set() if self.wordy else {s.needs for s in self._known.values()} - {"", "?"}

    def kind(self, habits: Habits, numeric: bool = False) -> Kind:
        """The kind. If the column is known to be `numeric`, only its form is in question."""
        return _kind(self, habits, numeric)

    def _decided(self, habits: Habits, numeric: bool) -> Kind:
        if self._versions and not numeric:
            return Kind("versions" if len(set(map(forms.version, self._known))) > 1 else "words")
        units = Counter(s.unit for s in self._known.values() if s.unit not in ("word", "name"))
        money = [unit for unit in units if unit and Form(unit).takes_bare]
        unit = max(money or units or [""], key=units.__getitem__)
        own = {
            word: sort
            for word, sort in self._known.items()
            if sort.unit == unit or (not sort.unit and Form(unit).read(word) is not None)
        }
        if not numeric:
            strays = [word for word in self._known if word not in own]
            numbers = sorted({word if unit else forms.amount(word) for word in own})
            named = any(sort.unit == "name" for sort in self._known.values())
            if named or len(strays) > FEW or min(len(numbers), FEW + 1) <= len(strays):
                return Kind("words")
            if unit and strays and len(numbers) <= FEW:
                return Kind("words")
            rates = unit == "%" and len(numbers) <= VERY_FEW
            if rates and (len(self.words) < self.rows or max(map(forms.amount, own)) <= FEW):
                return Kind("codes", Form(unit))
            if not unit and all(sort.whole for sort in own.values()) and self._codes(numbers):
                return Kind("words" if strays else "codes")
            if strays:
                held = {DATE: "dates", TIME: "times"}.get(unit, "numbers")
                return Kind(
                    "doubt", why=f"holds {held}, but also {strays[0]!r}; correct that or write ?"
                )
        return (_dates if unit == DATE else _amounts)(unit, own, habits)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: object) -> Evidence | None:
        match saved:
            case None:
                return None
            case {"rows": int(rows), "words": [*words], "lost": bool(lost)}:
                if all(type(word) is str for word in words):
                    return cls(rows, tuple(words), lost)
        raise ValueError("an attribute's evidence is malformed")

    @cached_property
    def _sorts(self) -> dict[str, _Sort]:
        return {word: _sort(word) for word in self.words}

    @cached_property
    def _known(self) -> dict[str, _Sort]:
        return {word: sort for word, sort in self._sorts.items() if sort.unit != "blank"}

    def _codes(self, numbers: list[Any]) -> bool:
        """Whether there are few numbers. Ages and prices have no repeats, and no even steps."""
        steps = {high - low for low, high in pairwise(numbers)}
        measured = self.rows == len(numbers) >= 4 and len(steps) > 1 and numbers[-1] > FEW
        return len(numbers) <= max(VERY_FEW, min(FEW, self.rows / 2)) and not measured

    @property
    def _versions(self) -> bool:
        signs = {sort.version for sort in self._known.values()}
        if not signs or "" in signs or {sort.unit for sort in self._known.values()} == {DATE}:
            return False
        if signs & {"sure", "named"}:
            return True
        if "zero" not in signs or not signs <= {"zero", "short", "long", "whole"}:
            return False
        # A program that prints numbers would write 3.9 and 3.1, or 3.90 and 3.10.
        known = {(w.partition(".")[0], int(w.partition(".")[2] or 0)) for w in self._known}
        zeros = [(major, n) for major, n in known if n and n % 10 == 0]
        short = {major for major, n in known if 0 < n < 10}
        beside = [m for m, n in zeros if n == 10 or {(m, n - 1), (m, n + 1)} & known]
        first, last = min(known), max(known)
        run = first[0] == last[0] and 0 < last[1] - first[1] < len(known) <= self.rows / 2
        return run or not short.isdisjoint(beside)


# The columns of a wide table often have the same evidence, which is then judged once.
_shared = lru_cache(256)(Evidence)
_kind = lru_cache(256)(Evidence._decided)


def _settles(sort: _Sort, count: int) -> bool:
    return not sort.version and (sort.unit == "name" or (sort.unit == "word" and count > FEW))


@lru_cache(1 << 12)
def _sort(word: str) -> _Sort:
    if not word or NOT_AVAILABLE.fullmatch(word):
        return _Sort("blank")
    before, digits, after = forms.parts(word)
    point, comma = forms.number(digits, "."), forms.number(digits, ",")
    value = comma if point is None else point
    sign = ""
    if forms.version(word) and not _ADDRESS.fullmatch(word) and not _PADDED.match(word):
        rest = "named" if word[1:].isdigit() else "sure" if value is None else "number"
        sign = next((sign for sign, form in _SIGNS.items() if form.fullmatch(word)), rest)
        sign = "number" if sign == "sure" and "." not in word and word[0].isdigit() else sign
    if value is not None:
        if forms.is_inexact(word, value) or _PADDED.match(word):
            return _Sort("name")
        needs = "" if point == comma else "," if point is None else "." if comma is None else "?"
        unit, whole = (before + after).strip(), value.is_integer() and needs != "?"
        joint = _THOUSANDS.search(digits)
        return _Sort(unit, needs, whole, sign, joint[1] if joint else "")
    if dates := forms.date_forms(word):
        unclear = len({form.read(word) for form in dates}) > 1
        shown = dates[0].order if len(dates) == 1 and forms.date(word, "ymd") is None else ""
        return _Sort(DATE, "?" if unclear else shown, version=sign)
    return _Sort(TIME) if forms.time(word) is not None else _Sort("word", version=sign)


def _needs(words: dict[str, _Sort]) -> dict[str, str]:
    return {sort.needs: word for word, sort in reversed(words.items()) if sort.needs}


def _amounts(unit: str, words: dict[str, _Sort], habits: Habits) -> Kind:
    needs = _needs(words)
    before, _, after = max(
        map(forms.parts, words), key=lambda p: bool(p[0] or p[2]), default=("", "", "")
    )
    marks = {habits.decimal} if habits.decimal else needs.keys() - {"?"}
    if len(marks) > 1:
        both = f"{needs['.']!r} and {needs[',']!r}"
        return Kind("doubt", why=f"mixes decimal points and commas, in {both}; use one of them")
    if not marks and (word := needs.get("?")):
        marks = {".", ","}.intersection(habits.elsewhere)
        if habits.point and ("." in word or (before in tuple("$£¥₹") and not marks)):
            marks.add(".")
        if len(marks) != 1:
            return Kind(
                "doubt",
                why=f"holds {word!r}, which may be a fraction or thousands; name the decimal "
                "mark with --decimal . or --decimal , (in Python, decimal=)",
            )
    mark = min(marks, default=".")
    joint = min({sort.joint for sort in words.values() if not unit} - {"", mark}, default="-")
    return Kind("quantities", Form(unit, before, after, mark, joint=joint))


def _dates(unit: str, words: dict[str, _Sort], habits: Habits) -> Kind:
    needs, form = _needs(words), forms.date_forms(next(iter(words)))[0]
    orders = needs.keys() - {"?"}
    if habits.day_first is not None and needs:
        orders = {"dmy" if habits.day_first else "mdy"}
    if len(orders) > 1:
        both = f"{needs['dmy']!r} and {needs['mdy']!r}"
        return Kind("doubt", why=f"has both the day and the month first, in {both}; use one order")
    if not orders and (word := needs.get("?")):
        orders = {"dmy", "mdy"}.intersection(habits.elsewhere)
        if len(orders) != 1:
            return Kind(
                "doubt",
                why=f"holds {word!r}, whose day and month cannot be told apart; give --day-first "
                "or --month-first (in Python, day_first=)",
            )
    if not orders and any(forms.date(word, "ymd") is None for word in words):
        orders = {"dmy"}  # only such as 1/1/2024, which is the same either way
    return Kind("quantities", replace(form, order=min(orders, default=form.order)))
