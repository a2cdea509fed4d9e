"""The `Actions` table."""

from __future__ import annotations

import builtins
from typing import Annotated

from msgspec import Struct

from ...errors import ScriptError
from ...kernel.api import Api, Outcome, command, query
from ...kernel.clauses import EffectContext
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Amount, Record, Who, ref
from .actions import ActionId, Actions
from .preview import Yield, preview

Target = Annotated[str, ref("node")]


class ActionInfo(Struct, frozen=True, rename="camel"):
    """`why` is nil if it can be done now. `needsTarget` is true of actions such as `study`."""

    id: str
    name: str
    text: str
    hours: float
    min_hours: float
    max_hours: float
    needs_target: bool
    mod: str
    why: str | None


class RunOptions(Record, frozen=True):
    hours: Amount | None = None
    person: Who = None
    target: Target | None = None


class ActionsApi(Api, table="Actions"):
    """What can be done, and doing it."""

    def __init__(self, sim: Sim) -> None:
        actions = sim.system(Actions)
        super().__init__(sim)
        self._actions = actions

    @query
    def why(self, id: ActionId, person: Who = None) -> str | None:
        """Nil if the action can be done now, else the first reason why not."""
        return self._actions.why(id, self.sim.persons.resolve(person))

    @command
    def run(self, id: ActionId, options: RunOptions | None = None) -> Outcome:
        """Do the action, which moves the clock. If it is refused, nothing changes."""
        given = options or RunOptions()
        return Outcome.unless(self._actions.run(id, self.sim.persons.resolve(given.person), given.hours, given.target))

    @query
    def preview(
        self, id: ActionId, hours: Amount | None = None, target: Target | None = None, person: Who = None
    ) -> builtins.list[Yield]:
        """What the action costs and gives in these hours, as far as its `EFFECTS` say."""
        sim, table = self.sim, self._actions.table
        sim.registry.require("action", id)
        action = table.items[id]
        hours = action.span[1] if hours is None else hours
        return preview(sim, action.effects, EffectContext(sim.persons.resolve(person), table.mod_of(id), hours, target))

    @query
    def list(self, person: Who = None) -> list[ActionInfo]:
        """Every action, bar those with a failed `HIDES` condition."""
        asked, table, listed = self.sim.persons.resolve(person), self._actions.table, []
        for id, action in table.items.items():
            try:
                why, hidden = self._actions.judge(action, asked, hiding=True)
            except ScriptError as error:  # one mod's broken TEST must not take the whole list with it
                self.sim.reports.fail(error.problem)
                why, hidden = str(error), False
            if not hidden:
                least, usual, most = map(whole, action.span)
                targeted = any(effect.targeted for effect in action.effects)
                listed.append(
                    ActionInfo(id, action.name or id, action.text, usual, least, most, targeted, table.mod_of(id), why)
                )
        return listed
