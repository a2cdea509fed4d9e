"""What a session answers. Text is in the source language until the reply is encoded."""

from typing import Literal

from ..errors import Severity
from ..game.views import StatValue
from ..kernel.output import Choice
from .screen_data import Data, Shown, StoryEntry


class Frame(Data, frozen=True):
    """What stays the same from one turn to the next. `labels` are the page's own texts, with their gaps unfilled."""

    title: str | None
    accent: str | None
    has_sound: bool
    is_packed: bool
    labels: dict[str, str]
    language: str
    direction: Literal["ltr", "rtl"]


class Fault(Data, frozen=True):
    severity: Severity
    place: str
    text: str
    file: str | None


class Trouble(Data, frozen=True):
    """Problems under one title. `mod` is a player's mod that could be turned off."""

    title: str | None
    faults: list[Fault]
    mod: str | None = None


class RailItem(Data, frozen=True):
    """A screen of the page's own or, with a name, a mod's panel."""

    id: str
    name: str | None = None


class Reply(Data, frozen=True, kw_only=True):
    """One screen, and what is round it.

    `why` is the reason that the command was refused, and `lock` the reason that nothing new can be begun.
    `news` is what the latest command added to the story. `frame` is left out if the page holds this edition of it.
    """

    shown: Shown
    why: str | None
    is_stale: bool
    turn: str
    edition: str
    frame: Frame | None
    rail: list[RailItem]
    person: str
    clock: str
    hour: float
    gauges: list[StatValue]
    choice: Choice | None
    lock: str | None
    has_ended: bool
    can_undo: bool
    undo_name: str | None
    music: str | None
    news: list[StoryEntry]
    notices: list[str]
    troubles: list[Trouble]
