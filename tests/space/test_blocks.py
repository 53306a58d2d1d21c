"""Many classes share blocks of rows, and get what each would get from a pass over all of them."""

import random

import oracle
import pytest

import pyvs
from pyvs.io.tables import read_table
from pyvs.language import blocks
from pyvs.space import streaming

KINDS = [oracle.FINITE, oracle.WITH_REALS, oracle.WIDER]


@pytest.fixture
def both(monkeypatch):
    """Calls a function without blocks and then with them, and returns what both gave."""

    def call(function):
        answers = []
        for fewest in 10**9, 1:
            monkeypatch.setattr(blocks, "FEWEST_CLASSES", fewest)
            monkeypatch.setattr(blocks, "FEWEST_ROWS", fewest)
            answers.append(function())
        assert answers[0] == answers[1]
        return answers[1]

    return call


def problem(seed, count):
    """Rows whose class depends on one or two attributes, perhaps with noise and gaps."""
    rng = random.Random(seed)
    attributes, _ = oracle.problem(seed, KINDS[seed % 3])
    deciding, missing = attributes[: rng.randint(1, 2)], rng.choice([0, 0, 0.05, 0.4])
    rows, noise = [], rng.choice([0, 0, 0.02])
    for _ in range(count):
        row = oracle.instance(rng, attributes, 0)
        key = rng.choice("xy") if rng.random() < noise else [row[a.name] for a in deciding]
        gaps = {name: None for name in row if rng.random() < missing}
        rows.append(row | gaps | {"label": "class " + str(key).encode().hex()})
    if rng.random() < 0.3:
        rows.sort(key=lambda row: row["label"])
    labels = ["class none", "class neither", *dict.fromkeys(row["label"] for row in rows)]
    options = oracle.options(attributes)
    options["domains"]["label"] = labels
    return attributes, rows, options


def kept(model):
    return {label: (s.summary.table.rows.tolist(), s.conflict) for label, s in model.items()}


def answers(model):
    return {label: (s.conflict or [0])[-1] or {*s.general()} for label, s in model.items()}


@pytest.mark.parametrize("seed", range(24))
def test_the_same_rows_are_kept(seed, both):
    attributes, rows, options = problem(seed, 150)
    whole = pyvs.learn(rows, engine="python", **options)
    both(lambda: kept(pyvs.learn(rows, engine="python", **options)))
    named = [a.name for a in attributes if a.kind in ("flat", "sets")]
    strange = [row | {name: f"new {i % 3}"} for name in named for i, row in enumerate(rows[:30])]
    both(lambda: whole.possible(rows + strange))
    first, table = pyvs.learn(rows[:20], engine="python", **options), read_table(rows, **options)
    assert both(lambda: answers(first.update(rows[20:]))) == answers(whole)
    batches = [table.take(slice(start, start + 50)) for start in (0, 50, 100)]
    streamed = both(lambda: answers(streaming.fit_batches(batches.__iter__, "python")))
    assert streamed == answers(whole)


@pytest.mark.parametrize("seed", range(100, 112))
def test_classes_against_brute_force(seed, both):
    attributes, rows, options = problem(seed, 24)
    truths = {}
    for label in options["domains"]["label"]:
        own = [row | {"label": "yes" if row["label"] == label else "no"} for row in rows]
        truths[label] = oracle.Space(attributes, own)

    def boundaries():
        model = pyvs.learn(rows, engine="python", **options)
        return {label: oracle.canonical(space.general()) for label, space in model.items()}

    assert both(boundaries) == {label: truth.general() for label, truth in truths.items()}
    model = pyvs.learn(rows, engine="python", **options)
    for row, possible in zip(rows, both(lambda: model.possible(rows)), strict=True):
        said = {c: t.verdict(row) if t.members else "unknown" for c, t in truths.items()}
        claims = [label for label in said if said[label] == "positive"]
        assert [*possible] == (claims or [label for label in said if said[label] == "unknown"])


@pytest.mark.parametrize("seed", range(4))
def test_a_larger_taxonomy_in_which_some_nodes_have_two_parents(seed, both):
    rng = random.Random(seed)
    pairs = [(f"n{i}", f"n{i // 3}") for i in range(1, 81)]
    pairs += [(f"n{rng.randrange(9, 81)}", f"n{rng.randrange(1, 9)}") for _ in range(3 * seed)]
    nodes = [rng.randrange(27, 81) for _ in range(600)]
    rows = [
        {"x": f"n{n}", "y": (y := rng.random()), "label": f"c{n // 3} {y > 0.5}"} for n in nodes
    ]

    def learned():
        model = pyvs.learn(rows[:400], engine="python", taxonomies={"x": pairs})
        return kept(model), model.possible(rows + [{"x": n, "y": 0.2} for n, _ in pairs])

    both(learned)
