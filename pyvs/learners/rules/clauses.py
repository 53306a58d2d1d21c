"""A rule set as a Prolog program that stands alone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pyvs.io.prolog_atoms import quoted
from pyvs.language.kinds import Attribute
from pyvs.learners.rules.cells import Bounds, Names, Versions, cell_test, versions

if TYPE_CHECKING:
    from pyvs.learners.rules import Rule, RuleSet

_HEAD = """\
:- encoding(utf8).

%!  predict(+Row, ?Label) is semidet.
%
%   Label is that of the first rule that Row meets, else the default. Row is a
%   list of Attribute=Value. A value is a number if its attribute is numeric,
%   else an atom; leave out one that is missing.

predict(Row, Label) :-
    (   meets_rule(Row, _, First)
    ->  Label = First
    ;   default_label(Label)
    ).
"""

_KINDS = """\
:- table kind_of/3.

kind_of(_, Node, Node).
kind_of(Attribute, Node, General) :-
    parent_node(Attribute, Node, Parent),
    kind_of(Attribute, Parent, General).
"""

_VERSIONS = """\
:- use_module(library(dcg/basics), [digit//1, digits//1]).

%!  version_key(+Atom, -Key) is det.
%
%   Keys sort as versions do.

version_key(Atom, Key) :-
    downcase_atom(Atom, Lower),
    atom_codes(Lower, Codes),
    (   phrase(version(Key), Codes)
    ->  true
    ;   domain_error(version, Atom)
    ).

version([A, B, C, D|Stage]) --> ( "v" ; [] ), whole(A), part(B), part(C), part(D), stage(Stage).

part(N) --> ".", whole(N).
part(0) --> [].

stage([4, 0]) --> [].
stage([Rank, N]) --> joint, rank(Rank), joint, ( whole(N) ; { N = 0 } ).

rank(0) --> "dev".
rank(1) --> "a" ; "alpha".
rank(2) --> "b" ; "beta".
rank(3) --> "rc".

joint --> "-" ; "." ; [].

whole(N) --> digit(D), digits(Ds), { number_codes(N, [D|Ds]) }.
"""

_SIGNS = {">": ">", ">=": ">=", "<": "<", "<=": "=<"}


def program(rules: RuleSet) -> str:
    """The source of `predict/2`, `meets_rule/3` and the facts that they need."""
    attributes = {attribute.name: attribute for attribute in rules.attributes}
    taxonomies = {a.name: a.taxonomy for a in rules.attributes if a.taxonomy}
    clauses = [
        f"meets_rule({'Row' if rule.hypothesis else '_'}, {number}, {quoted(rule.label)}) :-"
        f"  % covers {rule.covers}, errors {rule.errors}\n    "
        + (",\n    ".join(_goals(rule, attributes)) or "true")
        + ".\n"
        for number, rule in enumerate(rules.rules, 1)
    ]
    parts = [_HEAD, *(clauses or ["meets_rule(_, _, _) :-\n    fail.\n"])]
    parts.append(f"default_label({quoted(rules.default)}).\n")
    if taxonomies:
        edges = (
            f"parent_node({quoted(name)}, {quoted(node)}, {quoted(parent)}).\n"
            for name, taxonomy in taxonomies.items()
            for node, parent in taxonomy.pairs()
            if node != parent
        )
        parts += [":- dynamic parent_node/3.\n" + _KINDS, "".join(edges)]
    if any(map(versions, rules.attributes)):
        parts.append(_VERSIONS)
    return "\n".join(parts)


def _goals(rule: Rule, attributes: Mapping[str, Attribute]) -> Iterator[str]:
    for i, (name, constraint) in enumerate(rule.hypothesis.items(), 1):
        attribute, column = attributes[name], quoted(name)
        cell = f"memberchk({column}=X{i}, Row)"
        match cell_test(attribute, constraint):
            case Names((node,)) if attribute.taxonomy:
                yield f"{cell}, kind_of({column}, X{i}, {quoted(node)})"
            case Names((value,), False):
                yield f"memberchk({column}={quoted(value)}, Row)"
            case Names(values, excluded):
                member = f"memberchk(X{i}, [{', '.join(map(quoted, values))}])"
                yield f"{cell}, \\+ {member}" if excluded else f"{cell}, {member}"
            case Versions(bounds):
                tests = (f"K{i} @{_SIGNS[sign]} {list(key)}" for sign, key in bounds.items())
                yield ", ".join([cell, f"version_key(X{i}, K{i})", *tests])
            case Bounds(bounds) if str in set(map(type, bounds.values())):
                # Dates in ISO form, and times, sort as text.
                tests = (f"X{i} @{_SIGNS[sign]} {quoted(at)}" for sign, at in bounds.items())
                yield ", ".join([cell, *tests])
            case Bounds(bounds):
                number, known = f"X{i}", f"number(X{i})"
                if not attribute.ordered:
                    number, known = f"N{i}", f"atom(X{i}), atom_number(X{i}, N{i})"
                tests = (f"{number} {_SIGNS[sign]} {_number(n)}" for sign, n in bounds.items())
                yield ", ".join([cell, known, *tests])


def _number(number: float) -> str:
    """A number in standard syntax, in which an exponent needs a fraction before it."""
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")
