"""Text that stays data: a template and the values for its gaps."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Self


class Template(str):
    """Text that the engine says, with named gaps. Call it to fill them; one with no gaps is used as it is."""

    __slots__ = ()

    def __call__(self, **gaps: object) -> str:
        message = Message(self.format_map(gaps))
        message.template, message.gaps = self, gaps
        return message


class Plural(Template):
    """A template whose wording follows a count: the gap `n`, or else the first gap that is a number."""

    __slots__ = ("plural",)
    plural: str

    def __new__(cls, singular: str, plural: str = "") -> Self:
        template = super().__new__(cls, singular)
        template.plural = plural or singular
        return template

    def __call__(self, **gaps: object) -> str:
        message = Message((self if count_among(gaps) == 1 else self.plural).format_map(gaps))
        message.template, message.gaps = self, gaps
        return message


class Message(str):
    """A filled template. As a string it is the source language, and it can be rendered in another.

    To tell one reason from another, compare `template` by identity, never the words.
    """

    __slots__ = ("gaps", "template")
    template: Template
    gaps: dict[str, object]


class Translation(str):
    """Text in the reader's language, `lang`. It keeps its `source`, so that it is never translated twice over."""

    __slots__ = ("lang", "source")
    lang: str
    source: str


LIST = Template("{first}, {second}")


def listed(items: Iterable[str]) -> str:
    """The items with commas between them, such that each can still be translated."""
    items = list(items)
    if len(items) > 2:  # halving keeps the nesting shallow
        items = [listed(items[: len(items) // 2]), listed(items[len(items) // 2 :])]
    return reduce(lambda first, second: LIST(first=first, second=second), items) if items else ""


def count_among(gaps: Mapping[str, object]) -> float | None:
    """The number that chooses a plural form."""
    values = (gaps.get("n"), *gaps.values())
    return next((value for value in values if isinstance(value, int | float) and not isinstance(value, bool)), None)


def templates(*texts: str) -> tuple[Template, ...]:
    return tuple(map(Template, texts))
