"""The `People` and `Qualifications` tables, and a person's own methods."""

from __future__ import annotations

from typing import Annotated, TypeVar

from ...kernel.api import Api, buffered, cached, command, query
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import HasId, Who, ref
from .people import People, PersonEntry
from .portraits import Portraits
from .qualifications import QualificationId, Qualifications
from .stats import StatId, Stats

T = TypeVar("T", bound="type[PersonApi]")


class PersonApi(Api, table="Person", capitals=True):
    """`Player`, `Actor` and whatever `People` gives. Each has `.id` and `.name`; references to one person are `==`."""

    def __init__(self, sim: Sim, stats: Stats, id: str) -> None:
        self.sim, self._stats, self.id = sim, stats, id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PersonApi) and (self.sim, self.id) == (other.sim, other.id)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Person {self.id}>"

    @staticmethod
    def extend(methods: T) -> T:
        """Decorates another system's subclass, so that every person has its declared methods."""
        for name, declaration in methods.declarations.items():
            attribute = declaration.function.__name__
            setattr(PersonApi, attribute, getattr(methods, attribute))
            PersonApi.declarations[name] = declaration
        return methods

    @property
    def name(self) -> str:
        return self.sim.persons.resolve(self.id).name

    @command
    def set_name(self, name: str) -> None:
        """Give the person a name of 1 to 200 characters, in place of the one in their entry."""
        self.sim.system(People).rename(self.sim.persons.resolve(self.id), name)

    @query
    def portrait(self, mood: str | None = None) -> str | None:
        """The file of their picture for this mood, else the default one, else nil."""
        return self.sim.system(Portraits).of(self.sim.persons.resolve(self.id), mood)

    @cached(lambda api, id: ("stat", api.sim.persons.resolve(api.id).index, id))
    def get_stat(self, id: StatId) -> float:
        """The stat's value."""
        return whole(self._stats.get(self.sim.persons.resolve(self.id), self._stats.stat(id)))

    @buffered(get_stat, lambda api, id: api._stats.quiet_range(id))
    def set_stat(self, id: StatId, value: float) -> float:
        """Set the stat, within its bounds. Gives the new value."""
        return whole(self._stats.set(self.sim.persons.resolve(self.id), self._stats.stat(id), value))

    @buffered(get_stat, lambda api, id: api._stats.quiet_range(id), adds=True)
    def modify_stat(self, id: StatId, delta: float) -> float:
        """Add to the stat, within its bounds. Gives the new value."""
        return whole(self._stats.modify(self.sim.persons.resolve(self.id), self._stats.stat(id), delta))


class PeopleApi(Api, table="People"):
    """Everyone in the game."""

    def __init__(self, sim: Sim) -> None:
        people, stats = sim.system(People), sim.system(Stats)
        super().__init__(sim)
        self._people, self._stats = people, stats

    def reference(self, id: str) -> PersonApi:
        return PersonApi(self.sim, self._stats, id)

    @query
    def get(self, id: Annotated[HasId | str, ref("person")]) -> PersonApi | None:
        """The person, or nil."""
        id = id if isinstance(id, str) else id.id
        return self.reference(id) if id in self.sim.persons.present else None

    @query
    def all(self) -> list[PersonApi]:
        """Everyone, the player first, in order of creation."""
        return [self.reference(person.id) for person in self.sim.persons.listed()]

    @command
    def create(self, entry: PersonEntry) -> PersonApi:
        """Make a person from the keys of a `.ulpeople` entry. Without an id, one is made."""
        return self.reference(self.sim.atomic(self._people.create, entry).id)


class QualificationsApi(Api, table="Qualifications"):
    """Degrees, licences and certificates, named in full: `Mod/id`."""

    def __init__(self, sim: Sim) -> None:
        qualifications = sim.system(Qualifications)
        super().__init__(sim)
        self._held = qualifications

    @query
    def has(self, id: QualificationId, person: Who = None) -> bool:
        """Whether the person holds it."""
        return self._held.has(self.sim.persons.resolve(person), id)

    @command
    def grant(self, id: QualificationId, person: Who = None) -> bool:
        """Award it. False if it was already held. One that no mod declares is an error."""
        return self._held.set(self.sim.persons.resolve(person), id, True)

    @command
    def revoke(self, id: QualificationId, person: Who = None) -> bool:
        """Take it away. False if it was not held."""
        return self._held.set(self.sim.persons.resolve(person), id, False)

    @query
    def list(self, person: Who = None) -> list[str]:
        """The ids of all that the person holds, in load order."""
        holder = self.sim.persons.resolve(person)
        return [id for id in self._held.declared if self._held.has(holder, id)]
