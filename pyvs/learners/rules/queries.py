"""A rule set as a SQL expression, and as a string for `DataFrame.query`.

Names are compared as the readers compare them: as text, without the spaces around it and, unless
the column keeps its case, in lower case.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pyvs.language.forms import DATE, NOT_AVAILABLE, TIME, VERSION
from pyvs.language.hypothesis import Hypothesis, Interval
from pyvs.language.kinds import Attribute
from pyvs.language.taxonomy import Taxonomy
from pyvs.learners.rules.cells import Bounds, Names, Versions, cell_test, versions

if TYPE_CHECKING:
    from pyvs.learners.rules.ruleset import RuleSet

#: The text of a missing value, where it was not loaded as one.
_BLANKS = "", "?"
#: The same among quantities and versions.
_ABSENT = *_BLANKS, *NOT_AVAILABLE.pattern.split("|")
#: How frames and databases may write a truth value.
_TRUTHS = ("true", "1", "1.0"), ("false", "0", "0.0")


class _Dialect(ABC):
    casts_anything = False

    def __init__(self, attributes: Iterable[Attribute]) -> None:
        self._attributes = {attribute.name: attribute for attribute in attributes}

    def conditions(self, hypothesis: Hypothesis) -> Iterator[str]:
        """Each is false, or in SQL null, of a missing value."""
        for name, constraint in hypothesis.items():
            attribute, column = self._attributes[name], self.column(name)
            match cell_test(attribute, constraint):
                case Bounds(bounds):
                    dated = attribute.form.unit in (DATE, TIME)
                    value = column if dated else self.number(column, _marks(attribute))
                    yield from (f"{value} {sign} {bound!r}" for sign, bound in bounds.items())
                    # SQLite casts text that is no number to 0.
                    if (
                        dated
                        or not bounds
                        or (self.casts_anything and Interval.from_json(bounds).holds(0))
                    ):
                        yield self.among(column, _ABSENT, excluded=True, folded=True)
                case Versions(bounds, names):
                    yield self.between(column, bounds, names)
                case Names(names, excluded):
                    names = _below(attribute.taxonomy, names[0]) if attribute.taxonomy else names
                    folded = getattr(attribute, "case", "auto") != "keep"
                    spellings = _spellings([*names, *(_BLANKS if excluded else ())], folded)
                    yield self.among(column, spellings, excluded, folded)

    @abstractmethod
    def column(self, name: str) -> str: ...

    @abstractmethod
    def number(self, column: str, marks: Mapping[str, str]) -> str: ...

    @abstractmethod
    def among(self, column: str, names: Sequence[str], excluded: bool, folded: bool) -> str: ...

    @abstractmethod
    def between(self, column: str, bounds: Mapping[str, Any], seen: Sequence[str]) -> str: ...


class _Sql(_Dialect):
    casts_anything = True

    def column(self, name: str) -> str:
        return '"' + name.replace('"', '""') + '"'

    def number(self, column: str, marks: Mapping[str, str]) -> str:
        column = f"CAST({column} AS VARCHAR)" if marks else column
        for old, new in marks.items():
            column = f"REPLACE({column}, {_text(old)}, {_text(new)})"
        return f"CAST({column} AS DOUBLE PRECISION)"

    def among(self, column: str, names: Sequence[str], excluded: bool, folded: bool) -> str:
        typed = names == _ABSENT or any(name.lstrip("-")[:1].isdigit() for name in names)
        text = f"TRIM(CAST({column} AS VARCHAR))" if typed else f"TRIM({column})"
        # Databases differ in which letters they lower, so each lowers the others for itself.
        texts = [f"LOWER({_text(n)})" if folded and not n.isascii() else _text(n) for n in names]
        test = f"{'NOT IN' if excluded else 'IN'} ({', '.join(texts)})"
        test = f"= {texts[0]}" if len(texts) == 1 and not excluded else test
        return f"LOWER({text}) {test}" if folded else f"{text} {test}"

    def between(self, column: str, bounds: Mapping[str, Any], seen: Sequence[str]) -> str:
        return self.among(column, _spellings(seen, True), excluded=False, folded=True)


class _Pandas(_Dialect):
    def column(self, name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def number(self, column: str, marks: Mapping[str, str]) -> str:
        if marks:
            steps = "".join(f".str.replace({old!r}, {new!r})" for old, new in marks.items())
            return f"{column}.astype('string'){steps}.astype('Float64')"
        return f"{column}.astype('float')"

    def among(self, column: str, names: Sequence[str], excluded: bool, folded: bool) -> str:
        text = f"{column}.astype('string')" + ".fillna('')" * excluded + ".str.strip()"
        names = list(dict.fromkeys(name.lower() for name in names)) if folded else list(names)
        listed = repr(names).replace("`", r"\x60")  # pandas would take it for a column's quote
        return f"{'~' * excluded}{text}{'.str.lower()' * folded}.isin({listed})"

    def between(self, column: str, bounds: Mapping[str, Any], seen: Sequence[str]) -> str:
        # A key starts with a digit, so by default it lies between "0" and ":", and no word does.
        low, high = (_key(*bounds[s]) if s in bounds else end for s, end in _KEY_ENDS.items())
        return f"{_replaced(column, _TO_KEY)}.between({low!r}, {high!r})"


_KEY_ENDS = {">=": "0", "<=": ":"}
#: These turn a version into text that sorts as it does, with nine digits for each number.
_TO_KEY = {
    "dev": "_",
    r"^v?(\d+)\.?(\d*)\.?(\d*)\.?(\d*)[-.]?([_abr]?)\D*(\d*)$": r"0\1.0\2.0\3.0\4\5z0\6",
    r"(\d+)": r"00000000\1",
    r"\d*(\d{9})": r"\1",
}


def _key(*key: int) -> str:
    *numbers, stage, last = key
    return ".".join(f"{n:09}" for n in numbers) + "_abr"[stage : stage + 1] + f"z{last:09}"


def _replaced(column: str, patterns: Mapping[str, str]) -> str:
    steps = (f".str.replace({old!r}, {new!r}, regex=True)" for old, new in patterns.items())
    return f"{column}.astype('string').fillna('').str.strip().str.lower()" + "".join(steps)


def sql(rules: RuleSet) -> str:
    """A CASE expression whose value is the label."""
    dialect, default = _Sql(rules.attributes), _text(rules.default)
    cases = [
        f"  WHEN {dialect.among(dialect.column(a.name), known, excluded=True, folded=True)}"
        "\n  THEN NULL /* SQL cannot order a version that training never saw; pyvs predict can */"
        for a in rules.attributes
        if versions(a) and (known := [*_spellings(versions(a), True), *_ABSENT])
    ]
    cases += [
        "  WHEN "
        + ("\n   AND ".join(dialect.conditions(rule.hypothesis)) or "1 = 1")
        + f"\n  THEN {_text(rule.label)}"
        for rule in rules.rules
    ]
    return "\n".join(
        ["CASE", *(cases or [f"  WHEN 1 = 0 THEN {default}"]), f"  ELSE {default}", "END"]
    )


def pandas_query(rules: RuleSet, label: str) -> str:
    """A condition that holds of the rows that get this label."""
    dialect, query = _Pandas(rules.attributes), "" if rules.default == label else None
    # From the last rule back. The empty string holds of every row, and None of none.
    for wanted, run in groupby(reversed(rules.rules), lambda rule: rule.label == label):
        if query == ("" if wanted else None):
            continue
        each = (" & ".join(f"({c})" for c in dialect.conditions(r.hypothesis)) for r in run)
        met = _any([test or _EVERY_ROW for test in each][::-1])
        # A nullable column compares as NA, which stays NA when it is negated.
        met = met if wanted else f"~({met}).fillna(False)"
        query = f"({met}) {'|' if wanted else '&'} ({query})" if query else met
    query = f"~{_EVERY_ROW}" if query is None else query or _EVERY_ROW
    for attribute in filter(versions, rules.attributes):
        rest = _replaced(dialect.column(attribute.name), {f"^{VERSION.pattern}$": ""})
        # `index` raises an error that names any text which is no version.
        query = f"({rest}.map({list(_ABSENT)!r}.index) >= 0) & ({query})"
    return query


_EVERY_ROW = "(index.isna() | index.notna())"


def _any(tests: list[str]) -> str:
    """A disjunction, nested evenly: pandas recurses on each operator."""
    if len(tests) == 1:
        return tests[0]
    if len(tests) <= 8:
        return " | ".join(f"({test})" for test in tests)
    half = len(tests) // 2
    return f"({_any(tests[:half])}) | ({_any(tests[half:])})"


def _marks(attribute: Attribute) -> dict[str, str]:
    """What to replace in a number that was loaded as text, such as `$1,200.50` or `1 200,5`."""
    form = attribute.form
    marks = {old: "" for old in (form.unit, form.joint) if old not in ("", "-")}
    return marks | ({",": "."} if form.mark == "," else {",": ""} if form.unit else {})


def _below(taxonomy: Taxonomy, node: str) -> tuple[str, ...]:
    return tuple(name for name, under in taxonomy.above(taxonomy.nodes, [node]).items() if under)


def _spellings(names: Iterable[str], folded: bool) -> list[str]:
    """Each name, and the other texts that a typed column may give for it."""
    texts = []
    for name in names:
        texts.append(name.lower() if folded and name.isascii() else name)
        if name.removeprefix("-").isdecimal() and name == str(int(name)):
            texts.append(name + ".0")
        for truth in _TRUTHS:
            if name.lower() in truth:
                texts += truth if folded else (truth[0].title(), *truth)
    return list(dict.fromkeys(texts))


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
