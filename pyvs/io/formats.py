"""Which reader takes which data.

To add a format, write a function that gives a `Source` (`Source.of` makes one from columns of
`Listed` cells, and `declared` carries the file's own options), and call it from `_text_source`
or, if the format is binary, from `_file_source`.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping

from pyvs.errors import InputError, LimitError
from pyvs.io.cells import spell
from pyvs.io.options import Data
from pyvs.io.source import Request, Source
from pyvs.io.text import UTF8, File

MOST_COLUMNS = 100_000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COMPRESSED = (b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh91AY")
_ARFF = re.compile(r"^[ \t]*@(relation|attribute)\s", re.IGNORECASE | re.MULTILINE)
_FACTS = re.compile(r"^attribute\(.+, .+\)\.\r?$", re.MULTILINE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]')


def open_source(data: Data, request: Request) -> Source:
    """Open a path, a frame or a list of dicts."""
    source = _source(data, request)
    if len(source.columns) > MOST_COLUMNS:
        raise LimitError(f"{source.name} has over {MOST_COLUMNS:,} columns")
    source.columns = [spell(name) or name.strip() for name in source.columns]
    seen: dict[str, int] = {}
    for place, name in enumerate(source.columns, 1):
        if (first := seen.setdefault(name, place)) != place:
            raise InputError(f"{source.name}: columns {first} and {place} are both named {name!r}")
    return source


def _source(data: Data, request: Request) -> Source:
    if isinstance(data, str | os.PathLike):
        return _file_source(File(data), request)
    # A library that made the data has been imported already.
    polars, pandas = sys.modules.get("polars"), sys.modules.get("pandas")
    if polars and isinstance(data, polars.DataFrame | polars.LazyFrame):
        from pyvs.io.polars_cells import polars_source

        return polars_source(data)
    from pyvs.io.records import pandas_source, records_source

    if pandas and isinstance(data, pandas.DataFrame):
        return pandas_source(data)
    if isinstance(data, Iterable) and not isinstance(data, Mapping | bytes):
        return records_source(data)
    raise InputError(
        "data must be a path, a pandas or Polars frame, or a list of dicts, "
        f"not a {type(data).__name__}"
    )


def _file_source(file: File, request: Request) -> Source:
    if isinstance(file.content, bytes):  # a pipe could not be read again
        request = request._replace(batches=False)
    if file.start.startswith(b"PAR1\x15") or file.suffix == ".parquet":
        from pyvs.io.polars_cells import parquet_source

        return parquet_source(file.name, file.content, request)
    if file.start.startswith(_WORKBOOKS):
        from pyvs.io.workbook import workbook_source

        return workbook_source(file, request)
    if file.start.startswith(_COMPRESSED):
        raise InputError(f"{file.name} is compressed; unpack it, or pipe it to standard input")
    source = _text_source(file, request)
    if file.encoding != UTF8:
        source.notes.append(f"encoding: {file.encoding}")
    return source


def _text_source(file: File, request: Request) -> Source:
    start = file.text(1 << 16)
    if start.startswith('{"format": "pyvs-model"'):
        raise InputError(
            f"{file.name} is a saved model, not a table; use it with `pyvs predict MODEL DATA`, "
            "`pyvs next MODEL` or `pyvs ask --resume MODEL`"
        )
    if file.suffix == ".pl" or _FACTS.search(start):
        from pyvs.io.facts_table import facts_source

        return facts_source(file.name, file.text())
    if file.suffix == ".arff" or _ARFF.search(start):
        from pyvs.io.arff import arff_source

        return arff_source(file.name, file.text())
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(start):
        from pyvs.io.records import json_source

        return json_source(file.name, file.text())
    from pyvs.io.delimited import delimited_source

    return delimited_source(file, request)
