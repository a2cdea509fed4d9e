"""The conditions WORLD and HERE, and the effects FAMILIARIZE, SUPPOSE and ESTABLISH."""

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.persons import PLAYER, Person
from ...schema.shapes import PersonId
from ..people.people import People
from . import messages as say
from .flags import AWARE, ESTABLISHED, FAMILIAR, KNOWN, SEEN
from .records import FactId, RoomId, SuppositionId, ThingId
from .world import World

_FLAG_TESTS = {
    "known": (KNOWN, "thing"),
    "seen": (SEEN, "thing"),
    "familiar": (FAMILIAR, "thing"),
    "aware": (AWARE, "supposition"),
    "established": (ESTABLISHED, "fact"),
}


class WorldCondition(Condition, frozen=True):
    """Every key that is given must hold. `CARRIES` and `AT` count at any depth."""

    known: ThingId | None = None
    seen: ThingId | None = None
    familiar: ThingId | None = None
    aware: SuppositionId | None = None
    established: FactId | None = None
    carries: ThingId | None = None
    at: RoomId | None = None

    def __post_init__(self) -> None:
        if not any(getattr(self, key) for key in say.NEEDS):
            raise ValueError(say.EMPTY_CONDITION(keys=", ".join(say.NEEDS).upper()))


class HereCondition(Condition, frozen=True):
    """The person concerned is in the player's room. With `PERSON`, that one is."""

    person: PersonId | None = None


class FamiliarizeEffect(Effect, frozen=True):
    familiarize: ThingId


class SupposeEffect(Effect, frozen=True):
    suppose: SuppositionId


class EstablishEffect(Effect, frozen=True):
    establish: FactId


def register(world: World) -> None:
    things, clauses = world.things, world.sim.clauses

    def lacking(key: str, id: str, person: Person) -> str | None:
        """The name of what is asked for, unless the person has it."""
        if key == "at":
            room = things.ask_room(id)
            return None if world.room_of(person) == id else (room and room.name) or id
        flags, kind = _FLAG_TESTS.get(key, (0, "thing"))
        if (thing := things.ask(id, kind)) is None:
            return id
        holds = world.flags.has(person, thing, flags) if flags else world.places.holds(person.id, id)
        return None if holds else thing.name

    def unmet(condition: WorldCondition, person: Person) -> str | None:
        for key, sentence in say.NEEDS.items():
            if (id := getattr(condition, key)) and (name := lacking(key, id, person)) is not None:
                return sentence(name=name)
        return None

    def is_away(condition: HereCondition, person: Person) -> str | None:
        asked = world.sim.persons.present.get(condition.person) if condition.person else person
        if asked and (room := world.room_of(asked)) and room == world.places.room_of(PLAYER):
            return None
        return say.NOT_HERE(name=asked.name if asked else condition.person)

    def with_player(condition: HereCondition) -> list[Person] | None:
        room = world.places.room_of(PLAYER)
        return None if condition.person else world.people_in(room) if room else []

    def give(id: str, kind: str, flags: int, context: EffectContext) -> None:
        if thing := things.ask(id, kind):
            world.flags.give(context.person, [thing], flags)

    clauses.condition("WORLD", WorldCondition, unmet)
    clauses.condition("HERE", HereCondition, is_away)
    people = world.sim.system(People)
    people.narrow_by(HereCondition, with_player, cost=0)
    people.narrow_by(WorldCondition, lambda it: world.people_in(it.at) if it.at else None, cost=0)
    clauses.effect("FAMILIARIZE", FamiliarizeEffect, lambda it, context: give(it.familiarize, "thing", KNOWN, context))
    clauses.effect("SUPPOSE", SupposeEffect, lambda it, context: give(it.suppose, "supposition", AWARE, context))
    clauses.effect("ESTABLISH", EstablishEffect, lambda it, context: give(it.establish, "fact", ESTABLISHED, context))
