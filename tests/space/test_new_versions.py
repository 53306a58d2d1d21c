"""Versions that training never saw."""

import itertools
import random

import pytest

import pyvs

KNOWN = ["3.7.0", "3.9.0", "3.11.0", "3.13.0"]
NEW = ["3.6.0", "3.8.0", "3.10.0", "3.12.0", "3.14.0"]


def labelled(*positive):
    return [{"python": v, "label": "yes" if v in positive else "no"} for v in KNOWN * 10]


def asked(versions):
    return [{"python": v} for v in versions]


@pytest.mark.parametrize(
    ("positive", "expected"),
    [(KNOWN[:2], "?+?--"), (KNOWN[1:3], "-?+?-"), (KNOWN[3:], "---??"), (KNOWN, "+++++")],
)
def test_a_space_is_sure_only_between_neighbours_that_agree(positive, expected, engine):
    space = pyvs.learn(labelled(*positive), engine=engine)
    signs = {"yes": "+", "no": "-", None: "?"}
    assert "".join(signs[verdict] for verdict in space.predict(asked(NEW))) == expected
    assert len(space.explain(asked(NEW))) == len(NEW)


@pytest.mark.parametrize("seed", range(40))
def test_verdicts_follow_both_neighbours(seed):
    rng = random.Random(seed)
    low, high = sorted(rng.choices(range(4), k=2))
    rows = [{"python": v, "os": rng.choice("ab")} for v in [*KNOWN, rng.choice(KNOWN)]]
    for row in rows:
        fails = low <= KNOWN.index(row["python"]) <= high and row["os"] == "a"
        row["label"] = "yes" if fails else "no"
    space = pyvs.learn(rows, engine="python")
    for system in "ab":
        known, new = (
            space.predict([{"python": v, "os": system} for v in vs]) for vs in (KNOWN, NEW)
        )
        for before, verdict, after in zip(known, new[1:], known[1:], strict=False):
            if before != after:
                assert verdict is None
            elif any(row["label"] == "yes" for row in rows):
                assert verdict == before


def test_rules_and_trees_compare_versions():
    early, late = labelled(*KNOWN[:2]), labelled(*KNOWN[2:])
    assert pyvs.learn_rules(early).predict(asked(NEW)) == ["yes", "yes", "no", "no", "no"]
    assert pyvs.learn_rules(late).predict(asked(NEW)) == ["no", "no", "no", "yes", "yes"]
    tree = pyvs.learn_tree(early)
    assert tree.predict(asked(NEW)) == ["yes", "yes", "no", "no", "no"]
    assert "> 3.9.0" in str(tree)


def open_space(engine):
    rows = labelled("3.11.0")[:4]
    rows = [row | {"os": os} for row, os in zip(rows, "abaa", strict=True)]
    return pyvs.learn([*rows, rows[1] | {"python": "3.8.1"}], target="label", engine=engine)


def test_a_question_from_a_pool_is_its_row(engine):
    space = open_space(engine)
    for version in [*NEW, "3.8.5", "3.7.5"]:
        row = {"python": version, "os": "a"}
        [votes], question = space.votes(row), space.next_question([row])
        assert (
            (question is not None) == (0 < votes < space.size) == (version in ("3.10.0", "3.8.5"))
        )
        assert question is None or (question.instance, question.votes) == (row, votes)
        assert space.next_question([row], skip=[row]) is None


def test_new_versions_do_not_change_what_other_rows_teach():
    space = open_space("python")
    early = [{"python": v, "os": "a", "label": "no"} for v in ("1.0.0", "2.0.0")]
    for version, label in itertools.product(KNOWN + NEW, ["yes", "no"]):
        row = {"python": version, "os": "a", "label": label}
        changes = {*map(str, space.update([row]).hypotheses())} != {*map(str, space.hypotheses())}
        assert space.would_teach([*early, row])[-1] == (changes or version in NEW)
