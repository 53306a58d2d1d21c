"""Double quotes, with JSON's escapes, for a user's text where it would read as notation."""

import json
import re
from functools import lru_cache

_ALWAYS = r"""^$|^\s|\s$|^[?*]$|(?<!\w)"|[;{}∧]|(?:^|\s)(?i:and|&&?)(?:\s|$)"""
_COMMA = r"(?<!\d),|,(?!\d)"  # that of 1,200 parts nothing, outside brackets
#: What cannot stand bare: after `=`, as a name or a bound, and between brackets.
VALUE = re.compile(f"{_ALWAYS}|{_COMMA}")
NAME = re.compile(rf"{_ALWAYS}|{_COMMA}|[<>=≤≥≠∈∉]|^[\[(⟨〈〈‹]|(?:^|\s)(?i:is|in|not)(?:\s|$)")
MEMBER = re.compile(f"{_ALWAYS}|,")
CELL = re.compile(rf"{_ALWAYS}|[,<>\[\]⟨⟩〈〉〈〉‹›]|^\(|^[∅⊥]$|^[-+]?∞$")

_QUOTED = re.compile(r'(?<!\w)"(?:[^"\\]|\\.)*"')
_HIDDEN = re.compile("\0([0-9a-f]*)\0")


@lru_cache(1 << 12, typed=True)  # a listing has the same few names again and again
def quoted(value: object, awkward: re.Pattern[str] = VALUE) -> str:
    """A text as it is or, if it is awkward, in quotes.

    >>> print(quoted("rock"), quoted("rock and roll"))
    rock "rock and roll"
    """
    text = str(value)
    if text.isprintable() and not awkward.search(text):
        return text
    escaped = (c if c.isprintable() and c not in '"\\' else json.dumps(c)[1:-1] for c in text)
    return f'"{"".join(escaped)}"'.replace("\x7f", "\\u007f")


def hidden(text: str) -> str:
    """A text with what it quotes made opaque, so that it can be taken apart by its punctuation."""
    opaque = text.replace("\0", "\ufffd")
    return _QUOTED.sub(
        lambda found: f"\0{found[0].encode('utf-16', 'surrogatepass').hex()}\0", opaque
    )


def revealed(text: str) -> str:
    """The inverse of `hidden`."""
    return _HIDDEN.sub(
        lambda found: bytes.fromhex(found[1]).decode("utf-16", "surrogatepass"), text
    )


def unquoted(word: str) -> str:
    """What a word of a hidden text stands for."""
    text = revealed(word := word.strip())
    try:
        return str(json.loads(text, strict=False)) if _HIDDEN.fullmatch(word) else text
    except ValueError:  # a backslash that escapes nothing
        return text[1:-1]
