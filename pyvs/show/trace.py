"""A trace as text."""

from __future__ import annotations

from collections.abc import Iterator

from pyvs.show import story
from pyvs.show.space import size_phrase
from pyvs.space.trace import MOST_STEPS, Step, Trace
from pyvs.space.version_space import Listing
from pyvs.terminal import counted, paragraph, plain, wrapped

#: About how many candidates are listed for one row.
_CANDIDATES = 80


def text(trace: Trace) -> str:
    """Each row, what it strikes out and why, and the boundaries after it."""
    lines = [f"Candidate elimination for {plain(story.concept(trace.space))}"]
    for scene in story.scenes(trace, MOST_STEPS):
        lines += ["", *(_events(scene, scene.step) if scene.step else ["Before any row"])]
        if scene.changes or not scene.step:
            lines += _members(scene.specific, "  S: ", "     ")
            lines += _members(scene.general, "  G: ", "     ")
        if scene.step or not trace.table.unlisted:
            lines += paragraph(_size(scene.size), "  ", "      ")
    if omissions := " ".join(story.omissions(trace, MOST_STEPS)):
        lines += ["", *paragraph(omissions)]
    return "\n".join(lines)


def _events(scene: story.Scene, step: Step) -> Iterator[str]:
    cells = [f"{name} = {plain(value)}" for name, value in step.instance.items()]
    if len(cells) > story.CONDITIONS:
        cells[story.CONDITIONS :] = [f"and {counted(len(cells) - story.CONDITIONS, 'more column')}"]
    yield plain(f"{story.heading(scene)}: {scene.space.target.name} = {step.label}")
    yield from wrapped(cells, ", ", "    ", "    ")
    if not scene.changes:
        yield from paragraph(story.idle(step), "  ", "      ")
    for passage in story.told(scene, _CANDIDATES):
        yield from _passage(passage)


def _passage(passage: story.Passage) -> Iterator[str]:
    subject = []
    if passage.member is not None:
        *first, last = story.conditions(passage.member)
        subject = [f"In {passage.boundary},", *(f"{piece} and" for piece in first), last]
    yield from wrapped([*subject, *passage.words.split(" ")], " ", "  ", "      ")
    for heading, _, hypotheses in passage.lists:
        yield f"    {heading}:"
        yield from _members(Listing(hypotheses, True), "      * ", "      * ")


def _members(listing: Listing, first: str, others: str) -> Iterator[str]:
    if not listing.members:
        yield first + "empty"
    for i, member in enumerate(listing.members[: story.MEMBERS]):
        start = others if i else first
        yield from wrapped(story.conditions(member), " and ", start, " " * (len(start) + 4))
    if more := story.more(listing, story.MEMBERS):
        yield " " * len(first) + more


def _size(size: int | float | None) -> str:
    if size == 0:
        return "No hypothesis fits: the space has collapsed."
    return size_phrase(size).capitalize() + (": S and G have met." if size == 1 else ".")
