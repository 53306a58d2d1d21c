"""Model files, several classes, batches and partitions."""

import copy
import json
import random
import re
import runpy
from pathlib import Path

import oracle
import pytest
from command_line import EXAMPLES

import pyvs
from pyvs.io.tables import read_table
from pyvs.space.streaming import fit_batches

SAVED = Path(__file__).parents[1] / "models" / "v1"
PETS = [
    {"legs": "4", "sound": "bark", "pet": "dog"},
    {"legs": "4", "sound": "miaow", "pet": "cat"},
    {"legs": "2", "sound": "tweet", "pet": "bird"},
    {"legs": "3", "sound": "Bark", "pet": "Dog"},
]


def answers(model):
    spaces = model.values() if isinstance(model, pyvs.ClassSpaces) else [model]
    return [(s.positive, s.size, s.rows, set(s.specific), set(s.general())) for s in spaces]


def test_a_space_saved_in_version_1_opens(engine):
    space = pyvs.load(SAVED / "space.json", engine)
    floors = {">=": 1, "<=": 2}
    assert space.to_dict()["specific"] == [
        {"colour": "mono", "forma": "círculo", "weight": {">=": 1.5, "<=": 2.5}, "floor": floors}
    ]
    assert space.to_dict()["general"] == [
        {"colour": "mono", "weight": {"<": 9}},
        {"forma": "círculo", "weight": {"<": 9}},
    ]


def test_spaces_saved_in_version_1_open():
    assert answers(pyvs.load(SAVED / "spaces.json")) == answers(pyvs.learn(PETS))


def test_facts_exported_by_the_first_release_open_however_spaced(tmp_path):
    spaced = tmp_path / "allergy.pl"
    spaced.write_text(
        (SAVED / "allergy.pl").read_text().replace("\n", "  \n").replace("    ", "\t")
    )
    for path in SAVED / "allergy.pl", spaced:
        assert answers(pyvs.learn(path)) == answers(pyvs.learn(EXAMPLES / "allergy.csv"))


def test_a_newer_or_foreign_file_is_refused(tmp_path):
    path = tmp_path / "model.json"
    saved = (SAVED / "space.json").read_text(encoding="utf-8")
    for text, message in [
        (saved.replace('"version": 1', '"version": 3'), "newer pyvs"),
        (saved[:-40], "damaged"),
        ("[1]", "not a pyvs model"),
    ]:
        path.write_text(text, encoding="utf-8")
        with pytest.raises(pyvs.InputError, match=message):
            pyvs.load(path)


@pytest.mark.parametrize("name", ["space", "spaces"])
def test_any_damage_gives_a_model_or_a_clear_error(tmp_path, name):
    saved, refused = json.loads((SAVED / f"{name}.json").read_bytes()), 0
    for seed in range(300):
        rng, damaged = random.Random(seed), copy.deepcopy(saved)
        part = damaged
        while True:
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (isinstance(part[key], dict | list) and part[key] and rng.random() < 0.85):
                break
            part = part[key]
        part[key] = rng.choice([None, -1, 1e400, 10**30, "x", [], {}, True, [[]]])
        (tmp_path / "model.json").write_text(json.dumps(damaged))
        try:
            assert str(pyvs.load(tmp_path / "model.json", "python"))
        except pyvs.InputError:
            refused += 1
    assert refused > 200


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "model.json"
    path.write_text("old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(pyvs.InputError, match="No space"):
        pyvs.learn(PETS).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_later_rows_may_bring_a_class(tmp_path):
    first, whole = pyvs.learn(PETS[:2]), answers(pyvs.learn(PETS))
    assert answers(first.update(PETS[2:3]).update(PETS[3:])) == whole
    assert answers(first & pyvs.learn(PETS[2:])) == whole
    first.save(tmp_path / "pets.json")
    with pytest.raises(pyvs.InputError, match="'bird' is a new class"):
        pyvs.load(tmp_path / "pets.json").update(PETS[2:])


def test_an_update_keeps_a_kind_that_was_given():
    rows = [{"n": 1, "y": "yes"}, {"n": 3, "y": "no"}]
    assert pyvs.learn(rows, nominal=["n"]).update([{"n": 2.5, "y": "no"}]).size == 1


def test_several_classes_point_to_their_spaces():
    with pytest.raises(AttributeError, match=r"dog, cat, bird.*spaces\[label\].status"):
        _ = pyvs.learn(PETS).status


def test_unlike_spaces_do_not_merge():
    dogs = pyvs.learn(PETS, positive="dog")
    for other, message in [
        (pyvs.learn(PETS, positive="cat"), "'dog' and the other 'cat'"),
        (pyvs.learn(PETS, positive="dog", ignore=["legs"]), "attributes: legs"),
        (pyvs.learn(PETS, positive="dog", numeric=["legs"]), "legs is not the same kind"),
    ]:
        with pytest.raises(pyvs.InputError, match=message):
            dogs & other


def test_batches_give_the_answer_of_the_whole_table():
    for seed in range(200):
        attributes, rows = oracle.problem(seed)
        rng = random.Random(seed)
        rows = [row | {"label": rng.choice("abc")} for row in rows] if seed % 2 else rows
        table = read_table(rows, **oracle.options(attributes))
        batches = [table.take(slice(i, i + 2)) for i in range(0, len(table), 2)]
        streamed, whole = (
            fit_batches(batches.__iter__, "python"),
            pyvs.learn(table, engine="python"),
        )
        assert answers(streamed) == answers(whole)


def test_partitions_on_dask(tmp_path):
    from dask.distributed import Client

    header, *lines = (EXAMPLES / "allergy.csv").read_text().splitlines()
    paths = [str(tmp_path / f"part{i}.csv") for i in range(3)]
    for i, path in enumerate(paths):
        Path(path).write_text("\n".join([header, *lines[2 * i : 2 * i + 2]]))
    learn_partitions = runpy.run_path(EXAMPLES / "dask_partitions.py")["learn_partitions"]
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        merged = learn_partitions(paths, target="reaction", positive="yes")
    assert answers(merged) == answers(pyvs.learn(EXAMPLES / "allergy.csv"))


@pytest.mark.parametrize("cell", ["$0.00001", "0.000002%", "0,000015 €", "$1e-05", "1.5e-05%"])
def test_a_model_with_a_tiny_amount_opens(cell, tmp_path):
    rows = [{"a": cell, "go": "yes"}, {"a": re.sub(r"\d.*\d", "30", cell), "go": "no"}]
    space = pyvs.learn(rows, numeric=["a"])
    space.save(tmp_path / "m.json")
    assert pyvs.load(tmp_path / "m.json").classify(rows) == ["positive", "negative"]
    assert "e-" not in str(space)
