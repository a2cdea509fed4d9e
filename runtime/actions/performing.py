"""Spending hours on something that has EFFECTS: an action, or the player's shift."""

import math
from collections.abc import Iterable, Iterator, Sequence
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
    """Apply the effects as the clock moves. DURATION effects accrue hour by hour, a part hour in proportion.

    Which of them an hour earns is settled as it begins, so that their order in the list does not matter.
    """
    hours = doing.hours
    minutes = minutes_in(hours)
    if minutes:
        sim.clock.check(minutes)
    with ExitStack() as held:
        for effect in effects:
            if during := sim.clauses.kinds[type(effect)].during:
                held.enter_context(during(effect, doing))
        _apply(sim, _due(sim, effects, "START", doing), doing)
        if any(effect.trigger == "DURATION" for effect in effects):
            for hour in range(math.ceil(hours)):
                earned = list(_due(sim, effects, "DURATION", doing))
                if step := min(60, minutes - 60 * hour):
                    sim.clock.advance(step)
                _apply(sim, earned, doing if hours - hour >= 1 else replace(doing, share=hours - hour))
        elif minutes:
            sim.clock.advance(minutes)
        _apply(sim, _due(sim, effects, "END", doing), doing)


def _due(sim: Sim, effects: Sequence[Effect], trigger: str, doing: Doing) -> Iterator[Effect]:
    for effect in effects:
        if effect.trigger != trigger or (effect.conditions and sim.clauses.unmet(effect.conditions, doing.person)):
            continue
        is_open = sim.clauses.kinds[type(effect)].is_open
        if is_open is None or is_open(effect, doing):
            yield effect


def _apply(sim: Sim, effects: Iterable[Effect], doing: Doing) -> None:
    for effect in effects:
        if effect.chance == 1 or sim.chance.fraction(doing.mod) < effect.chance:
            sim.clauses.kinds[type(effect)].apply(effect, doing)
            sim.events.settle()
