"""What runs count. It is all whole numbers, so the total is the same in whatever order the runs end."""

from collections import Counter, defaultdict

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from ..errors import Severity

Key = tuple[str, str]  # the job that people started in ("" for none), and a node or a job


def _counters() -> defaultdict[int, Counter[int]]:
    return defaultdict(Counter)


class Series(Struct):
    """One group's course in one node or job. A level is a band or a rank.

    `reached` counts people by level and by the day they first had it, and `fell` by the day of their first loss.
    `scores` counts people by sample day and score. `points_lost` and `levels_lost` compare the end with the best.
    """

    reached: defaultdict[int, Counter[int]] = field(default_factory=_counters)
    fell: Counter[int] = field(default_factory=Counter)
    scores: NDArray[np.int64] | None = None
    points_lost: int = 0
    levels_lost: int = 0

    def add(self, other: "Series") -> None:
        for level, days in other.reached.items():
            self.reached[level].update(days)
        self.fell.update(other.fell)
        if other.scores is not None:
            self.scores = other.scores if self.scores is None else self.scores + other.scores
        self.points_lost += other.points_lost
        self.levels_lost += other.levels_lost


class Furthest(Struct, frozen=True, order=True):
    """The best score or rank that anybody had, and what keeps them from the next level."""

    best: int
    why: str


class Trouble(Struct, frozen=True):
    """A problem, placed by its file's label, since a run has its own copy of the mods."""

    severity: Severity
    code: str
    message: str
    label: str | None = None
    line: int | None = None


class Tally(Struct):
    """What one run, or several, counted. A failed run has an error among its `troubles`, and counts nothing."""

    people: Counter[str] = field(default_factory=Counter)
    nodes: dict[Key, Series] = {}
    jobs: dict[Key, Series] = {}
    furthest_in_node: dict[str, Furthest] = {}
    furthest_in_job: dict[str, Furthest] = {}
    townsfolk: Counter[int] = field(default_factory=Counter)  # everyone but the player, by the number of the sample
    holders: Counter[tuple[str, int]] = field(default_factory=Counter)  # by piece of news and number of the sample
    news_names: dict[str, str] = {}
    storylets: Counter[str] = field(default_factory=Counter)
    storylet_runs: Counter[str] = field(default_factory=Counter)
    why_closed: dict[str, str] = {}  # at the end, for each storylet that is
    ended_on_day: int | None = None
    troubles: list[Trouble] = []

    @classmethod
    def failed(cls, cause: str) -> "Tally":
        return cls(troubles=[Trouble("error", "run-failed", cause)])

    def add(self, other: "Tally") -> None:
        self.people.update(other.people)
        self.townsfolk.update(other.townsfolk)
        self.holders.update(other.holders)
        self.storylets.update(other.storylets)
        self.storylet_runs.update(other.storylet_runs)
        for texts, more in ((self.news_names, other.news_names), (self.why_closed, other.why_closed)):
            texts.update({id: max(text, texts.get(id, "")) for id, text in more.items()})
        for ours, theirs in ((self.nodes, other.nodes), (self.jobs, other.jobs)):
            for key, series in theirs.items():
                ours.setdefault(key, Series()).add(series)
        for held, found in (
            (self.furthest_in_node, other.furthest_in_node),
            (self.furthest_in_job, other.furthest_in_job),
        ):
            held.update({id: max(furthest, held.get(id, furthest)) for id, furthest in found.items()})
