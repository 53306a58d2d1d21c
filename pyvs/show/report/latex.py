"""The report for LaTeX: the rows on one page and, from the next, S and G by row and the result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pyvs.learners.fits import Advisor
from pyvs.show import story
from pyvs.show.diagram.drawing import clipped
from pyvs.show.fits import UNFINISHED, heading
from pyvs.show.space import diagnosis, size_phrase, status
from pyvs.space.trace import EVERY_ROW, MOST_STEPS, Trace
from pyvs.space.version_space import Listing
from pyvs.terminal import plain

# A character that the engine or its font lacks is given by its number, and never dropped.
_PREAMBLE = r"""% Written by pyvs
\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{array,longtable}
\addtolength{\textwidth}{5cm}\addtolength{\hoffset}{-2.5cm}
\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}\raggedright
\newcolumntype{P}[1]{>{\raggedright\arraybackslash}p{#1\textwidth}}
\newcommand{\uni}[2]{\ifcsname u8:\detokenize{#2}\endcsname#2\else{\small[U+#1]}\fi}
\ifdefined\Umathchar\renewcommand{\encodingdefault}{TU}
\renewcommand{\uni}[2]{\iffontchar\font"#1 #2\else{\small[U+#1]}\fi}\fi
\begin{document}"""
_SIGNS = {"∅": r"$\emptyset$", "∞": r"$\infty$", " ": " ", "\\": r"\textbackslash{}"}
_SIGNS |= {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}"}
_SIGNS |= {c: "\\" + c for c in "#$%&_{}"} | {c: rf"\symbol{{{ord(c)}}}" for c in "^~"}
#: Braces keep these from forming ligatures, or arguments of `\\`.
_SIGNS |= {c: f"{{{c}}}\\kern0pt{{}}" for c in "<>-"} | {c: f"{{{c}}}" for c in '[]*",'}


def document(traces: Sequence[Trace], seconds: float, advisor: Advisor) -> str:
    """A whole document, which needs only the packages that every LaTeX has."""
    keys = (line for trace in traces for line in _key(trace, seconds / len(traces), advisor))
    return "\n".join([_PREAMBLE, *_sheet(traces[0]), *keys, "\\end{document}\n"])


def escaped(value: object) -> str:
    """A user's text as text. A line may break within a long word."""
    words = re.findall(r"\S{1,24}\s*|\s+", clipped(plain(value), 900))
    return "".join(
        "".join(_SIGNS.get(c, c if c.isascii() else rf"\uni{{{ord(c):04X}}}{{{c}}}") for c in word)
        + r"\allowbreak{}" * ((word == word.rstrip() and len(word) == 24) or not word.isascii())
        for word in (w.encode(errors="backslashreplace").decode() for w in words)
    )


def _table(columns: str, header: Sequence[str], lines: list[str]) -> Iterator[str]:
    yield rf"\begin{{longtable}}[l]{{{columns}}}\hline {' & '.join(header)} \\ \hline\endhead"
    yield from lines
    yield r"\end{longtable}"


def _sheet(trace: Trace) -> Iterator[str]:
    table = trace.table.take(slice(EVERY_ROW))
    names = [*table.index][: story.CONDITIONS]
    rows: list[list[object]] = [["row", *names, trace.space.target.name]]
    for i, row in enumerate(table.rows.tolist()):
        rows.append([row, *map(table.instance(i).get, names), table.label(i)])
    breadth = sum(max(len(escaped(c)) for c in column) + 3 for column in zip(*rows, strict=True))
    columns = "r" + "l" * (len(names) + 1)
    if breadth > 95:  # too wide for columns, so each row is a paragraph
        columns = "rP{.66}P{.2}"
        rows = [[r[0], ", ".join(map(plain, r[1:-1])), r[-1]] for r in rows]
    header, *cells = ([escaped(cell) for cell in row] for row in rows)
    yield r"\section*{The examples}"
    yield from _table(columns, header, [" & ".join(row) + r" \\" for row in cells])
    if len(table) < len(trace.table) or len(names) < len(table.index):
        yield f"Only the first {len(table)} rows and {len(names)} attributes are shown."


def _key(trace: Trace, seconds: float, advisor: Advisor) -> Iterator[str]:
    space, lines = trace.space, []
    for scene in story.scenes(trace, MOST_STEPS):
        row = f"{scene.step.row} ${'+' if scene.step.positive else '-'}$" if scene.step else "start"
        lines += _boundaries(row, scene)
    yield rf"\newpage\section*{{The key}}\textbf{{{escaped(story.concept(space))}}}\par"
    yield escaped(story.legend())
    yield from _table("lP{.41}P{.41}", ["row", "S", "G"], lines)
    yield escaped(" ".join(story.omissions(trace, MOST_STEPS)))
    yield rf"\subsection*{{The result}}The space is {escaped(status(space))}.\par"
    if space.summary.conflict is not None:
        yield escaped(diagnosis(space.summary.conflict))
        fits = advisor.fits(space, seconds)
        for fit in fits.found:
            yield rf"\par\textbf{{{escaped(heading(fit))}}}\par S:"
            yield r"\par ".join(_members(fit.space.some_specific(3)))
        yield rf"\par {UNFINISHED}" * (not fits.complete)
    else:
        yield from _table("lP{.41}P{.41}", ["", "S", "G"], _boundaries("", story.still(space)))


def _boundaries(row: str, scene: story.Scene) -> list[str]:
    """A line for each member, as a page can break only between lines."""
    specific, general = _members(scene.specific), _members(scene.general)
    specific.append(rf"\emph{{{escaped(size_phrase(scene.size))}}}")
    count = max(len(specific), len(general))
    columns = ([*own, *[""] * (count - len(own))] for own in ([row], specific, general))
    return [*(" & ".join(cells) + r" \\" for cells in zip(*columns, strict=True)), r"\hline"]


def _members(listing: Listing, most: int = 60) -> list[str]:
    texts = [" and ".join(story.conditions(h)) for h in listing.members[:most]]
    more = story.more(listing, len(texts)) or "empty" * (not texts)
    return [r"\hangindent1em " + escaped(text) for text in [*texts, more] if text]
