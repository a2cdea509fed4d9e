"""What is round every screen: the rail, the header's stats, and what has gone wrong."""

from collections.abc import Iterable

from ...errors import Problem
from ...game.views import StatValue
from ...text import Template
from .. import messages as say
from .. import page_texts
from ..playthrough import Playthrough
from ..replies import Fault, Frame, RailItem, Trouble
from . import parts

RAIL = ("story", "knowledge", "work", "journal", "people", "growth")
_MOST_GAUGES = 5
_PLAYERS_WARNINGS = ("scene-changed", "scene-gone", "missing-mod", "preferences")
_LABELS: dict[str, str] = {name: text for name, text in vars(page_texts).items() if isinstance(text, Template)}


def frame(play: Playthrough) -> Frame:
    game, manifest = play.game, play.game.views.content.manifest
    return Frame(
        title=manifest.title if manifest else None,
        accent=manifest.theme.accent if manifest else None,
        has_sound=play.media.has_sound,
        is_packed=play.player_mods is not None,
        labels=_LABELS,
        language=game.lang or "en",
        direction="rtl" if game.is_rtl else "ltr",
    )


def rail(play: Playthrough) -> list[RailItem]:
    """A panel is listed only while it has rows, or fails."""
    manifest = play.game.views.content.manifest
    items = {panel.id: RailItem(panel.id, panel.name) for panel in play.game.panels.list()}
    wanted = (*RAIL, *items) if manifest is None or manifest.screens is None else ("story", *manifest.screens)
    if manifest and manifest.screens is not None:  # a game cannot name the panels of the mods that its players add
        wanted += play.game.views.content.added_panels
    items |= {id: RailItem(id) for id in RAIL}
    listed = [items[id] for id in dict.fromkeys(wanted) if id in items]
    return [item for item in listed if item.name is None or parts.panel_rows(play, item.id) != []]


def gauges(play: Playthrough) -> list[StatValue]:
    """The stats that the game names, or else the first few that the tree does not show."""
    stats, manifest = {stat.id: stat for stat in play.game.views.stats()}, play.game.views.content.manifest
    if manifest and manifest.stats is not None:
        return [stats[id] for id in manifest.stats if id in stats]
    in_the_tree = {node.stat for node in play.chart.nodes.values()}
    return [stat for id, stat in stats.items() if id not in in_the_tree][:_MOST_GAUGES]


def troubles(play: Playthrough) -> list[Trouble]:
    """The players of a packed game are spared the warnings that only its maker can act on."""
    players, problems = play.player_mods, play.problems
    if players:
        problems = [each for each in problems if each.severity == "error" or each.code in _PLAYERS_WARNINGS]
    found = [
        Trouble(say.NOT_SAVED, [Fault("error", "", play.unsaved, None)] if play.unsaved else []),
        Trouble(say.NOT_RELOADED, _faults(play.broken)),
        *(
            Trouble(say.MOD_LEFT_OUT(name=name), _faults(errors), name)
            for name, errors in (players.broken.items() if players else ())
        ),
        Trouble(None, _faults(problems)),
    ]
    return [trouble for trouble in found if trouble.faults]


def _faults(problems: Iterable[Problem]) -> list[Fault]:
    return [Fault(each.severity, each.removesuffix(each.message), each.message, each.file) for each in problems]
