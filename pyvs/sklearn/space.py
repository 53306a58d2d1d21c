"""The version space as an estimator."""

from __future__ import annotations

import warnings
from dataclasses import replace
from math import inf
from typing import Any, Literal, Self

import numpy as np

from pyvs.errors import CollapsedError, InputError
from pyvs.language.table import Table, concatenated
from pyvs.learners.repair import repair
from pyvs.sklearn.base import Array, ByName, Names, TableClassifier
from pyvs.space import VersionSpace
from pyvs.space.classes import fitter
from pyvs.space.joining import numbered_on
from pyvs.space.reduction import extended
from pyvs.space.verdicts import NEGATIVE, POSITIVE, UNKNOWN


class CollapseWarning(UserWarning):
    """No conjunction fitted all the rows, so some were set aside."""


class VersionSpaceClassifier(TableClassifier):
    """Every conjunction that fits a class against the rest. Where they disagree, they vote.

    Parameters
    ----------
    positive
        Of two classes, the one to learn. By default the evident one, else whichever fits.
    unknown
        What `predict` gives where the hypotheses leave the class open. By default, the class
        with the largest share of votes.
    on_collapse
        Where no conjunction fits: `repair` sets the fewest rows aside, with a `CollapseWarning`;
        `raise` raises `CollapsedError`.
    seconds
        The time budget for a repair, and for counting a space's votes.
    nominal
        Columns of numbers that are codes.
    domains, taxonomies, engine
        As for `pyvs.learn`.

    Attributes
    ----------
    model_ : dict
        The `VersionSpace` of each class that was learned. None of them has collapsed.
    dropped_ : dict
        For each class that was repaired, the places in X of the rows set aside, from 0.
    classes_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> X = [["red", "big"], ["blue", "small"]]
    >>> space = VersionSpaceClassifier(unknown="?").fit(X, ["yes", "no"])
    >>> space.predict([["red", "big"], ["red", "small"]]).tolist()
    ['yes', '?']
    """

    def __init__(
        self,
        *,
        positive: object = None,
        unknown: object = None,
        on_collapse: Literal["repair", "raise"] = "repair",
        seconds: float | None = 5.0,
        nominal: Names = None,
        domains: ByName = None,
        taxonomies: ByName = None,
        engine: str = "auto",
    ) -> None:
        self.positive = positive
        self.unknown = unknown
        self.on_collapse = on_collapse
        self.seconds = seconds
        self.nominal = nominal
        self.domains = domains
        self.taxonomies = taxonomies
        self.engine = engine

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from these rows alone."""
        return self._learn(self._first_examples(X, y), first=True)

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Learn from the rows so far and these. The first call must name all the classes.

        If it raises `CollapsedError`, the estimator has learned nothing from these rows.
        """
        if not self.__sklearn_is_fitted__():
            if classes is None:
                raise InputError("classes must be passed on the first call to partial_fit")
            return self._learn(self._first_examples(X, y, classes), first=True)
        if classes is not None and not np.array_equal(np.unique(classes), self.classes_):
            raise InputError(f"classes={classes!r} is not the same as before: {self.classes_!r}")
        return self._learn(self._more_examples(X, y), first=False)

    def _learn(self, table: Table, first: bool) -> Self:
        if self.on_collapse not in ("repair", "raise"):
            raise InputError(f"on_collapse is 'repair' or 'raise', not {self.on_collapse!r}")
        assert table.labels is not None
        counts = np.bincount(table.labels, minlength=len(self.classes_))
        if first:
            space_of = fitter(table, self.engine)
            exact = {label: space_of(label) for label in table.concepts}
        else:
            earlier = [space.summary for space in self._exact.values()]
            later = extended(earlier, table, self.engine, numbered_on)
            exact = {one.table.concept(): VersionSpace(one, self.engine) for one in later}
            counts += self._counts
        # A repair needs every row, not only those that the spaces keep.
        batches = [*([] if first else self._batches), table] if self.on_collapse == "repair" else []
        spaces, dropped = self._usable(exact, batches, int(counts.sum()))
        self._exact: dict[str, VersionSpace] = exact
        self._batches: list[Table] = batches
        self._counts: Array = counts
        classes = dict(zip(table.classes, self.classes_.tolist(), strict=True))
        self.model_ = {classes[label]: space for label, space in spaces.items()}
        self.dropped_ = {classes[label]: rows for label, rows in dropped.items()}
        return self

    def _usable(
        self, exact: dict[str, VersionSpace], batches: list[Table], rows: int
    ) -> tuple[dict[str, VersionSpace], dict[str, Array]]:
        """Spaces that hold hypotheses, and the rows that were set aside for them."""
        spaces = {label: space for label, space in exact.items() if space.status != "collapsed"}
        collapsed = [label for label in exact if label not in spaces]
        two = len(self.classes_) == 2  # then either class's space decides both
        if not collapsed or (two and spaces):
            return spaces, {}
        places = ", ".join(str(row - 1) for row in exact[collapsed[0]].conflict or [])
        why = f"no conjunction fits the class {collapsed[0]!r}: rows {places} (from 0) conflict"
        if sum(map(len, batches)) < rows:
            raise CollapsedError(f"{why}; fit with on_collapse='repair', or use RuleSetClassifier")

        table = replace(concatenated(batches), rows=np.arange(1, rows + 1), extent=rows)
        found = repair(table, engine=self.engine, seconds=self.seconds)
        repairs = found if isinstance(found, dict) else {collapsed[0]: found}
        if any(one.stopped == "interrupt" for one in repairs.values()):
            raise KeyboardInterrupt
        if two:
            collapsed = [min(collapsed, key=lambda label: len(repairs[label].dropped))]
        dropped = {label: np.array(repairs[label].dropped) - 1 for label in collapsed}
        aside = len(np.unique(np.concatenate([*dropped.values()])))
        proved = all(repairs[label].optimal for label in collapsed)
        warnings.warn(
            f"{why}. {aside:,} of {rows:,} rows were set aside"
            f"{'' if proved else ', not proved to be the fewest'}; dropped_ lists them",
            CollapseWarning,
            stacklevel=4,
        )
        return spaces | {label: repairs[label].space for label in collapsed}, dropped

    def predict(self, X: Any) -> Array:
        """The one class that is still possible; else `unknown` if it is given, else the vote."""
        table = self._instances(X)
        verdicts = self._verdicts(table)
        possible = _possible(verdicts)
        best, undecided = possible.argmax(axis=1), possible.sum(axis=1) != 1
        if self.unknown is None:
            shares = self._shares(table.take(undecided), verdicts[undecided])
            best[undecided] = shares.argmax(axis=1)
            return np.asarray(self.classes_[best])
        alike = np.asarray(self.unknown).dtype.kind == self.classes_.dtype.kind
        labels = np.array([*self.classes_.tolist(), self.unknown], None if alike else object)
        return np.asarray(labels[np.where(undecided, -1, best)])

    def predict_proba(self, X: Any) -> Array:
        """The share of each class's hypotheses that cover a row, scaled to add up to 1.

        Where there are no votes (real bounds, or no time to count), a class's share of the
        training rows stands in for them.
        """
        table = self._instances(X)
        return self._shares(table, self._verdicts(table))

    def _spaces(self) -> list[tuple[int, VersionSpace]]:
        places = {label: i for i, label in enumerate(self.classes_.tolist())}
        return [(places[label], space) for label, space in self.model_.items()]

    def _verdicts(self, table: Table) -> Array:
        """A line for each row and a column for each class."""
        verdicts = np.empty((len(table), len(self.classes_)), np.int8)
        for i, space in self._spaces():
            verdicts[:, i] = space.verdict_codes(table)
            if len(self.model_) < len(self.classes_):
                verdicts[:, 1 - i] = np.array([POSITIVE, NEGATIVE, UNKNOWN])[verdicts[:, i]]
        return verdicts

    def _shares(self, table: Table, verdicts: Array) -> Array:
        possible, priors = _possible(verdicts), self._counts / self._counts.sum()
        shares = possible.astype(float)
        contested = possible & (verdicts == UNKNOWN) & (possible.sum(axis=1) > 1)[:, None]
        for i, space in self._spaces():
            if (rows := contested[:, i]).any():
                size, shares[rows, i] = space.count(self.seconds), priors[i]
                if size is not None and size != inf:
                    votes = space.votes(table.take(rows), self.seconds)
                    shares[rows, i] = [priors[i] if n is None else n / size for n in votes]
            if len(self.model_) < len(self.classes_):
                shares[:, 1 - i] = 1 - shares[:, i]
        for instead in (possible * priors, priors):  # for rows that no hypothesis covers
            shares = np.where(shares.any(axis=1, keepdims=True), shares, instead)
        return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def _possible(verdicts: Array) -> Array:
    """The classes that claim each row or, if none does, those that are not ruled out."""
    claims = verdicts == POSITIVE
    return np.asarray(np.where(claims.any(axis=1, keepdims=True), claims, verdicts != NEGATIVE))
