"""The knowledge tree as the page draws it. It changes only with the mods."""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct

from ..game.game import Game
from ..systems.knowledge.api import FieldInfo
from ..systems.knowledge.tree import Need
from .layout import Item, Panel, lay_out
from .wording import Demands


class DrawnNode(Struct, frozen=True, array_like=True):
    """`panel` is a place in the drawing's `panels`."""

    id: str
    name: str
    kind: str
    tier: int
    panel: int
    x: int
    y: float


class DrawnPanel(Struct, frozen=True):
    place: Panel
    field: FieldInfo


class Drawing(Struct, frozen=True):
    """A link is the places in `nodes` of what is needed and what needs it, the score asked, and its lane."""

    panels: list[DrawnPanel]
    nodes: list[DrawnNode]
    links: list[tuple[int, int, int, list[float]]]


class Chart:
    """The nodes, in the order of the screen. `leads_to` gives the nodes that need a node, and at what score."""

    def __init__(self, game: Game) -> None:
        self._fields = {field.id: field for field in game.knowledge.fields()}
        self.nodes = {node.id: node for node in game.knowledge.tree()}
        self._needs = {id: [*map(Need.parse, node.requires)] for id, node in self.nodes.items()}
        self.demands = Demands(self.nodes.values())
        self.leads_to: dict[str, dict[str, int]] = defaultdict(dict)
        for node in self.nodes.values():
            for need in self._needs[node.id]:
                self.leads_to[need.id][node.id] = need.score

    @cached_property
    def drawing(self) -> Drawing:
        nodes = self.nodes.values()
        layout = lay_out([Item(n.id, n.field, n.tier, [need.id for need in self._needs[n.id]]) for n in nodes])
        panels = {panel.field: place for place, panel in enumerate(layout.panels)}
        places = {id: place for place, id in enumerate(self.nodes)}
        return Drawing(
            [DrawnPanel(panel, self._fields[panel.field]) for panel in layout.panels],
            [DrawnNode(n.id, n.name, n.kind, n.tier, panels[n.field], *layout.places[n.id]) for n in nodes],
            [
                (places[need.id], places[node.id], need.score, layout.lanes.get((need.id, node.id), []))
                for node in nodes
                for need in self._needs[node.id]
                if need.id in places
            ],
        )
