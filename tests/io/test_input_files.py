"""A file as people really save it gives the clean file's reading, or an error with the cause."""

import bz2
import datetime
import gzip
import io
import json
import lzma
import sys

import polars as pl
import pyarrow as pa
import pytest
import xlsxwriter

from pyvs.errors import InputError, LimitError
from pyvs.io.tables import read_table

HEADER = ["cielo", "viento", "grados", "salir"]
ROWS = [
    ["soleado", "débil", "21.5", "sí"],
    ["soleado", "fuerte", "18.25", "sí"],
    ["cubierto", "fuerte", "-3.5", "no"],
    ["soleado", "pequeño", "30", "no"],
]
EXPECTED = [
    (1, "soleado", "débil", 21.5, "sí"),
    (2, "soleado", "fuerte", 18.25, "sí"),
    (3, "cubierto", "fuerte", -3.5, "no"),
    (4, "soleado", "pequeño", 30, "no"),
]


def joined(separator=",", end="\n", rows=(HEADER, *ROWS)):
    return "".join(separator.join(row) + end for row in rows)


def content(table):
    return [(table.rows[i], *table.instance(i).values(), table.label(i)) for i in range(len(table))]


@pytest.fixture
def read(tmp_path):
    def read(text, name="t.csv", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(tmp_path / name, **options)

    return read


CLEAN = joined()
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": joined("\t", "\r\n").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "code page": CLEAN.encode("cp1252"),
    "separate accents": CLEAN.replace("é", "e\u0301").replace("í", "i\u0301", 1),
    "gzip": gzip.compress(CLEAN.encode("cp1252"), mtime=0),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zstd": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "crlf": joined(end="\r\n"),
    "cr": joined(end="\r"),
    "no last newline": CLEAN.strip(),
    "decimal commas": joined(";").replace(".", ","),
    "quoted decimal commas": joined(rows=[[f'"{c}"' for c in r] for r in [HEADER, *ROWS]]).replace(
        ".", ","
    ),
    "bars": joined("|"),
    "spaces": joined("   "),
    "trailing separator": joined(";", ";\n"),
    "trailing separator on data": ",".join(HEADER) + "\n" + joined(end=",\n", rows=ROWS),
    "padding": joined(" ,  ", " \n"),
    "padded quotes": CLEAN.replace(",fuerte,", ', "fuerte" ,'),
    "blank rows": "\n" + joined(end="\n,,,\n \n") + " ,,,\n",
    "title": "Weather, May\n\n" + CLEAN,
    "padded title": "Weather,,,\n" + CLEAN,
    "export details": "Exported,today\nBy,hand\n,,,\n" + CLEAN,
    "separator line": "sep=;\n" + joined(";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "index": joined(rows=[["", *HEADER], *[[str(7 * i), *r] for i, r in enumerate(ROWS)]]),
    "case": CLEAN.replace("soleado,fuerte", "SOLEADO,fuerte").replace("30,no", "30,No"),
    "typographic minus": CLEAN.replace("-", "−"),
    "orange": joined("\t", rows=[HEADER, ["d", "d", "c", "d"], ["", "", "", "class"], *ROWS]),
    "orange with no flags": joined("\t", rows=[HEADER, ["d", "d", "continuous", "d"], [], *ROWS]),
    "orange with gaps": "Title\n"
    + joined("\t", "\n\n", [HEADER, ["d", "d", "c", "d"], ["", "", "", "class"], *ROWS]),
    "orange prefixes": CLEAN.replace("grados", "C#grados").replace("salir", "cD#salir"),
    "json lines": "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "json": json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS], indent=1),
    "arff": "% a note\n@RELATION ' '\n@attribute cielo\t{soleado, cubierto}\n@attribute 'viento' "
    "string\n@attribute grados REAL % °C\n@attribute salir{sí,no}\n\n@data\n"
    + joined(", ", rows=ROWS).replace("fuerte", "'fuerte'"),
}


@pytest.mark.parametrize("form", SAVED)
def test_same_reading_however_saved(read, form):
    table = read(SAVED[form])
    assert [*table.index, table.target.name] == HEADER
    assert (content(table), table.positive) == (EXPECTED, "sí")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("cp1252"))))
    assert content(read_table("-")) == EXPECTED


def test_parquet_under_any_name(tmp_path):
    pl.read_csv(CLEAN.encode()).write_parquet(tmp_path / "t.bin")
    path = (tmp_path / "t.bin").rename(tmp_path / "t[1]*.bin")
    assert content(read_table(path)) == EXPECTED


def test_spreadsheet_with_notes_a_title_and_a_margin(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"strings_to_numbers": True}) as book:
        book.add_worksheet("Notes").write(0, 0, "See the next sheet")
        sheet = book.add_worksheet("Data")
        sheet.write(1, 1, "Weather")
        for i, row in enumerate([HEADER, *ROWS]):
            sheet.write_row(3 + i, 1, row)
    notes = []
    assert content(read_table(tmp_path / "t.xlsx", notify=notes.append)) == EXPECTED
    assert "sheet 'Data'" in notes[0] and "title: line 2" in notes[0]


def test_spreadsheet_cells_lose_nothing(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "d/m/yy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["tiny", "fine", "code", "day", "go"])
        sheet.write_row(1, 0, [1.5e-12, 0.123456789012, "007", datetime.date(2020, 1, 2), True])
    table = read_table(tmp_path / "t.xlsx")
    assert content(table) == [(1, 1.5e-12, 0.123456789012, "007", "2020-01-02", "true")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ciel,jouer\ntrès couvert,oui\ntiède,non\n", "cp1252"),
        ("temp °C,ok\n5 €,yes\n7 €,no\n", "cp1252"),
        ("天気,遊ぶ\n晴れ,はい\n雨,いいえ\n", "cp932"),
        ("by,ok\nTromsø,yes\nBærum,no\n", "cp1252"),
        ("počasí,hrát\nslunečno,ano\ndéšť,ne\n", "cp1250"),
        ("погода,игра\nсолнечно,да\nдождь,нет\n", "cp1251"),
    ],
)
def test_code_pages(read, text, encoding):
    assert content(read(text.encode(encoding))) == content(read(text))


def test_a_byte_order_mark_is_no_text_whatever_encoding_is_given(read):
    table = read('"sky","go"\n"sun","yes"\n"rain","no"\n'.encode("utf-8-sig"), encoding="utf-8")
    assert list(table.index) == ["sky"]


@pytest.mark.parametrize(
    "word", ["café", "crème", "Müller", "naïve", "Tromsø", "crêpe", "août", "£5", "12 µg", "9°C"]
)
def test_one_accented_word_is_read_rightly_or_asked_about(read, word):
    text = f"sky,wind,play\n{word},weak,yes\nrain,strong,no\nsun,weak,yes\nfog,strong,no\n"
    try:
        table = read(text.encode("cp1252"))
    except InputError as error:
        assert f"cannot tell its encoding: it has {word!r} in Windows-1252, or " in str(error)
        assert word not in ("café", "crème", "Müller")
        table = read(text.encode("cp1252"), encoding="cp1252")
    assert content(table) == content(read(text))


@pytest.mark.parametrize(
    "text",
    [
        "Sunny,Warm,Strong,Yes\nSunny,Warm,Weak,Yes\nRainy,Cold,Strong,No\n",
        "Rainy,Cold,Weak,No\nSunny,Warm,Strong,Yes\nSunny,Warm,Strong,Yes\n",
        "Japan ,Honda,1980,Yes\nJapan ,Toyota,1970,No\nUSA,Ford,1980,No\n",
        "Yes, No,  Some, $$$, Yes\nYes, No,  Full, $,   No \nNo,  Yes, None, $,   No\n",
        "b,o,x,negative\nx,o,x,positive\nx,x,b,positive\n",
        "high,2,small,unacc\nhigh,2,med,unacc\nhigh,more,big,acc\nlow,4,small,good\n",
        "5.1,3.5,setosa\n7.0,3.2,versicolor\n6.3,3.3,virginica\n",
        "1,5;2,5;ja\n3,5;4,25;nee\n",
        "?,red,yes\nbig,,no\n",
        "big,red,yes\n",
    ],
)
def test_no_header(read, text):
    table = read(text)
    assert len(table) == text.count("\n") and next(iter(table.index)) == "x1"


@pytest.mark.parametrize(
    "text",
    [
        "sky,temp,go\nSunny,Warm,Yes\n",
        "name,colour,kind\napple,red,fruit\nleek,green,vegetable\n",
        "sunny,wind,play\nsunny,weak,yes\nrainy,weak,no\n",
        "size,positive\nbig,yes\nsmall,no\n",
        "x,y,n\n1,2,a\n3,4,b\n",
        "a,b,label\na,b,yes\nb,a,no\n",
        "0,1,2\nbig,red,yes\nsmall,red,no\n",
        "2024-01-01,2024-01-02,y\n1,2,yes\n3,4,no\n",
        "place,2019,2020,class\nrome,1,2,p\noslo,3,4,q\n",
    ],
)
def test_header(read, text):
    table = read(text)
    assert [*table.index, table.target.name] == text.split("\n")[0].split(",")


def test_a_header_in_doubt_is_settled_by_an_option(read):
    text = "2019,2020,2021,grew\n1,2,3,yes\n4,2,1,no\n"
    with pytest.raises(InputError, match=r"line 1: cannot tell.*--no-header"):
        read(text)
    assert len(read(text, header=True)) == len(read(text, target="grew")) == 2
    assert len(read(text, header=False)) == 3


BODY = "sun,warm,high,yes\nsun,cold,high,no\nrain,warm,low,no\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c,d\n" + BODY + "sun,warm,yes\n", "line 5: the row has 3 cells, not 4"),
        ("a,b,c,d\n" + BODY + "sun,warm,1,5,yes\n", "line 5: the row has 5 cells, not 4"),
        ("sun,yes\n" + BODY, "line 1: the row has 2 cells, not 4"),
        ("a;b;c;\nx;y;yes;\nx;no;\nz;y;no;\n", "line 3: the row has 2 cells, not 3"),
        ("sky,air,damp,enjoy\n,temp,,sport\n" + BODY, "line 2: the header seems to go on"),
        ("sky,air,damp,example\n,,,\n,,,type\n" + BODY, "line 3: the header seems to go on"),
        ("sky,air,rel.,enjoy\nstate,temp,humidity,sport\n" + BODY, "line 2: the header seems"),
        ("w,h,ok\nkg,cm,\n1.5,2,yes\n2.5,3,no\n", "line 2: the header seems to go on"),
        ("weather,,,result\nsky,air,damp,go\n" + BODY, "line 2: the header seems to go on"),
        ("a,b,a,d\n" + BODY, "columns 1 and 3 are both named 'a'"),
        ("a,,c,d\n" + BODY, "line 1: column 2 has values but no name"),
        ("a,b,c,d\n" + BODY + "a,b,c,d\n" + BODY, "line 5: the header is repeated"),
        ('a,b,c,d\n"' + BODY, "line 2: a quote"),
        ('a,b,c\nx,p,yes\n",q,no\n",r,no\n', "line 3: a quote"),
        ("a,n,c\nx,1,1\ny,2,0\nTotal,3,1\n", "row 3: this is a row of totals"),
        ("a,b,c\n", "no data rows"),
        ("a,b,c\nx,y,\n", "no row has a label"),
        (" \n,,\n", "is empty"),
        (b"\x1f\x8b\x08\x00", "Truncated"),
        (b"PK\x03\x04 broken", "cannot be read as a spreadsheet"),
        (b"PAR1\x15 broken", "cannot be read as Parquet"),
        ('{"a": "x", "b": "yes"}\n{"a": "x",\n', "line 3: not JSON"),
        ('{"a": "\\ud800", "b": "yes"}', "half of a character"),
        ("a\tb\ndiscrete\td\nmeat\tclass\nx\tp\n", "line 2: this seems to be Orange's"),
        ('{"a": ["x"], "b": "yes"}', "a: a cell holds a list"),
        ("@attribute a {x}\n@attribute b {p}\n@data\nx\n", "line 4: the row has 1 cells"),
        ("@attribute a {x}\n@attribute b {p}\n@data\nx,p\ny,p\n", "row 2: a: 'y' is not one of"),
    ],
)
def test_what_is_not_sure_is_an_error(read, text, message):
    with pytest.raises(InputError, match=r"t\.csv.*" + message):
        read(text)


def test_limits_and_absent_files(read, tmp_path):
    assert len(read("a,b\n" + "x" * 3_000_000 + ",yes\n").instance(0)["a"]) == 3_000_000
    with pytest.raises(LimitError, match="over 100,000 columns"):
        read("x," * 100_000 + "yes\n")
    with pytest.raises(InputError, match=r"absent\.csv: No such file"):
        read_table(tmp_path / "absent.csv")


def test_an_accent_far_down_and_a_given_encoding(read):
    plain = "town,go\n" + "Bern,no\n" * 80_000
    for encoding in ("utf-8", "cp1252"):
        table = read((plain + "Zürich,yes\n").encode(encoding))
        assert table.attributes[0].values == ("Bern", "Zürich")
    table = read("t,ok\n5 µm,no\n".encode("cp437"), encoding="cp437")
    assert table.instance(0) == {"t": "5 µm"}
    with pytest.raises(InputError, match="no encoding 'nope'"):
        read(CLEAN, encoding="nope")


def test_a_folder_of_parquet_files(tmp_path):
    frame = pl.read_csv(CLEAN.encode())
    frame.head(2).write_parquet(tmp_path / "part-0.parquet")
    frame.tail(2).write_parquet(tmp_path / "part-1.parquet")
    (tmp_path / "_SUCCESS").touch()
    assert content(read_table(tmp_path)) == content(read_table(frame.to_arrow())) == EXPECTED


def test_quotes_that_mean_something(read):
    table = read('a,b\n5" disk,yes\n"two\nlines, and ""more""",no\n')
    assert table.attributes[0].values == ('5" disk', 'two\nlines, and "more"')


def test_arff_declares_domains_and_may_be_sparse(read):
    head = "@attribute class {0,1}\n@attribute n numeric\n@attribute k {'a,b',Aa,aa}\n@data\n"
    table = read(head + "{0 1, 2 aa}\n{1 3, 2 'a,b'}\n0,?,Aa\n{}\n", "t.train")
    assert table.attributes[1].values == ("a,b", "Aa", "aa") and table.attributes[1].declared
    assert content(table) == [
        (1, 0, "aa", "1"),
        (2, 3, "a,b", "0"),
        (3, None, "Aa", "0"),
        (4, 0, "a,b", "0"),
    ]
    assert len(read(head, "t.arff")) == 0


def test_orange_roles(read):
    text = "name\ttype\tlegs\tsize\nstring\td\td\tbig small\nmeta\tclass\n"
    text += "".join(f"n{i % 9}\tt{i % 3}\t{i}\tbig\n" for i in range(12))
    table = read(text, "t.tab")
    assert (list(table.index), table.target.name) == (["legs", "size"], "type")
    assert (table.instance(11), table.names[1]) == ({"legs": "11", "size": "big"}, "n1")
    assert table.attributes[1].values == ("big", "small")
    assert "name" in read(text, "t.tab", nominal=["name"]).index


def test_the_summary_says_what_was_read(read, tmp_path):
    notes = []
    text = "Day,sky,t,go\nD1,Sunny,1.5,No\nD2,sunny,?,Yes\nD3,Rain,2.5,\nD4,,3,No\n"
    read(text, notify=notes.append)
    assert notes == [
        f"Read {tmp_path / 't.csv'}: 3 rows, 2 attributes, with a header\n"
        "  target: go (the last column); positive label: Yes\n"
        "  left out: Day (numbers the rows)\n"
        "  left out: 1 row with no label (3)\n"
        "  numeric: t\n"
        "  missing cells: 1 in sky, 1 in t\n"
        "  spellings merged: sunny as Sunny in sky"
    ]
