"""What the options and the file's own declarations say of each column."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from typing import Any, Literal

from pyvs.errors import InputError
from pyvs.io.options import FileOptions, TableOptions
from pyvs.io.tables.cells import spell
from pyvs.io.tables.labels import TARGET_NAMES
from pyvs.io.tables.source import Source
from pyvs.language.forms import EXACT
from pyvs.language.kinds import Attribute, Nominal, Numeric, Ordered, Sets, Taxonomic
from pyvs.language.spelling import did_you_mean, fold, listing
from pyvs.language.taxonomy import Taxonomy

LAST = "the last column"

_NAMING = ("target", "ignore", "numeric", "nominal", "domains", "orders", "sets", "taxonomies")
_CASES = ("keep_case", "fold_case")


def named(options: TableOptions, *keys: str) -> list[str]:
    """The columns that these options name; with no keys, that any does."""
    names: list[str] = []
    for key in keys or (*_NAMING, *_CASES):
        value: Any = options.get(key)
        if value is not None:
            several = isinstance(value, Iterable) and not isinstance(value, str)
            names += map(str, value if several else [value])
    return names


def check_options(options: FileOptions) -> None:
    """Refuse an option that does not exist."""
    for key in options.keys() - TableOptions.__annotations__.keys():
        raise InputError(
            f"there is no option {key!r}{did_you_mean(key, TableOptions.__annotations__)}"
        )
    if options.get("decimal") not in (None, ".", ","):
        raise InputError("the decimal mark is . or ,")
    try:
        "".encode(options.get("encoding") or "ascii")
    except LookupError:
        raise InputError(f"there is no encoding {options['encoding']!r}") from None


class Columns:
    """Finds a source's columns by name: as typed, else in the one other case that there is."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._exact = {name: place for place, name in enumerate(source.columns)}
        self._folded: dict[str, list[int]] = {}
        for place, name in enumerate(source.columns):
            self._folded.setdefault(fold(name), []).append(place)

    def find(self, name: str) -> int | None:
        alike = self._folded.get(fold(name), [])
        return self._exact.get(name, alike[0] if len(alike) == 1 else None)

    def place(self, name: str) -> int:
        if (place := self.find(name)) is None:
            source = self._source
            hint = did_you_mean(name, source.columns) if source.header else ""
            header = "" if source.header else "it has no header, so "
            hint = hint or f"; {header}its columns are {listing(source.columns)}"
            raise InputError(f"{source.name} has no column {name!r}{hint}")
        return place


class Roles:
    """The target, the columns that are left out, and the attributes whose kind is declared."""

    def __init__(self, source: Source, options: TableOptions) -> None:
        self._names = source.columns
        self._columns = Columns(source)
        #: The columns that the user named, which are never left out on a guess.
        self.named = set(self._places(options))
        self._cases: dict[int, Literal["auto", "keep", "fold"]] = {}
        for given in (source.declared, options):
            self._cases |= dict.fromkeys(self._places(given, "keep_case"), "keep")
            self._cases |= dict.fromkeys(self._places(given, "fold_case"), "fold")
        kept, folded = (set(self._places(options, key)) for key in _CASES)
        for place in kept & folded:
            raise InputError(f"{self._names[place]} is given both --keep-case and --fold-case")

        self.declared = self._declared(source.declared)
        for place, attribute in self._declared(options).items():
            # To call a column nominal or numeric does not undo the values that its file declares.
            vague = attribute == self.nominal(place) or (
                isinstance(attribute, Numeric) and not attribute.span
            )
            if not (vague and type(attribute) is type(self.declared.get(place))):
                self.declared[place] = attribute

        in_file = set(self._places(source.declared, "sets")) - self.named
        for place in [*in_file, *self._places(options, "sets")]:
            words = self.declared.get(place)
            if not isinstance(words, Nominal):
                if place in self._places(options, "numeric", "domains", "orders", "taxonomies"):
                    raise InputError(f"{self._names[place]} must be nominal to have --sets")
                words = self.nominal(place)
            self.declared[place] = Sets.of(words)

        #: Why each column that is left out is.
        self.left_out = dict.fromkeys(self._places(options, "ignore"), "as asked")
        for place in set(self._places(source.declared, "ignore")) - self.named:
            self.left_out[place] = "meta data"
        if self._names and self._names[0] in ("", "Unnamed: 0") and 0 not in self.named:
            self.left_out[0] = "an index"
        self.target, self.why = self._target(source, options)
        self.attributes = [
            place
            for place in range(len(self._names))
            if place != self.target and place not in self.left_out
        ]
        if not self.attributes:
            raise InputError(
                f"{source.name} has no column to learn from, besides the target "
                f"{self._names[self.target]!r}"
            )
        self.classes = self._classes(options)

    def nominal(self, place: int) -> Nominal:
        """A column as a nominal attribute with no values yet."""
        return Nominal(self._names[place], case=self._cases.get(place, "auto"))

    def _places(self, options: TableOptions, *keys: str) -> list[int]:
        return [self._columns.place(name) for name in named(options, *keys)]

    def _target(self, source: Source, options: TableOptions) -> tuple[int, str]:
        for place in self._places(options, "target"):
            if place in self.left_out:
                raise InputError(f"{self._names[place]} is the target, so it cannot be ignored")
            return place, "as asked"
        for place in self._places(source.declared, "target"):
            if place not in self.left_out:
                return place, "marked in the file"
        kept = {fold(name): i for i, name in enumerate(self._names) if i not in self.left_out}
        if not kept:
            raise InputError(f"{source.name} has no columns to read")
        last = max(kept.values())
        if fold(self._names[last]) not in TARGET_NAMES:
            for name in TARGET_NAMES:
                if name in kept:
                    return kept[name], "by its name"
        return last, LAST

    def _classes(self, options: TableOptions) -> Nominal:
        target = self.declared.get(self.target)
        if isinstance(target, Nominal) and not target.sets:
            return target
        if isinstance(target, Ordered):
            return self._domain(self.target, target.form.names)
        if isinstance(target, Numeric) and target.span and target.span[1] - target.span[0] < 10**6:
            return self._domain(self.target, list(range(target.span[0], target.span[1] + 1)))
        if self.target in self._places(options, "numeric", "sets", "taxonomies"):
            raise InputError(
                f"{self._names[self.target]} is the target, whose values are labels: it cannot be "
                "numeric or have sets or a taxonomy; to learn another column, give --target"
            )
        return self.nominal(self.target)

    def _declared(self, options: TableOptions) -> dict[int, Attribute]:
        found: list[tuple[int, Attribute]] = []
        found += [(i, Numeric(self._names[i])) for i in self._places(options, "numeric")]
        found += [(i, self.nominal(i)) for i in self._places(options, "nominal")]
        for name, values in (options.get("domains") or {}).items():
            place = self._columns.place(str(name))
            ranged = isinstance(values, range) and values.step == 1
            found.append((place, (self._span if ranged else self._domain)(place, values)))
        for name, values in (options.get("orders") or {}).items():
            domain = self._domain(place := self._columns.place(str(name)), values)
            found.append((place, Ordered.of(domain.name, domain.values)))
        for name, taxonomy in (options.get("taxonomies") or {}).items():
            place = self._columns.place(str(name))
            found.append((place, Taxonomic(self._names[place], _taxonomy(taxonomy))))
        declared: dict[int, Attribute] = {}
        for place, attribute in found:
            if type(declared.get(place, attribute)) is not type(attribute):
                raise InputError(
                    f"{attribute.name} is declared as two kinds of attribute; it can be nominal, "
                    "numeric, ordered or have a taxonomy, and a domain such as 0..10 is numeric"
                )
            declared[place] = attribute
        return declared

    def _span(self, place: int, values: Any) -> Numeric:
        name = self._names[place]
        if not -EXACT < values.start < values.stop <= EXACT:
            raise InputError(
                f"{name}: the range {values.start}..{values.stop - 1} is empty or too large"
            )
        return Numeric(name, span=(values.start, values.stop - 1))

    def _domain(self, place: int, values: Iterable[object]) -> Nominal:
        attribute = self.nominal(place)
        listed = isinstance(values, Iterable) and not isinstance(values, str)
        words = list(filter(None, dict.fromkeys(map(spell, values)))) if listed else []
        if not words:
            raise InputError(f"{attribute.name}: a domain is a list of one or more values")
        if attribute.case == "auto" and len(set(map(fold, words))) < len(words):
            attribute = replace(attribute, case="keep")  # to declare both is to tell them apart
        return replace(attribute.including(words), declared=True)


def _taxonomy(given: Any) -> Taxonomy:
    if isinstance(given, Taxonomy):
        return given
    if isinstance(given, str | PathLike):
        return Taxonomy.read(given)
    return Taxonomy(given)
