"""Sets of the minutes of a week, as the bits of an integer. Bit 0 is Monday at 00:00."""

from functools import lru_cache

from ...kernel.clock import DAY, minutes_in
from ..jobs.definitions import WEEKDAYS, Weekday

WEEK = 7 * DAY
ALWAYS = (1 << WEEK) - 1


def span(start: int, end: int) -> int:
    """From one minute of the game's clock to another, at most a week later."""
    bits = (1 << max(end - start, 0)) - 1 << start % WEEK
    return (bits | bits >> WEEK) & ALWAYS


@lru_cache(maxsize=4096)
def weekly(days: tuple[Weekday, ...], start: float, hours: float) -> int:
    """So many hours from an hour of each of these days."""
    minutes = 0
    for day in days:
        midnight = WEEKDAYS.index(day) * DAY
        minutes |= span(midnight + minutes_in(start), midnight + minutes_in(start + hours))
    return minutes


def run_length(minutes: int, start: int) -> int:
    """How many minutes in a row are in the set, from a minute of the game's clock on. The set must not be ALWAYS."""
    ahead = (minutes | minutes << WEEK) >> start % WEEK
    return ((ahead + 1) & ~ahead).bit_length() - 1


def of_day(minutes: int, day: int) -> int:
    """One day's part of the set, with that day's 00:00 as bit 0."""
    return minutes >> day % 7 * DAY & (1 << DAY) - 1
