"""Every engine, both algorithms and brute force agree on generated problems."""

import math
import pickle
import random

import oracle
import pytest
from oracle import WITH_REALS, canonical

import pyvs
from pyvs.language import summary
from pyvs.space import verdicts

SEEDS = range(150)


def learned(attributes, rows, engine="python"):
    return pyvs.learn(rows, engine=engine, **oracle.options(attributes))


def assert_same(space, truth):
    assert space.size == len(truth.members)
    assert space.status == {0: "collapsed", 1: "converged"}.get(space.size, "open")
    assert canonical(space.specific) == truth.specific()
    assert canonical(space.general()) == truth.general()


def test_boundaries_size_and_members(engine):
    statuses = set()
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed)
        space, truth = learned(attributes, rows, engine), oracle.Space(attributes, rows)
        assert_same(space, truth)
        assert canonical(space.hypotheses()) == truth.canonical(truth.members)
        assert canonical(space.to_dict()["general"]) == truth.general()
        statuses.add(space.status)
    assert statuses == {"open", "converged", "collapsed"}


def test_row_by_row(engine):
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed)
        steps = pyvs.trace(rows, engine=engine, **oracle.options(attributes))
        assert len(steps) == len(rows) or steps[-1].size == 0
        for step in steps:
            truth = oracle.Space(attributes, rows[: step.row], rows)
            assert step.size == len(truth.members)
            assert canonical(step.specific) == truth.specific()
            assert canonical(step.general) == truth.general()


def test_real_valued_bounds(engine):
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed, WITH_REALS)
        space, truth = learned(attributes, rows, engine), oracle.Space(attributes, rows)
        assert canonical(space.general()) == truth.general()
        if any(a.kind == "real" for a in attributes):
            assert space.size == (math.inf if truth.members else 0)
        specific = space.some_specific(1000)
        assert not specific.complete or canonical(specific.members) == truth.specific()
        steps = pyvs.trace(rows, engine=engine, **oracle.options(attributes))
        assert steps.stopped or canonical(steps[-1].general) == truth.general()


@pytest.mark.parametrize("kinds", [None, WITH_REALS])
def test_verdicts_votes_and_explanations(engine, kinds):
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed, kinds)
        space, truth = learned(attributes, rows, engine), oracle.Space(attributes, rows)
        if not truth.members:
            with pytest.raises(pyvs.CollapsedError, match="pyvs repair"):
                space.classify(rows)
            continue
        rng = random.Random(seed)
        asked = [oracle.instance(rng, attributes, 0.2) for _ in range(8)]
        asked[0] |= {a.name: "unseen" for a in attributes[:1] if a.kind in ("flat", "sets")}
        asked[1] |= {a.name: "new" for a in attributes if a.kind in ("flat", "sets")}
        # A verdict is given as if the row's own values had been declared.
        truths = [truth.declaring(row) for row in asked]
        assert space.classify(asked) == list(map(oracle.Space.verdict, truths, asked))
        finite = space.size != math.inf
        assert space.votes(asked) == [truth.votes(row) if finite else None for row in asked]
        for row, truth, explained in zip(asked, truths, space.explain(asked), strict=True):
            verdict, covering, excluding = explained
            assert (covering is None) == (verdict == "negative")
            assert (excluding is None) == (verdict == "positive")
            may = truth.canonical(h for h in truth.members if truth.covers(h, row, True))
            assert covering is None or canonical([covering])[0] in may
            must = truth.canonical(h for h in truth.members if truth.covers(h, row, False))
            if excluding is not None and finite:
                assert canonical([excluding])[0] in set(truth.specific()) - set(must)


def test_the_next_question_is_the_best(engine):
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed)
        truth = oracle.Space(attributes, rows)
        if not (size := len(truth.members)):
            continue
        space, instances = learned(attributes, rows, engine), truth.instances()
        pool = random.Random(seed).choices(instances, k=5)
        for question, choices in [
            (space.next_question(seconds=None), instances),
            (space.next_question(pool), pool),
        ]:
            best = min((abs(2 * truth.votes(row) - size) for row in choices), default=size)
            if best == size:
                assert question is None
            else:
                assert question.best and question.instance in choices
                assert question.votes == truth.votes(question.instance)
                assert abs(2 * question.votes - size) == best


@pytest.mark.parametrize("values", [["a", "b"], range(2)])
def test_a_question_is_found_where_the_start_is_negative(engine, values):
    rows = [{"x": 3, "c": None, "label": "yes"}, {"x": 3, "c": values[0], "label": "no"}]
    space = pyvs.learn(rows, engine=engine, numeric=["x"], domains={"c": values})
    question = space.next_question().instance
    assert question["c"] == values[1] and space.classify([question]) == ["unknown"]


def test_with_real_bounds_a_question_is_undecided():
    for seed in SEEDS:
        space = learned(*oracle.problem(seed, WITH_REALS))
        if space.size == math.inf:
            question = space.next_question()
            assert question.votes is None
            assert space.classify([question.instance]) == ["unknown"]


def test_update_and_merge_equal_learning_at_once(engine, tmp_path):
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed)
        if len(rows) > 1:
            truth, cut = oracle.Space(attributes, rows), random.Random(seed).randrange(1, len(rows))
            first, second = (learned(attributes, part, engine) for part in (rows[:cut], rows[cut:]))
            first.save(tmp_path / "model.json")
            assert_same(pyvs.load(tmp_path / "model.json", engine).update(rows[cut:]), truth)
            assert_same(first & second, truth)
            assert_same(pickle.loads(pickle.dumps(second)) & first, truth)
            assert (first & second).rows == len(rows)


def test_update_with_real_bounds():
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed, WITH_REALS)
        space = learned(attributes, rows[:1])
        for row in rows[1:]:
            space = space.update([row])
        assert canonical(space.general()) == oracle.Space(attributes, rows).general()


def test_an_example_teaches_exactly_when_it_changes_the_space():
    for seed in SEEDS:
        attributes, rows = oracle.problem(seed)
        for cut in range(1, len(rows)):
            before, after = (oracle.Space(attributes, rows[:end]) for end in (cut, cut + 1))
            changes = set(before.members) != set(after.members)
            if all(a.known(rows[:cut]) == a.known(rows[: cut + 1]) for a in attributes) or (
                changes and before.members
            ):
                assert learned(attributes, rows[:cut]).would_teach([rows[cut]]) == [changes]


def test_a_conflict_is_minimal_and_ends_at_the_collapse():
    found = 0
    for seed in range(400):
        attributes, rows = oracle.problem(seed)
        rng = random.Random(seed)
        rows = [row | {"label": rng.choice(["yes", "yes", "no"])} for row in rows]
        conflict = learned(attributes, rows).conflict

        def fit(numbers, attributes=attributes, rows=rows):
            return bool(oracle.Space(attributes, [rows[n - 1] for n in numbers], rows).members)

        assert (conflict is None) == fit(range(1, len(rows) + 1))
        if conflict:
            found += 1
            assert not fit(conflict) and fit(range(1, conflict[-1]))
            assert all(fit(set(conflict) - {spare}) for spare in conflict)
    assert found > 100


@pytest.mark.parametrize("hurried", [False, True])
def test_long_tables_lose_nothing_in_their_summary(monkeypatch, hurried):
    if hurried:
        monkeypatch.setattr(summary, "_CELLS", 100)
        monkeypatch.setattr(summary, "_EFFORT", 1)
        monkeypatch.setattr(verdicts, "_BLOCK", 3)
    for seed in range(40):
        attributes, _ = oracle.problem(seed)
        rng = random.Random(seed)
        rows = [oracle.instance(rng, attributes, 0.05) for _ in range(700)]
        empty = oracle.Space(attributes, [], rows)
        concept = rng.choice(empty.members)
        rows = [
            row | {"label": "yes" if empty.covers(concept, row, False) else "no"} for row in rows
        ]
        rows.sort(key=lambda row: row["label"] if seed % 2 else "")
        truth = oracle.Space(attributes, rows)
        space, asked = learned(attributes, rows), rows[::100]
        assert_same(space, truth)
        assert space.classify(asked) == [truth.verdict(row) for row in asked]
        steps = pyvs.trace(rows, engine="python", **oracle.options(attributes))
        assert canonical(steps[-1].general if steps else [{}]) == truth.general()
        assert all(step.candidates for step in steps)
