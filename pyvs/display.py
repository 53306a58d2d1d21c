"""How results print themselves. This is the one way up from the lower layers to `pyvs.show`."""

from importlib import import_module
from typing import ClassVar


class Displayed:
    """A result that prints as text in a terminal and as HTML in a notebook."""

    #: The module of `pyvs.show` whose `text(result)` describes this class.
    shown_by: ClassVar[str]

    def __str__(self) -> str:
        return str(import_module(f"pyvs.show.{self.shown_by}").text(self))

    def _repr_html_(self) -> str:
        return str(import_module("pyvs.show.notebook").html(self))
