"""The rows as the search takes them: each class together, and each row as often as it weighs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyvs.bits import bitset
from pyvs.errors import InputError
from pyvs.io.tables.labels import meant
from pyvs.language.kinds import Codes
from pyvs.language.summary import distinct_rows
from pyvs.language.table import Table

#: Weights that are not counts become so many copies of a row of mean weight; in a large table
#: fewer, down to two, to keep within so many rows.
_COPIES, _MOST_ROWS = 16, 1_000_000


class Sample:
    """A table in order of the classes that its rows count as."""

    def __init__(
        self,
        table: Table,
        class_weights: Mapping[Any, float] | None,
        row_weights: ArrayLike | None,
    ) -> None:
        assert table.target and table.labels is not None
        given = {meant(table.target, label): w for label, w in (class_weights or {}).items()}
        #: What a row of each class weighs.
        self.weights = _checked([given.get(label, 1) for label in table.classes])
        #: How many rows here stand for one row's worth of evidence.
        self.copies = 1.0
        repeats = np.ones(len(table), np.intp)
        if row_weights is not None or not self.weights.all():
            weights = _checked(np.ones(len(table)) if row_weights is None else row_weights)
            if weights.shape != repeats.shape:
                raise InputError(f"give one weight for each of the {len(table):,} rows")
            weights *= (self.weights > 0)[table.labels]
            repeats = self._repeats(table.labels, _checked(weights))
        places = np.repeat(np.arange(len(table)), repeats)
        places = places[table.labels[places].argsort(kind="stable")]
        self.table = table.take(places)
        #: One copy of each row.
        self.originals = bitset(np.diff(places, prepend=-1) != 0)
        assert self.table.labels is not None
        self.labels: Codes = self.table.labels

    def places(self, label: str) -> range:
        """Where the rows that count as a class lie."""
        code = self.table.classes.index(label)
        return range(*self.labels.searchsorted([code, code + 1]).tolist())

    def sizes(self) -> NDArray[np.float64]:
        """What each class weighs in all."""
        assert self.table.labels is not None
        return np.bincount(self.table.labels, minlength=len(self.weights)) * self.weights

    def take_rarer(self) -> None:
        """Of two classes, make the rarer the positive one. The other is then the default."""
        table = self.table
        if len(table.classes) == 2:
            # A tie must not depend on the first row.
            labels = sorted(table.classes, key=lambda c: (c == table.positive, c), reverse=True)
            self.table = replace(table, positive=min(labels, key=lambda c: len(self.places(c))))

    def agree(self) -> None:
        """Count identical rows as their heaviest class; in a tie, as the larger class.

        If one class is to be learned, the others count as one, whose code is -1.
        """
        table, labels = self.table, np.asarray(self.labels, np.intp)
        weights = self.weights[labels]
        if table.positive is not None:
            labels = np.where(table.labelled(table.positive), labels, -1)
        group = distinct_rows(table.codes, len(table))[1]
        slots = len(table.classes) + 1
        pairs, pair = np.unique(group * slots + labels + 1, return_inverse=True)
        groups, candidates = np.divmod(pairs, slots)
        sizes, votes = np.bincount(labels + 1, weights), np.bincount(pair, weights)
        ranked = candidates[np.lexsort((-sizes[candidates], -votes, groups))]
        labels = ranked[groups.searchsorted(np.arange(groups[-1] + 1))][group] - 1
        order = labels.argsort(kind="stable")
        self.table, self.labels = table.take(order), labels[order]
        self.originals = bitset(np.diff(self.table.rows, prepend=-1) != 0)

    def _repeats(self, labels: Codes, weights: NDArray[np.float64]) -> Codes:
        """How often to take each row. Weights that differ only by class go to the classes."""
        used = weights > 0
        by_class = np.ones(len(self.weights))
        by_class[labels[used]] = weights[used]
        if (by_class[labels[used]] == weights[used]).all():
            self.weights *= by_class
            return used.astype(np.intp)
        total, rows = weights.sum(), np.count_nonzero(used)
        counts = not (weights % 1).any()
        if counts and total <= max(_MOST_ROWS, 2 * rows):
            return weights.astype(np.intp)
        shares = weights / total
        copies = np.clip(_MOST_ROWS / rows, 2, _COPIES)
        repeats: Codes = np.maximum(used, np.rint(shares * rows * copies)).astype(np.intp)
        # Uneven weights are worth fewer rows than there are: Kish's effective sample size.
        self.copies = float(repeats.sum() / (total if counts else 1 / (shares @ shares)))
        return repeats


def _checked(given: ArrayLike) -> NDArray[np.float64]:
    weights = np.array(given, float)
    if not (np.isfinite(weights).all() and (weights >= 0).all()):
        raise InputError("a weight should be a finite number, 0 or more")
    if not weights.any():
        raise InputError("every weight is zero, so there is no row to learn from")
    return weights
