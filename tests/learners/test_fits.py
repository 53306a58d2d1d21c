"""What would fit after a collapse, against learning with each choice of options."""

import random
from dataclasses import replace
from itertools import combinations, product

import pytest
from command_line import EXAMPLES, pyvs, pyvs_json

from pyvs import learn, report, trace
from pyvs.io.tables import read_table
from pyvs.learners.fits import Advisor
from pyvs.space import VersionSpace

DAYS = "day,sky,open\n" + "".join(
    f"{day},{'sun' if day % 2 else 'rain'},{'yes' if 3 <= day <= 7 else 'no'}\n"
    for day in range(1, 11)
)


def labelled(rows, rule):
    return [row | {"y": "yes" if rule(row) else "no"} for row in rows]


def grid(**columns):
    return [dict(zip(columns, values, strict=True)) for values in product(*columns.values())]


def fits(rows, seconds=None, first=None, **options):
    table = read_table(rows, **options)
    space = VersionSpace.fit(table, "yes", "python")
    assert space.conflict
    if first:
        table = read_table(rows[:first], **options)
    return Advisor([table], rows, options.copy).fits(space, seconds)


def offered(rows, **how):
    found = fits(rows, **how)
    assert found.complete
    return [" ".join(fit.options) for fit in found.found]


def with_changes(rows, changes):
    options = {o: [c for option, c in changes if option == o] for o in ("numeric", "sets")}
    return learn(rows, engine="python", **options)


@pytest.mark.parametrize("seed", range(40))
def test_the_fewest_columns_and_the_answer_are_those_of_learning(seed):
    rng = random.Random(seed)
    values = {"a": "pqrs", "b": "tuv", "c": "1234", "d": "123"}
    rows = grid(**values) * 2
    allowed = {c: rng.sample(values[c], 2) for c in rng.sample("abcd", rng.randint(1, 3))}
    rows = labelled(rows, lambda row: all(row[c] in some for c, some in allowed.items()))
    rng.shuffle(rows)
    for row in rng.sample(rows, 5):
        row[rng.choice("abcd")] = None
    found = fits(rows).found
    for option, columns in ("sets", "abcd"), ("numeric", "cd"):
        choices = (c for size in (1, 2, 3) for c in combinations(columns, size))
        choices = [tuple((option, column) for column in choice) for choice in choices]
        fitting = [changes for changes in choices if not with_changes(rows, changes).conflict]
        fewest = {changes for changes in fitting if len(changes) == len(fitting[0])}
        assert {fit.changes for fit in found if fit.changes[0].option == option} == fewest
    for fit in found:
        real = with_changes(rows, fit.changes)
        assert (fit.space.size, fit.space.specific) == (real.size, real.specific)


def test_numbers_come_before_sets_and_one_column_before_two():
    rows = labelled(grid(n="1234", c="pq"), lambda row: row["n"] in "23")
    assert offered(rows) == ["--numeric n", "--sets n"]


def test_a_small_table_gets_its_set():
    rows = labelled(grid(meal=["breakfast", "lunch", "dinner"]), lambda r: r["meal"] != "dinner")
    assert offered(rows) == ["--sets meal"]


def test_a_mix_is_offered_where_no_one_kind_is_enough():
    rows = [{"day": day, "c": "pqr"[day % 3]} for day in range(1, 31)]
    rows = labelled(rows, lambda row: row["day"] <= 15 and row["c"] != "p")
    assert offered(rows) == ["--numeric day --sets c"]


def test_each_member_of_s_is_tried():
    rows = labelled(grid(c="pqr", d="st"), lambda row: row["c"] != "r")
    rows = [{"e": None if row["y"] == "yes" else row["d"] + "x"} | row for row in rows]
    assert offered(rows) == ["--sets c"]


def test_memorising_is_not_offered():
    rng = random.Random(0)
    named = [{"name": f"n{n}x", "c": "pq"[n % 2]} for n in range(12)]
    assert offered(labelled(named, lambda row: len(row["name"]) == 4 or "3" in row["name"])) == []
    wide = [{c: f"v{rng.randrange(20)}" for c in "abcdefgh"} for _ in range(200)]
    assert offered(labelled(wide, lambda row: row in wide[:8])) == []
    towns = [{"town": f"t{n % 40}x"} for n in range(200)] + [{"town": "odd"}]
    assert offered(labelled(towns, lambda row: row["town"] != "odd")) == []
    sorted_by_label = [{"id": n, "c": "pq"[n % 2]} for n in range(1, 21)]
    assert offered(labelled(sorted_by_label, lambda row: row["id"] <= 10)) == []


def test_a_first_batch_does_not_decide():
    rows = labelled(grid(d="st", c="pqr") * 2, lambda row: row["c"] != "r" and row["d"] == "s")
    assert offered(rows, first=2) == ["--sets c"]
    assert offered([*rows, rows[0] | {"y": "no"}], first=6) == []


def test_batches_that_were_kept_are_not_read_again():
    rows = labelled(grid(c="pqr", d="st"), lambda row: row["c"] != "r")
    table = read_table(rows)
    batches = [replace(table.take(slice(2)), extent=2), table.take(slice(2, None))]
    found = Advisor(batches).fits(VersionSpace.fit(table, "yes", "python"), None)
    assert found.complete and [fit.options for fit in found.found] == [["--sets", "c"]]


def test_a_search_that_was_cut_says_so():
    rows = labelled(grid(c="pqr"), lambda row: row["c"] != "r")
    assert fits(rows, seconds=0).to_dict() == {"fits_with": [], "fits_with_complete": False}


def test_the_command_reads_standard_input_again():
    [concept] = pyvs_json("learn", "-", "--engine", "python", input=DAYS)["concepts"]
    [fit] = concept["fits_with"]
    [real] = pyvs_json("learn", "-", *fit["options"], "--engine", "python", input=DAYS)["concepts"]
    assert fit == {
        "options": ["--numeric", "day"],
        "size": "infinite",
        "specific": real["specific"],
    }


def test_the_report_shows_them_before_the_repair(tmp_path):
    (days := tmp_path / "days.csv").write_text(DAYS)
    pyvs("report", days, "-o", tmp_path / "days.html", "--engine", "python")
    report(EXAMPLES / "lids.csv", tmp_path / "lids.html", engine="python")
    for name, options in ("days", "--numeric day"), ("lids", "--sets cup --sets lid"):
        page = (tmp_path / f"{name}.html").read_text(encoding="utf-8")
        assert page.index(f"With {options}") < page.index("The repair")


def test_notebooks_and_latex_show_them_too(tmp_path):
    (days := tmp_path / "days.csv").write_text(DAYS)
    report(days, tmp_path / "days.tex", engine="python")
    assert "numeric day: " in (tmp_path / "days.tex").read_text()
    lids = EXAMPLES / "lids.csv"
    for result in learn(lids, engine="python"), trace(lids, engine="python"):
        assert "<h3>With --sets " in result._repr_html_()
