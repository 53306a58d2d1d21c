"""Which reader takes which data.

To add a format, write a function that gives a `Source` (`Source.of_rows` makes one,
and `declared` carries the file's own options), and call it from `_text_source`
or, if the format is binary, from `_file_source`.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from pyvs.errors import InputError
from pyvs.io.options import Data
from pyvs.io.tables.cells import spell
from pyvs.io.tables.source import Request, Source, check_width
from pyvs.io.text import File

_FRAMES = [
    ("pandas", "DataFrame"),
    ("polars", "DataFrame"),
    ("polars", "LazyFrame"),
    ("pyarrow", "Table"),
]
_ARFF = re.compile(r"^[ \t]*@(relation|attribute)\s", re.IGNORECASE | re.MULTILINE)
_FACTS = re.compile(r"^attribute\(.+, .+\)\.\r?$", re.MULTILINE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*["}]')


def open_source(data: Data, request: Request) -> Source:
    """Open a path, a frame or a list of dicts."""
    source = _source(data, request)
    check_width(source.name, len(source.columns))
    source.columns = [spell(name) or name.strip() for name in source.columns]
    seen: dict[str, int] = {}
    for place, name in enumerate(source.columns, 1):
        if (first := seen.setdefault(name, place)) != place:
            raise InputError(f"{source.name}: columns {first} and {place} are both named {name!r}")
    return source


def _source(data: Data, request: Request) -> Source:
    if isinstance(data, str | os.PathLike):
        return _file_source(data, request)
    # A library that made the data has been imported already.
    for library, kind in _FRAMES:
        if isinstance(data, getattr(sys.modules.get(library), kind, ())):
            from pyvs.io.tables.frames import SOURCES

            return SOURCES[library](data)
    if isinstance(data, Iterable) and not isinstance(data, Mapping | bytes):
        from pyvs.io.tables.records import records_source

        return records_source(data)
    raise InputError(
        "data must be a path, a pandas or Polars frame, or a list of dicts, "
        f"not a {type(data).__name__}"
    )


def _file_source(path: str | os.PathLike[str], request: Request) -> Source:
    if "\0" in os.fspath(path):
        raise InputError(f"{path!r} is not the name of a file")
    file = None if os.path.isdir(path) and path != "-" else File(path, request.encoding)  # noqa: PTH112
    if file is None or file.binary == "parquet" or file.suffix == ".parquet":
        from pyvs.io.tables.parquet import parquet_source

        return parquet_source(
            file.name if file else str(path), file.content if file else Path(path), request
        )
    if isinstance(file.content, bytes):  # a pipe could not be opened again
        request = request._replace(batches=False)
    if file.binary:
        from pyvs.io.tables.workbook import workbook_source

        return workbook_source(file, request)
    source = _text_source(file, request)
    if not file.encoding.lower().startswith("utf-8"):
        source.notes.append(f"encoding: {file.encoding} (see --encoding)")
    return source


def _text_source(file: File, request: Request) -> Source:
    start = file.text(1 << 16)
    if start.startswith('{"format": "pyvs-model"'):
        raise InputError(
            f"{file.name} is a saved model, not a table; use it with `pyvs predict MODEL DATA`, "
            "`pyvs next MODEL` or `pyvs ask --resume MODEL`"
        )
    if file.suffix == ".pl" or _FACTS.search(start):
        from pyvs.io.tables.facts import facts_source

        return facts_source(file.name, file.text())
    if file.suffix == ".arff" or _ARFF.search(start):
        from pyvs.io.tables.arff import arff_source

        return arff_source(file.name, file.text())
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(start):
        from pyvs.io.tables.records import json_source

        return json_source(file.name, file.text())
    from pyvs.io.tables.delimited import delimited_source

    return delimited_source(file, request)
