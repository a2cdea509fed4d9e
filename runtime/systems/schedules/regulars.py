"""Who may turn up in each place, so that listing a room costs what its regulars do, whatever the size of the town."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from ...kernel.persons import Person, PersonRegistry


class Regulars:
    """An index from a place to the ids of people. Nobody is ever taken out of it, so no undo can make it wrong."""

    def __init__(self, persons: PersonRegistry, places_of: Callable[[Person], Iterable[str | None]]) -> None:
        self._persons, self._places_of = persons, places_of
        self._by_place = defaultdict[str, set[str]](set)
        self._is_filled = False

    def of(self, place: str) -> Collection[str]:
        if not self._is_filled:
            self._add(self._persons.present.values())
            self._is_filled = True
        return self._by_place.get(place, ())

    def add_if_filled(self, people: Iterable[Person], *also: str | None) -> None:
        """Enter the people under their places and under these. Until the index is first read there is no need."""
        if self._is_filled:
            self._add(people, *also)

    def _add(self, people: Iterable[Person], *also: str | None) -> None:
        for person in people:
            for place in filter(None, (*self._places_of(person), *also)):
                self._by_place[place].add(person.id)
