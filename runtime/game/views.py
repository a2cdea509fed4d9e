"""What a screen shows, gathered from several systems."""

from msgspec import Struct

from ..core.plain import whole
from ..core.roll import Person
from ..core.shapes import HUGE, Who
from ..errors import CallError
from ..knowledge.api import NodeStanding, standing
from ..knowledge.curve import BAND, TOP
from ..knowledge.tree import Need
from ..sentences import rules as say
from .engine import Engine


class NextBand(Struct, frozen=True):
    name: str
    at: int


class Prerequisite(Struct, frozen=True):
    id: str
    score: int
    met: bool


class Opening(Struct, frozen=True):
    job: str
    rank: int


class NodeDetails(NodeStanding, frozen=True):
    """`to_next` is what `why` says of the next band. `fades_on` is the day on which the node next loses points."""

    locked: bool
    next: NextBand | None
    to_next: str | None
    prerequisites: list[Prerequisite]
    opens: list[Opening]
    fades_on: int | None


class Career(Struct, frozen=True, rename="camel"):
    """`lacking` has a sentence for each thing that the next rank still needs. `cannot_work` is for the player."""

    job: str
    name: str
    rank: int
    rank_name: str
    pay: float
    shifts: int
    next_rank: str | None
    lacking: list[str]
    cannot_work: str | None


class StatValue(Struct, frozen=True):
    id: str
    name: str
    value: float
    min: float | None
    max: float | None


class ModInfo(Struct, frozen=True):
    id: str
    name: str
    version: str
    enabled: bool
    path: str


class Views:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._sim, self._systems = engine, engine.sim, engine.systems
        self._scores = engine.systems.knowledge.scores

    def node(self, id: str, person: Who = None) -> NodeDetails:
        asked, scores = self._sim.roll.resolve(person), self._scores
        node = scores.tree.nodes.get(id)
        if node is None:
            raise CallError(self._sim.unknown("node", id))
        score = scores.score(asked, node)
        at = TOP if node.kind == "qualification" else (score // BAND + 1) * BAND
        prerequisites = [self._prerequisite(asked, need) for need in node.needs]
        return NodeDetails(
            *standing(scores, asked, node),
            not all(prerequisite.met for prerequisite in prerequisites),  # type: ignore[call-arg]
            None if score == TOP else NextBand(node.bands[at // BAND], at),
            None if score == TOP else scores.why(asked, id, at),
            prerequisites,
            [
                Opening(job.id, place + 1)
                for job in self._systems.careers.jobs.values()
                for place, rank in enumerate(job.ranks)
                if any(need.id == id for need in rank.needs[len(job.ranks[place - 1].needs) if place else 0 :])
            ],
            self._systems.knowledge.fades_on(asked, node),
        )

    def lock(self, id: str, person: Who = None) -> str | None:
        """The first requirement of the node that is unmet, as a sentence."""
        return self._scores.unmet(self._sim.roll.resolve(person), self._scores.tree.nodes[id].needs)

    def _prerequisite(self, person: Person, need: Need) -> Prerequisite:
        return Prerequisite(need.id, need.score, self._scores.has(person, need.id, need.score))

    def career(self, person: Who = None) -> Career | None:
        asked, careers = self._sim.roll.resolve(person), self._systems.careers
        if (held := careers.current(asked)) is None:
            return None
        job, rank, shifts = held
        above, lacking = job.ranks[rank] if rank < len(job.ranks) else None, []
        if above:
            reasons = [self._scores.unmet(asked, [need]) for need in above.needs]
            lacking = list(dict.fromkeys(filter(None, [*reasons, careers.shifts_short(job, rank + 1, asked)])))
        own, cannot_work = job.ranks[rank - 1], None if asked.index else careers.cannot_work()
        return Career(
            job.id,
            job.name,
            rank,
            own.name,
            whole(own.pay),
            shifts,
            above.name if above else None,
            lacking,
            cannot_work,
        )

    def stats(self, person: Who = None) -> list[StatValue]:
        asked, stats = self._sim.roll.resolve(person), self._systems.stats
        return [
            StatValue(
                id,
                stat.name,
                whole(stats.get(asked, stat)),
                *(b if abs(b) < HUGE else None for b in (stat.low, stat.high)),
            )
            for id, stat in stats.declared.items()
        ]

    def mods(self) -> list[ModInfo]:
        """The enabled mods in load order, and then the disabled."""
        enabled = {mod.id: mod for mod in self._engine.mods}
        return [
            ModInfo(id, mod.manifest.name or id, mod.manifest.version, id in enabled, mod.folder.path)
            for id, mod in (enabled | self._engine.available).items()
        ]

    def clock(self) -> str:
        """Such as "Monday, day 0, 08:00"."""
        day, minute = self._sim.clock.day, self._sim.clock.now
        return say.CLOCK(weekday=say.WEEKDAYS[day % 7], day=day, hour=minute // 60 % 24, minute=minute % 60)
