"""Spending hours on something that has EFFECTS: an action, or the player's shift."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack

from msgspec.structs import replace

from ...kernel.clauses import Effect, EffectContext
from ...kernel.clock import minutes_in
from ...kernel.sim import Sim


def objection(sim: Sim, effects: Sequence[Effect], context: EffectContext) -> str | None:
    """Why one of the effects cannot go ahead at all."""
    for effect in effects:
        refuse = sim.clauses.kinds[type(effect)].refuse
        if refuse and (why := refuse(effect, context)):
            return why
    return None


def perform(sim: Sim, effects: Sequence[Effect], context: EffectContext) -> None:
    """Apply the effects as the clock moves. DURATION effects accrue hour by hour, a part hour in proportion.

    Which of them an hour earns is settled as it begins, so that their order in the list does not matter.
    """
    hours = context.hours
    minutes = minutes_in(hours)
    if minutes:
        sim.clock.check(minutes)
    with ExitStack() as held:
        for effect in effects:
            if during := sim.clauses.kinds[type(effect)].during:
                held.enter_context(during(effect, context))
        _apply(sim, _due(sim, effects, "START", context), context)
        if any(effect.trigger == "DURATION" for effect in effects):
            for hour in range(math.ceil(hours)):
                earned = list(_due(sim, effects, "DURATION", context))
                if step := min(60, minutes - 60 * hour):
                    sim.clock.advance(step)
                _apply(sim, earned, context if hours - hour >= 1 else replace(context, share=hours - hour))
        elif minutes:
            sim.clock.advance(minutes)
        _apply(sim, _due(sim, effects, "END", context), context)


def _due(sim: Sim, effects: Sequence[Effect], trigger: str, context: EffectContext) -> Iterator[Effect]:
    for effect in effects:
        if effect.trigger != trigger or (effect.conditions and sim.clauses.unmet(effect.conditions, context.person)):
            continue
        is_open = sim.clauses.kinds[type(effect)].is_open
        if is_open is None or is_open(effect, context):
            yield effect


def _apply(sim: Sim, effects: Iterable[Effect], context: EffectContext) -> None:
    for effect in effects:
        if effect.chance == 1 or sim.random.fraction(context.mod) < effect.chance:
            sim.clauses.kinds[type(effect)].apply(effect, context)
            sim.events.settle()
