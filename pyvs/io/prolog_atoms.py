"""Users' text as Prolog atoms, so that no value is ever read as source."""

import re

_BARE = re.compile(r"[a-z][a-zA-Z0-9_]*")
_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\t": "\\t"}

# As the operand of an operator, these read as atoms only in quotes.
_OPERATORS = re.compile(
    "as|discontiguous|div|divmod|dynamic|initialization|is|meta_predicate|mod|module_transparent"
    "|multifile|public|rdiv|rem|table|tdiv|thread_initialization|thread_local|tnot|volatile|xor"
)


def quoted(text: str) -> str:
    r"""The atom whose name is this text, in quotes only where it needs them.

    >>> print(quoted("sunny"), quoted("007"), quoted("it's"), quoted("a\nb"))
    sunny '007' 'it\'s' 'a\nb'
    """
    if _BARE.fullmatch(text) and not _OPERATORS.fullmatch(text):
        return text
    return "'" + "".join(map(_escaped, text)) + "'"


def _escaped(char: str) -> str:
    return _ESCAPES.get(char) or (char if char.isprintable() else f"\\x{ord(char):x}\\")
