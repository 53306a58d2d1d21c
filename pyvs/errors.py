"""The errors that pyvs raises on purpose. The command line shows each without a traceback."""


class PyvsError(Exception):
    """The base of every error that pyvs raises on purpose."""


class InputError(PyvsError, ValueError):
    """Data, a taxonomy, a model file or an option cannot be used as given."""


class LimitError(InputError):
    """The input is past a limit that the manual states."""


class CollapsedError(PyvsError, ValueError):
    """A verdict or a question was asked of a version space that holds no hypothesis."""


class EngineError(PyvsError, RuntimeError):
    """The engine that was asked for is not available, or stopped working."""


class PrologError(PyvsError, RuntimeError):
    """A Prolog goal or a consulted file raised an error, overflowed or halted."""


class OutOfTime(PyvsError, TimeoutError):
    """A search passed its time budget."""
