"""What the conditions of this system read, and the actions that a player can try."""

from functools import cache

from ...kernel.facts import Fact, Move, Read
from ...kernel.sim import Sim
from .actions import Actions
from .clauses import LuaCondition, TimeCondition

_MOST_TARGETS = 12  # for an action such as `study`; the last to be loaded, which are those of the mod in hand


def register(sim: Sim) -> None:
    table = sim.system(Actions).table

    @cache
    def moves() -> list[Move]:
        listed, targets = [Move("actions.list")], list(sim.registry.ids.get("node", ()))[-_MOST_TARGETS:]
        for id, action in table.items.items():
            least, usual, most = action.span
            if any(effect.targeted for effect in action.effects):
                listed += [Move("do", (id, most, target)) for target in targets]
            else:
                listed += [Move("do", (id,)), *(Move("do", (id, hours)) for hours in {least, most} - {usual})]
        return listed

    sim.facts.read_by(TimeCondition, lambda it, _: [Read(Fact("hour"), (it.from_, it.to))])
    sim.facts.read_by(LuaCondition, lambda *_: (), is_complete=True)  # its TEST's own calls are watched
    sim.facts.moves.append(moves)
