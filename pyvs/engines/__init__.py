"""Engines find boundaries and counts: in SWI-Prolog, through janus or pyswip, or in Python."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyvs.errors import EngineError

if TYPE_CHECKING:
    from pyvs.engines.protocol import Engine


def get(name: str = "auto") -> Engine:
    """The engine `janus`, `pyswip` or `python`; `prolog` and `auto` take the first that works."""
    if name not in ("auto", "python"):
        raise EngineError(f"{name} is not built yet")
    from pyvs.engines.native import NativeEngine

    return NativeEngine()


def available() -> list[str]:
    """The engines that work here, best first."""
    return ["python"]


def warm(name: str = "auto") -> None:
    """Start an engine without waiting for it, so that it is ready once the data is read."""
