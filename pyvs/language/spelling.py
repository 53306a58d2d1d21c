"""When two spellings are one value."""

import re
import unicodedata
from collections.abc import Iterable

_SHORT_WORDS = frozenset({"no", "ja", "si", "sí", "ok", "on", "up", "in", "y", "n"})
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")


def fold(text: str) -> str:
    """The form that spellings of one word share."""
    return unicodedata.normalize("NFC", text.strip().casefold())


def case_may_matter(folded: str) -> bool:
    """Whether a word is a short code, such as `aa` or `aabb`, and so may differ from `Aa`."""
    short = sum(map(str.isalpha, folded)) <= 2 and folded not in _SHORT_WORDS
    return short or _GENOTYPE.fullmatch(folded) is not None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of an error message that suggests the nearest names, if any is near."""
    from difflib import get_close_matches

    by_fold = {fold(other): other for other in known}
    near = [repr(by_fold[match]) for match in get_close_matches(fold(name), by_fold, n=3)]
    return f"; did you mean {' or '.join(near)}?" if near else ""
