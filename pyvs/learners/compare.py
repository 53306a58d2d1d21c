"""Every learner, trained and tested on the same rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from time import perf_counter
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from pyvs import clock, engines
from pyvs.display import Displayed
from pyvs.errors import InputError, PyvsError
from pyvs.io.models import Json
from pyvs.io.options import Data, TableOptions
from pyvs.io.tables import Notify, read_like, read_table
from pyvs.language.spelling import did_you_mean, fold, listing
from pyvs.language.table import Table
from pyvs.learners.budget import Budget
from pyvs.learners.classifier import against_the_rest, read_examples, whole_number
from pyvs.learners.contestants import CONTESTANTS, Choices, Contestant
from pyvs.learners.folds import split, stratified

FOLDS = 5


@dataclass(frozen=True)
class Result:
    """How one learner did. If it could not fit, `reason` says why and it has no figures."""

    learner: str
    #: The shares of all test rows that it got right, and that it answered.
    accuracy: float | None = None
    coverage: float | None = None
    #: The mean size of its models, in `unit`s.
    size: float | None = None
    unit: str | None = None
    #: To learn and to predict, over all folds.
    seconds: float | None = None
    reason: str | None = None
    note: str | None = None
    #: Test rows by true label and predicted label, which is None for no answer.
    confusion: dict[tuple[str, str | None], int] = field(default_factory=dict, repr=False)

    @property
    def accuracy_answered(self) -> float | None:
        """The share of its answers that were right."""
        return (
            self.accuracy / self.coverage if self.coverage and self.accuracy is not None else None
        )

    def to_dict(self, confusion: bool = False) -> Json:
        """The result as JSON."""
        names = "learner accuracy coverage accuracy_answered size unit seconds reason note"
        result = {name: getattr(self, name) for name in names.split()}
        if confusion:
            result["confusion"] = [
                {"label": label, "predicted": predicted, "rows": rows}
                for (label, predicted), rows in self.confusion.items()
            ]
        return result


@dataclass(frozen=True)
class Comparison(Displayed):
    """The results of `compare`. Index it by a learner's name."""

    target: str
    classes: tuple[str, ...]
    #: How many rows were tested.
    rows: int
    #: None where the test rows were given.
    folds: int | None
    seed: int
    results: list[Result]

    def __getitem__(self, learner: str) -> Result:
        return {_key(result.learner): result for result in self.results}[_key(learner)]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def to_dict(self, confusion: bool = False) -> Json:
        """The results as `pyvs compare --json` gives them."""
        results = [result.to_dict(confusion) for result in self.results]
        how = {"target": self.target, "rows": self.rows, "folds": self.folds, "seed": self.seed}
        return how | {"results": results}


class _Fold(NamedTuple):
    train: Table
    test: Table
    #: The test rows' true labels.
    labels: NDArray[np.object_]
    #: Which fold this is, to follow a message.
    where: str


def compare(
    data: Data,
    *,
    test: Data = None,
    folds: int | None = None,
    seed: int = 0,
    learners: Sequence[str] | None = None,
    k: int = 3,
    seconds: float | None = 10.0,
    engine: str = "auto",
    progress: Callable[[str], None] | None = None,
    **options: Unpack[TableOptions],
) -> Comparison:
    """Test every learner on rows that it has not seen.

    Parameters
    ----------
    test
        Labelled rows to test on. Without them, `data` is cross-validated.
    folds
        How many stratified folds: by default 5, or a fold for each row if there are fewer.
    seed
        Decides the folds, and the order of equally near neighbours.
    learners
        The names of those to test; by default, all.
    k
        How many neighbours vote.
    seconds
        The time budget of each search for rules.
    """
    engines.check_name(engine)
    Budget(seconds)  # a bad option is the caller's error, not a learner's reason
    choices = Choices(engine, whole_number("k", k, 1), seconds, whole_number("the seed", seed, 0))
    names = _chosen(learners)
    given = read_table(data, **options).without_identifiers()
    table = read_examples(given, {})
    assert table.target
    parts: Iterable[_Fold]
    if test is None:
        folds = _fold_count(folds, len(table))
        parts, rows, classes = _folds(table, folds, seed), len(table), table.classes
    elif folds is None:
        tested = read_test_rows(test, given, options)
        if not len(tested):
            raise InputError("there are no labelled rows to test on")
        if table.target != given.target:
            tested = against_the_rest(tested, table.positive)
        parts = [_Fold(table, replace(tested, target=None, labels=None), _labels(tested), "")]
        rows, classes = len(tested), tested.classes
    else:
        raise InputError("give test rows or a number of folds, not both")

    clock.start()  # the test rows are read too
    parts, results = list(parts), []
    for name in names:
        record = _Record(name, CONTESTANTS[name], choices)
        if not clock.overdue():
            with clock.share(1, least=inf), clock.optional():  # only Ctrl-C may cut an import short
                CONTESTANTS[name].warm(choices)
        with clock.share(1 if name == names[-1] else 1 / 2), clock.optional():
            for i, part in enumerate(parts):
                if clock.overdue():
                    break
                if progress:
                    progress(name + part.where)
                with clock.share(1 / (len(parts) - i + 1)):
                    record.add(part)
        results.append(record.result(len(parts)))
    return Comparison(table.target.name, classes, rows, folds, int(seed), results)


def read_test_rows(data: Data, train: Table, options: TableOptions, notify: Notify = None) -> Table:
    """Labelled rows in the training rows' language. Nothing learns them, so any value may occur."""
    assert train.target
    form: Any = {key: options.get(key) for key in ("header", "decimal", "day_first", "encoding")}
    attributes = train.without_identifiers().attributes
    tested = read_like(data, attributes, train.target, notify=notify, strict=False, **form)
    # A rare class may well be absent from the training rows. Most of the test rows cannot be.
    unseen = tested.classes[len(train.classes) :]
    if unseen and 2 * sum(int(tested.labelled(label).sum()) for label in unseen) > len(tested):
        raise InputError(
            f"the test rows' labels ({listing(unseen, 8)}) are not those of the training rows "
            f"({listing(train.classes, 8)}); spell them alike"
        )
    return tested


def _folds(table: Table, folds: int, seed: int) -> Iterator[_Fold]:
    assert table.labels is not None
    dealt, labels = stratified(table.labels, folds, seed), _labels(table)
    for i in range(folds):
        yield _Fold(*split(table, dealt == i), labels[dealt == i], f" (fold {i + 1} of {folds})")


def _labels(table: Table) -> NDArray[np.object_]:
    return np.array(table.classes, object)[table.labels]


class _Record:
    """One learner's answers so far. One that fails on any fold has no figures at all."""

    def __init__(self, name: str, contestant: Contestant, choices: Choices) -> None:
        self.name, self._contestant, self._choices = name, contestant, choices
        self._result = Result(name, unit=contestant.unit)
        self._confusion: Counter[tuple[str, str | None]] = Counter()
        self._sizes: list[int] = []
        self._seconds = 0.0

    def add(self, part: _Fold) -> None:
        if self._result.reason:
            return
        start = perf_counter()
        try:
            codes, size, note = self._contestant.answer(part.train, part.test, self._choices)
        except (PyvsError, ValueError, MemoryError) as error:  # scikit-learn refuses by ValueError
            self._result = Result(self.name, reason=(str(error) or "out of memory") + part.where)
            return
        self._seconds += perf_counter() - start
        predicted = np.array([*part.train.classes, None], object)[codes].tolist()
        self._confusion.update(zip(part.labels, predicted, strict=True))
        self._result = replace(self._result, note=self._result.note or note)
        self._sizes.append(size)

    def result(self, folds: int) -> Result:
        if self._result.reason:
            return self._result
        if len(self._sizes) < folds:
            return Result(self.name, reason=f"not finished, as {clock.why()}")
        counts, total = self._confusion.items(), self._confusion.total()
        return replace(
            self._result,
            accuracy=sum(n for (label, predicted), n in counts if label == predicted) / total,
            coverage=sum(n for (_, predicted), n in counts if predicted is not None) / total,
            size=sum(self._sizes) / len(self._sizes),
            seconds=self._seconds,
            confusion=dict(self._confusion),
        )


def _fold_count(folds: int | None, rows: int) -> int:
    if rows < 2:
        raise InputError("one row cannot be both learned and tested; give more, or test rows")
    if folds is None:
        return min(FOLDS, rows)
    if whole_number("the number of folds", folds, 2) > rows:
        raise InputError(f"{rows:,} rows cannot make {folds:,} folds")
    return int(folds)


def _chosen(learners: Iterable[str] | None) -> list[str]:
    names = {_key(name): name for name in CONTESTANTS}
    learners = [learners] if isinstance(learners, str) else list(learners or names)
    for learner in learners:
        if _key(learner) not in names:
            hint = did_you_mean(learner, CONTESTANTS) or f"; choose from {', '.join(CONTESTANTS)}"
            raise InputError(f"no learner is called {learner!r}{hint}")
    return list(dict.fromkeys(names[_key(learner)] for learner in learners))


def _key(name: str) -> str:
    return fold(name).replace("-", " ").replace("_", " ")
