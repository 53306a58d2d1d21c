"""Learn from a table that comes in batches, holding only summaries."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from pyvs.language.summary import compacted, distinct_rows
from pyvs.language.table import Table
from pyvs.space.classes import ClassSpaces
from pyvs.space.reduction import Reduction, Summary, extended
from pyvs.space.version_space import VersionSpace


def fit(table: Table, engine: str) -> VersionSpace | ClassSpaces:
    """The space of the table's positive label or, if it has none, of each class."""
    if table.positive is None:
        return ClassSpaces.fit(table, engine)
    return VersionSpace.fit(table, table.positive, engine)


def fit_batches(read: Callable[[], Iterator[Table]], engine: str) -> VersionSpace | ClassSpaces:
    """The same for the batches that `read` gives, which it may be asked to give twice.

    Until a concept has a positive, every negative matters. So one that has none in the first
    batch waits for a second pass, which starts from its first positive.
    """
    batches = read()
    first, second = next(batches), next(batches, None)
    if second is None:
        return fit(first, engine)
    present = _firsts(first)
    early = [label for label in first.concepts if label in present]
    summaries = list(map(Reduction(first, engine, len(early)).summary, early))
    seeds: dict[str, Table] = {}
    for batch in chain([second], batches):
        summaries, places = extended(summaries, batch, engine), _firsts(batch)
        for label in batch.concepts:
            if label not in present:
                seeds[label] = compacted(replace(batch.take(places.get(label, [])), positive=label))
        present |= places
    late = [Summary(seed) for seed in seeds.values()]
    for again in read() if late else ():
        late = extended(late, again, engine)
    found = {summary.table.concept(): summary for summary in summaries + late}
    spaces = {label: VersionSpace(found[label], engine) for label in batch.concepts}
    return ClassSpaces(spaces) if batch.positive is None else spaces[batch.positive]


def _firsts(table: Table) -> dict[str, list[int]]:
    """For each class that has a row, the place of its first."""
    assert table.labels is not None
    return {table.label(i): [i] for i in distinct_rows([table.labels], len(table))[0].tolist()}
