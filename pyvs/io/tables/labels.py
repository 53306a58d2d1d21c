"""Which label is the positive one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from pyvs.errors import InputError
from pyvs.io.tables.cells import spell
from pyvs.language.forms import without_zero_fraction
from pyvs.language.kinds import Nominal
from pyvs.language.spelling import fold, listing

#: Names that mark a column as the target, the likeliest first.
TARGET_NAMES = ("class", "label", "target")

#: Positive and negative labels. A table with only one label gets the first pair that has it.
_PAIRS = """
    yes/no true/false 1/0 +/- positive/negative sí/no ja/nee si/no sì/no ja/nein oui/non sim/não
    positivo/negativo pos/neg y/n t/f 1/-1 +1/-1 +/− +/– +/— 1/−1 +1/−1 +1/–1 p/n +ve/-ve +ve/−ve
    +ve/–ve 是/否 ya/tidak tak/nie да/нет evet/hayır ja/nej ja/nei ano/ne はい/いいえ wahr/falsch
    vrai/faux verdadero/falso
"""
PAIRS = [tuple(pair.split("/")) for pair in _PAIRS.split()]


def evident_pair(labels: Iterable[str]) -> tuple[str, ...] | None:
    """The positive and the negative label, folded, if these labels are all of one pair."""
    folded = set(map(fold, labels))
    if not folded or folded == {"p"}:  # alone, it may as well be one of p, q and r
        return None
    return next((pair for pair in PAIRS if folded.issubset(pair)), None)


def evident(target: Nominal) -> tuple[Nominal, str | None]:
    """The target and its positive label. If that is evident, both of its pair are declared."""
    pair, labels = evident_pair(target.values), target.values
    if not pair or len(set(map(fold, labels))) < len(labels):
        return target, None
    if len(labels) == 2 or not target.declared:
        seen = labels[0]  # a label that is not seen gets the case of the other
        style = str.upper if seen.isupper() else str.capitalize if seen.istitle() else str.lower
        both = replace(target, declared=False, case="fold").including(map(style, pair))
        target = replace(both, declared=True)
    return target, next((label for label in target.values if fold(label) == pair[0]), None)


def meant(target: Nominal, wanted: object) -> str:
    """The class that the user means."""
    word = spell(wanted)
    loose = replace(target, case="fold")
    for spelling in word, without_zero_fraction(word):
        if spelling in target.values:
            return spelling
        alike = sum(fold(label) == fold(spelling) for label in target.values)
        if alike < 2 and (code := loose.find(spelling)) is not None:
            return target.values[code]
    raise InputError(
        f"no label in {target.name} is {word!r}; its labels are {listing(target.values, 20)}"
    )
