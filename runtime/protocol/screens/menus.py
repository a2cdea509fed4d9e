"""The screens that are about the game rather than in it: the title, the saves and the settings."""

from collections import defaultdict
from pathlib import Path

from ...modding.folders import clean
from ...saving.slots import LONGEST_NAME, SaveSlot
from ..copies import Summary
from ..player_mods import PlayerMods
from ..playthrough import Playthrough
from ..requests import Asked
from ..screen_data import (
    CopyCard,
    ModCard,
    ModdersTools,
    SavesScreen,
    SettingGroup,
    SettingOption,
    SettingRow,
    SettingsScreen,
    TitleScreen,
)
from . import parts


def title(play: Playthrough, asked: Asked) -> TitleScreen:
    image = play.game.views.content.title_image
    return TitleScreen(
        image=image and play.media.usable("background", image, image.partition("/")[0]),
        can_continue=not play.is_unplayed,
        has_copies=bool(play.copies and play.copies.slots.listed()),
    )


def saves(play: Playthrough, asked: Asked) -> SavesScreen:
    def card(slot: SaveSlot, summary: Summary | None) -> CopyCard:
        known = summary or Summary()
        clock = None if known.minutes is None else play.game.views.clock(known.minutes)
        return CopyCard(slot.name, slot.time, clock, known.job, known.place, is_unreadable=bool(summary and not clock))

    copies = play.copies.listed(play.game) if play.copies else []
    return SavesScreen(
        clean(str(play.save.absolute())) if play.save else None, [card(*copy) for copy in copies], LONGEST_NAME
    )


def settings(play: Playthrough, asked: Asked) -> SettingsScreen:
    game, players = play.game, play.player_mods
    mods = [ModCard(mod.name, mod.version, mod.enabled) for mod in game.views.mods()]
    return SettingsScreen(
        languages=game.languages(),
        groups=_setting_groups(play),
        mods=[_players_mod(play, players, name) for name in players.entries] if players else mods,
        mods_folder=clean(str(players.folder)) if players else None,
        tools=None if players else ModdersTools(play.sees_all_minds, game.scenes, parts.crowd(play, asked)),
    )


def _setting_groups(play: Playthrough) -> list[SettingGroup]:
    by_mod: dict[str, list[SettingRow]] = defaultdict(list)
    for each in play.game.settings.list():
        options = [SettingOption(option, str(option)) for option in each.options]
        by_mod[each.mod].append(
            SettingRow(each.id, each.name, each.text, each.kind, each.value, each.min, each.max, options)
        )
    return [SettingGroup(mod.name, by_mod[mod.id]) for mod in play.game.views.mods() if mod.id in by_mod]


def _players_mod(play: Playthrough, players: PlayerMods, entry: str) -> ModCard:
    """Only a mod that is loaded has a name and a version of its own."""
    inside = [mod for mod in play.game.views.mods() if Path(mod.path).is_relative_to(players.entries[entry])]
    name, version = (inside[0].name, inside[0].version) if len(inside) == 1 else (entry, "")
    return ModCard(name, version, entry not in players.off, entry, entry in players.broken)
