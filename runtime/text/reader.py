"""The language of a terminal's reader, for the words that the command line puts around a game's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_translate: ContextVar[Callable[[str], str] | None] = ContextVar("translate", default=None)


@contextmanager
def reading_with(translate: Callable[[str], str]) -> Iterator[None]:
    token = _translate.set(translate)
    try:
        yield
    finally:
        _translate.reset(token)


def for_reader(text: str) -> str:
    translate = _translate.get()
    return translate(text) if translate else text
