"""The headers of Orange's files, which give each column a type and a role."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyvs.errors import InputError
from pyvs.io.cells import spell
from pyvs.io.options import TableOptions

if TYPE_CHECKING:
    from pyvs.io.layout import Line

_TYPES = {"d", "discrete", "c", "continuous", "s", "string", "text", "t", "time", ""}
_FLAGS = {"c", "class", "m", "meta", "i", "ignore", "w", "weight"}
_PREFIXED = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(.+)")


def three_rows(name: str, lines: Sequence[Line], tab: bool) -> tuple[int, TableOptions] | None:
    """The last line of a header of names, types and flags, and what it declares, if any.

    `lines` are those that are not blank, so a row of no flags is not among them.
    """
    if len(lines) < 3:
        return None
    names = [spell(cell) for cell in lines[0].cells]
    types, flags = ([*map(str.strip, line.cells), *[""] * len(names)] for line in lines[1:3])
    roles = [[word for word in _split(cell) if "=" not in word] for cell in flags]
    words = {word for role in roles for word in role}
    typed = all(kind in _TYPES or " " in kind for kind in types)
    # Rows of one-letter values can look the same, so something must be spelled out.
    sure = {"discrete", "continuous"} & set(types) or (tab and {"d", "c"} & set(types))
    if typed and words <= _FLAGS:
        if any(len(word) > 1 for word in words) or (sure and not all(flags[: len(names)])):
            return lines[2].number, _declared(names, types, roles)
    elif typed and sure and lines[2].number > lines[1].number + 1:
        return lines[1].number, _declared(names, types, [[]] * len(names))
    elif sure and "class" in map(str.lower, words):
        raise InputError(
            f"{name}, line {lines[1].number}: this seems to be Orange's header, but a type in this "
            "row or a flag in the next is not one of Orange's"
        )
    return None


def read_prefixes(columns: dict[int, str], declared: TableOptions) -> None:
    """Move the prefixes of names such as `cD#play` from the columns to the declarations."""
    found = {place: match for place in columns if (match := _PREFIXED.fullmatch(columns[place]))}
    if any(len(match[1]) == 2 for match in found.values()):
        columns.update({place: match[2] for place, match in found.items()})
        marks = [match[1] for match in found.values()]
        types = [mark.strip("cmi").lower() for mark in marks]
        roles = [[mark.strip("CDST")] for mark in marks]
        declared.update(_declared([columns[place] for place in found], types, roles))


def _declared(
    names: Sequence[str], types: Sequence[str], roles: Sequence[Sequence[str]]
) -> TableOptions:
    target, ignore, numeric, nominal, domains = None, [], [], [], {}
    for name, kind, role in zip(names, types, roles, strict=False):
        marks = {word[:1] for word in role}
        if not name:
            continue
        if "c" in marks and target is None:
            target = name
        elif marks - {""} or kind in ("s", "string", "text"):
            ignore.append(name)
        if " " in kind:
            domains[name] = _split(kind)
        elif kind in ("c", "continuous"):
            numeric.append(name)
        elif kind in ("d", "discrete"):
            nominal.append(name)
    return TableOptions(
        target=target, ignore=ignore, numeric=numeric, nominal=nominal, domains=domains
    )


def _split(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", cell) if word]
