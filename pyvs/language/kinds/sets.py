"""Value sets, or internal disjunction: a constraint is some of a nominal attribute's values.

The set of all its values is the top. Subsets are never listed: each value that no positive has is
a choice of its own, in or out.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, reduce
from operator import and_
from typing import Any

import numpy as np

from pyvs.language.hypothesis import Constraint, ValueSet
from pyvs.language.kinds.base import MISSING, Codes, Common, Flags, Term, opposed
from pyvs.language.kinds.nominal import Nominal
from pyvs.language.menus import Menu, Menus, Weights


@dataclass(frozen=True, eq=False)
class Subset(ValueSet):
    """Some of a column's values, worded in the shorter way.

    >>> Subset(("red", "blue"), among=("red", "green", "blue")).describe("colour")
    'colour is not green'
    """

    among: tuple[str, ...] = field(default=(), repr=False)

    @cached_property
    def members(self) -> frozenset[str]:
        """The values, in no order."""
        return frozenset(self.values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Subset) and self.members == other.members

    def __hash__(self) -> int:
        return hash(self.members)

    def describe(self, name: str) -> str:
        if 2 * len(self.values) <= len(self.among):
            return super().describe(name)
        return ValueSet(tuple(v for v in self.among if v not in self.members), True).describe(name)


@dataclass(frozen=True)
class Sets(Nominal):
    """Unordered values, of which a constraint may allow several."""

    kind = "sets"
    sets = True

    @classmethod
    def of(cls, nominal: Nominal) -> Sets:
        """The attribute with the same values and codes."""
        return cls(**{own.name: getattr(nominal, own.name) for own in fields(nominal)})

    def subset(self, values: Collection[str]) -> Subset | None:
        """The constraint that allows these distinct values."""
        if len(values) == len(self.values):
            return None
        return Subset(tuple(sorted(values, key=self._codes.__getitem__)), among=self.values)

    def covers(self, constraint: Any, value: str) -> bool:
        return value in constraint.members

    def meet(self, constraints: Sequence[Any]) -> list[Constraint]:
        if not all(isinstance(constraint, Subset) for constraint in constraints):
            return super().meet(constraints)  # a classifier's tests, of single values
        common = reduce(and_, (constraint.members for constraint in constraints))
        return [self.subset(common) or constraints[0]] if common else []

    def above(self, constraints: Sequence[Subset]) -> list[int]:
        holders: dict[str, int] = {}
        for place, constraint in enumerate(constraints):
            for value in constraint.values:
                holders[value] = holders.get(value, 0) | 1 << place
        return [reduce(and_, map(holders.__getitem__, c.values)) for c in constraints]

    def narrowest(self, values: Sequence[str]) -> Sequence[Constraint | None]:
        return [self.subset({*values}) if all(map(self.is_value, values)) else None]

    def joins(self, constraint: Subset, value: str) -> Sequence[Constraint | None]:
        return [self.subset(constraint.members | {value})]

    def steps(self, constraint: Subset | None, value: str | None) -> Iterable[Any]:
        """Without the negative's value; if that is missing, without each value in turn."""
        allowed = frozenset(self.values) if constraint is None else constraint.members
        dropped = self.values if value is None else [value]
        return (self.subset(allowed - {one}) for one in dropped if len(allowed) > 1)

    def menus(self, positives: Sequence[str], negatives: Codes) -> Menus:
        whole = len(positives) == len(self.values)
        return Menus(self, negatives) if whole else InOrOut(self, negatives, positives)

    def in_runs(self) -> tuple[Codes, int]:
        return np.arange(len(self.values)), 0

    def stand_ins(self, line: Codes, examples: Codes, positive: Flags) -> Codes:
        """The values that positives have are alike; so are those of no example, and new ones."""
        codes = np.arange(len(self.values) + 1)
        for alike in np.isin(codes, examples[positive]), ~np.isin(codes, [*examples, codes[-1]]):
            codes[alike] = alike.argmax()
        return np.append(codes, MISSING)[np.minimum(line, len(self.values), dtype=np.int32)]

    @classmethod
    def common(cls, attributes: Sequence[Any], codes: Codes) -> Common:
        return Unions(attributes, codes)

    def constraint_from_json(self, saved: object) -> Constraint:
        if isinstance(saved, list) and saved and all(map(self.is_value, saved)):
            return self.subset({*saved}) or ValueSet(tuple(saved))
        return super().constraint_from_json(saved)

    def declaration(self) -> Term:
        return ("sets", list(self.values))

    def sent(self, whole: bool, module: str) -> str:
        return f"sets({[*range(len(self.values))]})"

    def received(self, term: list[Any]) -> Constraint | None:
        return self.subset(self.listed(term[1]))


class Unions(Common):
    """The codes of the values that the positives have."""

    def __init__(self, attributes: Sequence[Sets], codes: Codes) -> None:
        self.shared, self.witnesses = [], []
        self.growing = [i for i, attribute in enumerate(attributes) if not attribute.declared]
        self._ranks: dict[int, Codes] = {}
        for i, (attribute, line) in enumerate(zip(attributes, codes, strict=True)):
            had, firsts = np.unique(line, return_index=True)
            self.witnesses += firsts[had != MISSING].tolist()
            had, count = had[had != MISSING], len(attribute.values)
            self.shared.append(had if 0 < len(had) < count else None)
            if len(had) < count:
                # To allow the last value that is left out is to take the top.
                ranks = np.arange(1, count + 1) if count - len(had) > 1 else np.full(count, MISSING)
                ranks[had] = 0
                self._ranks[i] = np.append(ranks, MISSING).astype(np.int32)

    def scales(self, attributes: Sequence[Any], codes: Codes) -> Iterator[tuple[int, Codes]]:
        for i, ranks in self._ranks.items():
            yield from opposed(i, ranks.take(np.minimum(codes[i], len(ranks) - 1)), len(ranks))


class InOrOut(Menus):
    """For each value that no positive has, a menu: the top leaves it in, and entry 1 out.

    Each of those values is a group, and the positives' values are the group after them.
    """

    def __init__(self, attribute: Sets, negatives: Codes, positives: Sequence[str]) -> None:
        super().__init__(attribute, negatives)
        self._kept = had = frozenset(positives)
        self._open = [value for value in attribute.values if value not in had]
        self._groups = dict.fromkeys(had, len(self._open) + 1)
        self._groups |= {value: group for group, value in enumerate(self._open, 1)}
        self.entries, self.may_be_empty = 2 * len(self._open), not had
        self.most_votes = 2 ** (len(self._open) - self.may_be_empty)

    @cached_property
    def menus(self) -> list[Menu]:
        groups = np.append(self.groups(self.attribute.values), 0)[self.negatives]
        missing, *having, _ = self._by_group(groups, len(self._open) + 2)
        return [Menu((0, bits | missing), ((), (0,)), (1, 1), (1,)) for bits in having]

    def constraints(self, choice: Sequence[int]) -> Iterable[Constraint | None]:
        allowed = [*self._kept, *(v for v, out in zip(self._open, choice, strict=True) if not out)]
        return [self.attribute.subset(allowed)] if allowed else []

    def filled(self, choices: Codes) -> Flags:
        return np.asarray(~choices.all(axis=1))

    @property
    def size(self) -> int:
        return (1 << len(self._open)) - self.may_be_empty

    def groups(self, values: Any) -> Codes:
        return np.array([self._groups.get(value, 0) for value in values], np.int32)

    def covering(self, groups: Sequence[int]) -> tuple[Weights, Weights]:
        either = ((1, int(groups[0] > 0)),) * len(self._open)
        weights = [(1, 0), *either, (1, 0)]
        for group in groups:
            weights[group] = (1, 0)
        every = tuple(weights[1:-1])
        return every, every if len(groups) == 1 else either
