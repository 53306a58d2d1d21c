"""Which of many classes each row may have, without a pass over all the rows for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pyvs.language.blocks import Blocks, worth_blocks
from pyvs.language.kinds import MISSING, Codes
from pyvs.language.summary import compacted, distinct_rows
from pyvs.language.table import Table, concatenated
from pyvs.space.verdicts import NEGATIVE, POSITIVE, Verdicts


def possible(
    summaries: Mapping[str, Table | None], engine: str, rows: Table
) -> list[tuple[str, ...]]:
    """`ClassSpaces.possible`, given each class's summary, or None where it has collapsed."""
    labels = list(summaries)
    tables = {code: table for code, table in enumerate(summaries.values()) if table is not None}
    found, group, groups = [], np.zeros(len(rows), np.int64), 1  # a group gets the same verdicts
    reaches = _within_reach(list(tables.values()), engine, rows)
    for (code, summary), places in zip(tables.items(), reaches, strict=True):
        near = rows if len(places) == len(rows) else compacted(rows.take(places))
        verdicts = Verdicts(summary, engine, near).codes()
        places, claimed = places[verdicts != NEGATIVE], verdicts[verdicts != NEGATIVE] == POSITIVE
        found.append((code, places.astype(np.min_scalar_type(len(rows))), claimed))
        first, parted = distinct_rows([group[places], claimed.view(np.int8)], len(places))
        group[places], groups = groups + parted, groups + len(first)
    first, group = distinct_rows([group], len(rows))
    claims, doubts = ([list[int]() for _ in first] for _ in range(2))
    for code, among, claimed in found:
        leading = first[group[among]] == among
        for lists, which in (claims, claimed), (doubts, ~claimed):
            for number in group[among[leading & which]].tolist():
                lists[number].append(code)
    others = [code for code in range(len(labels)) if code not in tables]
    answers = [
        tuple(map(labels.__getitem__, claiming or sorted(doubtful + others)))
        for claiming, doubtful in zip(claims, doubts, strict=True)
    ]
    return list(map(answers.__getitem__, group.tolist()))


def _within_reach(summaries: Sequence[Table], engine: str, rows: Table) -> Iterator[Codes]:
    """For each summary, the places of all the rows but blocks of them whose corner is negative."""
    everywhere = np.arange(len(rows))
    if not worth_blocks(len(summaries), rows):
        yield from [everywhere] * len(summaries)
        return
    # Each class's positives go after the rows, to get codes in their language.
    positives = [summary.take(summary.labelled(summary.concept())) for summary in summaries]
    both = replace(rows, target=summaries[0].target, labels=np.zeros(len(rows), np.int8))
    both = both.joined(concatenated(positives).select(rows.index))
    ends = np.cumsum([len(rows), *map(len, positives)])
    alike = np.stack([ends[:-1], ends[1:] - 1]).clip(max=len(both) - 1)
    blocks = Blocks(both, everywhere, alike, may=True)
    for summary, (start, stop) in zip(summaries, pairwise(ends), strict=True):
        centre = both.codes[:, start:stop].max(axis=1, initial=MISSING)
        if (centre == MISSING).any():
            yield everywhere
            continue
        codes = blocks.corners(centre)
        corners = compacted(Table(both.attributes, codes, np.arange(codes.shape[1])))
        yield np.unique(blocks.places[Verdicts(summary, engine, corners).codes() != NEGATIVE])
