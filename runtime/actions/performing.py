"""Spending hours on something that has EFFECTS: an action, or the player's shift."""

import math
from collections.abc import Sequence
from contextlib import ExitStack

from msgspec.structs import replace

from ..core.clauses import Doing, Effect
from ..core.clock import minutes_in
from ..core.sim import Sim


def objection(sim: Sim, effects: Sequence[Effect], doing: Doing) -> str | None:
    """Why one of the effects cannot go ahead at all."""
    for effect in effects:
        refuse = sim.clauses.kinds[type(effect)].refuse
        if refuse and (why := refuse(effect, doing)):
            return why
    return None


def perform(sim: Sim, effects: Sequence[Effect], doing: Doing) -> None:
    """Apply the effects as the clock moves. DURATION effects accrue hour by hour, a part hour in proportion."""
    hours = doing.hours
    minutes = minutes_in(hours)
    if minutes:
        sim.clock.check(minutes)
    with ExitStack() as held:
        for effect in effects:
            if during := sim.clauses.kinds[type(effect)].during:
                held.enter_context(during(effect, doing))
        _apply(sim, [effect for effect in effects if effect.trigger == "START"], doing)
        if hourly := [effect for effect in effects if effect.trigger == "DURATION"]:
            for hour in range(math.ceil(hours)):
                if step := min(60, minutes - 60 * hour):
                    sim.clock.advance(step)
                _apply(sim, hourly, doing if hours - hour >= 1 else replace(doing, share=hours - hour))
        elif minutes:
            sim.clock.advance(minutes)
        _apply(sim, [effect for effect in effects if effect.trigger == "END"], doing)


def _apply(sim: Sim, effects: Sequence[Effect], doing: Doing) -> None:
    for effect in effects:
        if effect.conditions and sim.clauses.unmet(effect.conditions, doing.person):
            continue
        if effect.chance == 1 or sim.chance.fraction(doing.mod) < effect.chance:
            sim.clauses.kinds[type(effect)].apply(effect, doing)
            sim.events.settle()
