"""Spreadsheets: xlsx, xls and ods."""

from __future__ import annotations

import fastexcel
import polars as pl

from pyvs.errors import InputError
from pyvs.io.cells import Listed
from pyvs.io.layout import SAMPLE, Line, check_no_total, find_layout
from pyvs.io.source import Request, Source
from pyvs.io.text import File


def workbook_source(file: File, request: Request) -> Source:
    """The sheet that was asked for, else the visible one with the most cells filled."""
    sheets: dict[str, pl.DataFrame] = {}
    try:
        content = file.content
        book = fastexcel.read_excel(content if isinstance(content, bytes) else content.read_bytes())
        if request.sheet is not None and request.sheet not in book.sheet_names:
            known = ", ".join(book.sheet_names)
            raise InputError(f"{file.name} has no sheet {request.sheet!r}; it has {known}")
        for title in book.sheet_names if request.sheet is None else [request.sheet]:
            sheet = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width and (request.sheet or sheet.visible == "visible"):
                sheets[title] = sheet.to_polars()
        if not sheets:
            raise InputError(f"{file.name} is empty")
        title = max(sheets, key=lambda title: sum(sheets[title].count().row(0)))
        numbers = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="float").to_polars()
    except fastexcel.FastExcelError as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{file.name}: cannot be read as a spreadsheet: {cause}") from None
    rows = zip(*map(_cells, sheets.pop(title), numbers), strict=True)
    lines = [Line(number, row) for number, row in enumerate(rows, 1)]
    name = file.name if len(book.sheet_names) == 1 else f"{file.name}, sheet {title!r}"
    layout = find_layout(name, lines[:SAMPLE], request)
    if sheets:
        layout.notes.append(f"other sheets, not read (see --sheet): {', '.join(sheets)}")
    data = list(layout.rows(lines))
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
