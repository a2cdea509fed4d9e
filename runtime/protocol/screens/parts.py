"""Pieces that several screens show."""

from collections.abc import Iterable, Iterator

from ...errors import ScriptError
from ...game.views import Career
from ...kernel.persons import PLAYER
from ...systems.actions.api import ActionInfo
from ...systems.panels.api import PanelRow
from ..changes import open_stats
from ..playthrough import Playthrough
from ..requests import Asked
from ..screen_data import Crowd, Named, Offer, Term

MOST_PEOPLE = 200


def crowd(play: Playthrough, asked: Asked) -> Crowd:
    everyone, named = play.game.views.people(), asked.named.casefold()
    found = [one for one in everyone if named in one.name.casefold() or named in one.id.casefold()]
    listed = [*(one for one in everyone if one.id in (PLAYER, asked.person)), *found[:MOST_PEOPLE]]
    return Crowd([*{one.id: Named(one.id, one.name) for one in listed}.values()], len(everyone) > MOST_PEOPLE)


def minds(play: Playthrough, asked: Asked) -> Crowd | None:
    """Whose screen can be picked, if the modder's switch is on."""
    return crowd(play, asked) if play.sees_all_minds else None


def career(play: Playthrough, person: str = PLAYER) -> Career | None:
    return play.chart.demands.reworded(play.game.views.career(person))


def portrait(play: Playthrough, person: str | None, mood: str | None = None) -> str | None:
    found = play.game.people.get(person) if person else None
    thing = found and play.game.world.get(found.id)
    return play.media.usable("portrait", found.portrait(mood), thing.mod) if found and thing else None


def offers(play: Playthrough, actions: Iterable[ActionInfo], target: str | None = None) -> list[Offer]:
    game, nodes = play.game, play.chart.nodes
    stats = {stat.id: stat.name for stat in open_stats(game)}

    def terms(action: ActionInfo) -> Iterator[Term]:
        usual = game.actions.preview(action.id, action.hours, target)
        longer = (
            game.actions.preview(action.id, action.hours + 1, target) if action.max_hours > action.min_hours else []
        )
        for each, later in zip(usual, longer if len(longer) == len(usual) else usual, strict=True):
            if not each.amount or not (each.kind == "knowledge" or (each.kind == "stat" and each.id in stats)):
                continue
            node = nodes.get(each.id or "") if each.id != target else None
            name = stats[each.id or ""] if each.kind == "stat" else node.name if node else ""
            per_hour = (later.amount or 0) - each.amount
            yield Term(each.kind, name, each.amount, per_hour, each.chance == 1 and not each.is_conditional)

    return [Offer(play.chart.demands.reworded(action), [*terms(action)]) for action in actions]


def panel_rows(play: Playthrough, id: str) -> list[PanelRow] | None:
    """None if the panel fails, which is reported and costs nothing else."""
    try:
        return play.game.panels.get(id)
    except ScriptError as error:
        play.report([error.problem])
        return None
