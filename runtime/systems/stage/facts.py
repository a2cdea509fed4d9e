"""The time and the variables, as tools read and set them."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from ...errors import CallError
from ...kernel import messages as say
from ...kernel.clock import DAY, minutes_in
from ...kernel.facts import Fact, FactKind, Move, Read
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Count
from .api import StageApi

_LAST_DAY = 1000  # from now; a later one would take a tool too long to wait for
_WAITS = [Move("wait", (hours,)) for hours in (1, 6, 24, 24 * 7)]


def register(sim: Sim) -> None:
    clock = sim.clock

    def as_mod(call: Callable[..., Any], fact: Fact, *value: Any) -> Any:
        if fact.owner not in sim.registry.mods:
            raise CallError(say.VARIABLE_NEEDS_MOD(key=fact.id, mods=", ".join(sim.registry.mods)))
        with sim.context.scoped(mod=fact.owner):
            return call(fact.id, *value)

    sim.facts["waiting"] = FactKind(bool, lambda _: False, lambda *_: None, order=0)
    sim.facts["hour"] = FactKind(
        Annotated[float, Meta(ge=0, lt=24)],
        lambda _: whole(clock.hour),
        lambda _, hour: clock.advance((minutes_in(hour) - clock.now) % DAY),
        order=1,
        bounds=lambda _: (0, 24 - 1 / 60),
    )
    sim.facts["day"] = FactKind(
        Count,
        lambda _: clock.day,
        lambda _, day: clock.advance(max(0, day - clock.day) * DAY),
        order=2,
        bounds=lambda _: (clock.day, clock.day + _LAST_DAY),
    )
    sim.facts["variable"] = FactKind(
        Any, partial(as_mod, sim.variables.get), partial(as_mod, sim.variables.set), order=90
    )
    sim.facts["luck"] = FactKind(Count, lambda _: None, lambda it, seed: sim.random.reseed(it.owner, seed), order=91)
    sim.facts.read_by(StageApi.day, lambda: [Read(Fact("day"))])
    sim.facts.read_by(StageApi.hour, lambda: [Read(Fact("hour"))])
    sim.facts.moves.append(lambda: _WAITS)
