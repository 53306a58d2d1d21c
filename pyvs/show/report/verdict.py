"""The end of a report: the concept, or the best next question, or the conflict and its repair."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from pyvs import clock
from pyvs.deadline import Deadline
from pyvs.language.table import Table
from pyvs.learners.fits import Advisor, Fits
from pyvs.learners.repair import Repair, repair
from pyvs.show import question, story
from pyvs.show import repair as repair_text
from pyvs.show.report import pieces
from pyvs.show.report.pieces import sentence
from pyvs.show.space import diagnosis, rows_phrase, why_nothing
from pyvs.space import VersionSpace
from pyvs.space.trace import Trace
from pyvs.terminal import counted

_CAUTION = (
    "A space that has not collapsed does not prove the labels right: "
    "it holds only if they are, and if one conjunction can express the concept."
)


def verdict(
    trace: Trace, seconds: float, progress: Callable[[str], None] | None, advisor: Advisor
) -> tuple[str, str]:
    """A heading, and what comes under it. `seconds` is for the searches after a collapse."""
    space = trace.space
    if space.summary.conflict is not None:
        table = replace(trace.table, positive=space.positive)
        deadline = Deadline(seconds)
        with clock.share(1 / 4):
            fits = advisor.fits(space, deadline.left / 4)
        with clock.share(3 / 4):
            mended = repair(table, engine=space.engine, seconds=deadline.left, progress=progress)
        assert isinstance(mended, Repair)
        return "The space has collapsed", "".join(_collapse(space.summary.conflict, fits, mended))
    scene = story.still(space, trace.table)
    if space.status == "converged":
        heading = "The space has converged"
        met = f"S and G have met, so this is the concept: {story.concept(space)} exactly when"
        concept = pieces.hypothesis(scene.specific.members[0], 2000)
        words = [sentence(met), f'<p class="concept">{concept}</p>']
        words += [sentence(why) for why in [why_nothing(space)] if why]
    else:
        heading, words = "The space is still open", [*_question(space), pieces.boundaries(scene)]
    words.append(sentence(_CAUTION, "note"))
    return heading, pieces.beside(pieces.figure(scene), "".join(words))


def _question(space: VersionSpace) -> Iterator[str]:
    best = space.next_question()
    if best is None:
        yield sentence("The hypotheses agree on every instance that the known values make.")
        return
    yield f"<h3>{'The best' if best.best else 'A good'} next question</h3>"
    yield pieces.instance(best.instance)
    yield sentence(question.split(best))


def _collapse(conflict: Table, fits: Fits, mended: Repair) -> Iterator[str]:
    table, dropped, positive = mended.table, mended.dropped, mended.space.positive
    yield f'<div class="halves{"" if pieces.is_large(conflict) else " beside"}"><div>'
    yield "<h3>The conflict</h3>"
    yield pieces.examples(conflict, positive) + sentence(diagnosis(conflict))
    yield from pieces.fits(fits)
    aside = rows_phrase(dropped) if len(dropped) <= 6 else counted(len(dropped), "row")
    yield f"<h3>The repair: set aside {aside}</h3>"
    yield pieces.examples(table.take(np.isin(table.rows, dropped)), positive)
    yield sentence(repair_text.verdict(mended))
    scene = story.still(mended.space, table.take(~np.isin(table.rows, dropped)))
    yield f"</div><div><h3>After the repair, {pieces.size_words(scene.size)}</h3>"
    yield pieces.figure(scene) + pieces.boundaries(scene) + "</div></div>"
