"""Who kept company with whom on one day, in a form that never lists the pairs of people."""

import math
from collections.abc import Sequence
from typing import Any

from ...state import Floats, Ints, Mask, np
from ..knowledge.crowd import pair_up
from ..world.things import Thing

_LEAST_MINUTES = 60
_FACES = 2**8
_SPARE_BITS = 64 - 53  # those that a float has no room for


class Company:
    """A day's stays. A stay is one person's time in one room, and a circle is the stays with the same room and minutes.

    Two circles meet if they share an hour of the room. The stays are sorted by room, circle and person, in an order
    that depends only on the game's state, so that the same random numbers always fall to the same people.
    """

    def __init__(self, people: Ints, rooms: Ints, times: Ints, minutes: Sequence[int]) -> None:
        """Each stay's person (in rising order), room and place in `minutes`, which has sets of minutes as bits."""
        _, firsts, circles = np.unique(rooms * len(minutes) + times, return_index=True, return_inverse=True)
        order = np.lexsort((people[firsts], rooms[firsts]))
        circles, firsts = order.argsort()[circles], firsts[order]
        stays = circles.argsort(kind="stable")
        self.people, self._circles = people[stays], circles[stays]
        self._sizes = np.bincount(circles).astype(np.int32)
        self._first_stays = _running_total(self._sizes).astype(np.intp)
        self._stalled: dict[str, Mask] = {}  # for each piece of news, holders who have nobody left to tell here

        _, room_of, counts = np.unique(rooms[firsts], return_inverse=True, return_counts=True)
        ours, theirs = pair_up(room_of, counts.tolist())
        pairs, kinds = np.unique(times[firsts][ours] * len(minutes) + times[firsts][theirs], return_inverse=True)
        shared = (minutes[pair // len(minutes)] & minutes[pair % len(minutes)] for pair in pairs.tolist())
        meet = np.array([each.bit_count() >= _LEAST_MINUTES for each in shared], np.bool_)[kinds]
        # The meetings, by circle: which circle it met, and where each circle's begin.
        self._theirs, self._first_meetings = theirs[meet], ours[meet].searchsorted(np.arange(len(firsts) + 1))

    def spread(self, news: Thing, holds: Mask, dice: "np.random.PCG64") -> tuple[Ints, Ints] | None:
        """Who tells and who hears, if anybody. `holds` says who knows it, and is never changed in place."""
        if self._stalled.get(news.id) is holds:
            return None
        is_holder = holds.take(self.people)
        holders_before = _running_total(is_holder.view(np.uint8))
        first_holders = holders_before.take(self._first_stays)
        holders = first_holders[1:] - first_holders[:-1]
        # Number the holders that each circle met, all through the circles.
        ends = _running_total(holders.take(self._theirs))
        bounds = ends.take(self._first_meetings)
        tellers = bounds[1:] - bounds[:-1]
        if not (most := (tellers * (holders < self._sizes)).max(initial=0)):
            self._stalled[news.id] = holds
            return None
        odds = 1 - (1 - news.spreads) ** np.arange(most + 1)

        # A cheap first lot at the highest odds leaves few stays to look at. A second brings each down to its own odds.
        cut = max(math.ceil(odds[-1] * _FACES), 1)
        rolls = dice.random_raw(len(self.people) // 8 + 1).view(np.uint8)[: len(self.people)]
        stays = ((rolls <= cut - 1) > is_holder).nonzero()[0]
        circles = self._circles.take(stays)
        lots, odds = _fractions(dice, len(stays)), (odds * (_FACES / cut)).take(tellers.take(circles))
        if not len(told := (lots < odds).nonzero()[0]):
            return None

        # Someone who is told in two rooms has it from one of them, by lot: a dict keeps the last.
        told = told[(lots[told] / odds[told]).argsort(kind="stable")]
        told = np.fromiter(dict(zip(self.people[stays[told]].tolist(), told.tolist(), strict=True)).values(), np.intp)
        hearers, circles = self.people[stays[told]], circles[told]
        drawn = bounds[circles] + (_fractions(dice, len(hearers)) * tellers[circles]).astype(np.intp)
        meetings = ends.searchsorted(drawn, side="right") - 1
        places = first_holders[self._theirs[meetings]] + drawn - ends[meetings]
        return self.people[holders_before.searchsorted(places.astype(np.int32), side="right") - 1], hearers


def _running_total(counts: Ints) -> Ints:
    """The total before each count, and then that of all. Flags get the narrower type, which is quicker."""
    totals: Any = np.zeros(len(counts) + 1, np.int32 if counts.itemsize == 1 else np.int64)
    counts.cumsum(dtype=totals.dtype, out=totals[1:])
    return totals  # type: ignore[no-any-return]


def _fractions(dice: "np.random.PCG64", count: int) -> Floats:
    """From the raw bits, which NumPy promises to keep the same in every version."""
    return (dice.random_raw(count) >> np.uint64(_SPARE_BITS)).view(np.int64).astype(np.float64) * 2.0**-53
