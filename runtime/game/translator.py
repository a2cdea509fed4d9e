"""Translates what a game gives its host. Inside the game all text stays in the source language."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

from msgspec.structs import replace

from ..errors import Problem
from ..kernel.output import Choice, Line, Option, Say
from ..systems.stage.texts import Texts
from ..text import Translation
from ..translation import codes
from ..translation import messages as say
from ..translation.catalogue import merged
from ..translation.fields import is_text, translated
from ..translation.language import Language
from .director import Director, Step
from .engine import Engine
from .transcript import Typed

T = TypeVar("T")
_MOST_KEPT = 20_000


def translator_for(engine: Engine, director: Director, lang: str) -> "Translator | None":
    """None if the language has no catalogue, which is worth a warning unless it is English."""
    sim, code, problems = engine.sim, codes.normal(lang), list[Problem]()
    files = codes.catalogue_files(sim.definitions)
    if code == codes.PSEUDO:
        from ..translation.pseudo import pseudo_entries

        entries = pseudo_entries(sim)
    elif code and any(codes.language_of(file) in codes.fallbacks(code) for file in files):
        entries = merged(files, code, problems)
    else:
        if code is None or codes.fallbacks(code)[0] != codes.ENGLISH:
            why = say.NO_CATALOGUE(lang=code, offered=", ".join(codes.offered(sim.definitions)))
            sim.reports.warn("no-language", why if code else say.NOT_A_LANGUAGE(lang=lang[:60]))
        return None
    sim.reports.problems += filter(sim.reports.is_new, problems)
    texts = sim.system(Texts)
    texts.is_kept = True
    return Translator(Language(code, entries, sim, texts.recent), engine, director)


class Translator:
    """One game in one language. Steps have a path of their own, as they are most of what a game gives."""

    def __init__(self, language: Language, engine: Engine, director: Director) -> None:
        self.code, self._language, self._text = language.code, language, language.text
        self._vm, self._director = engine.vm, director
        self._lines: dict[str, tuple[Line, Line]] = {}  # by their text: a line, and its translation
        self._options: dict[Option, Option] = {}
        self._last: tuple[Step, Step] | None = None

    @cached_property
    def is_rtl(self) -> bool:
        return codes.describe(self.code).rtl

    def any(self, value: T, is_read: bool = True) -> T:
        """A host's function that a mod calls gets the source, since what it does with it is part of the game."""
        return value if self._director.busy or self._vm.running else translated(value, self._text, is_read)

    def run(self, *args: Any) -> Step:
        """Like `Director.step`."""
        return self.step(self._director.step(*args))

    def step(self, step: Step) -> Step:
        """The same object for the same step, since hosts tell by that whether `last` is new."""
        if self._last and self._last[0] is step:
            return self._last[1]
        lines, output = self._lines, []
        for line in step.output:
            known = lines.get(line.text)
            output.append(known[1] if known and known[0] == line else self.line(line))
        shown = Step(output, step.choice and self._choice(step.choice), step.ok, step.why and self._text(step.why))
        self._last = step, shown
        return shown

    def line(self, line: Any) -> Any:
        if type(line) is Typed:
            return Typed(self._language.verbatim(line.text))
        shown = translated(line, self._text)
        if type(line) is Say and self._language.is_own_name(line.who):
            shown = replace(shown, who=self._language.verbatim(line.who))
        if len(self._lines) >= _MOST_KEPT:
            self._lines.clear()
        self._lines[line.text] = line, shown
        return shown

    def _choice(self, choice: Choice) -> Choice:
        if choice.prompt is not None:
            return translated(choice, self._text)
        known = self._options
        return Choice([known.get(option) or self._option(option) for option in choice.options])

    def _option(self, option: Option) -> Option:
        if len(self._options) >= _MOST_KEPT:
            self._options.clear()
        shown = self._options[option] = translated(option, self._text)
        return shown

    def answer(self, answer: int | str) -> int | str:
        """What the player means. A default that they send back as it was shown is the default."""
        choice = self._director.choice
        if choice and choice.default and isinstance(answer, str) and answer.strip() == self._text(choice.default):
            return ""
        return answer.source if isinstance(answer, Translation) else answer


class TranslatedTable:
    """Stands for a twin, or for the views, and translates what their functions give."""

    def __init__(self, table: object, translator: Translator) -> None:
        self._table, self._translator = table, translator

    def __dir__(self) -> list[str]:
        return dir(self._table)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._table, name)
        declaration = getattr(member, "declaration", None)
        if not callable(member) or (declaration and declaration.returns in (Any, dict[str, Any])):
            return member  # a mod's own data is no text
        function: Callable[..., Any] = member
        translate, is_read = self._translator.any, is_text(name) or name == "scores"

        @wraps(function)
        def call(*args: Any, **named: Any) -> Any:
            return translate(function(*args, **named), is_read)

        vars(self)[name] = call
        return call
