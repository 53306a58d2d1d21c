"""A trace as scenes, in the words that the terminal, the diagrams and the report all use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from pyvs import clock
from pyvs.language import notation
from pyvs.language.hypothesis import ANYTHING, NOTHING, Hypothesis
from pyvs.show.space import rows_phrase
from pyvs.space.trace import EVERY_ROW, Step, Trace
from pyvs.space.version_space import Listing, VersionSpace
from pyvs.terminal import counted, figure

if TYPE_CHECKING:
    from pyvs.engines.protocol import Fate
    from pyvs.language.table import Table

#: How many members of a boundary are listed, and how many of a hypothesis's conditions.
MEMBERS = 20
CONDITIONS = 24

QUALITY = {"G": "general", "S": "specific"}

#: Why a candidate is struck out, said of one and of several.
_REASONS = {
    "covers_negative": ("still covers this negative", "still cover this negative"),
    "not_above_s": ("misses an earlier positive", "miss an earlier positive"),
    "not_below_g": ("covers an earlier negative", "cover an earlier negative"),
    "redundant": ("is no more {} than another in {}", "are no more {} than another in {}"),
}


class Change(NamedTuple):
    """A member that a row took from a boundary, and what was tried in its place."""

    boundary: Literal["S", "G"]
    member: Hypothesis
    #: Whether it was the boundary's only member.
    alone: bool
    #: The candidates by fate, those that are kept first. Empty if the member is just struck out.
    tried: dict[Fate, list[Hypothesis]]


class Passage(NamedTuple):
    """A sentence about a boundary, and the lists that go with it."""

    boundary: str
    #: The member that the sentence is about, if `words` do not begin with their own subject.
    member: Hypothesis | None
    words: str
    #: Each list's heading, whether its hypotheses are kept, and those.
    lists: list[tuple[str, bool, list[Hypothesis]]]


class Scene(NamedTuple):
    """A version space at one moment."""

    space: VersionSpace
    specific: Listing
    general: Listing
    size: int | float | None
    #: The examples to mark: the first `seen` are taught, and the rest are still to come.
    examples: Table
    seen: int
    #: Whether rows that change nothing are left out of the examples.
    abridged: bool
    step: Step | None = None
    changes: Sequence[Change] = ()


def still(space: VersionSpace, table: Table | None = None) -> Scene:
    """A space as it stands. `table` is its rows, if they are at hand."""
    examples = table if table is not None and len(table) <= EVERY_ROW else space.summary.table
    with clock.share(1 / 2):
        boundaries = space.some_specific(MEMBERS), space.shortest_general(MEMBERS)
    with clock.share(1 / 2):
        size = space.size
    abridged = examples is not table and len(examples) < space.rows
    return Scene(space, *boundaries, size, examples, len(examples), abridged)


def scenes(trace: Trace, most: int) -> Iterator[Scene]:
    """The start, and then at most `most` steps: see `omissions`."""
    table, steps = trace.table, trace.steps
    examples = table.take(table.rows.searchsorted([step.row for step in steps]))
    abridged = len(table) > EVERY_ROW
    start = [NOTHING], [ANYTHING]
    first, last = Listing(start[0], True), Listing(start[1], True)
    yield Scene(trace.start, first, last, trace.start.size, examples, 0, abridged)
    skipped = _skipped(trace, most)
    for i, step in enumerate(steps):
        if i not in skipped:
            before = (steps[i - 1].specific, steps[i - 1].general) if i else start
            changes = list(_changes(step, *before, table.index))
            now = Listing(step.specific, True), Listing(step.general, True)
            yield Scene(step.space, *now, step.size, examples, i + 1, abridged, step, changes)


def _skipped(trace: Trace, most: int) -> range:
    """The places of the steps that do not fit: the beginning and the end say the most."""
    return range(most - most // 3, len(trace) - most // 3)


def _changes(
    step: Step, specific: list[Hypothesis], general: list[Hypothesis], ranks: dict[str, int]
) -> Iterator[Change]:
    fates = ["kept", *_REASONS]
    tried: dict[tuple[str, Hypothesis], dict[Fate, list[Hypothesis]]] = {}
    # Engines give candidates in any order.
    for candidate in sorted(
        (c for c in step.candidates if c.hypothesis != c.source),
        key=lambda c: (fates.index(c.fate), _differing(c[1], c.source, ranks), str(c[1])),
    ):
        by_fate = tried.setdefault((candidate.boundary, candidate.source), {})
        by_fate.setdefault(candidate.fate, []).append(candidate.hypothesis)
    sides: list[tuple[Literal["S", "G"], list[Hypothesis], set[Hypothesis]]]
    sides = [("S", specific, set(step.specific)), ("G", general, set(step.general))]
    # The book's order: strike from one boundary, then move the other.
    for boundary, before, now in reversed(sides) if step.positive else sides:
        for member in before:
            if member not in now:
                yield Change(boundary, member, len(before) == 1, tried.get((boundary, member), {}))


def _differing(hypothesis: Hypothesis, source: Hypothesis, ranks: dict[str, int]) -> list[int]:
    return [ranks[name] for name, value in hypothesis.items() if source.get(name) != value]


def relaxed(change: Change) -> list[str]:
    """The attributes whose conditions in a member of S did not hold of the row."""
    tried = [h for hypotheses in change.tried.values() for h in hypotheses][:1]
    return [name for name, value in change.member.items() for h in tried if h.get(name) != value]


def fault(positive: bool, number: int = 1) -> str:
    """What is wrong with the members that a row takes from a boundary."""
    if positive:
        return "misses this positive" if number == 1 else "miss this positive"
    return "covers this negative" if number == 1 else "cover this negative"


def told(scene: Scene, budget: int) -> Iterator[Passage]:
    """A scene's changes in words. Members are followed until `budget` candidates are listed."""
    assert scene.step
    positive = scene.step.positive
    for (side, replaced), group in groupby(scene.changes, lambda c: (c.boundary, bool(c.tried))):
        changes = list(group)
        if not replaced and len(changes) > 1:
            words = f"{len(changes):,} members of {side} {fault(positive, 2)}."
            yield Passage(side, None, words, [("Struck out", False, [c.member for c in changes])])
            continue
        listed = 0
        for i, change in enumerate(changes):
            listed += sum(map(len, change.tried.values())) + 2
            if i and listed > budget:
                words = f"The same goes for {counted(len(changes) - i, 'more member')} of {side}."
                yield Passage(side, None, words, [])
                break
            yield _passage(change, positive)


def _passage(change: Change, positive: bool) -> Passage:
    side, words = change.boundary, _happening(change, positive)
    lists = [
        (_outcome(fate, side, len(hs)), fate == "kept", hs) for fate, hs in change.tried.items()
    ]
    if not change.alone:
        return Passage(side, change.member, words, lists)
    # Where all are kept they are the new boundary, which is listed anyway.
    return Passage(side, None, f"{side} {words}", [] if [*change.tried] == ["kept"] else lists)


def _happening(change: Change, positive: bool) -> str:
    if not change.tried:
        return f"{fault(positive)}, so it is struck out."
    if change.boundary == "G":
        return f"{fault(positive)}, so it is made more specific."
    names = relaxed(change) if len(change.member) > 1 else []
    if len(names) > 6:
        names = [*names[:5], f"{len(names) - 5:,} other attributes"]
    where = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"{fault(positive)}, so it is made more general{' in ' * bool(where)}{where}."


def reason(fate: Fate, boundary: str, number: int) -> str:
    """Why some candidates are struck out, as a predicate: `miss an earlier positive`."""
    return _REASONS[fate][number != 1].format(QUALITY[boundary], boundary)


def _outcome(fate: Fate, boundary: str, number: int) -> str:
    if fate == "kept":
        return f"Kept in {boundary}"
    return f"Struck out, as {'it' if number == 1 else 'they'} {reason(fate, boundary, number)}"


def heading(scene: Scene) -> str:
    """`Row 2 is negative`, with the row's name if it has one."""
    assert scene.step
    names = scene.examples.names
    name = "" if names is None or not names[scene.seen - 1] else f" ({names[scene.seen - 1]})"
    return f"Row {scene.step.row}{name} is {'positive' if scene.step.positive else 'negative'}"


def idle(step: Step) -> str:
    """Why a row changes nothing."""
    if step.positive:
        return "Every hypothesis covers it already, so nothing changes."
    return "No hypothesis covers it, so nothing changes."


def omissions(trace: Trace, most: int) -> Iterator[str]:
    """A sentence for each kind of row that `scenes` leaves out."""
    rows, steps = counted(len(trace.table), "row"), trace.steps
    if len(trace.table) > EVERY_ROW:
        yield f"Of {rows}, only those that change the space are shown."
        if len(steps) > 1 and steps[0].row > trace.table.rows[0]:
            yield "The first positive is taken first, which does not affect the result."
    if skipped := _skipped(trace, most):
        ends = rows_phrase([steps[skipped.start - 1].row, steps[skipped.stop].row])
        yield f"To keep this short, it leaves out {counted(len(skipped), 'step')} between {ends}."
    if steps and not steps[-1].specific and steps[-1].row < trace.table.rows[-1]:
        yield f"The steps end at row {steps[-1].row}, where the space collapses."
    if trace.stopped:
        yield f"The steps end early, as {trace.stopped}. The verdict is that of all {rows}."


def conditions(hypothesis: Hypothesis, most: int = CONDITIONS) -> list[str]:
    """The pieces that `and` joins into a hypothesis. The last may count those left out."""
    pieces = notation.pieces(hypothesis)
    if len(pieces) <= most:
        return pieces
    return [*pieces[: most - 1], f"{len(pieces) - most + 1:,} more conditions"]


def legend() -> str:
    """What the places of a vector stand for, if vectors are the notation."""
    return (names := notation.legend()) and f"A vector lists {names}."


def more(listing: Listing, shown: int) -> str:
    """What to say after the first members of a list; nothing if they are all of it."""
    if not listing.complete:
        exist = "more exist" if listing.shortest else "more may exist"
        return exist if listing.members else "not listed in time"
    left = len(listing.members) - shown
    return f"and {left:,} more" if left > 0 else ""


def concept(space: VersionSpace) -> str:
    """`reaction = yes`."""
    return f"{space.target.name} = {space.positive}"


def short(size: int, places: int = 12) -> str:
    """A count for a picture: rounded if it has more digits than there are places.

    >>> short(1200), short(3**100)
    ('1,200', '5.2×10⁴⁷')
    """
    if size < 10**places:
        return figure(size)
    digits, power = f"{Decimal(size):.1e}".split("e+")
    return f"{digits}×10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
