"""Questions that need no counting: a known positive, with one of its values changed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, islice
from math import isfinite

import numpy as np

from pyvs.language.attributes import Attribute, Nominal, Numeric, Taxonomic
from pyvs.language.axes import Bound
from pyvs.language.grid import Grid
from pyvs.language.hypothesis import Hypothesis, Interval, plain_number
from pyvs.language.table import Instance
from pyvs.space.solver import Solver
from pyvs.space.verdicts import some_cover, splitting


def probes(solver: Solver) -> Iterator[Instance]:
    """Instances whose verdict is unknown. Those that change a number halve a gap."""
    inside = solver.spanning() if solver.layout.has_positive else islice(solver.general(), 8)
    candidates = (probe for h in inside for probe in _around(solver, _within(solver, h)))
    size = 64
    while some := list(islice(candidates, size)):
        size = min(4 * size, 64 + 500_000 // (len(some[0]) + 1))
        splits = splitting(solver, solver.table.with_instances(some))
        yield from compress(some, splits)


def every_value(attribute: Nominal | Taxonomic) -> Nominal | Taxonomic:
    """The attribute with all that a question may use; of a taxonomy, the nodes seen come first."""
    if isinstance(attribute, Nominal):
        return attribute
    nodes = dict.fromkeys([*attribute.values, *reversed(attribute.taxonomy.nodes)])
    return replace(attribute, values=tuple(nodes))


def _within(solver: Solver, hypothesis: Hypothesis) -> Instance:
    """An instance that the hypothesis covers, as like the positives as can be."""
    table = solver.table
    instance: Instance = dict.fromkeys(table.index)
    for place in np.flatnonzero(table.labelled(table.concept()))[::-1]:
        instance |= {name: v for name, v in table.instance(place).items() if v is not None}
    for attribute in table.attributes:
        if instance[attribute.name] is None:
            instance[attribute.name] = _some_value(attribute, hypothesis.get(attribute.name))
    return instance


def _some_value(attribute: Attribute, constraint: str | Interval | None) -> str | float | None:
    if not isinstance(attribute, Numeric):
        values = every_value(attribute).values
        return constraint if isinstance(constraint, str) else next(iter(values), None)
    grid = Grid(attribute)
    if grid.real:
        gaps = np.diff(attribute.values)
        return plain_number(grid.number(2 * int(gaps.argmax()) + 2 if len(gaps) else 0))
    interval = constraint if isinstance(constraint, Interval) else grid.widest
    return int(interval.low + interval.high) // 2


def _around(solver: Solver, base: Instance) -> Iterator[Instance]:
    yield base
    table, ends = solver.table, []
    for axis in solver.layout.axes:
        attribute = table.attributes[table.index[axis.name]]
        if isinstance(axis, Bound):
            ends.append(axis)
        elif not isinstance(attribute, Numeric):
            known = every_value(attribute)
            for code in np.unique(axis.kinds(known)[:-1], return_index=True)[1]:
                yield {**base, axis.name: known.values[code]}
    gaps = [(*_gap(solver, base, axis), axis.name) for axis in ends]
    bounded = sorted((gap for gap in gaps if isfinite(gap[0])), reverse=True)
    endless = [gap for gap in gaps if not isfinite(gap[0])]
    # An endless gap may never close, so those take turns, and only every other question.
    turn, odd = divmod(table.extent, 2)
    endless = endless[turn % (len(endless) or 1) :] + endless[: turn % (len(endless) or 1)]
    for _, middle, name in endless + bounded if odd or not bounded else bounded + endless:
        if isfinite(middle):
            yield {**base, name: plain_number(middle)}


def _gap(solver: Solver, base: Instance, axis: Bound) -> tuple[float, float]:
    """Between S and G at one end of an interval: the gap's share of the values, and its middle."""
    grid = axis.grid

    def number(depth: int) -> float:
        return grid.number(grid.last - depth if axis.upper else grid.first + depth)

    def possible(depth: int) -> bool:
        rows = solver.table.with_instances([{**base, axis.name: number(depth)}])
        return bool(some_cover(solver, rows, may=True)[0])

    negatives = [start - 1 for start in axis.starts.tolist() if start > grid.real]
    ruled_out = 0 if axis.free else bisect_left(negatives, True, key=possible)
    if grid.real and not ruled_out:
        return np.inf, number(1)
    outer, inner = number(negatives[ruled_out - 1] if ruled_out else -1), number(axis.deepest)
    spread = np.ptp(grid.values) if grid.real else len(grid.inner)
    middle = outer / 2 + inner / 2
    if not grid.real:
        middle = np.floor(middle) if axis.upper else np.ceil(middle)
    return abs(outer - inner) / spread, middle
