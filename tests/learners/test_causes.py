"""Finding causes, on planted problems whose every configuration can be checked."""

import random
from itertools import product
from pathlib import Path

import pytest

import pyvs
from pyvs import Interval
from pyvs.io.models import read_model
from pyvs.learners.causes import Inquiry

HERE = Path(__file__).parent


def meets(cause, settings):
    return all(
        wanted.holds(settings[name]) if isinstance(wanted, Interval) else settings[name] == wanted
        for name, wanted in cause.items()
    )


class Program:
    """Fails when a planted cause holds, with this chance; and otherwise with the chance `noise`."""

    def __init__(self, causes, chance=1.0, noise=0.0, seed=0, skips=()):
        self.causes, self.chances, self.skips = causes, (noise, chance), skips
        self.random, self.runs = random.Random(seed), []

    def guilty(self, settings):
        return any(meets(cause, settings) for cause in self.causes)

    def __call__(self, settings):
        skipped = any(meets(skip, settings) for skip in self.skips)
        fails = None if skipped else self.random.random() < self.chances[self.guilty(settings)]
        self.runs.append((settings, fails))
        return fails


def switches(count):
    """Settings, and two known runs: all on fails, and all off passes."""
    names = [f"s{i}" for i in range(count)]
    ends = [("on", "yes"), ("off", "no")]
    return names, [dict.fromkeys(names, value) | {"failed": label} for value, label in ends]


def planted(names, sizes, seed):
    """Causes of these sizes, none within another."""
    chooser = random.Random(seed)
    while True:
        causes = [dict.fromkeys(chooser.sample(names, size), "on") for size in sizes]
        if sum(a.keys() <= b.keys() for a in causes for b in causes) == len(causes):
            return causes


def same(found, causes):
    return len(found) == len(causes) and all(cause in found for cause in causes)


@pytest.mark.parametrize("sizes", [[1], [3], [2, 2], [2, 2, 2], [1, 3, 4], [9]])
def test_every_cause_in_a_failing_run_is_found_and_was_seen(sizes):
    names, known = switches(20)
    for seed in range(10):
        program = Program(planted(names, sizes, seed))
        found = pyvs.find_causes(program, known)
        assert same(found, program.causes)
        assert (found.runs, found.flaky, found.stopped) == (len(program.runs), False, None)
        for cause in found:
            assert any(fails and meets(cause, run) for run, fails in program.runs)
            for name in cause:
                rest = {other: value for other, value in cause.items() if other != name}
                assert any(not fails and meets(rest, run) for run, fails in program.runs)


def mixed_problem(seed):
    """Nominal and numeric settings, causes with any values, and a history of random runs."""
    chooser = random.Random(seed)
    domains = {name: ["a", "b", "c"][: chooser.choice([2, 2, 3])] for name in "pqrst"}
    domains["n"] = range(8)

    def condition(name):
        low = chooser.randrange(1, 7)
        bounds = chooser.choice([{">=": low}, {"<=": low}, {">=": low, "<=": min(low + 2, 6)}])
        return Interval.from_json(bounds) if name == "n" else chooser.choice(domains[name])

    chosen = [
        chooser.sample([*domains], chooser.randint(2, 3)) for _ in range(chooser.randint(1, 3))
    ]
    program = Program([{name: condition(name) for name in names} for names in chosen])
    every = [dict(zip(domains, values, strict=True)) for values in product(*domains.values())]
    history = [*chooser.sample(every, 8), next(filter(program.guilty, every))]
    return program, domains, every, history


def is_prime(cause, program, every):
    def always_fails(conditions):
        return all(program.guilty(run) for run in every if meets(conditions, run))

    shorter = ({n: c for n, c in cause.items() if n != name} for name in cause)
    return always_fails(cause) and not any(map(always_fails, shorter))


@pytest.mark.parametrize("seed", range(40))
def test_causes_are_true_and_minimal_and_explain_the_history(seed):
    program, domains, every, history = mixed_problem(seed)
    rows = [run | {"failed": "yes" if program.guilty(run) else "no"} for run in history]
    found = pyvs.find_causes(program, rows, domains=domains, positive="yes")
    assert all(is_prime(cause, program, every) for cause in found)
    assert all(any(meets(c, run) for c in found) for run in history if program.guilty(run))


@pytest.mark.parametrize(("chance", "noise"), [(0.8, 0), (0.5, 0), (1, 0.03)])
def test_flakiness_is_noticed_and_outlasted(chance, noise):
    names, known = switches(20)
    programs = [
        Program(planted(names, [3, 2][: 1 + i % 2], i), chance, noise, i) for i in range(20)
    ]
    results = [pyvs.find_causes(program, known) for program in programs]
    assert sum(same(found, p.causes) for found, p in zip(results, programs, strict=True)) >= 19
    assert noise or all(found.flaky for found in results)


def test_repeats_can_be_set_by_hand():
    names, known = switches(12)
    steady = Program(planted(names, [2], 0))
    assert pyvs.find_causes(steady, known, repeat=1) == steady.causes
    assert len({str(run) for run, _ in steady.runs}) == len(steady.runs)
    rare = Program(steady.causes, chance=0.15)
    assert pyvs.find_causes(rare, known, repeat=60, limit=None) == steady.causes
    with pytest.raises(pyvs.InputError, match="repeat"):
        pyvs.find_causes(steady, known, repeat=0)


@pytest.mark.parametrize("seed", range(20))
def test_configurations_that_cannot_be_run_are_gone_round(seed):
    names, known = switches(12)
    chooser = random.Random(seed)
    causes = planted(names, [2, 2], seed)
    free = [name for name in names if not any(name in cause for cause in causes)]
    skips = [dict(zip(chooser.sample(free, 2), ["on", "off"], strict=True)) for _ in range(2)]
    assert same(pyvs.find_causes(Program(causes, skips=skips), known), causes)


def test_a_value_that_was_always_skipped_is_named():
    program = Program([{"s1": "on"}], skips=[{"s3": "off"}])
    found = pyvs.find_causes(program, switches(6)[1])
    assert found == program.causes
    assert "With s1 = on, not every value was run for s3." in found.notes


def test_thresholds_are_found_exactly():
    domains = {"jobs": range(1, 1_000_001), "cache": ["on", "off"], "level": range(10)}
    cause = {"jobs": Interval.from_json({">=": 123_457}), "level": Interval(2, 6, True, True)}
    known = [{"jobs": 500_000, "cache": "on", "level": 4, "failed": "yes"}]
    found = pyvs.find_causes(Program([cause]), known, domains=domains)
    assert found == [cause] and found.runs < 70


def test_numbers_stay_whole_or_tidy_and_within_the_table():
    known = [{"jobs": 64, "load": 0.9, "y": "yes"}, {"jobs": 1, "load": 0.1, "y": "no"}]
    program = Program([{"jobs": Interval(low=16), "load": Interval(low=0.4567)}])
    [cause] = pyvs.find_causes(program, known, numeric=["jobs", "load"])
    assert str(cause) == "jobs >= 17 and load >= 0.4568"
    assert all(type(run["jobs"]) is int and 1 <= run["jobs"] <= 64 for run, _ in program.runs)


def test_a_cause_climbs_a_taxonomy():
    families = {"debian": "linux", "alpine": "linux", "linux": "unix", "mac": "unix"}
    systems = pyvs.Taxonomy([*families.items(), ("unix", "any"), ("windows", "any")])
    known = [{"os": "debian", "tls": "on", "y": "yes"}, {"os": "windows", "tls": "off", "y": "no"}]

    def fails(run):
        return run["os"] in ("debian", "alpine") and run["tls"] == "on"

    found = pyvs.find_causes(fails, known, taxonomies={"os": systems})
    assert found == [{"os": "linux", "tls": "on"}]


def test_with_no_known_failure_one_is_looked_for():
    domains = {f"s{i}": ["on", "off"] for i in range(10)}
    causes = [{"s1": "on", "s2": "off"}, {"s5": "off", "s7": "on", "s8": "on"}]
    assert pyvs.find_causes(Program(causes), domains=domains) == causes
    assert pyvs.find_causes(Program([]), domains={"a": ["x", "y"]}) == []
    always = pyvs.find_causes(Program([{}]), domains=domains)
    assert always == [pyvs.ANYTHING] and "can succeed at all" in str(always)
    unvaried = pyvs.find_causes(bool, [{"a": "x", "fails": True}])
    assert unvaried == [] and "No setting has a second value" in str(unvaried)


def test_a_failure_that_does_not_repeat_has_no_cause():
    found = pyvs.find_causes(Program([]), switches(6)[1])
    assert found == []
    assert "In the table, row 1 failed there, but not when run." in found.notes


def test_a_search_that_is_cut_short_says_so_and_gives_only_true_causes():
    names, known = switches(10)
    causes = planted(names, [2, 3], 1)
    for limit in range(pyvs.find_causes(Program(causes), known).runs):
        with pytest.warns(UserWarning, match="limit"):
            found = pyvs.find_causes(Program(causes), known, limit=limit)
        assert found.runs == limit and all(cause in causes for cause in found)
        assert "did not finish" in str(found)


@pytest.mark.parametrize("seed", range(10))
def test_ask_converges_only_on_what_it_has_confirmed(seed):
    names, known = switches(8)
    assert pyvs.ask(Program(planted(names, [2, 2], seed)), known).status != "converged"
    flaky = Program(planted(names, [2], seed), 0.8, seed=seed)
    space = pyvs.ask(flaky, known)
    assert space.status != "converged" or space.specific == flaky.causes
    assert pyvs.ask(Program(flaky.causes), known, limit=8).status == "open"


def fails_in_ci(run):
    python, numpy = (tuple(map(int, run[name].split("."))) for name in ("python", "numpy"))
    return (
        (run["os"] == "windows" and python >= (3, 12))
        or (numpy >= (2, 0, 2) and run["db"] == "mysql")
        or (run["os"] != "linux" and run["cache"] == "on" and run["db"] == "sqlite")
    )


@pytest.mark.parametrize("chance", [1, 0.8])
def test_a_history_with_versions_three_causes_and_chance_failures(chance):
    luck = random.Random(0)
    found = pyvs.find_causes(
        lambda run: fails_in_ci(run) and luck.random() < chance, HERE / "cases/ci.csv", sets=["os"]
    )
    assert list(map(str, found)) == [
        "os = windows and python >= 3.12",
        "numpy >= 2.0.2 and db = mysql",
        "os is not linux and db = sqlite and cache = on",
    ]
    assert found.stopped is None and "failed there, but not when run" in " ".join(found.notes)


def test_bounds_are_in_the_columns_own_terms():
    def row(day, size, jobs, label):
        return {"built": f"2024-03-{day}", "size": size, "jobs": jobs, "failed": label}

    known = [row(28, "large", 8, "yes"), *(row(10, "small", n, "no") for n in (1, 2, 4))]

    def fails(run):
        return run["built"] >= "2024-03-17" and run["size"] != "small" and run["jobs"] > 2

    [cause] = pyvs.find_causes(fails, known, orders={"size": ["small", "medium", "large"]})
    assert cause.to_json() == {
        "built": {">=": "2024-03-17"},
        "size": {">=": "medium"},
        "jobs": {">=": 4},
    }


def test_a_saved_search_opens_and_goes_on():
    path, program = HERE.parent / "models/v2/inquiry.json", Program([{"a": "on", "b": "on"}])
    assert pyvs.load(path).status == "open"
    inquiry = read_model(path, lambda _, body: Inquiry.restored(body, program))
    earlier = [instance for instance, _ in inquiry.answers()]
    inquiry.run()
    assert len(earlier) == 4 and inquiry.causes() == program.causes
    assert earlier[1] not in [run for run, _ in program.runs]
