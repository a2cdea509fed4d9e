"""Who has how much of each relation toward whom."""

import math
from typing import Annotated, Any

import msgspec
import orjson

from ...kernel.clock import DECAY
from ...kernel.definitions import DefinitionTable
from ...kernel.persistence import ClampedValues, LoadContext, Section
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import HUGE, PersonId, Record, ref
from ...state import ColumnStore, Floats, Ints, Journal, Mask, np
from ..people.people import People
from ..people.stats import Stat, StatDef, drifted, tidied

RelationId = Annotated[str, ref("relation")]


class RelationKeys(Record, frozen=True):
    relations: dict[RelationId, dict[PersonId, float]] = {}


class Relation:
    """One relation's values. In its store, a row's person is who has the value, and its key is whom it is toward.

    While the mod that declares it is off the default is not known, so every row is saved again.
    """

    def __init__(self, journal: Journal, default: float = math.nan) -> None:
        self.default = default
        self.store = ColumnStore(journal)
        self.value = self.store.column("float64")
        self.clamped = ClampedValues(self.value)

    def get(self, holder: Person, other: Person) -> float:
        row = self.store.rows_of[holder.index].get(other.index)
        return self.value.cell[row] if row else self.default

    def columns(self) -> tuple[Ints, Ints, Floats]:
        """The holders, the others and the values of every row. They are views, and not copies."""
        rows = slice(1, self.store.size)
        return self.store.person.array[rows], self.store.key.array[rows], self.value.array[rows]


class Relations:
    """The relations that mods declare, and the saved ones of mods that are off."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._people = sim, sim.system(People)
        self._table = sim.definitions.add(DefinitionTable(StatDef, "Stats", "relations"), ".ulstat")
        self.declared: dict[str, Stat] = {}
        self._held: dict[str, Relation] = {}
        sim.registry.ids["relation"] = self._table.origins
        sim.registry.renamable["relations"] = "relation"
        sim.events.declared["relationChanged"] = "id, value, fromId, toId"
        sim.state.add("relations", Section(self._dump, self._load, is_large=True))
        sim.registry.on_defined.append(self._define)
        sim.clock.at_midnight(DECAY, self._drift)
        self._people.facet(RelationKeys, self._start)
        self._people.on_created.append(self._start_toward)

    def find(self, id: str) -> Stat | None:
        """An unknown relation is only a warning, since its mod may be off."""
        if id not in self.declared and self._sim.reports.is_new(("relation", id)):
            self._sim.reports.warn("unknown-id", self._sim.registry.unknown("relation", id))
        return self.declared.get(id)

    def get(self, id: str, holder: Person, other: Person) -> float:
        return tidied(self._held[id].get(holder, other)) if self.find(id) else 0

    def set(self, id: str, holder: Person, other: Person, value: float, silently: bool = False) -> float:
        """Gives the new value, which is within the bounds."""
        if id not in self.declared:
            self._sim.registry.require("relation", id)
        self._sim.journal.check_open()
        relation, value = self._held[id], self.declared[id].bounded(value)
        if value != relation.get(holder, other):
            row = relation.store.claim(holder.index, other.index)
            relation.value.cell[row] = value
            if not silently:
                self._sim.events.emit("relationChanged", id, whole(value), holder.id, other.id)
        return value

    def modify(self, id: str, holder: Person, other: Person, delta: float) -> float:
        before = self._held[id].get(holder, other) if id in self.declared else 0
        return self.set(id, holder, other, before + delta)

    def held_by(self, id: str, holder: Person) -> list[tuple[Person, float]]:
        """The values that differ from the default: the highest first, and then in order of creation."""
        if not self.find(id):
            return []
        relation, persons = self._held[id], self._sim.persons
        rows = relation.store.rows_of[holder.index]
        values = [(persons.everyone[other], tidied(relation.value.cell[row])) for other, row in sorted(rows.items())]
        shown = [(other, value) for other, value in values if value != relation.default and other.id in persons.present]
        return sorted(shown, key=lambda pair: -pair[1])

    def linked(self, id: str, person: Person, as_holder: bool) -> list[Person]:
        """Those toward whom the person has a stored value or, without `as_holder`, those who have one toward them."""
        holders, others, _ = self._held[id].columns()
        found = others[holders == person.index] if as_holder else holders[others == person.index]
        return [self._sim.persons.everyone[index] for index in found[self._sim.persons.here(found)].tolist()]

    def _define(self) -> None:
        for id, written in self._table.items.items():
            self.declared[id] = written.build(0)
            self._held[id] = Relation(self._sim.journal, self.declared[id].default)

    def _drift(self) -> None:
        persons = self._sim.persons
        for id, stat in self.declared.items():
            holders, others, values = self._held[id].columns()
            if stat.drift and (values != stat.default).any():
                self._held[id].store.touch_all()
                moving: Mask | slice = persons.here(holders) & persons.here(others) if persons.absent else slice(None)
                values[moving] = drifted(values[moving], stat.default, stat.drift)

    def _start(self, person: Person, entry: RelationKeys, is_new: bool) -> None:
        persons = self._sim.persons
        for id, values in entry.relations.items():
            if not self._people.check_named(person, "relation", id):
                continue
            for other_id, value in values.items():
                if other_id not in persons.present and self._sim.registry.tolerates_unknown(
                    self._people.table, person.id
                ):
                    continue
                other = persons.resolve(other_id)
                if is_new or self.get(id, person, other) == self.declared[id].default:
                    self.set(id, person, other, value, silently=True)

    def _start_toward(self, arrivals: list[Person]) -> None:
        """The entries of people who were here before may name someone whose mod has only now come."""
        entries: dict[str, Any] = self._people.table.items
        newcomers = {person.id: person for person in arrivals if person.id in entries}
        for holder_id in [id for id in entries if id not in newcomers] if newcomers else ():
            for id, values in entries[holder_id].relations.items():
                for other in sorted(values.keys() & newcomers.keys()) if id in self.declared else ():
                    self.set(id, self._sim.persons.present[holder_id], newcomers[other], values[other], silently=True)

    def _dump(self) -> Any:
        dumped, ids = {}, self._sim.persons.ids
        for id, relation in self._held.items():
            store, values = relation.store, relation.clamped.to_save()
            rows = store.in_order()
            if len(rows := rows[values[rows] != relation.default]):
                # orjson would set 256 bytes aside for each id.
                holders, others = (
                    orjson.Fragment(msgspec.json.encode(ids(each.array[rows]))) for each in (store.person, store.key)
                )
                dumped[id] = {"from": holders, "to": others, "value": values[rows]}
        return dumped

    def _load(self, saved: Any, loading: LoadContext) -> None:
        for saved_id in sorted(saved, key=lambda id: loading.id("relations", id) != id):
            id, table = loading.id("relations", saved_id), saved[saved_id]
            relation = self._held.setdefault(id, Relation(self._sim.journal))
            holders, others = (
                np.array([*map(loading.index_of.__getitem__, table[k])], np.int64) for k in ("from", "to")
            )
            values = np.fromiter(table["value"], np.float64)
            if not (len(holders) == len(others) == len(values) and (abs(values) <= HUGE).all()):
                raise ValueError(f"the relation {saved_id} is out of range")
            # Where a rename brings two values together, the one that had today's id stays.
            _, firsts = np.unique(holders << 32 | others, return_index=True)
            new = firsts[relation.store.find(holders[firsts], others[firsts]) == 0]
            relation.store.append(holders[new], others[new], values[new])
        for id, stat in self.declared.items():
            relation = self._held[id]
            relation.clamped.clip(stat.low, np.full(relation.store.size, stat.high))
