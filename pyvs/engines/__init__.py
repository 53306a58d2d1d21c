"""Engines find boundaries and counts: in SWI-Prolog, through janus or pyswip, or in Python."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from pyvs.errors import EngineError, InputError

if TYPE_CHECKING:
    from pyvs.engines.protocol import Engine

NAMES = ("auto", "prolog", "janus", "pyswip", "python")


def get(name: str = "auto") -> Engine:
    """An engine that works. `prolog` is janus, else pyswip; `auto` is Prolog, else Python.

    Raises `EngineError`, saying what to install, if the one asked for cannot be had.
    """
    check_name(name)
    if name != "python":
        from pyvs.engines.prolog import engine, pool

        try:
            return engine.PrologEngine(pool.working_host(name, "engine"))
        except EngineError:
            if name != "auto":
                raise
    from pyvs.engines.native import NativeEngine

    return NativeEngine()


def available() -> list[str]:
    """The names of the engines that work here, in the order in which `auto` tries them."""
    warm("janus")
    warm("pyswip")
    names = []
    for name in ("janus", "pyswip", "python"):
        with suppress(EngineError):
            names.append(get(name).name)
    return names


def warm(name: str = "auto") -> None:
    """Start an engine without waiting for it, so that Prolog loads while the data is read."""
    if name != "python":
        from pyvs.engines.prolog import pool

        pool.warm(name)


def check_name(name: str) -> None:
    """Refuse a name that is no engine's."""
    if name not in NAMES:
        raise InputError(f"{name!r} is not an engine; choose from {', '.join(NAMES)}")
