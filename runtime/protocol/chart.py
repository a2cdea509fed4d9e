"""The part of the Knowledge screen that changes only with the mods."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from ..game.game import Game
from ..systems.knowledge.tree import Need
from .layout import Item, lay_out


class Chart:
    """`nodes` is in the order of the screen. `leads_to` gives the nodes that need a node, and at what score."""

    def __init__(self, game: Game) -> None:
        self._fields = {field.id: field for field in game.knowledge.fields()}
        self.nodes = {node.id: node for node in game.knowledge.tree()}
        self._needs = {id: [*map(Need.parse, node.requires)] for id, node in self.nodes.items()}
        self.leads_to: dict[str, dict[str, int]] = defaultdict(dict)
        for node in self.nodes.values():
            for need in self._needs[node.id]:
                self.leads_to[need.id][node.id] = need.score

    @cached_property
    def drawing(self) -> dict[str, Any]:
        """A link is the places in `nodes` of what is needed and what needs it, the score asked, and its lane."""
        nodes = self.nodes.values()
        layout = lay_out([Item(n.id, n.field, n.tier, [need.id for need in self._needs[n.id]]) for n in nodes])
        panels = {panel.field: place for place, panel in enumerate(layout.panels)}
        places = {id: place for place, id in enumerate(self.nodes)}
        return {
            "panels": [{"place": panel, "field": self._fields[panel.field]} for panel in layout.panels],
            "nodes": [(n.id, n.name, n.kind, n.tier, panels[n.field], *layout.places[n.id]) for n in nodes],
            "links": [
                (places[need.id], places[node.id], need.score, layout.lanes.get((need.id, node.id), []))
                for node in nodes
                for need in self._needs[node.id]
                if need.id in places
            ],
        }
