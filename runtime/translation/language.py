"""One language, as a game is shown in it."""

from collections.abc import Callable, Mapping
from functools import cached_property

from ..kernel.sim import Sim
from ..text import Message, Plural, Template, Translation
from ..text.gaps import parse
from ..text.inventory import read_by_players
from ..text.message import count_among
from .catalogue import Entry
from .definitions import texts_of_definitions
from .matcher import Match, Matcher

_MOST_KEPT = 20_000
_LONGEST_MATCHED = 10_000


def entry_for(text: str) -> Entry:
    """An entry with no translation."""
    return Entry(str(text), text.plural if isinstance(text, Plural) else None)


class Language:
    """Translates one text at a time. `recent` has what `Game:Text` lately gave to Lua, which spares a search."""

    def __init__(self, code: str, entries: dict[str, Entry], sim: Sim, recent: Mapping[str, Message]) -> None:
        self.code, self._sim, self._recent = code, sim, recent
        self._engines = {text: entry_for(text) for text in read_by_players().values()}
        self._entries = self._engines | entries
        self._done: dict[str, str] = {}

    def text(self, text: str) -> str:
        """The translation, or the text itself if there is none."""
        if type(text) is str:
            return self._done.get(text) or self._plain(text)
        if isinstance(text, Translation):
            return text if text.lang == self.code or text == text.source else self.text(text.source)
        if isinstance(text, Message):
            return self._marked(self._rendered(text), text)
        if isinstance(text, Template):
            return self._marked(self._entries[text].form(None), text) if text in self._entries else text
        return self._marked(self.text(str(text)), text)

    def _plain(self, text: str) -> str:
        entry = self._entries.get(text)
        if (message := self._recent.get(text)) and (message.template in self._entries or not entry):
            return self._marked(self._rendered(message), text)
        if entry and not (entry.is_template and (entry.plural or "{{" in text or "}}" in text)):
            translated = entry.form(None)
        else:
            match = self._matcher.match(text) if len(text) <= _LONGEST_MATCHED else None
            translated = self._rebuilt(match) if match else text
        if len(self._done) >= _MOST_KEPT:
            self._done.clear()
        done = self._done[text] = self._marked(translated, text)
        return done

    def _marked(self, translated: str, source: str) -> str:
        return source if translated == source else self._stamped(translated, source)

    def verbatim(self, text: str) -> str:
        """The player's own words, marked so that a later pass leaves them alone."""
        return self._stamped(text, text)

    def _stamped(self, translated: str, source: str) -> str:
        marked = Translation(translated)
        marked.lang, marked.source = self.code, source
        return marked

    def _rendered(self, message: Message) -> str:
        template, gaps = message.template, message.gaps
        entry, formats = self._entries.get(template) or entry_for(template), parse(template).formats
        values = {
            # A value that is the whole text, as in "{name}", would lead back here.
            name: (value if value == message else self._gap(value))
            if isinstance(value, str)
            else format(value, formats.get(name, ""))
            for name, value in gaps.items()
        }
        return self._filled(entry, count_among(gaps) if entry.plural else None, values, lambda: message)

    def _rebuilt(self, match: Match) -> str:
        values = {
            name: self._rebuilt(value) if isinstance(value, Match) else self._gap(value, is_searched=False)
            for name, value in match.gaps.items()
        }
        if match.count is not None:
            values.setdefault("n", f"{match.count:g}")
        source = Entry(match.entry.text, match.entry.plural)
        return self._filled(match.entry, match.count, values, lambda: _loosely(source.form(match.count), values))

    def _gap(self, value: str, is_searched: bool = True) -> str:
        if self.is_own_name(value) or not (is_searched or value in self._entries):
            return value
        return self.text(value)

    @staticmethod
    def _filled(entry: Entry, count: float | None, values: Mapping[str, str], otherwise: Callable[[], str]) -> str:
        try:
            return parse(entry.form(count)).fill(values)
        except KeyError:  # the catalogue has the text with another plural, or a gap was given no value
            return otherwise()

    def is_own_name(self, name: str) -> bool:
        """Whether it is a name that the player took in play, which is the same in every language."""
        return name == self._sim.persons.everyone[0].name and name not in self._names and name not in self._engines

    @cached_property
    def _names(self) -> set[str]:
        return {found.text for found in texts_of_definitions(self._sim.definitions)}

    @cached_property
    def _matcher(self) -> Matcher:
        def is_known(text: str) -> bool:
            return text in self._entries or text in self._names or self.is_own_name(text)

        return Matcher(self._entries.values(), self._engines.__contains__, is_known)


def _loosely(template: str, values: Mapping[str, str]) -> str:
    pattern = parse(template)
    return pattern.fill({name: values.get(name, "") for name in pattern.names})
