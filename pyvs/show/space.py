"""A version space as text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pyvs.engines.protocol import Refusal
from pyvs.language import notation
from pyvs.terminal import WIDTH, aligned, clipped, counted, paragraph, plain, width, wrapped

if TYPE_CHECKING:
    from pyvs.language.hypothesis import Hypothesis
    from pyvs.language.table import Table
    from pyvs.space.version_space import Listing, VersionSpace

#: A space of up to this many hypotheses is listed whole: by default, and with no limit.
_WHOLE = 12, 1000


def text(space: VersionSpace, limit: int | None = 20, seconds: float | None = 5.0) -> str:
    """The status, and then S and the shortest of G or, after a collapse, the conflict."""
    lines = [f"{plain(space.target.name)} = {plain(space.positive)}: {status(space, seconds)}"]
    if (conflict := space.summary.conflict) is not None:
        return "\n".join([*lines, "", *row_lines(conflict), "", *paragraph(diagnosis(conflict))])
    if space.status == "converged":
        why = ["", *paragraph(words)] if (words := why_nothing(space)) else []
        return "\n".join(
            [*lines, "", "S = G, the concept:", *hypothesis_lines(space.specific), *why]
        )
    specific = space.some_specific(100_000 if limit is None else max(limit, 1))
    general = space.shortest_general(limit)
    lines += _boundary("S, the most specific", specific, "first")
    lines += _boundary("G, the most general", general, "shortest")
    size, listed = space.count(0), general.complete and specific.complete
    if listed and size is not None and size <= _WHOLE[limit is None]:
        bounds = {*specific.members, *general.members}
        between = sorted({*space.hypotheses()} - bounds, key=space.summary.table.sort_key)
        lines += ["", "Between them:", *hypothesis_lines(between)] if between else []
    return "\n".join(lines)


def why_nothing(space: VersionSpace) -> str:
    """A caution where the negatives leave no concept only for want of other values; else empty."""
    table = space.summary.table
    known = table.labelled(space.positive).any() or all(a.closed for a in table.attributes)
    if known or space.status != "converged":
        return ""
    return (
        "No row is positive. Nothing else fits only because no other value is known: "
        "declare the others with --domain COL=a,b,c (in Python, domains=)."
    )


def status(space: VersionSpace, seconds: float | None = 5.0) -> str:
    """Whether the space is open, converged or collapsed, and its size."""
    if space.conflict:
        return f"collapsed at row {space.conflict[-1]}, no hypothesis fits"
    size = space.count(seconds)
    why = space.uncounted and f"not counted, as {space.uncounted}"
    return f"{space.status}, {why or size_phrase(size)}"


def size_phrase(size: int | float | None) -> str:
    """`6 hypotheses fit`, or what stands in its place."""
    if size is None:
        return "the hypotheses that fit were not counted in time"
    if isinstance(size, float):
        return "infinitely many hypotheses fit"
    return counted(size, "hypothesis fits", "hypotheses fit")


def hypothesis_lines(hypotheses: Iterable[Hypothesis], indent: str = "  ") -> list[str]:
    """Each hypothesis on a line of its own, continued further in where it is long."""
    return [
        line
        for h in hypotheses
        for line in wrapped(notation.pieces(h), " and ", indent, indent + "    ")
    ]


def _boundary(title: str, listing: Listing, first: str) -> list[str]:
    if isinstance(listing, Refusal):
        return ["", *paragraph(f"{title}: none is listed, as {listing.cause}.")]
    if not listing.shortest and not listing.members:
        return ["", title + ": none is listed, as the search was cut short."]
    if not listing.complete:
        which = f"{first}; more" if listing.shortest else "shortest found in time; more may"
        title += f" (the {len(listing.members):,} {which} exist)"
    elif len(listing.members) > 1:
        title += f" ({len(listing.members):,})"
    return ["", title + ":", *hypothesis_lines(listing.members)]


def diagnosis(conflict: Table) -> str:
    """Whether a conflict is noise, or is more than one conjunction can express."""
    positive, rows = conflict.labelled(conflict.concept()), conflict.rows
    if len(conflict) == 2 and conflict.instance(0) == conflict.instance(1):
        return (
            f"{rows_phrase(rows.tolist()).capitalize()} are identical but have opposite labels. "
            "That is noise: a label is wrong, or a column that tells them apart is absent."
        )
    negatives = rows_phrase(rows[~positive].tolist(), "or")
    return (
        f"Every conjunction that covers {rows_phrase(rows[positive].tolist())} also covers "
        f"{negatives}; the conflict needs each of these rows. Unless a label is wrong, "
        "one conjunction cannot express this concept."
    )


def rows_phrase(rows: Sequence[int], word: str = "and") -> str:
    """`row 3`, or `rows 3, 5 and 7`."""
    *others, last = map(str, rows)
    return f"rows {', '.join(others)} {word} {last}" if others else f"row {last}"


def row_lines(table: Table) -> list[str]:
    """Labelled rows under their header; on their side, if that is what makes them fit."""
    assert table.target is not None
    cells = [["row", *map(clipped, [*table.index, table.target.name])]]
    for i, row in enumerate(table.rows.tolist()):
        name = str(row) if table.names is None else f"{row} ({clipped(table.names[i])})"
        cells.append([name, *map(clipped, [*table.instance(i).values(), table.label(i)])])
    lines = aligned(cells, right=[0] if table.names is None else [])
    if max(map(width, lines)) > WIDTH - 2 and len(table) < len(table.index):
        lines = aligned(zip(*cells, strict=True))
    return ["  " + line for line in lines]
