"""The conditions and effects that belong to no one system."""

from typing import Annotated

from msgspec import Meta

from ..core.clauses import Condition, Doing, Effect
from ..core.clock import DAY, minutes_in
from ..core.roll import Person
from ..core.scenes import SceneName
from ..core.shapes import Function, Id
from ..core.sim import Sim
from ..sentences import rules, scripts

Hour = Annotated[float, Meta(ge=0, le=24)]


class TimeCondition(Condition, frozen=True, rename=lambda name: name.upper().rstrip("_")):
    from_: Hour = 0
    to: Hour = 24


class LuaCondition(Condition, frozen=True):
    test: Function


class SceneEffect(Effect, frozen=True):
    scene: SceneName
    actor: Id | None = None


class RunEffect(Effect, frozen=True):
    run: Function


def register(sim: Sim) -> None:
    def out_of_hours(condition: TimeCondition, _: Person) -> str | None:
        start, end = minutes_in(condition.from_), minutes_in(condition.to)
        if (sim.clock.now - start) % DAY < ((end - start) % DAY or DAY):
            return None
        return rules.ONLY_BETWEEN(start=_clock_face(start), end=_clock_face(end))

    def fails_test(condition: LuaCondition, person: Person) -> str | None:
        with sim.journal.locked(scripts.TEST_CHANGES):
            return None if sim.call(condition.test, (person,)) else rules.NOT_NOW

    def queue_scene(effect: SceneEffect, doing: Doing) -> None:
        actor = None if effect.actor is None else sim.roll.resolve(effect.actor).id
        sim.scenes.queue(sim.scenes.resolve(effect.scene, doing.mod), actor)

    def run(effect: RunEffect, doing: Doing) -> None:
        sim.call(effect.run, (doing.person, doing.share if effect.trigger == "DURATION" else doing.hours))

    sim.clauses.condition("TIME", TimeCondition, out_of_hours)
    sim.clauses.condition("LUA", LuaCondition, fails_test)
    sim.clauses.effect("SCENE", SceneEffect, queue_scene)
    sim.clauses.effect("RUN", RunEffect, run)


def _clock_face(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
