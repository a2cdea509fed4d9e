"""Spending hours on something that has EFFECTS: an action, or the player's shift."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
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


def perform(
    sim: Sim, effects: Sequence[Effect], context: EffectContext, interrupts: Callable[[], object] | None = None
) -> int | None:
    """Apply the effects as the clock moves. DURATION effects accrue hour by hour, a part hour in proportion.

    Which of them an hour earns is settled as it begins, so that their order in the list does not matter.
    `interrupts` is asked at each whole hour before the end. If it cuts the work short, the hours spent are given.
    """
    hours = context.hours
    if hours:
        sim.clock.check(minutes_in(hours))
    with ExitStack() as held:
        for effect in effects:
            if during := sim.clauses.kinds[type(effect)].during:
                held.enter_context(during(effect, context))
        _apply(sim, _due(sim, effects, "START", context), context)
        if interrupts or any(effect.trigger == "DURATION" for effect in effects):
            for hour in range(math.ceil(hours)):
                if hour and interrupts and interrupts():
                    context = replace(context, hours=hour)
                    _apply(sim, _due(sim, effects, "INTERRUPTED", context), context)
                    return hour
                earned, share = list(_due(sim, effects, "DURATION", context)), hours - hour
                sim.clock.advance(60 if share >= 1 else sim.clock.carry(hours) - 60 * hour)
                _apply(sim, earned, context if share >= 1 else replace(context, share=share))
        elif hours:
            sim.clock.advance(sim.clock.carry(hours))
        _apply(sim, _due(sim, effects, "END", context), context)
    return None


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
