"""What was learned from a task."""

from dataclasses import asdict, dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Induction:
    """The answers about a task. Clauses and examples are Prolog text.

    `str` of it is a Prolog file: the program, with everything else in comments.
    """

    #: Of the space of single clauses: `open`, `converged` or `collapsed`. If time ran out it
    #: may be `consistent` (one clause fits, and perhaps others) or `unknown`.
    status: str
    #: The shortest clause that fits or, if none does, the smallest program. Empty if none is known.
    program: list[str]
    #: The program's literals, heads included.
    size: int | None
    #: Whether the program is proved smallest.
    optimal: bool
    #: Whether the search for a program ended in time.
    finished: bool
    #: Members of G, the shortest first, and whether they are all.
    general: list[str]
    general_complete: bool
    #: The reduced least general generalisation of the positives, if it was worked out.
    lgg: str | None
    #: Examples that no one clause fits, none of them spare: each `pos(...)` or `neg(...)`.
    conflict: list[str] | None
    #: Why: `contradiction`, `head`, `indistinguishable` or `bounds`.
    reason: str | None
    #: The bounds that must be raised for a clause to fit the conflict, and to what.
    fits_with: dict[str, int] | None
    #: For each new example, `positive`, `negative`, `unknown`, or None if it was not judged.
    verdicts: dict[str, str | None]
    #: The new example whose label would teach the most.
    question: str | None
    positives: int
    negatives: int
    #: `max_body` and `max_vars`, which is None if there is no bound.
    bounds: dict[str, int | None]
    #: The modes, if they were worked out from the facts, and the settings that were passed over.
    assumed: list[str]
    passed_over: list[str]

    @classmethod
    def from_fields(cls, fields: dict[str, Any], assumed: list[str], passed: list[str]) -> Self:
        """From the fields of prolog/version_space/bridge/clauses.pl."""
        program = fields.get("program", [])
        finished = fields["finished"] == "true"
        names = ("max_body", "max_vars")
        pairs = zip(names, fields["bounds"], strict=True)
        bounds = {name: None if most == "inf" else most for name, most in pairs}
        positives, examples = fields["examples"]
        reason, *wider = fields.get("reason", [None])
        raised = zip(names, wider, strict=False)
        return cls(
            status=fields["status"],
            program=[text for text, _ in program],
            size=sum(size for _, size in program) or None,
            optimal=finished and bool(program),
            finished=finished,
            general=fields.get("general", []),
            general_complete=fields["status"] == "collapsed"
            or fields.get("general_complete") == "true",
            lgg=fields.get("lgg"),
            conflict=fields.get("conflict"),
            reason=reason,
            fits_with={name: n for name, n in raised if n not in ("inf", bounds[name])} or None,
            verdicts=dict.fromkeys(fields["pool"]) | dict(fields.get("verdicts", [])),
            question=fields.get("question"),
            positives=positives,
            negatives=examples - positives,
            bounds=bounds,
            assumed=assumed,
            passed_over=passed,
        )

    def to_dict(self) -> dict[str, Any]:
        """As `pyvs induce --json` writes it."""
        answer = asdict(self)
        unwanted = () if self.status == "collapsed" else ("conflict", "reason", "fits_with")
        for key in unwanted + (() if self.verdicts else ("verdicts", "question")):
            del answer[key]
        return answer

    def __str__(self) -> str:
        from pyvs.induction.text import text

        return text(self)
