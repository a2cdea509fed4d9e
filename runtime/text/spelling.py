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
    """A question that names the nearest known word, or nothing if none is near."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in islice(known, _MOST_COMPARED)}
    near = get_close_matches(word[:200].casefold(), by_folded, n=1, cutoff=0.7)
    if not near and len(word) < 5:  # a wrong letter, or two swapped, is too much of so short a word
        near = [known for known in by_folded if _is_slip(word.casefold(), known)]
    return DID_YOU_MEAN(near=by_folded[near[0]]) if near else ""
