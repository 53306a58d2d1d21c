"""Rows, hypotheses and steps as HTML, for the report and for notebooks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import islice
from typing import TYPE_CHECKING

from pyvs.language.hypothesis import Hypothesis
from pyvs.show import diagram, story
from pyvs.show.diagram.drawing import Picture, clipped, escaped
from pyvs.show.fits import UNFINISHED, heading
from pyvs.show.space import size_phrase
from pyvs.space.version_space import Listing
from pyvs.terminal import counted, plain, width

if TYPE_CHECKING:
    from pyvs.language.table import Instance, Table
    from pyvs.learners.fits import Fits
    from pyvs.space.trace import Step

#: How many rows of a table are shown, and the width in columns past which a word may be broken.
_ROWS, _WORD = 30, 14
#: The columns of text that fit on a phone, and in half of a page.
_PHONE, _HALF = 52, 72


def asset(name: str) -> str:
    """A style sheet or script of this package."""
    return files(__package__).joinpath(name).read_text("utf-8")


def value(text: object) -> str:
    """A user's name or value."""
    return escaped(text if text is None else clipped(str(text)))


def sentence(text: str, kind: str = "") -> str:
    """A paragraph of plain text."""
    return f'<p class="{kind}">{escaped(text)}</p>' if kind else f"<p>{escaped(text)}</p>"


def hypothesis(member: Hypothesis, most: int = story.CONDITIONS) -> str:
    """Conditions joined by `and`."""
    if story.legend():
        return f"<span>{escaped(clipped(story.conditions(member)[0], 2000))}</span>"
    if not member:
        return f"<i>{member}</i>"
    return " <small>and</small> ".join(
        f"<span>{value(c)}</span>" for c in story.conditions(member, most)
    )


def members(listing: Listing, kind: str, most: int = story.MEMBERS) -> str:
    """The first hypotheses of a list (fewer if they are long), and how many more there are."""
    longest = max([1, *map(len, listing.members[:most])])
    shown = listing.members[: min(most, max(6 * most // longest, 2))]
    item = "<li><del>{}</del></li>" if "struck" in kind else "<li>{}</li>"
    items = [item.format(hypothesis(h)) for h in shown]
    if more := story.more(listing, len(shown)) or ("" if shown else "empty"):
        items.append(f'<li class="more">{more}</li>')
    return f'<ul class="{kind}">{"".join(items)}</ul>'


def boundaries(scene: story.Scene, most: int = story.MEMBERS) -> str:
    """S and G, as lists."""
    sides = [("G", scene.general), ("S", scene.specific)]
    if scene.size == 1:
        sides = [("S = G", scene.specific)]
    rows = (f"<dt>{side}</dt><dd>{members(own, 'members', most)}</dd>" for side, own in sides)
    return f'<dl class="boundaries">{"".join(rows)}</dl>'


def fits(found: Fits) -> Iterator[str]:
    """Each change after which a collapsed space would fit, with its S."""
    for fit in found.found:
        side = "S = G" if fit.space.status == "converged" else "S"
        own = members(fit.space.some_specific(3), "members")
        yield f"<h3>{escaped(heading(fit))}</h3>"
        yield f'<dl class="boundaries"><dt>{side}</dt><dd>{own}</dd></dl>'
    if not found.complete:
        yield sentence(UNFINISHED, "note")


def grid(header: Iterable[object], rows: Iterable[str]) -> str:
    """A table with these column names, from rows of HTML."""
    names = "".join(_cell("th", name) for name in header)
    table = f"<table><thead><tr>{names}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return f'<div class="scroll">{table}</div>'


def _cell(tag: str, text: object, column: str | None = None) -> str:
    long = ' class="long"' * any(width(word) > _WORD for word in plain(text).split())
    name = "" if column is None else f' data-name="{value(column)}"'
    return f"<{tag}{long}{name}>{value(text)}</{tag}>"


def instance(values: Instance, label: tuple[str, str] | None = None) -> str:
    """One row, as cells that wrap; of a very wide one, the first. `label` has the target's name."""
    cells = list(islice(values.items(), story.CONDITIONS))
    if left := len(values) - len(cells):
        cells.append(("and", counted(left, "more column")))
    cells += [label] if label else []
    html = "".join(
        f"<div><dt>{value(name)}</dt><dd>{value(cell)}</dd></div>" for name, cell in cells
    )
    return f'<dl class="instance{" labelled" * bool(label)}">{html}</dl>'


def examples(table: Table, positive: str) -> str:
    """The first rows and columns of a table, with their labels."""
    assert table.target
    part = table.take(slice(_ROWS)).select(list(table.index)[: story.CONDITIONS])
    rows, wide = [], _breadth(part) > _PHONE
    for i, number in enumerate(part.rows.tolist()):
        name = "" if part.names is None else f" {value(part.names[i] or '')}"
        pairs = [*part.instance(i).items(), (table.target.name, part.label(i))]
        cells = "".join(_cell("td", cell, column if wide else None) for column, cell in pairs)
        first = f"{sign(part.label(i) == positive)} {number}{name}"
        rows.append(f"<tr><th>{first}</th>{cells}</tr>")
    left = [
        counted(number, f"more {noun}")
        for noun, number in [
            ("row", len(table) - len(part)),
            ("column", len(table.index) - len(part.index)),
        ]
        if number
    ]
    note = sentence(f"Not shown: {' and '.join(left)}.", "note") if left else ""
    return grid(["row", *part.index, table.target.name], rows) + note


def is_large(table: Table) -> bool:
    """Whether a table needs the whole width of the page."""
    return len(table) > 14 or _breadth(table) > _HALF


def _breadth(table: Table) -> int:
    """About how many columns of text a short table takes."""
    assert table.target
    rows = [[*table.instance(i).values(), table.label(i)] for i in range(len(table))]
    columns = zip([*table.index, table.target.name], *rows, strict=True)
    return sum(max(width(plain(cell)) for cell in column) + 1 for column in columns)


def sign(positive: bool) -> str:
    """An example's mark."""
    return '<b class="sign plus">+</b>' if positive else '<b class="sign minus">−</b>'


def figure(scene: story.Scene, responsive: bool = True) -> str:
    """A scene's diagrams. A wide one has a narrow twin, which the style sheet may show instead."""
    pictures = diagram.pictures(scene)
    title = f"The version space: {(size_phrase if scene.size else size_words)(scene.size)}"
    kinds = ["only"] * len(pictures)
    if responsive and len(pictures) == 1 and pictures[0].width > diagram.NARROW:
        narrow = diagram.pictures(scene, diagram.NARROW)[0]
        if narrow.width < pictures[0].width - 40:
            pictures.insert(1, narrow)
            kinds[:1] = "wide", "narrow"
    parts = (_sized(p, title, kind) for p, kind in zip(pictures, kinds, strict=True))
    return f"<figure>{''.join(parts)}</figure>"


def _sized(picture: Picture, title: str, kind: str) -> str:
    size = f"--w:{picture.width + 24:.0f};--h:{picture.height + 24:.0f}"
    return f'<div class="picture {kind}" style="{size}">{picture.svg(title)}</div>'


def step_heading(scene: story.Scene, step: Step) -> str:
    """What the row is, and the size after it."""
    size = f'<span class="size">{escaped(size_words(scene.size))}</span>'
    return f"<span>{sign(step.positive)} {value(story.heading(scene))}</span> {size}"


def size_words(size: int | float | None) -> str:
    """`size_phrase`, kept short."""
    if isinstance(size, int) and size != 1:
        return f"{story.short(size)} hypotheses fit" if size else "no hypothesis fits"
    return "not counted" if size is None else size_phrase(size)


def step_body(scene: story.Scene, step: Step, responsive: bool = True, question: str = "") -> str:
    """The row, any question about it, the diagram, and what the row did."""
    row = instance(step.instance, (scene.space.target.name, step.label))
    # A short table is an exercise, and its answer key should be whole.
    most = 8 if scene.abridged else 30
    account = "".join(_passage(passage, most) for passage in story.told(scene, 5 * most))
    words = (account or sentence(story.idle(step))) + boundaries(scene, most)
    return row + question + beside(figure(scene, responsive), words)


def beside(figure: str, words: str) -> str:
    """A figure and its text, side by side where there is room."""
    return f'<div class="beside">{figure}<div class="words">{words}</div></div>'


def _passage(passage: story.Passage, most: int) -> str:
    side, words = passage.boundary, escaped(clipped(passage.words, 1000))
    if passage.member is not None:
        words = f"In {side}, <b>{hypothesis(passage.member)}</b> {words}"
    parts = [f"<p>{words}</p>"]
    for title, kept, hypotheses in passage.lists:
        kind = "kept" if kept else "struck"
        listing = Listing(hypotheses, True)
        parts += [sentence(title, f"why {kind}"), members(listing, f"chips {kind}", most)]
    return f'<div class="change {side.lower()}">{"".join(parts)}</div>'
