"""A repair as text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyvs.show import space
from pyvs.show.rules import STOPS
from pyvs.terminal import counted, paragraph, plain

if TYPE_CHECKING:
    from pyvs.learners.repair import Repair

#: How many suspects are shown. The JSON has them all.
_SHOWN = 20


def text(result: Repair, limit: int | None = 20, seconds: float | None = 5.0) -> str:
    """The suspects, what is proved of them, and the version space of the other rows."""
    without = "Without them, " if result.dropped[1:] else "Without it, " * len(result.dropped)
    return f"{suspects(result)}\n\n{without}{space.text(result.space, limit, seconds)}"


def suspects(result: Repair) -> str:
    """The rows that were set aside, and what is proved of them."""
    if not (dropped := result.dropped):
        return _title(result)
    lines = [_title(result), "", *space.row_lines(result.table.take(result.places[:_SHOWN]))]
    if len(dropped) > _SHOWN:
        lines.append(f"  and {len(dropped) - _SHOWN:,} more; --json lists them all")
    return "\n".join([*lines, "", *paragraph(verdict(result))])


def brief(result: Repair) -> str:
    """The repair in one line, with no space."""
    if not result.dropped:
        return _title(result)
    proof = "proved the fewest" if result.optimal else "not proved the fewest"
    return f"{_title(result)} ({_rows(result.dropped)}); {proof}"


def _title(result: Repair) -> str:
    table = result.table
    assert table.target
    concept = plain(f"{table.target.name} = {table.positive}")
    if not result.dropped:
        return f"{concept}: a concept fits every row, so none is set aside."
    return f"{concept}: set aside {len(result.dropped):,} of {counted(len(table), 'row')}"


def verdict(result: Repair) -> str:
    """Whether the repair is the smallest, whether it is the only one, and whether it is apt."""
    why = STOPS.get(result.stopped or "")
    sentences, scope = [], ""
    if result.strict:
        names, scope = ", ".join(map(plain, result.strict)), " on those terms"
        sentences.append(
            f"A missing value of {names} was not taken to fit a condition, since the smallest "
            "repair would then be for a concept that most of its positives only might meet."
        )
    if result.optimal:
        sentences.append(f"It is proved that no smaller repair exists{scope}.")
    else:
        sentences.append(f"Not proved the fewest, as {why}: at least {result.bound:,} must go.")
    if result.alternative is not None:
        ours, theirs = set(result.dropped), set(result.alternative)
        swap = f"{_rows(sorted(theirs - ours))} in place of {_rows(sorted(ours - theirs))}"
        sentences.append(f"Another is as small: it sets aside {swap}.")
    elif result.optimal:
        sentences.append(f"Another may be as small: {why}." if why else "No other is as small.")
    if result.rules_suit_better:
        sentences.append("With so many suspects, several rules may suit better: try pyvs rules.")
    return " ".join(sentences)


def _rows(rows: Sequence[int]) -> str:
    if len(rows) <= 6:
        return space.rows_phrase(rows)
    return f"rows {', '.join(map(str, rows[:5]))} and {len(rows) - 5:,} more"
