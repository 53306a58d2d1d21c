"""Spreadsheets: xlsx, xls and ods."""

from __future__ import annotations

from functools import partial

import fastexcel
import polars as pl

from pyvs.errors import InputError
from pyvs.io.cells import Listed
from pyvs.io.layout import SAMPLE, Line, check_no_total, find_layout
from pyvs.io.source import Request, Source
from pyvs.io.text import File


def workbook_source(file: File, request: Request) -> Source:
    """The first visible sheet that holds a table: two rows of two cells, or more."""
    sheets: dict[str, list[Line]] = {}
    try:
        content = file.content
        book = fastexcel.read_excel(content if isinstance(content, bytes) else content.read_bytes())
        for index in range(len(book.sheet_names)):
            load = partial(book.load_sheet, index, header_row=None, skip_rows=0)
            sheet = load(dtypes="string")
            if sheet.visible == "visible" and sheet.width:
                texts, numbers = sheet.to_polars(), load(dtypes="float").to_polars()
                rows = zip(*map(_cells, texts, numbers), strict=True)
                sheets[sheet.name] = [Line(number, row) for number, row in enumerate(rows, 1)]
                if _is_table(sheets[sheet.name]):
                    break
    except fastexcel.FastExcelError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{file.name}: cannot be read as a spreadsheet: {cause}") from None
    if not sheets:
        raise InputError(f"{file.name} is empty")
    title = next((title for title in sheets if _is_table(sheets[title])), next(iter(sheets)))
    name = file.name if len(book.sheet_names) == 1 else f"{file.name}, sheet {title!r}"
    layout = find_layout(name, sheets[title][:SAMPLE], request)
    data = list(layout.rows(sheets[title]))
    check_no_total(name, data)
    cells = [Listed([row[place] for row in data]) for place in layout.columns]
    return layout.describe(Source.of(name, list(layout.columns.values()), cells))


def _cells(texts: pl.Series, numbers: pl.Series) -> list[str]:
    """A column as the spreadsheet shows it: fastexcel's own text keeps only nine decimals."""
    cells: list[str] = texts.fill_null("").str.strip_suffix(" 00:00:00").to_list()
    rounded = texts.cast(pl.Float64, strict=False) != numbers
    for place in rounded.arg_true().to_list():
        cells[place] = f"{numbers[place]:.15g}"
    return cells


def _is_table(lines: list[Line]) -> bool:
    return sum(line.filled > 1 for line in lines[:SAMPLE]) > 1
