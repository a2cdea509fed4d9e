"""The `Conditions` and `Effects` tables."""

from collections.abc import Sequence

from ...errors import CallError
from ...kernel.api import Api, Outcome, command, query, static
from ...kernel.clauses import Condition, Effect, EffectContext, ModCondition, ModEffect
from ...kernel.extensions import extend
from ...schema.shapes import Function, Id, Who, fields_of
from ..actions.effects import objection, perform
from . import messages as say


class ConditionsApi(Api, table="Conditions"):
    """New kinds of condition, and testing any."""

    @static
    def define(self, mod: Id, name: Id, test: Function, keys: Sequence[Id] | None = None) -> None:
        """In `Scripts/`: make `TYPE = name` a condition. `test(condition, who)` gives true, or false and the reason.

        If `keys` lists those that it takes, any other is a warning where it is written.
        """
        clauses = self.sim.clauses
        if extend(self.sim, clauses.mod_conditions, name, test, say.CONDITION, clauses.conditions) and keys is not None:
            clauses.mod_keys[ModCondition, name] = keys

    @query
    def why(self, conditions: Sequence[Condition], person: Who = None) -> str | None:
        """Nil if all of the conditions hold, else the reason that the first does not."""
        return self.sim.clauses.unmet(conditions, self.sim.persons.resolve(person))


class EffectsApi(Api, table="Effects", per_mod=True):
    """New kinds of effect, and applying any."""

    @static
    def define(self, mod: Id, name: Id, apply: Function, keys: Sequence[Id] | None = None) -> None:
        """In `Scripts/`: make each effect that has the key `name` call `apply(effect, who, hours)`.

        If `keys` lists the others that it takes, any beyond them is a warning where it is written.
        """
        clauses = self.sim.clauses
        if name in fields_of(Effect):
            raise CallError(say.KEY_OF_EVERY_EFFECT(name=name))
        if extend(self.sim, clauses.mod_effects, name, apply, say.EFFECT, clauses.effects) and keys is not None:
            clauses.mod_keys[ModEffect, name] = (name, *keys)

    @command
    def apply(self, effects: Sequence[Effect], person: Who = None) -> Outcome:
        """Apply the effects, as an action that takes no time would."""
        sim = self.sim
        context = EffectContext(sim.persons.resolve(person), sim.context.mod, 0)
        if (why := objection(sim, effects, context)) is None:
            sim.atomic(perform, sim, effects, context)
        return Outcome.unless(why)
