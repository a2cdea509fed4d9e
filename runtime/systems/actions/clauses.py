"""The conditions and effects that belong to no one system."""

from typing import Annotated

from msgspec import Meta

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.clock import DAY, minutes_in
from ...kernel.persons import Person
from ...kernel.scenes import SceneName
from ...kernel.sim import Sim
from ...schema.shapes import Function, PersonId
from . import messages as say

Hour = Annotated[float, Meta(ge=0, le=24)]


class TimeCondition(Condition, frozen=True, rename=lambda name: name.upper().rstrip("_")):
    from_: Hour = 0
    to: Hour = 24


class LuaCondition(Condition, frozen=True):
    test: Function


class SceneEffect(Effect, frozen=True):
    scene: SceneName
    actor: PersonId | None = None


class RunEffect(Effect, frozen=True):
    run: Function


def register(sim: Sim) -> None:
    def out_of_hours(condition: TimeCondition, _: Person) -> str | None:
        start, end = minutes_in(condition.from_), minutes_in(condition.to)
        if (sim.clock.now - start) % DAY < ((end - start) % DAY or DAY):
            return None
        return say.ONLY_BETWEEN(start=_clock_face(start), end=_clock_face(end))

    def fails_test(condition: LuaCondition, person: Person) -> str | None:
        return sim.clauses.ask(condition.test, person)

    def queue_scene(effect: SceneEffect, context: EffectContext) -> None:
        actor = None if effect.actor is None else sim.persons.resolve(effect.actor).id
        sim.scenes.queue(sim.scenes.resolve(effect.scene, context.mod), actor)

    def run(effect: RunEffect, context: EffectContext) -> None:
        sim.call(effect.run, (context.person, context.hours_for(effect)))

    sim.clauses.condition("TIME", TimeCondition, out_of_hours)
    sim.clauses.condition("LUA", LuaCondition, fails_test)
    sim.clauses.effect("SCENE", SceneEffect, queue_scene)
    sim.clauses.effect("RUN", RunEffect, run)


def _clock_face(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
