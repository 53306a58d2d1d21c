"""Whether engines, and the textbook algorithm on each, give the same answers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from pyvs.language.table import Table
from pyvs.space.trace import trace
from pyvs.space.version_space import VersionSpace

#: Larger boundaries are not compared.
MOST_COMPARED = 100_000


class Agreement(NamedTuple):
    """For one concept, what was compared."""

    status: str
    agreed: list[str]
    #: What too few engines could finish for it to be compared.
    unchecked: list[str]
    #: What one says that another does not.
    differences: list[str]


def agreement(table: Table, positive: str, names: Sequence[str]) -> Agreement:
    """Learn one label with each of the named engines, in both ways, and compare the answers."""
    answers: dict[str, dict[str, object]] = {k: {} for k in ("status", "size", "S", "G", "trace")}
    for name in names:
        space = VersionSpace.fit(table, positive, name)
        answers["status"][name] = space.status
        if space.size is not None:
            answers["size"][name] = space.size
        specific = space.some_specific(MOST_COMPARED)
        for key, listing in ("S", specific), ("G", space.shortest_general(MOST_COMPARED, 10)):
            if listing.complete:
                answers[key][name] = frozenset(listing.members)
        traced = trace(table, positive, name)
        if not traced.stopped and traced.steps:
            answers["trace"][name] = frozenset(
                f"row {step.row}, {c.boundary}: {c.hypothesis} is {c.fate}"
                for step in traced
                for c in step.candidates
            )
            for key, members in ("S", traced[-1].specific), ("G", traced[-1].general):
                answers[key][f"{name}, row by row"] = frozenset(members)
    differences = {key: _differences(key, given) for key, given in answers.items()}
    unchecked = [key for key, given in answers.items() if len(given) < 2]
    agreed = [key for key in answers if not differences[key] and key not in unchecked]
    return Agreement(space.status, agreed, unchecked, [*chain(*differences.values())])


def _differences(key: str, given: dict[str, object]) -> list[str]:
    if len({*given.values()}) < 2:
        return []
    sets = [answer for answer in given.values() if isinstance(answer, frozenset)]
    if not sets:
        return [f"{key} from {name}: {answer}" for name, answer in given.items()]
    disputed = sorted(frozenset().union(*sets) - frozenset.intersection(*sets), key=str)
    having = [[name for name, own in zip(given, sets, strict=True) if d in own] for d in disputed]
    lines = [f"{key}: {d}: only from {'; '.join(n)}" for d, n in zip(disputed, having, strict=True)]
    return lines[:20] + [f"{key}: and {len(lines) - 20:,} more"] * (len(lines) > 20)
