"""A search for causes in the user's terms: tables and instances go in, hypotheses come out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np

from pyvs.display import Displayed
from pyvs.io.models import Json, write_model
from pyvs.language.hypothesis import NOTHING, Hypothesis
from pyvs.language.kinds import MISSING
from pyvs.language.summary import compacted, distinct_rows
from pyvs.language.table import Instance, Table
from pyvs.learners.causes.isolation import Isolation
from pyvs.learners.causes.search import Search
from pyvs.learners.causes.settings import Cause, Configuration, Setting, ends_of, holds
from pyvs.learners.causes.trials import Outcome, Stopped, Trials
from pyvs.space import VersionSpace
from pyvs.space.interview import answered
from pyvs.space.reduction import summarise
from pyvs.space.saved import summaries_from_json, summaries_to_json
from pyvs.terminal import counted

#: Where no label is evidently the positive one, as in a CI history, this is the failure.
_FAILURE = re.compile("fail|error|crash|broken|bad", re.IGNORECASE)
_OUTCOMES = {"failed": True, "passed": False, "skipped": None}


class Causes(Displayed, list[Hypothesis]):
    """A list of causes, shortest first. Each was run and failed, and each condition mattered."""

    #: How many runs were made, repeats included.
    runs = 0
    #: Whether some configuration both failed and passed.
    flaky = False
    #: Why the search ended early, or None if it reached its end.
    stopped: str | None = None
    #: Sentences on what was not searched, and on what did not repeat.
    notes: tuple[str, ...] = ()


class Inquiry:
    """The runs so far, and the search that asks for more.

    `table` has the known runs; its positive label is the failure. `function` runs one more.
    """

    def __init__(
        self,
        table: Table,
        function: Callable[[Instance], Outcome],
        repeat: int | None = None,
        limit: int | None = None,
        engine: str = "auto",
    ) -> None:
        failures = [label for label in table.classes if _FAILURE.match(label)]
        if table.positive is None and len(failures) == 1:
            table = replace(table, positive=failures[0])
        assert table.labels is not None
        distinct = distinct_rows([*table.codes, table.labels], len(table))[0]
        self.table, self._engine = compacted(table.take(np.sort(distinct))), engine
        self._settings = list(map(Setting, self.table.attributes))
        #: With nothing to vary, a failure says nothing of its cause.
        self._varies = any(len(setting) != 1 for setting in self._settings)
        lines = [s.places(line) for s, line in zip(self._settings, self.table.codes, strict=True)]
        self._rows: list[Configuration] = list(map(tuple, np.transpose(lines).tolist()))
        self._failed = self.table.labelled(table.concept()).tolist()
        self._whole = (self.table.codes != MISSING).all(axis=0).tolist()
        given: dict[Configuration, bool] = {}
        for row, failed, whole in zip(self._rows, self._failed, self._whole, strict=True):
            if failed or whole:  # a failure with missing values is still worth a run
                given[row] = failed or given.get(row, False)
        self.trials = Trials(lambda c: function(self.instance(c)), given, len(lines), repeat, limit)
        self._instances: dict[Configuration, Instance] = {}
        self.search = Search(self._settings, self.trials)
        self._stopped: str | None = "it has not begun"

    def run(self, suspect: Isolation | None = None) -> None:
        """Search, until the end or the limit. Whatever else stops it, the runs so far are kept."""
        self._stopped = "it was interrupted"
        try:
            self.search.run(suspect)
            self._stopped = None
        except Stopped as reason:
            self._stopped = str(reason)

    def confirm(self, concept: Hypothesis) -> None:
        """Test a concept as a cause is tested, but take the table's word for its rows."""
        trials = self.trials
        # Each condition rests on one negative answer, which no other run of the search repeats.
        trials.trusted, trials.passes_needed = True, 4
        kept = [self.table.index[name] for name in concept]
        rows = zip(self._rows, self._whole, strict=True)
        known = [*(row for row, whole in rows if whole), *trials.tallies]
        seed = None if concept is NOTHING else next(filter(trials.verdicts.get, known), None)
        self.search.hunts = seed is None
        self.run(None if seed is None else Isolation(seed, self._settings, trials, kept))

    def note(self, instance: Instance, outcome: Outcome, times: int = 1) -> None:
        """Take in runs that were made earlier."""
        places = tuple(s.place(instance[s.attribute.name]) for s in self._settings)
        self.trials.note(places, outcome, times)

    def instance(self, configuration: Configuration) -> Instance:
        """A configuration's values, by name."""
        if (instance := self._instances.get(configuration)) is None:
            values = map(Setting.value, self._settings, configuration)
            instance = self._instances[configuration] = dict(
                zip(self.table.index, values, strict=True)
            )
        return instance

    def hypothesis(self, cause: Cause) -> Hypothesis:
        """A cause in the user's terms."""
        own = ((self._settings[i], condition) for i, condition in cause.items())
        constraints = {s.attribute.name: s.constraint(condition) for s, condition in own}
        return Hypothesis(constraints, [s.attribute for s in self._settings])

    def answers(self) -> list[tuple[Instance, Outcome]]:
        """Each configuration that was run, with its verdict."""
        return [(self.instance(c), self.trials.verdicts[c]) for c in self.trials.tallies]

    def causes(self) -> Causes:
        """What is known so far."""
        found = self.search.causes() if self._varies else []
        causes = Causes(map(self.hypothesis, found))
        causes.runs, causes.flaky = len(self.trials.outcomes), self.trials.flaky
        causes.stopped, causes.notes = self._stopped, tuple(self._notes(found))
        return causes

    def space(self) -> VersionSpace:
        """The space of the runs, less the last few if it would converge on what is unconfirmed."""
        table = self._examples()
        space = VersionSpace.fit(table, table.concept(), self._engine)
        if self._stopped or self.search.unexplained or len(self.search.causes()) > 1:
            while space.status == "converged" and len(table) and table.rows[-1] > self.table.extent:
                table = table.take(slice(-1))
                space = VersionSpace.fit(table, table.concept(), self._engine)
        return space

    def save(self, path: str | PathLike[str]) -> None:
        """Write the space of the runs, with all that `restored` needs to go on."""
        table = self._examples()
        # This follows every run, and the rows that it keeps need no trip to Prolog.
        body = summaries_to_json([summarise(table, "python").table])
        runs = [
            {"values": [*self.instance(c).values()]} | {k: tally[v] for k, v in _OUTCOMES.items()}
            for c, tally in self.trials.tallies.items()
        ]
        inquiry = {**self._saved_table, "runs": runs}
        write_model(path, "space", {"asked": True, **body, "inquiry": inquiry})

    @cached_property
    def _saved_table(self) -> Json:
        saved = summaries_to_json([self.table])
        del saved["attributes"]
        return saved

    @classmethod
    def restored(cls, body: Json, *arguments: Any) -> Inquiry:
        """The inquiry in a model file. Raises ValueError or the like if it is damaged."""
        inquiry = cls(summaries_from_json(body | body["inquiry"])[0], *arguments)
        for run in body["inquiry"]["runs"]:
            instance = dict(zip(inquiry.table.index, run["values"], strict=True))
            counts = {outcome: run[key] for key, outcome in _OUTCOMES.items() if run[key]}
            if not all(type(times) is int and times > 0 for times in counts.values()):
                raise ValueError("a count of runs is malformed")
            for outcome, times in counts.items():
                inquiry.note(instance, outcome, times)
        return inquiry

    def _examples(self) -> Table:
        """The table's rows that no run has contradicted, and then the runs."""
        rows = zip(self._rows, self._failed, self._whole, strict=True)
        tallies, verdicts = self.trials.tallies, self.trials.verdicts
        stand = [
            not whole or row not in tallies or verdicts[row] in (failed, None)
            for row, failed, whole in rows
        ]
        answers = [(instance, fails) for instance, fails in self.answers() if fails is not None]
        return answered(self.table.take(np.array(stand, bool)), answers)

    def _notes(self, causes: list[Cause]) -> Iterator[str]:
        trials, search = self.trials, self.search
        if not self._varies:
            yield "No setting has a second value to try: declare some with --domain COL=a,b."
        elif causes == [{}]:
            yield "Every run failed: check that it can succeed at all."
        if trials.flaky:
            yield f"The failure is flaky: with a cause, it shows in {trials.rate():.0%} of runs."
        for said, words in (
            (True, "failed there, but not when run"),
            (False, "passed there, but failed when run"),
        ):
            if rows := self._numbers(trials.overturned(said)):
                yield f"In the table, {rows} {words}."
        if rows := self._numbers(
            [c for c in trials.tallies if trials.given.get(c) and trials.verdicts[c] is None]
        ):
            yield f"Not searched: {rows} of the table, which could not be run."
        if trials.overturned(True) and not causes:
            yield f"If {self.table.positive} is not the label of a failure, give --positive."
        if search.unexplained:
            yield f"No cause fits {counted(len(search.unexplained), 'failing run')}."
        if search.untestable:
            yield f"Not searched: skipped parts of {counted(len(search.untestable), 'run')}."
        for cause in filter(None, causes):
            if untried := ", ".join(self._untried(cause)):
                yield f"With {self.hypothesis(cause)}, not every value was run for {untried}."
        if any(s.attribute.ordered and not s.attribute.span for s in self._settings):
            yield "Not searched: numbers outside the range of the table's."
        if any(causes):
            yield "Not searched: each cause with every combination of the other settings."
        if not self._stopped:
            yield "Not searched: causes that no failing run so far contains."

    def _numbers(self, configurations: list[Configuration]) -> str:
        wanted = set(configurations)
        rows = [
            n for n, row in zip(self.table.rows.tolist(), self._rows, strict=True) if row in wanted
        ]
        more = f" and {len(rows) - 10:,} more" if len(rows) > 10 else ""
        return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:10]))}{more}" if rows else ""

    def _untried(self, cause: Cause) -> Iterator[str]:
        """The settings with a value, or an end, that was not seen to fail with a cause."""
        verdicts = self.trials.verdicts
        failing = [c for c in verdicts if verdicts[c] and holds(cause, c)]
        for i, setting in enumerate(self._settings):
            allowed = cause.get(i, range(len(setting)))
            if not {c[i] for c in failing}.issuperset(
                ends_of(allowed) if setting.ordered else allowed
            ):
                yield setting.attribute.name
