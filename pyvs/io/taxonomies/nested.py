"""JSON and YAML: names that hold their children, or records with a name and children."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyvs.errors import InputError, LimitError
from pyvs.io.taxonomies import table
from pyvs.io.taxonomies.nodes import Term, Tree, built, not_understood, of_terms
from pyvs.io.text import File
from pyvs.language.taxonomy import Taxonomy

_DEEPEST = 200
_NAMES = ("name", "label", "title", "text")
_CHILDREN = re.compile(r"child(?!$)|sub(?!.*of$)|narrower|items$|nodes$|categories$", re.IGNORECASE)
_TOO_DEEP = f"it is nested over {_DEEPEST} deep; give child,parent rows"


def read(file: File) -> Taxonomy:
    """The hierarchy of a file. Every scalar is text as it is written: `no`, `1.10`."""
    text = file.text()
    is_json = file.suffix == ".json" or (file.suffix[:2] != ".y" and text.lstrip()[:1] in "[{")
    form, data = ("JSON", _json(text)) if is_json else ("YAML", _yaml(text))
    if isinstance(data, dict) and not _name(data):
        if all(not isinstance(value, dict | list) for value in data.values()):
            pairs = [(child, parent or child) for child, parent in data.items()]
            return built(f"child: parent in {form}", pairs)
        if edges := _listed(data):
            return built(f"parent: children in {form}", edges)
    if isinstance(data, list) and all(isinstance(r, list) and len(r) > 1 for r in data):
        return table.of_rows([list(map(_cell, row)) for row in data])
    found: list[_Found] = []
    _collect(data, None, found, 0)
    records = [node.record for node in found if node.record]
    columns = list(dict.fromkeys(key for record in records for key in record))
    if any(map(table.names_parent, columns)):
        return table.of_rows([columns, *([_cell(r.get(c)) for c in columns] for r in records)])
    if "id" in columns:  # one id in two places is one node with two parents
        keys = [(_cell(node.record.get("id")) or node.name, node.name) for node in found]
        terms = {key: Term(key[1], key[:1]) for key in keys}
        ups = [(keys[i], keys[node.up]) for i, node in enumerate(found) if node.up is not None]
        return of_terms(f"nested {form} with ids", terms, ups)
    tree = Tree()
    places: list[int] = []
    for node in found:
        places.append(tree.child(None if node.up is None else places[node.up], node.name))
    return tree.taxonomy(f"nested {form}")


class _Found(NamedTuple):
    up: int | None
    name: str
    record: dict[str, Any]


def _collect(data: Any, up: int | None, found: list[_Found], depth: int) -> None:
    """Add the nodes in some data, each after the one that holds it."""
    if depth > _DEEPEST:
        raise LimitError(_TOO_DEEP)
    if isinstance(data, list):
        for item in data:
            if isinstance(item, dict) and not _name(item) and sum(map(_is_word, item.values())) > 1:
                raise not_understood(f"a record with the keys {', '.join(item)[:80]} has no name")
            _collect(item, up, found, depth + 1)
    elif isinstance(data, dict) and (name := _name(data)):
        found.append(_Found(up, name, data))
        held = [v for key, v in data.items() if _CHILDREN.match(key) and isinstance(v, dict | list)]
        _collect(held, len(found) - 1, found, depth)
    elif isinstance(data, dict):
        for key, value in data.items():
            found.append(_Found(up, key.strip(), {}))
            _collect(value, len(found) - 1, found, depth + 1)
    elif _is_word(data):
        found.append(_Found(up, data.strip(), {}))


def _name(data: dict[str, Any]) -> str:
    """The name of a record; nothing if the keys are themselves names."""
    words = {key.lower(): value.strip() for key, value in data.items() if _is_word(value)}
    if not words:
        return ""
    by_id = len(data) == 1 or any(_CHILDREN.match(key) or table.names_parent(key) for key in data)
    return next((words[key] for key in _NAMES + ("id", "child") * by_id if key in words), "")


def _listed(data: dict[str, Any]) -> list[tuple[str, str]]:
    """The edges of flat lists of children, where some child has a list of its own."""
    if not all(isinstance(v, list) and all(map(_is_word, v)) for v in data.values() if v):
        return []
    edges = [(child, key) for key, own in data.items() for child in own or () if child != key]
    children = {child for child, _ in edges}
    roots = [(key, key) for key in data if key not in children]
    return [] if len(roots) == len(data) else edges + roots


def _is_word(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _cell(value: Any) -> str:
    words = value if isinstance(value, list) else [value]
    return "|".join(word.strip() for word in words if _is_word(word))


def _mapping(pairs: Sequence[tuple[Any, Any]]) -> dict[str, Any]:
    """Both libraries would let a repeated key replace the branch before it."""
    if not all(_is_word(key) for key, _ in pairs):
        raise not_understood("a key is not a name")
    if len(mapping := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"{key!r} is given twice in one mapping")
    return mapping


def _json(text: str) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_mapping)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not JSON: {error.msg}") from None
    except RecursionError:
        raise LimitError(_TOO_DEEP) from None


def _yaml(text: str) -> Any:
    """From the parser's events: loading would turn `no` into False, and expand aliases."""
    import yaml

    open_: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                null = not event.style and event.value in ("~", "null", "Null", "NULL")
                open_[-1].append(None if null else event.value)
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(open_) > _DEEPEST:
                    raise LimitError(_TOO_DEEP)
                open_.append([])
            elif isinstance(event, yaml.CollectionEndEvent):
                items, is_list = open_.pop(), isinstance(event, yaml.SequenceEndEvent)
                pairs = list(zip(items[::2], items[1::2], strict=False))
                open_[-1].append(items if is_list else _mapping(pairs))
            elif isinstance(event, yaml.AliasEvent):
                raise InputError(f"the alias *{event.anchor} is not followed; write its nodes out")
    except yaml.YAMLError as error:
        raise InputError(f"this is not YAML: {' '.join(str(error).split())}") from None
    return open_[0][0] if len(open_[0]) == 1 else open_[0]
