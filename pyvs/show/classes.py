"""The spaces of several classes as text."""

from pyvs.show import space
from pyvs.space import ClassSpaces


def text(spaces: ClassSpaces) -> str:
    """Each class's space in turn."""
    return "\n\n".join(map(space.text, spaces.values()))
