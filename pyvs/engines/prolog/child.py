"""The child process that hosts one bridge, and through it SWI-Prolog.

It runs as a script with `python -I -S`, so it imports nothing of pyvs. Each line of its standard
input is a request for `answer/2` in prolog/version_space/bridge.pl. Each reply goes to standard
output between `MARK` and `END`; whatever else appears there is the output of a goal.
"""

from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

TYPE_CHECKING = False  # importing `typing` for this would slow every start
if TYPE_CHECKING:
    from collections.abc import Callable
    from queue import SimpleQueue
    from typing import Any

# UTF-8 never has these two bytes.
MARK = b"\xffpyvs reply\n"
END = b"\xfe"

_MODULE = "version_space_bridge"
_NO_INIT_FILE = ["-f", "none"]


def main(bridge: str, site: str, programs: str, role: str) -> None:
    """Start Prolog, reply once to say so, then answer requests until the parent is gone."""
    requests = _listen()
    sys.path.append(site)
    answer = _start(bridge, programs, role)
    warm = False
    while True:
        request = requests.get()
        if role != "engine" and hasattr(os, "fork"):
            _reply_from_copy(answer, request)
            # Not before the first goal, which may be the only one and need none of it.
            warm = warm or bool(answer("[]-warm"))
        else:
            _reply(answer(request))


def _listen() -> SimpleQueue[str]:
    """Read requests in a thread, which sees the parent go even while Prolog is busy."""
    from _queue import SimpleQueue
    from _thread import start_new_thread

    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a goal that reads finds the end of the file
    requests: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in pipe:
            requests.put(line.decode())
        if hasattr(os, "killpg"):
            os.killpg(os.getpid(), 9)  # with whatever a goal has started
        os._exit(0)

    start_new_thread(listen, ())
    return requests


def _start(bridge: str, programs: str, role: str) -> Callable[[str], bytes]:
    # Complaints about starting belong in the parent's error message, not on the user's terminal.
    terminal = os.dup(2)
    os.dup2(1, 2)
    users = dict(os.environ)
    os.environ["PATH"] = programs + os.pathsep + users.get("PATH", "")  # where bridges seek swipl
    if sys.platform == "win32":
        os.add_dll_directory(programs)
    answer = _janus() if bridge == "janus" else _pyswip()
    for name in os.environ.keys() - users.keys():
        del os.environ[name]
    os.environ.update(users)
    ready = answer(f"[]-start({role})")
    os.dup2(terminal, 2)
    _reply(ready)
    return answer


def _unstarted(package: str, core: str) -> tuple[Any, Any]:
    """A bridge whose `__init__` has yet to run, and its module that calls Prolog's C interface.

    Importing either bridge starts Prolog, and neither takes options for it.
    """
    spec = PathFinder.find_spec(package)
    assert spec
    sys.modules[package] = bridge = module_from_spec(spec)
    return bridge, import_module(f"{package}.{core}")


def _janus() -> Callable[[str], bytes]:
    janus_swi, core = _unstarted("janus_swi", "janus")
    start = core._swipl.initialize
    core._swipl.initialize = lambda *argv: start(*argv, *_NO_INIT_FILE)
    janus_swi.__loader__.exec_module(janus_swi)
    janus_swi.cmd("user", "use_module", "version_space/bridge")
    return lambda request: janus_swi.apply_once(_MODULE, "answer", request).encode()


def _pyswip() -> Callable[[str], bytes]:
    # pyswip's `Prolog.query` takes source text, so its C interface is used to pass a value.
    from ctypes import byref, c_char_p

    pyswip, core = _unstarted("pyswip", "core")
    start = core.PL_initialise
    core.PL_initialise = lambda argc, argv: start(argc + len(_NO_INIT_FILE), argv + _NO_INIT_FILE)
    pyswip.__loader__.exec_module(pyswip)
    list(pyswip.Prolog.query("use_module('version_space/bridge')"))
    predicate = core.PL_predicate(b"answer", 2, _MODULE.encode())

    def answer(request: str) -> bytes:
        frame = core.PL_open_foreign_frame()
        terms, reply = core.PL_new_term_refs(2), c_char_p()
        core.PL_put_chars(terms, core.PL_STRING | core.REP_UTF8, -1, request.encode())
        if not (
            core.PL_call_predicate(None, core.PL_Q_NORMAL, predicate, terms)
            and core.PL_get_chars(terms + 1, byref(reply), core.CVT_STRING | core.REP_UTF8)
        ):
            raise RuntimeError("Prolog gave no reply")
        text = reply.value or b""
        core.PL_discard_foreign_frame(frame)
        return text

    return answer


def _reply(text: bytes) -> None:
    sys.stdout.buffer.write(MARK + text + END)
    sys.stdout.buffer.flush()


def _reply_from_copy(answer: Callable[[str], bytes], request: str) -> None:
    """Answer in a fork, so that nothing a goal does (clauses, flags, operators) outlives it."""
    import signal

    # Prolog's flag `pid` names this process even in the copy, so its signal is passed on.
    copy = 0
    signal.signal(signal.SIGUSR1, lambda number, _: os.kill(copy, number) if copy else None)
    receipt, signature = os.pipe()
    if not (copy := os.fork()):
        _reply(answer(request))
        os.write(signature, b".")
        os._exit(0)
    os.close(signature)
    status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
    copy = 0
    if not os.read(receipt, 1):
        os._exit(status if status >= 0 else 128 - status)
    os.close(receipt)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BaseException as error:
        print(f"{type(error).__name__}: {error}", flush=True)
    os._exit(1)  # both bridges can crash in an orderly exit
