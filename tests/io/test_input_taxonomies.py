"""Taxonomy files, and Prolog facts as data."""

import pytest

from pyvs.errors import InputError
from pyvs.io.prolog_atoms import quoted
from pyvs.io.prolog_text import Compound, String, Variable, clauses
from pyvs.language.taxonomy import Taxonomy

COLOURS = Taxonomy([("red", "mono"), ("sky blue", "mono"), ("mono", "any"), ("violet", "any")])
FORMS = {
    "facts": "% colours\n:- dynamic dgeneralizes/2.\ndgeneralizes(red, mono).\n"
    "dgeneralize('sky blue',\n  mono). dgeneralizes(mono, any). % so\nnote(other).\n"
    'dgeneralizes("violet", any).\ndgeneralizes(any, any).\n',
    "facts with a comment": "/*\ndgeneralizes(any, red).\n*/\ndgeneralizes(red,mono).\n"
    "dgeneralizes('sky blue',mono).\ndgeneralizes(mono,any).\ndgeneralizes(violet,any).",
    "csv": "red,mono\nsky blue,mono\nmono,any\nviolet,any\n",
    "csv with a header": "Colours\n\nChild;Parent;\nred; mono;\nsky blue;mono\nmono;any\n"
    "violet;any\nany;\n;;\n",
    "csv, parent first": "parent\tcolour\nmono\tred\nmono\tsky blue\nany\tmono\nany\tviolet\n\tany",
    "csv in mixed case": "red,Mono\nsky blue,mono\nmono,any\nviolet,ANY\n",
    "paths": "# version 1\nany\nany > mono > red\nany > mono > sky blue\nany > violet\n",
    "tight paths": "any>mono>red\nAny>MONO>sky blue\nany>violet\n",
    "outline": "any\n  mono\n      red\n\n      sky blue\n  violet\n",
    "outline with tabs": "any\n\tmono\n\t\tred\n\t\tsky blue\n\tviolet\n",
    "outline with bullets": "- any\n  - mono\n    * red\n    * sky blue\n  - violet\n",
    "obo": "format-version: 1.2\n\n[Term]\nid: C:1\nname: any\n\n[Term]\nid: C:2\nname: mono\n"
    'is_a: C:1 {source="x"} ! any\n\n[Term]\nid: C:3\nname: red\nis_a: C:2\n'
    "relationship: part_of C:1\n\n[Term]\nid: C:4\nname: sky\\Wblue\nis_a: C:2 ! mono\n\n"
    "[Term]\nid: C:5\nname: violet\nis_a: C:1\n\n[Term]\nid: C:6\nname: puce\nis_obsolete: true\n\n"
    "[Typedef]\nid: part_of\nname: part of\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", name="t.txt"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return Taxonomy.read(tmp_path / name)

    return read


@pytest.mark.parametrize("form", FORMS)
def test_every_format(read, form):
    assert read(FORMS[form]) == COLOURS
    assert read(FORMS[form].replace("\n", "\r\n"), "utf-16") == COLOURS


def test_several_parents_and_roots(read):
    taxonomy = read("beto,hacker\nbeto,scientist\nalex,scientist\n")
    assert (taxonomy.parents["beto"], taxonomy.top) == (["hacker", "scientist"], None)


def test_parent_may_be_a_node(read):
    assert read("parent,relative\nmother,parent\n").nodes == ["relative", "parent", "mother"]


def test_a_repeated_name_is_known_by_its_path(read):
    taxonomy = read("All > Men > Shoes > Boots\nAll > Women > Shoes\n")
    assert taxonomy.ancestors(["Boots"]) == ["All", "Men", "All > Men > Shoes", "Boots"]
    assert taxonomy.node("women>shoes") == "All > Women > Shoes"
    assert taxonomy.node("All > Men > Shoes > Boots") == "Boots"
    with pytest.raises(InputError, match="could be 'All > Men > Shoes' or 'All > Women > Shoes'"):
        taxonomy.node("Shoes")
    with pytest.raises(InputError, match="not in the taxonomy"):
        taxonomy.node("Women > Boots")


def test_obo_terms_with_one_name_stay_apart(read):
    taxonomy = read("[Term]\nid: A:1\nname: cell\n[Term]\nid: A:2\nname: cell\nis_a: A:1\n")
    assert taxonomy.nodes == ["cell (A:1)", "cell (A:2)"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\nb,c\nc,a\n", "cycle: a -> b -> c -> a"),
        ("a,b\nc,d,e\n", "line 2: expected a child and then its parent"),
        ("colour,group\na,m\nb,m\nm,top\nc,top\n", "line 1: .*may be a header"),
        ("a\nb\n", "no node has a parent"),
        ("", "no nodes"),
        ("a\n    b\n  c\n", "line 3: the indentation"),
        ("a > b\na >  > c\n", "line 2: a name in this path is empty"),
        ("[Term]\nname: x\n", "line 1: a term needs one id"),
        ("dgeneralizes(a, b).\ndgeneralizes(X, c) :- p(X).", "line 2: this is a rule.*--consult"),
        ("dgeneralizes(a, b).\n:- shell(x).", "line 2: this is a directive.*--consult"),
        (":- dynamic(p/1), shell(x).", "line 1: this is a directive"),
        (":- use_module(more).", "loads another file"),
        ("dgeneralizes(a, b).\ndgeneralizes(Rome, b).", "line 2: Rome is a variable"),
        ("dgeneralizes(a, b)\ndgeneralizes(c, b).\n", "line 2: expected a full stop"),
        ("p(a) :-\ndgeneralizes(c, b).\n", "line 1: this is a rule"),
        ("dgeneralizes('a, b).", "line 1: ' is not closed"),
        ("isa(a, b).", "no dgeneralizes"),
    ],
)
def test_errors(read, text, message):
    with pytest.raises(InputError, match=r"t\.txt.*" + message):
        read(text)


def test_a_deep_chain_and_a_suggestion_among_many(read):
    taxonomy = read("".join(f"dgeneralizes(node{i}, node{i + 1}).\n" for i in range(10_000)))
    assert len(taxonomy.ancestors(["node0"])) == 10_001
    with pytest.raises(InputError, match="did you mean 'node4321'"):
        taxonomy.node("nod4321")


def test_pairs_are_checked():
    assert Taxonomy([(2, "even")]) == Taxonomy({"2": "even"})
    with pytest.raises(InputError, match="pairs, not 'ab'"):
        Taxonomy(["ab"])


def test_terms_and_their_lines():
    text = "/* a\n*/ p([+a, -'B', ?, -1, 2.5e1], \"s\", _X, n:k-1).\n\nq. % end"
    signed = [Compound("+", ("a",)), Compound("-", ("B",)), "?", -1, 25.0]
    pair = Compound("-", (Compound(":", ("n", "k")), 1))
    assert list(clauses(text, "t")) == [
        (Compound("p", (signed, String("s"), Variable("_X"), pair)), 2),
        ("q", 4),
    ]


@pytest.mark.parametrize(
    "word", ["it's", "a\\b", "\n\t\0\x7f", "é😀", "", "%. /*", "\\x41\\", '""']
)
def test_quoted_atoms_come_back(word):
    assert next(clauses(f"p({quoted(word)}).", "t")).term == Compound("p", (word,))


def test_escapes():
    assert next(clauses(r"'a''b\x41\\101\\u00e9\s'.", "t")).term == "a'bAAé "
