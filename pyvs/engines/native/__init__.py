"""The engine that needs no Prolog. Each algorithm has a module of its own."""

from pyvs.engines.native import choices, counting, elimination, general
from pyvs.engines.native.find_s import dual_find_s, find_s


class NativeEngine:
    """The `Engine` written in Python. It keeps no state, so threads may share it."""

    name = "python"

    specific = staticmethod(choices.specific)
    members = staticmethod(choices.members)
    general = staticmethod(general.general)
    counts = staticmethod(counting.counts)
    trace = staticmethod(elimination.trace)
    find_s = staticmethod(find_s)
    dual_find_s = staticmethod(dual_find_s)
