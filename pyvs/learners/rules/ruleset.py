"""Rules as users hold them: in order, with their record, ready to predict and to save."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from pyvs.display import Displayed
from pyvs.errors import InputError
from pyvs.io import models
from pyvs.io.models import Json
from pyvs.io.options import Data
from pyvs.language.hypothesis import Constraint, Hypothesis
from pyvs.language.kinds import MISSING, Attribute, Codes, Nominal
from pyvs.language.selection import Selection
from pyvs.language.spelling import listing
from pyvs.language.table import Table
from pyvs.learners.budget import Stop
from pyvs.learners.rules.records import Found, Risk, Rule


@dataclass(frozen=True, eq=False, repr=False)
class RuleSet(Displayed):
    """Rules in order. A row gets the label of the first rule that it meets, else the default."""

    #: The columns that the rules test, with the values that they name.
    attributes: Selection
    target: Nominal
    rules: tuple[Rule, ...]
    #: Where one class was learned, the other label if there is just one, else `not` and its own.
    default: str
    #: The class that was learned, or None for all of them.
    positive: str | None
    #: How many training rows there were, and how many of them the rules get wrong.
    rows: int
    errors: int
    #: Whether the rules fit the table as well as any can, with no error traded for brevity.
    exact: bool
    #: If they do, no rules that do so have fewer conditions than this.
    bound: int | None
    #: What ended the search early, if anything did.
    stopped: Stop = None
    risks: tuple[Risk, ...] = ()
    risk_attributes: tuple[Attribute, ...] = ()
    #: How much of each class is found. A model of format version 1 does not say.
    classes: tuple[Found, ...] = ()
    #: For each class that was weighted, how many other rows one of its own counted as.
    weights: Mapping[str, float] = field(default_factory=dict)
    #: Whether `bound` allows for every set, which it cannot on a column of many values.
    all_sets: bool = True
    #: The classes whose search was then not over. A model file does not keep them.
    unfinished: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # Only now, with just the values that they name, so that a pickle holds no others.
        for rule in self.rules:
            rule.hypothesis.attributes = self.attributes if rule.hypothesis else ()
        for risk in self.risks:
            risk.hypothesis.attributes = self.risk_attributes if risk.hypothesis else ()

    def __repr__(self) -> str:
        return f"<RuleSet of {len(self.rules):,} rules, {self.conditions:,} conditions>"

    @property
    def conditions(self) -> int:
        """The conditions of all the rules together."""
        return sum(rule.conditions for rule in self.rules)

    @property
    def optimal(self) -> bool:
        """Whether the rules are exact, and proved to have the fewest conditions."""
        return self.exact and self.bound == self.conditions

    def predict(self, data: Data) -> list[str]:
        """Each row's label."""
        labels = np.array([*(rule.label for rule in self.rules), self.default], object)
        return list(labels[self.first_met(self._read(data))].tolist())

    def predictions(self, data: Data) -> list[Json]:
        """Each row's number and label, and the rule that gave it, from 1 (None: the default)."""
        table = self._read(data)
        answers = [(rule.label, i + 1) for i, rule in enumerate(self.rules)]
        fired = [*answers, (self.default, None)]
        return [
            {"row": row, "label": fired[i][0], "rule": fired[i][1]}
            for row, i in zip(table.rows.tolist(), self.first_met(table).tolist(), strict=True)
        ]

    def predict_codes(self, table: Table) -> Codes:
        """Each row's label as its place in `target.values`, or -1 for one such as `not soft`."""
        codes = {label: code for code, label in enumerate(self.target.values)}
        default = codes.get(self.default, MISSING)
        answers = np.array([*(codes[rule.label] for rule in self.rules), default], np.intp)
        return answers[self.first_met(table)]

    def first_met(self, table: Table, risks: bool = False) -> Codes:
        """For each row, the place of the first rule that it meets, or -1; `risks` come after."""

        @lru_cache(4096)
        def meeting(name: str, constraint: Constraint) -> NDArray[np.uint8]:
            return np.packbits(table.covered_by(Hypothesis({name: constraint})))

        places = np.full(len(table), -1, np.intp)
        waiting = np.packbits(np.ones(len(table), bool))
        for place, hypothesis in enumerate(r.hypothesis for r in self.rules + self.risks * risks):
            rows = waiting.copy()
            for name, constraint in hypothesis.items():
                rows &= meeting(name, constraint)
            waiting ^= rows
            places[np.unpackbits(rows).view(bool).nonzero()[0]] = place
        return places

    def to_dict(self) -> Json:
        """The rules and their record, as `pyvs rules --json` gives them."""
        return self._record() | ({"unfinished": list(self.unfinished)} if self.unfinished else {})

    def _record(self) -> Json:
        return {
            "target": self.target.name,
            "positive": self.positive,
            "rules": [rule.to_dict() for rule in self.rules],
            "default": self.default,
            "risks": [risk.to_dict() for risk in self.risks],
            "classes": [found.to_dict() for found in self.classes],
            "weights": dict(self.weights),
            "rows": self.rows,
            "errors": self.errors,
            "conditions": self.conditions,
            "exact": self.exact,
            "optimal": self.optimal,
            "bound": self.bound,
            "all_sets": self.all_sets,
            "stopped": self.stopped,
        }

    def to_prolog(self) -> str:
        """A Prolog program whose `predict/2` gives the same answers."""
        from pyvs.learners.rules.clauses import program

        return program(self)

    def to_sql(self) -> str:
        """A SQL CASE expression whose value is the label that `predict` gives."""
        from pyvs.learners.rules.queries import sql

        return sql(self)

    def to_pandas(self, label: object = None) -> str:
        """A string for `DataFrame.query` that selects the rows given a label: the positive one."""
        from pyvs.io.tables.labels import meant
        from pyvs.learners.rules.queries import pandas_query

        if label is None and (label := self.positive) is None:
            raise InputError(
                f"give the label of the rows to select: {listing(self.target.values, 20)}"
            )
        return pandas_query(
            self, self.default if label == self.default else meant(self.target, label)
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write a model file, which `pyvs.load` opens."""
        language = self.attributes.to_json() | {"target": self.target.to_json()}
        language["risk_attributes"] = [attribute.to_json() for attribute in self.risk_attributes]
        models.write_model(path, "rules", self._record() | language)

    @classmethod
    def from_saved(cls, body: Json) -> RuleSet:
        """The rule set in a model file. Raises ValueError or the like if it is damaged."""
        from pyvs.learners.rules.saved import fields

        return cls(**fields(body))

    @property
    def used(self) -> set[str]:
        """The attributes that some rule tests. Rows to classify need no others."""
        return {name for rule in self.rules for name in rule.hypothesis}

    def _read(self, data: Data) -> Table:
        from pyvs.io.tables import read_like

        return read_like(data, self.attributes, used=self.used, labels=self.target)
