"""A decision tree as text: the tree, its rules, and the working at each node."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyvs.terminal import counted, plain, wrapped

if TYPE_CHECKING:
    from pyvs.learners.tree import Candidate, Tree

#: Below this depth a line states its depth, so that the text grows no faster than the tree.
_DEEPEST = 16
#: A tree with at most this many tests shows its working unasked.
_FEW_TESTS = 10


def text(tree: Tree, rules: bool = False, gains: bool | None = None) -> str:
    """The tree or its rules and, with `gains`, the working."""
    if gains is None:
        gains = not rules and tree.tests <= _FEW_TESTS
    lines = [plain(": ".join(title(tree))), "", *(_rules(tree) if rules else _outline(tree))]
    if gains and tree.scores is not None:
        lines += _working(tree)
    return "\n".join(lines)


def title(tree: Tree) -> tuple[str, str]:
    """What the tree is for, and its size."""
    size = f"{counted(tree.leaves, 'leaf', 'leaves')}, depth {tree.depth:,}"
    return f"Decision tree for {tree.target.name}", size


def _outline(tree: Tree) -> Iterator[str]:
    for node in tree.walk():
        if node.depth == 0 and node.attribute is not None:
            continue
        indent = "|   " * (node.depth - 1) if node.depth <= _DEEPEST else f"[{node.depth}] "
        line = indent + plain(node.condition)
        if node.attribute is None:
            line += f": {plain(node.label)} {_support(node.rows, node.errors)}"
        yield line


def _rules(tree: Tree) -> Iterator[str]:
    for rule in tree.rules():
        *conditions, last = rule.hypothesis.conditions() or ["anything"]
        last += f" then {rule.label} {_support(rule.covers, rule.errors)}"
        yield from wrapped([*conditions, last], " and ", "if ", "   ")


def _working(tree: Tree) -> Iterator[str]:
    for (node, candidates), (_, path) in zip(tree.workings(), tree.paths(), strict=True):
        if candidates:
            place = f"Where {plain(path)}" if path else "At the root"
            yield f"\n{place}: {_amount(node.rows)} rows, entropy {node.entropy:.4f}"
            gains = (f"{_test(c)} {c.gain:.4f}" for c in candidates)
            yield from wrapped(gains, ", ", "  gain: ", " " * 8)
            if tree.settings.gain_ratio:
                ratios = (f"{_test(c)} {c.gain_ratio:.4f}" for c in candidates)
                yield from wrapped(ratios, ", ", "  gain ratio: ", " " * 14)


def _test(candidate: Candidate) -> str:
    cut = "" if candidate.threshold is None else f" (at {candidate.threshold})"
    return candidate.attribute + cut


def _support(rows: float, errors: float) -> str:
    wrong = f", {_amount(errors)} wrong" if round(errors, 1) else ""
    return f"({_amount(rows)} {'row' if rows == 1 else 'rows'}{wrong})"


def _amount(rows: float) -> str:
    return f"{rows:,.1f}".removesuffix(".0")
