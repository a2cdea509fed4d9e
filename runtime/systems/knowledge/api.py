"""The `Knowledge` table."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ...kernel.api import Api, cached, command, query, static
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Amount, Who
from ...state import np
from . import messages as say
from .curve import BAND, scores_of
from .knowledge import Knowledge
from .scores import Lesson, Scores
from .tree import Kind, Need, Node, NodeId, Requirement


class FieldInfo(Struct, frozen=True):
    id: str
    name: str
    icon: str | None
    color: str | None
    order: float


class NodeInfo(Struct, frozen=True, rename="camel"):
    """A node's definition. Of `study`, `stat` and `qualification`, only the one that `kind` names is set."""

    id: str
    field: str
    name: str
    text: str
    tier: int
    bands: tuple[str, ...]
    requires: tuple[str, ...]
    kind: Kind
    mod: str
    study: float | None
    stat: str | None
    qualification: str | None
    teaches: dict[str, float]
    grace: int
    decay: float
    floor: float


class NodeStanding(NodeInfo, frozen=True):
    """A definition, and where one person stands. `why` is nil if the score can be worked on now."""

    score: int
    band: int
    band_name: str
    why: str | None


class KnowledgeApi(Api, table="Knowledge"):
    """Each person's knowledge tree. A node that no enabled mod defines scores 0, with one warning."""

    def __init__(self, sim: Sim) -> None:
        knowledge = sim.system(Knowledge)
        super().__init__(sim)
        self._scores, self._tree = knowledge.scores, knowledge.tree
        self._find, self._person = knowledge.tree.find, sim.persons.resolve
        self._everyone = sim.persons.everyone

    def _score(self, id: str, who: Who) -> int:
        person, node = self._person(who), self._find(id)
        return self._scores.score(person, node) if node else 0

    def _measure(self, id: str, *rest: Any) -> tuple[str, int, str] | None:
        """The state that the node's score follows. The person is the last argument."""
        node = self._tree.nodes.get(id)
        return (node.kind, self._person(rest[-1]).index, node.source) if node else None

    def _all_scores(self, id: str) -> list[int] | None:
        node = self._tree.nodes.get(id)
        if node is None or node.kind != "study":
            return None
        store, scores = self._scores.store, np.zeros(len(self._everyone), np.int16)
        rows = np.flatnonzero(store.key.array[: store.size] == node.key)
        scores[store.person.array[rows]] = scores_of(self._scores.progress.array[rows])
        return scores.tolist()

    @cached(_measure)
    def has(self, id: NodeId, score: float = BAND, person: Who = None) -> bool:
        """Whether the score is at least this."""
        return self._scores.has(self._person(person), id, score)

    @cached(_measure, _all_scores)
    def score(self, id: NodeId, person: Who = None) -> int:
        """The score, from 0 to 100."""
        return self._score(id, person)

    @cached(_measure, _all_scores)
    def level(self, id: NodeId, person: Who = None) -> int:
        """The same number as `score`."""
        return self._score(id, person)

    @cached(_measure)
    def band(self, id: NodeId, person: Who = None) -> tuple[int, str]:
        """The last band reached, from 0 to 4, and its name."""
        band, node = self._score(id, person) // BAND, self._find(id)
        return band, node.bands[band] if node else say.UNTRAINED

    @command
    def learn(self, id: NodeId, hours: Amount, person: Who = None) -> Lesson:
        """Add hours of practice, without moving the clock. Refused if the node is locked, not learned or at 100."""
        # Looked up in place, since scenes call this in loops.
        learner = self._everyone[0] if person is None else self._person(person)
        node = self._tree.nodes.get(id) or self._find(id)
        if node is None:
            return Lesson(0, 0, say.UNTRAINED, 0, False, say.MISSING_NODE(id=id))
        return self._scores.learn(learner, node, hours)

    @command
    def grant(self, id: NodeId, score: Amount = BAND, person: Who = None) -> bool:
        """Raise a learned node to at least the score, whatever it requires. True if the score rose."""
        learner, node = self._person(person), self._find(id)
        return node is not None and self._scores.grant(learner, node, score)

    @command
    def forget(self, id: NodeId, person: Who = None) -> bool:
        """Clear a learned node's score and best score. True if there was any."""
        learner, node = self._person(person), self._find(id)
        return node is not None and self._scores.forget(learner, node)

    @query
    def why(self, id: NodeId, score: Amount = BAND, person: Who = None) -> str | None:
        """Nil if the score is reached, else one sentence on what it takes."""
        return self._scores.why(self._person(person), id, score)

    @query
    def check(self, requirements: Sequence[Requirement], person: Who = None) -> str | None:
        """Nil if all are met, else the `why` of the first that is not."""
        asked = self._person(person)
        reasons = (self._scores.why(asked, need.id, need.score) for need in map(Need.parse, requirements))
        return next(filter(None, reasons), None)

    @static
    def describe(self, id: NodeId, score: Amount = BAND) -> str:
        """The node and score in words: "Anatomy and physiology 60 (Skilled)"."""
        return self._tree.describe(id, score)

    @query
    def tree(self, person: Who = None) -> list[NodeStanding]:
        """Every node, by field, then tier, then load order."""
        asked, scores = self._person(person), self._scores
        return [NodeStanding(*standing(scores, asked, node)) for node in self._tree.shown]

    @static
    def get(self, id: NodeId) -> NodeInfo | None:
        """The definition alone, or nil."""
        node = self._find(id)
        return NodeInfo(*_definition(node)) if node else None

    @static
    def fields(self) -> list[FieldInfo]:
        """Every field, by `order` and then load order."""
        return [FieldInfo(f.id, f.name or f.id, f.icon, f.color, whole(f.order)) for f in self._tree.fields]


def standing(scores: Scores, person: Person, node: Node) -> tuple[Any, ...]:
    """The fields of a NodeStanding, in order."""
    score = scores.score(person, node)
    return *_definition(node), score, score // BAND, node.bands[score // BAND], scores.refusal(person, node)


def _definition(node: Node) -> tuple[Any, ...]:
    """The fields of a NodeInfo, in order."""
    written = node.written
    study = whole(node.study) if node.kind == "study" else None
    return (
        *(node.id, node.field, node.name, written.text, written.tier, written.bands, written.requires),
        *(node.kind, node.mod, study, written.stat, written.qualification),
        *(dict(written.teaches), written.grace, written.decay, written.floor),
    )
