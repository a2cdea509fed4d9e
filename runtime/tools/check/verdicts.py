"""Most calls differ from one that was found sound only in their prose. Passing those over halves a check's time."""

import re
from collections.abc import Collection

_LITERAL = re.compile(rb'(["0-9](?:(?<=")[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?<!")[0-9]*))')
Form = tuple[int | bytes, ...]


def _split(code: bytes) -> tuple[Form, list[bytes]]:
    """The count of quotes keeps a number from standing in for a string."""
    pieces = _LITERAL.split(code)
    return (code.count(b'"'), *pieces[::2]), pieces


class Verdicts:
    """A form is code without its strings and numbers. For each, the values that were sound at the places that count."""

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
        if re.search(
            rb"['\[]|--", b"".join(pieces[::2])
        ):  # other quotes, keys in brackets and comments confuse the split
            return
        places = self._forms.setdefault(form, {})
        for place in range(1, len(pieces), 2):
            value = pieces[place]
            if place in places or not value.startswith(b'"') or value[1:-1].decode() in telling:
                places.setdefault(place, set()).add(value)
