"""The parent's end of one child process.

Prolog is kept out of the user's process: there, a bridge can crash on threads, forks and exit,
ignores Ctrl-C, and lets `halt` end Python. Here any of these costs only the child.
"""

import os
import signal
import subprocess
import sys
import threading
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from pyvs.engines.prolog import child
from pyvs.engines.prolog.locate import HOW_TO_INSTALL, LIBRARY, Host
from pyvs.errors import EngineError, PrologError

#: What a worker is for. Users' goals never run where an engine's searches are open.
Role: TypeAlias = Literal["engine", "goals", "clauses"]

_START_SECONDS = 60
_CHUNK = 1 << 16


class Worker:
    """A child that starts at once and answers one request at a time. Hold `lock` to use it."""

    def __init__(self, host: Host, role: Role) -> None:
        self.host, self.role = host, role
        self.lock = threading.Lock()
        #: What to forget at the next request. A finaliser adds to it, and so cannot wait.
        self.dropped: deque[str] = deque()
        #: The spaces that the child holds, and its taxonomies with the nodes that it has of each.
        self.held: dict[str, set[str]] = {}
        self._started = False
        arguments = [host.bridge, host.site, str(Path(host.swipl).parent), role]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-Wignore", child.__file__, *arguments],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if role == "engine" else None,
                cwd=LIBRARY,
                start_new_session=True,  # Ctrl-C at a prompt must not reach an idle child
            )
        except OSError as error:
            raise EngineError(f"no process could be started for Prolog: {error}") from None
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout

    @property
    def ended(self) -> bool:
        """Whether the child can no longer be asked."""
        return self._requests.closed

    def wait_until_ready(self) -> None:
        """Wait for Prolog to load, or raise `EngineError` with the reason why it did not."""
        if self._started:
            return
        said: list[str] = []
        watchdog = threading.Timer(_START_SECONDS, self._kill)
        watchdog.start()
        try:
            reply = self._exchange(b"", said.append)
        finally:
            watchdog.cancel()
        self._started = reply == b"="
        if not self._started:
            self.end()
            reason = _brief(reply[1:].decode() if reply else "".join(said)) or self._fate()
            raise EngineError(
                f"{self.host.bridge} could not start {self.host.swipl} ({reason}); "
                + HOW_TO_INSTALL[self.host.bridge]
            )

    def ask(self, job: str, output: Callable[[str], object] | None = None) -> bytes:
        """The result of a job, a Prolog term on one line. `output` is given what it prints."""
        if self.ended:
            raise EngineError(
                "the Prolog process that held this search has ended, or belongs to the process "
                "that this one was forked from; start the search again"
            )
        said: list[str] = []
        dropped = [self.dropped.popleft() for _ in range(len(self.dropped))]
        for name in dropped:
            self.held.pop(name, None)
        reply = self._exchange(f"[{','.join(dropped)}]-({job})\n".encode(), output or said.append)
        failure = EngineError if self.role == "engine" else PrologError
        if reply is None:
            raise failure(f"Prolog halted: {self._fate()} {_brief(''.join(said))}".strip())
        if not reply.startswith(b"="):
            raise failure(reply[1:].decode().strip())
        return reply[1:]

    def end(self) -> None:
        """Stop the child, and anything that it started."""
        if not self.ended:
            self._kill()
            self._process.wait()
            self._close()

    def end_if_lost(self) -> None:
        """Notice a child that died while it was idle, so that no request is spent on it."""
        if self._started and not self.lock.locked() and self._process.poll() is not None:
            self.end()

    def disown(self) -> None:
        """After a fork, leave the child to the process that started it."""
        self._close()
        self.lock = threading.Lock()  # its holder may not have survived the fork
        self._process.poll()  # a fork has no such child, and so does not warn of it at exit

    def _exchange(self, request: bytes, output: Callable[[str], object]) -> bytes | None:
        """Send a request and read its reply; None if the child ends first."""
        reply = None
        try:
            unsent = memoryview(request)
            with suppress(BrokenPipeError):  # reading will find that the child has ended
                while unsent:
                    unsent = unsent[self._requests.write(unsent) :]
            reply = self._read(output)
        finally:
            if reply is None:  # after Ctrl-C too: nothing else is sure to stop a goal
                self.end()
        return reply

    def _read(self, output: Callable[[str], object]) -> bytes | None:
        decoder = getincrementaldecoder("utf-8")("replace")
        held = mark = b""
        while not mark:
            if not (chunk := self._replies.read(_CHUNK)):
                return None
            printed, mark, held = (held + chunk).partition(child.MARK)
            if not mark and (cut := printed.rfind(child.MARK[:1], -len(child.MARK))) >= 0:
                printed, held = printed[:cut], printed[cut:]  # the mark may have come in part
            if printed:
                output(decoder.decode(printed))
        chunks = [held]
        while child.END not in chunks[-1]:
            chunks.append(self._replies.read(_CHUNK))
            if not chunks[-1]:
                return None
        return b"".join(chunks).partition(child.END)[0]

    def _close(self) -> None:
        self._requests.close()
        self._replies.close()

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
            else:
                self._process.kill()

    def _fate(self) -> str:
        status = self._process.returncode
        return f"exit status {status}" if status >= 0 else f"signal {-status}"


def _brief(said: str) -> str:
    return " ".join(said.split())[:400]
