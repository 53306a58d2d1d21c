import re

import nbformat
import pytest
from command_line import EXAMPLES
from nbclient import NotebookClient
from showing import AWKWARD, Page, awkward_rows

import pyvs
from pyvs.show.report.pieces import asset


def test_the_tour_runs_and_its_results_display_themselves():
    tour = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    nbformat.validate(tour)
    code = [cell for cell in tour.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    NotebookClient(tour, timeout=120, resources={"metadata": {"path": EXAMPLES}}).execute()
    outputs = [output for cell in code for output in cell.outputs]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    shown = [Page(o.data["text/html"]) for o in outputs if "text/html" in o.get("data", {})]
    text = "".join(page.text for page in shown)
    for words in ["6 hypotheses fit", "Row 3 is negative", "collapsed", "3 rules", "Decision tree"]:
        assert words in text
    assert not any(page.ids or "script" in page.tags for page in shown)


OPTIONS = {"engine": "python", "positive": "<u>"}


@pytest.mark.parametrize(
    "make",
    [
        lambda rows: pyvs.learn(rows, **OPTIONS),
        lambda rows: pyvs.learn([*rows, {**rows[0], "<i>": "no"}], **OPTIONS),
        lambda rows: pyvs.learn([*rows, {**rows[1], "<i>": "third"}], engine="python"),
        lambda rows: pyvs.learn(rows, **OPTIONS).next_question(),
        lambda rows: pyvs.trace(rows, **OPTIONS),
        lambda rows: pyvs.repair(rows, **OPTIONS),
    ],
    ids=["space", "collapse", "classes", "question", "trace", "repair"],
)
def test_values_show_as_typed(make):
    page = Page(make(awkward_rows())._repr_html_())
    assert all(f"{text} column" in page.text for text in AWKWARD)
    assert not {"script", "u"} & {*page.tags}


@pytest.mark.parametrize("learner", ["learn_rules", "learn_tree"])
@pytest.mark.parametrize("text", AWKWARD)
def test_rules_and_trees_show_values_as_typed(learner, text):
    rows = [{"a": text, "y": "yes"}, {"a": "other", "y": "no"}] * 5
    assert (
        str(pyvs.Hypothesis({"a": text})) in Page(getattr(pyvs, learner)(rows)._repr_html_()).text
    )


def test_the_styles_reach_nothing_else_in_a_notebook():
    sheet = re.sub(r"/\*.*?\*/|\([^()]*\)", "", asset("pieces.css"))
    selectors = [s.strip() for rule in re.findall(r"([^{}]+)\{", sheet) for s in rule.split(",")]
    assert selectors
    assert all(selector.startswith(".pyvs") for selector in selectors)
