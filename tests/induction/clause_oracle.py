"""Small random tasks, and every answer about them by trying every clause.

A literal is (name, arguments). A variable is an int, the head's first; a constant is a str.
"""

import random
import re
from functools import cache, reduce
from itertools import combinations, product
from operator import and_, or_

VALUES = {"a": ["a0", "a1", "a2", "a3", "a4"], "b": ["b0", "b1", "b2"]}


class Task:
    """A seeded task. A mode is (name, slots), and a slot is a sign and a type."""

    def __init__(self, seed):
        self.random = r = random.Random(seed)
        self.head = r.choice([["+a"], ["+a"], ["+a", "+a"], ["+a", "+b"], ["+a", "-a"]])
        self.single = self.head == ["+a", "+b"] and r.random() < 0.5
        self.max_body = r.choice([2, 3, 3, 4])
        self.max_vars = len(self.head) + r.choice([1, 2, 2, 3] if self.max_body < 4 else [1, 2])
        self.modes, self.facts = [], {}
        for name, types in zip("pqrs", self._signatures(), strict=False):
            self.facts[name] = self._facts(types)
            self.modes += [(name, self._slots(types)) for _ in range(r.choice([1, 1, 2]))]
        self.ruled = [name for name in self.facts if r.random() < 0.2]
        if seed % 4 == 3:
            self._undirect()
        self.settings = r.choice([{}, {"table_rows": r.choice([0, 4, 12])}])
        self.settings |= r.choice([{}, {"sample_size": 0}])
        self.instances = list(product(*(VALUES[slot[1]] for slot in self.head)))
        self.clauses = self._covers(self._bodies())
        self._label()

    def _signatures(self):
        r = self.random
        yield "aa"
        yield r.choice(["a", "a", "aa"])
        yield r.choice(["ab", "ab", "aa", "aab" if self.max_body < 4 else "ab"])
        if self.max_body < 4:
            yield r.choice(["a", "b", "bb"])

    def _facts(self, types):
        r = self.random
        tuples = list(product(*(VALUES[t] for t in types)))
        facts = set(r.sample(tuples, max(1, round(len(tuples) * r.uniform(0.2, 0.6)))))
        shape = r.random()
        if len(types) > 1 and shape < 0.3:  # a function
            facts = {(*each[:-1], r.choice(VALUES[types[-1]])) for each in tuples}
            facts = set({each[:-1]: each for each in sorted(facts)}.values())
        elif types == "aa" and shape < 0.5:
            facts |= {each[::-1] for each in facts}
        return facts

    def _undirect(self):
        """No directions, and one relation holds of all values, unless only examples have `a4`."""
        r = self.random
        modes = {(name, tuple(f"?{slot[1]}" for slot in slots)) for name, slots in self.modes}
        self.modes, self.ruled = sorted(modes), []
        name, slots = r.choice([mode for mode in self.modes if len(mode[1]) > 1])
        self.facts[name] = set(product(*(VALUES[slot[1]] for slot in slots)))
        if r.random() < 0.5:
            for name, facts in self.facts.items():
                self.facts[name] = {tuple(v.replace("a4", "a3") for v in each) for each in facts}

    def _slots(self, types):
        r = self.random
        if r.random() < 0.4:
            return [f"?{t}" for t in types]
        signs = [r.choice("++++-")] + [r.choice("---+#") for _ in types[1:]]
        r.shuffle(signs)
        return [sign + t for sign, t in zip(signs, types, strict=True)]

    def _label(self):
        """By one clause, by two, or at random."""
        r = self.random
        covers = sorted(
            {c for c in self.clauses.values() if 0 < len(c) < len(self.instances)}, key=sorted
        )
        wanted = set().union(*r.sample(covers, min(len(covers), r.choice([1, 1, 1, 2, 3]))))
        if not wanted or r.random() < 0.15:
            wanted = set(r.sample(self.instances, len(self.instances) // 2))
        seen = r.sample(self.instances, round(len(self.instances) * r.uniform(0.5, 0.9)))
        self.positives = [each for each in seen if each in wanted] or [min(wanted)]
        self.negatives = [each for each in seen if each not in wanted]

    def _bodies(self):
        """Every body that keeps to the modes and bounds, by adding one literal at a time."""
        types = tuple(slot[1] for slot in self.head)
        given = frozenset(i for i, slot in enumerate(self.head) if slot[0] == "+")
        level = {(frozenset(), types, given)}
        bodies = {frozenset()}
        for _ in range(self.max_body):
            level = {
                (body | {(name, arguments)}, more, bound | set(variables([(name, arguments)])))
                for body, types, bound in level
                for name, slots in self.modes
                for arguments, more in self._arguments(name, slots, types, bound)
            }
            bodies |= {body for body, _, _ in level}
        return bodies

    def _arguments(self, name, slots, types, bound):
        ways = [((), types)]
        for sign, kind in slots:
            ways = [
                ((*arguments, each), more)
                for arguments, known in ways
                for each, more in self._fillers(sign, kind, known, bound)
            ]
        for arguments, more in ways:
            constants = [i for i, each in enumerate(arguments) if isinstance(each, str)]
            exists = any(all(f[i] == arguments[i] for i in constants) for f in self.facts[name])
            if exists and (slots[0][0] != "?" or bound & set(arguments)):
                yield arguments, more

    def _fillers(self, sign, kind, types, bound):
        if sign == "#":
            return [(value, types) for value in VALUES[kind]]
        old = [(i, types) for i, t in enumerate(types) if t == kind and (sign != "+" or i in bound)]
        new = sign != "+" and len(types) < self.max_vars and not (self.single and kind == "a")
        return old + [(len(types), (*types, kind))] * new

    def _covers(self, bodies):
        """As `cover` for each, with a bit for every way to give the variables values."""
        ways = list(product("01234", repeat=self.max_vars))

        @cache
        def having(variable, value):
            if isinstance(variable, str):
                return -(variable == value)
            return sum(1 << i for i, way in enumerate(ways) if way[variable] == value[1])

        def giving(arguments, values):
            return reduce(and_, map(having, arguments, values))

        @cache
        def holding(literal):
            return reduce(or_, (giving(literal[1], fact) for fact in self.facts[literal[0]]))

        @cache
        def covered(bits):
            return frozenset(each for each in self.instances if bits & heads[each])

        heads = {each: giving(range(len(each)), each) for each in self.instances}
        return {body: covered(reduce(and_, map(holding, body), -1)) for body in bodies}

    def cover(self, body):
        """The instances that a body covers."""
        body = sorted(body, key=lambda literal: max(variables([literal]), default=0))
        return frozenset(
            each for each in self.instances if maps(body, self.facts, dict(enumerate(each)))
        )

    def fitting(self, positives, negatives):
        """The bodies that fit."""
        return [
            body
            for body, cover in self.clauses.items()
            if cover.issuperset(positives) and cover.isdisjoint(negatives)
        ]

    def subsumes(self, general, specific):
        targets = {}
        for name, arguments in specific:
            targets.setdefault(name, []).append(arguments)
        return maps(list(general), targets, {i: i for i in range(len(self.head))})

    def equivalent(self, one, other):
        return self.subsumes(one, other) and self.subsumes(other, one)

    def is_reduced(self, body):
        return (
            not any(self.subsumes(body, fewer) for fewer in combinations(body, len(body) - 1))
            if body
            else True
        )

    def general(self):
        """G, with one body for each hypothesis."""
        kept = []
        for body in sorted(self.fitting(self.positives, self.negatives), key=len):
            if not any(self.subsumes(other, body) for other in kept):
                kept = [other for other in kept if not self.subsumes(body, other)] + [body]
        return kept

    def smallest_program(self):
        """The fewest literals in clauses that together fit, or None."""
        prices = {}
        for body in self.fitting([], self.negatives):
            cover = self.clauses[body] & set(self.positives)
            prices[cover] = min(prices.get(cover, 99), len(body) + 1)

        @cache
        def price(left):
            if not left:
                return 0
            options = (p + price(left - cover) for cover, p in prices.items() if min(left) in cover)
            return min(options, default=float("inf"))

        least = price(frozenset(self.positives))
        return None if least == float("inf") else least

    def verdict(self, instance):
        covers = {instance in self.clauses[b] for b in self.fitting(self.positives, self.negatives)}
        return "unknown" if len(covers) == 2 else "positive" if True in covers else "negative"

    def text(self):
        lines = [f":- modeh(1, f({', '.join(self.head)}))."]
        lines += [f":- modeb(*, {name}({', '.join(slots)}))." for name, slots in self.modes]
        settings = {"max_body": self.max_body, "max_vars": self.max_vars, **self.settings}
        settings |= {"one_variable": "a"} if self.single else {}
        lines += [f":- set({name}, {value})." for name, value in settings.items()]
        lines += [f"pos({atom(each)})." for each in self.positives]
        lines += [f"neg({atom(each)})." for each in self.negatives]
        for name, facts in self.facts.items():
            ending = " :- atom(x)." if name in self.ruled else "."
            lines += [atom(each, name) + ending for each in sorted(facts)]
        return "\n".join(lines) + "\n"


def atom(values, name="f"):
    return f"{name}({', '.join(values)})"


def variables(body):
    return [each for _, arguments in body for each in arguments if isinstance(each, int)]


def maps(body, targets, binding):
    """Whether some extension of a binding takes every literal to one of the targets."""
    if not body:
        return True
    (name, arguments), *rest = body
    for values in targets.get(name, ()):
        more = dict(binding)
        if all(
            (each if isinstance(each, str) else more.setdefault(each, value)) == value
            for each, value in zip(arguments, values, strict=True)
        ) and maps(rest, targets, more):
            return True
    return False


def parse(clause):
    """The body of a printed clause, in order."""
    numbers = {}

    def argument(word):
        if word[0].islower():
            return word
        return numbers.setdefault(object() if word == "_" else word, len(numbers))

    atoms = re.findall(r"(\w+)\(([^()]*)\)", clause)
    return [(name, tuple(map(argument, words.split(", ")))) for name, words in atoms][1:]
