"""Following one column of a store from day to day. It only reads."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..state import Column, ColumnStore, Ints
from .tally import Series

Whole = Callable[[NDArray[Any]], Ints]


class Sampler:
    """Counts, for each group of people and each key, when they reach each level and when they first lose points.

    `groups` has each followed person's group, by index, and -1 for the rest. `unheld` has the keys to follow, each
    with the value of a person who has no row. A level is `step` points. A series is numbered `group * width + key`.
    Call `look` only between steps, as a step that fails takes its new rows away again.
    """

    def __init__(
        self, store: ColumnStore, column: Column, groups: Ints, unheld: Mapping[int, int], whole: Whole, step: int
    ) -> None:
        self._store, self._column, self._whole, self._step = store, column, whole, step
        self._groups = np.append(groups, -1)
        self._sizes = np.bincount(groups[groups >= 0]).tolist()
        self._width = max(unheld, default=0) + 2
        self._unheld = np.full(self._width, -1)
        self._unheld[list(unheld)] = list(unheld.values())
        self._seen = 1
        self._rows, self._numbers = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self._last: Ints = np.zeros(0, np.int32)
        self._peak, self._fell = np.zeros(0, np.int32), np.zeros(0, np.bool_)
        self._series = defaultdict[int, Series](Series)
        self._samples: list[tuple[Ints, Ints]] = []
        self._take_new_rows(at_start=True)
        held = dict(_counted(self._numbers))
        for key, value in unheld.items():
            for group, size in enumerate(self._sizes if value else ()):
                number = group * self._width + key
                reached = self._series[number].reached
                for level in range(1, value // step + 1):
                    reached[level][0] += size - held.get(number, 0)

    def _take_new_rows(self, at_start: bool = False) -> None:
        store = self._store
        rows, self._seen = np.arange(self._seen, store.size), store.size
        groups = self._groups.take(store.person.array[rows], mode="clip")
        before = store.spread(self._unheld, rows)
        followed = (groups >= 0) & (before >= 0)
        rows, before = rows[followed], (before[followed] * (not at_start)).astype(np.int32)
        self._rows = np.append(self._rows, rows)
        self._numbers = np.append(self._numbers, groups[followed] * self._width + store.key.array[rows])
        self._last, self._peak = np.append(self._last, before), np.append(self._peak, before)
        self._fell = np.append(self._fell, np.zeros(len(rows), np.bool_))

    def look(self, day: int) -> None:
        if self._seen < self._store.size:
            self._take_new_rows()
        now = self._whole(self._column.array[self._rows])
        levels, held = now // self._step, self._peak // self._step
        rising = np.flatnonzero(levels > held)
        if len(rising):
            numbers, levels, held = self._numbers[rising], levels[rising], held[rising]
            for level in range(int(held.min()) + 1, int(levels.max()) + 1):
                for number, people in _counted(numbers[(held < level) & (level <= levels)]):
                    self._series[number].reached[level][day] += people
        falling = now < self._last
        if falling.any():
            for number, people in _counted(self._numbers[falling & ~self._fell]):
                self._series[number].fell[day] += people
            self._fell |= falling
        self._last, self._peak = now, np.maximum(self._peak, now)

    def sample(self, top: int) -> None:
        """Note how many people had each value, from 0 to `top`, at the last look."""
        self._samples.append(np.unique(self._numbers * (top + 1) + self._last, return_counts=True))

    def series(self, top: int = 0) -> Iterator[tuple[int, int, Series]]:
        """Each group and key in which somebody has had a point."""
        numbers, step = self._numbers, self._step
        present = np.union1d(numbers[self._peak > 0], np.array(list(self._series), np.intp))
        places, counted = present.searchsorted(numbers), np.isin(numbers, present)
        points, levels = (
            np.bincount(places[counted], lost[counted], len(present)).astype(np.int64).tolist()
            for lost in (self._peak - self._last, self._peak // step > self._last // step)
        )
        scores = np.zeros((len(present), len(self._samples), top + 1), np.int64)
        for sample, (codes, people) in enumerate(self._samples):
            sampled, values = np.divmod(codes, top + 1)
            kept = np.isin(sampled, present)
            scores[present.searchsorted(sampled[kept]), sample, values[kept]] = people[kept]
        for place, number in enumerate(present.tolist()):
            (group, key), series = divmod(number, self._width), self._series[number]
            series.points_lost, series.levels_lost = points[place], levels[place]
            if self._samples:
                series.scores = scores[place]
                series.scores[:, self._unheld[key]] += self._sizes[group] - series.scores.sum(axis=1)
            yield group, key, series

    def leaders(self) -> dict[int, tuple[int, int]]:
        """For each key that somebody has a row of: the best value ever, and the index of a person who had it."""
        keys = self._numbers % self._width
        order = np.lexsort((-self._last, -self._peak, keys))
        found, firsts = np.unique(keys[order], return_index=True)
        best, people = self._peak[order[firsts]], self._store.person.array[self._rows[order[firsts]]]
        return dict(zip(found.tolist(), zip(best.tolist(), people.tolist(), strict=True), strict=True))


def _counted(numbers: Ints) -> Iterator[tuple[int, int]]:
    found, counts = np.unique(numbers, return_counts=True)
    return zip(found.tolist(), counts.tolist(), strict=True)
