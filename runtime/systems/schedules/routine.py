"""What a modder writes about someone's week, and the routine that comes of it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field

from ...schema.shapes import Record
from ..jobs.definitions import WEEKDAYS, Hour, Weekday
from ..world.records import RoomId
from . import messages as say
from .week import ALWAYS, WEEK, weekly


class Habit(Record, frozen=True, omit_defaults=True):
    """An entry of a `schedule`. If `to` is before `from` it runs past midnight. `days` are those on which it begins."""

    room: RoomId
    start: Hour = field(name="from")
    end: Hour = field(name="to")
    days: tuple[Weekday, ...] = WEEKDAYS

    def __post_init__(self) -> None:
        if self.start == self.end:
            raise ValueError(say.NO_TIME)

    @property
    def minutes(self) -> int:
        return weekly(self.days, self.start, (self.end - self.start) % 24 or 24)


class ScheduleKeys(Record, frozen=True):
    home: RoomId | None = None
    schedule: Annotated[tuple[Habit, ...], Meta(max_length=1000)] = ()


class Plan(Record, frozen=True, omit_defaults=True):
    """The keys of a person's entry that say where they are."""

    home: RoomId | None = None
    schedule: tuple[Habit, ...] = ()
    location: RoomId | None = None


class Routine(NamedTuple):
    """Someone's week. The first of the `periods` that has the minute gives the room, and otherwise they are at `base`.

    A place of None is wherever they were last put.
    """

    periods: list[tuple[int, str]]
    base: str | None

    def place_at(self, minute: int) -> str | None:
        bit = minute % WEEK
        for minutes, room in self.periods:
            if minutes >> bit & 1:
                return room
        return self.base

    def minutes_by_place(self) -> dict[str | None, int]:
        found: dict[str | None, int] = {}
        free = ALWAYS
        for minutes, place in (*self.periods, (ALWAYS, self.base)):
            if taken := minutes & free:
                found[place] = found.get(place, 0) | taken
                free ^= taken
        return found
