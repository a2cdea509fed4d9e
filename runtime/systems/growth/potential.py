"""Potential at work: it paces practice and exercise, and lessons and potions change it."""

from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...state import Cells, Floats, Ints, np
from ..knowledge.curve import reaches
from ..knowledge.scores import Scores
from ..knowledge.tree import Node
from ..people.stats import Stat
from . import messages as say
from .affinity import Affinity
from .pace import MANY, Exercise, Study, after_lesson, climb, effort_to, level_of
from .rules import USUAL
from .sheets import Subject, Subjects
from .upbringing import Upbringing


class Potential:
    """The pacer of both scores and stats."""

    def __init__(
        self, sim: Sim, scores: Scores, subjects: Subjects, affinity: Affinity, upbringing: Upbringing
    ) -> None:
        self._sim, self.scores, self._affinity, self.upbringing = sim, scores, affinity, upbringing
        self.library, self.skills, self._attributes = affinity.library, subjects.skills, subjects.attributes
        sim.events.declared["techniqueLearned"] = "id, potential, personId"
        scores.pacer = scores.stats.pacer = self
        sim.registry.on_defined.append(self._define)

    def of(self, person: Person, subject: Subject) -> float:
        sheet = subject.sheet
        return sheet.potential.cell[sheet.row(person, subject.key)] if subject.paced else USUAL

    def train(self, person: Person, subject: Subject) -> None:
        """One lesson in technique."""
        if self._changeable(subject):
            potential = after_lesson(self.library.rules, self.of(person, subject), self._affinity.of(person, subject))
            self._set(person, subject, potential)
            self._sim.events.emit("techniqueLearned", subject.id, whole(potential), person.id, about=person.index)

    def train_all(self, subject: Subject, rows: Ints) -> None:
        """`train`, in a phase of midnight, for claimed rows of one subject."""
        sheet, events, everyone = subject.sheet, self._sim.events, self._sim.persons.everyone
        before, affinity = sheet.potential.array[rows], self._affinity.of_rows(sheet)[rows]
        after = sheet.potential.array[rows] = after_lesson(self.library.rules, before, affinity, MANY)
        if events.wanted("techniqueLearned"):
            for index, potential in zip(sheet.store.person.array[rows].tolist(), after.tolist(), strict=True):
                events.emit("techniqueLearned", subject.id, whole(potential), everyone[index].id, about=index)

    def boost(self, person: Person, subject: Subject, points: float) -> None:
        if self._changeable(subject):
            rules = self.library.rules
            self._set(
                person, subject, min(max(self.of(person, subject) + points, rules.min_potential), rules.max_potential)
            )

    def practised(self, person: Person, node: Node, progress: float, best: float, hours: float) -> float:
        skills = self.skills
        row = skills.claim(person, node.key)
        progress, skills.potential.cell[row] = climb(
            self.library.rules, Study(node.study), progress, best, skills.potential.cell[row], hours
        )
        self.upbringing.absorb(person, node.key, hours)
        return float(progress)

    def hours_to(self, person: Person, node: Node, progress: float, best: float, score: float) -> float:
        potential = self.skills.potential.cell[self.skills.row(person, node.key)]
        return effort_to(self.library.rules, Study(node.study), progress, best, potential, score)

    def pace(self, cells: Cells, study: Floats) -> "CrowdPace | None":
        paced = self.skills.mask(self.skills.paced)[cells.keys]
        return CrowdPace(self, cells, study, np.flatnonzero(paced)) if paced.any() else None

    def exercised(self, person: Person, stat: Stat, value: float, points: float) -> float:
        attributes = self._attributes
        row = attributes.claim(person, stat.key)
        best = max(value, attributes.highest.cell[row])
        value, attributes.potential.cell[row] = climb(
            self.library.rules, Exercise(stat.high), value, best, attributes.potential.cell[row], points
        )
        return float(value)

    def held(self, person: Person, stat: Stat, value: float) -> None:
        attributes = self._attributes
        if value > attributes.highest.cell[attributes.row(person, stat.key)]:
            row = attributes.claim(person, stat.key)
            attributes.highest.cell[row] = value

    def held_all(self, cells: Cells, values: Floats) -> None:
        self._attributes.reach(cells.people, cells.keys, values)

    def _set(self, person: Person, subject: Subject, potential: float) -> None:
        row = subject.sheet.claim(person, subject.key)
        subject.sheet.potential.cell[row] = potential

    def _changeable(self, subject: Subject) -> bool:
        """An unpaced subject is no error, since the mod that paces it may be off."""
        if not subject.paced:
            self._sim.reports.warn("wrong-value", say.NOT_PACED(name=subject.name))
        return subject.paced

    def _define(self) -> None:
        self.scores.paced.update(subject.key for subject in self.skills.paced)
        self.scores.stats.paced.update(subject.key for subject in self._attributes.paced)


class CrowdPace:
    """Paces a crowd's practice. `places` are those of its cells that are of paced skills."""

    def __init__(self, potential: Potential, cells: Cells, study: Floats, places: Ints) -> None:
        self._potential = potential
        self.places: Ints | slice = slice(None) if len(places) == len(cells.keys) else places
        self._study, people = study[self.places], cells.people[self.places]
        self._cells = Cells(potential.skills.store, people, cells.keys[self.places])
        self._grown = potential.upbringing.all_grown_on()[people]
        self._young = np.flatnonzero(self._grown > 0)

    def practised(self, progress: Floats, best: Floats, hours: Floats, day: int) -> Floats:
        skills, rules = self._potential.skills, self._potential.library.rules
        rows = skills.claim_all(self._cells)
        potential = skills.potential.array[rows]
        reached: Floats = Study(self._study).after(progress, hours * (potential / USUAL), MANY)
        # Few reach a level on any one day, and only theirs need be split.
        rising = np.flatnonzero(reaches(reached, (level_of(rules, best, MANY) + 1) * rules.level_size))
        if len(rising):
            way = Study(self._study[rising])
            reached[rising], skills.potential.array[rows[rising]] = climb(
                rules, way, progress[rising], best[rising], potential[rising], hours[rising], MANY
            )
        if len(young := self._young):
            self._potential.upbringing.absorb_all(rows[young], hours[young] * (day < self._grown[young]))
        return reached
