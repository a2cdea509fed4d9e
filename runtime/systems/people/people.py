"""Making people, from `.ulpeople` files, from `People:create` and from saves."""

from collections import ChainMap
from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, get_type_hints

import msgspec

from ...errors import CallError, LimitError, ModError
from ...kernel import messages as scripts
from ...kernel.clauses import Condition
from ...kernel.definitions import SCRATCH, DefinitionTable
from ...kernel.persistence import LoadContext, Section
from ...kernel.persons import PLAYER, STAND_IN, Person
from ...kernel.sim import Sim
from ...schema import messages as values
from ...schema.shapes import Id, Name, Record, fields_of, shape_of
from ...schema.validation import Validator
from . import messages as say

C = TypeVar("C", bound=Condition)
F = TypeVar("F", bound=Record)
LONGEST_NAME = 200
_BUILT_IN = {PLAYER: say.PLAYER, STAND_IN: say.STAND_IN}


class PersonEntry(Record, frozen=True):
    """A `.ulpeople` entry. Each system adds its own keys with `People.facet`."""

    id: Id | None = None
    name: Name | None = None


class People:
    """Makes people from their entries, and saves who there is."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._persons = sim, sim.persons
        self._facets: list[type[Record]] = [PersonEntry]
        self._starters: list[Callable[[Person, Any, bool], None]] = []
        self._shortlists: dict[type[Condition], tuple[int, Callable[[Any], list[Person] | None]]] = {}
        self.on_created: list[Callable[[list[Person]], None]] = []  # once all who arrive together have started
        self.table = sim.definitions.add(DefinitionTable(PersonEntry, "People", "people"), ".ulpeople")
        sim.registry.ids["person"] = ChainMap[str, Any]({PLAYER: None}, self.table.origins)
        sim.registry.renamable["people"] = "person"
        sim.state.add("people", Section(self._dump, self._load, is_required=True))
        sim.state.add("people.names", Section(self._dump_names, self._load_names))

    def facet(self, keys: type[F], start: Callable[[Person, F, bool], None]) -> None:
        """Add keys, each with a default, to a person's entry. `start(person, entry, is_new)` gives what they say.

        It is silent. If the person is not new, the entry is a new mod's, and it must lower nothing.
        """
        self._facets.append(keys)
        self._starters.append(start)

    def narrow_by(self, condition: type[C], shortlist: Callable[[C], list[Person] | None], cost: int) -> None:
        """Register a quick way to list at least all who meet such a condition. It gives None where it knows none."""
        self._shortlists[condition] = cost, shortlist

    def shortlist(self, conditions: Iterable[Condition]) -> list[Person]:
        """In order of creation, and bar the player: all who meet the conditions, and perhaps others."""
        usable = [condition for condition in conditions if type(condition) in self._shortlists]
        for condition in sorted(usable, key=lambda condition: self._shortlists[type(condition)][0]):
            if (found := self._shortlists[type(condition)][1](condition)) is not None:
                return sorted((person for person in found if person.id not in _BUILT_IN), key=attrgetter("index"))
        return self._persons.listed()[1:]

    def check_named(self, person: Person, kind: str, id: str) -> bool:
        """Whether an id in the person's entry is defined. If not, it is an error unless its mod may be off."""
        if not self._sim.registry.tolerates_unknown(self.table, person.id):
            self._sim.registry.require(kind, id)
        return id in self._sim.registry.ids[kind]

    def seal(self) -> None:
        """Call when every system has added its facet."""
        self.table.record = _joined(tuple(self._facets))
        self._sim.clauses.variants[PersonEntry] = lambda _: self.table.record

    def create(self, entry: PersonEntry) -> Person:
        persons = self._persons
        id, number = entry.id, len(persons.everyone) - 1
        while id is None or (entry.id is None and (id in persons.present or id in persons.absent)):
            id, number = f"person_{number}", number + 1
        if id in persons.present or id in persons.absent:
            raise CallError(values.PERSON_EXISTS(id=id))
        person = self._add(id, entry.name or id, self._sim.context.mod)
        self._start(person, entry, is_new=True)
        for finish in self.on_created:
            finish([person])
        return person

    def rename(self, person: Person, name: str) -> None:
        """Line breaks and runs of spaces become one space."""
        name = " ".join(name.split())
        if not name:
            raise CallError(say.EMPTY_NAME)
        if len(name) > LONGEST_NAME:
            raise CallError(say.NAME_TOO_LONG(most=LONGEST_NAME))
        self._persons.rename(person, name)
        self._sim.read_cache.clear()

    def welcome(self, new_mods: set[str]) -> None:
        """Make the people whom mods define and the game lacks, and give the rest what new mods give them."""
        table, present = self.table, self._persons.present
        arrivals = [id for id in _BUILT_IN | table.items if id not in present]
        for id in arrivals:
            self._add(id, self._name(id, _BUILT_IN.get(id, id)), SCRATCH if id in _BUILT_IN else table.mod_of(id))
        is_new = set(arrivals)
        for id, entry in table.items.items():
            try:
                if id in is_new:
                    self._start(present[id], entry, is_new=True)
                    continue
                for origin in table.origins[id]:
                    if origin.source.mod in new_mods:
                        part = Validator(id, {}).read(origin.raw, shape_of(table.record))
                        self._start(present[id], part, is_new=False)
            except CallError as error:
                raise ModError([table.problem("error", "wrong-value", str(error), id)]) from None
        for finish in self.on_created:
            finish([present[id] for id in arrivals])

    def _add(self, id: str, name: str, mod: str) -> Person:
        if len(self._persons.everyone) > self._sim.limits.people:
            raise LimitError(scripts.TOO_MANY_PEOPLE(people=self._sim.limits.people))
        return self._persons.add(id, name, mod)

    def _start(self, person: Person, entry: PersonEntry, is_new: bool) -> None:
        for start in self._starters:
            start(person, entry, is_new)

    def _name(self, id: str, otherwise: str) -> str:
        entry = self.table.items.get(id)
        return entry.name if entry and entry.name else otherwise

    def _dump(self) -> Any:
        return [(person.id, person.name, person.mod) for person in self._persons.everyone]

    def _load(self, saved: Any, loading: LoadContext) -> None:
        persons, mods, defined = self._persons, self._sim.registry.mods, self.table.items
        people = msgspec.convert(saved, list[tuple[str, str, str]])
        taken = {id for id, _, _ in people if loading.id("people", id) == id} if loading.has_renames("people") else None
        for index, (id, name, mod) in enumerate(people):
            loading.index_of[id] = index
            if taken is not None and (renamed := loading.id("people", id)) not in taken:
                taken.add(id := renamed)
            if id in defined:
                name = self._name(id, name)
            person = Person(id, name, index, mod := loading.mod(mod))
            persons.everyone.append(person)
            (persons.present if mod in mods or id in defined else persons.absent)[id] = person
        if list(persons.present)[:2] != list(_BUILT_IN) or len(loading.index_of) != len(people):
            raise ValueError("the list of people is wrong")

    def _dump_names(self) -> Any:
        return {person.id: person.name for person in self._persons.everyone if person.is_renamed}

    def _load_names(self, saved: Any, loading: LoadContext) -> None:
        for id, name in msgspec.convert(saved, dict[str, str]).items():
            person = self._persons.everyone[loading.index_of[id]]
            person.name, person.is_renamed = name, True


@cache
def _joined(facets: tuple[type[Record], ...]) -> Any:
    fields: list[Any] = []
    for facet in facets[1:]:
        hints, blank = get_type_hints(facet, include_extras=True), facet()
        for key, field in fields_of(facet).items():
            name = field.attribute
            fields.append((name, hints[name], msgspec.field(default=getattr(blank, name), name=key)))
    return msgspec.defstruct("PersonEntry", fields, bases=(PersonEntry,), frozen=True)
