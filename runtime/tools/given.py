"""A state to start from, as a few facts set outright: `explore` makes them, and `run --given` takes them."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import quote, unquote

import msgspec
from msgspec import Meta

from ..core.clock import DAY, minutes_in
from ..core.plain import Packed, whole
from ..core.roll import PLAYER, STAND_IN, Person
from ..core.shapes import Count, Ordinal
from ..errors import CallError
from ..game.game import Game
from ..knowledge.tree import Score
from ..sentences import suggestion
from ..sentences import trying as say
from ..world import flags
from ..world.places import Lid

FLAGS = {
    "seen": (flags.SEEN, "thing"),
    "familiar": (flags.FAMILIAR, "thing"),
    "examined": (flags.EXAMINED, "thing"),
    "aware": (flags.AWARE, "supposition"),
    "established": (flags.ESTABLISHED, "fact"),
}
LIDS = {"open": Lid(True, False), "closed": Lid(False, False), "locked": Lid(False, True)}
_SOMEONE = "Actor"


class Fact(NamedTuple):
    """`owner` is a person's id; for `variable` and `luck`, a mod's."""

    kind: str
    id: str = ""
    owner: str = PLAYER


Given = Mapping[Fact, Any]
NO_WAITING = Fact("waiting")


class Kind(NamedTuple):
    values: Any
    get: Callable[[Fact], Any]
    set: Callable[[Fact, Any], object]


class Facts:
    """Reads and sets facts. Setting one tells nobody, bar the handlers of the time that `day` and `hour` let pass."""

    def __init__(self, game: Game) -> None:
        self._game, self._sim, self._systems = game, game.engine.sim, game.engine.systems
        self._scores, self._world = self._systems.knowledge.scores, self._systems.world
        sim, stats, held = self._sim, self._systems.stats, self._systems.qualifications
        who, attempts = self._who, self._world.attempts
        growth, subject = self._systems.growth, self._systems.growth.subjects.require
        # In the order in which they are set.
        self.kinds = {
            "waiting": Kind(bool, lambda _: False, lambda *_: None),
            "hour": Kind(Annotated[float, Meta(ge=0, lt=24)], lambda _: whole(sim.clock.hour), self._set_hour),
            "day": Kind(Count, lambda _: sim.clock.day, self._set_day),
            "job": Kind(tuple[str, Ordinal] | None, self._job, self._set_job),
            "shifts": Kind(Count, self._shifts, self._set_shifts),
            "knowledge": Kind(Score, lambda it: self._scores.score(who(it), self._node(it)), self._set_score),
            "stat": Kind(
                float,
                lambda it: whole(stats.get(who(it), stats.stat(it.id))),
                lambda it, value: stats.set(who(it), stats.stat(it.id), value, silently=True),
            ),
            "qualification": Kind(
                bool, lambda it: held.has(who(it), it.id), lambda it, on: held.set(who(it), it.id, on, silently=True)
            ),
            **{name: Kind(bool, self._flag, self._set_flag) for name in FLAGS},
            "place": Kind(str | None, self._place, lambda it, to: self._world.move(it.id, to)),
            "lid": Kind(Literal["open", "closed", "locked"], self._lid, self._set_lid),
            "attempts": Kind(
                Count, lambda it: attempts.get(self._attempt(it), 0), lambda it, n: attempts.put(self._attempt(it), n)
            ),
            "guild": Kind(Count, lambda it: growth.guilds.tier(it.id, who(it)), self._set_tier),
            "influence": Kind(
                bool,
                lambda it: growth.affinity.is_under(who(it), it.id),
                lambda it, on: on and growth.affinity.influence(who(it), it.id, silently=True),
            ),
            "potential": Kind(
                float,
                lambda it: whole(growth.potential.of(who(it), subject(it.id))),
                lambda it, value: growth.potential.boost(who(it), subject(it.id), value - self.get(it)),
            ),
            "variable": Kind(Any, partial(self._as_mod, sim.variables.get), partial(self._as_mod, sim.variables.set)),
            "luck": Kind(Count, lambda _: None, lambda it, seed: sim.chance.reseed(it.owner, seed)),
        }
        self._places = {name: place for place, name in enumerate(self.kinds)}

    def get(self, fact: Fact) -> Any:
        return self.kinds[fact.kind].get(fact)

    def set(self, given: Given) -> None:
        sim = self._sim
        for fact in sorted(given, key=lambda fact: (self._places[fact.kind], fact)):
            self.kinds[fact.kind].set(fact, given[fact])
        sim.events.queue.clear()
        sim.output.take()
        while cue := sim.scenes.upcoming():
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
                value = msgspec.convert(_json_or_word(text), self.kinds[kind].values)
                value = Packed.of(value) if kind == "variable" and value is not None else value
            except (ValueError, TypeError, msgspec.ValidationError) as error:
                raise CallError(say.BAD_GIVEN_VALUE(word=word, cause=error)) from None
            given[Fact(kind, unquote(id), STAND_IN if owner == _SOMEONE else unquote(owner) or PLAYER)] = value
        return given

    def _who(self, fact: Fact) -> Person:
        return self._sim.roll.resolve(fact.owner)

    def _set_day(self, _: Fact, day: int) -> None:
        self._sim.clock.advance(max(0, day - self._sim.clock.day) * DAY)

    def _set_hour(self, _: Fact, hour: float) -> None:
        self._sim.clock.advance((minutes_in(hour) - self._sim.clock.now) % DAY)

    def _job(self, fact: Fact) -> tuple[str, int] | None:
        held = self._systems.careers.current(self._who(fact))
        return held and (held[0].id, held[1])

    def _set_job(self, fact: Fact, post: tuple[str, int] | None) -> None:
        careers, (id, rank) = self._systems.careers, post or (None, 0)
        if id is not None and (id not in careers.jobs or rank > len(careers.jobs[id].ranks)):
            raise CallError(careers.why(id, rank, self._who(fact)) or "")
        careers.place(self._who(fact), careers.jobs.get(id or ""), rank, silently=True)

    def _shifts(self, fact: Fact) -> int:
        held = self._systems.careers.current(self._who(fact))
        return held[2] if held else 0

    def _set_shifts(self, fact: Fact, shifts: int) -> None:
        careers, person = self._systems.careers, self._who(fact)
        if held := careers.current(person):
            careers.shifts.cell[careers.ledger.claim(person.index, held[0].key)] = shifts

    def _node(self, fact: Fact) -> Any:
        self._sim.require("node", fact.id)
        return self._scores.tree.nodes[fact.id]

    def _set_score(self, fact: Fact, score: float) -> None:
        person, node = self._who(fact), self._node(fact)
        self._scores.forget(person, node)
        self._systems.knowledge.give(person, node, score)

    def _flag(self, fact: Fact) -> bool:
        return self._world.flags.has(self._who(fact), self._world.things.find(fact.id), FLAGS[fact.kind][0])

    def _set_flag(self, fact: Fact, on: bool) -> None:
        flag, kind = FLAGS[fact.kind]
        person, thing = self._who(fact), self._world.things.need(fact.id, kind)
        if on:
            self._world.flags.give(person, [thing], flag, silently=True)
        else:
            self._world.flags.clear(person, thing, flag)

    def _place(self, fact: Fact) -> str | None:
        place = self._world.places.of(fact.id)
        return place and place.holder

    def _lid(self, fact: Fact) -> str:
        lid = self._world.places.lid(self._world.things.need(fact.id))
        return "locked" if lid.locked else "open" if lid.open else "closed"

    def _set_lid(self, fact: Fact, state: str) -> None:
        self._world.places.lids.put(self._world.things.need(fact.id).id, LIDS[state])

    def _set_tier(self, fact: Fact, tier: int) -> None:
        self._sim.require("guild", fact.id)
        self._systems.growth.guilds.place(fact.id, self._who(fact), tier)

    def _attempt(self, fact: Fact) -> tuple[int, str, str]:
        verb, _, target = fact.id.partition(":")
        return self._who(fact).index, verb, target

    def _as_mod(self, call: Callable[..., Any], fact: Fact, *value: Any) -> Any:
        sim = self._sim
        if fact.owner not in sim.mods:
            raise CallError(say.VARIABLE_NEEDS_MOD(key=fact.id, mods=", ".join(sim.mods)))
        mod, sim.mod = sim.mod, fact.owner
        try:
            return call(fact.id, *value)
        finally:
            sim.mod = mod


def make_way(game: Game) -> bool:
    """Set aside the scene that a game opens with, if there is one."""
    waited = game.choice is not None
    game.director.set_aside()
    game.director.step(lambda: None)  # what a loaded game put off until its scene was over
    game.director.set_aside()
    return waited


def start_from(game: Game, words: Iterable[str]) -> None:
    facts = Facts(game)
    given = facts.parse(words)
    make_way(game)
    game.engine.sim.transact(lambda: facts.set(given))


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


def _json_or_word(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text
