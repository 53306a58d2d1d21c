"""What an engine is given and what it answers. Only integers cross this line, never users' text.

There are two kinds of job. A `Problem` is the scalable form (Hirsh, Mishra and Pitt, "Version
spaces without boundary sets", 1997): the positives are already folded into menus, and what is
left is to exclude the negatives. A `Lesson` is the textbook form: examples, one at a time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Menu(NamedTuple):
    """The constraints on one attribute (or one end of an interval) that cover every positive.

    Entry 0 is the top: it has no parent and excludes nothing. Every other entry has at least
    one parent, comes after its parents, and excludes all that they exclude.
    """

    #: For each entry, the negatives that it excludes, as a bitset.
    excludes: tuple[int, ...]
    #: For each entry, the entries directly above it. Redundant edges may occur.
    parents: tuple[tuple[int, ...], ...]
    #: For each entry, how many constraints it stands for; may be 0, or more than 2**64.
    weights: tuple[int, ...]


class Problem(NamedTuple):
    """A choice of one entry from each menu is consistent if it excludes every negative.

    There may be no menus and no negatives. Negatives may repeat or imply one another.
    """

    menus: tuple[Menu, ...]
    #: How many negatives there are: they are bits 0 to `negatives - 1`.
    negatives: int


#: Choices in bulk: a row for each, with the entry taken from each menu in its columns.
Batch: TypeAlias = "NDArray[np.integer]"

#: Weights to use in place of a problem's own: for each menu, one for each entry.
Weighting: TypeAlias = Sequence[Sequence[int]]


class Flat(NamedTuple):
    """A nominal attribute. Its values and constraints are 0 to `size - 1`, below the top."""

    size: int


class Graph(NamedTuple):
    """A taxonomy. Its values and constraints are nodes, each listed after its parents.

    Node 0 is the one root. As a constraint it is the top, and is written None. Redundant edges
    may occur.
    """

    parents: tuple[tuple[int, ...], ...]


class Span(NamedTuple):
    """Whole numbers. A constraint is a pair of closed bounds; the whole span is the top."""

    low: int
    high: int


#: One constraint for each attribute, with None for the top; or None for ⊥.
Vector: TypeAlias = tuple[int | tuple[int, int] | None, ...] | None


class Example(NamedTuple):
    """One labelled row, with None for a missing value."""

    positive: bool
    values: tuple[int | None, ...]


class Lesson(NamedTuple):
    """Attributes, and examples in the order in which they are taught."""

    attributes: tuple[Flat | Graph | Span, ...]
    examples: tuple[Example, ...]


Fate: TypeAlias = Literal[
    "kept", "covers_negative", "misses_positive", "not_above_s", "not_below_g", "redundant"
]


class Candidate(NamedTuple):
    """A hypothesis that an example struck from a boundary or proposed for it.

    A positive strikes the members of G that miss it (`misses_positive`). It replaces each member
    of S that misses it by its minimal generalisations, which are `not_below_g`, else `redundant`
    (above another member of the new S, or equal to an earlier one), else `kept`.

    A negative strikes the members of S that cover it (`covers_negative`). It replaces each member
    of G that covers it by specialising one attribute by one step. Such a step is
    `covers_negative` (a taxonomy's node is then specialised further, on that attribute alone),
    else `not_above_s`, else `redundant` (below another member of the new G, or equal to an
    earlier one), else `kept`. An interval steps to each side of the negative's value; for a
    missing value, a whole span drops its first or its last number. ⊥ is proposed only when no
    step excludes the negative and S is {⊥}.

    Members that an example leaves alone are not candidates, nor is a member that is replaced:
    it is the `source` of its replacements.
    """

    boundary: Literal["S", "G"]
    hypothesis: Vector
    fate: Fate
    #: The member that this would replace. A member that is struck is its own source.
    source: Vector


class Step(NamedTuple):
    """The boundaries after one example, in any order; both are empty after a collapse."""

    specific: tuple[Vector, ...]
    general: tuple[Vector, ...]
    candidates: tuple[Candidate, ...]


class Engine(Protocol):
    """Finds boundaries and counts.

    Iterators are lazy, yield each answer once, in any order, and may be interleaved or dropped.
    With `seconds`, one raises `OutOfTime` once it has searched that long.
    """

    @property
    def name(self) -> str:
        """`janus`, `pyswip` or `python`."""

    def specific(self, problem: Problem, seconds: float | None = None) -> Iterator[Batch]:
        """The consistent choices among the entries that have none below them. Ignores weights."""

    def general(
        self, problem: Problem, longest: int | None = None, seconds: float | None = None
    ) -> Iterator[Batch]:
        """The consistent choices that no step to a parent leaves consistent.

        Left out are those that take an entry of weight 0 (other than the top), and those that
        take more than `longest` entries other than the top.
        """

    def members(self, problem: Problem) -> Iterator[Batch]:
        """Every consistent choice. Ignores weights."""

    def counts(
        self, problem: Problem, weightings: Sequence[Weighting], seconds: float | None = None
    ) -> list[int | None]:
        """For each weighting, the sum over consistent choices of the product of their weights.

        A count that is not finished within `seconds` (for the whole call) is None.
        """

    def trace(self, lesson: Lesson, limit: int) -> Iterator[Step]:
        """Candidate elimination from S = {⊥} and G = {top}: a step for each example.

        Ends early, without the step, at an example that has more than `limit` candidates.
        """

    def find_s(self, lesson: Lesson) -> Iterator[Vector]:
        """Each distinct result of generalising ⊥ minimally at each positive that it misses."""

    def dual_find_s(self, lesson: Lesson) -> Iterator[Vector]:
        """Each distinct result of specialising the top minimally at each negative it covers.

        Positives are ignored. ⊥ is the result only where nothing else excludes the negative.
        """
