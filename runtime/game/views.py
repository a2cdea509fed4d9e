"""What a screen shows, gathered from several systems."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from ..kernel.clock import DAY
from ..kernel.persons import Person
from ..schema.codec import whole
from ..schema.shapes import HUGE, Who
from ..systems.actions.actions import Actions
from ..systems.actions.api import ActionInfo
from ..systems.growth import summary
from ..systems.growth.api import GrowthApi
from ..systems.growth.growth import Growth
from ..systems.growth.guilds import tier_name
from ..systems.growth.library import title
from ..systems.jobs.api import JobsApi
from ..systems.jobs.careers import Careers
from ..systems.knowledge.api import NodeStanding, standing
from ..systems.knowledge.curve import BAND, TOP
from ..systems.knowledge.knowledge import Knowledge
from ..systems.knowledge.tree import Need, Node
from ..systems.people.stats import SLACK, Stats
from ..text import common
from .engine import Engine
from .mod_content import ModContent
from .offers import Offers, reason_or_failure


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
    """All about one node, for one person.

    `to_next` is what `why` says of the next band. `fades_on` is the day on which the node next loses points, and
    `fades_after` the days from any practice to the first loss.
    """

    locked: bool
    next: NextBand | None
    to_next: str | None
    prerequisites: list[Prerequisite]
    opens: list[Opening]
    fades_on: int | None
    fades_after: int


class Career(Struct, frozen=True, rename="camel"):
    """The job that a person holds. `lacking` has a sentence for each thing that the next rank still needs.

    `cannot_work` is the reason that the player cannot work a shift now.
    """

    job: str
    name: str
    rank: int
    rank_name: str
    pay: float
    shifts: int
    next_rank: str | None
    lacking: list[str]
    cannot_work: str | None


class Demand(Struct, frozen=True):
    """A requirement in words, with the person's own score. `id` is None if no enabled mod defines the node.

    `hours` of practice would meet it. They are given only for a node that can be practised now.
    """

    id: str | None
    text: str
    score: int
    met: bool
    hours: int | None


class LessonOffer(NamedTuple):
    """A skill that a guild teaches, and the reason that a lesson cannot be had now."""

    id: str
    name: str
    why: str | None


class Membership(Struct, frozen=True, rename="camel"):
    """A guild, and a person's place in it. `tier` is None for someone who is no member."""

    id: str
    name: str
    tier: str | None
    cannot_rise: str | None
    lessons: list[LessonOffer]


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
    """`game.views`: read-only summaries for a front end."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._sim = engine, engine.sim
        self._scores = engine.sim.system(Knowledge).scores
        self._offers, self.content = Offers(engine.sim), ModContent(engine)

    def node(self, id: str, person: Who = None) -> NodeDetails:
        asked, scores = self._sim.persons.resolve(person), self._scores
        node = self._node(id)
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
                for job in self._sim.system(Careers).jobs.values()
                for place, rank in enumerate(job.ranks)
                if any(need.id == id for need in rank.needs[len(job.ranks[place - 1].needs) if place else 0 :])
            ],
            self._sim.system(Knowledge).fades_on(asked, node),
            node.lapse,
        )

    def lock(self, id: str, person: Who = None) -> str | None:
        """The first requirement of the node that is unmet, as a sentence."""
        return self._scores.unmet(self._sim.persons.resolve(person), self._node(id).needs)

    def scores(self, person: Who = None) -> list[tuple[int, str, str | None]]:
        """The score, the band's name and the lock of each node, in the order of `tree()` and at less cost."""
        asked, scores = self._sim.persons.resolve(person), self._scores
        scored = [(node, scores.score(asked, node)) for node in scores.tree.shown]
        return [(score, node.bands[score // BAND], scores.unmet(asked, node.needs)) for node, score in scored]

    def begun(self, person: Who = None) -> dict[str, int]:
        """The scores above 0, by node."""
        asked, scores = self._sim.persons.resolve(person), self._scores
        return {node.id: score for node in scores.tree.shown if (score := scores.score(asked, node))}

    def demands(self, requirements: Iterable[str], person: Who = None) -> list[Demand]:
        """How the person stands to each requirement of a node, a job or a rank."""
        asked = self._sim.persons.resolve(person)
        return [self._demand(asked, Need.parse(requirement)) for requirement in requirements]

    def _demand(self, person: Person, need: Need) -> Demand:
        scores = self._scores
        text = scores.tree.describe(need.id, need.score)
        if (node := scores.tree.nodes.get(need.id)) is None:
            return Demand(None, text, 0, False, None)
        score, hours = scores.score(person, node), None
        if score < need.score <= TOP and scores.closed(person, node) is None:
            hours = max(1, math.ceil(scores.hours_to(person, node, need.score) - SLACK))
        return Demand(node.id, text, score, score >= need.score, hours)

    def raising(self, id: str) -> list[ActionInfo]:
        """The player's actions that have an effect on the node, or on what it is measured by."""
        return self._offers.raising(self._node(id))

    def actions(self) -> list[ActionInfo]:
        """The player's actions. Unlike in `actions.list()`, `why` also covers an effect that would refuse."""
        return self._offers.listed()

    def targets(self, action: str) -> list[str]:
        """The nodes that an action such as `study` can be aimed at."""
        return self._offers.targets(action)

    def action_name(self, id: str) -> str:
        """Of a hidden action too."""
        self._sim.registry.require("action", id)
        return self._sim.system(Actions).table.items[id].name or id

    def pace(self, id: str, person: Who = None) -> summary.GrowthStanding | None:
        """Potential and affinity for a node, or for the stat that it follows. None if that is not paced."""
        node, growth = self._node(id), self._sim.system(Growth)
        sheet = growth.subjects.attributes if node.kind == "stat" else growth.subjects.skills
        subject, asked = sheet.subjects.get(node.source), self._sim.persons.resolve(person)
        return summary.standing(self._sim, growth, asked, subject) if subject and subject.paced else None

    def guilds(self, person: Who = None) -> list[Membership]:
        """Every guild, whether the person is in it or not."""
        asked, guilds, nodes = (
            self._sim.persons.resolve(person),
            self._sim.system(Growth).guilds,
            self._scores.tree.nodes,
        )
        return [
            Membership(
                id,
                title(guild),
                tier_name(guild, tier) if (tier := guilds.tier(id, asked)) else None,
                guilds.cannot_rise(id, asked, joining=not tier),
                [
                    LessonOffer(each, nodes[each].name, guilds.cannot_learn(id, each, asked))
                    for each in guild.skills
                    if each in nodes
                ],
            )
            for id, guild in self._sim.system(Growth).library.guilds.items()
        ]

    def cravings(self, person: Who = None) -> list[str]:
        """The names of the foods that the person craves."""
        foods = self._sim.system(Growth).library.foods
        return [title(foods[id]) for id in self._sim.system(GrowthApi).cravings(person)]

    def people(self) -> list[Person]:
        """Everybody's `id` and `name`, the player's first."""
        return self._sim.persons.listed()

    def _node(self, id: str) -> Node:
        self._sim.registry.require("node", id)
        return self._scores.tree.nodes[id]

    def _prerequisite(self, person: Person, need: Need) -> Prerequisite:
        return Prerequisite(need.id, need.score, self._scores.has(person, need.id, need.score))

    def career(self, person: Who = None) -> Career | None:
        asked, careers = self._sim.persons.resolve(person), self._sim.system(Careers)
        if (held := careers.current(asked)) is None:
            return None
        job, rank, shifts = held
        above, lacking = job.ranks[rank] if rank < len(job.ranks) else None, []
        if above:
            reasons = [self._scores.unmet(asked, [need]) for need in above.needs]
            lacking = list(dict.fromkeys(filter(None, [*reasons, careers.shifts_short(job, rank + 1, asked)])))
        own, cannot_work = (
            job.ranks[rank - 1],
            None if asked.index else reason_or_failure(self._sim, self._sim.system(JobsApi).cannot_work),
        )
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
        asked, stats = self._sim.persons.resolve(person), self._sim.system(Stats)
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

    def minutes(self) -> int:
        """The time, in minutes from the start of day 0."""
        return self._sim.clock.now

    def clock(self, minutes: int | None = None) -> str:
        """The time now, or at `minutes`, such as "Monday, day 0, 08:00"."""
        day, minute = divmod(self._sim.clock.now if minutes is None else minutes, DAY)
        return common.CLOCK(weekday=common.WEEKDAYS[day % 7], day=day, hour=minute // 60, minute=minute % 60)
