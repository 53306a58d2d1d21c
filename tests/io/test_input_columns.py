"""Targets, labels, kinds of column and options, from every kind of frame."""

import datetime
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import pyvs
from pyvs.errors import InputError
from pyvs.io.tables import read_like, read_table
from pyvs.language.kinds import Nominal, Numeric, Taxonomic
from pyvs.language.taxonomy import Taxonomy


def rows(**columns):
    height = len(next(iter(columns.values())))
    columns.setdefault("go", (["yes", "no"] * height)[:height])
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def column(table, name="a"):
    return [table.instance(i)[name] for i in range(len(table))]


def saved(tmp_path, text):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    return tmp_path / "t.csv"


@pytest.mark.parametrize(
    ("labels", "classes", "positive"),
    [
        ("no YES No", ("no", "YES"), "YES"),
        ("no no", ("no", "yes"), "yes"),
        ("No", ("No", "Yes"), "Yes"),
        ("FALSE true", ("FALSE", "true"), "true"),
        ("0.0 1.0", ("0", "1"), "1"),
        ("-1 1", ("-1", "1"), "1"),
        ("- +", ("-", "+"), "+"),
        ("Negative", ("Negative", "Positive"), "Positive"),
        ("no Sí", ("no", "Sí"), "Sí"),
        ("nee ja", ("nee", "ja"), "ja"),
        ("T t f", ("T", "f"), "T"),
        ("yes no maybe", ("yes", "no", "maybe"), None),
        ("1 2", ("1", "2"), None),
    ],
)
def test_evident_labels(labels, classes, positive):
    labels = labels.split()
    table = read_table(rows(a=["x"] * len(labels), go=labels))
    assert (table.classes, table.positive) == (classes, positive)
    assert table.target.declared == (positive is not None)


def test_a_given_positive_label():
    assert read_table(rows(a="xyz", go="pqr"), positive="Q").positive == "q"
    assert read_table(rows(a="xy", go=[0, 1]), positive=True).positive == "1"
    assert read_table(rows(a="xy", go=[2.0, 3.0]), positive=2).positive == "2"
    assert read_table(rows(a="xy"), positive="no").positive == "no"
    with pytest.raises(InputError, match="no label in go is 'yes'; its labels are p, q"):
        read_table(rows(a="xy", go="pq"), positive="yes")


def test_a_row_with_no_label_is_no_example():
    table = read_table(rows(a="wxyz", go=["yes", None, "no", "?"]))
    assert (table.rows.tolist(), table.extent) == ([1, 3], 4)
    assert table.attributes[0].values == ("w", "y")


def test_the_target():
    data = rows(Class="pq", a="xy", b="uv")
    assert read_table(data).target.name == "Class"
    assert read_table(data, target=" A").target.name == "a"
    assert read_table(data, ignore=["class", "go"]).target.name == "b"
    with pytest.raises(InputError, match="measurements"):
        read_table(rows(a="x" * 20, go=[i + 0.5 for i in range(20)]))
    notes = ["call back"] * 40 + [f"said {word} twice" for word in "abcdefghijklmnopqrst"]
    with pytest.raises(InputError, match=r"text that hardly repeats.*it may be left"):
        read_table([{"left": "yn"[i % 2], "notes": note} for i, note in enumerate(notes)])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1980 1970 1980.0", ["1980", "1970", "1980"]),
        ("2 3 5more", None),
        ("None NA 0 no", None),
        ("1 2 NA", None),
        ("5,2% 5% 4,9%", None),
        ("007 1 2 3 4 5 6 7", None),
        (" ".join(str(2**53 + i) for i in range(12)), None),
        ("85 80 83 70 68 65", [85, 80, 83, 70, 68, 65]),
        ("1 2 3 4 5 6 1 2 3 4 5 6", None),
        ("1.5 NA ? 2e3", [1.5, None, None, 2000]),
        ("1,5 1.234,5 2.000", [1.5, 1234.5, 2000]),
        ("1.5 1,234", [1.5, 1234]),
        ("1.234 2.345", [1.234, 2.345]),
    ],
)
def test_kinds(cells, values):
    assert column(read_table(rows(a=cells.split()))) == (values or cells.split())


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ("1,234 2,345", {}, "--decimal"),
        ("1,5 2.5", {}, "mixes decimal points and commas"),
        ("1.5 2.5 about3", {}, "also 'about3'.*--nominal a"),
        ("1 x", {"numeric": ["a"]}, "row 2: a: 'x' is not a number"),
        ("1 9007199254740993", {"numeric": ["a"]}, "row 2: .*too many digits"),
        ("1 1e999", {"numeric": ["a"]}, "not finite"),
        ("Aa aa", {}, "--keep-case a"),
        ("x y", {"domains": {"a": ["x"]}}, "row 2: a: 'y' is not one of its declared"),
        ("1 11", {"domains": {"a": range(11)}}, "11 is not one of its declared"),
        ("1 2", {"domains": {"a": range(0)}}, "empty"),
        ("red rde", {"taxonomies": {"a": [("red", "any")]}}, "row 2: .*did you mean 'red'"),
        ("x y", {"domains": {"go": ["yes", "maybe"]}}, "row 2: go: 'no' is not one"),
        ("x y", {"ignore": ["goo"]}, "no column 'goo'; did you mean 'go'"),
        ("x y", {"targets": "go"}, "did you mean 'target'"),
        ("x y", {"ignore": ["a"]}, "no column to learn from"),
        ("x y", {"ignore": ["go"], "target": "go"}, "cannot be ignored"),
        ("x y", {"numeric": ["go"]}, "is the target"),
        ("1 2", {"numeric": ["a"], "nominal": ["a"]}, "two kinds"),
    ],
)
def test_errors(cells, options, message):
    with pytest.raises(InputError, match=message):
        read_table(rows(a=cells.split()), **options)


def test_options_win():
    assert column(read_table(rows(a=["1", "02"]), numeric=["a"])) == [1, 2]
    assert column(read_table(rows(a=["1.1", "1.10"]), nominal=["a"])) == ["1.1", "1.10"]
    assert column(read_table(rows(a=["Aa", "aa"]), keep_case=["a"])) == ["Aa", "aa"]
    assert column(read_table(rows(a=["Aa", "aa"]), fold_case=["a"])) == ["Aa", "Aa"]
    assert column(read_table(rows(a=["1,234", "2,345"]), decimal=",")) == [1.234, 2.345]


def test_other_columns_settle_the_decimal_mark(tmp_path):
    assert column(read_table(saved(tmp_path, "a;b;go\n1.234;0,5;ja\n"))) == [1234]
    with pytest.raises(InputError, match="fraction or thousands"):
        read_table(saved(tmp_path, "a;b;go\n1.234;x;ja\n"))


@pytest.mark.parametrize(
    ("name", "cells", "stays"),
    [
        ("Day", "D1 D2 D3", False),
        ("Example", "1 2 3", False),
        ("nro", "0 1 2", False),
        ("ID", "17 4 9", False),
        ("PassengerId", "1 2 3 4 5 6 7 8", False),
        ("patient", "P1 P2 P3 P4 P5", False),
        ("nummer", "1 2 3 4 5 6 7 8", False),
        ("run", " ".join(str(8800000000 + 37 * i) for i in range(9)), False),
        ("price", " ".join(str(100_000 + 25_000 * i) for i in range(9)), True),
        ("years", " ".join(map(str, range(18, 40))), True),
        ("doors", "1 2 3", True),
        ("day", "1 2 3 4 5 6 7", True),
        ("age", " ".join(map(str, range(1, 30))), True),
        ("quarter", "Q1 Q2 Q3 Q4", True),
        ("id", "1 2 1", True),
        ("name", "Jupiler Maes Romy", True),
    ],
)
def test_columns_that_number_the_rows(name, cells, stays):
    data = rows(**{name: cells.split(), "b": ["x"] * len(cells.split())})
    assert (name in read_table(data).index) == stays
    assert name in read_table(data, nominal=[name]).index


def test_numbering_beside_an_index():
    data = rows(**{"": "012", "Day": ["D1", "D2", "D3"], "nr": "123", "b": "xyz"})
    assert list(read_table(data).index) == ["b"]


def test_names_follow_their_rows():
    table = read_table(rows(Day=["D1", "D2", "D3"], b="xyz"))
    assert table.take([2]).joined(table.take([0])).names.tolist() == ["D3", "D1"]


def test_domains_alone(tmp_path):
    domains = {"sky": ["sun", "rain"], "n": range(1, 4)}
    for data in (None, saved(tmp_path, "sky,n,label\n")):
        table = read_table(data, domains=domains)
        assert table.attributes[0] == Nominal("sky", ("sun", "rain"), declared=True)
        assert (table.attributes[1].span, table.codes.shape) == ((1, 3), (2, 0))
        assert (table.target.name, table.classes, table.positive) == ("label", ("yes", "no"), "yes")
    assert read_table(None, domains={"k": [1, 2], **domains}, target="k").classes == ("1", "2")
    assert read_table(table) is table
    assert pyvs.learn([], domains=domains).size == pyvs.learn(None, domains=domains).size


@pytest.mark.parametrize("times", [1, 400])
def test_frames_read_as_their_csv_does(tmp_path, times):
    frame = pl.DataFrame(
        {
            "word": ["a b", None, "None", "?"],
            "code": [1, None, 3, 1],
            "real": pl.Series([0.1, 2.0, None, -7.5], dtype=pl.Float32),
            "whole": [1.0, 2.0, 2.0, None],
            "flag": [True, False, None, True],
            "kind": pl.Series(["y", "x", "y", None], dtype=pl.Categorical),
            "date": [datetime.date(2020, 1, day) for day in (2, 1, 2, 3)],
            "long": [2**60 + 1, 2**60, 5, 6],
            "go": [True, False, False, True],
        }
    )
    frame = pl.concat([frame] * times)
    frame.write_csv(tmp_path / "t.csv")
    frame.write_parquet(tmp_path / "t.parquet")
    expected = read_table(tmp_path / "t.csv")
    assert list(expected.instance(0).values()) == [
        *("a b", "1", 0.1, "1", "true", "y", "2020-01-02", str(2**60 + 1))
    ]
    pandas = pd.read_csv(tmp_path / "t.csv", na_values="", keep_default_na=False)
    others = [frame.to_pandas(), pandas, pandas.astype(object), pandas.convert_dtypes()]
    for data in (frame, frame.lazy(), tmp_path / "t.parquet", pandas.to_dict("records"), *others):
        table = read_table(data)
        assert [list(a.values) for a in table.attributes] == [
            list(a.values) for a in expected.attributes
        ]
        assert np.array_equal(table.codes, expected.codes) and table.target == expected.target


def test_heavy_libraries_are_not_needed(tmp_path):
    path = saved(
        tmp_path, "a,n,go\n" + "".join(f'"x",{i / 7},yes\n' for i in range(2500)) + "y,?,\n"
    )
    script = f"""
import sys
from pyvs.io.tables import read_table
read_table({str(path)!r})
assert not {{"pandas", "polars", "scipy"}} & set(sys.modules)
sys.modules["polars"] = None
import pandas
assert read_table(pandas.DataFrame({{"a": ["x", None], "go": [1, 0]}})).positive == "1"
"""
    subprocess.run([sys.executable, "-c", script], check=True)


MODEL = (
    Nominal("sky", ("Sunny", "Rainy"), declared=True),
    Nominal("year", ("1980", "1970")),
    Numeric("t", np.array([1.0, 5.0])),
)
TARGET = Nominal("go", ("yes", "no"), declared=True)


def test_like_keeps_codes_and_takes_new_values(tmp_path):
    path = saved(tmp_path, "T ,extra,YEAR,sky\n3,x,1970.0,rainy\n,x,1990,Foggy\n")
    table = read_like(path, MODEL)
    assert table.codes.tolist() == [[1, 2], [1, 2], [1, -1]] and table.labels is None
    assert table.attributes[0].values == ("Sunny", "Rainy", "Foggy")
    assert table.attributes[2].values.tolist() == [1, 3, 5]
    assert read_like(table, MODEL).codes.tolist() == table.codes.tolist()


def test_like_takes_a_dict_an_empty_list_and_no_attributes():
    row = {"sky": "Rainy", "year": 1980.0, "t": 5}
    assert read_like(row, MODEL).codes.tolist() == [[1], [0], [1]]
    assert read_like([], MODEL).codes.shape == (3, 0)
    assert read_like(pl.DataFrame([row, row]), []).codes.shape == (0, 2)
    assert read_like({"a": 2.5}, [Nominal("a", ("1.00", "2.50"))]).codes.tolist() == [[1]]
    with pytest.raises(InputError, match="no column 'year'"):
        read_like({"sky": "Rainy", "t": 5}, MODEL)


def test_like_with_a_target_enforces_domains():
    for change in ({"sky": "Foggy"}, {"go": "maybe"}):
        row = {"sky": "Rainy", "year": 1, "t": 5, "go": "NO"} | change
        with pytest.raises(InputError, match="not one of its declared values"):
            read_like(row, MODEL, TARGET)
        assert len(read_like(row, MODEL, TARGET, strict=False)) == 1


def test_like_touches_only_its_columns():
    frame = pl.DataFrame({"a": ["RED"], "junk": [[1, 2]]})
    table = read_like(frame, [Taxonomic("a", Taxonomy([("red", "any")]))])
    assert column(table) == ["red"]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Rainy,1980,5\n", None),
        ("Rainy,1980,5,no\n", None),
        ("Rainy,1980,5,no\n", TARGET),
        ("no,Rainy,1980,5\n", TARGET),
    ],
)
def test_like_with_no_header(tmp_path, text, target):
    table = read_like(saved(tmp_path, text), MODEL, target)
    assert table.instance(0) == {"sky": "Rainy", "year": "1980", "t": 5}
    assert target is None or table.label(0) == "no"


@pytest.mark.parametrize("text", ["Rainy,1980\n", "Rainy,1980,5,7\n", "Rainy,1980,5,no,x\n"])
def test_like_does_not_guess_positions(tmp_path, text):
    with pytest.raises(InputError, match="it has no header"):
        read_like(saved(tmp_path, text), MODEL)
