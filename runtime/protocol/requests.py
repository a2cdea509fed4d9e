"""What the page can ask for. Each command gives None, or the reason that it was refused."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from ..game.director import Step, find_option
from ..kernel.api import Outcome
from ..schema import messages as values
from . import messages as say
from .session import PlaySession


class Command(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """`turn` is the one that the page was showing."""

    turn: str

    def apply(self, session: PlaySession) -> str | None:
        raise NotImplementedError


def _noted(session: PlaySession, result: Step | Outcome, deed: Callable[[], str], kind: str = "deed") -> str | None:
    if result.why is None:
        session.note(kind, deed())
    return result.why


class Choose(Command):
    n: int

    def apply(self, session: PlaySession) -> str | None:
        option = session.game.choice and find_option(session.game.choice, self.n)
        return _noted(session, session.game.choose(self.n), lambda: option.text if option else "", "answer")


class Act(Command):
    action: str
    hours: float | None = None
    target: str | None = None

    def apply(self, session: PlaySession) -> str | None:
        game = session.game

        def deed() -> str:
            node = session.chart.nodes.get(self.target or "")
            name = game.views.action_name(self.action)
            return f"{name}: {node.name}" if node else name

        return _noted(session, game.do(self.action, self.hours, self.target), deed)


class Wait(Command):
    hours: float

    def apply(self, session: PlaySession) -> str | None:
        return _noted(session, session.game.wait(self.hours), session.game.views.clock)


class Scene(Command):
    id: str
    actor: str | None = None

    def apply(self, session: PlaySession) -> str | None:
        return _noted(session, session.game.run(self.id, self.actor), lambda: self.id)


class Job(Command):
    verb: Literal["hire", "work", "promote", "quit"]
    id: str = ""

    def apply(self, session: PlaySession) -> str | None:
        jobs = session.game.jobs

        def deed() -> str:
            career = session.game.views.career()
            sentence = {"hire": say.HIRED, "work": say.WORKED, "promote": say.PROMOTED, "quit": say.QUIT}[self.verb]
            return sentence.format(job=career and career.name, rank=career and career.rank_name)

        return _noted(session, jobs.hire(self.id) if self.verb == "hire" else getattr(jobs, self.verb)(), deed)


def _described(session: PlaySession, outcome: Outcome, deed: str, text: str | None) -> str | None:
    """The verbs print nothing. Where no mod's rule spoke up either, the thing's own text is told."""
    why = _noted(session, outcome, lambda: deed)
    if outcome and text and all(line.type == "notify" for line in session.game.last.output):
        session.note("narrate", text)
    return why


def _arrived(session: PlaySession, outcome: Outcome) -> str | None:
    room = session.game.world.room()
    return _described(session, outcome, room.name, None if room.dark else room.text) if room else outcome.why


class Look(Command):
    def apply(self, session: PlaySession) -> str | None:
        return _arrived(session, session.game.world.look())


class Go(Command):
    way: str

    def apply(self, session: PlaySession) -> str | None:
        return _arrived(session, session.game.world.go(self.way))


class Use(Command):
    verb: Literal["examine", "search", "open", "close", "lock", "unlock", "take", "drop"]
    thing: str

    def apply(self, session: PlaySession) -> str | None:
        world = session.game.world
        if (thing := world.get(self.thing)) is None:
            return values.UNKNOWN_ID(kind="thing", id=self.thing, hint="")
        outcome = getattr(world, self.verb)(thing.id, *([thing.key] if self.verb in ("lock", "unlock") else []))
        text = thing.text if self.verb == "examine" and world.examined(thing.id) else None
        return _described(session, outcome, say.USED[self.verb](thing=thing.name), text)


class Guild(Command):
    verb: Literal["join", "advance", "lesson"]
    id: str
    skill: str = ""

    def apply(self, session: PlaySession) -> str | None:
        game = session.game
        outcome = getattr(game.growth, self.verb)(self.id, *([self.skill] if self.verb == "lesson" else []))
        names = {guild.id: guild.name for guild in game.views.guilds()}
        return _noted(session, outcome, lambda: say.AT_GUILD[self.verb](guild=names[self.id]), "note")


class Undo(Command):
    def apply(self, session: PlaySession) -> str | None:
        if not session.game.undo():
            return say.NOTHING_TO_UNDO
        session.show_transcript()
        session.note("note", say.UNDONE)
        return None


class Leave(Command):
    def apply(self, session: PlaySession) -> str | None:
        return session.game.leave().why


class Save(Command):
    name: str

    def apply(self, session: PlaySession) -> str | None:
        session.note("note", say.KEPT(name=session.keep.add(self.name, session.game.dumps())))
        return None


class Load(Command):
    name: str

    def apply(self, session: PlaySession) -> str | None:
        session.replace(say.BEFORE_LOADING, session.keep.path(self.name))
        return None


class Restart(Command):
    def apply(self, session: PlaySession) -> str | None:
        session.replace(say.BEFORE_NEW_GAME, None)
        return None


class Dismiss(Command):
    def apply(self, session: PlaySession) -> str | None:
        session.problems.clear()
        return None


AnyCommand = (
    Choose | Act | Wait | Scene | Job | Look | Go | Use | Guild | Undo | Leave | Save | Load | Restart | Dismiss
)
