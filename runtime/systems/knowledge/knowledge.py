"""Plugs knowledge into the game: its condition and effect, its keys in a person's entry, and fading in a save."""

from contextlib import AbstractContextManager, nullcontext

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.shapes import Amount, Record
from ...state import Ints, Mask, np
from ...text import common
from ..people.people import People
from ..people.qualifications import Qualifications
from ..people.stats import Stats
from . import messages as say
from .crowd import Crowd
from .curve import BAND, WEEK, next_fading
from .scores import Scores
from .tree import Node, NodeId, Score

TARGET = "$target"


class KnowledgeCondition(Condition, frozen=True):
    knowledge: NodeId
    score: Score | None = None
    level: Score | None = None

    @property
    def asked(self) -> float:
        return self.score if self.score is not None else self.level if self.level is not None else BAND


class KnowledgeEffect(Effect, frozen=True):
    knowledge: NodeId
    amount: Amount = 1

    @property
    def targeted(self) -> bool:
        return self.knowledge == TARGET


class KnowledgeKeys(Record, frozen=True):
    knowledge: dict[NodeId, Score] = {}


class Knowledge:
    """The knowledge system: the tree of nodes, each person's scores, and the nightly changes to them."""

    def __init__(self, sim: Sim) -> None:
        people, stats, qualifications = sim.system(People), sim.system(Stats), sim.system(Qualifications)
        self._sim = sim
        self.scores = Scores(sim, stats, qualifications)
        self.tree = self.scores.tree
        self.crowd = Crowd(sim, self.scores)
        self.scores.store.to_save["day"], self.scores.store.on_load = self._days_to_save, self._set_fading
        sim.clauses.condition("KNOWLEDGE", KnowledgeCondition, self._unmet)
        sim.clauses.effect("KNOWLEDGE", KnowledgeEffect, self._teach, self._refuse, self._shield, self._is_open)
        people.facet(KnowledgeKeys, self._start)

    def give(self, person: Person, node: Node, score: float) -> None:
        """Silently raise whatever the node is measured by."""
        scores = self.scores
        if node.kind == "study":
            scores.grant(person, node, score, silently=True)
        elif scores.score(person, node) >= score:
            return
        elif node.kind == "stat":
            scores.stats.set(person, scores.stats.stat(node.source), score, silently=True)
        elif node.source in scores.qualifications.declared:
            scores.qualifications.set(person, node.source, True, silently=True)

    def fades_on(self, person: Person, node: Node) -> int | None:
        """The next day on which the node loses points, if it will."""
        scores, row = self.scores, self.scores.row(person, node)
        rests = scores.progress.cell[row] <= node.written.floor * scores.best.cell[row]
        return None if node.kind != "study" or not node.written.decay or rests else int(scores.fades.cell[row])

    def _unmet(self, condition: KnowledgeCondition, person: Person) -> str | None:
        id, asked = condition.knowledge, condition.asked
        return None if self.scores.has(person, id, asked) else common.NEEDS(what=self.tree.describe(id, asked))

    def _taught(self, effect: KnowledgeEffect, context: EffectContext) -> Node | None:
        id = context.target if effect.targeted else effect.knowledge
        return None if id is None else self.tree.find(id)

    def _is_open(self, effect: KnowledgeEffect, context: EffectContext) -> bool:
        node = self._taught(effect, context)
        return node is not None and (node.is_free or self.scores.closed(context.person, node) is None)

    def _teach(self, effect: KnowledgeEffect, context: EffectContext) -> None:
        if node := self._taught(effect, context):
            self.scores.learn(context.person, node, effect.amount * context.share, is_open=True)

    def _refuse(self, effect: KnowledgeEffect, context: EffectContext) -> str | None:
        if not effect.targeted:
            return None
        if context.target is None:
            return say.NEEDS_TARGET
        node = self._taught(effect, context)
        return self.scores.closed(context.person, node) if node else say.MISSING_NODE(id=context.target)

    def _shield(self, effect: KnowledgeEffect, context: EffectContext) -> AbstractContextManager[None]:
        node = self._taught(effect, context)
        return self.crowd.shielding(context.person, node) if node else nullcontext()

    def _start(self, person: Person, entry: KnowledgeKeys, is_new: bool) -> None:
        for id, score in entry.knowledge.items():
            if node := self.tree.find(id):
                self.give(person, node, score)

    def _awake(self) -> Mask:
        """Which rows are of a learned node and a person that are both in the game."""
        store = self.scores.store
        rows = slice(store.size)
        return store.spread(self.crowd.learned, rows) & self._sim.persons.here(store.person.array[rows])

    def _days_to_save(self) -> Ints:
        """The days for which a mod has been off do not count toward fading."""
        scores, clock = self.scores, self._sim.clock
        return scores.day.array[: scores.store.size] + ~self._awake() * (clock.day - clock.loaded_day)  # type: ignore[no-any-return]

    def _set_fading(self) -> None:
        scores, store, today = self.scores, self.scores.store, self._sim.clock.day
        rows = slice(store.size)
        if scores.day.array[rows].max() > today:
            raise ValueError("'day' out of range in nodes")
        grace = store.spread(self.crowd.lapse, rows) - WEEK
        scores.fades.array[rows] = next_fading(scores.day.array[rows], grace, today, np.maximum) * self._awake()
