"""Taxonomies: directed acyclic graphs in which an edge leads from a node to a more general one."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from numbers import Real
from os import PathLike

from pyvs import hooks
from pyvs.errors import InputError
from pyvs.language.spelling import did_you_mean, fold
from pyvs.terminal import counted


class Taxonomy:
    """Named nodes, each with the nodes that it directly generalises to.

    Parameters
    ----------
    pairs
        `(specific, general)` pairs. A root may be given as its own parent.
    ids
        `(id, node)` pairs: what else the nodes answer to.

    Examples
    --------
    >>> colours = Taxonomy([("red", "mono"), ("mono", "any_colour"), ("violet", "any_colour")])
    >>> colours.ancestors(["red"])
    ['any_colour', 'mono', 'red']
    """

    #: Whether every node is known. Rules that cannot be listed give only those that are reached.
    listed = True

    def __init__(
        self, pairs: Iterable[tuple[str, str]], ids: Iterable[tuple[str, str]] = ()
    ) -> None:
        parents: dict[str, list[str]] = {}
        looped = []
        for specific, general in _named(pairs):
            above = parents.get(specific)
            if above is None:
                above = parents[specific] = []
            if general == specific:
                looped.append(specific)
            elif general not in above:
                above.append(general)
                if general not in parents:
                    parents[general] = []
        if not parents:
            raise InputError("the taxonomy has no nodes")
        for node in looped:
            if parents[node]:
                raise _cycle([node, node])
        self.parents: Mapping[str, Sequence[str]] = parents
        #: Every node, each after its parents.
        self.nodes = self.ancestors(parents)
        self.roots = [node for node, above in parents.items() if not above]
        self.ids = list(_named(ids))
        if stray := next((pair for pair in self.ids if pair[1] not in parents), None):
            raise InputError(f"the id {stray[0]!r} is for {stray[1]!r}, which is no node")
        #: The file and the format that it was read from, if any.
        self.origin = ""

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Taxonomy:
        """Read Prolog facts, a table, paths, an outline, JSON, YAML, OBO or RDF."""
        taxonomy: Taxonomy = hooks.read_taxonomy(path)
        return taxonomy

    @classmethod
    def consult(cls, *paths: str | PathLike[str]) -> Taxonomy:
        """Run Prolog files, whose `dgeneralizes/2` may be rules. This needs SWI-Prolog."""
        taxonomy: Taxonomy = hooks.consult_taxonomy(paths)
        return taxonomy

    def reach(self, names: Iterable[str]) -> None:
        """Get ready to be asked for these nodes."""

    def __contains__(self, node: object) -> bool:
        return node in self.parents

    def __len__(self) -> int:
        return len(self.parents)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Taxonomy) and set(self.pairs()) == set(other.pairs())
        )

    def __hash__(self) -> int:
        return hash(len(self))

    def __repr__(self) -> str:
        return f"<Taxonomy of {len(self):,} nodes>"

    @property
    def top(self) -> str | None:
        """The single root, or None where several roots have `?` above them."""
        return self.roots[0] if len(self.roots) == 1 else None

    @property
    def description(self) -> str:
        """How it was read and what shape it has, for its user to check."""
        depths: dict[str, int] = {}
        for node in self.nodes:
            depths[node] = max(map(depths.__getitem__, self.parents[node]), default=-1) + 1
        roots = ", ".join(self.roots[:3]) + ", ..." * (len(self.roots) > 3)
        nodes, tops = counted(len(self), "node"), counted(len(self.roots), "root")
        shape = f"{nodes}, {tops} ({roots}), depth {max(depths.values()):,}"
        return f"{self.origin}: {shape}" if self.origin else shape

    @cached_property
    def children(self) -> Mapping[str, Sequence[str]]:
        """The nodes directly below each node."""
        children: dict[str, list[str]] = {node: [] for node in self.parents}
        for node, above in self.parents.items():
            for parent in above:
                children[parent].append(node)
        return children

    def pairs(self) -> Iterator[tuple[str, str]]:
        """The `(specific, general)` pairs that rebuild this taxonomy; a root is its own parent."""
        return ((node, up) for node, above in self.parents.items() for up in above or [node])

    def node(self, name: str) -> str:
        """The node that a value names: by its name or its id as typed, else in any other case.

        A value may also be a path, `A > B > C` or `/A/B/C`, or the end of one.
        """
        if name in self.parents:
            return name
        alike = self._by_id.get(name) or self._by_folded.get(fold(name)) or self._at_path(name)
        if not alike and name.endswith(".0") and name[:-2].isdigit():  # as pandas writes an id
            return self.node(name[:-2])
        if len(alike) == 1:
            return alike[0]
        if alike:
            which = " or ".join(map(repr, alike[:5])) + (", among others" if alike[5:] else "")
            raise InputError(f"{name!r} could be {which}; write the node's name in full")
        raise InputError(f"{name!r} is not in the taxonomy{did_you_mean(name, self.parents)}")

    def ancestors(self, nodes: Iterable[str], known: Container[str | None] = ()) -> list[str]:
        """These nodes and all above them, each after its parents. Visits no other node.

        The walk stops at `known` nodes, and leaves them out.
        """
        parents = self.parents
        done: dict[str, None] = {}
        for node in nodes:
            # Most nodes have one parent, and need no stack. A cycle overruns the chain.
            chain: list[str] = []
            while node not in done and node not in known and len(above := parents[node]) == 1:
                if len(chain) > len(parents):
                    node = chain[0]
                    break
                chain.append(node)
                node = above[0]
            # A stack that can be searched, for cycles.
            path = {} if node in done or node in known else {node: iter(parents[node])}
            while path:
                for parent in path[next(reversed(path))]:
                    if parent not in done and parent not in known:
                        if parent in path:
                            trail = list(path)
                            raise _cycle([*trail[trail.index(parent) :], parent])
                        path[parent] = iter(parents[parent])
                        break
                else:
                    done[path.popitem()[0]] = None
            for below in reversed(chain):
                done[below] = None
        return list(done)

    def above(self, nodes: Iterable[str], marked: Sequence[str]) -> dict[str, int]:
        """For these nodes and their ancestors, which of `marked` are at or above each: a bitset."""
        position = {node: i for i, node in enumerate(marked)}
        bitsets: dict[str, int] = {}
        for node in self.ancestors(nodes):
            bits = 1 << position[node] if node in position else 0
            for parent in self.parents[node]:
                bits = bits | bitsets[parent] if bits else bitsets[parent]
            bitsets[node] = bits
        return bitsets

    @cached_property
    def _by_id(self) -> Mapping[str, list[str]]:
        return _index(self.ids)

    @cached_property
    def _by_folded(self) -> Mapping[str, list[str]]:
        # A name comes before another node's id, as it does when it is typed exactly.
        ids = _index((fold(word), node) for word, node in self.ids)
        return ids | _index((fold(node), node) for node in self.parents)

    @cached_property
    def _by_step(self) -> Mapping[str, list[str]]:
        ends = ((node.rpartition(" > ")[2], node) for node in self.parents)
        return _index((fold(word), node) for word, node in chain(ends, self.ids))

    def _at_path(self, path: str) -> list[str]:
        """The nodes that some steps lead down to, one edge at a time."""
        steps = path[1:].split("/") if path.startswith("/") else path.split(">")
        level, *below = (self._by_step.get(fold(step), []) for step in steps)
        for nodes in below:
            above = set(level)
            level = [node for node in nodes if not above.isdisjoint(self.parents[node])]
        return level


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word, node in dict.fromkeys(pairs):
        index.setdefault(word, []).append(node)
    return index


def _named(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The pairs, checked. A number names a node as it is written."""
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        match pair:
            case (str(), str()):
                yield pair
            case (str() | Real() as specific, str() | Real() as general):
                yield str(specific), str(general)
            case _:
                raise InputError(f"a taxonomy is made of (specific, general) pairs, not {pair!r}")


def _cycle(nodes: Sequence[str]) -> InputError:
    if len(nodes) > 100:
        nodes = [*nodes[:50], f"({len(nodes) - 100:,} more)", *nodes[-50:]]
    return InputError("the taxonomy has a cycle: " + " -> ".join(nodes))
