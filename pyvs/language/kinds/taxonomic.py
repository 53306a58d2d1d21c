"""Attributes whose values are the nodes of a taxonomy: a constraint is a node."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from itertools import pairwise
from operator import and_, or_
from threading import Lock
from typing import Any, Self

import numpy as np

from pyvs.bits import key, rising
from pyvs.errors import InputError
from pyvs.language.hypothesis import Constraint
from pyvs.language.kinds.base import MISSING, Attribute, Codes, Common, Flags, Term, opposed, texts
from pyvs.language.menus import Menu, Menus, Weights
from pyvs.language.reached import Reached
from pyvs.language.taxonomy import Taxonomy

#: In a scale, a code that no row has had yet.
_UNMET = -2


@dataclass(frozen=True)
class Taxonomic(Attribute):
    """Nodes of a taxonomy. `values` holds only those seen, so cost follows the data."""

    kind = "taxonomy"
    closed = True

    name: str
    taxonomy: Taxonomy
    values: tuple[str, ...] = ()

    def including(self, spellings: Iterable[str]) -> Self:
        """This attribute with any new nodes appended, so that its codes keep their meaning."""
        self.taxonomy.reach(spellings := list(spellings))
        try:
            nodes = [self.taxonomy.node(spelling) for spelling in spellings]
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        return replace(self, values=tuple(dict.fromkeys([*self.values, *nodes])))

    def codes_of(self, spellings: Iterable[str]) -> Codes:
        codes = {value: code for code, value in enumerate(self.values)}
        return np.array([codes[self.taxonomy.node(spelling)] for spelling in spellings], np.intp)

    def covers(self, constraint: str, value: str) -> bool:
        return constraint in self._at_or_above(value)

    def covered(self, constraint: Constraint) -> Flags:
        """For each value, whether it is at or below the constraint."""
        above = self.taxonomy.above(self.values, [str(constraint)])
        return np.array([above[value] for value in self.values], bool)

    def meet(self, constraints: Sequence[Constraint]) -> list[Constraint]:
        nodes, taxonomy = list(dict.fromkeys(map(str, constraints))), self.taxonomy
        every = (1 << len(nodes)) - 1
        above = taxonomy.above(nodes, nodes)
        if every not in above.values():  # none is below the rest, but they may share descendants
            above = taxonomy.above(taxonomy.nodes, nodes)
        below = {node for node, bits in above.items() if bits == every}
        return [node for node in sorted(below) if below.isdisjoint(taxonomy.parents[node])]

    def above(self, constraints: Sequence[Constraint]) -> list[int]:
        nodes = list(map(str, constraints))
        return list(map(self.taxonomy.above(nodes, nodes).__getitem__, nodes))

    def narrowest(self, values: Sequence[str]) -> Sequence[Constraint | None]:
        return self._lowest_of(values if len(values) == 1 else self.climb(values)[0])

    def lowest(self, negatives: Sequence[Any]) -> Sequence[str]:
        return sorted(node for node, below in self.taxonomy.children.items() if not below)

    def joins(self, constraint: str, value: str) -> Sequence[Constraint | None]:
        return self._lowest_of(self._at_or_above(constraint) & self._at_or_above(value))[::-1]

    def steps(self, constraint: str | None, value: str | None) -> Iterable[Constraint]:
        """The children, and those of each that still covers the value, and so on down."""
        children, start = self.taxonomy.children, self.taxonomy.top
        start = start if constraint is None else constraint
        covering = () if value is None else self._at_or_above(value)
        pending = list(self.taxonomy.roots if start is None else children[start])
        found = set()
        for node in pending:
            if node not in found:
                found.add(node)
                pending += children[node] if node in covering else ()
        return sorted(found)

    def menus(self, positives: Sequence[str], negatives: Codes) -> Menus:
        nodes = self.climb(positives)[0] if positives else self.taxonomy.nodes
        return Nodes(self, negatives, nodes)

    def in_runs(self) -> tuple[Codes, int]:
        """Depth first, but with the nodes that have several paths to a root after the others."""
        nodes, parents = self.taxonomy.ancestors(self.values), self.taxonomy.parents
        up = {node: next(iter(parents[node]), None) for node in nodes}
        sizes = dict.fromkeys([None, *nodes], 1)
        for node in reversed(nodes):
            sizes[up[node]] += sizes[node]
        places: dict[str | None, int] = {None: 0}
        several: set[str | None] = set()
        for node in nodes:  # each child in turn takes its parent's place, and moves it on
            places[node] = places[up[node]]
            places[up[node]] += sizes[node]
            if len(parents[node]) > 1 or up[node] in several:
                several.add(node)
        order = [places[value] for value in self.values]
        late = [value in several for value in self.values]
        return np.lexsort(np.array([order, late])), late.count(False)

    @classmethod
    def common(cls, attributes: Sequence[Any], codes: Codes) -> Common:
        return Ancestors(attributes, codes)

    def climb(self, nodes: Sequence[str]) -> tuple[list[str], list[int]]:
        """The common ancestors, each after its parents, and which nodes ruled out the rest."""
        candidates = self.taxonomy.ancestors(nodes[:1])
        above = self.taxonomy.above(nodes, candidates)
        common, needed = -1, []
        for place, node in enumerate(nodes):
            if common & above[node] != common:
                common &= above[node]
                needed.append(place)
        return [node for j, node in enumerate(candidates) if common >> j & 1], needed

    @cached_property
    def askable(self) -> Sequence[str]:
        """The leaves, and then the inner nodes."""
        return [*self.lowest(()), *sorted(n for n, c in self.taxonomy.children.items() if c)]

    def to_json(self) -> dict[str, Any]:
        saved = {"name": self.name, "kind": self.kind, "pairs": list(self.taxonomy.pairs())}
        if not self.taxonomy.listed:
            return {**saved, "listed": False}
        return {**saved, "ids": self.taxonomy.ids} if self.taxonomy.ids else saved

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        match saved:
            case {"name": str(name), "pairs": list(pairs), "listed": False}:
                return cls(name, Reached((a, b) for a, b in map(texts, pairs)))
            case {"name": str(name), "pairs": list(pairs)}:
                ids = ((word, node) for word, node in map(texts, saved.get("ids", ())))
                return cls(name, Taxonomy(((a, b) for a, b in map(texts, pairs)), ids))
        raise ValueError("an attribute is malformed")

    def is_value(self, saved: object) -> bool:
        return isinstance(saved, str) and saved in self.taxonomy

    def declaration(self) -> Term:
        return ("taxonomy", ("generalizes", self.name))

    def sent(self, whole: bool, module: str) -> str:
        top = "any()" if self.taxonomy.top is None else self.coded(self.taxonomy.top)
        return f"taxonomy({module}:dgeneralizes,{top})"

    def coded(self, value: str) -> str:
        return "n" + value.encode(errors="surrogatepass").hex()  # which sorts as the name does

    def decoded(self, term: str) -> str:
        return bytes.fromhex(term[1:]).decode(errors="surrogatepass")

    def received(self, term: str) -> Constraint | None:
        return None if (node := self.decoded(term)) == self.taxonomy.top else node

    def _lowest_of(self, nodes: Collection[str]) -> list[str | None]:
        higher = {parent for node in nodes for parent in self.taxonomy.parents[node]}
        return [*sorted(n for n in nodes if n not in higher and n != self.taxonomy.top)] or [None]

    def _at_or_above(self, node: str) -> set[str]:
        if (found := self._walked.get(node)) is None:
            walked = self._walked.copy()  # another thread may clear it
            new = self.taxonomy.ancestors([node], known=walked)
            met = {up for own in new for up in self.taxonomy.parents[own] if up in walked}
            if len(walked) > 256:
                self._walked.clear()
            found = self._walked[node] = set[str]().union(*(walked[up] for up in met), new)
        return found

    @cached_property
    def _walked(self) -> dict[str, set[str]]:
        return {}


class Ancestors(Common):
    """The positives' common ancestors, each after its parents."""

    def __init__(self, attributes: Sequence[Taxonomic], codes: Codes) -> None:
        self.shared, self.witnesses = [], []
        self.several: list[int] = []
        #: For each attribute, the ranks that nodes, or sets of ancestors, got as they were met.
        self._ranks: list[dict[Any, int]] = [{} for _ in attributes]
        #: For each, the last attribute that rows came with, and the scale of its codes so far.
        self._last: dict[int, tuple[Taxonomic, Codes]] = {}
        for i, (attribute, line) in enumerate(zip(attributes, codes, strict=True)):
            firsts = np.sort(np.unique(line, return_index=True)[1])
            firsts = firsts[line[firsts] != MISSING]
            ancestors, needed = attribute.climb(attribute.listed(line[firsts].tolist()))
            self.shared.append(ancestors if needed else None)
            self.witnesses += firsts[needed].tolist()
            if not _is_chain(attribute, ancestors):
                self.several.append(i)

    def scales(self, attributes: Sequence[Any], codes: Codes) -> Iterator[tuple[int, Codes]]:
        for i, (attribute, line) in enumerate(zip(attributes, codes, strict=True)):
            ancestors, ranks, taxonomy = self.shared[i], self._ranks[i], attribute.taxonomy
            if self._last.get(i, [None])[0] is not attribute:
                self._last[i] = (
                    attribute,
                    np.append(np.full(len(attribute.values), _UNMET), MISSING),
                )
            scale = self._last[i][1]
            new = rising(line[scale[line] == _UNMET])
            nodes, top = attribute.listed(new.tolist()), int(taxonomy.top is not None)
            if ancestors is None:
                ranks[taxonomy.top] = MISSING
                scale[new] = [ranks.setdefault(node, len(ranks)) for node in nodes]
                yield from opposed(i, scale[line])
                continue
            above = taxonomy.above(nodes, ancestors) if nodes else {}
            if i in self.several:
                ranks |= {key(top): MISSING, key((1 << len(ancestors)) - 1): 0}
                scale[new] = [ranks.setdefault(key(above[node]), len(ranks)) for node in nodes]
                yield from opposed(i, scale[line])
            else:
                scale[new], scale[MISSING] = [above[node].bit_count() for node in nodes], top
                yield i, (len(ancestors) - scale[line]).astype(np.int32)

    def doubtful(self, place: int, attribute: Any, line: Codes) -> Flags:
        if self.shared[place] is not None:
            return np.asarray(line != MISSING)
        inner = [bool(attribute.taxonomy.children[node]) for node in attribute.values]
        return np.array([*inner, False])[line]


class Nodes(Menus):
    """The positives' common ancestors or, where they have no value, the whole taxonomy.

    A value's group is the most specific entry that covers it. Groups past the entries are for
    values that are below several, none of them the most specific.
    """

    def __init__(self, attribute: Taxonomic, negatives: Codes, nodes: Sequence[str]) -> None:
        super().__init__(attribute, negatives)
        above, top = attribute.taxonomy.parents, attribute.taxonomy.top
        self._nodes = [None, *(node for node in nodes if node != top)]
        self._group = {node: entry for entry, node in enumerate(self._nodes)} | {top: 0}
        self._parents = tuple(
            () if node is None else tuple(self._group[up] for up in above[node]) or (0,)
            for node in self._nodes
        )
        self.entries = len(self._nodes)
        self._chain = all(entry in above for entry, above in enumerate(self._parents[1:]))
        self._several: list[frozenset[int]] = []
        self._meet = cache(self._group_below)
        self._lock = Lock()  # groups are numbered as they are met, by any thread
        self._tallies: dict[int, Codes] = {}

    @cached_property
    def menus(self) -> list[Menu]:
        groups = np.append(self.groups(self.attribute.values), 0)[self.negatives]
        covers = self._by_group(groups, self.entries + len(self._several))
        for group in range(self.entries, len(covers)):
            for entry in self._lowest(group):
                covers[entry] |= covers[group]
        order = tuple(sorted(range(1, self.entries), key=lambda entry: self._nodes[entry] or ""))
        excludes = self._excludes(covers, self._parents)
        return [Menu(excludes, self._parents, (1,) * self.entries, order)]

    @cached_property
    def _merged(self) -> tuple[Codes, Codes]:
        """Few of a large taxonomy's nodes differ in what they exclude: a count merges the rest."""
        places: dict[bytes, int] = {}
        merged = [places.setdefault(key(bits), len(places)) for bits in self.menus[0].excludes]
        return np.array(merged), np.unique(merged, return_index=True)[1]

    @cached_property
    def counted(self) -> list[Menu]:
        excludes = tuple(self.menus[0].excludes[entry] for entry in self._merged[1].tolist())
        return [Menu(excludes, (), tuple(self._tally(range(self.entries)).tolist()), ())]

    def constraints(self, choice: Sequence[int]) -> Iterable[Constraint | None]:
        return [self._nodes[choice[0]]]

    def groups(self, values: Any) -> Codes:
        group, taxonomy = self._group, self.attribute.taxonomy
        with self._lock:
            for node in taxonomy.ancestors(values, known=group):
                above = [group[parent] for parent in taxonomy.parents[node]]
                group[node] = above[0] if len(above) == 1 else self._meet(frozenset(above))
        return np.array([group[value] for value in values], np.int32)

    def alike(self, group: int) -> int:
        return self._merged[0].item(group) if group < self.entries else group

    def peers(self, groups: Codes) -> Codes:
        """Nodes are peers if they exclude the same negatives, and their only parents are peers."""
        return np.append(self._peers, range(self.entries, groups.max() + 1)).astype(int)[groups]

    @cached_property
    def _peers(self) -> list[int]:
        peers: list[int] = []
        firsts: dict[tuple[int, int], int] = {}
        for entry, (above, merged) in enumerate(zip(self._parents, self._merged[0], strict=True)):
            peers.append(
                firsts.setdefault((peers[above[0]], merged), entry) if len(above) == 1 else entry
            )
        return peers

    def covering(self, groups: Sequence[int]) -> tuple[Weights, Weights]:
        if len(groups) == 1 or self._chain:
            first, last = (tuple(self._tally_above(groups[end]).tolist()) for end in (0, -1))
            return (first,), (last,)
        some = self._covering(*groups)
        place = {entry: i for i, entry in enumerate(self._covering(groups[0]))}
        above: dict[int, int] = {}
        for entry in sorted(some):
            own = 1 << place[entry] if entry in place else 0
            above[entry] = reduce(or_, (above[parent] for parent in self._parents[entry]), own)
        common = reduce(and_, (reduce(or_, (above[e] for e in self._lowest(g))) for g in groups))
        every = [entry for entry, i in place.items() if common >> i & 1]
        return (tuple(self._tally(every).tolist()),), (tuple(self._tally(some).tolist()),)

    @cached_property
    def most_votes(self) -> int:  # type: ignore[override]
        above: list[int] = []
        for parents in self._parents:
            above.append(min(1 + sum(above[parent] for parent in parents), self.entries))
        return max(sum(above[entry] for entry in self._lowest(group)) for group in self.asked)

    def _tally(self, entries: Iterable[int]) -> Codes:
        merged, firsts = self._merged
        return np.bincount(merged[list(entries)], minlength=len(firsts))

    def _tally_above(self, group: int) -> Codes:
        """The tally of what covers a group. In a tree it is made from the parent's."""
        tallies, path = self._tallies, []
        while group not in tallies and group < self.entries and len(self._parents[group]) == 1:
            path.append(group)
            group = self._parents[group][0]
        if group not in tallies:
            tallies[group] = self._tally(self._covering(group))
        tally = tallies[group]
        for entry in reversed(path):
            tally = tallies[entry] = tally.copy()
            tally[self.alike(entry)] += 1
        return tally

    def _lowest(self, group: int) -> Iterable[int]:
        """The most specific entries that cover a group."""
        return [group] if group < self.entries else self._several[group - self.entries]

    def _covering(self, *groups: int) -> set[int]:
        """The entries that cover any of these groups."""
        todo, found = [entry for group in groups for entry in self._lowest(group)], set()
        while todo:
            if (entry := todo.pop()) not in found:
                found.add(entry)
                todo += self._parents[entry]
        return found

    def _group_below(self, groups: frozenset[int]) -> int:
        """The group of a node whose parents are of these groups."""
        entries = {entry for group in groups for entry in self._lowest(group)} or {0}
        higher = self._covering(*(up for entry in entries for up in self._parents[entry]))
        if len(lowest := frozenset(entries - higher)) == 1:
            return min(lowest)
        if lowest != groups:
            return self._meet(lowest)
        self._several.append(lowest)
        return self.entries + len(self._several) - 1


def _is_chain(attribute: Taxonomic, nodes: Sequence[str]) -> bool:
    return all(upper in attribute.taxonomy.parents[lower] for upper, lower in pairwise(nodes))
