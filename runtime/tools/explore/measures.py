"""Questions about scores, stats, qualifications and other numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel.facts import Fact
from ...schema.shapes import Who
from ...systems.growth.growth import Growth
from ...systems.knowledge.curve import BAND, TOP
from ...systems.knowledge.knowledge import Knowledge
from ...systems.knowledge.tree import Need, Node
from ...systems.people.qualifications import Qualifications
from ...systems.people.stats import Stats
from ..given import Facts
from .outline import Comparison
from .sides import Clues, Question, Questions, Scale, Side, options

_LAST_DAY = 1000  # a start on a later day would take too long to wait for


class Measures:
    """`start` gives a fact's value at the start of the path that is being played."""

    def __init__(self, game: Game, facts: Facts, start: Callable[[Fact], Any]) -> None:
        self._sim, self._facts, self.start = Inspector(game).sim, facts, start
        self._nodes, self._scores = self._sim.system(Knowledge).tree.nodes, self._sim.system(Knowledge).scores

    def id(self, who: Who) -> str:
        return self._sim.persons.resolve(who).id

    def number(
        self, fact: Fact, tests: Sequence[Comparison] = (), cap: float | None = None, plus: float = 0
    ) -> Question:
        """With no tests, the script gets the number itself, once the call has added `plus`."""

        def sides(clues: Clues) -> list[Side]:
            low, high = self._bounds(fact)
            high, is_whole = min(high, cap or high), fact.kind not in ("stat", "hour")
            scale = Scale(fact, self._facts.get(fact) + plus, self.start(fact), low, high, is_whole)
            week, nearly_bands = range(int(low), int(low) + 7), range(BAND - 1, TOP, BAND)
            usual = {"day": week, "hour": range(0, 24, 3), "knowledge": nearly_bands}.get(fact.kind, ())
            return scale.tested(tests or list(clues.compared), clues, usual)

        return Question(fact, tuple(tests) or None, sides)

    def between(self, fact: Fact, least: float | None, most: float | None) -> Question:
        return self.number(fact, [(sign, n) for sign, n in ((">=", least), ("<=", most)) if n is not None])

    def _bounds(self, fact: Fact) -> tuple[float, float]:
        library = self._sim.system(Growth).library
        match fact.kind:
            case "stat":
                stat = self._sim.system(Stats).stat(fact.id)
                return stat.low, stat.high
            case "day":
                return self._sim.clock.loaded_day, self._sim.clock.loaded_day + _LAST_DAY
            case "potential":
                return library.rules.min_potential, library.rules.max_potential
            case "guild":
                return 0, len(library.guilds[fact.id].tiers)
        return 0, {"knowledge": TOP, "hour": 23.98, "shifts": 1_000_000}[fact.kind]

    def fact_of(self, node: Node, who: Who) -> Fact:
        return Fact("knowledge" if node.kind == "study" else node.kind, node.source, self.id(who))

    def score(self, id: str, who: Who, tests: Sequence[Comparison] = ()) -> Questions:
        if (node := self._nodes.get(id)) is None:
            return ()
        if node.kind == "qualification":
            return self.qualification(node.source, who)
        return [self.number(self.fact_of(node, who), tests, TOP)]

    def has(self, id: str, score: float, who: Who) -> Questions:
        return self.score(id, who, [(">=", score)])

    def needs(self, needs: Iterable[Need], who: Who) -> Iterator[Question]:
        """As far as the first that is not met."""
        for need in needs:
            yield from self.has(need.id, need.score, who)
            if need.id not in self._nodes or not self._scores.has(self._sim.persons.resolve(who), need.id, need.score):
                return

    def lock(self, id: str, who: Who) -> Questions:
        return self.needs(self._nodes[id].needs, who) if id in self._nodes else ()

    def teachable(self, id: str, up_to: float, who: Who) -> Questions:
        return [*self.lock(id, who), *self.has(id, up_to, who)]

    def stat(self, id: str, who: Who, tests: Sequence[Comparison] = ()) -> Questions:
        return [self.number(Fact("stat", id, self.id(who)), tests)]

    def qualification(self, id: str, who: Who) -> Questions:
        if id not in self._sim.system(Qualifications).declared:
            return ()
        fact = Fact("qualification", id, self.id(who))
        return [Question(fact, True, lambda _: options(fact, self._facts.get(fact), (False, True)))]
