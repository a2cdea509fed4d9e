"""How suited someone is to a skill or an attribute: for one person with its reasons, and for a whole sheet."""

from collections import defaultdict

from msgspec import Struct

from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...state import Cells, ColumnStore, Floats, np
from ..people.stats import Stat, Stats
from . import messages as say
from .library import InfluenceDef, Library, title
from .rules import USUAL
from .sheets import Sheet, Subject, Subjects


class AffinityPart(Struct, frozen=True):
    """One of the things that raise or lower an affinity.

    `kind` is an influence's kind, "aptitude" (`id` is then the stat), "parents" or "childhood".
    """

    kind: str
    id: str
    name: str
    points: float


class Affinity:
    """How well each skill and attribute suits each person. The store has a row for each influence on someone."""

    def __init__(self, sim: Sim, library: Library, subjects: Subjects, stats: Stats) -> None:
        self._sim, self.library, self._subjects, self.stats = sim, library, subjects, stats
        self.store = sim.state.columns("growth.influences", "influences")
        self.leanings: dict[int, tuple[InfluenceDef, dict[Subject, float]]] = {}
        self.weights: dict[Subject, dict[str, float]] = {}
        self._apt_stats: set[str] = set()
        self._tallies: dict[Sheet, _Tally] = {}
        sim.events.declared["influenceGained"] = "id, personId"
        sim.registry.on_defined.append(self._define)

    def is_under(self, person: Person, id: str) -> bool:
        return id in self.library.influences and self.store.key_of(id) in self.store.rows_of[person.index]

    def influence(self, person: Person, id: str, silently: bool = False) -> bool:
        """True if it is new to the person."""
        self._sim.registry.require("influence", id)
        if self.is_under(person, id):
            return False
        self.put_under(person, id)
        if not silently:
            self._sim.events.emit("influenceGained", id, person.id)
        return True

    def put_under(self, person: Person, id: str) -> None:
        """Silently, and even if the influence's mod is off."""
        self.store.claim(person.index, self.store.key_of(id))

    def parts(self, person: Person, subject: Subject) -> list[AffinityPart]:
        parts, sheet, midpoint = [], subject.sheet, self.library.rules.aptitude_midpoint
        for key in sorted(self.store.rows_of[person.index].keys() & self.leanings.keys()):
            influence, points = self.leanings[key]
            if points.get(subject):
                parts.append(AffinityPart(influence.kind, influence.id, title(influence), whole(points[subject])))
        for id, weight in self.weights.get(subject, {}).items():
            stat = self.stats.stat(id)
            if aptitude := weight * (self.stats.get(person, stat) - midpoint):
                parts.append(AffinityPart("aptitude", id, stat.name, whole(aptitude)))
        row = sheet.row(person, subject.key)
        if inherited := sheet.inherited.cell[row]:
            parts.append(AffinityPart("parents", "parents", say.FROM_PARENTS, whole(inherited)))
        if absorbed := sheet.absorbed.cell[row] / self.library.rules.absorb_hours:
            parts.append(AffinityPart("childhood", "childhood", say.FROM_CHILDHOOD, whole(absorbed)))
        return parts

    def of(self, person: Person, subject: Subject) -> float:
        total: float = USUAL
        for part in self.parts(person, subject):
            total += part.points
        return self._bounded(total)

    def of_unusual(self, person: Person) -> dict[Subject, float]:
        """`of`, for each paced subject that anything bears on."""
        rules, totals = self.library.rules, defaultdict[Subject, float](lambda: USUAL)
        for key in sorted(self.store.rows_of[person.index].keys() & self.leanings.keys()):
            for subject, points in self.leanings[key][1].items():
                totals[subject] += points
        held = {id: self.stats.get(person, self.stats.stat(id)) - rules.aptitude_midpoint for id in self._apt_stats}
        for subject, weights in self.weights.items():
            for id, weight in weights.items() if subject.paced else ():
                totals[subject] += weight * held[id]
        for sheet in self._subjects.sheets:
            for key, row in sheet.store.rows_of[person.index].items():
                points = sheet.inherited.cell[row] + sheet.absorbed.cell[row] / rules.absorb_hours
                if points and (known := sheet.subjects.get(sheet.store.ids[key])):
                    totals[known] += points
        return {subject: self._bounded(total) for subject, total in totals.items() if subject.paced}

    def _bounded(self, total: float) -> float:
        rules = self.library.rules
        return rules.min_affinity if total < rules.min_affinity else min(total, rules.max_affinity)

    def of_rows(self, sheet: Sheet) -> Floats:
        """`of`, for every row. It is the same array for as long as nothing in it can have changed."""
        stamp = sheet.store.shape, self.store.shape
        if sheet not in self._tallies or self._tallies[sheet].stamp != stamp:
            self._tallies[sheet] = _Tally(self, sheet, len(self._sim.persons.everyone), stamp)
        return self._tallies[sheet].now()

    def _define(self) -> None:
        meant: dict[str | None, list[Subject]] = {}
        for sheet in self._subjects.sheets if self.library.influences or self.library.aptitudes else ():
            for subject in sheet.subjects.values():
                for id in {subject.id, subject.field}:
                    meant.setdefault(id, []).append(subject)
        for influence in self.library.influences.values():
            points: dict[Subject, float] = {}
            for id, amount in influence.affinity.items():
                points.update({subject: points.get(subject, 0) + amount for subject in meant.get(id, ())})
            self.leanings[self.store.key_of(influence.id)] = influence, points
        for id, aptitude in self.library.aptitudes.items():
            for subject in meant.get(id, ()):
                held = self.weights.get(subject, {})
                both = held | {stat: held.get(stat, 0) + weight for stat, weight in aptitude.stats.items()}
                self.weights[subject] = dict(sorted(both.items()))
                self._apt_stats.update(both if subject.paced else ())


class _Aptitude:
    """What one stat gives to the rows whose affinity it bears on."""

    def __init__(self, stats: Stats, stat: Stat, sheet: Sheet, weights: Floats) -> None:
        self.stat, self.rows = stat, np.flatnonzero(weights)
        self.weights = weights[self.rows]
        people, self.whose = np.unique(sheet.store.person.array[self.rows], return_inverse=True)
        self.cells = Cells(stats.store, people, np.full(len(people), stat.key))


class _Tally:
    """The affinity of a sheet's rows. It is kept until rows or influences come or go."""

    def __init__(self, affinity: Affinity, sheet: Sheet, population: int, stamp: tuple[int, int]) -> None:
        self._affinity, self._sheet, self.stamp = affinity, sheet, stamp
        store, held, subjects = sheet.store, affinity.store, sheet.subjects.values()
        self._influenced = np.full(store.size, float(USUAL))
        for key, (_, points) in affinity.leanings.items():
            under = np.zeros(population, np.bool_)
            under[held.person.array[: held.size][held.key.array[: held.size] == key]] = True
            rows = np.flatnonzero(under[sheet.whole(store.person)])
            self._influenced[rows] += store.spread(ColumnStore.by_key([points.get(s, 0) for s in subjects], 0.0), rows)
        weights = [affinity.weights.get(subject, {}) if subject.paced else {} for subject in subjects]
        self._aptitudes = [
            _Aptitude(
                affinity.stats,
                affinity.stats.stat(id),
                sheet,
                store.spread(ColumnStore.by_key([each.get(id, 0) for each in weights], 0.0), slice(store.size)),
            )
            for id in sorted({id for each in weights for id in each})
        ]
        self._values: list[Floats] = []
        self._changes = -1, -1
        self._total = self._influenced

    def now(self) -> Floats:
        sheet, rules = self._sheet, self._affinity.library.rules
        values = [self._affinity.stats.get_all(each.cells, each.stat.default) for each in self._aptitudes]
        changes = sheet.absorptions, sheet.store.restores
        if changes != self._changes or not all(map(np.array_equal, values, self._values)):
            total = self._influenced.copy()
            for each, held in zip(self._aptitudes, values, strict=True):
                total[each.rows] += each.weights * (held - rules.aptitude_midpoint)[each.whose]
            total += sheet.whole(sheet.inherited)
            total += sheet.whole(sheet.absorbed) / rules.absorb_hours
            self._total = total.clip(rules.min_affinity, rules.max_affinity, out=total)
            self._values, self._changes = values, changes
        return self._total
