"""What each person has seen, knows of, supposes and has established, and who told them."""

from collections.abc import Iterable
from itertools import repeat

from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...state import ColumnStore, Ints, np
from .things import Thing

SEEN, FAMILIAR, EXAMINED, AWARE, ESTABLISHED = (1 << bit for bit in range(5))
KNOWN = SEEN | FAMILIAR
BELIEVED = AWARE | ESTABLISHED
BELIEF_FLAGS = {"supposition": AWARE, "fact": ESTABLISHED}
_CLEARED = 5  # a flag shifted this far is one that a thing starts with, and that has been taken away
SAVED_AS = {
    "seen": SEEN,
    "familiar": FAMILIAR,
    "examined": EXAMINED,
    "aware": AWARE,
    "established": ESTABLISHED,
    "unseen": SEEN << _CLEARED,
    "unfamiliar": FAMILIAR << _CLEARED,
}
_EVENTS = {KNOWN: "thingKnown", AWARE: "suppositionGained", ESTABLISHED: "factEstablished"}


def starting(person: Person, thing: Thing) -> int:
    if person.index == 0:
        return SEEN * thing.seen | FAMILIAR * thing.familiar
    return FAMILIAR * (thing.kind == "subject")


class Flags:
    """Each person's flags for each thing. The store has a row only for what play has marked.

    `teller` is one more than the index of whoever told them, or 0. `belief_changes` counts the changes to AWARE and
    ESTABLISHED that were made one at a time, for caches.
    """

    def __init__(self, sim: Sim) -> None:
        self._events, self._persons = sim.events, sim.persons
        self.store = ColumnStore(sim.journal)
        self.marks, self.teller = self.store.column("uint8"), self.store.column("int32")
        self.belief_changes = 0
        sim.events.declared |= dict.fromkeys(_EVENTS.values(), "id, personId")

    def of(self, person: Person, thing: Thing) -> int:
        marks: int = self.marks.cell[self._row(person, thing.id)]
        return starting(person, thing) & ~(marks >> _CLEARED) | marks

    def has(self, person: Person, thing: Thing | None, flags: int) -> bool:
        """Whether any of the flags is set."""
        return thing is not None and bool(self.of(person, thing) & flags)

    def marked(self, person: Person) -> set[str]:
        """The ids of all that play has marked for the person."""
        return {self.store.ids[key] for key, row in self.store.rows_of[person.index].items() if self.marks.cell[row]}

    def source(self, person: Person, id: str) -> Person | None:
        """Who told the person."""
        teller: int = self.teller.cell[self._row(person, id)]
        return self._persons.everyone[teller - 1] if teller else None

    def give(self, person: Person, things: Iterable[Thing], flags: int, silently: bool = False) -> bool:
        """True if that was a change."""
        changed = False
        for thing in things:
            marks = self.marks.cell[self._row(person, thing.id)]
            if marks & flags == flags:
                continue
            before = self.of(person, thing)
            self._write(person, thing.id, marks & ~(flags << _CLEARED) | flags)
            changed |= before & flags != flags
            for raising, event in () if silently else _EVENTS.items():
                if flags & raising and not before & raising:
                    self._events.emit(event, thing.id, person.id, about=person.index)
        return changed

    def tell(self, thing: Thing, teller: Person, hearer: Person) -> None:
        """Someone who holds the belief already keeps the source that they had."""
        if self.give(hearer, [thing], BELIEF_FLAGS[thing.kind]):
            self.teller.cell[self._row(hearer, thing.id)] = teller.index + 1

    def tell_all(self, told: list[tuple[Thing, Ints, Ints]]) -> None:
        """`tell`, in a phase of midnight: each belief with its tellers and its hearers, none of whom holds it."""
        things, tellers, hearers = zip(*told, strict=True)
        counts = [len(each) for each in hearers]
        keys = np.repeat([self.store.key_of(thing.id) for thing in things], counts)
        marks = np.repeat(np.array([BELIEF_FLAGS[thing.kind] for thing in things], np.uint8), counts)
        people, sources = np.concatenate(hearers), np.concatenate(tellers) + 1
        rows = self.store.find(people, keys)
        if (has_row := rows > 0).any():
            self.store.touch_all()
            self.marks.array[rows[has_row]] |= marks[has_row]
            self.teller.array[rows[has_row]] = sources[has_row]
        self.store.append(*(column[~has_row] for column in (people, keys, marks, sources)))
        for thing, people in zip(things, hearers, strict=True):
            if self._events.wanted(event := _EVENTS[BELIEF_FLAGS[thing.kind]]):
                self._events.emit_each(event, zip(repeat(thing.id), self._persons.ids(people)), people.tolist())

    def start_with(self, person: Person, id: str, flag: int) -> None:
        """Silently give a supposition or a fact, whose mod may be off."""
        self._write(person, id, self.marks.cell[self._row(person, id)] | flag)

    def clear(self, person: Person, thing: Thing, flags: int) -> bool:
        """True if that was a change."""
        if not self.has(person, thing, flags):
            return False
        marks = self.marks.cell[self._row(person, thing.id)]
        self._write(person, thing.id, marks & ~flags | (flags & starting(person, thing)) << _CLEARED)
        return True

    def _row(self, person: Person, id: str) -> int:
        return self.store.rows_of[person.index].get(self.store.key_of(id), 0)

    def _write(self, person: Person, id: str, marks: int) -> None:
        row = self.store.claim(person.index, self.store.key_of(id))
        if (self.marks.cell[row] ^ marks) & BELIEVED:
            self.belief_changes += 1
            self.teller.cell[row] = 0
        self.marks.cell[row] = marks
