"""The facts of this system that tools may read and set."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from ...errors import CallError
from ...kernel import messages as say
from ...kernel.clock import DAY, minutes_in
from ...kernel.facts import Fact, FactKind
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Count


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
    )
    sim.facts["day"] = FactKind(
        Count, lambda _: clock.day, lambda _, day: clock.advance(max(0, day - clock.day) * DAY), order=2
    )
    sim.facts["variable"] = FactKind(
        Any, partial(as_mod, sim.variables.get), partial(as_mod, sim.variables.set), order=90
    )
    sim.facts["luck"] = FactKind(Count, lambda _: None, lambda it, seed: sim.random.reseed(it.owner, seed), order=91)
