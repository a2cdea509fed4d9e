"""Finds the known word that a misspelt one was meant to be."""

from collections.abc import Iterable
from itertools import islice

from .message import Template

DID_YOU_MEAN = Template(" Did you mean '{near}'?")
_MOST_COMPARED = 20_000


def _is_slip(word: str, known: str) -> bool:
    if len(word) != len(known):
        return False
    return sorted(word) == sorted(known) or (len(word) > 2 and sum(map(str.__ne__, word, known)) == 1)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A question that names the nearest known word, or nothing if none is near. It never names the word itself."""
    from rapidfuzz import fuzz, process

    others = list(islice(known, _MOST_COMPARED))
    while word in others:
        others.remove(word)
    word = word[:200]
    best = process.extractOne(word, others, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=70)
    near = best[0] if best else None
    if near is None and len(word) < 5:  # a wrong letter, or two swapped, is too much of so short a word
        near = next((other for other in others if _is_slip(word.casefold(), other.casefold())), None)
    return "" if near is None else DID_YOU_MEAN(near=near)
