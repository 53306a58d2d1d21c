"""SKOS concepts and RDFS or OWL classes, by pyoxigraph, whose parsers fetch nothing."""

from __future__ import annotations

import re
from collections import defaultdict
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from pyvs.errors import InputError, LimitError
from pyvs.io.taxonomies.nodes import Term, not_understood, of_terms
from pyvs.io.text import File
from pyvs.language.taxonomy import Taxonomy

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_OWL = "http://www.w3.org/2002/07/owl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_UP = {f"{_SKOS}broader": "SKOS", f"{_RDFS}subClassOf": "subclasses"}
_DOWN = f"{_SKOS}narrower"
_LABELS = [f"{_SKOS}prefLabel", f"{_RDFS}label"]
_NODES = {f"{_SKOS}Concept", f"{_RDFS}Class", f"{_OWL}Class"}
#: These are above every class, whether it says so or not, as `anything` is.
_TOPS = {f"{_OWL}Thing", f"{_RDFS}Resource"}
#: What relative IRIs are resolved against, and then stripped of.
_BASE = "file:///"
_ENTITY = 1000


def read(file: File) -> Taxonomy:
    """The edges that a file states between named nodes. Nothing is inferred."""
    text = file.text()
    syntax = _syntax(file.suffix, text.lstrip()[:1000])
    if syntax == RdfFormat.RDF_XML:  # the text is decoded, whatever the declaration says
        text = re.sub(r"\A\s*<\?xml.*?\?>", "", text)
        _check_entities(text)
    nodes: dict[str, None] = {}
    edges, forms, dropped = [], set(), set(_TOPS)
    labels: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
    notations: dict[str, list[str]] = defaultdict(list)
    try:
        quads = parse(text, syntax, base_iri=_BASE, lenient=True)
        for quad in quads:
            subject, verb, value = quad.subject, quad.predicate.value, quad.object
            if not isinstance(subject, NamedNode):
                continue
            if isinstance(value, NamedNode):
                if verb in _UP or verb == _DOWN:
                    first, second = subject.value, value.value
                    edges.append((second, first) if verb == _DOWN else (first, second))
                    forms.add(_UP.get(verb, "SKOS"))
                    nodes[first] = nodes[second] = None
                elif verb == _TYPE and value.value in _NODES:
                    nodes[subject.value] = None
            elif isinstance(value, Literal):
                if verb in _LABELS:
                    foreign = (value.language or "en").partition("-")[0] != "en"
                    labels[subject.value].append((_LABELS.index(verb), foreign, value.value))
                elif verb == f"{_SKOS}notation":
                    notations[subject.value].append(value.value)
                elif verb == f"{_OWL}deprecated" and value.value in ("true", "1"):
                    dropped.add(subject.value)
    except SyntaxError as error:
        raise InputError(f"cannot be read as {syntax.name}: {error.msg}") from None
    if not edges:
        raise not_understood("it states no skos:broader, skos:narrower or rdfs:subClassOf")
    terms, prefixes = {}, quads.prefixes
    for iri in (iri for iri in nodes if iri not in dropped):
        name, *others = [own.strip() for *_, own in sorted(labels[iri])] if iri in labels else [""]
        whole, *short = _ids(iri, prefixes)
        terms[iri] = Term(name, [whole, *notations.get(iri, ()), *others, *short])
    kept = (edge for edge in edges if dropped.isdisjoint(edge))
    return of_terms(f"{' and '.join(sorted(forms))} in {syntax.name}", terms, kept)


def _syntax(suffix: str, start: str) -> RdfFormat:
    if re.match(r"<[?!]|<[\w:]+\s+xml", start):
        return RdfFormat.RDF_XML
    if re.match(r'(\[\s*)?\{\s*"', start):
        return RdfFormat.JSON_LD
    return {".nq": RdfFormat.N_QUADS, ".trig": RdfFormat.TRIG}.get(suffix, RdfFormat.TURTLE)


def _check_entities(text: str) -> None:
    """Entities that hold entities can fill memory, and the parser sets no limit."""
    sizes: dict[str, int] = {}
    for name, value in re.findall(r"""<!ENTITY\s*(?:%\s*)?(\S+)\s+("[^"]*"|'[^']*')""", text):
        sizes[name] = len(value) + sum(sizes.get(n, 0) for n in re.findall("&([^&;]+);", value))
        if sizes[name] > _ENTITY:
            raise LimitError(f"the entity &{name}; stands for over {_ENTITY:,} characters")


def _ids(iri: str, prefixes: dict[str, str]) -> list[str]:
    """An IRI, its prefixed forms, and its last part."""
    last = unquote(iri.rstrip("/").rpartition("/")[2].rpartition("#")[2])
    short = [f"{p}:{iri[len(start) :]}" for p, start in prefixes.items() if iri.startswith(start)]
    if iri.startswith("http://purl.obolibrary.org/obo/"):
        short.append(last.replace("_", ":", 1))
    return [iri.removeprefix(_BASE), *short, last]
