"""The Prolog engine: it states a table as facts, and asks `library(version_space)`."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse, repeat
from typing import Any
from weakref import finalize

import numpy as np

from pyvs.deadline import Deadline
from pyvs.engines.prolog import facts, pool
from pyvs.engines.prolog.facts import Reach
from pyvs.engines.prolog.hypotheses import Bundles, in_order
from pyvs.engines.prolog.locate import Host
from pyvs.engines.prolog.worker import Worker
from pyvs.engines.protocol import Candidate, Listing, Status, Step
from pyvs.errors import LimitError
from pyvs.language.hypothesis import NOTHING, Hypothesis
from pyvs.language.summary import distinct_rows
from pyvs.language.table import Instance, Table

#: Rows are sent this many at a time, so that a time limit is kept.
_ROWS = 1024


@dataclass(frozen=True)
class PrologEngine:
    """An `Engine` that holds no process of its own, so it can be shared, forked and pickled."""

    host: Host

    @property
    def name(self) -> str:
        return self.host.bridge

    def learner(self, table: Table) -> PrologLearner:
        return PrologLearner(self.host, table)


class PrologLearner:
    """A `Learner` whose space lives in each worker that it has used, until it is dropped."""

    def __init__(self, host: Host, table: Table) -> None:
        self._host, self._table = host, table
        self._languages: dict[Reach, tuple[str, str, list[Any]]] = {}

    def collapsed(self) -> bool:
        return bool(self._ask("collapsed"))

    def status(self) -> Status:
        status: Status = self._ask("status")
        return status

    def conflict(self) -> list[int]:
        return [number - 1 for number in self._ask("conflict", "subsets")]

    def specific(self) -> Iterator[Hypothesis]:
        return self._hypotheses("specific")

    def general(self) -> Iterator[Hypothesis]:
        return chain.from_iterable(
            [NOTHING] if factors is None else Bundles(self._table.attributes, factors)
            for factors in self._search("bundles")
        )

    def shortest(self, limit: int | None, seconds: float | None) -> Listing:
        if limit is None and None not in (batches := list(self._search("bundles"))):
            return Listing(in_order([Bundles(self._table.attributes, b) for b in batches]), True)
        most = 2**60 if limit is None else min(limit, 2**60)
        job = f"shortest({most:d},{facts.seconds(seconds)})"
        members, complete, proved, glossary = self._ask(job)
        return Listing(list(map(self._reader(glossary), members)), complete, proved)

    def members(self) -> Iterator[Hypothesis]:
        return self._hypotheses("members")

    def size(self, seconds: float | None) -> int | float | None:
        size = self._ask(f"size({facts.seconds(seconds)})")
        return math.inf if size == "inf" else _count(size)

    def verdicts(self, rows: Table) -> list[str]:
        found: list[str] = []
        for start in range(0, len(rows), _ROWS):
            some = rows.take(slice(start, start + _ROWS))
            instances = facts.listed(facts.instances(self._table.attributes, some))
            found += self._ask(f"verdicts({instances})", rows=some)
        return found

    def votes(self, rows: Table, seconds: float | None) -> list[int | None]:
        deadline = Deadline(seconds)
        total, counted = np.ones(len(rows), object), np.ones(len(rows), bool)
        with pool.borrowed(self._host, "engine") as worker:
            space, parts = self._request(worker, "ask({},parts)", "above", rows)
            for number, places in enumerate(parts, 1):
                language = [self._table.attributes[place - 1] for place in places]
                own = rows.select({attribute.name for attribute in language})
                first, group = distinct_rows(own.codes, len(own))
                counts = np.full(len(first), None)
                for start in range(0, len(first), _ROWS):
                    if deadline.passed:
                        break
                    some = facts.instances(language, own.take(first[start : start + _ROWS]))
                    job = f"votes({number},{facts.listed(some)},{facts.seconds(deadline.seconds)})"
                    reply = _reply(worker, f"[]-ask({space},{job})")
                    counts[start : start + _ROWS] = list(map(_count, reply))
                known = np.not_equal(counts, None)  # type: ignore[call-overload]
                counted &= known[group]
                total *= np.where(known, counts, 1)[group]
        total[~counted | any(a.infinite for a in self._table.attributes)] = None
        return list(total.tolist())

    def question(
        self, skip: Collection[Instance], turn: int, seconds: float | None
    ) -> tuple[Instance, int | None, bool] | None:
        skipped = facts.listed(facts.instance(self._table, values) for values in skip)
        found = self._ask(f"question({skipped},{turn:d},{facts.seconds(seconds)})", "all")
        if found is None:
            return None
        values, votes, finished = found
        instance = {
            attribute.name: None if term == "?" else attribute.shown(attribute.decoded(term))
            for attribute, term in zip(self._table.attributes, values, strict=True)
        }
        return instance, _count(votes), finished

    def steps(self, limit: int) -> Iterator[Step]:
        for steps, glossary in self._batches(f"steps({limit:d})", "beside"):
            read = self._reader(glossary)
            for specific, general, sources in steps:
                candidates: list[Candidate] = []
                for side, source, hypotheses, fates in sources:
                    fields = repeat(side), map(read, hypotheses), fates, repeat(read(source))
                    candidates += map(Candidate, *fields)
                yield Step(list(map(read, specific)), list(map(read, general)), candidates)

    def find_s(self) -> Iterator[Hypothesis]:
        return self._hypotheses("find_s", "beside")

    def dual_find_s(self) -> Iterator[Hypothesis]:
        return self._hypotheses("dual_find_s", "beside")

    def _hypotheses(self, search: str, reach: Reach = "above") -> Iterator[Hypothesis]:
        for answers, glossary in self._batches(search, reach):
            yield from map(self._reader(glossary), answers)

    def _reader(self, glossary: list[Any]) -> Callable[[list[int] | None], Hypothesis]:
        """What reads the hypotheses of a reply: each is the numbers of its conditions."""
        attributes = self._table.attributes
        conditions: list[tuple[str, Any]] = [
            (attributes[i - 1].name, attributes[i - 1].received(term)) for i, term in glossary
        ]
        # The root of a taxonomy is no condition.
        roots = {number for number, (_, c) in enumerate(conditions) if c is None}

        def read(numbers: list[int] | None) -> Hypothesis:
            if numbers is None:
                return NOTHING
            own = filterfalse(roots.__contains__, numbers) if roots else numbers
            return Hypothesis(dict(map(conditions.__getitem__, own)), attributes)

        return read

    def _ask(self, question: str, reach: Reach = "above", rows: Table | None = None) -> Any:
        with pool.borrowed(self._host, "engine") as worker:
            return self._request(worker, f"ask({{}},{question})", reach, rows)[1]

    def _search(self, search: str) -> Iterator[Any]:
        return chain.from_iterable(answers for answers, _ in self._batches(search, "above"))

    def _batches(self, search: str, reach: Reach) -> Iterator[list[Any]]:
        """The answers of a search, some at a time, each time with their glossary."""
        name = facts.new_name("search")
        with pool.borrowed(self._host, "engine") as worker:
            _, (more, *batch) = self._request(worker, f"open({name},{{}},{search})", reach)
        try:
            yield batch
            while more:
                with worker.lock:
                    more, *batch = _reply(worker, f"[]-next({name})")
                yield batch
        finally:
            if more:
                worker.dropped.append(name)

    def _request(
        self, worker: Worker, request: str, reach: Reach, rows: Table | None = None
    ) -> tuple[str, Any]:
        """The space's name, which takes the place of `{}` in a request, and the reply."""
        space, declarations, taxonomies = self._language(reach)
        stated = []
        for attribute, own in taxonomies:
            values = ()
            if rows is not None and attribute.name in rows.index:
                values = rows.attributes[rows.index[attribute.name]].values
            if space not in worker.held or values:
                stated += facts.edges(worker, attribute, [*attribute.values, *values], own)
        if space not in worker.held:
            stated.append(f"space({space},{declarations},{facts.examples(self._table)})")
        reply = _reply(worker, f"{facts.listed(stated)}-{request.replace('{}', space, 1)}")
        if space not in worker.held:
            worker.held[space] = set()
            finalize(self, worker.dropped.append, space)
        return space, reply

    def _language(self, reach: Reach) -> tuple[str, str, list[Any]]:
        """The name of the space for a reach, its attributes, and its taxonomies with theirs."""
        if reach not in self._languages:
            found = facts.attributes(self._table, reach)
            declarations = facts.listed(declaration for _, _, declaration in found)
            taxonomies = [
                (attribute, own) for attribute, own, _ in found if attribute.taxonomy is not None
            ]
            alike = (n for n, *rest in self._languages.values() if rest == [declarations, []])
            name = next(alike, None) or facts.new_name("space")
            self._languages[reach] = name, declarations, taxonomies
        return self._languages[reach]


def _reply(worker: Worker, job: str) -> Any:
    reply = json.loads(worker.ask(job))
    if isinstance(reply, dict):
        raise LimitError(reply["limit"])
    return reply


def _count(digits: str | None) -> int | None:
    return None if digits is None else int(digits, 16)
