"""Tables: a node and its parents in each row, or else a path or a code that shows its place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, compress, filterfalse, permutations, zip_longest
from typing import TypeAlias
from unicodedata import normalize

from pyvs.errors import InputError
from pyvs.io.tables.delimited import split_rows
from pyvs.io.tables.formats import open_source
from pyvs.io.tables.source import Request
from pyvs.io.taxonomies.nodes import (
    Term,
    Tree,
    built,
    not_understood,
    of_terms,
    spelling_key,
    with_roots,
)
from pyvs.io.text import File
from pyvs.language.spelling import fold
from pyvs.language.taxonomy import Taxonomy

_PARENT = re.compile(
    r"parent.*|(super ?class|hypernym|broader|sub ?(class|type|category) of|is ?a)s?( id)?"
    r"|general|to|target|ouder|padre"
)
_NAME = {"name", "label", "title", "term"}
_CHILD = _NAME | {"child", "specific", "node", "concept", "subclass", "hyponym", "id", "narrower"}
_CHILD |= {"subcategory", "item", "value", "from", "source", "kind", "hijo", "code"}
#: How databases and data frames write that a root has no parent.
_NO_NAME = {"null", "\\n", "nan"}
_NO_ID = _NO_NAME | {"0", "-1", "na", "n/a", "none", "-"}
_SEVERAL = re.compile(r"\s*[,;|]\s*")

Column: TypeAlias = Sequence[str]


def read(file: File) -> Taxonomy:
    """The rows of a file, as the reader of tables splits them."""
    if not file.binary:  # its rows may be ragged, as a table's may not
        return of_rows(split_rows(file.name, normalize("NFC", file.text())))
    source = open_source(file.name, Request(header=False))
    [(_, cells)] = source.read(range(len(source.columns)))
    rows = zip(*(column.each() for column in cells.values()), strict=True)
    return of_rows([*[source.columns] * source.header, *rows])


def names_parent(heading: str) -> bool:
    """Whether a column of this name holds parents."""
    return _PARENT.fullmatch(" ".join(_words(heading))) is not None


def of_rows(rows: Sequence[Sequence[str]]) -> Taxonomy:
    """The taxonomy in rows of cells, which may start with titles and a header."""
    rows = [row for row in rows if any(row) and not row[0].startswith("# ")]
    columns = [list(map(str.strip, cells)) for cells in zip_longest(*rows, fillvalue="")]
    columns = [column for column in columns if any(column)]
    if len(columns) < 2:
        raise not_understood("no node has a parent" if columns else "it has no nodes")
    for top in range(min(len(rows) - 1, 30)):
        if any(names_parent(column[top]) for column in columns):
            if found := _headed([c[top] for c in columns], [c[top + 1 :] for c in columns]):
                return found
            break
    found = _paths(columns) or _codes(columns)
    if found or len(columns) > 2:
        return found or _by_content(columns)
    if _stands_apart(*columns):
        raise InputError(
            f"the row {columns[0][0]},{columns[1][0]} is joined to no other, so it may be a "
            "header or a title; make the first line child,parent"
        )
    return _edges("child,parent rows", *columns)


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def _headed(header: Sequence[str], columns: Sequence[Column]) -> Taxonomy | None:
    """The reading that a header gives, unless it is a row of a taxonomy of relatives."""
    words = [set(_words(heading)) for heading in header]
    parents = [i for i, heading in enumerate(header) if names_parent(heading)]
    others = [i for i in range(len(header)) if i not in parents]
    children = [i for i in others if words[i] & _CHILD]
    if not children and ("parent" in words[parents[0]] or len(header) > 2):
        children = others
    elif len(header) > 2:  # ids may have any heading
        children += [i for i in others if _varies(columns[i], 0.9) and i not in children]
    if not children or (len(header) == 2 and any(header[parents[0]] in c for c in columns)):
        return None

    def merit(pair: tuple[int, int]) -> tuple[int, bool, bool]:
        """A parent column refers to the column that holds the most of its values."""
        below, above = pair
        shared = {cell.removesuffix(".0") for cell in columns[above] if cell} & set(columns[below])
        alike = ("id" in words[below]) == ("id" in words[above])
        return len(shared), bool(words[below] & _CHILD), alike

    pairs = [(child, parent) for parent in parents for child in children]
    key, parent = max(pairs, key=merit) if len(pairs) > 1 else pairs[0]
    keys, ups = columns[key], columns[parent]
    others.remove(key)
    ids = [columns[i] for i in others if words[i] & {"id", "code"} and _varies(columns[i], 0.9)]
    names = [i for i in others if words[i] & _NAME and "id" not in words[i]]
    names = [i for i in names if 2 * len(set(columns[i])) >= len(set(keys))]
    if names and ("id" in words[key] or not words[key] & _NAME):
        form = f"a table of {header[key]}, {header[parent]} and {header[names[0]]}"
        return _edges(form, keys, ups, columns[names[0]])
    # Where a node has several rows, they are what is numbered.
    own = ids[0] if ids and "id" not in words[key] and len(set(keys)) == len(keys) else ()
    return _edges(f"a table of {header[key]} and {header[parent]}", keys, ups, ids=own)


def _varies(column: Column, share: float) -> bool:
    return all(column) and len(set(column)) > share * len(column)


def _by_content(columns: Sequence[Column]) -> Taxonomy:
    """With no header that is known, the parents are the column that repeats another's values."""
    for key, parent in permutations(range(min(len(columns), 20)), 2):
        ids, above = set(columns[key]), set(columns[parent][1:]) - {"", "0"}
        refers = above and above < ids and len(ids) == len(columns[key])
        if refers and sum(map(str.__eq__, columns[key], columns[parent])) < len(ids) / 2:
            top = columns[parent][0] not in {"", "0", *ids}
            rest = (c[top:] for i, c in enumerate(columns) if i not in (key, parent))
            names = next((c for c in rest if _varies(c, 0.5)), None)
            form = f"a table with ids in column {key + 1} and parents in column {parent + 1}"
            return _edges(form, columns[key][top:], columns[parent][top:], names)
    raise not_understood(f"of its {len(columns)} columns, none holds the parents")


def _paths(columns: Sequence[Column]) -> Taxonomy | None:
    """A column of paths, or a column for each level where every node has a row of its own."""
    tree = Tree()
    marked = [
        i for i, c in enumerate(columns) if 2 * sum(" > " in cell for cell in c) >= len(c) - 1
    ]
    if len(marked) == 1 and not any(" > " in cell for c in columns[marked[0] + 1 :] for cell in c):
        paths, ids = columns[marked[0]], columns[not marked[0]]
        if len(set(ids)) < len(ids) or not set(ids).isdisjoint(paths):
            return None
        top = not any(path.startswith(f"{paths[0]} >") for path in paths) and " > " not in paths[0]
        for path, identifier in zip(paths[top:], ids[top:], strict=True):
            tree.path(path.split(" > "), identifier)
        return tree.taxonomy("paths")
    first = len(set(columns[0])) == len(columns[0])
    rows = [tuple(filter(None, row)) for row in zip(*columns[first:], strict=True)]
    known = {(), *rows}
    top = rows[0][:-1] not in known
    if len(columns) - first < 3 or any(row[:-1] not in known for row in rows[top:]):
        return None
    for row, identifier in zip(rows[top:], columns[0][top:], strict=True):
        tree.path(row, identifier if first else "")
    return tree.taxonomy("a column for each level")


def _codes(columns: Sequence[Column]) -> Taxonomy | None:
    """Codes that hold their parents', as `1.2.3` and `IAB1-2` do, with the name last."""
    codes, names = columns[0], columns[-1]
    if not all(re.fullmatch(r"[A-Z]*\d+([.-]\d+)*", code) for code in codes[1:]):
        return None
    if not _varies(names, 0.8):  # they are the parents of some versions, say
        return None
    top = not codes[0][-1:].isdigit()
    parents = [re.sub(r"[.-]?\d+$", "", code) if re.search("[.-]", code) else "" for code in codes]
    known = set(codes)
    if not any(parents[top:]) or not known >= {*parents[top:]} - {""} or known & set(names):
        return None
    return _edges("a table of nested codes", codes[top:], parents[top:], names[top:])


def _stands_apart(children: Column, parents: Column) -> bool:
    """Whether the first of several rows alone keeps the rest from being one hierarchy."""
    below = {
        child for child, up in zip(children[1:], parents[1:], strict=True) if up != child and up
    }
    roots = set(parents[1:]) - below - {""}
    first = {children[0], parents[0]}
    return len(children) > 4 and len(roots) == 1 and first.isdisjoint(below | roots)


def _edges(
    form: str, keys: Column, parents: Column, names: Column | None = None, ids: Column = ()
) -> Taxonomy:
    """Rows whose parents refer to their keys. These are ids if there are names beside them."""
    meant = dict(_referred(keys, parents, names is not None))
    if names is None and not ids:
        rows = zip(keys, parents, strict=True)
        pairs = [
            (key, up) for key, cell in rows if key for up in meant.get(cell, (cell,)) if up != key
        ]
        nodes = filter(None, chain(keys, *meant.values()))
        return built(form, with_roots(pairs, nodes))
    # An id that was given to two names by mistake still leaves two nodes.
    own = list(zip(ids or keys, names or keys, strict=True))
    terms = {pair: Term(pair[1], [pair[0] or pair[1]]) for pair in own if any(pair)}
    holders: dict[str, set[tuple[str, str]]] = {}
    for key, pair in zip(keys, own, strict=True):
        holders.setdefault(key, set()).add(pair)
    edges, rooted = [], names is not None and [] in meant.values()
    for pair, cell in zip(own, parents, strict=True):
        for up in meant.get(cell, (cell,)) if any(pair) else ():
            parent, *rivals = holders.get(up, [(up, "")])
            if rivals:
                raise InputError(f"the parent {up!r} could be one of {len(rivals) + 1} rows")
            if rooted and up not in holders and "://" not in up:
                raise InputError(f"the parent of {pair[1]!r} is {up!r}, which no row has as its id")
            last = re.split("[#/]", up)[-1] if "://" in up else up
            terms.setdefault(parent, Term("", [up, last]))
            edges.append((pair, parent))
    return of_terms(form, terms, edges)


def _referred(keys: Column, parents: Column, by_id: bool) -> Iterator[tuple[str, list[str]]]:
    """For each cell of parents that is not a key, the nodes that it names, in any case."""
    known = set(filter(None, keys))
    loose = dict.fromkeys(filterfalse(known.__contains__, parents))
    if "" in loose:
        yield "", []
        del loose[""]
    whole = [cell for cell in loose if not _SEVERAL.search(cell)]
    words = {fold(word) for cell in loose for word in (cell, *_SEVERAL.split(cell))}
    alike = compress(keys, map(words.__contains__, map(fold, keys)))
    spellings = {spelling_key(node): node for node in reversed([*alike, *whole]) if node}
    for cell in loose:
        parts = [part for part in _SEVERAL.split(cell) if part]
        found = [spellings.get(spelling_key(part)) for part in parts]
        if fold(cell) in (_NO_ID if by_id else _NO_NAME):
            yield cell, []
        elif cell.removesuffix(".0") in known:  # pandas writes ids so in a column with gaps
            yield cell, [cell.removesuffix(".0")]
        elif spelling_key(cell) in spellings or not (by_id or any(found)):
            yield cell, [spellings.setdefault(spelling_key(cell), cell)]
        elif by_id or all(found):
            yield cell, [node or part for node, part in zip(found, parts, strict=True)]
        else:
            raise InputError(
                f"the parent {cell!r} could be one node or several; give each a row of its own"
            )
