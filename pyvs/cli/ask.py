"""`pyvs ask`."""

from __future__ import annotations

import argparse
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from pyvs import clock, engines
from pyvs.cli import common
from pyvs.cli.next import load_space, note_single_values
from pyvs.errors import InputError
from pyvs.terminal import counted, plain

if TYPE_CHECKING:
    from pyvs.io.models import Json
    from pyvs.language.table import Table
    from pyvs.learners.causes import Inquiry
    from pyvs.space.interview import Interview

EXAMPLE = """pyvs ask --domain size=small,big --domain colour=red,blue
pyvs ask examples/build/builds.csv --run "python examples/build/build.py\""""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_table(parser, optional=True)
    parser.add_argument("--resume", dest="model", metavar="MODEL", help="go on from a saved space")
    parser.add_argument(
        "--run",
        dest="command",
        metavar="COMMAND",
        help="find every cause of this program's failure: exit 0 passes, 125 skips, a crash or "
        "another status fails; it finds the value of `cache size` in $PYVS_CACHE_SIZE",
    )
    parser.add_argument(
        "--repeat",
        metavar="N",
        type=common.whole_number,
        help="believe a pass only after N of them (default: as many as flakiness calls for)",
    )
    parser.add_argument(
        "--questions",
        metavar="N",
        type=common.whole_number,
        default=1000,
        help="the most runs of a program (default: 1000)",
    )
    common.add_seconds(parser, 1, "the time to spend on finding each question")
    common.add_save(parser)
    common.add_notation(parser)
    common.add_engine(parser)
    common.add_json(parser)


def run(args: argparse.Namespace) -> int:
    engines.warm(args.engine)
    if args.repeat is not None and not (args.repeat and args.command is not None):
        raise InputError("--repeat goes with --run, and must be 1 or more")
    if args.save and Path(args.save).is_file() and Path(args.save).stat().st_size:
        raise InputError(
            f"{args.save} may hold earlier answers, which would be lost; go on from them with "
            f"--resume {shlex.quote(args.save)}, and save to another file"
        )
    known = args.data or args.domain or args.order or args.taxonomy
    if args.model and known:
        raise InputError("--resume takes the examples and the domains from the model alone")
    if not (args.model or known):
        raise InputError("give a table, or declare each attribute with --domain COL=a,b,c")
    for name in ("SIGTERM", "SIGHUP"):
        signal.signal(getattr(signal, name, signal.SIGTERM), signal.default_int_handler)
    return _interview(args) if args.command is None else _inquire(args)


class _Keeper:
    """Saves each answer at once, as nothing is sure to run after the terminal is closed."""

    def __init__(self, args: argparse.Namespace, save: Callable[[str], None]) -> None:
        self._args, self._save, self.path = args, save, args.save

    def keep(self, answered: bool) -> None:
        if answered and not self.path:
            self.path = _new_file()
        if self.path:
            self._save(self.path)

    def close(self, finished: bool, go_on: bool) -> None:
        """Say where the answers are. A file that nobody asked for goes once it has done its job."""
        args = self._args
        if self.path and finished and not (args.save or args.model):
            Path(self.path).unlink(missing_ok=True)
        elif self.path:
            self._save(self.path)
            common.note(f"\nThe answers are saved in {self.path}.")
            options = {"--resume": self.path, "--run": args.command, "--repeat": args.repeat}
            words = [str(word) for pair in options.items() if pair[1] for word in pair]
            if go_on:
                common.note(f"To go on: pyvs ask {shlex.join(words)}")


def _new_file() -> str:
    for number in count(1):
        with suppress(FileExistsError):  # made at once, so that two sessions never share it
            Path(name := f"pyvs-answers-{number}.json").touch(exist_ok=False)
            break
    return name


def _table(args: argparse.Namespace) -> Table:
    if not args.model:
        return common.read_table(args, args.engine)
    table = load_space(args.model, args).summary.table
    clock.start()
    return table


def _interview(args: argparse.Namespace) -> int:
    from pyvs.io.models import write_model
    from pyvs.show.space import text
    from pyvs.space import VersionSpace
    from pyvs.space.interview import Interview
    from pyvs.space.saved import summaries_to_json

    if args.data == "-":
        raise InputError("the answers come from standard input, so the table must be a file")
    table = _table(args)
    session = Interview(VersionSpace.fit(table, table.concept(), args.engine), args.seconds)
    common.set_notation(args, table.attributes)
    note_single_values(session.space)

    def save(path: str) -> None:
        body = summaries_to_json([session.space.summary.table])
        write_model(path, "space", {"asked": bool(session.answers or args.model)} | body)

    keeper, status = _Keeper(args, save), 0
    try:
        for _ in _by_user(session):
            keeper.keep(any(answer is not None for _, answer in session.answers))
    except KeyboardInterrupt:
        status = 130
    finally:
        keeper.close(session.space.status == "converged", session.space.status == "open")
    space = session.space
    with clock.share(1 / 3):  # the last question has counted the space, or tried to
        if args.json:
            asked = [{"instance": q.instance, "answer": answer} for q, answer in session.answers]
            common.print_json({"concepts": [space.to_dict(1000, 0)], "questions": asked})
        else:
            common.note("")
            after = f"After {counted(len(session.answers), 'question')}."
            print(text(space, seconds=0), after, sep="\n\n")
    return status


def _by_user(session: Interview) -> Iterator[None]:
    from pyvs.show.space import status

    answers = {"y": True, "yes": True, "n": False, "no": False, "s": None, "skip": None}
    while question := session.question():
        space = session.space
        concept = f"a positive example ({space.target.name} = {space.positive})"
        common.note(f"\nQuestion {len(session.answers) + 1} ({status(space, 0)})\n{question}")
        if clock.interrupted():
            return
        while True:
            common.note(f"Is it {concept}? [y]es [n]o [s]kip [u]ndo [q]uit: ", end="")
            reply = (sys.stdin.readline() or "quit").strip().lower()
            clock.start()
            if reply in ("q", "quit"):
                return
            if reply in answers:
                session.answer(answers[reply])
                break
            if reply not in ("u", "undo"):
                common.note("Type y, n, s, u or q.")
            elif session.undo():
                break
            else:
                common.note("There is nothing to undo.")
        yield


def _inquire(args: argparse.Namespace) -> int:
    inquiry = _inquiry(args)
    keeper, status, outcomes = _Keeper(args, inquiry.save), 0, inquiry.trials.outcomes

    def after_run() -> None:
        clock.start()
        keeper.keep(outcomes[-1] is not None)
        said = {True: "failed", False: "passed", None: "skipped"}[outcomes[-1]]
        common.note(f"run {len(outcomes)}: {said}")

    inquiry.trials.after_run = after_run
    inquiry.search.announce = lambda cause: common.note(f"found: {inquiry.hypothesis(cause)}")
    try:
        inquiry.run()
    except KeyboardInterrupt:
        status = 130
    finally:
        causes = inquiry.causes()
        keeper.close(not causes.stopped, bool(causes.stopped))
    if args.json:
        result = {
            "concepts": [inquiry.space().to_dict(1000)],
            "questions": [{"instance": i, "answer": answer} for i, answer in inquiry.answers()],
            "causes": [cause.to_json() for cause in causes],
        }
        common.print_json(
            result | {n: getattr(causes, n) for n in ("runs", "flaky", "stopped", "notes")}
        )
    else:
        assert inquiry.table.target
        common.note("")
        heading = plain(f"{inquiry.table.target.name} = {inquiry.table.positive}: ")
        print(heading if len(inquiry.table) else "", causes, sep="")
    return status


def _inquiry(args: argparse.Namespace) -> Inquiry:
    from pyvs.io.command import Command, variables
    from pyvs.io.models import read_model
    from pyvs.learners.causes import Inquiry

    options = Command(args.command), args.repeat, args.questions, args.engine

    def restored(_: str, body: Json) -> Inquiry | None:
        return Inquiry.restored(body, *options) if "inquiry" in body else None

    if not (inquiry := read_model(args.model, restored) if args.model else None):
        inquiry = Inquiry(table := _table(args), *options)
        if table.positive is None:
            common.note(f"  label taken for the failure: {inquiry.table.positive}")
    variables(inquiry.table.index)  # so that a clash is refused before anything is saved
    common.set_notation(args, inquiry.table.attributes)
    return inquiry
