"""Taxonomy files. Each format is a module whose `read` gives a `Taxonomy` and says its `origin`."""

from __future__ import annotations

import gc
import re
from importlib import import_module
from os import PathLike

from pyvs.errors import InputError
from pyvs.io.prolog_text import LAYOUT
from pyvs.io.taxonomies.nodes import content, not_understood
from pyvs.io.text import File
from pyvs.language.taxonomy import Taxonomy

#: A format's suffixes, and how its text starts where the suffix says nothing. The first fit wins.
_FORMATS = {
    "obo": (".obo", r"format-version:|(?s:.*?)^\[Term\]\s*$"),
    "facts": (
        ".pl .pro .prolog",
        rf"{LAYOUT}(?::-|[a-z][\w:]*\([^\n]*\)\s*(?:\.|:-)|dgeneral\w+\()",
    ),
    "rdf": (
        ".ttl .owl .rdf .rdfs .nt .nq .n3 .trig .jsonld",
        r"(?:\s|#.*)*+(?:(?i:@prefix|@base|prefix \S*:\s*<)|<\?xml|<rdf:|<\S+>\s+<\S+>\s)"
        r'|\s*[\[{](?s:.*?)"@(?:context|id)"',
    ),
    "nested": (".json .yaml .yml", r'\s*(?:\[\s*)*[\[{]\s*"|---\s*$|(?s:.*?)^ +children:\s*$'),
}
#: What is often given for a taxonomy, and would pass for an outline or a table.
_OTHERS = {
    "a web page": r"\s*<(?i:!doctype html|html)",
    "a pointer to a file in Git LFS": r"version https://git-lfs",
    "OWL/XML, functional or Manchester syntax": r"\s*(?:Prefix|Ontology)[(:]|(?s:.*?)<Ontology\s+x",
    "XML, but not RDF": r"(?!(?s:.*?)rdf-syntax-ns)\s*<(?:\?xml|\w+(?:\s+\w+=.*)?>[ \t]*\n)",
    "a Graphviz graph": r"\s*(?:strict )?(?:di)?graph\b.*\{",
}


def read_taxonomy(path: str | PathLike[str]) -> Taxonomy:
    """Read a taxonomy, in the format that the file's suffix or content shows."""
    file = File(path)
    reader = import_module(f"{__name__}.{_format(file)}")
    # A reader makes a list or a tuple for each node and no cycle: collecting would double its time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        taxonomy: Taxonomy = reader.read(file)
    except InputError as error:
        if str(error).startswith(file.name):
            raise
        joint = ", " if str(error).startswith("line ") else ": "
        raise type(error)(f"{file.name}{joint}{error}") from None
    finally:
        if collecting:
            gc.enable()
    taxonomy.origin = f"{file.name}, as {taxonomy.origin}"
    return taxonomy


def _format(file: File) -> str:
    if file.binary:
        return "table"
    start = file.text(1 << 16)
    for what, pattern in _OTHERS.items():
        if re.match(pattern, start):
            raise InputError(f"{file.name}: {not_understood(f'this is {what}')}")
    named = [name for name, (suffixes, _) in _FORMATS.items() if file.suffix in suffixes.split()]
    shown = [name for name, (_, text) in _FORMATS.items() if re.match(text, start, re.MULTILINE)]
    if named or shown:
        return "rdf" if file.suffix == ".json" and "rdf" in shown else [*named, *shown][0]
    lines = [line for _, line in content(start)]

    def share(pattern: str) -> float:
        return sum(bool(re.search(pattern, line)) for line in lines) / max(len(lines), 1)

    if share(r"\S[,;\t]" if file.suffix == ".csv" else r"\S\t") > 0.9:
        return "table"
    if share(" > ") or share(">") > 0.5 or share(r"^/[^,;\t]") == 1:
        return "paths"
    indented = len({len(line) - len(line.lstrip()) for line in lines}) > 1
    tabular = file.suffix in (".csv", ".tsv") or share(r"\S\s*[,;\t|]") > 0.75
    return "outline" if indented and not tabular else "table"
