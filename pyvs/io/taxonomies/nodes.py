"""What the formats share: how nodes get names that tell them apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, filterfalse
from operator import itemgetter, ne
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from pyvs.errors import InputError, LimitError
from pyvs.language.spelling import case_may_matter, fold
from pyvs.language.taxonomy import Taxonomy

#: A name made of a longer path would be of no use in a table, and cost memory by the square.
_LONGEST_PATH = 100

Key = TypeVar("Key", bound=Hashable)


def not_understood(cause: str) -> InputError:
    """The refusal of a file that is in none of the formats."""
    return InputError(
        f"not understood as a taxonomy: {cause}. Give child,parent or id,parent,name rows, "
        "A > B > C paths, an outline, nested JSON or YAML, Prolog facts, OBO, or SKOS, RDFS or OWL "
        "in Turtle, RDF/XML or JSON-LD"
    )


def content(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, comments or code fences."""
    for number, line in enumerate(normalize("NFC", text).split("\n"), 1):
        if line.strip() and not line.startswith(("# ", "```")) and line != "#":
            yield number, line.rstrip()


def spelling_key(word: str) -> str:
    """What the spellings of one name share."""
    folded = fold(word)
    return word if folded != word and case_may_matter(folded) else folded


def built(
    form: str, pairs: Sequence[tuple[str, str]], ids: Iterable[tuple[str, str]] = ()
) -> Taxonomy:
    """The taxonomy that was read in some form. One without an edge shows a wrong reading."""
    if pairs and all(specific == general for specific, general in pairs):
        raise not_understood(f"read as {form}, no node has a parent")
    taxonomy = Taxonomy(pairs, ids)
    taxonomy.origin = form
    return taxonomy


class Term(NamedTuple):
    """A node that has an id. With no name of its own, it goes by the last of its ids."""

    name: str
    ids: Sequence[str]


def of_terms(form: str, terms: Mapping[Key, Term], edges: Iterable[tuple[Key, Key]]) -> Taxonomy:
    """Terms go by their names. Where that is another's name or id too, the first id follows it."""
    words = [normalize("NFC", term.name) for term in terms.values()]
    firsts = [term.ids[0] for term in terms.values()]
    claims = Counter(chain(words, compress(firsts, map(ne, firsts, words))))
    shared = {word for word, count in claims.items() if count > 1}
    names = [
        f"{w} ({first})" if w and w in shared else w for w, first in zip(words, firsts, strict=True)
    ]
    if unnamed := {i: term.ids for i, term in enumerate(terms.values()) if not term.name}:
        lasts = Counter(own[-1] for own in unnamed.values())
        taken = {last for last, count in lasts.items() if count > 1}.union(words)
        for i, own in unnamed.items():
            names[i] = own[0] if own[-1] in taken else own[-1]
    ids = [
        (other, name)
        for term, word, name in zip(terms.values(), words, names, strict=True)
        for other in dict.fromkeys([*term.ids, word])
        if other and other != name
    ]
    named = dict(zip(terms, names, strict=True))
    pairs = [(named[below], named[above]) for below, above in edges if below != above]
    return built(form, with_roots(pairs, names), ids)


def with_roots(pairs: list[tuple[str, str]], nodes: Iterable[str]) -> list[tuple[str, str]]:
    """The edges, and each of these nodes that has no parent as its own."""
    placed = set(map(itemgetter(0), pairs))
    return pairs + [(node, node) for node in filterfalse(placed.__contains__, nodes)]


class Tree:
    """Nodes that are known by their paths. Where a name repeats, the path is the node's name."""

    def __init__(self) -> None:
        self._nodes: list[tuple[int | None, str]] = []
        self._places: dict[tuple[int | None, str], int] = {}
        self._paths: dict[tuple[str, ...], int] = {}
        self._ids: list[tuple[str, int]] = []

    def child(self, parent: int | None, word: str) -> int:
        """The node of this name under a parent, which is added if it is new."""
        place = self._places.setdefault((parent, spelling_key(word)), len(self._nodes))
        if place == len(self._nodes):
            self._nodes.append((parent, normalize("NFC", word)))
        return place

    def path(self, steps: Sequence[str], identifier: str = "") -> None:
        """Add the nodes of a path. The id is the last one's."""
        node = self._paths.get(tuple(steps[:-1]))  # most paths follow their parent's
        for step in map(str.strip, steps if node is None else steps[-1:]):
            if not step:
                raise InputError("a name in this path is empty")
            node = self.child(node, step)
        if node is not None:
            self._paths[tuple(steps)] = node
            self._ids += [(identifier, node)] * bool(identifier)

    def taxonomy(self, form: str) -> Taxonomy:
        """The nodes so far, read in some form."""
        nodes, ids = self._nodes, self._ids
        times = Counter(word for _, word in nodes)
        names = []
        for parent, word in nodes:
            path = [word]
            while times[word] > 1 and parent is not None:
                parent, step = nodes[parent]
                path.append(step)
                if len(path) > _LONGEST_PATH:
                    raise LimitError(f"{word!r} repeats, over {_LONGEST_PATH} levels deep")
            names.append(" > ".join(reversed(path)))
        if not ids:
            edges = ((i, i if up is None else up) for i, (up, _) in enumerate(nodes))
            return built(form, [(names[below], names[above]) for below, above in edges])
        own: dict[int, list[str]] = {}
        for word, node in ids:
            own.setdefault(node, []).append(word)
        terms = {i: Term(name, own.get(i, [name])) for i, name in enumerate(names)}
        ups = ((i, up) for i, (up, _) in enumerate(nodes) if up is not None)
        return of_terms(f"{form} with ids", terms, ups)
