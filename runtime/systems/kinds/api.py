"""The `Conditions` and `Effects` tables."""

from collections.abc import Sequence

from ...errors import CallError
from ...kernel.api import Api, Outcome, command, query, static
from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.extensions import extend
from ...schema.shapes import Function, Id, Who, fields_of
from ..actions.effects import objection, perform
from . import messages as say


class ConditionsApi(Api, table="Conditions"):
    """New kinds of condition, and testing any."""

    @static
    def define(self, mod: Id, name: Id, test: Function) -> None:
        """In `Scripts/`: make `TYPE = name` a condition. `test(condition, who)` gives true, or false and the reason."""
        clauses = self.sim.clauses
        extend(self.sim, clauses.mod_conditions, name, test, say.CONDITION, clauses.conditions)

    @query
    def why(self, conditions: Sequence[Condition], person: Who = None) -> str | None:
        """Nil if all of the conditions hold, else the reason that the first does not."""
        return self.sim.clauses.unmet(conditions, self.sim.persons.resolve(person))


class EffectsApi(Api, table="Effects", per_mod=True):
    """New kinds of effect, and applying any."""

    @static
    def define(self, mod: Id, name: Id, apply: Function) -> None:
        """In `Scripts/`: make each effect that has the key `name` call `apply(effect, who, hours)`."""
        clauses = self.sim.clauses
        if name in fields_of(Effect):
            raise CallError(say.KEY_OF_EVERY_EFFECT(name=name))
        extend(self.sim, clauses.mod_effects, name, apply, say.EFFECT, clauses.effects)

    @command
    def apply(self, effects: Sequence[Effect], person: Who = None) -> Outcome:
        """Apply the effects, as an action that takes no time would."""
        sim = self.sim
        context = EffectContext(sim.persons.resolve(person), sim.context.mod, 0)
        if (why := objection(sim, effects, context)) is None:
            sim.atomic(perform, sim, effects, context)
        return Outcome.unless(why)
