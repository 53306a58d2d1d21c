"""The three kinds of attribute. A table stores a value as its code: its place in `values`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyvs.errors import InputError
from pyvs.language.hypothesis import Constraint, Interval, plain_number
from pyvs.language.spelling import case_may_matter, did_you_mean, fold
from pyvs.language.taxonomy import Taxonomy

#: The code of a missing value. As an index it reaches one slot appended to a lookup table.
MISSING = -1

#: A column of more distinct numbers than this is numeric, unless the user says otherwise.
MOST_CODES = 10

_NUMBER = re.compile(r"[+-]?\d*[.,]?\d+")

Codes: TypeAlias = NDArray[np.signedinteger]
Flags: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Nominal:
    """Unordered values, spelled as first seen. If `declared`, training may bring no others."""

    name: str
    values: tuple[str, ...] = ()
    declared: bool = False
    #: Whether spellings that differ in case are one value; `auto` stops where that is in doubt.
    case: Literal["auto", "keep", "fold"] = "auto"
    #: Whether it is nominal only because its values were a few whole numbers.
    codes: bool = False

    def including(self, spellings: Iterable[str]) -> Nominal:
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
        return code

    def codes_of(self, spellings: Iterable[str]) -> Codes:
        """The codes of values that the attribute includes."""
        return np.array([self.find(spelling) for spelling in spellings], np.intp)

    def covered(self, constraint: Constraint) -> Flags:
        """For each value, whether the constraint covers it."""
        flags = np.zeros(len(self.values), bool)
        if (code := self.find(str(constraint))) is not None:
            flags[code] = True
        return flags

    def opposite(self, label: str) -> str:
        """Of a target: the other label if there is just one, else `not` and this one."""
        others = [value for value in self.values if value != label]
        return others[0] if len(others) == 1 else f"not {label}"

    def check_still_codes(self) -> None:
        """Refuse values that show that a column of seeming codes holds quantities."""
        numbers = [value for value in self.values if _NUMBER.fullmatch(value)] if self.codes else []
        whole = all(number.lstrip("+-").isdigit() for number in numbers)
        if len(numbers) == len(self.values) and (len(numbers) > MOST_CODES or not whole):
            raise InputError(
                f"{self.name} was taken as nominal, as it had a few whole numbers, but with the "
                f"new rows it would be numeric; learn again, with --numeric {self.name} or "
                f"--nominal {self.name} (in Python, numeric= or nominal=)"
            )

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
    def _codes(self) -> Mapping[str, int]:
        return {value: code for code, value in enumerate(self.values)}

    @cached_property
    def _codes_by_key(self) -> Mapping[str, int]:
        return {self._key(value): code for code, value in enumerate(self.values)}


@dataclass(frozen=True)
class Taxonomic:
    """Nodes of a taxonomy. `values` holds only those seen, so cost follows the data."""

    name: str
    taxonomy: Taxonomy
    values: tuple[str, ...] = ()

    def including(self, spellings: Iterable[str]) -> Taxonomic:
        """This attribute with any new nodes appended, so that its codes keep their meaning."""
        try:
            nodes = [self.taxonomy.node(spelling) for spelling in spellings]
        except InputError as error:
            raise InputError(f"{self.name}: {error}") from None
        return replace(self, values=tuple(dict.fromkeys([*self.values, *nodes])))

    def codes_of(self, spellings: Iterable[str]) -> Codes:
        """The codes of nodes that the attribute includes."""
        codes = {value: code for code, value in enumerate(self.values)}
        return np.array([codes[self.taxonomy.node(spelling)] for spelling in spellings], np.intp)

    def covered(self, constraint: Constraint) -> Flags:
        """For each value, whether it is at or below the constraint."""
        above = self.taxonomy.above(self.values, [str(constraint)])
        return np.array([above[value] for value in self.values], bool)


@dataclass(frozen=True, eq=False)
class Numeric:
    """Finite numbers. `values` is sorted and distinct, so that codes compare as the numbers do."""

    name: str
    values: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    #: The first and last of a declared range of whole numbers; None for real numbers.
    span: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if self.span and not -(2**53) <= self.span[0] <= self.span[1] <= 2**53:
            raise InputError(f"{self.name}: a range must run upwards, between -2**53 and 2**53")

    def including(self, numbers: ArrayLike) -> Numeric:
        """This attribute with any new numbers. Unlike a nominal attribute's, its codes shift."""
        values = np.unique(np.concatenate([self.values, np.asarray(numbers, float)]))
        if not np.isfinite(values).all():
            raise InputError(f"{self.name}: {values[~np.isfinite(values)][0]} is not finite")
        if self.span:
            low, high = self.span
            outside = values[(values < low) | (values > high) | (values % 1 != 0)]
            if outside.size:
                raise InputError(
                    f"{self.name}: {plain_number(outside[0])} is not one of its declared values, "
                    f"the whole numbers {low}..{high}"
                )
        return replace(self, values=values)

    def codes_of(self, numbers: ArrayLike) -> Codes:
        """The codes of numbers that the attribute includes."""
        return np.searchsorted(self.values, np.asarray(numbers, float))

    def covered(self, constraint: Constraint) -> Flags:
        """For each value, whether it lies in the interval."""
        assert isinstance(constraint, Interval)
        return np.asarray(constraint.holds(self.values))


Attribute: TypeAlias = Nominal | Taxonomic | Numeric
