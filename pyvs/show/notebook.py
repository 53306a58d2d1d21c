"""Results as HTML for Jupyter. There is no script, as a notebook may refuse to run one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from pyvs.show import diagram, question, rules, story, view
from pyvs.show.diagram.drawing import escaped
from pyvs.show.report import pieces
from pyvs.show.report.pieces import sentence, value
from pyvs.show.space import diagnosis, status, why_nothing
from pyvs.show.tree import title as tree_title
from pyvs.space import joining
from pyvs.terminal import counted

if TYPE_CHECKING:
    from pyvs.display import Displayed
    from pyvs.language.table import Table
    from pyvs.learners.rules import RuleSet
    from pyvs.learners.tree import Tree
    from pyvs.space import ClassSpaces, VersionSpace
    from pyvs.space.questions import Question
    from pyvs.space.trace import Trace

#: How many steps of a trace are shown, how many rules, and how many lines of text.
_STEPS, _RULES, _LINES = 15, 100, 200
#: The seconds to spend on finding what would fit after a collapse.
_ADVISING = 1.0


def html(result: Displayed) -> str:
    """A result as a card of its own, which reads the same in a light or a dark theme."""
    views: dict[str | None, Any] = {
        "space": _space,
        "classes": _classes,
        "trace": _trace,
        "question": _question,
        "rules": _rules,
        "tree": _tree,
    }
    body = "".join(views.get(view(result), _text)(result))
    # MathJax would take the text between two prices for a formula.
    kinds = "pyvs cell tex2jax_ignore mathjax_ignore"
    return f'<div class="{kinds}"><style>{pieces.asset("pieces.css")}</style>{body}</div>'


def _text(result: Displayed) -> Iterator[str]:
    lines = str(result).split("\n")
    yield "<pre>" + "\n".join(map(escaped, lines[:_LINES])) + "</pre>"
    if len(lines) > _LINES:
        yield _rest(len(lines) - _LINES, "line")


def _rest(number: int, noun: str) -> str:
    return sentence(f"Not shown: {counted(number, 'more ' + noun)}; print() gives them.", "note")


def _title(subject: str, detail: str) -> str:
    return f'<b>{value(subject)}</b>: <span class="size">{escaped(detail)}</span>'


def _folded(summary: str, body: str, unfolded: bool = False) -> str:
    return f"<details{' open' * unfolded}><summary>{summary}</summary>{body}</details>"


def _space(space: VersionSpace) -> Iterator[str]:
    yield f"<p>{_title(story.concept(space), status(space))}</p>{_contents(space)}"


def _contents(space: VersionSpace, rows: Table | None = None) -> str:
    if (conflict := space.summary.conflict) is not None:
        from pyvs.learners.fits import Advisor

        rows = joining.in_one([space.examples]) if rows is None and space.examples else rows
        fits = () if rows is None else pieces.fits(Advisor([rows]).fits(space, _ADVISING))
        shown = pieces.examples(conflict, space.positive), sentence(diagnosis(conflict)), *fits
        return "".join(shown)
    scene = story.still(space)
    why = why_nothing(space)
    words = pieces.boundaries(scene) + (why and sentence(why))
    return pieces.beside(pieces.figure(scene, responsive=False), words)


def _classes(spaces: ClassSpaces) -> Iterator[str]:
    for i, space in enumerate(islice(spaces.values(), diagram.CLASSES)):
        yield _folded(_title(story.concept(space), status(space)), _contents(space), i == 0)
    if (left := len(spaces) - diagram.CLASSES) > 0:
        yield sentence(f"Not shown: {left:,} more; spaces[label] gives any class.", "note")


def _trace(trace: Trace) -> Iterator[str]:
    yield f"<p><b>Candidate elimination for {value(story.concept(trace.space))}</b></p>"
    for scene in story.scenes(trace, _STEPS):
        if step := scene.step:
            body = pieces.step_body(scene, step, responsive=False)
            yield _folded(pieces.step_heading(scene, step), body, bool(scene.changes))
    yield from (sentence(words, "note") for words in story.omissions(trace, _STEPS))
    title = _title("After every row", status(trace.space))
    yield _folded(title, _contents(trace.space, trace.table), True)


def _question(asked: Question) -> Iterator[str]:
    yield "" if asked.row is None else sentence(f"Row {asked.row} of the pool:")
    yield pieces.instance(asked.instance) + sentence(question.split(asked))


def _rules(ruleset: RuleSet) -> Iterator[str]:
    rows = [
        f"<tr><th>{number}</th><td>{pieces.hypothesis(rule.hypothesis)}</td>"
        f"<td>{value(rule.label)}</td><td>{rule.covers:,}</td><td>{rule.errors:,}</td></tr>"
        for number, rule in enumerate(ruleset.rules[:_RULES], 1)
    ]
    rows.append(f"<tr><th>else</th><td></td><td colspan=3>{value(ruleset.default)}</td></tr>")
    yield f"<p>{_title(*rules.title(ruleset))}</p>"
    yield pieces.grid(["rule", "if", "then", "covers", "errors"], rows)
    if len(ruleset.rules) > _RULES:
        yield _rest(len(ruleset.rules) - _RULES, "rule")
    if ruleset.risks:
        header, *figures = rules.risk_cells(ruleset)
        rows = [
            f"<tr><td>{pieces.hypothesis(risk.hypothesis)}</td>"
            + "".join(f"<td>{value(str(cell))}</td>" for cell in cells)
            + "</tr>"
            for risk, cells in zip(ruleset.risks, figures, strict=True)
        ]
        yield sentence(rules.RISKS) + pieces.grid(["if", *map(str, header)], rows)
    yield sentence(f"{rules.found(ruleset)} {rules.verdict(ruleset)}".strip())


def _tree(tree: Tree) -> Iterator[str]:
    yield f"<p>{_title(*tree_title(tree))}</p>"
    yield f'<div class="scroll">{diagram.diagram(tree)}</div>'
    if len(tree) <= _LINES:
        yield _folded("As text", "".join(_text(tree)))
