"""Version spaces by brute force, straight from their definition. Shares no code with pyvs.

A constraint is None (the top), a value, a node, a set of values, or a pair of closed bounds. A
hypothesis is a tuple of constraints, or None for ⊥. Real-valued data lies on the even numbers 0 to
6, so an odd bound stands for any in that gap.
"""

import itertools
import random
from dataclasses import dataclass, field

WORDS = ["it's", 'a"b', "back\\slash", "Capital", "[]", "007", "中文", "🙂", "None", "a b", "X_1"]

FINITE, WITH_REALS = ("flat", "flat", "graph", "range"), ("flat", "graph", "real")
WIDER = ("sets", "sets", "order", "flat", "graph")


@dataclass
class Attribute:
    name: str
    kind: str
    values: list
    declared: bool = False
    parents: dict = field(default_factory=dict)

    def above(self, node):
        return {node}.union(*(self.above(parent) for parent in self.parents[node]))

    def known(self, rows):
        """The values that are declared, else those seen, in order."""
        if self.declared or self.kind not in ("flat", "sets"):
            return list(self.values)
        return [v for v in dict.fromkeys(row[self.name] for row in rows) if v is not None]

    def constraints(self, rows):
        if self.kind == "flat":
            return [None, *self.known(rows)]
        if self.kind == "sets":
            known = self.known(rows)
            sizes = range(1, len(known))
            return [None, *(frozenset(s) for n in sizes for s in itertools.combinations(known, n))]
        if self.kind == "graph":
            roots = [node for node in self.values if not self.parents[node]]
            return [None, *(node for node in self.values if [node] != roots)]
        points = range(-1, 8) if self.kind == "real" else self.values
        pairs = list(itertools.combinations_with_replacement(points, 2))
        return [None, *(p for p in pairs if self.kind == "real" or p != (points[0], points[-1]))]

    def covers(self, constraint, value):
        if self.kind == "sets":
            return value in constraint
        if self.kind == "order":
            return (
                value
                in self.values[
                    self.values.index(constraint[0]) : self.values.index(constraint[1]) + 1
                ]
            )
        if self.kind == "graph":
            return constraint in self.above(value)
        return (
            constraint == value if self.kind == "flat" else constraint[0] <= value <= constraint[1]
        )

    def at_or_below(self, lower, upper):
        if upper is None or lower is None:
            return upper is None
        ends = lower if isinstance(lower, tuple | frozenset) else [lower]
        return all(self.covers(upper, end) for end in ends)

    def to_json(self, constraint):
        if self.kind == "sets":
            return list(constraint)
        if self.kind == "order":
            ends = zip([">=", "<="], constraint, [self.values[0], self.values[-1]], strict=True)
            return {
                sign: bound for sign, bound, end in ends if bound != end or len({*constraint}) < 2
            }
        if self.kind == "range":
            return {">=": constraint[0], "<=": constraint[1]}
        if self.kind != "real":
            return constraint
        low, high = constraint
        lower = {} if low < 0 else {">": low - 1} if low % 2 else {">=": low}
        upper = {} if high > 6 else {"<": high + 1} if high % 2 else {"<=": high}
        return lower | upper


class Space:
    """Every consistent hypothesis. The values of `language` (by default, `rows`) are those seen."""

    def __init__(self, attributes, rows, language=None):
        self.attributes, self.rows = attributes, rows
        menus = [a.constraints(rows if language is None else language) for a in attributes]
        self.members = [
            h for h in [None, *itertools.product(*menus)] if all(self.fits(h, row) for row in rows)
        ]

    def declaring(self, row):
        """The space in a language that has the row's values too."""
        same = all(a.known(self.rows) == a.known([*self.rows, row]) for a in self.attributes)
        return self if same else Space(self.attributes, self.rows, [*self.rows, row])

    def fits(self, h, row):
        return (
            self.covers(h, row, True) if row["label"] == "yes" else not self.covers(h, row, False)
        )

    def covers(self, h, row, missing):
        return h is not None and all(
            c is None or (missing if row[a.name] is None else a.covers(c, row[a.name]))
            for a, c in zip(self.attributes, h, strict=True)
        )

    def below(self, lower, upper):
        if lower is None or upper is None:
            return lower is None and upper is not None
        parts = zip(self.attributes, lower, upper, strict=True)
        return lower != upper and all(a.at_or_below(x, y) for a, x, y in parts)

    def extremes(self, beyond):
        found = []
        for h in self.members:
            if not any(beyond(other, h) for other in found):
                found = [other for other in found if not beyond(h, other)] + [h]
        return found

    def specific(self):
        return self.canonical(self.extremes(self.below))

    def general(self):
        return self.canonical(self.extremes(lambda a, b: self.below(b, a)))

    def canonical(self, hypotheses):
        return canonical(
            h
            and {
                a.name: a.to_json(c)
                for a, c in zip(self.attributes, h, strict=True)
                if c is not None
            }
            for h in hypotheses
        )

    def votes(self, row):
        return sum(self.covers(h, row, False) for h in self.members)

    def verdict(self, row):
        if self.votes(row) == len(self.members):
            return "positive"
        return "unknown" if any(self.covers(h, row, True) for h in self.members) else "negative"

    def instances(self):
        """Every complete instance that the known values make."""
        values = [a.known(self.rows) or [None] for a in self.attributes]
        names = [a.name for a in self.attributes]
        return [dict(zip(names, row, strict=True)) for row in itertools.product(*values)]


def canonical(hypotheses):
    """Hypotheses, or their JSON, in a form that compares equal in any order."""
    objects = (h.to_json() if hasattr(h, "to_json") else h for h in hypotheses)
    pairs = (
        h and [(n, sorted(c) if isinstance(c, list) else c) for n, c in h.items()] for h in objects
    )
    return sorted(repr(h and sorted(h)) for h in pairs)


def problem(seed, kinds=None):
    """Seeded attributes and rows: missing values, one-sided labels, repeats and noise included."""
    rng, kinds = random.Random(seed), kinds or (FINITE if seed % 3 else WIDER)
    attributes = []
    while len(attributes) < rng.randint(1, 4):
        attributes.append(_attribute(rng, f"a{len(attributes)}", rng.choice(kinds)))
        if attributes[-1].kind == "real" and len(attributes) > 1:
            break
    missing, noise = rng.choice([0, 0, 0.1, 0.4]), rng.choice([0, 0, 0, 0.2])
    rows = [instance(rng, attributes, missing) for _ in range(rng.randint(1, 8))]
    rows += [dict(rng.choice(rows)) for _ in range(rng.choice([0, 0, 1]))]
    empty = Space(attributes, [], rows)
    covering = [h for h in empty.members if empty.covers(h, rows[0], False)]
    concept = rng.choice(covering) if rng.random() < 0.85 else None
    for row in rows:
        row["label"] = "yes" if empty.covers(concept, row, True) != (rng.random() < noise) else "no"
    rng.shuffle(rows)
    return attributes, rows


def instance(rng, attributes, missing):
    return {a.name: None if rng.random() < missing else rng.choice(a.values) for a in attributes}


def options(attributes):
    """The keywords that tell pyvs about these attributes."""

    def of_kind(*kinds):
        return [a for a in attributes if a.kind in kinds]

    domains = {a.name: a.values for a in of_kind("flat", "sets") if a.declared}
    return {
        "nominal": [a.name for a in of_kind("flat", "sets") if not a.declared],
        "orders": {a.name: a.values for a in of_kind("order")},
        "sets": [a.name for a in of_kind("sets")],
        "numeric": [a.name for a in of_kind("real")],
        "domains": domains
        | {a.name: range(a.values[0], a.values[-1] + 1) for a in of_kind("range")},
        "taxonomies": {
            a.name: [(node, up) for node in a.values for up in a.parents[node] or [node]]
            for a in of_kind("graph")
        },
    }


def _attribute(rng, name, kind):
    if kind in ("flat", "sets"):
        values = rng.sample(WORDS, rng.randint(1, 3 if kind == "flat" else 4))
        return Attribute(name, kind, values, rng.random() < 0.3)
    if kind == "order":
        return Attribute(name, kind, rng.sample(WORDS, rng.randint(1, 4)))
    if kind == "real":
        return Attribute(name, kind, [0, 2, 4, 6])
    if kind == "range":
        low = rng.randint(-2, 2)
        return Attribute(name, kind, list(range(low, low + rng.randint(1, 4))))
    nodes, most = rng.sample(WORDS, rng.randint(1, 6)), rng.choice([1, 2, 3])
    fewest = rng.choice([0, 1, 1])
    parents = {
        node: rng.sample(nodes[:i], min(i, rng.randint(fewest, most)))
        for i, node in enumerate(nodes)
    }
    return Attribute(name, kind, nodes, parents=parents)
