"""The `Conditions` and `Effects` tables."""

from collections.abc import Mapping, Sequence

from ...errors import CallError
from ...kernel.api import Api, Outcome, command, query, static
from ...kernel.clauses import Condition, DeclaredIds, Effect, EffectContext, ModKeys
from ...kernel.extensions import extend
from ...kernel.sim import Sim
from ...schema.shapes import Function, Id, Who, fields_of
from ..actions.effects import objection, perform
from . import messages as say


class ConditionsApi(Api, table="Conditions"):
    """New kinds of condition, and testing any."""

    @static
    def define(
        self, mod: Id, name: Id, test: Function, keys: Sequence[Id] | None = None, ids: Mapping[Id, Id] | None = None
    ) -> None:
        """In `Scripts/`: make `TYPE = name` a condition. `test(condition, who)` gives true, or false and the reason.

        If `keys` lists those that it takes, any other is a warning where it is written. `ids` tells `check` which kind
        of id a key holds, as in `{ ITEM = "item" }`.
        """
        clauses = self.sim.clauses
        if extend(self.sim, clauses.mod_conditions, name, test, say.CONDITION, clauses.conditions):
            _note_keys(self.sim, Condition, name, ModKeys(keys, ids or {}))

    @query
    def why(self, conditions: Sequence[Condition], person: Who = None) -> str | None:
        """Nil if all of the conditions hold, else the reason that the first does not."""
        return self.sim.clauses.unmet(conditions, self.sim.persons.resolve(person))


class EffectsApi(Api, table="Effects", per_mod=True):
    """New kinds of effect, and applying any."""

    @static
    def define(
        self, mod: Id, name: Id, apply: Function, keys: Sequence[Id] | None = None, ids: Mapping[Id, Id] | None = None
    ) -> None:
        """In `Scripts/`: make each effect that has the key `name` call `apply(effect, who, hours)`.

        If `keys` lists the others that it takes, any beyond them is a warning where it is written. `ids` is as for a
        condition.
        """
        clauses = self.sim.clauses
        if name in fields_of(Effect):
            raise CallError(say.KEY_OF_EVERY_EFFECT(name=name))
        if extend(self.sim, clauses.mod_effects, name, apply, say.EFFECT, clauses.effects):
            _note_keys(self.sim, Effect, name, ModKeys(None if keys is None else (name, *keys), ids or {}))

    @command
    def apply(self, effects: Sequence[Effect], person: Who = None) -> Outcome:
        """Apply the effects, as an action that takes no time would."""
        sim = self.sim
        context = EffectContext(sim.persons.resolve(person), sim.context.mod, 0)
        if (why := objection(sim, effects, context)) is None:
            sim.atomic(perform, sim, effects, context)
        return Outcome.unless(why)


def _note_keys(sim: Sim, base: type[Condition | Effect], name: str, keys: ModKeys) -> None:
    sim.clauses.mod_keys[base, name] = keys
    for kind in () if sim.registry.is_sealed else keys.ids.values():
        sim.registry.ids.setdefault(kind, DeclaredIds())  # so that an id is unknown even if none is declared
