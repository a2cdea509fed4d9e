"""Which actions there are, who may do them, and doing them."""

import math
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.clock import minutes_in
from ...kernel.definitions import DefinitionTable
from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...schema import messages as values
from ...schema.codec import whole
from ...schema.shapes import Id, Name, Record, ref
from ...state import Map
from ...text import suggestion
from . import clauses
from . import messages as say
from .effects import objection, perform

ActionId = Annotated[str, ref("action")]
Hours = Annotated[float, Meta(ge=0, le=1_000_000)]


class ActionDef(Record, frozen=True, rename="upper"):
    """It takes `HOURS`, 1 if none are given. With `MIN_HOURS` and `MAX_HOURS` the player picks within them."""

    id: Id
    name: Name | None = None
    text: str = ""
    hours: Hours | None = None
    min_hours: Hours | None = None
    max_hours: Hours | None = None
    once: bool = False
    cooldown: Hours = 0
    conditions: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        least, usual, most = self.span
        if least > most:
            raise ValueError(values.BOUNDS_CROSSED(low="MIN_HOURS", high="MAX_HOURS"))
        if not least <= usual <= most:
            raise ValueError(values.OUT_OF_BOUNDS(what="HOURS", low="MIN_HOURS", high="MAX_HOURS"))

    @property
    def span(self) -> tuple[float, float, float]:
        """The least, the usual and the most hours."""
        usual = self.hours
        if usual is None:
            usual = min(max(1, self.min_hours or 0), math.inf if self.max_hours is None else self.max_hours)
        least, most = (usual if bound is None else bound for bound in (self.min_hours, self.max_hours))
        return least, usual, most


def cooldown_minutes(hours: float) -> int:
    """However short a cooldown is, the clock must move before it is over."""
    return max(minutes_in(hours), hours > 0)


class Actions:
    """The actions, and when each person last finished those that are rationed.

    Two hooks concern the player's actions, by id. `on_finished` hears of each. `interrupter` gives the test, if there
    is one, that `perform` asks at each whole hour.
    """

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self.table = sim.definitions.add(DefinitionTable(ActionDef, "Actions", None, key="ID"), ".lua")
        self._finished: Map[tuple[str, int], int] = sim.state.map("actions", ["actions", PERSON], int)
        self.on_finished: list[Callable[[str], object]] = []
        self.interrupter: Callable[[str], Callable[[], object] | None] = lambda id: None
        sim.registry.ids["action"] = self.table.origins
        sim.registry.renamable["actions"] = "action"
        sim.events.declared["actionDone"] = "id, hours, personId"
        sim.events.declared["actionInterrupted"] = "id, hours, personId"
        clauses.register(sim)

    def judge(self, action: ActionDef, person: Person, hiding: bool = False) -> tuple[str | None, bool]:
        """Why the person cannot do it now; and, with `hiding`, whether it is left out of lists."""
        why, hidden = self._sim.clauses.judge(action.conditions, person, hiding)
        finished = self._finished.get((action.id, person.index))
        if why is None and finished is not None:
            left = finished + cooldown_minutes(action.cooldown) - self._sim.clock.now
            if action.once:
                why = say.ONLY_ONCE(name=action.name or action.id)
            elif left > 0:
                why = say.COOLING_DOWN(name=action.name or action.id, hours=math.ceil(left / 60))
        return why, hidden

    def why(self, id: str, person: Person) -> str | None:
        action = self.table.items.get(id)
        if action is None:
            return say.NO_SUCH_ACTION(id=id, hint=suggestion(id, self.table.items))
        return self.judge(action, person)[0]

    def run(self, id: str, person: Person, hours: float | None, target: str | None) -> str | None:
        """Do it, or give the reason why not."""
        if why := self.why(id, person):
            return why
        action = self.table.items[id]
        least, usual, most = map(whole, action.span)
        if hours is not None and not least <= hours <= most:
            sentence = say.TAKES_HOURS if least == most else say.TAKES_BETWEEN
            return sentence(name=action.name or id, hours=usual, least=least, most=most)
        context = EffectContext(person, self.table.mod_of(id), usual if hours is None else whole(hours), target)
        if why := objection(self._sim, action.effects, context):
            return why
        self._sim.atomic(self._do, action, context)
        return None

    def _do(self, action: ActionDef, context: EffectContext) -> None:
        sim, id, person = self._sim, action.id, context.person
        key, is_rationed, is_players = (id, person.index), action.once or action.cooldown, person.index == 0
        if is_rationed:  # from its start, or its own effects and handlers could run it again
            self._finished.put(key, sim.clock.now + minutes_in(context.hours))
        cut_at = perform(sim, action.effects, context, self.interrupter(id) if is_players else None)
        if action.once and cut_at:
            self._finished.drop(key)  # or the player could never have what it gives at its end
        elif is_rationed:
            self._finished.put(key, sim.clock.now)
        if cut_at:
            sim.events.emit("actionInterrupted", id, cut_at, person.id)
            return
        sim.events.emit("actionDone", id, context.hours, person.id)
        if is_players and self.on_finished:
            sim.events.settle()
            for finished in self.on_finished:
                finished(id)
