"""Every engine keeps the contract in pyvs.engines.protocol."""

from collections import Counter
from itertools import islice, zip_longest
from random import Random

import protocol_oracle as oracle
import pytest
from protocol_oracle import rows

import pyvs.engines
from pyvs.engines.protocol import Example, Flat, Graph, Lesson, Menu, Problem, Span
from pyvs.errors import OutOfTime

PROBLEMS = [oracle.random_problem(Random(seed)) for seed in range(300)]
PROBLEMS += [oracle.larger_problem(Random(seed)) for seed in range(16)]
LESSONS = [oracle.random_lesson(Random(seed)) for seed in range(300)]


@pytest.fixture
def solver(engine):
    return pyvs.engines.get(engine)


def own_weights(problem):
    return [menu.weights for menu in problem.menus]


def haussler(n):
    return oracle.hitting_problem(2 * n, [(2 * i, 2 * i + 1) for i in range(n)])


def pigeonholes(holes):
    """Each menu can exclude any one negative, and there is one negative too many."""
    excludes = (0, *(1 << bit for bit in range(holes + 1)))
    menu = Menu(excludes, ((), *[(0,)] * (holes + 1)), (1,) * (holes + 2))
    return Problem((menu,) * holes, holes + 1)


def test_name(engine, solver):
    assert solver.name == engine


def test_members(solver):
    for problem in PROBLEMS:
        assert sorted(rows(solver.members(problem))) == oracle.members(problem), problem


def test_specific(solver):
    for problem in PROBLEMS:
        assert sorted(rows(solver.specific(problem))) == oracle.specific(problem), problem


def test_general_of_each_length(solver):
    for problem in PROBLEMS:
        expected = oracle.general(problem)
        assert sorted(rows(solver.general(problem))) == expected, problem
        for longest in range(len(problem.menus) + 1):
            short = [choice for choice in expected if sum(map(bool, choice)) <= longest]
            assert sorted(rows(solver.general(problem, longest))) == short, (problem, longest)


def test_counts(solver):
    random = Random(0)
    for problem in PROBLEMS:
        others = [
            [oracle.random_weights(random, len(menu.weights)) for menu in problem.menus]
            for _ in range(random.randint(0, 3))
        ]
        weightings = [own_weights(problem), *others]
        found = solver.counts(problem, weightings)
        assert found == oracle.counts(problem, weightings), (problem, weightings)
        assert {type(count) for count in found} == {int}
    assert solver.counts(haussler(2), []) == []


def test_no_menus(solver):
    for search in (solver.specific, solver.general, solver.members):
        assert list(rows(search(Problem((), 0)))) == [()]
        assert list(rows(search(Problem((), 1)))) == []
    assert solver.counts(Problem((), 0), [[], []]) == [1, 1]
    assert solver.counts(Problem((), 1), [[]]) == [0]


def test_huge_answers_come_lazily(solver):
    problem = haussler(100)
    first = set(islice(rows(solver.general(problem)), 100))
    assert len(first) == 100
    assert all(oracle.maximal(problem, choice) for choice in first)
    assert oracle.consistent(problem, next(rows(solver.members(problem))))
    assert solver.counts(problem, [own_weights(problem)]) == [3**100]


def test_thousands_of_menus(solver):
    # On a path of n menus, the choices that leave no two neighbours at the top number F(n + 2).
    problem = oracle.hitting_problem(2000, [(i, i + 1) for i in range(1999)])
    before, fibonacci = 1, 1
    for _ in range(2000):
        before, fibonacci = fibonacci, before + fibonacci
    assert solver.counts(problem, [own_weights(problem)]) == [fibonacci]
    assert list(rows(solver.specific(problem))) == [(1,) * 2000]
    assert oracle.maximal(problem, next(rows(solver.general(problem))))


def test_a_long_chain(solver):
    size = 10_000
    excludes = tuple((1 << entry) - 1 for entry in range(size))
    chain = Menu(excludes, ((), *((entry,) for entry in range(size - 1))), (1,) * size)
    deep_half = Menu((0, excludes[-1] ^ excludes[size // 2]), ((), (0,)), (1, 1))
    problem = Problem((chain, deep_half), size - 1)
    assert sorted(rows(solver.general(problem))) == [(size // 2, 1), (size - 1, 0)]
    assert list(rows(solver.specific(problem))) == [(size - 1, 1)]
    assert solver.counts(problem, [own_weights(problem)]) == [size // 2 + 1]


def test_iterators_may_be_interleaved_or_dropped(solver):
    problem = haussler(9)
    dropped = solver.general(haussler(40))
    next(dropped)
    general, members = [], []
    for g, m in zip_longest(rows(solver.general(problem)), rows(solver.members(problem))):
        general.append(g)
        members.append(m)
        if len(members) == 100:
            del dropped
            assert solver.counts(problem, [own_weights(problem)]) == [3**9]
    assert len(set(members)) == len(members) == 3**9
    assert len(set(general) - {None}) == len(general) - general.count(None) == 2**9


def test_searches_run_out_of_time(solver):
    with pytest.raises(OutOfTime):
        for _ in solver.general(haussler(30), seconds=0.05):
            pass
    with pytest.raises(OutOfTime):
        list(solver.general(pigeonholes(30), seconds=0.05))
    with pytest.raises(OutOfTime):
        list(solver.specific(pigeonholes(30), seconds=0.05))
    assert len(list(rows(solver.general(haussler(3), seconds=30)))) == 8


def test_a_count_out_of_time_is_none(solver):
    hard = oracle.random_hitting(150, 600, 6)
    assert solver.counts(hard, [own_weights(hard)] * 2, seconds=0.05) == [None, None]
    assert solver.counts(haussler(3), [own_weights(haussler(3))], seconds=30) == [27]


def test_trace_boundaries(solver):
    for lesson in LESSONS:
        language = oracle.Language(lesson)
        space = language.all
        for example, step in zip(lesson.examples, solver.trace(lesson, 10_000), strict=True):
            space = [h for h in space if language.covers(h, example) == example.positive]
            assert Counter(step.specific) == Counter(language.minimal(space)), lesson
            assert Counter(step.general) == Counter(language.maximal(space)), lesson


def test_trace_fates(solver):
    for lesson in LESSONS:
        language = oracle.Language(lesson)
        old = {"S": {None}, "G": {language.top}}
        for example, step in zip(lesson.examples, solver.trace(lesson, 10_000), strict=True):
            new = {"S": set(step.specific), "G": set(step.general)}
            check_fates(language, example, old, new, step.candidates)
            old = new


def check_fates(language, example, old, new, candidates):
    moved, other = "SG" if example.positive else "GS"
    wrong = "misses_positive" if example.positive else "covers_negative"
    struck = [c for c in candidates if c.boundary == other]
    assert Counter(struck) == Counter((other, h, wrong, h) for h in old[other] - new[other])

    proposed = [c for c in candidates if c.boundary == moved]
    kept = [c.hypothesis for c in proposed if c.fate == "kept"]
    assert Counter(kept) == Counter(new[moved] - old[moved])
    for _, h, fate, source in proposed:
        assert source in old[moved] - new[moved]
        if example.positive:
            assert h in language.generalisations(source, example)
            bounded = any(language.below(h, g) for g in new["G"])
            assert fate in (("kept", "redundant") if bounded else ("not_below_g",))
        elif language.covers(h, example):
            assert fate == "covers_negative"
        else:
            bounded = any(language.below(s, h) for s in new["S"])
            assert fate in (("kept", "redundant") if bounded else ("not_above_s",))

    for source in old[moved] - new[moved]:
        revise = language.generalisations if example.positive else language.specialisations
        due = revise(source, example) - (set() if old["S"] == {None} else {None})
        assert due <= {c.hypothesis for c in proposed if c.source == source}


@pytest.mark.parametrize("positive", [True, False], ids=["find_s", "dual_find_s"])
def test_find_s_and_its_dual(solver, positive):
    for lesson in LESSONS:
        language = oracle.Language(lesson)
        revise = language.generalisations if positive else language.specialisations
        expected = {None if positive else language.top}
        for example in lesson.examples:
            if example.positive == positive:
                expected = {new for h in expected for new in revise(h, example)}
        found = solver.find_s(lesson) if positive else solver.dual_find_s(lesson)
        assert Counter(found) == Counter(expected), lesson


def nominal_lesson(sizes, *examples):
    taught = [Example(text[0] == "+", tuple(map(int, text[1:]))) for text in examples]
    return Lesson(tuple(map(Flat, sizes)), tuple(taught))


def fates(step):
    return Counter(candidate.fate for candidate in step.candidates)


_ = None
# place, meal, day, cost; 0 is Almada, breakfast, Friday, cheap.
ALLERGY = nominal_lesson([3, 3, 7, 2], "+0000", "-1101", "+0110", "-2020", "-0021")
# naam, alcohol, kleur, smaak, blik; 0 is Jupiler's value.
BEER = nominal_lesson([6, 5, 2, 2, 2], "+00000", "-11010", "+22000", "-33100", "-44001", "-51111")


def test_allergy_trace(solver):
    steps = list(solver.trace(ALLERGY, 100))
    assert fates(steps[1]) == {"covers_negative": 4, "not_above_s": 8, "kept": 3}
    assert set(steps[1].general) == {(0, _, _, _), (_, 0, _, _), (_, _, _, 0)}
    assert set(steps[2].candidates) == {
        ("G", (_, 0, _, _), "misses_positive", (_, 0, _, _)),
        ("S", (0, _, _, 0), "kept", (0, 0, 0, 0)),
    }
    assert ("G", (0, _, _, 0), "redundant", (_, _, _, 0)) in steps[3].candidates
    assert steps[4].specific == steps[4].general == ((0, _, _, 0),)
    assert list(solver.find_s(ALLERGY)) == [(0, _, _, 0)]
    assert (0, 0, _, 0) in solver.dual_find_s(ALLERGY)


def test_beer_trace(solver):
    steps = list(solver.trace(BEER, 100))
    assert fates(steps[1]) == {"covers_negative": 5, "not_above_s": 9, "kept": 3}
    assert set(steps[1].general) == {(0, _, _, _, _), (_, 0, _, _, _), (_, _, _, 0, _)}
    assert steps[4].specific == steps[4].general == ((_, _, 0, 0, 0),)
    assert steps[5].candidates == ()


def test_a_node_that_covers_the_negative_is_specialised_further(solver):
    # any_colour; mono, poly; red, blue; violet
    colours = Graph(((), (0,), (0,), (1,), (1,), (2,)))
    lesson = Lesson((colours,), (Example(True, (3,)), Example(False, (4,))))
    step = list(solver.trace(lesson, 100))[1]
    assert sorted(step.candidates) == [
        ("G", (1,), "covers_negative", (_,)),
        ("G", (2,), "not_above_s", (_,)),
        ("G", (3,), "kept", (_,)),
        ("G", (4,), "covers_negative", (_,)),
    ]


def test_trace_ends_at_an_example_with_too_many_candidates(solver):
    assert len(list(solver.trace(ALLERGY, 15))) == 5
    assert len(list(solver.trace(ALLERGY, 14))) == 1
    unknown = Lesson((Span(0, 10**12), Flat(3)), (Example(True, (None, None)),))
    assert list(solver.trace(unknown, 100)) == []
    assert next(solver.find_s(unknown)) is not None
