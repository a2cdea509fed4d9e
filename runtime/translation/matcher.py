"""Finds the template that a finished text was made from.

A message that has been through Lua or a save is a plain string. Nothing is kept beside it, since that would cost a
game in the source language time, and make its saves larger. So its template is found again from its words.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msgspec import Struct

from ..text.gaps import Pattern, parse
from .catalogue import Entry

_NUMBER = re.compile(r"[-+]?\d[\d,]*(\.\d+)?(e[-+]?\d+)?")
_KEY = 4  # characters at one end of a template, by which it is looked up
_MOST_TRIES = 300  # ways to cut one text up, its gaps included
_DEEPEST = 8
_MOST_SPACES = 4  # in a text that "{a} {b}" is tried on, as that template can cut a sentence at every word
# The letters that a template needs before its gaps may hold anything at all. With fewer, as in "{name} ({band})",
# each gap must hold a number or a known text. The engine fills gaps with little else, so it is held to more.
_TELLING, _TELLING_OF_ENGINE = 3, 12


class Match(Struct, frozen=True):
    """`explained` counts the characters that are the template's own, or numbers, or known texts."""

    entry: Entry
    gaps: "dict[str, str | Match]"
    count: float | None
    explained: int


class _Form(Struct, frozen=True):
    entry: Entry
    pattern: Pattern
    count: int | None  # what the form itself says of the count
    longest: str
    letters: int
    is_telling: bool


class Matcher:
    """The templates of a language, indexed by their first or last words."""

    def __init__(self, entries: Iterable[Entry], is_engines: Callable[[str], bool], is_known: Callable[[str], bool]):
        self._is_known, self._tries = is_known, 0
        self._inner: dict[str, Match | None] = {}  # what the gaps of the present text came to
        self._by_start: dict[str, list[_Form]] = {}
        self._by_end: dict[str, list[_Form]] = {}
        self._others: list[_Form] = []
        self._whole: dict[str, _Form] = {}  # forms with no gap, such as "some coins"
        for entry in entries:
            if entry.has_gaps:
                for text, count in [(entry.text, 1), (entry.plural, 2)] if entry.plural else [(entry.text, None)]:
                    self._add(entry, parse(text), count, _TELLING_OF_ENGINE if is_engines(entry.text) else _TELLING)

    def _add(self, entry: Entry, pattern: Pattern, count: int | None, telling: int) -> None:
        literals = pattern.literals
        letters = sum(1 if letter.isascii() else 2 for letter in "".join(literals) if letter.isalpha())
        form = _Form(entry, pattern, count, max(literals, key=len), letters, letters >= telling)
        if not pattern.names:
            self._whole[literals[0]] = form
        elif len(literals[0]) >= _KEY:
            self._by_start.setdefault(literals[0][:_KEY], []).append(form)
        elif len(literals[-1]) >= _KEY:
            self._by_end.setdefault(literals[-1][-_KEY:], []).append(form)
        elif form.longest:
            self._others.append(form)

    def match(self, text: str) -> Match | None:
        self._tries, self._inner = _MOST_TRIES, {}
        return self._best(text, 0)

    def _best(self, text: str, depth: int) -> Match | None:
        if whole := self._whole.get(text):
            return Match(whole.entry, {}, whole.count, len(text))
        forms = [*self._by_start.get(text[:_KEY], ()), *self._by_end.get(text[-_KEY:], ()), *self._others]
        is_pair = text.count(" ") < _MOST_SPACES
        forms = [form for form in forms if form.longest in text and (is_pair or form.longest != " ")]
        best: Match | None = None
        forms.sort(key=lambda form: (-form.letters, len(form.pattern.names)))  # the most particular first
        for form in forms:
            literals = form.pattern.literals
            if not (text.startswith(literals[0]) and text.endswith(literals[-1])):
                continue
            for values in islice(self._cuts(text, literals, 1, len(literals[0])), _MOST_TRIES):
                found = self._judged(form, values, depth)
                if not found or not (form.is_telling or found.explained == len(text)):
                    continue
                if found.explained == len(text):
                    return found
                best = found if best is None or found.explained > best.explained else best
        return best

    def _nested(self, value: str, depth: int) -> Match | None:
        if value not in self._inner and depth <= _DEEPEST and self._tries > 0:
            self._tries -= 1
            self._inner[value] = self._best(value, depth)
        return self._inner.get(value)

    def _cuts(self, text: str, literals: tuple[str, ...], place: int, start: int) -> Iterator[tuple[str, ...]]:
        """Each way to give values to the gaps from this one on."""
        end = len(text) - len(literals[-1])
        if place == len(literals) - 1:
            if start <= end:
                yield (text[start:end],)
            return
        at = text.find(literals[place], start, end)
        while at >= 0 and self._tries > 0:
            self._tries -= 1
            for rest in self._cuts(text, literals, place + 1, at + len(literals[place])):
                yield text[start:at], *rest
            at = text.find(literals[place], at + 1, end)

    def _judged(self, form: _Form, values: tuple[str, ...], depth: int) -> Match | None:
        written = dict(zip(form.pattern.names, values, strict=True))
        if len(written) < len(values) and tuple(map(written.get, form.pattern.names)) != values:
            return None  # one gap stands twice, with two values
        gaps: dict[str, str | Match] = dict(written)
        explained, numbers = sum(map(len, form.pattern.literals)), {}
        for name, value in written.items():
            if _NUMBER.fullmatch(value):
                explained, numbers[name] = explained + len(value), float(value.replace(",", ""))
            elif self._is_known(value):
                explained += len(value)
            elif inner := self._nested(value, depth + 1):
                explained, gaps[name] = explained + inner.explained, inner
            elif not form.is_telling:
                return None
        if form.count is None:
            return Match(form.entry, gaps, None, explained)
        count = numbers.get("n", next(iter(numbers.values()), None))
        if count is None and "n" in written:
            return None
        if form.count == 1 and "n" not in written:  # "a coin" says its count without a gap
            count = 1
        return Match(form.entry, gaps, form.count if count is None else count, explained)
