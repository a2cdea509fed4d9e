"""The facts of this system that tools may read and set."""

from typing import Literal

from ...kernel.facts import Fact, FactKind
from ...kernel.sim import Sim
from ...schema.shapes import Count
from . import flags
from .places import Lid
from .world import World

FLAGS = {
    "seen": (flags.SEEN, "thing"),
    "familiar": (flags.FAMILIAR, "thing"),
    "examined": (flags.EXAMINED, "thing"),
    "aware": (flags.AWARE, "supposition"),
    "established": (flags.ESTABLISHED, "fact"),
}
LIDS = {"open": Lid(True, False), "closed": Lid(False, False), "locked": Lid(False, True)}


def register(sim: Sim) -> None:
    world, who = sim.system(World), sim.persons.resolve

    def flag(fact: Fact) -> bool:
        return world.flags.has(who(fact.owner), world.things.find(fact.id), FLAGS[fact.kind][0])

    def set_flag(fact: Fact, on: bool) -> None:
        flag, kind = FLAGS[fact.kind]
        person, thing = who(fact.owner), world.things.need(fact.id, kind)
        if on:
            world.flags.give(person, [thing], flag, silently=True)
        else:
            world.flags.clear(person, thing, flag)

    def place(fact: Fact) -> str | None:
        place = world.places.of(fact.id)
        return place and place.holder

    def lid(fact: Fact) -> str:
        lid = world.places.lid(world.things.need(fact.id))
        return "locked" if lid.locked else "open" if lid.open else "closed"

    def set_lid(fact: Fact, state: str) -> None:
        world.places.lids.put(world.things.need(fact.id).id, LIDS[state])

    def attempt(fact: Fact) -> tuple[int, str, str]:
        verb, _, target = fact.id.partition(":")
        return who(fact.owner).index, verb, target

    sim.facts.update(dict.fromkeys(FLAGS, FactKind(bool, flag, set_flag, order=40)))
    sim.facts["place"] = FactKind(str | None, place, lambda it, to: world.move(it.id, to), order=41)
    sim.facts["lid"] = FactKind(Literal["open", "closed", "locked"], lid, set_lid, order=42)
    sim.facts["attempts"] = FactKind(
        Count,
        lambda it: world.attempts.get(attempt(it), 0),
        lambda it, count: world.attempts.put(attempt(it), count),
        order=43,
    )
