"""Jobs, as mods define them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from ...kernel.clauses import Condition, Effect
from ...kernel.clock import DAY, minutes_in
from ...kernel.definitions import DefinitionTable
from ...kernel.scenes import SceneName
from ...schema.shapes import Count, Id, Name, Record, ref
from ..knowledge.tree import Need, Node, NodeId, Requirement, Tree

JobId = Annotated[str, ref("job")]
Weekday = Literal["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
Hour = Annotated[float, Meta(ge=0, le=24)]
PRACTICE_SHARE = 0.25
_USUAL_START = 9
_MINUTES_LATE = 60  # how late someone may come and still work the shift


class RankDef(Record, frozen=True, rename="upper"):
    """A save knows a rank by its `ID`, which defaults to its `NAME`."""

    id: Id | None = None
    name: Name | None = None
    pay: float = 0
    requires: tuple[Requirement, ...] = ()
    shifts: Count = 0


class JobDef(Record, frozen=True, rename="upper"):
    id: Id
    name: Name | None = None
    text: str = ""
    shift: Hour = 8
    where: Annotated[str, ref("room")] | None = None
    start: Hour | None = None
    days: tuple[Weekday, ...] = WEEKDAYS[:5]
    requires: tuple[Requirement, ...] = ()
    learns: tuple[NodeId, ...] = ()
    conditions: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    apply: SceneName | None = None
    ranks: Annotated[tuple[RankDef, ...], Meta(min_length=1)] = (RankDef(),)


class Rank(Struct, frozen=True):
    """A rank, ready for use. `needs` include those of the ranks below. `grounding` adds all that they need in turn."""

    id: str
    name: str
    pay: float
    shifts: int
    needs: tuple[Need, ...]
    grounding: tuple[tuple[Node, int], ...]


class Job(Struct, frozen=True):
    """A job, ready for use. `key` is its key in the store. `learns` holds only the learned nodes that exist."""

    id: str
    key: int
    name: str
    mod: str
    learns: tuple[Node, ...]
    ranks: tuple[Rank, ...]
    written: JobDef

    @property
    def start(self) -> float:
        """The hour at which everybody but the player begins."""
        return _USUAL_START if self.written.start is None else self.written.start

    @property
    def last_start(self) -> int:
        """The last minute of a day at which someone can still begin its shift. It may lie past midnight."""
        if self.written.start is None:
            return DAY - minutes_in(self.written.shift)
        return minutes_in(self.written.start) + _MINUTES_LATE

    def works_on(self, day: int) -> bool:
        return WEEKDAYS[day % 7] in self.written.days


def build(table: DefinitionTable[JobDef], id: str, key: int, tree: Tree) -> Job:
    written = table.items[id]
    name, needs, ranks = written.name or id, tuple(map(Need.parse, written.requires)), []
    for rank in written.ranks:
        needs += tuple(map(Need.parse, rank.requires))
        ranks.append(
            Rank(rank.id or rank.name or "", rank.name or name, rank.pay, rank.shifts, needs, _grounding(needs, tree))
        )
    nodes = [tree.nodes[node] for node in set(written.learns) if node in tree.nodes]
    learns = sorted((node for node in nodes if node.kind == "study"), key=lambda node: node.key)
    return Job(id, key, name, table.mod_of(id), tuple(learns), tuple(ranks), written)


def _grounding(needs: tuple[Need, ...], tree: Tree) -> tuple[tuple[Node, int], ...]:
    asked: dict[str, int] = {}
    waiting = list(needs)
    while waiting:
        need = waiting.pop()
        if need.id in tree.nodes:
            if need.id not in asked:
                waiting += tree.nodes[need.id].needs
            asked[need.id] = max(need.score, asked.get(need.id, 0))
    return tuple((tree.nodes[id], score) for id, score in asked.items())
