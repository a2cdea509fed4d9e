"""Books hold technique, not experience."""

import math
from typing import Any

from ...kernel.clock import DAY
from ...kernel.persons import Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...state import Map
from . import messages as say
from .library import title
from .potential import Potential


def in_words(minutes: int) -> str:
    return say.DAYS(days=math.ceil(minutes / DAY)) if minutes > DAY else say.HOURS(hours=math.ceil(minutes / 60))


def unteachable(sim: Sim, potential: Potential, person: Person, id: str, teacher: str, up_to: float) -> str | None:
    """Why a teacher who is good up to that score cannot teach the person this skill."""
    skill, scores = potential.skills.subjects.get(id), potential.scores
    if skill is None:
        return sim.registry.unknown("skill", id)
    if not skill.paced:
        return say.NOT_PACED(name=skill.name)
    return say.OUTGROWN(teacher=teacher, name=skill.name, score=whole(up_to)) if scores.has(person, id, up_to) else None


class Books:
    """Who may read which book, and when they last did."""

    def __init__(self, sim: Sim, potential: Potential) -> None:
        self._sim, self._potential, self._library = sim, potential, potential.library
        self._opened: Map[tuple[str, int], int] = sim.state.map("growth.books", ["books", PERSON], int)
        sim.events.declared["bookRead"] = "id, personId"

    def why(self, id: str, person: Person) -> str | None:
        book, opened = self._library.books.get(id), self._opened.get((id, person.index))
        if book is None:
            return self._sim.registry.unknown("book", id)
        if why := unteachable(self._sim, self._potential, person, book.skill, title(book), book.up_to):
            return why
        left = 0 if opened is None else opened + self._library.rules.book_days * DAY - self._sim.clock.now
        return say.BOOK_TOO_SOON(book=title(book), wait=in_words(left)) if left > 0 else None

    def read(self, id: str, person: Person, takes_time: bool = True) -> str | None:
        """Read it, or give the reason why not. In an action, the time taken is the action's own."""
        return self.why(id, person) or self._sim.atomic(self._read, id, person, takes_time)

    def _read(self, id: str, person: Person, takes_time: bool) -> Any:
        book, clock = self._library.books[id], self._sim.clock
        self._opened.put((id, person.index), clock.now)
        if takes_time and (minutes := clock.carry(book.hours)):
            clock.advance(minutes)
        self._potential.train(person, self._potential.skills.subjects[book.skill])
        self._sim.events.emit("bookRead", id, person.id)
