"""From scikit-learn's X and y to a table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from pyvs.errors import InputError
from pyvs.io.options import Data
from pyvs.io.tables import read_like, read_table
from pyvs.io.tables.cells import spell
from pyvs.io.tables.labels import evident_pair
from pyvs.language.forms import DATE, Form
from pyvs.language.kinds import Attribute, Nominal, Numeric, Ordered
from pyvs.language.spelling import did_you_mean, fold
from pyvs.language.table import Table

Array: TypeAlias = NDArray[Any]
Names: TypeAlias = Sequence[str] | None
ByName: TypeAlias = Mapping[str, Any] | None


class TableClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Reads numbers and dates as numeric, ordered categories as ordered, and the rest as nominal.

    A column's kind depends on its type and not on its values, so it is the same in every fold.
    The columns of an array are `x1`, `x2`, ...
    """

    nominal: Names
    classes_: Array

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def _first_examples(self, X: Any, y: Any, classes: Any = None) -> Table:
        """Training rows, which settle the attributes and the classes."""
        self.__dict__.pop("model_", None)  # a fit that fails must not leave an older one to answer
        X, name, y = self._checked(X, reset=True), getattr(y, "name", None), self._labels(y)
        self.classes_ = np.unique(y if classes is None else classes)
        labels = tuple(map(str, self.classes_))
        self._target = Nominal(str(name or "label"), labels, declared=True, case="keep")
        names = getattr(self, "feature_names_in_", [f"x{i + 1}" for i in range(X.shape[1])])
        self._attributes = self._declared(dict(zip(names, _types(X), strict=True)))
        return self._examples(X, y)

    def _more_examples(self, X: Any, y: Any) -> Table:
        return self._examples(self._checked(X, reset=False), self._labels(y))

    def _instances(self, X: Any) -> Table:
        check_is_fitted(self)
        return self._read(self._checked(X, reset=False))

    def _examples(self, X: Any, y: Array) -> Table:
        check_consistent_length(X, y)
        if unknown := set(np.unique(y).tolist()) - set(self.classes_.tolist()):
            raise InputError(f"y has labels that are not among the classes: {sorted(unknown)}")
        table = self._read(X)
        for known, read in zip(self._attributes, table.attributes, strict=True):
            if known.closed:
                known.including(read.values)  # refuses what is undeclared
        labels, positive = np.searchsorted(self.classes_, y), self._positive()
        self._attributes = tuple(a.without_numbers() for a in table.attributes)
        return replace(table, target=self._target, labels=labels, positive=positive)

    def _checked(self, X: Any, reset: bool) -> Any:
        if not (_is_polars(X) or (hasattr(X, "iloc") and X.ndim == 2)):
            if isinstance(X, list | tuple):  # NumPy would turn numbers beside strings into strings
                X = np.array(X, object)
            X = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        elif 0 in X.shape:
            raise InputError(f"X has {X.shape[0]} rows and {X.shape[1]} columns")
        return validate_data(self, X, reset=reset, skip_check_array=True)

    def _labels(self, y: Any) -> Array:
        if y is None:
            raise InputError(
                f"{type(self).__name__} requires y to be passed, but the target y is None"
            )
        labels: Array = column_or_1d(y, warn=True)
        if labels.dtype == object and len(set(map(type, labels))) > 1:
            raise InputError("y mixes types or has missing labels; leave out rows with no label")
        check_array(labels, dtype=None, ensure_2d=False, input_name="y")
        check_classification_targets(labels)
        return labels

    def _read(self, X: Any) -> Table:
        return read_like(_named(X, [a.name for a in self._attributes]), self._attributes)

    def _nominal(self) -> Sequence[str]:
        names = [self.nominal] if isinstance(self.nominal, str) else self.nominal
        return () if names is None else names

    def _declared(self, types: Mapping[str, Any]) -> tuple[Attribute, ...]:
        """The attributes before any row is read."""
        nominal = self._nominal()
        domains, taxonomies = getattr(self, "domains", None), getattr(self, "taxonomies", None)
        for name in (*nominal, *(domains or ()), *(taxonomies or ())):
            if name not in types:
                raise InputError(f"X has no column {name!r}{did_you_mean(str(name), types)}")
        declared: dict[str, Attribute] = {}
        if domains or taxonomies:
            target = "_" * (1 + max(map(len, types)))  # the name of no column
            language = read_table(None, target=target, domains=domains, taxonomies=taxonomies)
            declared = {a.name: a for a in language.attributes}
        return tuple(
            declared.get(name) or _attribute(name, None if name in nominal else held)
            for name, held in types.items()
        )

    def _positive(self) -> str | None:
        """Of two classes, the one to learn, if it is given or evident."""
        labels, given = self._target.values, getattr(self, "positive", None)
        if given is None:
            pair = evident_pair(labels) if len(set(map(fold, labels))) == len(labels) == 2 else None
            return next(label for label in labels if fold(label) == pair[0]) if pair else None
        if len(labels) > 2 or given not in self.classes_.tolist():
            raise InputError(
                f"positive={given!r} must be one of two classes, and y has {', '.join(labels[:20])}"
            )
        return labels[list(self.classes_.tolist()).index(given)]


def _is_polars(X: Any) -> bool:
    return type(X).__module__.startswith("polars.") and hasattr(X, "get_columns")


def _types(X: Any) -> Iterable[Form | list[Any] | None]:
    """For each column, the form of its numbers or its values in order, if it has either."""
    if _is_polars(X):
        for kind in X.dtypes:
            named = kind.base_type().__name__
            form = Form() if kind.is_numeric() else Form(DATE) if named.startswith("Date") else None
            yield list(kind.categories) if named == "Enum" else form
        return
    for column in X.T if isinstance(X, np.ndarray) else (column for _, column in X.items()):
        kind = column.dtype
        if getattr(kind, "ordered", False):
            yield kind.categories.tolist()
        elif kind.kind == "M" and not isinstance(X, np.ndarray):
            yield Form(DATE)
        else:  # truth values and categories are not numbers
            numeric = _all_numbers(column) if column.dtype == object else kind.kind in "iuf"
            yield Form() if numeric else None


def _attribute(name: str, held: Form | list[Any] | None) -> Attribute:
    if isinstance(held, list):
        return Ordered.of(name, list(map(spell, held)))
    return Numeric(name, form=held) if held else Nominal(name, case="keep")


def _all_numbers(cells: Array) -> bool:
    known = (cell for cell in cells if cell is not None and type(cell).__name__ != "NAType")
    kinds = {type(cell) for cell in known if cell == cell}
    return bool(kinds) and bool not in kinds and all(issubclass(kind, Number) for kind in kinds)


def _named(X: Any, names: list[str]) -> Data:
    """X as the readers take it. Columns go by place: scikit-learn has checked their names."""
    if _is_polars(X):
        return X.rename(dict(zip(X.columns, names, strict=True)))
    if not isinstance(X, np.ndarray):
        return X.set_axis(names, axis=1)
    if X.dtype.kind in "biufU":
        import pyarrow as pa

        return pa.table(list(X.T), names)
    return [dict(zip(names, row, strict=True)) for row in X.tolist()]
