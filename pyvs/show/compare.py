"""A comparison of learners as text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyvs.terminal import aligned, counted, paragraph, percent, plain

if TYPE_CHECKING:
    from pyvs.learners.compare import Comparison, Result

#: With more classes than this, the most common confusions stand in for the matrix.
_MOST_CLASSES = 20
_SINGULAR = {"leaves": "leaf"}


def text(comparison: Comparison, confusion: bool = False) -> str:
    """One table of all the learners and, with `confusion`, a matrix for each."""
    rows, results = counted(comparison.rows, "row"), comparison.results
    how = f"{rows} held out"
    if comparison.folds:
        how = f"{rows} in {comparison.folds:,} folds, seed {comparison.seed}"
    heading = ["learner", "accuracy", "coverage", "when answered", "size", "time"]
    head, *table = aligned([heading, *map(_cells, results)], right=[1, 2, 3, 5])
    lines = [f"Predicting {plain(comparison.target)}: {how}", "", head]
    indent = head.index("accuracy")
    for result, line in zip(results, table, strict=True):
        if result.reason:
            lines += paragraph(result.reason, line.ljust(indent), " " * indent)
        else:
            lines.append(line)
    for result in results:
        if result.note:
            lines += ["", *paragraph(f"{result.learner}: {result.note}", rest="  ")]
    for result in results:
        if confusion and not result.reason:
            lines += ["", *_confusion(result, comparison.classes)]
    return "\n".join(lines)


def _cells(result: Result) -> list[str]:
    if result.size is None or result.unit is None:
        return [result.learner, *[""] * 5]
    shares = result.accuracy, result.coverage, result.accuracy_answered
    singular = _SINGULAR.get(result.unit, result.unit.removesuffix("s"))
    size = counted(round(result.size), singular, result.unit)
    percents = ("-" if share is None else percent(share, 1) for share in shares)
    return [result.learner, *percents, size, f"{result.seconds:.3f} s"]


def _confusion(result: Result, classes: tuple[str, ...]) -> Iterator[str]:
    counts = result.confusion
    if len(classes) <= _MOST_CLASSES:
        yield f"{result.learner}: true labels down, predictions across"
        answers = [*classes, *([None] if result.coverage != 1 else [])]
        rows = [["", *("no answer" if answer is None else answer for answer in answers)]]
        rows += [[c, *(f"{counts.get((c, answer), 0):,}" for answer in answers)] for c in classes]
        right = range(1, len(answers) + 1)
    else:
        wrong = Counter({pair: n for pair, n in counts.items() if pair[1] not in (pair[0], None)})
        yield f"{result.learner}: the most common of {counted(len(wrong), 'kind')} of mistake"
        rows = [["rows", "true label", "prediction"]]
        rows += [[f"{n:,}", *map(str, pair)] for pair, n in wrong.most_common(_MOST_CLASSES)]
        right = range(1)
    yield from ("  " + line for line in aligned(rows, right))
