"""The estimators for rule sets, trees and least squares."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np

from pyvs.errors import InputError
from pyvs.io.tables.identifiers import identifies
from pyvs.language.table import Table
from pyvs.learners.budget import SECONDS
from pyvs.learners.linear import learn_least_squares
from pyvs.learners.rules import learn_rules
from pyvs.learners.rules.shares import class_shares
from pyvs.learners.tree import learn_tree
from pyvs.sklearn.base import Array, ByName, Names, TableClassifier


class _Labelling(TableClassifier):
    """An estimator whose model gives every row a label."""

    model_: Any

    def _first_examples(self, X: Any, y: Any, classes: Any = None) -> Table:
        """The training rows, without columns of names or text that hardly repeat."""
        table = super()._first_examples(X, y, classes)
        names = tuple(
            a.name
            for a, line in zip(table.attributes, table.codes, strict=True)
            if not a.ordered and a.name not in self._nominal() and identifies(a, line)
        )
        self.identifiers_ = names if len(names) < len(table.attributes) else ()
        return replace(table, identifiers=self.identifiers_).without_identifiers()

    def _instances(self, X: Any) -> Table:
        return replace(super()._instances(X), identifiers=self.identifiers_).without_identifiers()

    def predict(self, X: Any) -> Array:
        """A label for each row."""
        table = self._instances(X)
        labels: Array = self.classes_[self.model_.predict_codes(table)]
        return labels


class RuleSetClassifier(_Labelling):
    """A few readable conjunctions for each class.

    Parameters
    ----------
    exact, max_rules, max_conditions, seconds
        As for `pyvs.learn_rules`.
    class_weight
        What a row of each class weighs, or `balanced`, which is `pyvs.learn_rules`'s `balanced`.
    positive
        Of two classes, the one to write rules for. By default the evident one, else the rarer.
    nominal
        Columns of numbers that are codes.
    domains, taxonomies
        As for `pyvs.learn`.

    Attributes
    ----------
    model_ : RuleSet
    classes_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> rules = RuleSetClassifier().fit([["red"], ["blue"], ["green"]], ["yes", "yes", "no"])
    >>> rules.predict([["blue"], ["green"]]).tolist()
    ['yes', 'no']
    """

    def __init__(
        self,
        *,
        exact: bool = False,
        max_rules: int | None = None,
        max_conditions: int | None = None,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        seconds: float | None = SECONDS,
        positive: object = None,
        nominal: Names = None,
        domains: ByName = None,
        taxonomies: ByName = None,
    ) -> None:
        self.exact = exact
        self.max_rules = max_rules
        self.max_conditions = max_conditions
        self.class_weight = class_weight
        self.seconds = seconds
        self.positive = positive
        self.nominal = nominal
        self.domains = domains
        self.taxonomies = taxonomies

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the rules. Whole weights that differ within a class count as repeats of a row."""
        table, balanced = self._first_examples(X, y), self.class_weight == "balanced"
        rules = learn_rules(
            table,
            exact=self.exact,
            balanced=balanced,
            max_rules=self.max_rules,
            max_conditions=self.max_conditions,
            class_weight=None if balanced else self._class_weights(),
            sample_weight=sample_weight,
            seconds=self.seconds,
        )
        if rules.stopped == "interrupt":  # or Ctrl-C would end only one fit of a long search
            raise KeyboardInterrupt
        self._shares = class_shares(rules, table, sample_weight)
        self.model_ = rules
        return self

    def predict_proba(self, X: Any) -> Array:
        """Each class's share of the training rows that first meet the same rule or risk."""
        table = self._instances(X)
        shares: Array = self._shares[self.model_.first_met(table, risks=True)]
        return shares

    def _class_weights(self) -> dict[str, float] | None:
        if self.class_weight is None:
            return None
        if not isinstance(self.class_weight, Mapping):
            raise InputError(f"class_weight is a dict or 'balanced', not {self.class_weight!r}")
        labels = dict(zip(self.classes_.tolist(), self._target.values, strict=True))
        weights = {labels[c]: weight for c, weight in self.class_weight.items() if c in labels}
        if len(weights) < min(len(labels), len(self.class_weight)):  # a fold may lack a class
            raise InputError(f"class_weight names a class that is not one of {[*labels][:20]}")
        return weights


class ID3Classifier(_Labelling):
    """A decision tree with a branch for each value, and thresholds on numbers.

    Parameters
    ----------
    gain_ratio, prune, share_missing, min_rows, max_depth
        As for `pyvs.learn_tree`.
    nominal
        Columns of numbers that are codes.

    Attributes
    ----------
    model_ : Tree
    classes_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> ID3Classifier().fit([["red"], ["blue"]], ["stop", "go"]).predict([["red"]]).tolist()
    ['stop']
    """

    def __init__(
        self,
        *,
        gain_ratio: bool = False,
        prune: bool = False,
        share_missing: bool = False,
        min_rows: int = 1,
        max_depth: int | None = None,
        nominal: Names = None,
    ) -> None:
        self.gain_ratio = gain_ratio
        self.prune = prune
        self.share_missing = share_missing
        self.min_rows = min_rows
        self.max_depth = max_depth
        self.nominal = nominal

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree."""
        self.model_ = learn_tree(
            self._first_examples(X, y),
            gain_ratio=self.gain_ratio,
            prune=self.prune,
            share_missing=self.share_missing,
            min_rows=self.min_rows,
            max_depth=self.max_depth,
        )
        return self

    def predict_proba(self, X: Any) -> Array:
        """Each class's share of the training rows at the node where a row ends."""
        table = self._instances(X)
        shares: Array = self.model_.probabilities(table)
        return shares


class LeastSquaresClassifier(_Labelling):
    """A linear fit to 1 for a class and 0 for the rest, with a term for each nominal value.

    Parameters
    ----------
    nominal
        Columns of numbers that are codes.

    Attributes
    ----------
    model_ : Linear
        Its `coefficients` and `intercepts` are by name.
    classes_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> fit = LeastSquaresClassifier().fit([[1], [3]], ["no", "yes"])
    >>> round(fit.model_.coefficients["yes"]["x1"], 6)
    0.5
    """

    def __init__(self, *, nominal: Names = None) -> None:
        self.nominal = nominal

    def fit(self, X: Any, y: Any) -> Self:
        """Find the coefficients."""
        self.model_ = learn_least_squares(self._first_examples(X, y))
        return self

    def decision_function(self, X: Any) -> Array:
        """Each class's fitted value. Of two classes, only the second's, less 0.5."""
        table = self._instances(X)
        scores: Array = self.model_.scores(table)
        if len(self.classes_) != 2:
            return scores
        return np.asarray(scores[:, 0] - 0.5 if self.model_.codes[0] else 0.5 - scores[:, 0])
