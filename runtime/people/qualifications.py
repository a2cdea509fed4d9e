"""Degrees, licences and certificates."""

from typing import Annotated, Any

import numpy as np

from ..core.catalog import Shelf
from ..core.clauses import Condition, Doing, Effect
from ..core.roll import Person
from ..core.sections import Restoring, Section
from ..core.shapes import Id, Name, Record, ref
from ..core.sim import Sim
from ..sentences import rules
from ..state import Ledger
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
    """`held` is 100 or 0: the score of a node that is certified by it."""

    def __init__(self, sim: Sim, people: People) -> None:
        self._sim, self._people = sim, people
        shelf = Shelf(QualificationDef, "Qualifications", "qualifications", qualified=True)
        self.declared = sim.catalog.add(shelf, ".ulqualification").items
        self.ledger = Ledger(sim.journal)
        self.held = self.ledger.column(np.float64)
        sim.ids["qualification"] = shelf.origins
        sim.renamable["qualifications"] = "qualification"
        sim.events.declared |= dict.fromkeys(("qualificationGained", "qualificationLost"), "id, personId")
        sim.sections["qualifications"] = Section(self._dump, self._load)
        sim.clauses.condition("QUALIFICATION", QualificationCondition, self._unmet)
        sim.clauses.effect("QUALIFICATION", QualificationEffect, self._apply)
        people.facet(QualificationKeys, self._start)

    def has(self, person: Person, id: str) -> bool:
        if id not in self.declared:
            if self._sim.reports.is_new(("qualification", id)):
                self._sim.reports.warn("unknown-id", self._sim.unknown("qualification", id))
            return False
        return bool(self.held.cell[self.ledger.rows_of[person.index].get(self.ledger.key_of(id), 0)])

    def set(self, person: Person, id: str, held: bool, silently: bool = False) -> bool:
        """True if that was a change."""
        if held:
            self._sim.require("qualification", id)
        if self.has(person, id) == held:
            return False
        row = self.ledger.claim(person.index, self.ledger.key_of(id))
        self.held.cell[row] = 100 * held
        self._sim.mirror.changed(("qualification", person.index, id))
        if not silently:
            self._sim.events.emit("qualificationGained" if held else "qualificationLost", id, person.id)
        return True

    def name(self, id: str) -> str:
        found = self.declared.get(id)
        return found.name if found and found.name else id

    def _unmet(self, condition: QualificationCondition, person: Person) -> str | None:
        id = condition.qualification
        return None if self.has(person, id) else rules.NEEDS(what=self.name(id))

    def _apply(self, effect: QualificationEffect, doing: Doing) -> None:
        self.set(doing.person, effect.qualification, True)

    def _start(self, person: Person, entry: QualificationKeys, is_new: bool) -> None:
        for id in entry.qualifications:
            if self._people.check_named(person, "qualification", id):
                self.set(person, id, True, silently=True)

    def _dump(self) -> Any:
        ledger, everyone = self.ledger, self._sim.roll.everyone
        rows = ledger.in_order()
        rows = rows[self.held.array[rows] > 0]
        holders: dict[str, list[str]] = {}
        for person, key in zip(ledger.person.array[rows].tolist(), ledger.key.array[rows].tolist(), strict=True):
            holders.setdefault(ledger.ids[key], []).append(everyone[person].id)
        return holders

    def _load(self, saved: Any, restoring: Restoring) -> None:
        tables = {id: {"people": people, "held": [100] * len(people)} for id, people in saved.items()}
        restoring.ledger(self.ledger, tables, "qualifications", {"held": (100, 100)})
