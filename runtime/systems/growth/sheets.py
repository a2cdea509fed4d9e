"""What can be paced, and the numbers that each person has for it."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar, Literal

from msgspec import Struct

from ...errors import CallError
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.shapes import HUGE
from ...state import Cells, Column, ColumnStore, Floats, Ints, Mask, np
from ...text import suggestion
from ..knowledge.scores import Scores
from . import messages as say
from .library import Library

SubjectKind = Literal["skill", "attribute"]


class Subject(Struct, frozen=True, eq=False):
    """A skill or an attribute. Its `key` in its sheet is that of its node or stat."""

    id: str
    name: str
    key: int
    field: str | None
    paced: bool
    sheet: "Sheet"


class Sheet(ABC):
    """A store whose row 0 holds what everybody starts with. A row that still equals it is not saved.

    `inherited` is points of affinity, and `absorbed` hours of childhood; `absorptions` counts the latter's changes.
    """

    kind: ClassVar[SubjectKind]
    renamed_as: ClassVar[str]

    def __init__(self, sim: Sim, library: Library, scores: Scores) -> None:
        self._sim, self._library, self._scores = sim, library, scores
        self.store = sim.state.columns(f"growth.{self.kind}s", self.renamed_as)
        self.store.is_saved = self._has_changed
        self.potential = self._column("potential", 0.01)
        self.inherited, self.absorbed = self._column("inherited", -HUGE), self._column("absorbed")
        self.absorptions = 0
        self.subjects: dict[str, Subject] = {}
        self.paced: list[Subject] = []
        sim.registry.on_defined.append(self._define)

    def row(self, person: Person, key: int) -> int:
        return self.store.rows_of[person.index].get(key, 0)

    def claim(self, person: Person, key: int) -> int:
        size = self.store.size
        row = self.store.claim(person.index, key)
        if row == size:
            for column in self.store.columns:
                column.cell[row] = column.cell[0]
        return row

    def claim_all(self, cells: Cells) -> Ints:
        size = self.store.size
        rows = cells.claim()
        if self.store.size > size:
            for column in self.store.columns:
                column.array[size : self.store.size] = column.cell[0]
        return rows

    def whole(self, column: Column) -> Any:
        """A view of the column's rows, row 0 among them."""
        return column.array[: self.store.size]

    def mask(self, subjects: list[Subject]) -> Mask:
        """By key, for `ColumnStore.spread`: which are among these."""
        chosen = set(subjects)
        return ColumnStore.by_key([subject in chosen for subject in self.subjects.values()], False)

    def rows_in_play(self, subjects: list[Subject]) -> Mask:
        """Which rows are of these subjects, and of people who are in the game."""
        here = self._sim.persons.here(self.whole(self.store.person))
        return self.store.spread(self.mask(subjects), slice(self.store.size)) & here

    @abstractmethod
    def best(self, person: Person, subject: Subject) -> float:
        """The highest that the person has reached."""

    @abstractmethod
    def bests(self, cells: Cells, rows: Ints) -> Floats:
        """`best` for these rows. `cells` are the same people and keys in `source`."""

    @property
    @abstractmethod
    def source(self) -> ColumnStore:
        """The store of the scores or stats themselves."""

    @abstractmethod
    def enrol(self) -> None:
        """Give a row to all that midnight may change, and make every row ready to be written."""

    def _has_changed(self, rows: Ints) -> Mask:
        return np.any([column.array[rows] != column.cell[0] for column in self.store.columns], axis=0)  # type: ignore[no-any-return]

    def _column(self, name: str, low: float = 0, whole: bool = False) -> Column:
        return self.store.saved(name, "int64", low, 2**53) if whole else self.store.saved(name, "float64", low)

    def _add(self, id: str, name: str, field: str | None, paced: bool) -> None:
        self.subjects[id] = subject = Subject(id, name, self.store.key_of(id), field, paced, self)
        if paced:
            self.paced.append(subject)

    def _define(self) -> None:
        self.potential.cell[0] = self._library.rules.start_potential


class Skills(Sheet):
    """Everyone's growth in skills. `next_lesson` is the minute from which a guild teaches the skill again."""

    kind, renamed_as = "skill", "nodes"

    def __init__(self, sim: Sim, library: Library, scores: Scores) -> None:
        super().__init__(sim, library, scores)
        self.next_lesson = self._column("nextLesson", whole=True)
        self._enrolled = -1, -1

    @property
    def source(self) -> ColumnStore:
        return self._scores.store

    def best(self, person: Person, subject: Subject) -> float:
        return self._scores.best.cell[self.source.rows_of[person.index].get(subject.key, 0)]  # type: ignore[no-any-return]

    def bests(self, cells: Cells, rows: Ints) -> Floats:
        return self._scores.best.array[cells.find()]

    def enrol(self) -> None:
        source = self.source
        if self._enrolled != (source.shape, self.store.shape):
            rows = np.flatnonzero(source.spread(self.mask(self.paced), slice(source.size)))
            self.claim_all(Cells(self.store, source.person.array[rows], source.key.array[rows]))
            self._enrolled = source.shape, self.store.shape
        self.store.touch_all()

    def _define(self) -> None:
        super()._define()
        nodes = self._scores.tree.nodes
        unfit = {id for id, node in nodes.items() if node.kind != "study"}
        fields, named = self._library.paced("fields", "field", set()), self._library.paced("nodes", "node", unfit)
        for id, node in nodes.items():
            self._add(id, node.name, node.field, id not in unfit and (id in named or node.field in fields))


class Attributes(Sheet):
    """Everyone's growth in attributes.

    `highest` is the most that the stat has been. `craved` is 0, or the day of a craving, counted from 1.
    """

    kind, renamed_as = "attribute", "stats"

    def __init__(self, sim: Sim, library: Library, scores: Scores) -> None:
        super().__init__(sim, library, scores)
        self.highest, self.credits = self._column("best"), self._column("credits")
        self.craved = self._column("craved", whole=True)
        self.fed: list[Subject] = []
        self._stats = scores.stats
        self._enrolled = -1, -1
        self.store.on_load = self._catch_up

    @property
    def source(self) -> ColumnStore:
        return self._stats.store

    def best(self, person: Person, subject: Subject) -> float:
        now = self._stats.get(person, self._stats.declared[subject.id])
        return max(now, self.highest.cell[self.row(person, subject.key)])

    def bests(self, cells: Cells, rows: Ints) -> Floats:
        return np.maximum(self._stats.get_all(cells, self._defaults[cells.keys]), self.highest.array[rows])

    def enrol(self) -> None:
        count, keys = len(self._sim.persons.everyone), [subject.key for subject in self.paced]
        if self._enrolled != (count, self.store.shape):
            self.claim_all(Cells(self.store, np.repeat(np.arange(count), len(keys)), np.tile(keys, count)))
            self._enrolled = count, self.store.shape
        self.store.touch_all()

    def reach(self, people: Ints, keys: Ints, values: Floats) -> None:
        """These people's paced stats have been this high."""
        rows = self.claim_all(Cells(self.store, people, keys))
        self.highest.array[rows] = np.maximum(self.highest.array[rows], values)

    def _catch_up(self) -> None:
        """A stat may have been raised before any mod paced it."""
        stats, held = self.source, slice(self.source.size)
        values = self._stats.value.array[held]
        rows = np.flatnonzero(stats.spread(self.mask(self.paced), held) & (values > stats.spread(self._defaults, held)))
        self.reach(stats.person.array[rows], stats.key.array[rows], values[rows])

    def _define(self) -> None:
        super()._define()
        library, declared = self._library, self._stats.declared
        self.credits.cell[0] = library.rules.start_credits
        named = library.paced("stats", "stat", set())
        for id, stat in declared.items():
            self._add(id, stat.name, None, id in named)
        supplied = {id for food in library.foods.values() for id, amount in food.nutrition.items() if amount}
        self.fed = [subject for subject in self.paced if subject.id in supplied]

    @cached_property
    def _defaults(self) -> Floats:
        return ColumnStore.by_key([stat.default for stat in self._stats.declared.values()], 0.0)


class Subjects:
    """The skills and the attributes, and finding one by its id."""

    def __init__(self, sim: Sim, library: Library, scores: Scores) -> None:
        self._nodes = scores.tree.nodes
        self.skills, self.attributes = Skills(sim, library, scores), Attributes(sim, library, scores)
        self.sheets: tuple[Sheet, ...] = self.skills, self.attributes

    @property
    def paced(self) -> list[Subject]:
        return self.skills.paced + self.attributes.paced

    def find(self, id: str) -> Subject | None:
        """A node that follows a stat stands for that stat. Where a skill and a stat share an id, the paced one wins."""
        node = self._nodes.get(id)
        skill = self.skills.subjects.get(id)
        if skill and skill.paced:
            return skill
        attribute = self.attributes.subjects.get(node.source if node and node.kind == "stat" else id)
        return attribute if attribute and (attribute.paced or not node or node.kind != "study") else skill

    def unknown(self, id: str) -> str:
        return say.UNKNOWN_SUBJECT(id=id, hint=suggestion(id, [*self.skills.subjects, *self.attributes.subjects]))

    def require(self, id: str) -> Subject:
        if (subject := self.find(id)) is None:
            raise CallError(self.unknown(id))
        return subject
