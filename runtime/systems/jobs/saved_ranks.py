"""A save knows a rank by its id, so that an update which adds or moves ranks demotes nobody."""

from typing import Any

import msgspec

from ...kernel.output import Reports
from ...kernel.persistence import ClampedValues, LoadContext
from ...state import Column, ColumnStore, Ints, np
from . import messages as say
from .definitions import Job

Ladder = list[tuple[str, int]]  # each rank's id and place. A saved `rank` counts from 1 into this


class SavedRanks:
    """A rank that is gone plays as the one in its place. Until play changes it, the save keeps it as it was."""

    def __init__(self, store: ColumnStore, rank: Column, jobs: dict[str, Job], reports: Reports) -> None:
        self._store, self._rank, self._jobs, self._reports = store, rank, jobs, reports
        self._kept = ClampedValues(rank)
        self._gone: dict[str, Ladder] = {}  # for a job whose mod is off, all of its ranks

    def dump(self, rows: Ints) -> tuple[Any, dict[str, Ladder]]:
        """The column to save, and the ladder of each job that these rows hold."""
        column, ladders, keys = self._kept.to_save(), {}, self._store.key.array[rows]
        for key in np.flatnonzero(np.bincount(keys)).tolist():
            id = self._store.ids[key]
            ladder, gone = self._ladder(id), self._gone.get(id, [])
            ladders[id] = ladder + gone if gone and column[rows[keys == key]].max() > len(ladder) else ladder
        return column, ladders

    def load(self, saved: Any, loading: LoadContext) -> None:
        """Call once the store is filled. A save of format 1 has no ladders, and goes by place."""
        ladders = {loading.id("jobs", id): each for id, each in msgspec.convert(saved, dict[str, Ladder]).items()}
        keys, ranks = self._store.key.array[: self._store.size], self._rank.array
        kept: list[tuple[Any, Any, Any]] = []
        for key in np.flatnonzero(np.bincount(keys[1:])).tolist():
            id, rows = self._store.ids[key], np.flatnonzero(keys == key)
            if id not in self._jobs:
                self._gone[id] = ladders.get(id, [])
                continue
            held, ids = ranks[rows], [rank.id for rank in self._jobs[id].ranks]
            for number in np.unique(held).tolist():
                ladder = ladders.get(id, [])
                name, place = ladder[number - 1] if number <= len(ladder) else ("", number)
                holders, now = rows[held == number], min(max(place, 1), len(ids))
                if place <= len(ids) and (not name or ids[now - 1] == name):
                    ranks[holders] = now
                elif name and name in ids:
                    ranks[holders] = ids.index(name) + 1
                else:
                    gone = self._gone.setdefault(id, [])
                    gone.append((name, place))
                    kept.append((holders, np.full(len(holders), len(ids) + len(gone)), np.full(len(holders), now)))
                    if name:
                        job = self._jobs[id]
                        self._reports.warn(
                            "rank-gone", say.RANK_GONE(rank=name, job=job.name, now=job.ranks[now - 1].name)
                        )
        if kept:
            self._kept.replace(*(np.concatenate(part) for part in zip(*kept, strict=True)))

    def _ladder(self, id: str) -> Ladder:
        ranks = self._jobs[id].ranks if id in self._jobs else ()
        return [(rank.id, place) for place, rank in enumerate(ranks, 1)]
