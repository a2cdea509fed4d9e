"""What an action costs and gives, as far as its EFFECTS say."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...kernel.clauses import Effect, EffectContext, ModEffect
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import fields_of


class Yield(Struct, frozen=True, rename="camel"):
    """One effect of an action. `kind` is its key in lower case, such as `stat`, and `id` is what that names.

    `amount` is the total for the hours, before any pace or bound: below 0 it is a cost, and for `knowledge` it is
    hours of practice. It `isConditional` if it has `CONDITIONS`, or could not apply now.
    """

    kind: str
    id: str | None
    amount: float | None
    chance: float
    is_conditional: bool


def preview(sim: Sim, effects: Sequence[Effect], context: EffectContext) -> list[Yield]:
    """For an action that is not cut short. Sure amounts of one thing are added up."""
    found: dict[object, Yield] = {}
    for place, effect in enumerate(effects):
        if effect.trigger != "INTERRUPTED" and effect.chance and (context.hours or effect.trigger != "DURATION"):
            each = _yield_of(sim, effect, context)
            is_sure = each.amount is not None and each.chance == 1 and not each.is_conditional
            key = (each.kind, each.id) if is_sure and each.kind in ("stat", "knowledge") else place
            if earlier := found.get(key):
                each = replace(each, amount=_tidied((earlier.amount or 0) + (each.amount or 0)))
            found[key] = each
    return list(found.values())


def _yield_of(sim: Sim, effect: Effect, context: EffectContext) -> Yield:
    if isinstance(effect, ModEffect):  # only its mod knows what its AMOUNT means
        key = next((key for key in effect.written if key in sim.clauses.mod_effects), "")
        named = effect.written.get(key)
        id = named if isinstance(named, str) else None
        return Yield(key.lower(), id, None, effect.chance, bool(effect.conditions) or not key)
    fields, is_open = fields_of(type(effect)), sim.clauses.kinds[type(effect)].is_open
    key = next(key for key, record in sim.clauses.effects.items() if record is type(effect))
    id = context.target if effect.targeted else getattr(effect, fields[key].attribute)
    amount = getattr(effect, "amount", None)
    if amount is not None:
        amount = _tidied(amount * (context.hours if effect.trigger == "DURATION" else 1))
    is_conditional = bool(effect.conditions or (is_open and id and not is_open(effect, context)))
    return Yield(key.lower(), id if isinstance(id, str) else None, amount, effect.chance, is_conditional)


def _tidied(amount: float) -> float:
    return whole(round(amount, 9))
