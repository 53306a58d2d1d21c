"""Questions that need no counting: one instance, the start, with one of its values changed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain
from math import inf
from typing import Any

from pyvs.engines.native.layout import Layout
from pyvs.engines.native.specific import Specific
from pyvs.language.kinds import MISSING
from pyvs.language.table import Instance, Table


def start_of(table: Table, turn: int) -> list[Any]:
    """For each attribute the first value that a positive has, or else its kind's choice."""
    start, positive = [], table.labelled(table.concept())
    for attribute, line in zip(table.attributes, table.codes, strict=True):
        if known := line[positive & (line != MISSING)][:1].tolist():
            start += attribute.listed(known)
        else:
            value, turn = attribute.start(attribute.distinct(line.tolist()), turn)
            start.append(value)
    return start


def instance_of(table: Table, values: list[Any]) -> Instance:
    """An instance as users see it."""
    pairs = zip(table.attributes, values, strict=True)
    return {a.name: None if value is None else a.shown(value) for a, value in pairs}


def probes(specific: Specific, layout: Layout, start: list[Any], turn: int) -> Iterator[list[Any]]:
    """In order, those that split the space. Those that change a number halve a gap."""
    table, positive = specific.table, specific.positive

    def changed(i: int, value: Any) -> list[Any]:
        return [*start[:i], value, *start[i + 1 :]]

    def splits(values: list[Any]) -> bool:
        return specific.some_cover(values, may=False) and not specific.all_cover(values)

    def ruled_out(i: int, value: Any) -> bool:
        return not specific.some_cover(changed(i, value), may=True)

    if start_splits := splits(start):
        yield start
    for i, menus in enumerate(layout.menus):
        values = menus.attribute.askable
        if menus.attribute.ordered or not (menus.entries or start_splits):
            continue
        first, *groups = menus.groups([start[i], *values]).tolist()
        known, hopeless = {first: start_splits}, set()
        for value, group in zip(values, groups, strict=True):
            if group not in known and (alike := menus.alike(group)) not in hopeless:
                if specific.some_cover(changed(i, value), may=False):
                    known[group] = not specific.all_cover(changed(i, value))
                else:
                    hopeless.add(alike)
            if known.get(group) and value != start[i]:
                yield changed(i, value)

    ends = []
    for i, (attribute, line) in enumerate(zip(table.attributes, table.codes, strict=True)):
        if inside := attribute.distinct(line[positive].tolist()):
            outside = attribute.distinct(line[~positive].tolist())
            ends += [
                (*probe, i) for probe in attribute.probes(inside, outside, partial(ruled_out, i))
            ]
    bounded = sorted((end for end in ends if end[0] != inf), key=lambda end: -end[0])
    # An endless gap may never close, so those take turns, and only every other question.
    endless = [end for end in ends if end[0] == inf]
    shift = turn // 2 % (len(endless) or 1)
    endless = endless[shift:] + endless[:shift]
    ends = endless + bounded if turn % 2 else bounded + endless
    yield from filter(splits, (changed(i, value) for _, value, i in ends))
    if (covered := _covered(specific, start)) and covered != start:
        yield from probes(specific, layout, covered, turn)


def _covered(specific: Specific, start: list[Any]) -> list[Any] | None:
    """The start, with the first values that some hypothesis covers where no positive has one."""
    table = specific.table
    free = (table.codes[:, specific.positive] == MISSING).all(axis=1).nonzero()[0].tolist()
    free = [i for i in free if not table.attributes[i].infinite and start[i] is not None]
    values = [None if i in free else value for i, value in enumerate(start)]
    for i in free:
        for value in chain([start[i]], table.attributes[i].askable):
            values[i] = value
            if specific.some_cover(values, may=True):
                break
        else:
            return None
    return values
