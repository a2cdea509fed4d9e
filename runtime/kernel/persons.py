"""Who is in the game, in order of creation."""

import numpy as np
from msgspec import Struct

from ..errors import CallError
from ..schema import messages as say
from ..schema.shapes import Who
from ..state import Ints, Journal, Mask, Store
from ..text import suggestion

PLAYER = "player"
STAND_IN = "$someone"
NOBODY = -1


class Person(Struct, frozen=True, gc=False):
    """`index` is the person's place in the roll, and in every ledger. The player's is 0."""

    id: str
    name: str
    index: int
    mod: str


class _Record(Struct):
    size: int
    returning: list[Person]


class PersonRegistry(Store[_Record]):
    """`everyone` includes the people of mods that are off; `present` does not."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.everyone: list[Person] = []
        self.present: dict[str, Person] = {}
        self.absent: dict[str, Person] = {}

    def add(self, id: str, name: str, mod: str) -> Person:
        self._journal.top[self]
        person = Person(id, name, len(self.everyone), mod)
        self.everyone.append(person)
        self.present[id] = person
        return person

    def resolve(self, who: Who) -> Person:
        id = PLAYER if who is None else who if isinstance(who, str) else who.id
        try:
            return self.present[id]
        except KeyError:
            raise CallError(say.UNKNOWN_PERSON(id=id[:200], hint=suggestion(id, self.present))) from None

    def listed(self) -> list[Person]:
        """Everyone present, bar the stand-in."""
        return [person for person in self.present.values() if person.id != STAND_IN]

    def here(self, people: Ints) -> Mask:
        """Which of these indexes are of people who are present."""
        mask = np.ones(len(self.everyone), np.bool_)
        mask[[person.index for person in self.absent.values()]] = False
        return mask[people]

    def blank(self) -> _Record:
        return _Record(len(self.everyone), [])

    def inverse(self, record: _Record) -> _Record:
        return _Record(record.size, self.everyone[record.size :])

    def restore(self, record: _Record) -> None:
        for person in self.everyone[record.size :]:
            self.present.pop(person.id, None)
        self.everyone[record.size :] = record.returning
        self.present.update({person.id: person for person in record.returning})

    def merge(self, older: _Record, newer: _Record) -> None:
        """The older size already covers whoever came later."""

    def changes(self, record: _Record) -> tuple[Person, ...]:
        return tuple(self.everyone[record.size :])

    def weight(self, record: _Record) -> int:
        return 0
