"""The conditions still open in a branch of the search for a repair, and a ceiling on its score.

Taking a condition loses some positives and excludes some negatives. If each positive is shared out
among the choices that could lose it, their shares never sum to more than is lost. If each negative
is worth some `w` up to 1 to every choice that could exclude it, and `1 - w` is granted outright,
that never sums to less than is excluded. Each choice can then be weighed alone. This is a
Lagrangian relaxation: any shares and worths give a true ceiling, and good ones give a low one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyvs.bits import flagged
from pyvs.language.kinds import MISSING, Codes
from pyvs.learners.budget import Budget
from pyvs.learners.conditions import FROM, UPTO, Condition, Conditions

_RUNS = 48  # a long choice is weighed in so many runs of conditions, which shorten as it does
#: The negatives' worths are tried at each of these scales.
_SCALES = np.array([1, 0.7, 0.5, 0.35, 0.2, 0.1, 0.04, 0])
#: In each round of a climb, up to this share of the negatives' weight is taken off.
_HEATS = 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3, 0, 0
_ROUNDING = 0.01  # far more than sums of floats are out by, and far less than a row


@dataclass(frozen=True, eq=False)
class Chain:
    """Conditions, each tighter than the last: bounds, or one value, node or set."""

    attribute: int
    test: int
    codes: Sequence[int] | Codes


class Choice(NamedTuple):
    """A run of a chain, of which one condition or none may be taken. Those before it hold."""

    chain: Chain
    start: int
    stop: int
    #: Its claim on the positives. It is tuned from branch to branch.
    claim: float = 1.0

    def at(self, place: int) -> Condition:
        """The condition at a place in the chain."""
        return Condition(self.chain.attribute, self.chain.test, int(self.chain.codes[place]))


class Weighed(NamedTuple):
    """What is known of the conjunctions in a branch that reach a score."""

    ceiling: int
    #: Each choice, less the conditions that they must take and those that they cannot.
    choices: list[Choice]
    #: The place of the choice that is best split next.
    widest: int


class _Entries(NamedTuple):
    """The rows on one side that each choice in turn may exclude, in the order in which it would."""

    rows: Codes
    #: A line for each choice: where its rows start, and where they end at each of some places.
    ends: Codes

    def totals(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Given a value for each entry, the sums from each start to each end."""
        sums = np.zeros(len(values) + 1)
        values.cumsum(out=sums[1:])
        sums = sums[self.ends]
        return sums[:, 1:] - sums[:, :1]

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Given a value for each choice, that of each entry."""
        return values.repeat(self.ends[:, -1] - self.ends[:, 0])

    @property
    def counts(self) -> Codes:
        """How many rows there are from each start to each end."""
        return self.ends[:, 1:] - self.ends[:, :1]


class Scales:
    """Weighs choices. `excluded` gives the positives and negatives that a condition rules out."""

    def __init__(
        self,
        conditions: Conditions,
        excluded: Callable[[Condition], tuple[int, int]],
        budget: Budget,
    ) -> None:
        self._conditions, self._excluded, self._budget = conditions, excluded, budget
        self._orders: dict[Chain, list[tuple[Codes, Codes]]] = {}
        self._random = np.random.default_rng(0)

    def weigh(
        self, choices: list[Choice], free: list[bool], positives: int, negatives: int, needed: int
    ) -> Weighed | None:
        """None if the score cannot be reached. Taking a `free` choice rules out no other."""
        chains, *fields = zip(*choices, strict=True)
        starts, stops, claims = map(np.array, fields)
        runs = min(_RUNS, (stops - starts).max() + 1)
        edges = starts[:, None] + (stops + 1 - starts)[:, None] * np.arange(runs + 1) // runs
        # A run loses as few positives as its first place, and as many negatives as its last.
        firsts, lasts = edges[:, :-1], np.maximum(edges[:, 1:] - 1, edges[:, :-1])
        lost = self._entries(choices, 0, positives, np.column_stack([starts, firsts, stops]))
        gone = self._entries(choices, 1, negatives, np.column_stack([starts, lasts]))

        claims = claims / claims.mean()
        shares = lost.spread(claims**3)
        shares /= np.bincount(lost.rows, shares)[lost.rows]
        costs = lost.totals(shares)
        worths, worth, excludable = _worths(gone, claims, costs[:, -1].sum())
        gains = gone.totals(worths)
        # A choice that gains more than it costs will claim more in the next branch.
        claims = (claims * ((gains[:, -1] + 3) / (costs[:, -1] + 3)) ** 0.15).clip(0.1, 10)

        ideal = positives.bit_count() - negatives.bit_count() + excludable
        p, n, run = lost.counts[:, :-1], gone.counts, np.arange(runs)
        # It is no loss to take what costs no positive, or to leave what excludes no negative.
        first = np.where(free, (p == 0).sum(1) - 1, 0)[:, None]
        last = np.maximum(first, (n < n[:, -1:]).sum(1, keepdims=True))
        spare = min(ideal - needed, positives.bit_count() - 1)
        possible = (p <= spare) & (first <= run) & (run <= last)
        if not possible.any(1).all():
            return None
        net = _SCALES[:, None, None] * gains - np.where(possible, costs[:, :-1], np.inf)
        best = net.max(2)
        ceilings = ideal - _SCALES * worth + best.sum(1) + _ROUNDING
        if worth == len(gone.rows) and runs < _RUNS and all(free) and (shares == 1).all():
            needed = max(needed, int(ceilings[0]))  # no row is shared, so the ceiling is reached
        # A run is ruled out if, at any scale, it gives up more than the ceiling has to spare.
        possible = (net + (ceilings[:, None] - best)[:, :, None] >= needed).all(0)
        if not possible.any(1).all():
            return None

        each = np.arange(len(choices))
        low = each, possible.argmax(1) * free
        high = each, runs - 1 - possible[:, ::-1].argmax(1)
        starts, stops = firsts[low], lasts[high]
        width = (n[high] - n[low] + 1.0) ** 2 * (p[high] - p[low] + 1) * (starts < stops)
        left = map(Choice, chains, starts.tolist(), stops.tolist(), claims.tolist())
        return Weighed(int(ceilings.min()), list(left), int(width.argmax()))

    def climb(self, choices: list[Choice], positives: int, negatives: int) -> list[Condition]:
        """A good conjunction: each choice in turn is moved to its best place beside the others.

        At first the negatives count for little, and at random, so that no early step is rash.
        """
        size, places = self._conditions.size, [choice.start for choice in choices]
        # For each side, how often each row is ruled out.
        outs = [(~flagged(rows, size)).astype(np.int32) for rows in (positives, negatives)]
        for heat in _HEATS:
            self._budget.check()
            for i in self._random.permutation(len(choices)).tolist():
                (chain, start, stop, _), sums = choices[i], []
                sides = list(zip(self._order(chain), outs, strict=True))
                for (order, reach), out in sides:
                    out[order[reach[start] : reach[places[i]]]] -= 1
                    live = (out.take(order[reach[start] : reach[stop]]) == 0).nonzero()[0]
                    sums.append(live.searchsorted(reach[start : stop + 1] - reach[start]))
                gains = (1 - heat * self._random.random() ** 0.3) * sums[1] - sums[0]
                places[i] = start + int(gains.argmax())
                for (order, reach), out in sides:
                    out[order[reach[start] : reach[places[i]]]] += 1
        return [
            c.at(place - 1) for c, place in zip(choices, places, strict=True) if place > c.start
        ]

    def _entries(self, choices: list[Choice], side: int, held: int, places: Codes) -> _Entries:
        parts, ends = [], np.empty_like(places)
        for (chain, start, stop, _), at, line in zip(choices, places, ends, strict=True):
            order, reach = self._order(chain)[side]
            parts.append(order[reach[start] : reach[stop]])
            line[:] = reach[at]
        ends += (np.cumsum(ends[:, -1] - ends[:, 0]) - ends[:, -1])[:, None]
        rows = np.concatenate(parts, dtype=np.intp)
        live = flagged(held, self._conditions.size).take(rows).nonzero()[0]
        return _Entries(rows.take(live), live.searchsorted(ends))

    def _order(self, chain: Chain) -> list[tuple[Codes, Codes]]:
        """For each side: rows as a chain rules them out, and how many are out before each place."""
        if chain not in self._orders:
            self._budget.check()
            sides, line = [], self._conditions.table.codes[chain.attribute]
            for out in self._excluded(Choice(chain, 0, 0).at(-1)):
                rows = flagged(out, len(line)).nonzero()[0]
                reach = np.array([len(rows)])
                if chain.test >= FROM:
                    sign, codes = -1 if chain.test == UPTO else 1, line[rows].astype(np.int64)
                    depths = np.where(codes == MISSING, -(1 << 31), sign * codes)
                    keys = np.sort(depths << 32 | rows)  # several times as fast as `argsort`
                    rows = keys & (1 << 32) - 1
                    reach = keys.searchsorted(sign * np.asarray(chain.codes, np.int64) << 32)
                sides.append((rows.astype(np.int32), np.append(0, reach).astype(np.int32)))
            self._orders[chain] = sides
        return self._orders[chain]


def _worths(gone: _Entries, claims: NDArray[Any], costs: float) -> tuple[Any, float, int]:
    """Each entry's worth, the sum of the rows' worths, and how many rows there are.

    The costs can offset only so many entries, so worth goes to the rows that have fewest.
    """
    loads = np.ceil(np.bincount(gone.rows, gone.spread(4 * claims))).astype(np.intp)
    load = loads[gone.rows]
    entries, rows = np.bincount(load, minlength=1), np.bincount(loads, minlength=1)
    worths = ((costs - entries.cumsum() + entries) / np.maximum(entries, 1)).clip(0, 1)
    worths[entries == rows] = 1  # only one choice can exclude these
    return worths[load], worths[1:] @ rows[1:], int(rows[1:].sum())
