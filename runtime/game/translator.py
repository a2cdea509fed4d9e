"""Translates what a game gives its host. Inside the game all text stays in the source language."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

from msgspec.structs import replace

from ..errors import Problem
from ..kernel.output import Choice, Line, Narrate, Option, Say
from ..kernel.persons import PLAYER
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
        self._ready, self._composed = language.ready.get, language.composed
        self._source: Step | None = None
        self._shown = director.last

    @cached_property
    def is_rtl(self) -> bool:
        return codes.describe(self.code).rtl

    def any(self, value: T, is_read: bool = True) -> T:
        """A host's function that a mod calls gets the source, since what it does with it is part of the game."""
        return value if self._director.busy or self._vm.running else translated(value, self._text, is_read)

    def step(self, step: Step) -> Step:
        """The same object for the same step, since hosts tell by that whether `last` is new."""
        if step is self._source:
            return self._shown
        ready, composed, choice = self._ready, self._composed, step.choice
        output: list[Line] = []
        for line in step.output:
            if type(line) is Say and line.person != PLAYER:
                who, text = ready(line.who) or composed(line.who), ready(line.text) or composed(line.text)
                output.append(Say(who, line.mood, text, line.person, line.tags))
            elif type(line) is Narrate:
                output.append(Narrate(ready(line.text) or composed(line.text), line.tags))
            else:
                output.append(self.line(line))
        if choice and choice.options:
            options = []
            for option in choice.options:
                text = ready(option.text) or composed(option.text)
                options.append(Option(option.n, option.id, text, option.why and self._text(option.why)))
            choice = Choice(options)
        elif choice:
            choice = translated(choice, self._text)
        self._source, self._shown = step, Step(output, choice, step.ok, step.why and self._text(step.why))
        return self._shown

    def line(self, line: Any) -> Any:
        language = self._language
        if type(line) is Typed:
            return Typed(language.verbatim(line.text))
        if type(line) is Say and line.person == PLAYER and not language.is_given_name(line.who):
            line = replace(line, who=language.verbatim(line.who))
        return translated(line, self._text)

    def answer(self, answer: str) -> str:
        """What the player means. A default that they send back as it was shown is the default."""
        choice = self._director.choice
        if choice and choice.default and str(answer).strip() == self._text(choice.default):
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
