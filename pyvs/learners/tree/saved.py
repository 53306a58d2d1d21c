"""The body of a tree's model file. docs/models.md describes it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyvs.io.models import Json
from pyvs.language.kinds import Attribute, Nominal, attribute_from_json
from pyvs.language.selection import Selection
from pyvs.learners.tree.growth import Settings
from pyvs.learners.tree.nodes import LEAF, Counts, Nodes
from pyvs.learners.tree.runs import Array

#: An attribute with more values than this shows no branches for those that no row took.
EVERY_VALUE = 32


def to_body(
    attributes: tuple[Attribute, ...], target: Nominal, nodes: Nodes, settings: Settings
) -> Json:
    """Flat lists, so that no reader need recurse."""
    needed, nodes = _trimmed(Selection.of(attributes), nodes)
    return {
        "target": target.to_json(),
        **needed.to_json(lambda a: a.to_json() | ({"values": a.values} if a.taxonomy else {})),
        "settings": settings._asdict(),
        "nodes": {
            "parent": nodes.parent.tolist(),
            "branch": nodes.branch.tolist(),
            "attribute": nodes.attribute.tolist(),
            "threshold": np.where(np.isnan(nodes.threshold), None, nodes.threshold).tolist(),  # type: ignore[call-overload]
            "gain": nodes.gain.round(12).tolist(),
        },
        "counts": {name: column.tolist() for name, column in nodes.counts._asdict().items()},
    }


def _trimmed(attributes: Selection, nodes: Nodes) -> tuple[Selection, Nodes]:
    """The tested attributes with the values of their branches, and the nodes in those terms."""
    above = np.append(LEAF, nodes.attribute[nodes.parent[1:]])
    tested = np.unique(above[1:])
    taken = {i: np.unique(nodes.branch[above == i]) for i in tested.tolist()}
    needed = attributes.needing(
        {i: range(listed(attributes, i)) or codes.tolist() for i, codes in taken.items()}
    )
    branch = nodes.branch.copy()
    for attribute, (i, codes) in zip(needed, taken.items(), strict=True):
        if len(attribute.values) < len(attributes[i].values):
            branch[above == i] = codes.searchsorted(branch[above == i])
    places = np.where(nodes.attribute == LEAF, LEAF, tested.searchsorted(nodes.attribute))
    return needed, replace(nodes, branch=branch, attribute=places)


def listed(attributes: Sequence[Attribute], i: int) -> int:
    """How many branches a test of an attribute shows even where no row takes them."""
    partial = isinstance(attributes, Selection) and attributes[i].name in attributes.partial
    return 0 if partial or len(attributes[i].values) > EVERY_VALUE else len(attributes[i].values)


def from_body(body: Json) -> tuple[tuple[Attribute, ...], Nominal, Nodes, Settings]:
    """The inverse of `to_body`. Raises ValueError unless the lists make a tree."""
    attributes, target = Selection.from_json(body, _attribute), body["target"]
    saved, counts = body["nodes"], body["counts"]
    nodes = Nodes(
        _column(saved, "parent", int),
        _column(saved, "branch", int),
        _column(saved, "attribute", int),
        _column(saved, "threshold", float, type(None)),
        _column(saved, "gain", float),
        Counts(
            _column(counts, "node", int),
            _column(counts, "label", int),
            _column(counts, "rows", float),
        ),
    )
    target = Nominal.from_json(target)
    _check_shape(nodes)
    _check_tests(nodes, attributes)
    _check_counts(nodes, len(target.values))
    settings = Settings(*(body["settings"][name] for name in Settings._fields))
    match settings:
        case Settings(bool(), bool(), bool(), int(), int() | None):
            return attributes, target, nodes, settings
    raise ValueError("the settings are malformed")


def _attribute(saved: Json) -> Attribute:
    attribute = attribute_from_json(saved)
    if attribute.taxonomy:
        attribute = attribute.including(saved["values"])
        _require(list(attribute.values) == saved["values"], "a taxonomy's values are malformed")
    return attribute


def _column(saved: Json, name: str, kind: type, *also: type) -> Array:
    values = saved[name]
    sound = isinstance(values, list) and set(map(type, values)) <= {int, kind, *also}
    _require(sound, f"{name!r} is not a list of numbers")
    return np.array(values, kind)


def _check_shape(nodes: Nodes) -> None:
    parent, columns = nodes.parent, (nodes.branch, nodes.attribute, nodes.threshold, nodes.gain)
    _require({len(column) for column in columns} == {len(parent)}, "the nodes are incomplete")
    _require(len(parent) and parent[0] == -1, "there is no root")
    _require((parent[1:] >= 0) & (parent < np.arange(len(parent)))[1:], "a node has no parent")
    _require(_ascending(parent, nodes.branch), "the nodes are out of order")


def _check_tests(nodes: Nodes, attributes: tuple[Attribute, ...]) -> None:
    tested, parent, branch = nodes.attribute, nodes.parent[1:], nodes.branch[1:]
    _require((tested >= LEAF) & (tested < len(attributes)), "a node tests no known attribute")
    numeric = np.array([*(a.ordered for a in attributes), False])[tested]
    branches = np.where(numeric, 2, np.array([*(len(a.values) for a in attributes), 0])[tested])
    _require((branch >= 0) & (branch < branches[parent]), "a branch has no value")
    children = np.bincount(parent, minlength=len(nodes))
    _require((children >= 2) | (tested == LEAF), "a test has lost its branches")
    cuts = np.where(numeric, np.isfinite(nodes.threshold), np.isnan(nodes.threshold))
    _require(cuts & (abs(nodes.gain) < 64), "a threshold or a gain is malformed")


def _check_counts(nodes: Nodes, classes: int) -> None:
    node, label, rows = nodes.counts
    _require(len(node) == len(label) == len(rows), "the counts are incomplete")
    _require(np.array_equal(np.unique(node), np.arange(len(nodes))), "a node has no counts")
    _require(_ascending(node, label), "the counts are out of order")
    _require((label >= 0) & (label < classes) & (rows > 0) & (rows < 2**53), "a count is malformed")


def _ascending(major: Array, minor: Array) -> Array:
    return np.where(major[1:] == major[:-1], minor[1:] > minor[:-1], major[1:] > major[:-1])


def _require(condition: Any, fault: str) -> None:
    if not np.all(condition):
        raise ValueError(fault)
