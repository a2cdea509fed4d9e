"""What the page asks of a session: a view of one screen, and perhaps a command before it."""

from typing import Literal

from msgspec import Struct

from ..kernel.persons import PLAYER
from . import messages as say
from .commands import Command
from .moves import Act, Choose, Go, Guild, Hire, Job, Leave, Scene, Setting, Use, Wait
from .playthrough import Playthrough

Screen = Literal[
    "title", "story", "knowledge", "node", "work", "journal", "people", "growth", "panel", "saves", "settings"
]


class Asked(Struct, frozen=True):
    """The screen that is wanted, and its subject.

    `action` asks for a node that offers it. `named` narrows a long list of people, and `whole` asks for all of the
    story. `frame` and `drawing` are the editions of those two that the page already holds.
    """

    screen: Screen = "story"
    person: str = PLAYER
    node: str = ""
    action: str = ""
    panel: str = ""
    named: str = ""
    whole: bool = False
    frame: str = ""
    drawing: str = ""


class Undo(Command):
    def apply(self, play: Playthrough) -> str | None:
        step = play.story.last_step(play.game)
        if not play.game.undo():
            return say.NOTHING_TO_UNDO
        play.story.take_back(play.game)
        play.notices.append(say.UNDONE(step=step or say.LAST_STEP))
        return None


class Save(Command):
    """Keeps a copy of the game. With no name, it is named after the day."""

    name: str = ""

    def apply(self, play: Playthrough) -> str | None:
        if play.copies is None:
            return say.NOT_OFFERED
        chosen = self.name.strip()
        name = play.copies.add(
            chosen or play.game.translate(say.DAY_NAME(day=play.game.stage.day())), play.game, bool(chosen)
        )
        play.notices.append(say.KEPT(name=name))
        return None


class Load(Command):
    name: str

    def apply(self, play: Playthrough) -> str | None:
        if play.copies is None:
            return say.NOT_OFFERED
        play.replace(play.copies.slots.path(self.name))
        return None


class Delete(Command):
    name: str

    def apply(self, play: Playthrough) -> str | None:
        if play.copies is None:
            return say.NOT_OFFERED
        play.copies.slots.remove(self.name)
        play.notices.append(say.DELETED(name=self.name))
        return None


class Restart(Command):
    def apply(self, play: Playthrough) -> str | None:
        play.replace(None)
        return None


class Dismiss(Command):
    def apply(self, play: Playthrough) -> str | None:
        play.problems.clear()
        return None


class Minds(Command):
    """The modder's switch, which shows what other people know."""

    on: bool

    def apply(self, play: Playthrough) -> str | None:
        if play.player_mods:
            return say.NOT_OFFERED
        play.sees_all_minds = self.on
        return None


class Language(Command):
    code: str

    def apply(self, play: Playthrough) -> str | None:
        if self.code not in play.game.language_codes:
            return say.NOT_OFFERED
        play.set_language(self.code)
        return None


class Mod(Command):
    """Turns one of a player's mods on or off. The choice is remembered."""

    name: str
    on: bool

    def apply(self, play: Playthrough) -> str | None:
        mods = play.player_mods
        if mods is None or self.name not in mods.entries:
            return say.NOT_OFFERED
        before = mods.off
        mods.off = before - {self.name} if self.on else before | {self.name}
        if not play.reload():
            mods.off = before
            return None
        play.preferences.mods_off = mods.off
        play.remember()
        if self.name not in mods.broken:
            play.notices.append((say.MOD_ON if self.on else say.MOD_OFF)(name=self.name))
        return None


AnyMove = Choose | Leave | Scene | Act | Wait | Hire | Job | Guild | Go | Use | Setting
AnyCommand = AnyMove | Undo | Save | Load | Delete | Restart | Dismiss | Minds | Language | Mod


class Request(Struct, frozen=True):
    """`undecodable` names an asset that the browser could not show or play."""

    asked: Asked = Asked()
    command: AnyCommand | None = None
    undecodable: str | None = None
