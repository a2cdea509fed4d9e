"""What a step has changed for the player, found by comparing their numbers before and after."""

from typing import Literal

from msgspec import Struct

from ..game.game import Game
from ..game.views import StatValue
from . import messages as say
from .chart import Chart

_MOST_CHANGES = 12
_LEAST_SHOWN, _LEAST_HOURS = 0.05, 1e-6

Kind = Literal["hours", "stat", "knowledge", "qualification", "growth"]
Measures = dict[tuple[Kind, str, str], float]


class Change(Struct, frozen=True):
    kind: Kind
    name: str
    amount: float


def open_stats(game: Game) -> list[StatValue]:
    """The stats whose changes are told. They are those that the header or the Growth screen shows."""
    manifest, stats = game.views.content.manifest, game.views.stats()
    if manifest is None or manifest.stats is None or manifest.screens is None or "growth" in manifest.screens:
        return stats
    return [stat for stat in stats if stat.id in manifest.stats]


def measure(game: Game, chart: Chart) -> Measures:
    """The player's numbers, by kind, id and name."""
    measures: Measures = {("hours", "", ""): game.views.minutes() / 60}
    measures |= {("stat", s.id, s.name): s.value for s in open_stats(game)}
    for id, score in game.views.begun().items():
        if (node := chart.nodes[id]).kind != "stat":
            measures["knowledge" if node.kind == "study" else "qualification", node.id, node.name] = score
    for subject in game.growth.all():
        measures["growth", subject.id, say.POTENTIAL_OF(name=subject.name)] = round(subject.potential)
        measures["growth", subject.id, say.NUTRITION_OF(name=subject.name)] = subject.nutrition or 0
    return measures


def changes(before: Measures, after: Measures) -> list[Change]:
    found = [Change(key[0], key[2], after.get(key, 0) - before.get(key, 0)) for key in after | before]
    shown = [each for each in found if abs(each.amount) >= (_LEAST_HOURS if each.kind == "hours" else _LEAST_SHOWN)]
    return shown[:_MOST_CHANGES]
