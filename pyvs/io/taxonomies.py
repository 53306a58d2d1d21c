"""Taxonomy files: Prolog facts, child-parent CSV, paths, indented outlines and OBO."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from unicodedata import normalize

from pyvs.errors import InputError, LimitError
from pyvs.io import prolog_text
from pyvs.io.delimited import split_rows
from pyvs.io.layout import Line
from pyvs.io.text import File
from pyvs.language.spelling import case_may_matter, fold
from pyvs.language.taxonomy import Taxonomy

_EDGES = ("dgeneralizes", "dgeneralize")
_FACTS = re.compile(rf"{prolog_text.LAYOUT}(?::-|[a-z]\w*\([^\n]*\)\s*(?:\.|:-)|dgeneralizes?\()")
_ATOM = r" *+(?:([a-z][a-zA-Z0-9_]*+)|'([^'\\\n]++)') *+"
_PLAIN_FACT = re.compile(rf"^dgeneralizes?\({_ATOM},{_ATOM}\)\.$", re.MULTILINE)
_SPECIFIC = {"child", "specific", "node", "name", "term", "concept", "subclass", "hyponym", "id"}
_SPECIFIC |= {"narrower", "subcategory", "item", "value", "from", "source", "kind", "hijo"}
_GENERAL = {"parent", "general", "superclass", "hypernym", "broader", "is_a", "isa", "to", "target"}
_GENERAL |= {"ouder", "padre"}
_BULLET = re.compile(r"[-*+•] +")
#: A name made of a longer path would be of no use in a table, and cost memory by the square.
_LONGEST_PATH = 100


def read_taxonomy(path: str | PathLike[str]) -> Taxonomy:
    """Read a taxonomy, in the format that the file's content shows."""
    file = File(path)
    text = normalize("NFC", file.text())
    pairs = _reader(file.suffix, text)(text, file.name)
    try:
        return Taxonomy(pairs)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None


def _reader(suffix: str, text: str) -> Callable[[str, str], list[tuple[str, str]]]:
    start = text[: 1 << 16]
    if suffix == ".obo" or re.search(r"^\[Term\]\s*$", start, re.MULTILINE):
        return _obo
    if suffix in (".pl", ".pro", ".prolog") or _FACTS.match(start):
        return _facts
    lines = [line for _, line in _content(start)]
    if any(" > " in line for line in lines) or 2 * sum(">" in line for line in lines) > len(lines):
        return _paths
    if suffix in (".csv", ".tsv"):
        return _child_parent
    indented = len({len(line) - len(line.lstrip()) for line in lines}) > 1
    separated = 4 * sum(bool(re.search(r"\S\s*[,;\t|]", line)) for line in lines) > 3 * len(lines)
    return _outline if indented and not separated else _child_parent


def _content(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, comments or code fences."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith(("# ", "```")) and line != "#":
            yield number, line.rstrip()


def _facts(text: str, name: str) -> list[tuple[str, str]]:
    """Plain facts that have a line to themselves are matched in bulk, and the rest are parsed."""
    pairs = []
    head, close, tail = text.rpartition("*/")
    if "/*" not in tail and "\\\n" not in tail:  # else such a line may be in a comment or an atom
        pieces = _PLAIN_FACT.split(tail)
        specific = [bare or quoted for bare, quoted in zip(pieces[1::5], pieces[2::5], strict=True)]
        general = [bare or quoted for bare, quoted in zip(pieces[3::5], pieces[4::5], strict=True)]
        pairs = list(zip(specific, general, strict=True))
        # After other text a fact leaves its name behind, so that a missing full stop still shows.
        *between, last = pieces[::5]
        rest = "".join(p if p.isspace() else p + "dgeneralizes. " for p in between)
        text = head + close + rest + last
    for term, line in prolog_text.clauses(text, name):
        if isinstance(term, prolog_text.Compound) and term.name in _EDGES:
            nodes = [_node(argument, f"{name}, line {line}") for argument in term.arguments]
            if len(nodes) != 2:
                raise InputError(f"{name}, line {line}: expected dgeneralizes(Specific, General)")
            pairs.append((nodes[0], nodes[1]))
    if not pairs:
        raise InputError(f"{name} has no dgeneralizes(Specific, General) facts")
    return pairs


def _node(term: prolog_text.Term, where: str) -> str:
    if isinstance(term, prolog_text.Variable):
        raise InputError(f"{where}: {term.name} is a variable; as a name it is '{term.name}'")
    if isinstance(term, prolog_text.Compound | list):
        raise InputError(f"{where}: a node is an atom, a number or a string; put it in quotes")
    return term.text if isinstance(term, prolog_text.String) else str(term)


def _child_parent(text: str, name: str) -> list[tuple[str, str]]:
    lines = [line for line in split_rows(name, text) if not line.cells[0].startswith("# ")]
    titles = next((i for i, line in enumerate(lines[:30]) if line.filled > 1), 0)
    header = _header(lines[titles], lines[titles + 1 :]) if lines else None
    child, parent = header or (0, 1)
    width = lines[titles].reach if header else 2
    pairs = []
    for number, row in lines[titles + 1 :] if header else lines:
        cells = [*map(str.strip, row), *[""] * width]
        if any(cells[width:]) or not (cells[child] or cells[parent]):
            raise InputError(f"{name}, line {number}: expected a child and then its parent")
        pairs.append((cells[child] or cells[parent], cells[parent] or cells[child]))
    pairs = _with_parents_respelled(pairs)
    if not header and _stands_apart(pairs):
        raise InputError(
            f"{name}, line {lines[0].number}: this row is joined to no other, so it may be a "
            "header or a title; make the first line child,parent"
        )
    if pairs and all(specific == general for specific, general in pairs):
        raise InputError(
            f"{name}: no node has a parent; write child,parent rows, A > B > C paths, an indented "
            "outline, dgeneralizes/2 facts or OBO"
        )
    # Beside a real parent, an empty one says nothing.
    placed = {specific for specific, general in pairs if specific != general}
    return [pair for pair in pairs if pair[0] != pair[1] or pair[0] not in placed]


def _header(first: Line, rest: Sequence[Line]) -> tuple[int, int] | None:
    """The places of the child and the parent, if a row names them."""
    cells = [fold(cell) for cell in first.cells[: first.reach]]
    words = [re.split(r"[\W_]+", cell) for cell in cells]
    parents = [i for i, cell in enumerate(cells) if cell in _GENERAL or words[i][0] == "parent"]
    if len(parents) != 1 or len(cells) < 2:
        return None
    [parent] = parents
    children = [i for i in range(len(cells)) if i != parent and _SPECIFIC.intersection(words[i])]
    if not children and len(cells) == 2 and words[parent][0] == "parent":
        children = [1 - parent]
    named = first.cells[parent].strip()
    if not children or any(named in map(str.strip, line.cells) for line in rest):
        return None  # in a taxonomy of relatives, `parent` is a node
    by_id = [i for i in children if ("id" in words[i]) == ("id" in words[parent])]
    return (by_id or children)[0], parent


def _with_parents_respelled(pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """A parent that has no row of its own, and is another node but for its case, is that node."""
    children = dict.fromkeys(specific for specific, _ in pairs)
    loose = [general for _, general in pairs if general not in children]
    spellings = {_key(node): node for node in reversed([*children, *loose])}
    meant = {node: spellings[_key(node)] for node in set(loose)}
    return [(specific, meant.get(general, general)) for specific, general in pairs]


def _key(word: str) -> str:
    """What the spellings of one name share."""
    folded = fold(word)
    return word if folded != word and case_may_matter(folded) else folded


def _stands_apart(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether the first of several pairs alone keeps the rest from being one hierarchy."""
    if len(pairs) < 5:
        return False
    children = {specific for specific, general in pairs[1:] if specific != general}
    roots = {general for _, general in pairs[1:]} - children
    return len(roots) == 1 and children.isdisjoint(pairs[0]) and roots.isdisjoint(pairs[0])


def _paths(text: str, name: str) -> list[tuple[str, str]]:
    tree = _Tree()
    between = re.compile(r"\s>(?!\S)" if " > " in text else ">")
    for number, line in _content(text):
        node = None
        for part in between.split(line.strip()):
            if not part.strip():
                raise InputError(f"{name}, line {number}: a name in this path is empty")
            node = tree.child(node, part.strip())
    return tree.pairs(name)


def _outline(text: str, name: str) -> list[tuple[str, str]]:
    tree = _Tree()
    above: list[tuple[int, int]] = []  # the indentation and the node of each open level
    for number, line in _content(text):
        word = line.lstrip()
        indent = len(line[: len(line) - len(word)].expandtabs(4))
        closed = indent
        while above and above[-1][0] >= indent:
            closed = above.pop()[0]
        if closed != indent:
            raise InputError(f"{name}, line {number}: the indentation matches no line above")
        word = word[bullet.end() :] if (bullet := _BULLET.match(word)) else word
        above.append((indent, tree.child(above[-1][1] if above else None, word)))
    return tree.pairs(name)


class _Tree:
    """Nodes that are known by their paths. Where a name repeats, the path is the node's name."""

    def __init__(self) -> None:
        self._nodes: list[tuple[int | None, str]] = []
        self._places: dict[tuple[int | None, str], int] = {}

    def child(self, parent: int | None, word: str) -> int:
        place = self._places.setdefault((parent, _key(word)), len(self._nodes))
        if place == len(self._nodes):
            self._nodes.append((parent, word))
        return place

    def pairs(self, source: str) -> list[tuple[str, str]]:
        nodes = self._nodes
        times = Counter(word for _, word in nodes)
        names = []
        for parent, word in nodes:
            path = [word]
            while times[word] > 1 and parent is not None:
                parent, step = nodes[parent]
                path.append(step)
                if len(path) > _LONGEST_PATH:
                    raise LimitError(
                        f"{source}: {word!r} repeats, over {_LONGEST_PATH} levels deep"
                    )
            names.append(" > ".join(reversed(path)))
        return [(names[i], names[i if up is None else up]) for i, (up, _) in enumerate(nodes)]


def _obo(text: str, name: str) -> list[tuple[str, str]]:
    """Terms are known by their names; where two have one name, the id follows it."""
    names: dict[str, str] = {}
    parents: dict[str, list[str]] = {}
    obsolete = set()
    tag = re.compile(r"^(id|name|is_a|is_obsolete):(.*)", re.MULTILINE)
    for stanza in re.split(r"^(?=\[)", text, flags=re.MULTILINE):
        if not stanza.startswith("[Term]"):
            continue
        values: dict[str, list[str]] = {}
        for key, value in tag.findall(stanza):
            values.setdefault(key, []).append(_obo_value(value))
        if len(values.get("id", [])) != 1:
            line = text.count("\n", 0, text.index(stanza)) + 1
            raise InputError(f"{name}, line {line}: a term needs one id")
        [term] = values["id"]
        if values.get("is_obsolete") == ["true"]:
            obsolete.add(term)
        else:
            names[term] = values.get("name", [""])[0] or names.get(term, term)
            parents.setdefault(term, []).extend(values.get("is_a", []))
    times = Counter(names.values())
    names = {term: word if times[word] == 1 else f"{word} ({term})" for term, word in names.items()}
    return [
        (names[term], names.get(parent, parent))
        for term, above in parents.items()
        for parent in [parent for parent in above if parent not in obsolete] or [term]
    ]


def _obo_value(value: str) -> str:
    """A value without its comment, its modifiers and its escapes."""
    value = value.partition(" !")[0].strip()
    if value.endswith("}"):
        value = re.sub(r"\s\{[^{=]*=[^{]*$", "", value).strip()
    return re.sub(r"\\(.)", r"\1", value.replace(r"\W", " ")) if "\\" in value else value
