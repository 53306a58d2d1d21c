"""SWI-Prolog in a child process, through janus or pyswip: an engine, and a way to run goals."""

from pyvs.engines.prolog.goals import query

__all__ = ["query"]
