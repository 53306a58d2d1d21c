"""The engine protocol by brute force, and random jobs to hold engines to it."""

from itertools import product
from math import prod
from random import Random

from pyvs.engines.protocol import Example, Flat, Graph, Lesson, Menu, Problem, Span


def random_parents(random, size, shape):
    """A `flat`, `chain`, `tree` or `graph` order. A graph may have redundant edges."""
    pick = {
        "flat": lambda node: [0],
        "chain": lambda node: [node - 1],
        "tree": lambda node: [random.randrange(node)],
        "graph": lambda node: random.sample(range(node), random.randint(1, min(node, 3))),
    }[shape]
    return ((), *(tuple(pick(node)) for node in range(1, size)))


def random_bits(random, width, density):
    return sum(1 << bit for bit in range(width) if random.random() < density)


def random_weights(random, size):
    return tuple(random.choice([0, 1, 1, 1, 1, 2, 7, 2**40, 2**70 + 1]) for _ in range(size))


def random_menu(random, size, shape, negatives, density):
    parents = random_parents(random, size, shape)
    excludes = [0]
    for above in parents[1:]:
        excludes.append(random_bits(random, negatives, density))
        for parent in above:
            excludes[-1] |= excludes[parent]
    return Menu(tuple(excludes), parents, random_weights(random, size))


def random_problem(random):
    negatives = random.choice([0, 1, 2, 3, 4, 5, 6, 8, 12, 70, 130])
    density = random.uniform(0.6, 0.9) if negatives > 64 else random.uniform(0.1, 0.6)
    shapes = ["flat", "chain", "tree", "graph", "graph"]
    menus = [
        random_menu(random, random.randint(1, 6), random.choice(shapes), negatives, density)
        for _ in range(random.choice([0, 1, 2, 3, 3, 4, 4, 5]))
    ]
    return Problem(tuple(menus), negatives)


def larger_problem(random):
    """Some thousands of choices, and negatives that leave many ways to exclude them."""
    negatives, menus = random.choice([10, 30, 70, 140]), []
    sizes = random.choice([[2], [2, 2, 3], [2, 4, 9], [15]])
    while prod(len(menu.excludes) for menu in menus) < 1500:
        size, shape = random.choice(sizes), random.choice(["flat", "chain", "tree", "graph"])
        menus.append(random_menu(random, size, shape, negatives, 0.2 if size > 4 else 0.4))
    return Problem(tuple(menus), negatives)


def hitting_problem(size, edges):
    """Two-entry menus, and for each edge a negative that the menus in it exclude."""
    excludes = [0] * size
    for bit, edge in enumerate(edges):
        for menu in edge:
            excludes[menu] |= 1 << bit
    return Problem(tuple(Menu((0, bits), ((), (0,)), (1, 1)) for bits in excludes), len(edges))


def rows(batches):
    return (tuple(row) for batch in batches for row in batch.tolist())


def random_hitting(size, negatives, edge, seed=0):
    random = Random(seed)
    return hitting_problem(size, [random.sample(range(size), edge) for _ in range(negatives)])


def consistent(problem, choice):
    excluded = 0
    for menu, entry in zip(problem.menus, choice, strict=True):
        excluded |= menu.excludes[entry]
    return excluded == 2**problem.negatives - 1


def maximal(problem, choice):
    return consistent(problem, choice) and not any(
        consistent(problem, (*choice[:m], parent, *choice[m + 1 :]))
        for m, menu in enumerate(problem.menus)
        for parent in menu.parents[choice[m]]
    )


def members(problem):
    choices = product(*(range(len(menu.excludes)) for menu in problem.menus))
    return [choice for choice in choices if consistent(problem, choice)]


def specific(problem):
    inner = [{p for parents in menu.parents for p in parents} for menu in problem.menus]
    return [c for c in members(problem) if not any(e in inner[m] for m, e in enumerate(c))]


def general(problem):
    return [
        choice
        for choice in members(problem)
        if maximal(problem, choice)
        and all(problem.menus[m].weights[e] for m, e in enumerate(choice) if e)
    ]


def counts(problem, weightings):
    choices = members(problem)
    return [sum(prod(w[m][e] for m, e in enumerate(c)) for c in choices) for w in weightings]


def random_lesson(random):
    attributes = []
    for _ in range(random.choice([0, 1, 1, 2, 2, 2, 3, 3])):
        low = random.randint(-2, 2)
        graph = Graph(
            random_parents(random, random.randint(1, 7), random.choice(["tree", "graph"]))
        )
        flat, span = Flat(random.randint(0, 3)), Span(low, low + random.randint(0, 2))
        attributes.append(random.choice([flat, flat, graph, graph, span]))
    missing, positive = random.choice([0, 0, 0.2]), random.choice([0, 0.3, 0.5, 0.8])

    def value(attribute):
        known = values_of(attribute)
        return random.choice(known) if known and random.random() >= missing else None

    examples = [
        Example(random.random() < positive, tuple(map(value, attributes)))
        for _ in range(random.randint(0, 6))
    ]
    return Lesson(tuple(attributes), tuple(examples))


def values_of(attribute):
    if isinstance(attribute, Span):
        return range(attribute.low, attribute.high + 1)
    return range(attribute.size if isinstance(attribute, Flat) else len(attribute.parents))


def extents(attribute):
    """The values that each constraint covers. The top also covers one that no other does."""
    values = values_of(attribute)
    if isinstance(attribute, Flat):
        found = {value: {value} for value in values}
    elif isinstance(attribute, Span):
        found = {(a, b): set(range(a, b + 1)) for a in values for b in values if a <= b}
        del found[attribute.low, attribute.high]
    else:
        found = {node: {node} for node in values}
        for node in reversed(values):
            for parent in attribute.parents[node]:
                found[parent] |= found[node]
        del found[0]
    return {**found, None: {*values, None}}


class Language:
    """Every hypothesis of a lesson, ordered by the values that its constraints cover."""

    def __init__(self, lesson):
        self.extents = [extents(attribute) for attribute in lesson.attributes]
        self.top = (None,) * len(self.extents)
        self.all = [None, *product(*self.extents)]

    def below(self, h, g):
        if h is None or g is None:
            return h is None
        return all(e[a] <= e[b] for e, a, b in zip(self.extents, h, g, strict=True))

    def covers(self, h, example):
        return h is not None and all(
            value in e[c] or (value is None and example.positive)
            for e, c, value in zip(self.extents, h, example.values, strict=True)
        )

    def minimal(self, some):
        return {h for h in some if not any(g != h and self.below(g, h) for g in some)}

    def maximal(self, some):
        return {h for h in some if not any(g != h and self.below(h, g) for g in some)}

    def generalisations(self, h, positive):
        return self.minimal([g for g in self.all if self.below(h, g) and self.covers(g, positive)])

    def specialisations(self, h, negative):
        lower = [g for g in self.all if self.below(g, h)]
        return self.maximal([g for g in lower if not self.covers(g, negative)])
