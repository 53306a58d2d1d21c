"""The causes of a failure as text."""

from pyvs.learners.causes import Causes
from pyvs.show.space import hypothesis_lines
from pyvs.terminal import counted, paragraph


def text(causes: Causes) -> str:
    """The causes, what was done to confirm them, and what was left."""
    found = counted(len(causes), "cause") if causes else "no cause"
    title = f"{found}{' so far' if causes.stopped else ''}, after {counted(causes.runs, 'run')}"
    lines = [title, "", *hypothesis_lines(causes)]
    sentences = list(causes.notes)
    if causes.stopped:
        sentences.insert(0, f"The search did not finish, as {causes.stopped}.")
    if any(causes):
        sentences.insert(0, "Each was seen to fail, and to pass without any one of its conditions.")
    lines += [""] * bool(causes) + [line for words in sentences for line in paragraph(words)]
    return "\n".join(lines)
