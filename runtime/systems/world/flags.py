"""What each person has seen, knows of, supposes and has established."""

from collections.abc import Iterable

from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...state import Map
from .things import Thing

SEEN, FAMILIAR, EXAMINED, AWARE, ESTABLISHED = (1 << bit for bit in range(5))
KNOWN = SEEN | FAMILIAR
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
_EVENTS = {"thingKnown": KNOWN, "suppositionGained": AWARE, "factEstablished": ESTABLISHED}


def starting(person: Person, thing: Thing) -> int:
    if person.index == 0:
        return SEEN * thing.seen | FAMILIAR * thing.familiar
    return FAMILIAR * (thing.kind == "subject")


class Flags:
    """`marks` has an entry for a (person's index, thing) only once play has marked it."""

    def __init__(self, sim: Sim) -> None:
        self._events = sim.events
        self.marks: Map[tuple[int, str], int] = Map(sim.journal)
        sim.events.declared |= dict.fromkeys(_EVENTS, "id, personId")

    def of(self, person: Person, thing: Thing) -> int:
        marks = self.marks.get((person.index, thing.id), 0)
        return starting(person, thing) & ~(marks >> _CLEARED) | marks

    def has(self, person: Person, thing: Thing | None, flags: int) -> bool:
        """Whether any of the flags is set."""
        return thing is not None and bool(self.of(person, thing) & flags)

    def give(self, person: Person, things: Iterable[Thing], flags: int, silently: bool = False) -> bool:
        """True if that was a change."""
        changed = False
        for thing in things:
            key = person.index, thing.id
            marks = self.marks.get(key, 0)
            if marks & flags == flags:
                continue
            before = self.of(person, thing)
            self.marks.put(key, marks & ~(flags << _CLEARED) | flags)
            changed |= before & flags != flags
            for event, raising in () if silently else _EVENTS.items():
                if flags & raising and not before & raising:
                    self._events.emit(event, thing.id, person.id, about=person.index)
        return changed

    def start_with(self, person: Person, id: str, flag: int) -> None:
        """Silently give a supposition or a fact, whose mod may be off."""
        self.marks.put((person.index, id), self.marks.get((person.index, id), 0) | flag)

    def clear(self, person: Person, thing: Thing, flags: int) -> bool:
        """True if that was a change."""
        if not self.has(person, thing, flags):
            return False
        key = person.index, thing.id
        if marks := self.marks.get(key, 0) & ~flags | (flags & starting(person, thing)) << _CLEARED:
            self.marks.put(key, marks)
        else:
            self.marks.drop(key)
        return True
