"""Who kept company with whom on one day, in a form that never lists the pairs of people."""

from collections.abc import Sequence

import numpy as np

from ...state import Floats, Ints, Mask
from ..knowledge.crowd import pair_up

_LEAST_MINUTES = 60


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
        self._sizes = np.bincount(circles)

        _, room_of, counts = np.unique(rooms[firsts], return_inverse=True, return_counts=True)
        ours, theirs = pair_up(room_of, counts.tolist())
        pairs, kinds = np.unique(times[firsts][ours] * len(minutes) + times[firsts][theirs], return_inverse=True)
        shared = (minutes[pair // len(minutes)] & minutes[pair % len(minutes)] for pair in pairs.tolist())
        meet = np.array([each.bit_count() >= _LEAST_MINUTES for each in shared], np.bool_)[kinds]
        self._ours, self._theirs = ours[meet], theirs[meet]

    def spread(self, holds: Mask, chance: float, seed: Sequence[int]) -> tuple[Ints, Ints] | None:
        """Who tells and who hears, if anybody, when each companion who `holds` it passes it on with this chance."""
        holding = holds.take(self.people)
        listeners = np.flatnonzero(~holding)
        if len(listeners) in (0, len(holding)):
            return None
        circles = self._circles.take(listeners)
        holders = self._sizes - np.bincount(circles, minlength=len(self._sizes))
        met = holders.take(self._theirs)
        tellers = np.bincount(self._ours, met, len(holders)).astype(np.intp)  # how many each circle met
        if not (most := tellers.max()):
            return None
        odds = (1 - (1 - chance) ** np.arange(most + 1)).take(tellers).take(circles)
        dice = np.random.PCG64(seed)
        rolls = _fractions(dice, len(listeners))
        if not len(told := np.flatnonzero(rolls < odds)):
            return None
        # Someone who is told in two rooms has it from one of them, by lot.
        told = told[(rolls[told] / odds[told]).argsort(kind="stable")]
        hearers, firsts = np.unique(self.people[listeners[told]], return_index=True)
        circles = circles[told[firsts]]

        # Number the holders that each circle met, all through the circles, and draw one of the hearer's circle's.
        drawn = (tellers.cumsum() - tellers)[circles] + (_fractions(dice, len(hearers)) * tellers[circles]).astype(
            np.intp
        )
        ends = met.cumsum()
        meetings = ends.searchsorted(drawn, side="right")
        places = holders.cumsum()[self._theirs[meetings]] - (ends[meetings] - drawn)
        return self.people[np.flatnonzero(holding)[places]], hearers


def _fractions(dice: "np.random.PCG64", count: int) -> Floats:
    """From the raw bits, which NumPy promises to keep the same in every version."""
    return np.multiply((dice.random_raw(count) >> np.uint64(11)).view(np.int64), 2.0**-53, dtype=np.float64)
