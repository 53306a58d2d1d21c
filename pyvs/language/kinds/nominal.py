"""Nominal attributes: a constraint is one value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from pyvs.bits import bitset
from pyvs.errors import InputError
from pyvs.language.evidence import Evidence
from pyvs.language.forms import amount
from pyvs.language.hypothesis import Constraint, Interval, ValueSet
from pyvs.language.kinds.base import MISSING, Attribute, Codes, Common, Flags, Term, opposed, texts
from pyvs.language.menus import Menu, Menus, Weights
from pyvs.language.spelling import case_may_matter, did_you_mean, fold

_TRUTHS = {"true": "1", "false": "0", "1": "true", "0": "false"}


@dataclass(frozen=True)
class Nominal(Attribute):
    """Unordered values, spelled as first seen. If `declared`, training may bring no others."""

    kind = "nominal"

    name: str
    values: tuple[str, ...] = ()
    declared: bool = False
    #: Whether spellings that differ in case are one value; `auto` stops where that is in doubt.
    case: Literal["auto", "keep", "fold"] = "auto"
    #: Whether it is nominal only because its values were a few whole numbers.
    codes: bool = False
    evidence: Evidence | None = field(default=None, compare=False, repr=False)

    @property
    def closed(self) -> bool:
        return self.declared

    def including(self, spellings: Iterable[str]) -> Self:
        """This attribute with any new values appended, so that its codes keep their meaning."""
        new: dict[str, str] = {}
        for spelling in spellings:
            if self.find(spelling) is None:
                if self.declared:
                    known = f" ({', '.join(self.values)})" if len(self.values) <= 10 else ""
                    raise InputError(
                        f"{self.name}: {spelling!r} is not one of its declared values"
                        + (did_you_mean(spelling, self.values) or known)
                    )
                first = new.setdefault(self._key(spelling), spelling)
                self._check_alike(first, spelling)
        return replace(self, values=(*self.values, *new.values())) if new else self

    def find(self, spelling: str) -> int | None:
        """The code of the value that a spelling means, if there is one."""
        code = self._codes.get(spelling)
        if code is None and (code := self._codes_by_key.get(self._key(spelling))) is not None:
            self._check_alike(self.values[code], spelling)
        if code is None and (other := _TRUTHS.get(spelling.lower())):
            code = self._codes_by_key.get(other) if self._truths else None
        return code

    def spelling(self, known: str) -> str:
        """The value that a spelling is known to mean."""
        return self.values[int(self.codes_of([known])[0])]

    def codes_of(self, spellings: Iterable[str]) -> Codes:
        return np.array([self.find(spelling) for spelling in spellings], np.intp)

    def lacks(self, code: int) -> bool:
        return code >= len(self.values)

    def compacted(self, line: Codes) -> tuple[Self, Codes]:
        return self, line  # each value is a constraint, whether or not a row has it

    def covers(self, constraint: str, value: str) -> bool:
        return constraint == value

    def covered(self, constraint: Constraint) -> Flags:
        """For each value, whether it is covered. A rule may name a set, or bound some codes."""
        if isinstance(constraint, Interval):
            return np.asarray(constraint.holds(np.array([*map(amount, self.values)])))
        named = constraint if isinstance(constraint, ValueSet) else ValueSet((str(constraint),))
        flags = np.zeros(len(self.values), bool)
        flags[[code for code in map(self.find, named.values) if code is not None]] = True
        return flags ^ named.excluded

    def meet(self, constraints: Sequence[Constraint]) -> list[Constraint]:
        return [constraints[0]] if len(set(constraints)) == 1 else []

    def above(self, constraints: Sequence[Any]) -> list[int]:
        return [1 << place for place in range(len(constraints))]

    def narrowest(self, values: Sequence[str]) -> Sequence[Constraint | None]:
        return [values[0] if len({*values}) == 1 and values[0] in self._codes else None]

    def steps(self, constraint: Any | None, value: str | None) -> Iterable[Constraint]:
        return self.values if constraint is None else ()

    def menus(self, positives: Sequence[str], negatives: Codes) -> Menus:
        offered = positives or self.values
        if len(positives) > 1 or not offered:
            return Menus(self, negatives)
        return Values(self, negatives, offered)

    @classmethod
    def common(cls, attributes: Sequence[Any], codes: Codes) -> Common:
        return Agreement(attributes, codes)

    def to_json(self) -> dict[str, Any]:
        details = {"declared": self.declared, "case": self.case, "codes": self.codes}
        details |= self._saved_evidence()
        return {"name": self.name, "kind": self.kind, "values": list(self.values), **details}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        match saved:
            case {
                "name": str(name),
                "values": list(values),
                "declared": bool(declared),
                "case": "auto" | "keep" | "fold",
            } if len(set(values)) == len(values):
                codes, evidence = (
                    saved.get("codes") is True,
                    Evidence.from_json(saved.get("evidence")),
                )
                return cls(name, texts(values), declared, saved["case"], codes, evidence)
        raise ValueError("a nominal attribute is malformed")

    def is_value(self, saved: object) -> bool:
        return isinstance(saved, str) and saved in self._codes

    def declaration(self) -> Term:
        return list(self.values) if self.declared else "nominal"

    def sent(self, whole: bool, module: str) -> str:
        return str([*range(len(self.values))]) if whole or len(self.values) < 100 else "nominal"

    def coded(self, value: str) -> str:
        return str(self._codes.get(value, -1))

    def decoded(self, term: int) -> str:
        return self.values[term]

    def opposite(self, label: str) -> str:
        """Of a target: the other label if there is just one, else `not` and this one."""
        others = [value for value in self.values if value != label]
        return others[0] if len(others) == 1 else f"not {label}"

    def _key(self, spelling: str) -> str:
        return spelling if self.case == "keep" else fold(spelling)

    def _check_alike(self, first: str, other: str) -> None:
        if first != other and self.case == "auto" and case_may_matter(fold(first)):
            raise InputError(
                f"{self.name}: {first!r} and {other!r} differ only in case, which may matter in "
                f"short codes; give --keep-case {self.name} if they are two values, or "
                f"--fold-case {self.name} if they are one (in Python, keep_case= or fold_case=)"
            )

    @cached_property
    def _truths(self) -> bool:
        """Whether the values are truth values or 0 and 1, so that `true` is 1, as in Python."""
        return set(map(str.lower, self.values[:3])) <= _TRUTHS.keys()

    @cached_property
    def _codes(self) -> Mapping[str, int]:
        return {value: code for code, value in enumerate(self.values)}

    @cached_property
    def _codes_by_key(self) -> Mapping[str, int]:
        return {self._key(value): code for code, value in enumerate(self.values)}


class Agreement(Common):
    """The code of the value that the positives agree on."""

    def __init__(self, attributes: Sequence[Nominal], codes: Codes) -> None:
        lines, known = np.arange(len(codes)), codes != MISSING
        value = codes[lines, known.argmax(axis=1)]
        differs = known & (codes != value[:, None])
        second = differs.argmax(axis=1)
        agreed = ~differs[lines, second] & (value != MISSING)
        self._agreed, self._values = np.flatnonzero(agreed).tolist(), value[agreed, None]
        self._free = {i: attributes[i] for i in np.flatnonzero(value == MISSING).tolist()}
        self.shared = [c if same else None for c, same in zip(value.tolist(), agreed, strict=True)]
        self.witnesses = second.tolist()
        self.growing = [i for i, attribute in self._free.items() if not attribute.declared]

    def scales(self, attributes: Sequence[Any], codes: Codes) -> Iterator[tuple[int, Codes]]:
        differs = (codes[self._agreed] != self._values).view(np.int8)
        yield from zip(self._agreed, differs, strict=True)
        for i, own in self._free.items():
            named = (codes[i] != MISSING) & (codes[i] < len(own.values))
            yield from opposed(i, np.where(named, codes[i] + 1, MISSING), len(own.values) + 1)


class Values(Menus):
    """The top, and below it the one value that the positives share, or else every value."""

    most_votes = 2

    def __init__(self, attribute: Nominal, negatives: Codes, offered: Sequence[str]) -> None:
        super().__init__(attribute, negatives)
        self._offered, self.entries = offered, len(offered) + 1

    @cached_property
    def menus(self) -> list[Menu]:
        everything, parents = (1 << len(self.negatives)) - 1, ((), *[(0,)] * len(self._offered))
        if len(self._offered) == 1:
            excludes = [bitset(self.negatives != self.attribute.find(self._offered[0]))]
        else:
            covers = self._by_group(self.negatives + 1, self.entries)[1:]
            excludes = [everything ^ bits if bits else everything for bits in covers]
        return [Menu((0, *excludes), parents, (1,) * self.entries, range(1, self.entries))]

    def constraints(self, choice: Sequence[int]) -> Iterable[Constraint | None]:
        return [self._offered[choice[0] - 1] if choice[0] else None]

    def groups(self, values: Any) -> Codes:
        return np.array([self._groups.get(value, 0) for value in values], np.int32)

    def peers(self, groups: Codes) -> Codes:
        """Where every value is offered, those that no negative has are peers."""
        if len(self._offered) == 1:
            return groups
        had = np.bincount(self.negatives + 1, minlength=self.entries) > 0
        had[0] = True
        return np.where(had[groups], groups, had.argmin())

    def covering(self, groups: Sequence[int]) -> tuple[Weights, Weights]:
        some = [1] + [0] * len(self._offered)
        top = tuple(some)
        for group in groups:
            some[group] = 1
        return (tuple(some) if len(groups) == 1 else top,), (tuple(some),)

    @cached_property
    def _groups(self) -> Mapping[str, int]:
        return {value: group for group, value in enumerate(self._offered, 1)}
