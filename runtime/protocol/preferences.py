"""What a player has chosen that is no part of their game. It is kept beside the save."""

from pathlib import Path

import msgspec
from msgspec import Struct

from ..errors import Problem
from . import messages as say


class Preferences(Struct, omit_defaults=True):
    """`mods_off` are the names of the entries of a packed game's `mods` folder that the player has turned off."""

    language: str | None = None
    mods_off: set[str] = set()


def _file(save: Path) -> Path:
    return save.with_name(f"{save.name.removesuffix('.json')}.preferences")


def read_preferences(save: Path | None, problems: list[Problem]) -> Preferences:
    try:
        if save and _file(save).exists():
            return msgspec.json.decode(_file(save).read_text("utf-8-sig"), type=Preferences)
    except (OSError, ValueError) as error:
        assert save
        problems.append(Problem.of("warning", "preferences", say.BAD_PREFERENCES(path=_file(save), cause=error)))
    return Preferences()


def write_preferences(preferences: Preferences, save: Path | None, problems: list[Problem]) -> None:
    if save is None:
        return
    try:
        _file(save).write_bytes(msgspec.json.encode(preferences, order="sorted"))
    except OSError as error:
        message = say.NOT_REMEMBERED(path=_file(save), cause=error.strerror)
        problems.append(Problem.of("warning", "preferences", message))
