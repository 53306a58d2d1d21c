import random
import re
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest
from command_line import EXAMPLES
from showing import AWKWARD, SVG, awkward_rows, binary, haussler, texts

import pyvs
from pyvs.cli import main
from pyvs.show import story
from pyvs.show.diagram import diagram, order, taxonomy

NUMBERS = {"taxonomies": {"number": EXAMPLES / "numbers.pl"}}


def learn(data, **options):
    return pyvs.learn(data, engine="python", **options)


def boxes(picture):
    """Each box's lines of text, with its rectangle."""
    groups = ElementTree.fromstring(picture).iter(f"{SVG}g")
    return {
        tuple(text.text for text in group.findall(f"{SVG}text")): group.find(f"{SVG}rect")
        for group in groups
        if len(group.findall(f"{SVG}rect")) == 1
    }


def test_enjoysport_is_the_figure_in_the_book():
    picture = diagram(learn(EXAMPLES / "enjoysport.csv"))
    drawn = boxes(picture)
    sky, air, wind = "sky = Sunny", "airtemp = Warm", "wind = Strong"
    levels = [[(sky,), (air,)], [(sky, air), (sky, wind), (air, wind)], [(sky, air, wind)]]
    tops = [{drawn[lines].get("y") for lines in level} for level in levels]
    assert [len(level) for level in tops] == [1, 1, 1]
    assert all(float(*upper) < float(*lower) for upper, lower in pairwise(tops))
    assert picture.count("<path") == 7
    # S and G differ in shape and by name, and not in colour alone.
    assert drawn[sky,].get("rx") is None
    assert float(drawn[sky, air, wind].get("rx")) > 10
    assert {"G", "S"} <= {*texts(picture)}


def test_the_readme_has_the_diagram_that_the_command_draws(tmp_path):
    assert main(["report", str(EXAMPLES / "enjoysport.csv"), "-o", str(tmp_path / "e.svg")]) == 0
    saved = (EXAMPLES.parent / "docs/images/enjoysport.svg").read_text("utf-8")
    assert sorted(texts((tmp_path / "e.svg").read_text("utf-8"))) == sorted(texts(saved))


def random_space(seed):
    """A small space over a graph and a range, with the truth of which node is under which."""
    rng = random.Random(seed)
    nodes = [f"n{i}" for i in range(7)]
    pairs = [(nodes[i], rng.choice(nodes[: i + 1])) for i in range(2)]
    pairs += [(nodes[i], rng.choice(nodes[:i])) for i in range(2, 7) for _ in range(2)]
    over = {node: {node} for node in nodes}
    for specific, general in pairs:
        over[specific] |= over[general]
    rows = [
        {"node": rng.choice(nodes[3:]), "x": rng.randrange(3), "y": label}
        for label in rng.choice([["yes", "no"], ["yes", "yes", "no"], ["yes"], ["no"]])
    ]
    options = {"taxonomies": {"node": pyvs.Taxonomy(pairs)}, "positive": "yes"}
    domains = {"y": ["yes", "no"]} | ({"x": range(3)} if seed % 2 else {})
    return learn(rows, domains=domains, ignore=[] if seed % 2 else ["x"], **options), over


@pytest.mark.parametrize("seed", range(40))
def test_edges_join_the_hypotheses_with_nothing_between_them(seed):
    space, over = random_space(seed)
    hypotheses = list(space.hypotheses())

    def extension(h):  # None is a value that only the top covers
        nodes = [n for n in over if h["node"] in over[n]] if "node" in h else [*over, None]
        numbers = [x for x in range(3) if "x" not in h or h["x"].holds(x)]
        return set() if h is pyvs.NOTHING else set(product(nodes, numbers))

    sets = list(map(extension, hypotheses))
    expected = {
        (i, j)
        for (i, upper), (j, lower) in product(enumerate(sets), repeat=2)
        if lower < upper and not any(lower < other < upper for other in sets)
    }
    assert set(order.hasse_edges(order.above(hypotheses, space.attributes))) == expected
    assert texts(diagram(space))


@pytest.mark.parametrize("seed", range(40))
def test_the_surviving_nodes_are_those_that_some_hypothesis_uses(seed):
    space, _ = random_space(seed)
    attribute = space.attributes[0]
    used = {
        h.get("node", attribute.taxonomy.top) for h in space.hypotheses() if h is not pyvs.NOTHING
    }
    undecided = len(space.attributes) > 1 and space.specific == [pyvs.NOTHING]
    assert taxonomy.surviving(story.still(space), attribute) == (None if undecided else used)


def test_a_taxonomy_marks_its_examples_and_its_boundaries():
    picture = diagram(pyvs.trace(EXAMPLES / "numbers.csv", engine="python", **NUMBERS))
    solid = [lines[0] for lines, box in boxes(picture).items() if not box.get("stroke-dasharray")]
    assert solid == ["positive_integers", "G", "integers_above_1", "S"]
    assert sorted(re.findall("<title>(positive|negative)<", picture)) == [
        "negative",
        *["positive"] * 2,
    ]


def test_a_large_taxonomy_shows_the_part_that_matters():
    nodes = pyvs.Taxonomy((f"n{i}", f"n{(i - 1) // 2}") for i in range(1, 20_000))
    rows = [{"n": f"n{i}", "y": y} for i, y in [(8191, "yes"), (8200, "yes"), (16000, "no")]]
    lines = texts(diagram(learn(rows, taxonomies={"n": nodes})))
    assert {"n8191", "n8200", "n16000", "n1", "n511", "S", "G"} <= {*lines}
    assert any(line.startswith("18 of 20,000 nodes are drawn") for line in lines)


def test_two_numbers_are_also_drawn_as_rectangles():
    picture = diagram(pyvs.trace(EXAMPLES / "rectangles.csv", engine="python", numeric=["x", "y"]))
    assert {"infinitely many hypotheses lie between", "2 < x < 9"} <= {*texts(picture)}
    root = ElementTree.fromstring(picture)
    points = [(float(c.get("cx")), float(c.get("cy"))) for c in root.iter(f"{SVG}circle")]
    outlines = [
        r for r in root.iter(f"{SVG}rect") if r.get("fill") == "#e9f0fd" and not r.get("rx")
    ]
    assert len(outlines) == 2
    for outline in outlines:
        x, y, wide, high = (float(outline.get(key)) for key in ["x", "y", "width", "height"])
        inside = [x + 1 < a < x + wide - 1 and y + 1 < b < y + high - 1 for a, b in points]
        assert inside == [True] * 3 + [False] * 5


@pytest.mark.parametrize(
    "numbers", [[0, 0], [1e-300, 2e-300], [-1e308, 1e308], [5e-324, 0], [1e15, 1e15 + 1]]
)
def test_any_numbers_can_be_plotted(numbers):
    rows = [{"a": n, "b": i, "y": "no" if i else "yes"} for i, n in enumerate(numbers)]
    assert not re.search(r"\b(nan|inf)\b", diagram(learn(rows, numeric=["a", "b"])))


def test_a_large_space_counts_what_lies_between():
    assert f"{3**4 - 2**4 - 1} hypotheses lie between" in texts(diagram(learn(haussler(4))))
    picture = diagram(learn(haussler(100)))
    assert {"more exist", "5.2×10⁴⁷ hypotheses, with S and G"} <= {*texts(picture)}
    assert len(picture) < 10_000


def test_a_collapse_a_repair_and_many_classes():
    path = EXAMPLES / "economy_car.csv"
    assert "rows 3, 5 and 7 conflict" in texts(diagram(learn(path)))
    assert "S = G" in texts(diagram(pyvs.repair(path)))
    spaces = learn([{"a": f"v{i}", "y": f"c{i}"} for i in range(15)] * 2)
    assert {"y = c11", "12 of 15 classes are drawn."} <= {*texts(diagram(spaces))}
    with pytest.raises(pyvs.InputError, match="a RuleSet has no diagram"):
        diagram(pyvs.learn_rules(path))


@pytest.mark.parametrize("text", AWKWARD)
def test_values_show_as_typed(text):
    rows = [{f"{text}:": text, "y": text}, {f"{text}:": "other", "y": "no"}]
    assert str(pyvs.Hypothesis({f"{text}:": text})) in texts(diagram(learn(rows, positive=text)))
    assert texts(diagram(pyvs.learn_tree(rows))).count(text) == 2
    nodes = {f"{text}:": pyvs.Taxonomy([(text, "all"), ("other", "all")])}
    assert text in texts(diagram(learn(rows, positive=text, taxonomies=nodes)))


def test_text_that_xml_forbids_leaves_the_picture_well_formed():
    rows = [{"a": "x\x01\uffff\nz", "y": "yes"}, {"a": "other", "y": "no"}]
    assert r'a = "x\u0001\uffff\nz"' in texts(diagram(learn(rows)))


def test_pictures_have_nothing_to_clash():
    picture = diagram(learn(awkward_rows(), positive="<u>"))
    for element in ElementTree.fromstring(picture).iter():
        assert element.tag != f"{SVG}style"
        assert not {"id", "class"} & set(element.attrib)


def test_the_tree_command_draws_the_tree(tmp_path):
    data, path = str(EXAMPLES / "profit.csv"), tmp_path / "tree.svg"
    assert main(["tree", data, "--svg", str(path)]) == 0
    drawn = [lines for lines in texts(path.read_text("utf-8")) if "row" not in lines]
    assert " ".join(drawn) == "age old down mid competition yes down no up new up"
    assert "10 rows, gain 0.600" in texts(path.read_text("utf-8"))


def test_a_large_tree_accounts_for_every_leaf():
    rng = random.Random(0)
    rows = [[rng.randrange(4) for _ in range(8)] for _ in range(2000)]
    tree = pyvs.learn_tree(binary(rows, [rng.random() < 0.5 for _ in rows]))
    note, *lines = texts(diagram(tree))
    drawn, total = re.match(r"(\d+) of ([\d,]+) leaves are drawn", note).groups()
    folded = re.findall(r"([\d,]+) leaves", "\n".join(lines))
    assert total == f"{tree.leaves:,}"
    assert int(drawn) + sum(int(n.replace(",", "")) for n in folded) == tree.leaves
    assert len(lines) < 200


def test_a_test_with_many_branches_shows_the_largest():
    tree = pyvs.learn_tree(binary([[i] for i in range(50)] * 2, [i % 2 for i in range(100)]))
    assert "38 more branches" in texts(diagram(tree))


@pytest.mark.parametrize("length", [8, 300])
def test_long_values_that_differ_in_the_middle_get_different_labels(length):
    def label(word):
        rows = [{"a": f"{'so ' * length}{word}{' on' * length}", "y": "yes"}, {"a": "b", "y": "no"}]
        return " ".join(texts(diagram(learn(rows))))

    assert label("most") != label("none")
    assert ("so most on" in label("most")) == (length == 8)


def test_dashes_of_shared_sides_fall_in_the_same_places():
    svg = diagram(learn(EXAMPLES / "rectangles.csv", numeric=["x", "y"]))
    sides = re.findall(r'd="M(\d+),(\d+)([HV])\d+"[^>]*dashoffset="(\d+)"', svg)
    assert len(sides) == 8
    assert all(offset == (x if way == "H" else y) for x, y, way, offset in sides)
