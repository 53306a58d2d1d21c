import random

import pytest
from command_line import EXAMPLES
from showing import AWKWARD, awkward_rows, binary

import pyvs
from pyvs.show import story
from pyvs.terminal import width

DOMAINS = {
    "meal": ["breakfast", "lunch", "dinner"],
    "day": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
}


def steps(data, engine="python", **options):
    return str(pyvs.trace(data, engine=engine, **options)).split("\n\n")[1:]


def test_allergy_gives_each_candidate_its_reason():
    _, _, second, third, fourth, fifth = steps(EXAMPLES / "allergy.csv", domains=DOMAINS)
    kept, covering, missing = second.split("  S: ")[0].split("    Struck out, as they ")
    assert [part.count("* ") for part in (kept, covering, missing)] == [3, 4, 8]
    assert covering.startswith("still cover this negative:")
    assert missing.startswith("miss an earlier positive:")
    assert second.endswith("14 hypotheses fit.")
    assert "In G, meal = breakfast misses this positive, so it is struck out." in third
    assert "more general in meal and day." in third
    assert "another in G:\n      * place = Almada and cost = cheap\n" in fourth
    assert fifth.endswith("1 hypothesis fits: S and G have met.")


@pytest.mark.parametrize("name", ["allergy", "beer", "economy_car", "figuras", "rectangles"])
def test_every_engine_tells_one_story_within_80_columns(name, engine):
    path, options = EXAMPLES / f"{name}.csv", {"numeric": ["x", "y"] * (name == "rectangles")}
    told = steps(path, engine, **options)
    assert told == steps(path, **options)
    assert max(width(line) for step in told for line in step.split("\n")) <= 80


def test_an_idle_row_and_a_collapse():
    *_, sixth, seventh = steps(EXAMPLES / "economy_car.csv")
    assert "nothing changes" in sixth
    assert "S covers this negative, so it is struck out." in seventh
    assert seventh.endswith("S: empty\n  G: empty\n  No hypothesis fits: the space has collapsed.")


@pytest.mark.parametrize("seed", range(20))
def test_the_changes_lead_from_each_boundary_to_the_next(seed):
    rng = random.Random(seed)
    rows = [[rng.randrange(3) for _ in range(4)] for _ in range(8)]
    data = binary(rows, [True, False, *(rng.random() < 0.2 for _ in range(6))])
    rng.shuffle(data)
    start, *scenes = story.scenes(pyvs.trace(data, engine="python"), 100)
    bounds = {"S": {*start.specific.members}, "G": {*start.general.members}}
    for scene in scenes:
        for change in scene.changes:
            bounds[change.boundary].remove(change.member)
            bounds[change.boundary].update(change.tried.get("kept", []))
        assert bounds == {"S": {*scene.specific.members}, "G": {*scene.general.members}}


def test_values_show_as_typed_and_control_characters_do_not_act():
    rows = [{"escape": "\x1b[2J", **row} for row in awkward_rows()]
    text = "".join(steps(rows, positive="<u>"))
    assert all(f"column = {value}" in text for value in AWKWARD)
    assert "\x1b" not in text


def test_a_long_table_says_what_is_left_out():
    rows = [[0, 0], [1, 1]] * 50 + [[0, 1], [0, 0], [1, 0]]
    *told, omissions = steps(binary(rows, [a == 0 for a, _ in rows[:-2]] + [False, False]))
    assert [step.split(" is ")[0] for step in told[1:]] == ["Row 1", "Row 2", "Row 101", "Row 102"]
    assert " ".join(omissions.split()) == (
        "Of 103 rows, only those that change the space are shown. "
        "The steps end at row 102, where the space collapses."
    )


def test_a_wide_table_stays_short():
    text = "".join(steps(binary([[0] * 300, [1] * 300], [True, False])))
    assert len(text) < 5000
    for left_out in ["276 more columns", "277 more conditions", "and 280 more"]:
        assert left_out in text
