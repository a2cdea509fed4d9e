"""Who is in the game, in order of creation."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from ..errors import CallError
from ..schema import messages as say
from ..schema.shapes import Who
from ..state import Ints, Journal, Mask, Store, np
from ..text import suggestion

PLAYER = "player"
STAND_IN = "$someone"
NOBODY = -1


class Person(Struct, eq=False, gc=False):
    """Someone in the game. `index` is their place in the order of creation; the player's is 0.

    `is_renamed` says that play gave them their name. Change the name only with `PersonRegistry.rename`.
    """

    id: str
    name: str
    index: int
    mod: str
    is_renamed: bool = False


class _Record(Struct):
    """How many people there were, those whom a redo brings back, and the old `name` and `is_renamed` of some."""

    size: int
    returning: list[Person]
    names: dict[Person, tuple[str, bool]]


class PersonRegistry(Store[_Record]):
    """The people of a game. `everyone` includes the people of mods that are off; `present` does not."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.everyone: list[Person] = []
        self.present: dict[str, Person] = {}
        self.absent: dict[str, Person] = {}
        self._ids: Any = []  # an array of everyone's, for looking many up at once

    def add(self, id: str, name: str, mod: str) -> Person:
        self._journal.top[self]
        person = Person(id, name, len(self.everyone), mod)
        self.everyone.append(person)
        self.present[id] = person
        return person

    def rename(self, person: Person, name: str) -> None:
        self._journal.top[self].names.setdefault(person, (person.name, person.is_renamed))
        person.name, person.is_renamed = name, True

    def resolve(self, who: Who) -> Person:
        id = PLAYER if who is None else who if isinstance(who, str) else who.id
        try:
            return self.present[id]
        except KeyError:
            raise CallError(say.UNKNOWN_PERSON(id=id[:200], hint=suggestion(id, self.present))) from None

    def listed(self) -> list[Person]:
        """Everyone present, bar the stand-in."""
        return [person for person in self.present.values() if person.id != STAND_IN]

    def ids(self, people: Ints) -> list[str]:
        """The ids of the people with these indexes."""
        if newcomers := self.everyone[len(self._ids) :]:
            self._ids = np.append(self._ids, np.array([person.id for person in newcomers], object))
        return self._ids[people].tolist()  # type: ignore[no-any-return]

    def here(self, people: Ints) -> Mask:
        """Which of these indexes are of people who are present."""
        mask = np.ones(len(self.everyone), np.bool_)
        mask[[person.index for person in self.absent.values()]] = False
        return mask[people]

    def blank(self) -> _Record:
        return _Record(len(self.everyone), [], {})

    def inverse(self, record: _Record) -> _Record:
        names = {person: (person.name, person.is_renamed) for person in record.names}
        return _Record(record.size, self.everyone[record.size :], names)

    def restore(self, record: _Record) -> None:
        for person in self.everyone[record.size :]:
            self.present.pop(person.id, None)
        self.everyone[record.size :], self._ids = record.returning, self._ids[: record.size]
        self.present.update({person.id: person for person in record.returning})
        for person, old in record.names.items():
            person.name, person.is_renamed = old

    def merge(self, older: _Record, newer: _Record) -> None:
        older.names = newer.names | older.names  # the older size already covers whoever came later

    def changes(self, record: _Record) -> Hashable:
        renamed = [person for person, old in record.names.items() if old != (person.name, person.is_renamed)]
        return frozenset(map(astuple, [*self.everyone[record.size :], *renamed]))

    def weight(self, record: _Record) -> int:
        return 0
