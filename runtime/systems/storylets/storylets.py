"""Which storylets are open, and drawing one."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from operator import attrgetter

from ...errors import CallError, LimitError, ScriptError
from ...kernel.clauses import Condition
from ...kernel.definitions import DefinitionTable
from ...kernel.persons import STAND_IN
from ...kernel.sim import Sim
from ...state import Map
from ..actions.actions import cooldown_minutes
from . import messages as say
from .casting import STREAM, Casting
from .definitions import ANY, StoryletDef
from .sieve import Sieve

_WORTH_A_SIEVE = 20  # storylets


class Pool:
    """The storylets of one occasion, in load order."""

    def __init__(self, sim: Sim, storylets: list[StoryletDef]) -> None:
        self.storylets = storylets
        # A tool that watches conditions must see each one tested.
        self.sieve = Sieve(sim, storylets) if len(storylets) >= _WORTH_A_SIEVE and not sim.probe else None
        self.rest: Sequence[Sequence[Condition]] = (
            self.sieve.rest if self.sieve else [storylet.conditions for storylet in storylets]
        )
        self.is_plain = [
            not (rest or each.once or each.cooldown or each.cast or each.actor)
            for each, rest in zip(storylets, self.rest, strict=True)
        ]


class Storylets:
    """The storylets by occasion, when each rationed one last came up, and how often each has.

    `scenes` has the full id of each one's scene. One whose scene cannot be found is in no pool.
    """

    def __init__(self, sim: Sim) -> None:
        self._sim, self._casting = sim, sim.system(Casting)
        self.table = sim.definitions.add(DefinitionTable(StoryletDef, "Storylets", None, key="ID"), ".lua")
        self.scenes: dict[str, str] = {}
        self.by_occasion: dict[str, list[StoryletDef]] = {}
        self._sceneless: dict[str, str] = {}
        self._pools: dict[str, Pool] = {}
        self._cast_keys: dict[str, str] = {}
        self._last: Map[str, int] = sim.state.map("storylets", ["storylets"], int)
        self.counted: Map[str, int] = sim.state.map("storyletCounts", ["storylets"], int)
        sim.registry.ids["storylet"] = self.table.origins
        sim.registry.renamable["storylets"] = "storylet"
        sim.registry.on_scripted.append(self._define)

    def counts(self) -> dict[str, int]:
        """How often each has come up in this game, in load order."""
        return {id: self.counted.get(id, 0) for id in self.table.items}

    def pool(self, on: str) -> Pool | None:
        """An action's pool includes the storylets of any action."""
        if pool := self._pools.get(on):
            return pool
        kind, storylets = on.partition(":")[0], self.by_occasion.get(on, [])
        if kind in ("action", "during") and (general := self.by_occasion.get(f"{kind}:{ANY}")):
            if not storylets and on != f"{kind}:{ANY}":
                return self.pool(f"{kind}:{ANY}")
            ids = {storylet.id for storylet in (*storylets, *general)}
            storylets = [storylet for id, storylet in self.table.items.items() if id in ids]
        return self._pools.setdefault(on, Pool(self._sim, storylets)) if storylets else None

    def open(self, on: str, actor: str = STAND_IN) -> list[StoryletDef]:
        """With an `actor`, those that can be played with that person."""
        if (pool := self.pool(on)) is None:
            return []
        storylets, is_plain, casts = pool.storylets, pool.is_plain, dict[str, bool]()
        places = pool.sieve.passing(self._sim.persons.everyone[0]) if pool.sieve else range(len(storylets))
        return [
            storylets[place]
            for place in places
            if is_plain[place] or self._closed(storylets[place], pool.rest[place], actor, casts) is None
        ]

    def why(self, id: str) -> str | None:
        if (storylet := self.table.items.get(id)) is None:
            return self._sim.registry.unknown("storylet", id)
        return self._sceneless.get(id) or self._closed(storylet, storylet.conditions, STAND_IN, {})

    def draw(self, on: str) -> str | None:
        """Queue at most one, and give its id."""
        for tier in self._tiers([storylet for storylet in self.open(on) if storylet.weight]):
            if passed := [each for each in tier if each.chance == 1 or self._fraction() < each.chance]:
                storylet = self._by_weight(passed)
                self._sim.scenes.queue(self.scenes[storylet.id], self.take(storylet))
                return storylet.id
        return None

    def take(self, storylet: StoryletDef, actor: str = STAND_IN) -> str | None:
        """Note that an open one has come up, and give its scene's `Actor`, if it has one."""
        cast = storylet.actor if actor == STAND_IN else actor
        if cast is None and storylet.cast:
            cast = self._casting.draw(storylet.cast)
        self.set_count(storylet, self.counted.get(storylet.id, 0) + 1)
        return cast

    def set_count(self, storylet: StoryletDef, count: int) -> None:
        """It has come up so often, the last time being now."""
        if not count:
            self.counted.drop(storylet.id)
            self._last.drop(storylet.id)
            return
        self.counted.put(storylet.id, count)
        if storylet.once or storylet.cooldown:
            self._last.put(storylet.id, self._sim.clock.now)

    @staticmethod
    def _tiers(storylets: list[StoryletDef]) -> Iterator[Iterator[StoryletDef]]:
        priority = attrgetter("priority")
        return (tier for _, tier in groupby(sorted(storylets, key=priority, reverse=True), priority))

    def _by_weight(self, storylets: list[StoryletDef]) -> StoryletDef:
        if len(storylets) == 1:
            return storylets[0]
        totals = list(accumulate(map(attrgetter("weight"), storylets)))
        return storylets[min(bisect_right(totals, self._fraction() * totals[-1]), len(storylets) - 1)]

    def _fraction(self) -> float:
        return self._sim.random.fraction(STREAM)

    def _closed(
        self, storylet: StoryletDef, conditions: Sequence[Condition], actor: str, casts: dict[str, bool]
    ) -> str | None:
        """`casts` keeps whether each CAST can be met, since many storylets may share one."""
        sim = self._sim
        if why := self._spent(storylet):
            return why
        try:
            return sim.clauses.unmet(conditions, sim.persons.everyone[0]) or self._uncast(storylet, actor, casts)
        except ScriptError as error:  # one mod's broken TEST must not spoil the occasion for the rest
            if isinstance(error, LimitError) and sim.context.nesting > 1:
                raise
            sim.reports.fail(error.problem)
            return str(error)

    def _spent(self, storylet: StoryletDef) -> str | None:
        last = self._last.get(storylet.id)
        if storylet.once:
            return say.HAS_COME if storylet.id in self.counted.data else None
        left = 0 if last is None else last + cooldown_minutes(storylet.cooldown) - self._sim.clock.now
        return say.COOLING_DOWN(hours=math.ceil(left / 60)) if left > 0 else None

    def _uncast(self, storylet: StoryletDef, actor: str, casts: dict[str, bool]) -> str | None:
        if actor != STAND_IN and storylet.actor not in (None, actor):
            return say.OTHER_ACTOR
        if fixed := storylet.actor if actor == STAND_IN else actor:
            if (person := self._sim.persons.present.get(fixed)) is None:
                return say.ACTOR_GONE(id=fixed)
            why = self._sim.clauses.unmet(storylet.cast, person)
            return why and say.ACTOR_UNFIT(name=person.name, why=why)
        if not storylet.cast:
            return None
        if (key := self._cast_keys[storylet.id]) not in casts:
            casts[key] = self._casting.is_possible(storylet.cast)
        return None if casts[key] else say.NOBODY_FITS

    def _define(self) -> None:
        by_occasion = defaultdict[str, list[StoryletDef]](list)
        for id, storylet in self.table.items.items():
            writer = next(origin for origin in reversed(self.table.origins[id]) if "SCENE" in origin.raw)
            try:
                self.scenes[id] = self._sim.scenes.resolve(storylet.scene, writer.source.mod)
            except CallError as error:
                self._sceneless[id] = str(error)
                if storylet.scene in self._sim.registry.ids["scene"]:  # else the loader warns of it
                    self._sim.reports.problems.append(
                        self.table.problem("warning", "wrong-value", str(error), id, "SCENE")
                    )
                continue
            if storylet.cast:
                self._cast_keys[id] = repr(storylet.cast)
            for on in storylet.occasions:
                by_occasion[on].append(storylet)
        self.by_occasion = dict(by_occasion)
