"""A decision tree as users see it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import isnan
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, cast

import numpy as np

from pyvs.io.models import Json, write_model
from pyvs.io.options import Data, TableOptions
from pyvs.language.forms import plain_number
from pyvs.language.hypothesis import Constraint, Hypothesis
from pyvs.language.kinds import Attribute, Codes, Nominal, Numeric
from pyvs.language.selection import Selection
from pyvs.language.table import Table
from pyvs.learners.classifier import Classifier, read_examples, whole_number
from pyvs.learners.tree import saved
from pyvs.learners.tree.gains import Scores
from pyvs.learners.tree.growth import Settings, grow
from pyvs.learners.tree.nodes import LEAF, Nodes
from pyvs.learners.tree.runs import Array

if TYPE_CHECKING:
    from pyvs.learners.rules import Rule


class Node(NamedTuple):
    """One node, as `Tree.walk` gives it."""

    #: Unique in the tree; the root's is 0.
    id: int
    parent: int | None
    depth: int
    #: The way here from the parent: a value, `<= 2.5` or `> 2.5`. None at the root.
    branch: str | None
    #: The same as a condition of the parent's attribute.
    condition: Hypothesis
    #: The most common label of the training rows here or, if there are none, at the parent.
    label: str
    #: How many rows there are, and how many have another label. Shared rows count in part.
    rows: float
    errors: float
    entropy: float
    #: What is tested, or None at a leaf.
    attribute: str | None = None
    threshold: float | str | None = None
    gain: float | None = None


class Candidate(NamedTuple):
    """A test that would have split a node's rows."""

    attribute: str
    threshold: float | str | None
    gain: float
    gain_ratio: float


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Classifier):
    """A decision tree. `learn_tree` makes one."""

    attributes: tuple[Attribute, ...]
    target: Nominal
    nodes: Nodes
    settings: Settings
    #: The working at each node with a test. It is not saved.
    scores: Scores | None = None

    def __repr__(self) -> str:
        return f"<Tree for {self.target.name!r} with {self.leaves:,} leaves>"

    def __len__(self) -> int:
        """How many nodes `walk` gives."""
        return self.tests + self.leaves

    @property
    def tests(self) -> int:
        """How many nodes test an attribute."""
        return int(np.count_nonzero(self.nodes.attribute != LEAF))

    @property
    def used(self) -> set[str]:
        return {self.attributes[i].name for i in np.unique(self.nodes.attribute) if i != LEAF}

    @property
    def leaves(self) -> int:
        """How many leaves `walk` gives, empty ones included."""
        each = [saved.listed(self.attributes, i) for i in range(len(self.attributes))]
        listed = np.array([*each, 0])[self.nodes.attribute]
        return int(np.maximum(listed, self.nodes.children.number).sum()) + 1 - self.tests

    @property
    def depth(self) -> int:
        """The most tests on the way to a leaf."""
        return sum(1 for _ in self.nodes.levels()) - 1

    def predict_codes(self, table: Table) -> Codes:
        codes = np.empty(len(table), np.intp)
        for ends in self.nodes.ends(table, self.settings.share_missing):
            if ends.weights is None:
                codes[ends.rows] = self.nodes.label[ends.at]
            else:
                shares = self.nodes.shares(ends, len(self.target.values))
                best = shares.majority()
                codes[shares.node[best]] = shares.label[best]
        return codes

    def probabilities(self, data: Data) -> Array:
        """For each row, the share of each of `target.values` among the training rows at its end."""
        table = self._read(data)
        probabilities = np.zeros((len(table), len(self.target.values)))
        for ends in self.nodes.ends(table, self.settings.share_missing):
            rows, labels, shares = self.nodes.shares(ends, len(self.target.values))
            probabilities[rows, labels] = shares
        return probabilities

    def walk(self) -> Iterator[Node]:
        """Every node, depth first, each before its children. It is lazy, so it can be cut short."""
        nodes, labels = self.nodes, self.target.values
        facts = np.column_stack([nodes.rows, nodes.errors, nodes.entropy, nodes.gain]).round(12)
        empty = len(nodes)  # the next number for a branch that no row took
        stack: list[tuple[int | None, Node | None, str | None, Hypothesis]]
        stack = [(0, None, None, Hypothesis({}))]
        while stack:
            i, parent, branch, condition = stack.pop()
            above, depth = (parent.id, parent.depth + 1) if parent else (None, 0)
            if i is None:
                assert parent
                yield Node(empty, above, depth, branch, condition, parent.label, 0, 0, 0.0)
                empty += 1
                continue
            rows, errors, entropy, gain = facts[i].tolist()
            found = labels[nodes.label[i]], plain_number(rows), plain_number(errors), entropy
            node = Node(i, above, depth, branch, condition, *found)
            if nodes.attribute[i] != LEAF:
                name = (tested := self.attributes[nodes.attribute[i]]).name
                node = node._replace(
                    attribute=name, threshold=_cut(tested, nodes.threshold[i]), gain=gain
                )
                for child, text, constraint in reversed(self._branches(i)):
                    stack.append((child, node, text, Hypothesis({name: constraint})))
            yield node

    def _branches(self, i: int) -> list[tuple[int | None, str, Constraint]]:
        nodes, attribute = self.nodes, self.attributes[self.nodes.attribute[i]]
        first = int(nodes.children.first[i]) + 1
        if attribute.ordered:
            sides = cast(Numeric, attribute).sides(plain_number(nodes.threshold[i]))
            return [(first + n, side.describe("").strip(), side) for n, side in enumerate(sides)]
        taken = nodes.branch[first : first + nodes.children.number[i]].tolist()
        child = {code: first + n for n, code in enumerate(taken)}
        values, shown = attribute.values, range(saved.listed(self.attributes, nodes.attribute[i]))
        return [(child.get(c), values[c], values[c]) for c in shown or taken]

    def workings(self) -> Iterator[tuple[Node, list[Candidate]]]:
        """`walk`, with each node's candidates, highest first. A loaded tree has none."""
        line = np.cumsum(self.nodes.attribute != LEAF) - 1
        for node in self.walk():
            candidates = []
            if node.attribute is not None and self.scores is not None:
                scores = (column[line[node.id]].tolist() for column in self.scores)
                candidates = [
                    Candidate(a.name, _cut(a, cut), round(gain, 12), round(gain / split, 12))
                    for a, gain, split, cut in zip(self.attributes, *scores, strict=True)
                    if not isnan(gain)
                ]
                by_ratio = self.settings.gain_ratio
                candidates.sort(key=lambda c: -round(c.gain_ratio if by_ratio else c.gain, 10))
            yield node, candidates

    def paths(self) -> Iterator[tuple[Node, Hypothesis]]:
        """`walk`, with all the conditions on the way to each node. Thresholds join as intervals."""
        attributes = {attribute.name: attribute for attribute in self.attributes}
        above: list[dict[str, Constraint]] = [{}]
        for node in self.walk():
            del above[node.depth + 1 :]
            path = dict(above[-1])
            for name, constraint in node.condition.items():
                met = attributes[name].meet([path[name], constraint]) if name in path else []
                path[name] = met[0] if met else constraint
            above.append(path)
            yield node, Hypothesis(path, self.attributes)

    def rules(self) -> list[Rule]:
        """A rule for each leaf, with the training rows that end there, to the nearest whole row."""
        from pyvs.learners.rules import Rule

        leaves = ((node, path) for node, path in self.paths() if node.attribute is None)
        return [Rule(path, n.label, round(n.rows), round(n.errors)) for n, path in leaves]

    def to_dict(self, gains: bool = False) -> Json:
        """`{"tree": NODE}`. With `gains`, nodes also have their rows, entropy and candidates."""
        above: list[Json] = [{}]
        for node, entry in self._entries(gains):
            del above[node.depth + 1 :]
            above[-1]["tree" if node.branch is None else node.branch] = entry
            if node.attribute is not None:
                above.append(entry.setdefault("branches", {}))
        return above[0]

    def to_json(self, gains: bool = False, ensure_ascii: bool = False) -> str:
        """`to_dict` as text, at depths where `json.dumps` gives up."""
        encode = json.JSONEncoder(ensure_ascii=ensure_ascii, allow_nan=False).encode
        pieces, depth = ['{"tree": '], -1
        for node, entry in self._entries(gains):
            if node.depth <= depth:
                pieces.append("}}" * (depth - node.depth) + ", ")
            if node.branch is not None:
                pieces.append(encode(node.branch) + ": ")
            text, depth = encode(entry), node.depth
            pieces.append(text if node.attribute is None else text[:-1] + ', "branches": {')
        return "".join(pieces) + "}}" * depth + "}"

    def _entries(self, gains: bool) -> Iterator[tuple[Node, Json]]:
        for node, candidates in self.workings() if gains else ((n, []) for n in self.walk()):
            entry: dict[str, Any] = {"label": node.label}
            if node.attribute is not None:
                entry = {"attribute": node.attribute, "gain": node.gain, "otherwise": node.label}
            if node.threshold is not None:
                entry["threshold"] = node.threshold
            if gains:
                entry |= {"rows": node.rows, "errors": node.errors, "entropy": node.entropy}
            if candidates:
                entry["candidates"] = [candidate._asdict() for candidate in candidates]
            yield node, entry

    def save(self, path: str | PathLike[str]) -> None:
        """Write a model file that `pyvs.load` and `pyvs predict` open."""
        body = saved.to_body(self.attributes, self.target, self.nodes, self.settings)
        write_model(path, "tree", body)

    @classmethod
    def from_saved(cls, body: Json) -> Tree:
        """The tree in a model file's body, which is checked."""
        return cls(*saved.from_body(body))


def learn_tree(
    data: Data,
    *,
    gain_ratio: bool = False,
    prune: bool = False,
    share_missing: bool = False,
    min_rows: int = 1,
    max_depth: int | None = None,
    progress: Callable[[str], None] | None = None,
    **options: Unpack[TableOptions],
) -> Tree:
    """Learn a decision tree with ID3. Numeric attributes are tested against thresholds.

    Parameters
    ----------
    gain_ratio
        Choose by gain ratio, which does not favour attributes with many values.
    prune
        Replace by a leaf each subtree that is not expected to make fewer errors on new rows.
    share_missing
        Share a row with a missing value among all the branches, in place of sending it down the
        most common one.
    min_rows
        A test must send this many rows down each of two branches.
    max_depth
        The most tests on the way to a leaf.

    Examples
    --------
    >>> rows = [{"sky": "sunny", "play": "yes"}, {"sky": "rainy", "play": "no"}]
    >>> learn_tree(rows).predict([{"sky": "rainy"}])
    ['no']
    """
    min_rows = whole_number("min_rows", min_rows, 1)
    max_depth = None if max_depth is None else whole_number("max_depth", max_depth, 0)
    settings = Settings(bool(gain_ratio), bool(prune), bool(share_missing), min_rows, max_depth)
    table = read_examples(data, options)
    assert table.target
    nodes, scores = grow(table, settings, progress)
    attributes = Selection.of(table.attributes).each(lambda a: a.without_numbers())
    return Tree(attributes, table.target, nodes, settings, scores)


def _cut(attribute: Attribute, threshold: float) -> float | str | None:
    return None if isnan(threshold) else attribute.form.to_json(threshold)
