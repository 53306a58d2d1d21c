"""A rule set as text."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from typing import TYPE_CHECKING

from pyvs.learners.sets import MOST_LISTED
from pyvs.terminal import aligned, counted, paragraph, percent, plain, width, wrapped

if TYPE_CHECKING:
    from pyvs.language.hypothesis import Hypothesis
    from pyvs.learners.rules import RuleSet

#: Why a search did not finish, by its `stopped`.
STOPS = {"time": "the search ran out of its budget", "interrupt": "the search was interrupted"}
RISKS = "Risks, where a class is far commoner than elsewhere but is not predicted:"
#: How many classes are named in a sentence.
_NAMED = 10


def text(result: RuleSet) -> str:
    """The rules in order, each with its record; the risks; and what kind of fit they are."""
    lines = [plain(": ".join(title(result))), ""]
    if result.rules:
        cells: list[list[object]] = [["rule", "covers", "errors", "then"]]
        for number, rule in enumerate(result.rules, 1):
            cells.append([number, f"{rule.covers:,}", f"{rule.errors:,}", rule.label])
        cells.append(["else", "", "", result.default])
        lines += _listed(cells, [0, 1, 2], (rule.hypothesis for rule in result.rules))
    else:
        lines.append(f"Every row is given {plain(result.default)}.")
    if result.risks:
        hypotheses = (risk.hypothesis for risk in result.risks)
        lines += ["", RISKS, "", *_listed(risk_cells(result), range(1, 6), hypotheses)]
    for words in filter(None, (found(result), verdict(result))):
        lines += ["", *paragraph(words)]
    return "\n".join(lines)


def title(result: RuleSet) -> tuple[str, str]:
    """What the rules are for, and their size."""
    subject = result.target.name + (f" = {result.positive}" if result.positive else "")
    size = f"{counted(len(result.rules), 'rule')}, {counted(result.conditions, 'condition')}"
    return subject, size


def risk_cells(result: RuleSet) -> list[list[object]]:
    """A header, and each risk's class and figures."""
    cells: list[list[object]] = [["class", "covers", "rate", "elsewhere", "overall", "share"]]
    for risk in result.risks:
        parts = risk.rate, risk.elsewhere, risk.base_rate, risk.share
        cells.append([risk.label, f"{risk.covers:,}", *map(percent, parts)])
    return cells


def found(result: RuleSet) -> str:
    """How much of each class the rules find, the least first, and what to try if it is none."""
    classes = sorted((c for c in result.classes if c.rows), key=lambda c: c.found / c.rows)
    if not classes:
        return ""
    parts = [
        f"{plain(label)}, {hits:,} of {rows:,} ({percent(hits / rows)})"
        for label, rows, hits in classes[:_NAMED]
    ]
    if len(classes) > _NAMED:
        parts.append(f"and no less of {len(classes) - _NAMED:,} more, which --json lists")
    said = f"Found of each class: {'; '.join(parts)}."
    label, rows, hits = classes[0]
    if hits or result.stopped or result.exact:
        return said
    said += f" No {plain(label)} row is found."
    if any(risk.label == label for risk in result.risks):
        return said + (
            "" if result.weights else " To predict it where it is a risk, try --balanced."
        )
    advice = f"more rows than its {rows:,}, other columns, or --exact, which fits even chance"
    return f"{said} Try {'' if result.weights else '--balanced, '}{advice}."


def _listed(
    cells: list[list[object]], right: Iterable[int], hypotheses: Iterable[Hypothesis]
) -> list[str]:
    """Cells in columns, with a hypothesis after each line but the header."""
    header, *starts = aligned(([*row, "if"] for row in cells), right)
    lines = [header]
    for start, hypothesis in zip_longest(starts, hypotheses):
        start = start.removesuffix("if")
        if hypothesis is None:
            lines.append(start.rstrip())
        else:
            conditions = hypothesis.conditions() or [str(hypothesis)]
            lines += wrapped(conditions, " and ", start, " " * (width(start) + 2))
    return lines


def verdict(result: RuleSet) -> str:
    """Whether the rules are exact or brief, what is proved, and which classes are unfinished."""
    if result.positive is not None or not (labels := result.unfinished):
        return _fit(result)
    names = ", ".join(map(plain, labels[:_NAMED]))
    if len(labels) > _NAMED:
        names += f" and {len(labels) - _NAMED:,} more, which --json lists"
    classes = counted(len(result.target.values), "class", "classes")
    said = f"{_fit(result)} Not finished for {len(labels):,} of {classes}: {names}."
    bare = len(set(labels) - {rule.label for rule in result.rules})
    return f"{said} There is no rule yet for {bare:,} of them." if bare else said


def _fit(result: RuleSet) -> str:
    rows = counted(result.rows, "row")
    wrong = f"{result.errors:,} of {rows} wrong ({percent(result.errors / max(1, result.rows))})"
    why = STOPS.get(result.stopped or "")
    if not result.exact:
        if why:
            return f"Unfinished: {why}. These rules, the best so far, get {wrong}."
        if not result.rules:
            return f"No rule saves more errors than chance would. The default gets {wrong}."
        if not result.errors:  # as in a model of format version 1
            return f"The rules fit all {rows}."
        return f"Brief: errors were traded for fewer conditions. The rules get {wrong}."
    fit = f"Exact: the rules fit {'the' if result.rows == 1 else 'all'} {rows}."
    if result.errors:
        fit = f"Exact but for rows that no rule can tell from another class's: {wrong}."
    if result.optimal:
        but = "" if result.all_sets else f", but for sets on columns of over {MOST_LISTED} values"
        return f"{fit} It is proved that no such rules have fewer conditions{but}."
    if why:
        least = f"; at least {result.bound:,} are needed" if (result.bound or 0) > 1 else ""
        return f"{fit} Not proved the fewest conditions, as {why}{least}."
    return f"{fit} Not proved the fewest conditions; --exact searches for those."
