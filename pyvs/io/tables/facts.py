"""Reads back the Prolog facts that `facts_out` writes. They are parsed, and never run."""

from __future__ import annotations

import re
from typing import Any

from pyvs.errors import InputError, LimitError
from pyvs.io.facts_out import RULES
from pyvs.io.prolog_text import Compound, Term, clauses
from pyvs.io.tables.source import Source
from pyvs.language.evidence import Evidence, Habits
from pyvs.language.forms import Form, number

MOST_SKIPPED_ROWS = 10_000_000

_FORMS = (
    "attribute(Name, Kind), target(Name, Kind), positive(Label), keep_case(Name), "
    "generalizes(Name, Specific, General) and row(Number, Values, Label)"
)


def facts_source(name: str, text: str) -> Source:
    """The table that the facts describe."""
    facts = _Facts()
    # The rules that pyvs wrote are passed over, however an editor has spaced them since.
    own_rules = r"\s+".join(map(re.escape, RULES.split()))
    text = re.sub(own_rules, lambda match: "\n" * match[0].count("\n"), text)
    for term, line in clauses(text, name):
        try:
            facts.add(term)
        except InputError as error:
            raise type(error)(f"{name}, line {line}: {error}") from None
    if facts.target is None:
        raise InputError(f"{name} has no fact target(Name, Kind), as `pyvs export` writes")
    if strays := facts.edges.keys() - facts.options["taxonomies"].keys():
        raise InputError(f"{name}: {min(strays)} has edges, but its kind is not a taxonomy")
    columns = [*facts.attributes, facts.target]
    for i, form in ((i, facts.forms[c]) for i, c in enumerate(columns) if c in facts.forms):
        for row in facts.rows:
            row[i] = row[i] if (n := number(row[i], ".")) is None else str(form.show(n))
    source = Source.of_rows(name, columns, facts.rows)
    source.declared = facts.options | {"target": facts.target, "positive": facts.positive}
    return source


class _Facts:
    """What the facts so far have said."""

    def __init__(self) -> None:
        self.attributes: list[str] = []
        self.target: str | None = None
        self.positive: str | None = None
        #: The table options that name columns.
        self.options: Any = {key: [] for key in ("nominal", "numeric", "sets", "keep_case")}
        self.options |= {key: {} for key in ("domains", "orders", "taxonomies")}
        self.forms: dict[str, Form] = {}
        self.edges: dict[str, list[tuple[str, str]]] = {}
        #: Each row's values and label. A number that is skipped is a row with no label.
        self.rows: list[list[str]] = []
        self._skipped = 0

    def add(self, fact: Term) -> None:
        match fact:
            case Compound("row", (int(number), list(values), label)):
                self._add_row(number, [*map(_word, values), _word(label)])
            case Compound("generalizes", (name, specific, general)):
                self.edges.setdefault(_word(name), []).append((_word(specific), _word(general)))
            case Compound("attribute", (name, kind)) if not self.rows:
                self.attributes.append(self._declare(_word(name), kind))
            case Compound("target", (name, kind)) if self.target is None:
                self.target = self._declare(_word(name), kind)
            case Compound("positive", (label,)) if self.positive is None:
                self.positive = _word(label)
            case Compound("written", (name, _, str(example))):
                self.forms[_word(name)] = Evidence(1, (example,)).kind(Habits(), True).form
            case Compound("keep_case", (name,)):
                self.options["keep_case"].append(_word(name))
            case _:
                raise InputError(
                    f"this fact has no place in a table. A table has {_FORMS}, with one target, "
                    "at most one positive label, and the attributes before the rows. "
                    "For a taxonomy, use --taxonomy COL=FILE"
                )

    def _declare(self, name: str, kind: Term) -> str:
        match kind:
            case "nominal" | "numeric":
                self.options[kind].append(name)
            case list(values):
                self.options["domains"][name] = list(map(_word, values))
            case Compound("sets", (list(values),)):
                self.options["domains"][name] = list(map(_word, values))
                self.options["sets"].append(name)
            case Compound("ordered", (list(values),)):
                self.options["orders"][name] = list(map(_word, values))
            case Compound("between", (int(low), int(high))):
                self.options["domains"][name] = range(low, high + 1)
            case Compound("taxonomy", (Compound("generalizes", (owner,)),)):
                self.options["taxonomies"][name] = self.edges.setdefault(_word(owner), [])
            case _:
                raise InputError(
                    f"the kind of {name} must be nominal, numeric, a list of values, "
                    "sets(Values), ordered(Values), "
                    "between(Low, High) or taxonomy(generalizes(Name))"
                )
        return name

    def _add_row(self, number: int, cells: list[str]) -> None:
        if len(cells) - 1 != len(self.attributes):
            raise InputError(
                f"the row has {len(cells) - 1} values, for {len(self.attributes)} attributes"
            )
        if (gap := number - 1 - len(self.rows)) < 0:
            raise InputError(f"row numbers must rise from 1, so this one cannot be {number}")
        self._skipped += gap
        if self._skipped > MOST_SKIPPED_ROWS:
            raise LimitError(f"the row numbers skip over {MOST_SKIPPED_ROWS:,} rows")
        if gap:
            self.rows += [[""] * len(cells)] * gap
        self.rows.append(cells)


def _word(term: Term) -> str:
    if isinstance(term, (str, int, float)):
        return str(term)
    raise InputError("a value must be an atom or a number; put it in single quotes")
