"""Version spaces, on any engine."""

from pyvs.space.classes import ClassSpaces
from pyvs.space.version_space import VersionSpace

__all__ = ["ClassSpaces", "VersionSpace"]
