"""One person's scores: reading them, and raising them by practice or by grant."""

import math
from collections.abc import Iterable

from msgspec import Struct

from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...text import common
from ..people.qualifications import Qualifications
from ..people.stats import Stats
from . import messages as say
from .curve import BAND, TOP, hours_between, practised_once, score_of
from .pace import Pacer
from .tree import Need, Node, Tree


class Lesson(Struct, frozen=True, gc=False, rename="camel"):
    """What came of some hours of study.

    `delta` is the points added, and `gained` is true if a band was crossed. If `why` is set, nothing was added.
    """

    score: int
    band: int
    band_name: str
    delta: float
    gained: bool
    why: str | None


class Scores:
    """A row holds `progress`, the `best` ever reached and the `day` last practised.

    `fades` is derived from them: the next day on which the row loses points. `paced` has the keys of the nodes that
    `pacer` paces. `forgettings` counts the times that a best score was cleared, for derived indexes.
    """

    def __init__(self, sim: Sim, stats: Stats, qualifications: Qualifications) -> None:
        self._sim, self.stats, self.qualifications = sim, stats, qualifications
        self.store = store = sim.state.columns("knowledge", "nodes")
        self.progress, self.best = store.saved("score", "float64", 0, TOP), store.saved("best", "float64", 0, TOP)
        self.day, self.fades = store.saved("day", "int32", 0, 2**30), store.column("int32")
        store.is_saved = lambda rows: self.best.array[rows] > 0
        self._time = sim.clock.time
        self.tree = Tree(sim, self.store)
        self.paced: set[int] = set()
        self.pacer: Pacer
        self.forgettings = 0
        sim.events.declared["knowledgeChanged"] = "id, score, personId, scoreBefore"

    def row(self, person: Person, node: Node) -> int:
        return self.store.rows_of[person.index].get(node.key, 0)

    def score(self, person: Person, node: Node) -> int:
        if node.kind == "study":
            return score_of(self.progress.cell[self.store.rows_of[person.index].get(node.key, 0)])
        if node.kind == "stat":
            return score_of(min(max(self.stats.get(person, self.stats.stat(node.source)), 0), TOP))
        return TOP * self.qualifications.has(person, node.source)

    def has(self, person: Person, id: str, score: float) -> bool:
        node = self.tree.find(id)
        return node is not None and self.score(person, node) >= score

    def unmet(self, person: Person, needs: Iterable[Need]) -> str | None:
        """The first need that is not met, as a sentence."""
        for need in needs:
            if not self.has(person, need.id, need.score):
                return common.NEEDS(what=self.tree.describe(need.id, need.score))
        return None

    def closed(self, person: Person, node: Node) -> str | None:
        """Why practice cannot count at all."""
        if node.needs and (why := self.unmet(person, node.needs)):
            return why
        if node.kind == "stat":
            return say.FOLLOWS_STAT(name=node.name, stat=self.stats.stat(node.source).name)
        return say.IS_CERTIFIED(name=node.name) if node.kind == "qualification" else None

    def refusal(self, person: Person, node: Node) -> str | None:
        """The reason that `learn` would give."""
        why = self.closed(person, node)
        return say.ALREADY_MASTERED(name=node.name) if why is None and self.score(person, node) == TOP else why

    def why(self, person: Person, id: str, asked: float) -> str | None:
        node, asked = self.tree.find(id), math.ceil(asked)
        if node is None:
            return say.MISSING_NODE(id=id)
        if (score := self.score(person, node)) >= asked:
            return None
        if asked > TOP:
            return say.PAST_THE_TOP(name=node.name)
        if node.kind == "stat":
            return say.STAT_TO_GO(name=node.name, score=score, asked=asked, stat=self.stats.stat(node.source).name)
        if node.kind == "qualification":
            return common.NEEDS(what=node.name)
        if locked := self.unmet(person, node.needs):
            return locked
        hours = max(1, math.ceil(self.hours_to(person, node, asked) - 1e-6))
        return say.HOURS_TO_GO(name=node.name, score=score, asked=asked, n=hours)

    def hours_to(self, person: Person, node: Node, score: float) -> float:
        """The hours of practice that take a learned node to the score."""
        row = self.row(person, node)
        if node.key in self.paced:
            return self.pacer.hours_to(person, node, self.progress.cell[row], self.best.cell[row], score)
        return max(0.0, float(hours_between(self.progress.cell[row], score, node.study)))

    def learn(self, person: Person, node: Node, hours: float, is_open: bool = False) -> Lesson:
        """`is_open` is for a learned node whose requirements were tested earlier."""
        if not (node.is_free or is_open) and (why := self.closed(person, node)):
            score = self.score(person, node)
            return Lesson(score, score // BAND, node.bands[score // BAND], 0, False, why)
        row = self.store.claim(person.index, node.key)
        old = self.progress.cell[row]
        if node.key in self.paced:
            new = self.pacer.practised(person, node, old, self.best.cell[row], hours)
        else:
            new = practised_once(old, hours, node.study)
        self._write(row, node, new)
        score = score_of(new)
        band = score // BAND
        if old < score and (before := score_of(old)) != score:
            self.changed(person, node, before, score)
            return Lesson(score, band, node.bands[band], new - old, band != before // BAND, None)
        if score == TOP:
            return Lesson(score, band, node.bands[band], 0, False, say.ALREADY_MASTERED(name=node.name))
        return Lesson(score, band, node.bands[band], new - old, False, None)

    def grant(self, person: Person, node: Node, score: float, silently: bool = False) -> bool:
        """Raise a learned node to at least the score, and reset its fading clock. True if the score rose."""
        if node.kind != "study":
            return False
        row = self.store.claim(person.index, node.key)
        old = self.progress.cell[row]
        new = old if old > score else score if score < TOP else TOP
        self._write(row, node, new)
        before, after = score_of(old), score_of(new)
        if after != before:
            self.changed(person, node, before, after, silently)
        return after != before

    def forget(self, person: Person, node: Node) -> bool:
        row = self.row(person, node)
        if node.kind != "study" or not self.best.cell[row]:
            return False
        before = self.score(person, node)
        self.store.claim(person.index, node.key)
        self.progress.cell[row] = self.best.cell[row] = 0
        self.forgettings += 1
        self.changed(person, node, before, 0, silently=True)
        if before >= BAND:
            self._sim.events.emit("knowledgeChanged", node.id, 0, person.id, before)
        return True

    def _write(self, row: int, node: Node, progress: float) -> None:
        self.progress.cell[row] = progress
        if progress > self.best.cell[row]:
            self.best.cell[row] = progress
        self.day.cell[row] = day = self._time["day"]
        self.fades.cell[row] = day + node.lapse

    def changed(self, person: Person, node: Node, before: int, score: int, silently: bool = False) -> None:
        """All that follows from a new score: for each band crossed, `teaches`, a notification and an event."""
        sim = self._sim
        sim.read_cache.changed(("study", person.index, node.id))
        band, last = before // BAND, score // BAND
        while band != last and not silently:
            rising = last > band
            band += 1 if rising else -1
            now = score if band == last else band * BAND if rising else (band + 1) * BAND - 1
            if rising:
                for stat, amount in node.written.teaches.items():
                    self.stats.modify(person, self.stats.stat(stat), amount)
            if person.index == 0:
                sim.output.notify(*_news(node, band, now, rising), "knowledge", node.id)
            sim.events.emit("knowledgeChanged", node.id, now, person.id, before, about=person.index)
            before = now


def _news(node: Node, band: int, score: int, rising: bool) -> tuple[str, str]:
    if not rising:
        return say.FADES_TITLE, say.FADES(name=node.name, score=score, band=node.bands[band])
    if score == TOP:
        return say.MASTERED_TITLE, node.name
    return say.GROWS_TITLE, say.GROWS(name=node.name, band=node.bands[band], score=band * BAND)
