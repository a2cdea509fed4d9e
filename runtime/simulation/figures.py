"""What a simulation finds, as rows. `group` is the id of the job that people started in, or "" for none."""

from pathlib import Path

from msgspec import Struct

from ..errors import Problem
from ..saving.files import StrPath


class Arrival(Struct, frozen=True, kw_only=True):
    """Of a group's `people`, how many `reached` something, and the days by which one, 10%, half and 90% of them had.

    A day is None if so many never did.
    """

    people: int
    reached: int
    first_day: int | None
    p10_day: int | None
    median_day: int | None
    p90_day: int | None


class BandDays(Arrival, frozen=True):
    group: str
    node: str
    node_name: str
    band: int
    band_name: str


class RankDays(Arrival, frozen=True):
    """When a group reached a rank. `job` differs from `group` only where a handler moves people."""

    group: str
    job: str
    job_name: str
    rank: int
    rank_name: str


class ScoreSample(Struct, frozen=True, gc=False):
    group: str
    node: str
    day: int
    mean: float
    p10: int
    median: int
    p90: int


class RankSample(Struct, frozen=True, gc=False):
    """How many of a group had ever `reached` the rank by a day on which that number changed."""

    group: str
    job: str
    rank: int
    day: int
    reached: int


class UnreachedBand(Struct, frozen=True):
    """The lowest band of a node that nobody reached, and the `best` score that anybody had."""

    field: str
    node: str
    node_name: str
    band: int
    band_name: str
    best: int
    why: str


class UnreachedRank(Struct, frozen=True):
    """A rank that nobody reached. `why` is given for a job's lowest such rank."""

    job: str
    job_name: str
    rank: int
    rank_name: str
    why: str


class Fading(Struct, frozen=True):
    """How a group's scores in one node fell.

    `faded` people lost a point at some time. `mean_loss` and `lost_a_band` compare their end with their best.
    """

    group: str
    node: str
    node_name: str
    people: int
    faded: int
    first_day: int
    mean_loss: float
    lost_a_band: int


class NewsSample(Struct, frozen=True, gc=False):
    """Of the `people` in the game bar the player, how many held a fact or a supposition that spreads."""

    news: str
    name: str
    day: int
    holders: int
    people: int


class StoryletCount(Struct, frozen=True):
    """How many `times` a storylet came up, and in how many `runs`. `why` is given if it never did."""

    storylet: str
    on: str
    times: int
    runs: int
    why: str


class Group(Struct, frozen=True):
    group: str
    name: str
    people: int


class RunOutcome(Struct, frozen=True):
    """One run. `ended_on_day` is set if a scene ended the game: its figures stay as they were from then on."""

    seed: int
    failure: Problem | None
    ended_on_day: int | None = None


class Figures(Struct, frozen=True, kw_only=True):
    """People are counted over all the runs that ended well. `mods` has each enabled mod's version."""

    days: int
    mods: dict[str, str]
    runs: list[RunOutcome]
    warnings: list[Problem]
    groups: list[Group]
    bands: list[BandDays]
    ranks: list[RankDays]
    scores: list[ScoreSample]
    promotions: list[RankSample]
    unreached_bands: list[UnreachedBand]
    unreached_ranks: list[UnreachedRank]
    fading: list[Fading]
    news: list[NewsSample]
    storylets: list[StoryletCount]

    @property
    def failures(self) -> list[Problem]:
        return [run.failure for run in self.runs if run.failure]

    def write(self, folder: StrPath) -> Path:
        """Write `report.html`, and a CSV file for each list of rows. Gives the report's path."""
        from .report import write

        return write(self, Path(folder))


def share(part: int, whole: int) -> str:
    """A percentage that reads 0 or 100 only if it is."""
    percent = round(100 * part / whole)
    return "<1%" if part and not percent else f"{min(percent, 100 - (part < whole))}%"
