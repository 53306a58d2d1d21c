"""A constraint as a test of one cell, which is what every export writes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from pyvs.language.forms import version
from pyvs.language.hypothesis import Constraint, Interval, ValueSet
from pyvs.language.kinds import Attribute


class Names(NamedTuple):
    """The cell is one of these or, if they are `excluded`, any other that is known."""

    names: tuple[str, ...]
    excluded: bool = False


class Bounds(NamedTuple):
    """The cell is known, and within these bounds, which go by their signs."""

    bounds: Mapping[str, Any]


class Versions(NamedTuple):
    """The cell is a version within these bounds, each a key as `version` gives it."""

    bounds: Mapping[str, Any]
    #: Those of them that training saw.
    names: tuple[str, ...]


def cell_test(attribute: Attribute, constraint: Constraint) -> Names | Bounds | Versions:
    """What a cell must be. A taxonomy's node is given as its name."""
    if isinstance(constraint, ValueSet):
        return Names(constraint.values, constraint.excluded)
    if not isinstance(constraint, Interval):
        return Names((str(constraint),))
    if not (names := getattr(attribute.form, "names", None)):
        return Bounds(constraint.to_json())
    met = tuple(name for i, name in enumerate(names) if constraint.holds(i))
    if not versions(attribute):
        return Names(met)
    # The first and the last version stand for all those beyond them too.
    ends = (">=", met[0], names[0]), ("<=", met[-1], names[-1])
    return Versions({sign: version(end) for sign, end, outer in ends if end != outer}, met)


def versions(attribute: Attribute) -> tuple[str, ...]:
    """The versions that training saw, if the column is of versions."""
    form: Any = attribute.form
    return form.names if getattr(form, "versions", False) else ()
