"""Sleep renews potential: the player's by the hour, and everybody else's at midnight."""

from functools import cached_property
from typing import Any

from ...kernel.clock import DAY, WORK
from ...kernel.saved_state import TEXT
from ...kernel.sim import Sim
from ...state import Cells, Floats, Map, np
from ..knowledge.curve import reaches
from ..knowledge.scores import Scores
from .affinity import Affinity
from .pace import MANY, recovery, sleep_share
from .rules import Rules
from .sheets import Sheet, Subject, Subjects


class Sleep:
    """Renews potential: the player's as they sleep, and everybody else's at midnight."""

    def __init__(self, sim: Sim, scores: Scores, subjects: Subjects, affinity: Affinity) -> None:
        self._sim, self._scores, self._subjects, self._affinity = sim, scores, subjects, affinity
        self._player: Map[str, tuple[int, float]] = sim.state.map("growth.sleep", [TEXT], tuple[int, float])
        self._sleepers: dict[Sheet, _Sleepers] = {}
        sim.clock.at_midnight(WORK + 120, self._everyone_sleeps)

    @cached_property
    def _rested(self) -> dict[Sheet, list[Subject]]:
        """What sleep renews: all that is paced, bar the attributes that food feeds."""
        fed = self._subjects.attributes.fed
        rested = {sheet: [each for each in sheet.paced if each not in fed] for sheet in self._subjects.sheets}
        return {sheet: subjects for sheet, subjects in rested.items() if subjects}

    def player_sleeps(self, start: float, hours: float) -> None:
        """Sleep from this minute on."""
        if not self._rested:
            return
        rules, player = self._affinity.library.rules, self._sim.persons.everyone[0]
        if not (nights := self._count(start, start + hours * 60) / rules.night_hours):
            return
        for sheet, subjects in self._rested.items():
            for subject in subjects:
                if reaches(sheet.best(player, subject), rules.level_size):
                    affinity, row = self._affinity.of(player, subject), sheet.claim(player, subject.key)
                    share = 1 - (1 - sleep_share(rules, affinity)) ** nights
                    sheet.potential.cell[row] += recovery(sheet.potential.cell[row], affinity, share)

    def _count(self, start: float, end: float) -> float:
        """The hours between these minutes that count, each toward the day on which it falls."""
        day, slept = self._player.get("slept", (0, 0.0))
        night, counted = self._affinity.library.rules.night_hours, 0.0
        for each in range(max(day, int(start // DAY)), int(-(-end // DAY))):
            day, slept = each, slept if each == day else 0.0
            hours = max(min((min(end, (day + 1) * DAY) - max(start, day * DAY)) / 60, night - slept), 0)
            slept, counted = slept + hours, counted + hours
        self._player.put("slept", (day, slept))
        return counted

    def _everyone_sleeps(self) -> None:
        for sheet, subjects in self._rested.items():
            sheet.enrol()
            source = sheet.source
            # Nothing else takes a first level away.
            stamp = sheet.store.shape, sheet.store.restores, source.restores, self._scores.forgettings
            if sheet not in self._sleepers or self._sleepers[sheet].stamp != stamp:
                self._sleepers[sheet] = _Sleepers(self._affinity.library.rules, sheet, subjects, stamp)
            self._sleepers[sheet].sleep(self._affinity.of_rows(sheet))


class _Sleepers:
    """The rows of a sheet that rest at midnight. `_waiting` are those that have not reached a first level yet."""

    def __init__(self, rules: Rules, sheet: Sheet, subjects: list[Subject], stamp: tuple[int, ...]) -> None:
        self._rules, self._sheet, self.stamp = rules, sheet, stamp
        self._resting = np.zeros(sheet.store.size, np.bool_)
        self._wait(np.flatnonzero(sheet.rows_in_play(subjects) & (sheet.whole(sheet.store.person) != 0)))

    def _wait(self, rows: Any) -> None:
        store = self._sheet.store
        self._waiting, self._cells = rows, Cells(self._sheet.source, store.person.array[rows], store.key.array[rows])
        self._shares: tuple[Floats, Floats] | None = None

    def sleep(self, affinity: Floats) -> None:
        sheet, waiting = self._sheet, self._waiting
        if len(waiting) and (ready := reaches(sheet.bests(self._cells, waiting), self._rules.level_size)).any():
            self._resting[waiting[ready]] = True
            self._wait(waiting[~ready])
        if self._shares is None or self._shares[0] is not affinity:
            self._shares = affinity, sleep_share(self._rules, affinity, MANY) * self._resting
        potential = sheet.whole(sheet.potential)
        potential += recovery(potential, affinity, self._shares[1], MANY)
