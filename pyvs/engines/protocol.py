"""What an engine is given and what it answers: examples go in, and hypotheses come out.

Each engine is a whole learner. Where several answers are equally good, all give the one that
docs/meaning.md names under "Ties".
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, Self, TypeAlias

from pyvs.errors import LimitError

if TYPE_CHECKING:
    from pyvs.language.hypothesis import Hypothesis
    from pyvs.language.menus import Menus
    from pyvs.language.table import Instance, Table

#: Past this many constraints that still fit, times negatives, a search raises `LimitError`. The
#: bounds of intervals do not count towards it for some members of G, but do for all and for a size.
MOST_PAIRS = 2**31

Status: TypeAlias = Literal["open", "converged", "collapsed"]
Fate: TypeAlias = Literal[
    "kept", "covers_negative", "misses_positive", "not_above_s", "not_below_g", "redundant"
]


def must_fit(menus: Sequence[Menus], negatives: int) -> None:
    """Raise `LimitError` if a bitset of the negatives for each entry would take too much memory."""
    entries = sum(own.entries for own in menus)
    if entries * negatives > MOST_PAIRS:
        raise LimitError(
            f"{entries:,} possible constraints against {negatives:,} distinct negatives "
            f"is past the limit of {MOST_PAIRS:,} pairs; add positives, or leave out columns"
        )


class Listing(NamedTuple):
    """Some members of a boundary."""

    members: list[Hypothesis]
    #: Whether the boundary has no other member.
    complete: bool
    #: Whether it is proved that no member that was left out comes before one of these.
    shortest: bool = True


class Refusal(Listing):
    """No members, as the search is past a limit."""

    def __new__(cls, cause: str) -> Self:
        return super().__new__(cls, [], False, False)

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Candidate(NamedTuple):
    """A hypothesis that an example struck from a boundary or proposed for it.

    A positive strikes the members of G that miss it (`misses_positive`). It replaces each member
    of S that misses it by its minimal generalisations, which are `not_below_g`, else `redundant`
    (above another member of the new S, or equal to another candidate), else `kept`.

    A negative strikes the members of S that cover it (`covers_negative`). It replaces each member
    of G that covers it by specialising one attribute by one step. Such a step is
    `covers_negative` (a taxonomy's node is then specialised further, on that attribute alone),
    else `not_above_s`, else `redundant` (below another member of the new G, or equal to another
    candidate), else `kept`. An interval steps to each side of the negative's value. For a missing
    value a whole range drops its first or its last number, and a real steps to `is known`. ⊥ is
    proposed only when no step excludes the negative and S is {⊥}.

    Members that an example leaves alone are not candidates, nor is a member that is replaced:
    it is the `source` of its replacements.
    """

    boundary: Literal["S", "G"]
    hypothesis: Hypothesis
    fate: Fate
    #: The member that this would replace. A member that is struck is its own source.
    source: Hypothesis


class Step(NamedTuple):
    """The boundaries after one example, in any order; both are empty after a collapse."""

    specific: Sequence[Hypothesis]
    general: Sequence[Hypothesis]
    candidates: Sequence[Candidate]


class Learner(Protocol):
    """The version space of one table's positive label.

    Iterators are lazy, and may be interleaved or dropped. `seconds=None` is no limit. `rows` are
    in the table's language but for their values, and may lack the columns on which every
    hypothesis is the top. A collapsed space is not asked for verdicts, votes or a question.
    """

    def collapsed(self) -> bool:
        """Whether no hypothesis fits. This has no limit on size."""

    def status(self) -> Status:
        """Whether several hypotheses fit, one does, or none does."""

    def conflict(self) -> list[int]:
        """The places, rising, of rows that cannot all hold; none unless the space has collapsed."""

    def specific(self) -> Iterator[Hypothesis]:
        """S, in order; of an endless S, a sample."""

    def general(self) -> Iterator[Hypothesis]:
        """G, in any order."""

    def shortest(self, limit: int | None, seconds: float | None) -> Listing:
        """The first members of G, in order; if time runs out, of those that were found."""

    def members(self) -> Iterator[Hypothesis]:
        """Every hypothesis of a finite space, in any order."""

    def size(self, seconds: float | None) -> int | float | None:
        """How many hypotheses fit: `math.inf` with a real attribute, None if time runs out."""

    def verdicts(self, rows: Table) -> list[str]:
        """`positive`, `negative` or `unknown` for each row."""

    def votes(self, rows: Table, seconds: float | None) -> list[int | None]:
        """How many hypotheses must cover each row; None in an infinite space, or if late."""

    def question(
        self, skip: Collection[Instance], turn: int, seconds: float | None
    ) -> tuple[Instance, int | None, bool] | None:
        """The best instance to ask about, its votes, and whether the search was finished."""

    def steps(self, limit: int) -> Iterator[Step]:
        """Candidate elimination from S = {⊥} and G = {top}: a step for each example.

        Ends early, without the step, at an example that has more than `limit` candidates.
        """

    def find_s(self) -> Iterator[Hypothesis]:
        """Each distinct result of generalising ⊥ minimally at each positive that it misses."""

    def dual_find_s(self) -> Iterator[Hypothesis]:
        """Each distinct result of specialising the top minimally at each negative it covers.

        Positives are ignored. ⊥ is the result only where nothing else excludes the negative.
        """


class Engine(Protocol):
    """Makes learners."""

    @property
    def name(self) -> str:
        """`janus`, `pyswip` or `python`."""

    def learner(self, table: Table) -> Learner:
        """The learner whose examples are a table's rows, in order. It does no work until asked."""
