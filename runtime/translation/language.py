"""One language, as a game is shown in it."""

from collections.abc import Mapping
from functools import cached_property

from ..kernel.sim import Sim
from ..text import Message, Plural, Template, Translation
from ..text.gaps import Pattern, parse
from ..text.inventory import only_of_front_ends, read_by_players
from ..text.message import count_among
from .catalogue import Entry
from .definitions import texts_of_definitions
from .matcher import Match, Matcher

_MOST_KEPT = 20_000
_LONGEST_MATCHED = 10_000
_DEEPEST = 100


def _untranslated(text: str) -> Entry:
    return Entry(str(text), text.plural if isinstance(text, Plural) else None)


class Language:
    """Translates one text at a time.

    `ready` has the translation of each text with no gaps. `recent` has what `Game:Text` lately gave to Lua, which
    spares a search for its template.
    """

    def __init__(self, code: str, entries: dict[str, Entry], sim: Sim, recent: Mapping[str, Message]) -> None:
        self.code, self._sim, self._recent = code, sim, recent
        self._engines = {text: _untranslated(text) for text in read_by_players().values()}
        self._entries = self._engines | entries
        self._searched: dict[str, str] = {}
        self._patterns: dict[str, Pattern] = {}  # the translated templates that have no plural
        self.ready = {
            str(text): self._marked(entry.form(None), text)
            for text, entry in self._entries.items()
            if not entry.has_gaps
        }

    def text(self, text: str) -> str:
        """The translation, or the text itself if there is none."""
        if type(text) is str:
            return self.ready.get(text) or self.composed(text)
        if isinstance(text, Translation):
            return text if text.lang == self.code or text == text.source else self.text(text.source)
        if isinstance(text, Message):
            return self._marked(self._rendered(text), text)
        if isinstance(text, Template):  # its gaps stay, for the host to fill
            entry = self._entries.get(text)
            return self._marked((entry.engines or entry).form(None), text) if entry else text
        return self._marked(self.text(str(text)), text)

    def composed(self, text: str) -> str:
        """For a text that is not `ready`."""
        if message := self._recent.get(text):
            return self._marked(self._rendered(message), text)
        if type(text) is not str:
            return self.text(text)
        if not text or len(text) > _LONGEST_MATCHED:
            return text
        if text not in self._searched:
            if len(self._searched) >= _MOST_KEPT:
                self._searched.clear()
            match = self._matcher.match(text)
            self._searched[text] = self._marked(self._rebuilt(match), text) if match else text
        return self._searched[text]

    def verbatim(self, text: str) -> str:
        """The player's own words, marked so that a later pass leaves them alone."""
        return self._marked(text, text, always=True)

    def is_given_name(self, name: str) -> bool:
        """Whether a mod or the engine gave this name, and not the player."""
        return name in self._engines or name in self._names

    def _marked(self, translated: str, source: str, always: bool = False) -> str:
        if translated == source and not always:
            return source
        marked = Translation(translated)
        marked.lang, marked.source = self.code, source
        return marked

    def _rendered(self, message: Message, depth: int = 0) -> str:
        template, gaps = message.template, message.gaps
        if (pattern := self._patterns.get(template)) is None:
            entry = self._entries.get(template) or _untranslated(template)
            pattern = parse(entry.form(count_among(gaps) if entry.plural else None))
            if entry.forms and not entry.plural:
                self._patterns[template] = pattern
        literals = pattern.literals
        text, place = literals[0], 0
        for name in pattern.names:
            if name not in gaps:  # the catalogue has the same singular with another plural
                return message
            value, place = gaps[name], place + 1
            if isinstance(value, str):
                text += self._gap(value, depth) + literals[place]
            elif ":" in template:
                text = f"{text}{value:{parse(template).formats.get(name, '')}}{literals[place]}"
            else:
                text = f"{text}{value}{literals[place]}"
        return text

    def _gap(self, value: str, depth: int) -> str:
        if self._is_own_name(value):
            return value
        if type(value) is not str or value in self.ready or value not in self._recent:
            return self.text(value)
        # A mod that builds a long text piece by piece nests its templates without bound.
        return self._rendered(self._recent[value], depth + 1) if depth < _DEEPEST else value

    def _rebuilt(self, match: Match) -> str:
        values = {"n": f"{match.count:g}"} if match.count is not None else {}
        for name, value in match.gaps.items():
            if isinstance(value, Match):
                values[name] = self._rebuilt(value)
            else:
                values[name] = value if self._is_own_name(value) else self.ready.get(value, value)
        pattern = parse(match.entry.form(match.count))
        return pattern.fill({name: values.get(name, "") for name in pattern.names})

    def _is_own_name(self, name: str) -> bool:
        return name == self._sim.persons.everyone[0].name and not self.is_given_name(name)

    @cached_property
    def _names(self) -> set[str]:
        return {found.text for found in texts_of_definitions(self._sim.definitions)}

    @cached_property
    def _matcher(self) -> Matcher:
        def is_known(text: str) -> bool:
            return text in self.ready or text in self._names or self._is_own_name(text)

        entries = [entry for entry in self._entries.values() if entry.is_mods or entry.text not in only_of_front_ends()]
        return Matcher(entries, self._engines.__contains__, is_known)
