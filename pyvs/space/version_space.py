"""The version space of one concept."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from math import inf
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from pyvs import clock, engines
from pyvs.deadline import Deadline
from pyvs.display import Displayed
from pyvs.engines.protocol import Listing as Listing
from pyvs.engines.protocol import Refusal, Status, must_fit
from pyvs.errors import CollapsedError, InputError, LimitError
from pyvs.io.models import Json, size_to_json, write_model
from pyvs.io.options import Data
from pyvs.language import notation
from pyvs.language.hypothesis import Hypothesis
from pyvs.language.kinds import MISSING, Attribute, Codes, Nominal
from pyvs.language.summary import Positives
from pyvs.language.table import Instance, Table
from pyvs.space import joining
from pyvs.space.joining import Examples
from pyvs.space.questions import Question, chosen
from pyvs.space.reduction import Summary, extended, summarise
from pyvs.space.saved import summaries_to_json
from pyvs.space.verdicts import NEGATIVE, VERDICTS, Verdicts

if TYPE_CHECKING:
    from pyvs.space.classes import ClassSpaces

#: The default budgets, in seconds: for counting, and for choosing among many answers.
COUNTING = 5.0
CHOOSING = 1.0

#: S is larger than this only where no positive has a value for many attributes.
MOST_SPECIFIC = 100_000


class Outcome(NamedTuple):
    """What a space says of a row."""

    label: str | None
    verdict: str
    votes: int | None


class Explanation(NamedTuple):
    """A verdict, with the hypotheses that show it. An unknown verdict has both."""

    verdict: str
    #: A member of G that covers the row, or may where it has missing values.
    covering: Hypothesis | None
    #: A member of S that does not cover it, or need not.
    excluding: Hypothesis | None


class VersionSpace(Displayed):
    """Every hypothesis that is consistent with some examples. It never changes.

    Make one with `pyvs.learn` or `pyvs.load`. Each answer is worked out when it is first wanted.
    """

    def __init__(self, summary: Summary, engine: str = "auto", examples: Examples = None) -> None:
        if len(table := summary.table) and summary.conflict is None:
            table.require_listed(table.labelled(table.concept()))
        self.summary = summary
        #: The rows, if another label in later ones would make this one class among several.
        self.examples = examples
        self._engine = engine
        self._at_work = engines.get(engine)
        self._counted = False
        #: The limit that a count was found to be past, if any.
        self.uncounted = ""
        self.learner = self._at_work.learner(summary.table)

    @classmethod
    def fit(cls, table: Table, positive: str, engine: str = "auto") -> VersionSpace:
        """The space of one label of a table, against the rest."""
        examples = joining.kept((table,)) if table.evident else None
        return cls(summarise(replace(table, positive=positive), engine), engine, examples)

    def __reduce__(self) -> tuple[Any, ...]:
        return VersionSpace, (self.summary, self._engine)

    def __repr__(self) -> str:
        return f"<VersionSpace of {self.target.name} = {self.positive}: {self.status}>"

    @property
    def engine(self) -> str:
        """The engine at work: `janus`, `pyswip` or `python`."""
        return self._at_work.name

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """The language of the hypotheses."""
        return self.summary.table.attributes

    @property
    def target(self) -> Nominal:
        """The column of labels."""
        assert self.summary.table.target is not None
        return self.summary.table.target

    @property
    def positive(self) -> str:
        """The label that is learned."""
        return self.summary.table.concept()

    @property
    def negative(self) -> str:
        """The other label if there is just one, else `not` and the positive label."""
        return self.target.opposite(self.positive)

    @property
    def rows(self) -> int:
        """How many rows were read."""
        return self.summary.table.extent

    @property
    def conflict(self) -> list[int] | None:
        """Rows that cannot all hold, none spare. Unless merged, it collapsed at the last."""
        return None if self.summary.conflict is None else list(self.summary.conflict.rows.tolist())

    @cached_property
    def status(self) -> Status:
        """Whether several hypotheses fit, one does, or none does. This needs no count."""
        return self.learner.status()

    @cached_property
    def size(self) -> int | float | None:
        """How many hypotheses fit: `math.inf` with real bounds, None if not counted in time."""
        return self.count()

    def count(self, seconds: float | None = COUNTING) -> int | float | None:
        """The size, with a time budget of your own; None is no limit."""
        if self.uncounted or (not len(self.summary.table) and self.summary.table.unlisted):
            return None
        if self.status != "open":
            return int(self.status == "converged")
        if self.__dict__.get("size") is None and (seconds != 0 or not self._counted):
            self._counted, size = True, inf if self.summary.table.infinite else None
            try:
                size = clock.attempt(lambda: self.learner.size(seconds), size)
            except LimitError as error:
                self.uncounted = str(error)
            if size is not None:
                self.__dict__["size"] = size
        return self.__dict__.get("size")

    @property
    def specific(self) -> list[Hypothesis]:
        """S, the most specific hypotheses that fit."""
        members, complete, _ = self.some_specific(MOST_SPECIFIC)
        if not complete:
            raise LimitError(
                f"S has over {MOST_SPECIFIC:,} members, as any constraint fits an attribute for "
                "which no positive has a value; some_specific(limit) gives some of them"
            )
        return members

    def some_specific(self, limit: int) -> Listing:
        """At most `limit` members of S."""
        _check_limit(limit)
        found = self._least
        if len(found) > 1:
            found = list(islice(self.learner.specific(), limit + 1))
        endless = bool(found) and has_endless_s(self.summary.table)
        return Listing(found[:limit], len(found) <= limit and not endless)

    @cached_property
    def _least(self) -> list[Hypothesis]:
        return list(islice(self.learner.specific(), 2))

    def general(self) -> Iterator[Hypothesis]:
        """G, the most general hypotheses that fit: lazily, and in no set order."""
        return self.learner.general()

    def shortest_general(self, limit: int | None, seconds: float | None = CHOOSING) -> Listing:
        """The `limit` members of G with the fewest conditions; with None, all of G, sorted."""
        _check_limit(limit or 0)
        if self.status != "open":
            return self.some_specific(1 if limit is None else limit)
        if limit is None:
            if len(table := self.summary.table) > 1000:  # or an engine might list boxes without end
                must_fit(table.menus(), int((~table.labelled(self.positive)).sum()))
            if whole := clock.attempt(lambda: self.learner.shortest(None, None), None):
                return whole
            with clock.share(0, least=clock.GRACE):
                return self.shortest_general(1000)
        try:
            return clock.attempt(
                lambda: self.learner.shortest(limit, seconds), Listing([], False, False)
            )
        except LimitError as error:
            return Refusal(str(error))

    def hypotheses(self) -> Iterator[Hypothesis]:
        """Every hypothesis that fits, lazily."""
        if self.summary.conflict is not None:
            return iter([])
        if self.summary.table.infinite:
            raise InputError("with real-valued bounds there are endless hypotheses to list")
        return self.learner.members()

    def hypothesis(self, text: str) -> Hypothesis:
        """The hypothesis that is written so, in words or as a vector. It need not fit."""
        return notation.read(text, self.attributes)

    def __contains__(self, h: Hypothesis | str) -> bool:
        """Whether a hypothesis is of this language, and fits every example."""
        if isinstance(h, str):
            h = self.hypothesis(h)
        elif h.attributes is not self.attributes:
            try:
                h = self.hypothesis(str(h))
            except InputError:
                return False
        return self.summary.conflict is None and not self.summary.table.wrong_for(h).any()

    def to_dict(self, limit: int | None = None, seconds: float | None = COUNTING) -> Json:
        """The space as JSON has it, with at most `limit` members of G, the shortest first."""
        specific = self.some_specific(MOST_SPECIFIC if limit is None else max(limit, 1000))
        size, general = self.count(seconds), self.shortest_general(limit)
        concept: Json = {
            "positive": self.positive,
            "status": self.status,
            "size": size_to_json(size),
            "specific": [hypothesis.to_json() for hypothesis in specific.members],
            "general": [hypothesis.to_json() for hypothesis in general.members],
            "general_complete": general.complete,
        }
        if not specific.complete:
            concept["specific_complete"] = False
        if self.conflict:
            concept["conflict"] = self.conflict
        return concept

    def classify(self, rows: Data) -> list[str]:
        """`positive`, `negative` or `unknown` for each row."""
        return self._named(VERDICTS, self.instances(rows))

    def predict(self, rows: Data) -> list[str | None]:
        """Each row's label, or None where the hypotheses disagree."""
        return self._named((self.negative, self.positive, None), self.instances(rows))

    def _named(self, names: tuple[Any, ...], rows: Table) -> list[Any]:
        return list(np.array(names, object)[self.verdict_codes(rows)].tolist())

    def verdict_codes(self, rows: Table) -> Codes:
        """Places in `VERDICTS`, for rows in a language that extends this one."""
        self._require_hypotheses()
        return self._verdicts(rows).codes()

    def _verdicts(self, rows: Table) -> Verdicts:
        return Verdicts(self.summary.table, self._engine, rows)

    def votes(self, rows: Data, seconds: float | None = COUNTING) -> list[int | None]:
        """How many hypotheses cover each row; None with real bounds, or if not counted in time."""
        table = self.instances(rows)
        return self._votes(table, self.verdict_codes(table), seconds)

    def _votes(self, rows: Table, codes: Codes, seconds: float | None) -> list[int | None]:
        votes = np.full(len(rows), None)
        if not self.summary.table.infinite:
            votes[codes == NEGATIVE] = 0
            voted = codes != NEGATIVE
            if voted.any():
                open_ = self._verdicts(rows.take(voted))
                votes[voted] = clock.attempt(lambda: open_.votes(self.learner, seconds), None)
        return list(votes.tolist())

    def predictions(self, rows: Data, seconds: float | None = COUNTING) -> list[Json]:
        """Each row's number, label, verdict and votes."""
        table = self.instances(rows)
        columns = zip(table.rows.tolist(), self.outcomes(table, seconds), strict=True)
        return [
            {"row": row, "label": label, "verdict": verdict, "votes": votes}
            for row, (label, verdict, votes) in columns
        ]

    def outcomes(self, rows: Table, seconds: float | None = COUNTING) -> list[Outcome]:
        """The same, for rows in a language that extends this one. Like rows share one object."""
        codes, labels = self.verdict_codes(rows), (self.negative, self.positive, None)
        outcome = cache(lambda code, votes: Outcome(labels[code], VERDICTS[code], votes))
        return list(map(outcome, codes.tolist(), self._votes(rows, codes, seconds)))

    def explain(self, rows: Data) -> list[Explanation]:
        """For each row, its verdict and the hypotheses that show it."""
        return list(self.explanations(rows))

    def explanations(self, rows: Data) -> Iterator[Explanation]:
        """`explain`, a row at a time."""
        verdicts, deadline = self._verdicts(self.instances(rows)), Deadline(CHOOSING)
        for place, verdict in enumerate(VERDICTS[code] for code in verdicts.codes().tolist()):
            yield Explanation(
                verdict,
                None if verdict == "negative" else verdicts.covering(place, deadline),
                None if verdict == "positive" else verdicts.excluding(place),
            )

    def next_question(
        self,
        pool: Data = None,
        skip: Collection[Instance] = (),
        seconds: float | None = CHOOSING,
    ) -> Question | None:
        """The instance that splits the hypotheses most evenly, or None if none splits them.

        It is built from the known values, or chosen from the rows of `pool`.
        """
        self._require_hypotheses()
        with clock.share(1 / 2):
            size = self.size
        if pool is not None:
            rows = self._verdicts(read_like(pool, self.attributes))
            return chosen(rows, self.learner, size, skip, seconds)
        found = self.learner.question(skip, self.rows, seconds)
        return found and Question(found[0], found[1], size, found[2])

    def would_teach(self, examples: Data) -> list[bool]:
        """For each labelled row, whether learning from it alone would change the space."""
        table = read_like(examples, self.attributes, self.target)
        if self.summary.conflict is not None:
            return [False] * len(table)
        positive = table.labelled(self.positive)
        if any(a.form != b.form for a, b in zip(table.attributes, self.attributes, strict=True)):
            table = read_like(table, self.attributes)  # new versions must not renumber the others
        return list(self._verdicts(table).teaching(positive).tolist())

    def update(self, examples: Data) -> VersionSpace:
        """The space of the examples so far and these, whose rows are numbered on from `rows`.

        A number beside the labels 0 and 1 gives a space for each class, as `learn` would.
        """
        numbers = self.examples and self.positive.endswith("1")
        target = replace(self.target, declared=False) if numbers else self.target
        numbering = self.summary.table.numbering
        table = read_like(examples, self.attributes, target, revise=True, numbering=numbering)
        if numbers and table.classes != self.target.values:
            return cast(VersionSpace, self.relearned(self.examples, (table,)))
        return self.joined(table, (table,))

    def joined(self, table: Table, examples: Examples = None) -> VersionSpace:
        """The space after a table that was read apart, with each column's kind decided afresh."""
        [summary] = extended([self.summary], table, self._engine, joining.followed)
        return VersionSpace(summary, self._engine, joining.kept(self.examples, examples))

    def relearned(self, *parts: Examples) -> VersionSpace | ClassSpaces:
        """What `learn` gives for the rows of these parts, whose classes differ."""
        from pyvs.io.tables.labels import evident
        from pyvs.space.streaming import fit

        table = joining.in_one(parts)
        target, positive = evident(cast(Nominal, table.target))
        return fit(
            replace(table, target=target, positive=positive, evident=bool(positive)), self._engine
        )

    def __and__(self, other: VersionSpace | ClassSpaces) -> VersionSpace:
        """The space of both spaces' examples, this one's first."""
        from pyvs.space.classes import ClassSpaces

        if not isinstance(other, VersionSpace | ClassSpaces):
            return NotImplemented
        open_ = replace(self.target, declared=False)
        alike = open_.including(other.target.values).values == open_.values
        if isinstance(other, ClassSpaces) or (self.examples and other.examples and not alike):
            return cast(VersionSpace, self.relearned(self.examples, other.examples))
        if self.target.find(other.positive) != self.target.find(self.positive):
            raise InputError(f"one space learns {self.positive!r} and the other {other.positive!r}")
        return self.joined(other.summary.table, other.examples)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the language and the rows that matter as JSON, for `pyvs.load`."""
        write_model(path, "space", summaries_to_json([self.summary.table]))

    @cached_property
    def used(self) -> set[str]:
        """The attributes that some hypothesis may constrain. Rows to classify need no others."""
        table = self.summary.table
        common = Positives(table, np.flatnonzero(table.labelled(self.positive)))
        return {table.attributes[i].name for i in (*common.free, *common.shared, *common.growing)}

    def instances(self, rows: Data) -> Table:
        """Rows to classify, read in this language."""
        self._require_hypotheses()
        return read_like(rows, self.attributes, used=self.used)

    def _require_hypotheses(self) -> None:
        if self.summary.conflict is not None:
            rows = ", ".join(map(str, self.conflict or []))
            raise CollapsedError(
                f"no hypothesis fits {self.target.name} = {self.positive}, as rows {rows} "
                "conflict; `pyvs learn` shows why, and `pyvs repair` or `pyvs rules` can go on"
            )


def _check_limit(limit: int) -> None:
    if limit < 0:
        raise InputError(f"limit should be 0 or more, not {limit!r}")


def has_endless_s(table: Table) -> bool:
    """Whether there are positives, and none has a value for some real-valued attribute."""
    known = table.codes[:, table.labelled(table.concept())] != MISSING
    lacking = zip(table.attributes, ~known.any(axis=1), strict=True)
    return known.shape[1] > 0 and any(lacks and attribute.infinite for attribute, lacks in lacking)


def read_like(
    data: Data, attributes: tuple[Attribute, ...], target: Nominal | None = None, **how: Any
) -> Table:
    """Read more rows in a known language. The readers are loaded only if there is work for them."""
    from pyvs.io import tables

    return tables.read_like(data, attributes, target, **how)
