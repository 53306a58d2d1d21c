"""A trace as text."""

from __future__ import annotations

from collections.abc import Iterator

from pyvs.language.hypothesis import Hypothesis
from pyvs.show import story
from pyvs.show.space import size_phrase
from pyvs.show.terminal import counted, plain, wrapped
from pyvs.space.trace import MOST_STEPS, Step, Trace
from pyvs.space.version_space import Listing

#: How many of the members that one row takes from the boundaries are followed.
_CHANGES = 8


def text(trace: Trace) -> str:
    """Each row, what it strikes out and why, and the boundaries after it."""
    lines = [f"Candidate elimination for {plain(story.concept(trace.space))}"]
    for scene in story.scenes(trace, MOST_STEPS):
        lines += ["", *(_events(scene, scene.step) if scene.step else ["Before any row"])]
        if scene.changes or not scene.step:
            lines += _members(scene.specific, "  S: ", "     ")
            lines += _members(scene.general, "  G: ", "     ")
        lines += _sentence(_size(scene.size), "  ")
    if omissions := " ".join(story.omissions(trace, MOST_STEPS)):
        lines += ["", *_sentence(omissions, "")]
    return "\n".join(lines)


def _events(scene: story.Scene, step: Step) -> Iterator[str]:
    cells = [f"{name} = {plain(value)}" for name, value in step.instance.items()]
    if len(cells) > story.CONDITIONS:
        cells[story.CONDITIONS :] = [f"and {counted(len(cells) - story.CONDITIONS, 'more column')}"]
    yield plain(f"{story.heading(scene)}: {scene.space.target.name} = {step.label}")
    yield from wrapped(cells, ", ", "    ", "    ")
    if not scene.changes:
        yield from _sentence(story.idle(step), "  ")
    for change in scene.changes[:_CHANGES]:
        yield from _change(change, step.positive)
    if (left := len(scene.changes) - _CHANGES) > 0:
        yield f"  The same goes for {counted(left, 'more member')}; --json lists them all."


def _change(change: story.Change, positive: bool) -> Iterator[str]:
    happening = story.happening(change, positive)
    if change.alone:
        yield from _sentence(f"{change.boundary} {happening}", "  ")
    else:
        *first, last = story.conditions(change.member)
        pieces = [f"In {change.boundary},", *(f"{piece} and" for piece in first), last]
        yield from wrapped([*pieces, *happening.split(" ")], " ", "  ", "      ")
    if change.alone and list(change.tried) == ["kept"]:
        return  # they are the new boundary, which comes next
    for fate, candidates in change.tried.items():
        yield f"    {story.outcome(fate, change.boundary, len(candidates))}:"
        mark = "      * " if fate == "kept" else "      x "
        yield from _members(Listing(candidates, True), mark, mark)


def _members(listing: Listing, first: str, others: str) -> Iterator[str]:
    if not listing.members:
        yield first + "empty"
    for i, member in enumerate(listing.members[: story.MEMBERS]):
        yield from _hypothesis(member, others if i else first)
    if more := story.more(listing, story.MEMBERS):
        yield " " * len(first) + more


def _hypothesis(hypothesis: Hypothesis, start: str) -> list[str]:
    return wrapped(story.conditions(hypothesis), " and ", start, " " * (len(start) + 4))


def _size(size: int | float | None) -> str:
    if size == 0:
        return "No hypothesis fits: the space has collapsed."
    return size_phrase(size).capitalize() + (": S and G have met." if size == 1 else ".")


def _sentence(sentence: str, indent: str) -> list[str]:
    return wrapped(sentence.split(" "), " ", indent, indent * 3)
