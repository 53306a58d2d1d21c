"""CSV and its kin: the dialect, and how lines are split into cells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO

from pyvs.errors import InputError
from pyvs.io.tables.framing import SAMPLE, find_layout
from pyvs.io.tables.source import Line, Request, Source
from pyvs.io.text import File
from pyvs.language.spelling import fold

#: A file of fewer characters, whose lines are all in the sample, needs no parser.
SMALL = 1 << 16

_INSIDE = r'[^"]*+(?:""[^"]*+)*+'
_VECTOR = re.compile(r"^ *[<⟨] *(\w[^<>\n]*?)[>⟩] *[,:]?(?= *[\w+−-]+ *$)", re.MULTILINE)
_C45_END = re.compile(r"\.? *(?:(?<!\\)\|.*)?$", re.MULTILINE)


def delimited_source(file: File, request: Request) -> Source:
    """A file of separated values."""
    with file.lines() as text:
        start = _start(text)
        plain = _dialect(file.suffix, start)
        start = list(map(plain, start))
        hint = re.fullmatch(r'"?sep=(.)"?\s*', start[0]) if start else None  # as Excel reads it
        separator = hint[1] if hint and hint[1] in ",;\t|:" else _separator(start, request)
        sample = list(split_lines(file.name, start, separator, map(plain, text)))[bool(hint) :]
        small = sum(map(len, start)) < SMALL and not text.read(1)
    if _has_row_names(start, sample):
        sample[0] = Line(1, ["", *sample[0].cells])
    layout = find_layout(file.name, sample, request, tab=file.suffix == ".tab")
    if small:  # every row has been split already, in less time than pyarrow takes to import
        source = layout.whole(sample)
    else:
        from pyvs.io.tables.blocks import Parser

        parser = Parser(file, layout, separator, plain, sample)
        batches = partial(parser.batches, several=request.batches)
        source = layout.source(batches, lambda: parser.last)
    source.point = separator != ";"
    return source


def split_rows(name: str, text: str) -> list[Sequence[str]]:
    """The rows of a text that are not blank, however many cells each has."""
    lines = text.split("\n")
    separator = _separator(lines[:SAMPLE], Request())
    if '"' in text or "```" in text or separator == " ":
        return [line.cells for line in split_lines(name, lines, separator) if line.filled]
    return [line.split(separator) for line in lines if line.replace(separator, "").strip()]


def _start(text: IO[str]) -> list[str]:
    """The first lines. A wide table shows enough in fewer."""
    lines = list(islice(text, 8))
    return lines + list(islice(text, min(SAMPLE - 8, (1 << 22) // max(map(len, [" ", *lines])))))


def _dialect(suffix: str, start: Sequence[str]) -> Callable[[str], str]:
    """What takes the marks of a textbook's vectors, or those of C4.5, off some lines."""
    lines = [line for line in start if line.strip() and line[0] != "|"]
    if lines[1:] and all(map(_VECTOR.match, lines[1:])):
        return partial(_VECTOR.sub, r"\1,")
    named = suffix in (".data", ".test")
    if lines and all("," in line.partition("|")[0] and (named or ".|" in line) for line in lines):
        return lambda text: (
            _C45_END.sub("", text) if "|" in text or "." in text[-3:] or ".\n" in text else text
        )
    return str


def _separator(lines: Sequence[str], request: Request) -> str:
    """The separator that gives the most rows one number of cells."""
    text = re.sub(rf'(?<![^\s,;|])"{_INSIDE}"', "x", "\n".join(lines[:50]))
    lines = [line for line in text.split("\n") if line.strip()]

    def merit(separator: str) -> tuple[int, int]:
        widths = Counter(line.count(separator) for line in lines)
        rows, width = max(((n, width) for width, n in widths.items() if width), default=(0, 0))
        # Commas that all stand between digits may be decimal, so any other separator wins a tie.
        return rows, 0 if separator == "," and not re.search(r"\D,|,\D", text) else width

    best = max("\t;|,", key=merit)
    if 2 * merit(best)[0] >= len(lines) or not lines:
        return best if lines else ","
    widths = [len(line.split()) for line in lines]
    below = set(widths[1:] or widths)  # R's header is one short
    even = len(below) == 1 and widths[0] > 1 and widths[-1] - widths[0] in (0, 1)
    if even and fold(lines[0]) not in request.names:
        return " "
    return best if merit(best)[0] else ","


def _has_row_names(start: Sequence[str], sample: Sequence[Line]) -> bool:
    """Whether the header is one name short, as R writes it, above rows that have names."""
    rows = [line for line in sample[1:] if line.filled]
    names = [line.cells[0] for line in rows]
    if not rows or any(line.reach != len(sample[0].cells) + 1 for line in rows[:1]):
        return False
    quoted = all(line.startswith('"') for line in start[:2]) and len(set(names)) == len(names)
    return len(sample[0].cells) > 1 and (quoted or names == [str(i + 1) for i in range(len(rows))])


def split_lines(
    name: str, text: Iterable[str], separator: str, more: Iterable[str] = (), before: int = 0
) -> Iterator[Line]:
    """The rows that start in some lines, which stand `before` lines into their file."""
    s = re.escape(separator)
    cell = re.compile(rf' *+(?:"({_INSIDE})" *+|(?!")([^{s}\n]*+))({s}|\Z)')
    if separator == " ":
        cell = re.compile(rf' *+(?:"({_INSIDE})"|(?!")(\S*+))(\s+(?=\S)|\s*\Z)')
    own, unclosed = iter(text), re.compile(rf' *"{_INSIDE}\Z')
    number, further = before, chain(own, more)
    for line in own:
        first = number = number + 1
        line = "" if line.startswith("```") else line.removesuffix("\n")
        if '"' not in line:
            yield Line(first, line.split(None if separator == " " else separator))
            continue
        cells, at = [], 0
        while True:
            if match := cell.match(line, at):
                quoted, bare, end = match.groups()
                cells.append(bare if quoted is None else quoted.replace('""', '"'))
                at = match.end()
                if not end or (separator == " " and at == len(line)):
                    break
                continue
            rest = []
            for other in further if unclosed.match(line, at) else ():
                rest.append(other.removesuffix("\n"))
                if '"' in other.replace('""', ""):
                    break
            # Two quotes that each stand alone in a cell are ditto marks, and not a quoted cell.
            ditto = (
                rest
                and line.startswith(f'"{separator}', at)
                and re.search(f'(^|{s})"({s}|$)', rest[-1])
            )
            if not rest or ditto:
                raise InputError(
                    f'{name}, line {first}: a quote (") is not closed at the end of its cell; a '
                    "quote inside a quoted cell is written twice"
                )
            line, at, number = "\n".join([line[at:], *rest]), 0, number + len(rest)
        yield Line(first, cells)
