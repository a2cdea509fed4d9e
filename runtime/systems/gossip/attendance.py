"""Who was in which room during the day that has just ended."""

from collections import defaultdict
from itertools import chain
from typing import Annotated

from msgspec import Meta

from ...kernel.clock import DAY
from ...kernel.persons import STAND_IN, Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...state import Map, np
from ..schedules.schedules import Schedules
from ..schedules.week import of_day, span
from ..world.world import World
from .company import Company

_HexBits = Annotated[str, Meta(pattern="^[0-9a-f]{1,360}$")]
_ROOM_SHIFT = 32
_SPARE_WEEKS = 10_000


class Attendance:
    """Works out each day's company from people's routines, and keeps it for the same day of the next week.

    For someone who was moved, hired or dismissed during the day, it notes where they had been until then.
    """

    def __init__(self, sim: Sim) -> None:
        self._sim, self._schedules, self._world = sim, sim.system(Schedules), sim.system(World)
        self._noted_until: Map[int, int] = sim.state.map("gossip.notedUntil", [PERSON], int)
        # The minutes of today that each such person has spent in each room, as bits.
        self._noted: Map[tuple[int, str], str] = sim.state.map("gossip.noted", [PERSON, "rooms"], _HexBits)
        self._restores = -1
        self._stays: list[list[int]] = []  # for each person: each room's number, joined with a number of `_weeks`
        self._weeks: dict[int, int] = {}  # a number for each set of minutes that anybody spends in a room
        self._stale: set[int] = set()  # the people whose stays must be worked out again
        self._companies: dict[tuple[int, ...], Company] = {}  # by what `_weeks` come to on the day
        self._by_weekday: dict[int, Company] = {}

    def note(self, person: Person, in_play: bool) -> None:
        """Call before the person's place or routine changes."""
        self._stale.add(person.index)
        clock = self._sim.clock
        since = self._noted_until.get(person.index, clock.day * DAY)
        if in_play and person.index and since < clock.now:
            for room, minutes in self._schedules.minutes_by_room(person, since)[0].items():
                if spent := of_day(minutes & span(since, clock.now), clock.day):
                    spent |= int(self._noted.get((person.index, room), "0"), 16)
                    self._noted.put((person.index, room), f"{spent:x}")
            self._noted_until.put(person.index, clock.now)

    def company(self, day: int) -> Company:
        """Call at the midnight that ends the day."""
        self._refresh(day)
        if day % 7 not in self._by_weekday:
            today = tuple(of_day(minutes, day) for minutes in self._weeks)
            self._by_weekday[day % 7] = self._companies[today] = self._companies.get(today) or self._gather(today)
        return self._by_weekday[day % 7]

    def forget(self) -> None:
        """Drop the notes of the day that has ended."""
        for notes in (self._noted, self._noted_until):
            for key in list(notes.data):
                notes.drop(key)  # type: ignore[arg-type]

    def _refresh(self, day: int) -> None:
        persons, stays = self._sim.persons, self._stays
        if self._restores != self._schedules.restores or len(self._weeks) > 4 * len(stays) + _SPARE_WEEKS:
            self._restores = self._schedules.restores
            stays.clear()
            self._weeks.clear()
            self._drop_companies()
        waiting = {*self._stale, *self._noted_until.data, *range(len(stays), len(persons.everyone))}
        if not waiting:
            return
        stays += [[]] * (len(persons.everyone) - len(stays))
        self._stale, noted = set(), defaultdict[int, dict[str, int]](dict)
        for (index, room), bits in self._noted.data.items():
            noted[index][room] = int(bits, 16) << day % 7 * DAY
        numbers, weeks = self._world.things.room_numbers, self._weeks
        for person in [persons.everyone[index] for index in waiting if 0 < index < len(persons.everyone)]:
            rooms = self._minutes_by_room(person, day, noted.get(person.index, {}))
            now = [numbers[room] << _ROOM_SHIFT | weeks.setdefault(bits, len(weeks)) for room, bits in rooms.items()]
            if now != stays[person.index]:
                stays[person.index] = now
                self._drop_companies()

    def _minutes_by_room(self, person: Person, day: int, noted: dict[str, int]) -> dict[str, int]:
        if person.id == STAND_IN or person.id not in self._sim.persons.present:
            return {}
        since = self._noted_until.get(person.index)
        rooms, is_steady = self._schedules.minutes_by_room(person, day * DAY if since is None else since)
        if since is not None:
            rest, known = span(since, (day + 1) * DAY), self._world.things.rooms
            rooms = {room: rooms.get(room, 0) & rest | noted.get(room, 0) for room in rooms | noted if room in known}
        if since is not None or not is_steady:
            self._stale.add(person.index)
        return rooms

    def _drop_companies(self) -> None:
        self._companies.clear()
        self._by_weekday.clear()

    def _gather(self, today: tuple[int, ...]) -> Company:
        codes = np.fromiter(chain.from_iterable(self._stays), np.int64)
        people = np.repeat(np.arange(len(self._stays)), [*map(len, self._stays)])
        numbers = {0: 0}
        times = np.array([numbers.setdefault(bits, len(numbers)) for bits in today], np.int64)
        times = times[codes & (1 << _ROOM_SHIFT) - 1]
        there = times > 0
        return Company(people[there], codes[there] >> _ROOM_SHIFT, times[there], list(numbers))
