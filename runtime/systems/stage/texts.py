"""`Game:Text`: a mod's own templates."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ...errors import CallError
from ...kernel.api import Api, static
from ...kernel.sim import Sim
from ...schema.codec import unpack, whole
from ...text import Message, Plural, Template, suggestion
from ...text.gaps import Pattern, parse
from ...text.message import count_among

_MOST_RECENT = 5000
NOT_A_TEMPLATE = Template("Game:Text: 'text' must be a text, or a list of two: the singular and the plural.")
BAD_BRACE = Template("Game:Text: a gap is a name in braces, such as {{name}}. For a brace itself, write it twice.")
NO_VALUE = Template("Game:Text: the gap '{name}' has no value.{hint}")
BAD_VALUE = Template("Game:Text: the gap '{name}' must be a text, a number or a person.")
NOT_GAPS = Template("Game:Text: 'gaps' must be a table of values by name.")
NO_COUNT = Template("Game:Text: a plural needs a number, as the gap 'n'.")


class Texts:
    """Fills templates in the source language. While another language is shown, `recent` keeps how each was made."""

    def __init__(self, sim: Sim) -> None:
        self.recent: dict[str, Message] = {}
        self.is_kept = False

    def fill(self, text: object, given: Mapping[str, Any]) -> str:
        if isinstance(text, str):
            template, patterns, names = _prepared(text)
        elif isinstance(text, list) and len(text) in (1, 2) and all(isinstance(form, str) for form in text):
            template, patterns, names = _prepared(*text)
        else:
            raise CallError(NOT_A_TEMPLATE)
        gaps, pattern = {name: _value(name, given) for name in names}, patterns[0]
        if len(patterns) == 2:
            if "n" in given:
                gaps["n"] = _value("n", given)
            if (count := count_among(gaps)) is None:
                raise CallError(NO_COUNT)
            pattern = patterns[count != 1]
        message = Message(filled := pattern.fill(gaps))
        message.template, message.gaps = template, gaps
        if self.is_kept and filled not in gaps.values():  # else it would lead back to itself
            if len(self.recent) >= _MOST_RECENT:
                self.recent.clear()
            self.recent[filled] = message
        return message


@static
def game_text(api: Api, text: Any, gaps: Any = None) -> str:
    """Text with gaps, which can be translated whole: `Game:Text("Hello, {name}.", { name = n })`.

    With a singular and a plural, `{ "{n} coin", "{n} coins" }`, the gap `n` chooses by each language's own rule.
    """
    given = unpack(gaps) or {}
    if not isinstance(given, Mapping):
        raise CallError(NOT_GAPS)
    return api.sim.system(Texts).fill(unpack(text), given)


@lru_cache(maxsize=4096)
def _prepared(*forms: str) -> tuple[Template, list[Pattern], list[str]]:
    """The names of the gaps are in the order of the text, since the first number among them may be the count."""
    patterns = [*map(parse, forms)]
    if not all(pattern.is_sound and not pattern.formats for pattern in patterns):
        raise CallError(BAD_BRACE())
    names = [name for pattern in reversed(patterns) for name in pattern.names]
    return Plural(*forms) if len(forms) == 2 else Template(forms[0]), patterns, names


def _value(name: str, given: Mapping[str, Any]) -> object:
    value = given.get(name)
    if type(value) is str or type(value) is int:
        return value
    if value is None:
        raise CallError(NO_VALUE(name=name, hint=suggestion(name, map(str, given))))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise CallError(BAD_VALUE(name=name))
    return whole(float(f"{value:.14g}")) if isinstance(value, float) else value  # as many digits as Lua shows
