"""Fields and nodes, as mods define them."""

import math
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ...kernel.definitions import DefinitionTable
from ...kernel.sim import Sim
from ...schema import messages as values
from ...schema.shapes import Amount, Count, Fraction, Id, Name, Positive, Record, ref
from ...state import ColumnStore
from ..people.qualifications import QualificationId
from ..people.stats import StatId
from . import messages as say
from .curve import BAND, WEEK

NodeId = Annotated[str, ref("node")]
Score = Annotated[float, Meta(ge=0, le=100)]
Requirement = Annotated[
    str,
    Meta(
        max_length=220,
        pattern=r"^[^:]*[^:\s][^:]*(:\s*(100(\.0+)?|[0-9]{1,2}(\.[0-9]+)?)\s*)?$",
        extra={"ref": "requirement", "words": values.REQUIREMENT},
    ),
]
Kind = Literal["study", "stat", "qualification"]
KINDS: tuple[Kind, ...] = ("study", "stat", "qualification")
_STUDY = 100
_NO_FIELD = "other"


class Need(Struct, frozen=True):
    id: str
    score: int

    @classmethod
    def parse(cls, requirement: str) -> "Need":
        id, _, score = requirement.partition(":")
        return cls(id.strip(), math.ceil(float(score)) if score else BAND)


class FieldDef(Record, frozen=True):
    id: Id
    name: Name | None = None
    icon: Name | None = None
    color: Name | None = None
    order: float = 0


class NodeDef(Record, frozen=True):
    """It has at most one of `study` (the hours to 75), `stat` and `qualification`. With none, `study` is 100."""

    id: Id
    field: Annotated[str, ref("field")] | None = None
    name: Name | None = None
    text: str = ""
    tier: Count = 1
    bands: Annotated[tuple[Name, ...], Meta(min_length=4, max_length=4)] = say.BANDS
    requires: tuple[Requirement, ...] = ()
    study: Positive | None = None
    stat: StatId | None = None
    qualification: QualificationId | None = None
    teaches: dict[StatId, float] = {}
    grace: Count = 45
    decay: Amount = 1
    floor: Fraction = 0.5

    def __post_init__(self) -> None:
        if len(kinds := [kind for kind in KINDS if getattr(self, kind) is not None]) > 1:
            raise ValueError(values.TWO_KINDS(id=self.id, kinds=" and ".join(kinds)))


class Node(Struct, frozen=True):
    """A definition with its defaults filled in. `key` is its place in load order, and its key in the store.

    `source` is the id of what its score is read from: itself, a stat or a qualification. `bands` starts at band 0.
    """

    id: str
    key: int
    name: str
    field: str
    mod: str
    kind: Kind
    source: str
    study: float
    bands: tuple[str, ...]
    needs: tuple[Need, ...]
    is_free: bool  # learned, and never locked
    lapse: int  # days from practice to the first point lost
    written: NodeDef


class Tree:
    """The nodes and their fields. `nodes` is in load order; `fields` and `shown` are in the order of the screen."""

    def __init__(self, sim: Sim, store: ColumnStore) -> None:
        self._sim, self._store = sim, store
        self.field_table = sim.definitions.add(DefinitionTable(FieldDef, "Knowledge", "fields"), ".ulknowledge")
        self.table = sim.definitions.add(
            DefinitionTable(NodeDef, "Knowledge", "nodes", exclusive=KINDS), ".ulknowledge"
        )
        self.nodes: dict[str, Node] = {}
        self.fields: list[FieldDef] = []
        self.shown: list[Node] = []
        sim.registry.ids["node"], sim.registry.ids["field"] = self.table.origins, self.field_table.origins
        sim.registry.renamable["nodes"] = "node"
        sim.registry.on_defined.append(self._define)

    def find(self, id: str) -> Node | None:
        """The node. An unknown one is no error, since its mod may be off, but it is pointed out once."""
        node = self.nodes.get(id)
        if node is None and self._sim.reports.is_new(("node", id)):
            self._sim.reports.warn("unknown-id", self._sim.registry.unknown("node", id))
        return node

    def describe(self, id: str, score: float) -> str:
        node, asked = self.find(id), math.ceil(score)
        if node is None:
            return say.MISSING_NODE_AT(id=id, score=asked)
        if node.kind == "qualification":
            return node.name
        return say.NODE_AT(name=node.name, score=asked, band=node.bands[min(math.ceil(asked / BAND), 4)])

    def _define(self) -> None:
        fields = dict(self.field_table.items)
        for id, written in self.table.items.items():
            if written.field is None:
                self._sim.reports.problems.append(self.table.problem("warning", "missing-key", say.NO_FIELD(id=id), id))
            field = written.field or _NO_FIELD
            if field not in fields:
                fields[field] = FieldDef(field, None if written.field else say.OTHER_FIELD)
            self.nodes[id] = Node(
                id=id,
                key=self._store.key_of(id),
                name=written.name or id,
                field=field,
                mod=self.table.mod_of(id),
                kind="stat" if written.stat else "qualification" if written.qualification else "study",
                source=written.stat or written.qualification or id,
                study=float(written.study or _STUDY),
                bands=(say.UNTRAINED, *written.bands),
                needs=tuple(map(Need.parse, written.requires)),
                is_free=not (written.requires or written.stat or written.qualification),
                lapse=written.grace + WEEK,
                written=written,
            )
        self.fields = sorted(fields.values(), key=lambda field: field.order)
        places = {field.id: place for place, field in enumerate(self.fields)}
        self.shown = sorted(self.nodes.values(), key=lambda node: (places[node.field], node.written.tier))
        self._report_cycles()

    def _report_cycles(self) -> None:
        graph = {id: [need.id for need in node.needs] for id, node in self.nodes.items() if node.needs}
        for _ in range(20):
            try:
                TopologicalSorter(graph).prepare()
                return
            except CycleError as error:
                cycle = error.args[1][::-1]
                message = say.NODE_CYCLE(cycle=" -> ".join(cycle))
                self._sim.reports.problems.append(self.table.problem("error", "cycle", message, cycle[0], "requires"))
                del graph[cycle[0]]
