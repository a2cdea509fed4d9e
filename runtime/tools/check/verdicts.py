"""A cache of the calls that were found sound.

Most calls differ from an earlier one only in their prose, as `Game:Narrate("...")` does. Skipping them halves the time.
"""

import re
from collections.abc import Collection

_LITERAL = re.compile(rb'(["0-9](?:(?<=")[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?<!")[0-9]*))')
_CONFUSING = re.compile(rb"['\[]|--")  # other quotes, keys in brackets and comments, which the split misreads
Form = tuple[int | bytes, ...]


def _split(code: bytes) -> tuple[Form, list[bytes]]:
    """The count of quotes keeps a number from standing in for a string."""
    pieces = _LITERAL.split(code)
    return (code.count(b'"'), *pieces[::2]), pieces


class Verdicts:
    """Remembers sound code by its form, which is the code without its strings and numbers.

    For each form it keeps the ids and numbers that were sound at each place. Any prose is taken to be sound.
    """

    def __init__(self) -> None:
        self._forms: dict[Form, dict[int, set[bytes]]] = {}

    def is_sound(self, code: bytes) -> bool:
        form, pieces = _split(code)
        places = self._forms.get(form)
        if places is None or b'""' in pieces:
            return False
        for place, values in places.items():  # noqa: SIM110 (a generator would cost as much as the rest)
            if pieces[place] not in values:
                return False
        return True

    def remember(self, code: bytes, telling: Collection[str]) -> None:
        """The code is sound. Any of its strings but the `telling` ones might as well be other text."""
        form, pieces = _split(code)
        if _CONFUSING.search(b"".join(pieces[::2])):
            return
        places = self._forms.setdefault(form, {})
        for place in range(1, len(pieces), 2):
            value = pieces[place]
            if place in places or not value.startswith(b'"') or value[1:-1].decode() in telling:
                places.setdefault(place, set()).add(value)
