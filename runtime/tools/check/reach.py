"""The highest score that anybody could ever have in each node, and so the nodes and ranks that nobody can reach.

It errs on the high side: any stat is taken to be able to rise to its bound, and any line of Lua to be able to run.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from msgspec import Struct

from ...errors import Problem, ScriptError
from ...kernel.clauses import Condition
from ...kernel.persons import PLAYER
from ...kernel.sim import Sim
from ...schema.shapes import HUGE
from ...systems.jobs.careers import Careers
from ...systems.jobs.definitions import Job
from ...systems.knowledge.curve import TOP
from ...systems.knowledge.knowledge import Knowledge
from ...systems.knowledge.tree import Need, Node
from ...systems.people.people import People
from ...systems.people.qualifications import QualificationEffect, Qualifications
from ...systems.people.stats import Stats
from . import messages as say


class Gift(Struct, frozen=True):
    """A call such as `Knowledge:grant`, which skips requirements. `pattern` matches the ids that it may be given."""

    kind: str
    pattern: str
    score: float | None = None


def out_of_reach(sim: Sim, gifts: Collection[Gift], is_broken: Callable[[str], bool]) -> Iterator[Problem]:
    """Warn of unreachable nodes and ranks. A job that nobody can enter is no mistake if somebody starts in it."""
    anyhow, by_effort = Reach(sim, gifts, is_broken, True), Reach(sim, gifts, is_broken, False)
    yield from anyhow.closed_nodes()
    for job in sim.system(Careers).jobs.values():
        yield from (anyhow if by_effort.unmet(job.ranks[0].needs) else by_effort).first_closed_rank(job)


class Reach:
    """The highest score that can be had in each node, once all that can be opened has been.

    `is_broken` tells the ids that a file which failed to load may define or give. With `placed`, what a person
    is given by starting in a job counts too.
    """

    def __init__(self, sim: Sim, gifts: Iterable[Gift], is_broken: Callable[[str], bool], placed: bool) -> None:
        self._sim, self._is_broken = sim, is_broken
        self._tree, self._stats = sim.system(Knowledge).tree, sim.system(Stats).declared
        self._placements = sim.system(Careers).jobs if placed else {}
        self._given: dict[str, float] = defaultdict(float)
        self._held: set[str] = set()
        self._open: set[str] = set()
        for gift in set(gifts):
            self._receive(gift)
        for entry in self._sim.system(People).table.items.values():
            self._start(entry)
        self._spread()

    def ceiling(self, node: Node) -> float:
        if node.kind == "stat":
            return min(self._stats[node.source].high if node.source in self._stats else HUGE, TOP)
        if node.kind == "qualification":
            return TOP * (node.source in self._held or self._is_broken(node.source))
        return TOP if node.id in self._open else self._given[node.id]

    def closed_nodes(self) -> Iterator[Problem]:
        for id, node in self._tree.nodes.items():
            if self.ceiling(node) < 1:
                message = say.UNREACHABLE_NODE(id=id, why=self._why(node))
                key = "requires" if node.kind == "study" else node.kind
                yield self._tree.table.problem("warning", "unreachable-node", message, id, key)

    def first_closed_rank(self, job: Job) -> Iterator[Problem]:
        for place, rank in enumerate(job.ranks):
            path: tuple[str | int, ...] = ("RANKS", place)
            if need := self.unmet(rank.needs):
                why = self._lacking(need)
                path = ("REQUIRES",) if need in map(Need.parse, job.written.requires) else path
            elif place and rank.shifts and not job.written.days:
                why = say.NO_DAYS
            else:
                continue
            above = say.NOR_ABOVE if place + 1 < len(job.ranks) else ""
            message = say.UNREACHABLE_RANK(number=place + 1, rank=rank.name, job=job.id, above=above, why=why)
            yield self._sim.system(Careers).table.problem("warning", "unreachable-rank", message, job.id, *path)
            return

    def unmet(self, needs: Iterable[Need]) -> Need | None:
        for need in needs:
            node = self._tree.nodes.get(need.id)
            if self.ceiling(node) < need.score if node else not self._is_broken(need.id):
                return need
        return None

    def _lacking(self, need: Need) -> str:
        if (node := self._tree.nodes.get(need.id)) is None:
            return say.NEEDS_MISSING(id=need.id)
        if node.kind == "study":
            return say.NEEDS_LOCKED(id=need.id, score=need.score)
        return say.NEEDS_BEYOND(id=need.id, score=need.score, why=self._why(node))

    def _why(self, node: Node) -> str:
        if node.kind == "stat":
            return say.STAT_STOPS(stat=node.source, most=self.ceiling(node))
        if node.kind == "qualification":
            return say.NEVER_GRANTED(qualification=node.source)
        need = self.unmet(node.needs)
        assert need
        return self._lacking(need)

    def _give(self, node: Node, score: float) -> None:
        self._given[node.id] = max(self._given[node.id], score)
        if node.kind == "qualification" and score:
            self._hold(node.source)

    def _hold(self, qualification: str) -> None:
        if qualification in self._sim.system(Qualifications).declared:
            self._held.add(qualification)

    def _receive(self, gift: Gift) -> None:
        matches = re.compile(gift.pattern, re.DOTALL).fullmatch
        if gift.kind == "qualification":
            self._held.update(filter(matches, self._sim.system(Qualifications).declared))
        elif gift.kind == "node":
            for node in map(self._tree.nodes.__getitem__, filter(matches, self._tree.nodes)):
                if node.kind == "study" or gift.score is None:
                    self._give(node, TOP if gift.score is None else gift.score)
        elif gift.kind == "job":
            for id in filter(matches, self._placements):
                for node, score in self._placements[id].ranks[-1].grounding:
                    self._give(node, score)

    def _start(self, entry: Any) -> None:
        """What a person starts with has been reached by somebody."""
        given = [(self._tree.nodes[id], score) for id, score in entry.knowledge.items() if id in self._tree.nodes]
        if job := self._placements.get(entry.job):
            given += job.ranks[: entry.rank][-1].grounding
        for node, score in given:
            self._give(node, score)
        for id in entry.qualifications:
            self._hold(id)

    def _spread(self) -> None:
        """Open nodes and earn qualifications until nothing more follows."""
        doings = [each for table in self._sim.definitions.tables for each in table.items.values()]
        awards = [
            (effect.qualification, (*context.conditions, *effect.conditions))
            for context in doings
            for effect in getattr(context, "effects", ())
            if isinstance(effect, QualificationEffect) and effect.chance
        ]
        dependents = defaultdict(list)
        for node in self._tree.nodes.values():
            for need in node.needs:
                dependents[need.id].append(node)
        while True:
            waiting, held = list(self._tree.nodes.values()), len(self._held)
            for node in waiting:
                if node.id not in self._open and not self.unmet(node.needs):
                    self._open.add(node.id)
                    waiting += dependents[node.id]
            for qualification, conditions in awards:
                if all(map(self._may_hold, conditions)):
                    self._hold(qualification)
            if len(self._held) == held:
                return

    def _may_hold(self, condition: Condition) -> bool:
        """False only if it asks for a score or a qualification that is out of reach."""
        reader = self._sim.facts.readers.get(type(condition))
        try:
            reads = [*reader.reads(condition, PLAYER)] if reader and reader.is_complete else []
        except ScriptError:  # it needs a game to tell
            return True
        needs = [Need(fact.id, int(min(turns))) for fact, turns in reads if fact.kind == "knowledge" and turns]
        degrees = {fact.id for fact, _ in reads if fact.kind == "qualification"}
        return not self.unmet(needs) and degrees <= self._held
