"""A play session: takes a host's request, carries out its command, and replies with a screen."""

import msgspec
from msgspec.structs import replace

from ..errors import ModError, SaveError, ScriptError
from ..kernel.persons import PLAYER
from . import messages as say
from .commands import Command
from .playthrough import Playthrough
from .replies import Reply
from .requests import Asked, Request
from .screens import SCREENS, frame, story

_MOST_NEWS = 50


class PlaySession(Playthrough):
    """A playthrough that answers requests. A host that calls `game` itself follows each call with `autosave`."""

    def handle(self, request: Request) -> Reply:
        """Carry out the request's command, if it has one that is not stale, and give the screen that it asks for."""
        command, why = request.command, None
        is_stale = command is not None and command.turn != self.turn
        if request.undecodable:
            self.media.give_up(request.undecodable)
        if command:
            why = say.STALE if is_stale else self._carry_out(command)
        return self._reply(request.asked, why, is_stale)

    def encode(self, reply: Reply) -> bytes:
        """The reply as JSON, in the reader's language."""
        return msgspec.json.encode(self.game.translate(reply), enc_hook=str)

    def take_in_edit(self) -> None:
        """Reload the mods, as one of their files has changed."""
        self.begin_turn()
        if self.reload():
            self.notices.append(say.RELOADED)

    def _carry_out(self, command: Command) -> str | None:
        self.begin_turn()
        try:
            return command.apply(self)
        except ScriptError as error:
            self.report([error.problem])
        except ModError as error:
            self.report(error.problems)
        except SaveError as error:
            return str(error)
        finally:
            self.autosave()
        return None

    def _reply(self, asked: Asked, why: str | None, is_stale: bool) -> Reply:
        game, demands = self.game, self.chart.demands
        if not (self.sees_all_minds and game.people.get(asked.person)):
            asked = replace(asked, person=PLAYER)
        shown = SCREENS[asked.screen](self, asked)
        rail = frame.rail(self)
        news = story.entries(self, self.story.news(game)[-_MOST_NEWS:])
        music = self.media.usable("music", game.stage.shown().get("music"))
        self.report()
        return Reply(
            shown=shown,
            why=why and demands.text(why),
            is_stale=is_stale,
            turn=self.turn,
            edition=self.edition,
            frame=None if asked.frame == self.edition else frame.frame(self),
            rail=rail,
            person=asked.person,
            clock=game.views.clock(),
            hour=game.stage.hour(),
            gauges=frame.gauges(self),
            choice=demands.reworded(game.choice),
            lock=self.lock,
            has_ended=game.ended,
            can_undo=game.can_undo,
            undo_name=self.story.last_step(game),
            music=music,
            news=news,
            notices=self.notices,
            troubles=frame.troubles(self),
        )
