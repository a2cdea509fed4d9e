"""A person's methods for relations."""

from msgspec import Struct

from ...kernel.api import command, query
from ...schema.codec import whole
from ...schema.shapes import HasId, Who
from ..people.api import PeopleApi, PersonApi
from .relations import RelationId, Relations


class Bond(Struct, frozen=True):
    """How much of a relation someone has toward `person`."""

    person: PersonApi
    value: float


class RelationInfo(Struct, frozen=True):
    """A relation, and its value between two people. A bound is nil if there is none."""

    id: str
    name: str
    value: float
    default: float
    min: float | None
    max: float | None


@PersonApi.extend
class RelationMethods(PersonApi, table="Person", capitals=True):
    @query
    def get_relation(self, id: RelationId, other: HasId | str) -> float:
        """How much of the relation this person has toward the other."""
        who = self.sim.persons.resolve
        return whole(self.sim.system(Relations).get(id, who(self.id), who(other)))

    @command
    def set_relation(self, id: RelationId, other: HasId | str, value: float) -> float:
        """Set the relation toward the other, within its bounds. Gives the new value."""
        who = self.sim.persons.resolve
        return whole(self.sim.system(Relations).set(id, who(self.id), who(other), value))

    @command
    def modify_relation(self, id: RelationId, other: HasId | str, delta: float) -> float:
        """Add to the relation toward the other, within its bounds. Gives the new value."""
        who = self.sim.persons.resolve
        return whole(self.sim.system(Relations).modify(id, who(self.id), who(other), delta))

    @query
    def relations(self, id: RelationId) -> list[Bond]:
        """Everyone toward whom the relation differs from its default, the highest first."""
        held = self.sim.system(Relations).held_by(id, self.sim.persons.resolve(self.id))
        return [Bond(self.sim.system(PeopleApi).reference(other.id), whole(value)) for other, value in held]

    @query
    def relations_to(self, other: Who = None) -> list[RelationInfo]:
        """Every relation, in load order, with this person's value toward the other. Nil is the player."""
        relations, who = self.sim.system(Relations), self.sim.persons.resolve
        holder, toward = who(self.id), who(other)
        return [
            RelationInfo(id, stat.name, whole(relations.get(id, holder, toward)), whole(stat.default), *stat.limits)
            for id, stat in relations.declared.items()
        ]
