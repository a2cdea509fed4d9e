"""Degrees, licences and certificates."""

from typing import Annotated, Any

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.definitions import DefinitionTable
from ...kernel.persistence import LoadContext, Section
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.shapes import Id, Name, Record, ref
from ...state import ColumnStore
from ...text import common
from .people import People

QualificationId = Annotated[str, ref("qualification")]


class QualificationDef(Record, frozen=True):
    id: Id
    name: Name | None = None


class QualificationCondition(Condition, frozen=True):
    qualification: QualificationId


class QualificationEffect(Effect, frozen=True):
    qualification: QualificationId


class QualificationKeys(Record, frozen=True):
    qualifications: tuple[QualificationId, ...] = ()


class Qualifications:
    """Who holds which qualification. `held` is 100 or 0: the score of a node that is certified by it."""

    def __init__(self, sim: Sim) -> None:
        people = sim.system(People)
        self._sim, self._people = sim, people
        table = DefinitionTable(QualificationDef, "Qualifications", "qualifications", qualified=True)
        self.declared = sim.definitions.add(table, ".ulqualification").items
        self.store = ColumnStore(sim.journal)
        self.held = self.store.column("float64")
        sim.registry.ids["qualification"] = table.origins
        sim.registry.renamable["qualifications"] = "qualification"
        sim.events.declared |= dict.fromkeys(("qualificationGained", "qualificationLost"), "id, personId")
        sim.state.add("qualifications", Section(self._dump, self._load))
        sim.clauses.condition("QUALIFICATION", QualificationCondition, self._unmet)
        sim.clauses.effect("QUALIFICATION", QualificationEffect, self._apply)
        people.facet(QualificationKeys, self._start)

    def has(self, person: Person, id: str) -> bool:
        if id not in self.declared:
            if self._sim.reports.is_new(("qualification", id)):
                self._sim.reports.warn("unknown-id", self._sim.registry.unknown("qualification", id))
            return False
        return bool(self.held.cell[self.store.rows_of[person.index].get(self.store.key_of(id), 0)])

    def set(self, person: Person, id: str, held: bool, silently: bool = False) -> bool:
        """True if that was a change."""
        if held:
            self._sim.registry.require("qualification", id)
        if self.has(person, id) == held:
            return False
        row = self.store.claim(person.index, self.store.key_of(id))
        self.held.cell[row] = 100 * held
        self._sim.read_cache.changed(("qualification", person.index, id))
        if not silently:
            self._sim.events.emit("qualificationGained" if held else "qualificationLost", id, person.id)
        return True

    def name(self, id: str) -> str:
        found = self.declared.get(id)
        return found.name if found and found.name else id

    def _unmet(self, condition: QualificationCondition, person: Person) -> str | None:
        id = condition.qualification
        return None if self.has(person, id) else common.NEEDS(what=self.name(id))

    def _apply(self, effect: QualificationEffect, context: EffectContext) -> None:
        self.set(context.person, effect.qualification, True)

    def _start(self, person: Person, entry: QualificationKeys, is_new: bool) -> None:
        for id in entry.qualifications:
            if self._people.check_named(person, "qualification", id):
                self.set(person, id, True, silently=True)

    def _dump(self) -> Any:
        store, everyone = self.store, self._sim.persons.everyone
        rows = store.in_order()
        rows = rows[self.held.array[rows] > 0]
        holders: dict[str, list[str]] = {}
        for person, key in zip(store.person.array[rows].tolist(), store.key.array[rows].tolist(), strict=True):
            holders.setdefault(store.ids[key], []).append(everyone[person].id)
        return holders

    def _load(self, saved: Any, loading: LoadContext) -> None:
        tables = {id: {"people": people, "held": [100] * len(people)} for id, people in saved.items()}
        loading.store(self.store, tables, "qualifications", {"held": (100, 100)})
