"""A state to start from, as a few facts set outright: `explore` makes them, and `run --given` takes them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote, unquote

import msgspec

from ..errors import CallError
from ..game.game import Game
from ..game.inspector import Inspector
from ..kernel.facts import Fact
from ..kernel.persons import PLAYER, STAND_IN
from ..schema.codec import Packed
from ..text import suggestion
from . import messages as say

_SOMEONE = "Actor"


Given = Mapping[Fact, Any]
NO_WAITING = Fact("waiting")


class Facts:
    """Reads and sets facts. Setting one tells nobody, bar the handlers of the time that `day` and `hour` let pass."""

    def __init__(self, game: Game) -> None:
        self._sim = Inspector(game).sim
        self.kinds = dict(sorted(self._sim.facts.items(), key=lambda item: item[1].order))

    def get(self, fact: Fact) -> Any:
        return self.kinds[fact.kind].get(fact)

    def set(self, given: Given) -> None:
        """A scene that is queued meanwhile is dropped."""
        sim, queued = self._sim, self._sim.scenes.queued
        for fact in sorted(given, key=lambda fact: (self.kinds[fact.kind].order, fact)):
            self.kinds[fact.kind].set(fact, given[fact])
        sim.events.queue.clear()
        sim.output.take()
        for cue in sim.scenes.queued[0 if NO_WAITING in given else len(queued) :]:
            sim.scenes.dequeue(cue)

    def parse(self, words: Iterable[str]) -> Given:
        """From the form `KIND[:ID][@OWNER]=VALUE`, whose value is JSON or a bare word."""
        given = {}
        for word in words:
            name, equals, text = word.partition("=")
            name, _, owner = name.partition("@")
            kind, _, id = name.partition(":")
            if not equals or kind not in self.kinds:
                raise CallError(
                    say.BAD_GIVEN(word=word, kinds=", ".join(self.kinds), hint=suggestion(kind, self.kinds))
                )
            try:
                value = msgspec.convert(json_or_word(text), self.kinds[kind].values)
                value = Packed.of(value) if kind == "variable" and value is not None else value
            except (ValueError, TypeError, msgspec.ValidationError) as error:
                raise CallError(say.BAD_GIVEN_VALUE(word=word, cause=error)) from None
            given[Fact(kind, unquote(id), STAND_IN if owner == _SOMEONE else unquote(owner) or PLAYER)] = value
        return given


def start_from(game: Game, words: Iterable[str]) -> None:
    facts, inspector = Facts(game), Inspector(game)
    given = facts.parse(words)
    inspector.set_scenes_aside()
    inspector.change(lambda: facts.set(given))


def words_for(given: Given) -> list[str]:
    """What `Facts.parse` reads. It is all printable ASCII, whatever a mod calls its things."""
    words = []
    for (kind, id, owner), value in sorted(given.items(), key=lambda item: item[0]):
        name = f"{kind}:{quote(id, safe='/:')}" if id else kind
        if owner != PLAYER:
            name += "@" + (_SOMEONE if owner == STAND_IN else "%41ctor" if owner == _SOMEONE else quote(owner))
        value = value.tagged() if type(value) is Packed else value
        words.append(f"{name}={json.dumps(value, separators=(',', ':'))}".replace("\x7f", "\\u007f"))
    return words


def json_or_word(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text
