"""What the page can ask for. Each command gives None, or the reason that it was refused."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from ..core.declare import Outcome
from ..game.director import Step, find_option
from ..sentences import web as say
from .sitting import Sitting


class Command(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    """`turn` is the one that the page was showing."""

    turn: str

    def apply(self, sitting: Sitting) -> str | None:
        raise NotImplementedError


def _noted(sitting: Sitting, result: Step | Outcome, deed: Callable[[], str], kind: str = "deed") -> str | None:
    if result.why is None:
        sitting.note(kind, deed())
    return result.why


class Choose(Command):
    n: int

    def apply(self, sitting: Sitting) -> str | None:
        option = sitting.game.choice and find_option(sitting.game.choice, self.n)
        return _noted(sitting, sitting.game.choose(self.n), lambda: option.text if option else "", "answer")


class Act(Command):
    action: str
    hours: float | None = None
    target: str | None = None

    def apply(self, sitting: Sitting) -> str | None:
        game = sitting.game

        def deed() -> str:
            node = sitting.chart.nodes.get(self.target or "")
            name = game.views.action_name(self.action)
            return f"{name}: {node.name}" if node else name

        return _noted(sitting, game.do(self.action, self.hours, self.target), deed)


class Wait(Command):
    hours: float

    def apply(self, sitting: Sitting) -> str | None:
        return _noted(sitting, sitting.game.wait(self.hours), sitting.game.views.clock)


class Scene(Command):
    id: str
    actor: str | None = None

    def apply(self, sitting: Sitting) -> str | None:
        return _noted(sitting, sitting.game.run(self.id, self.actor), lambda: self.id)


class Job(Command):
    verb: Literal["hire", "work", "promote", "quit"]
    id: str = ""

    def apply(self, sitting: Sitting) -> str | None:
        jobs = sitting.game.jobs

        def deed() -> str:
            career = sitting.game.views.career()
            sentence = {"hire": say.HIRED, "work": say.WORKED, "promote": say.PROMOTED, "quit": say.QUIT}[self.verb]
            return sentence.format(job=career and career.name, rank=career and career.rank_name)

        return _noted(sitting, jobs.hire(self.id) if self.verb == "hire" else getattr(jobs, self.verb)(), deed)


def _described(sitting: Sitting, outcome: Outcome, deed: str, text: str | None) -> str | None:
    """The verbs print nothing. Where no mod's rule spoke up either, the thing's own text is told."""
    why = _noted(sitting, outcome, lambda: deed)
    if outcome and text and all(line.type == "notify" for line in sitting.game.last.output):
        sitting.note("narrate", text)
    return why


def _arrived(sitting: Sitting, outcome: Outcome) -> str | None:
    room = sitting.game.world.room()
    return _described(sitting, outcome, room.name, None if room.dark else room.text) if room else outcome.why


class Look(Command):
    def apply(self, sitting: Sitting) -> str | None:
        return _arrived(sitting, sitting.game.world.look())


class Go(Command):
    way: str

    def apply(self, sitting: Sitting) -> str | None:
        return _arrived(sitting, sitting.game.world.go(self.way))


class Use(Command):
    verb: Literal["examine", "search", "open", "close", "lock", "unlock", "take", "drop"]
    thing: str

    def apply(self, sitting: Sitting) -> str | None:
        world = sitting.game.world
        if (thing := world.get(self.thing)) is None:
            return sitting.game.engine.sim.unknown("thing", self.thing)
        outcome = getattr(world, self.verb)(thing.id, *([thing.key] if self.verb in ("lock", "unlock") else []))
        text = thing.text if self.verb == "examine" and world.examined(thing.id) else None
        return _described(sitting, outcome, say.USED[self.verb](thing=thing.name), text)


class Guild(Command):
    verb: Literal["join", "advance", "lesson"]
    id: str
    skill: str = ""

    def apply(self, sitting: Sitting) -> str | None:
        game = sitting.game
        outcome = getattr(game.growth, self.verb)(self.id, *([self.skill] if self.verb == "lesson" else []))
        names = {guild.id: guild.name for guild in game.views.guilds()}
        return _noted(sitting, outcome, lambda: say.AT_GUILD[self.verb](guild=names[self.id]), "note")


class Undo(Command):
    def apply(self, sitting: Sitting) -> str | None:
        if not sitting.game.undo():
            return say.NOTHING_TO_UNDO
        sitting.note("note", say.UNDONE)
        sitting.tell(sitting.game.director.recap if sitting.game.choice else [])
        return None


class Save(Command):
    name: str

    def apply(self, sitting: Sitting) -> str | None:
        sitting.note("note", say.KEPT(name=sitting.keep.add(self.name, sitting.game.dumps())))
        return None


class Load(Command):
    name: str

    def apply(self, sitting: Sitting) -> str | None:
        sitting.replace(say.BEFORE_LOADING, sitting.keep.path(self.name))
        return None


class Restart(Command):
    def apply(self, sitting: Sitting) -> str | None:
        sitting.replace(say.BEFORE_NEW_GAME, None)
        return None


class Dismiss(Command):
    def apply(self, sitting: Sitting) -> str | None:
        sitting.problems.clear()
        return None


AnyCommand = Choose | Act | Wait | Scene | Job | Look | Go | Use | Guild | Undo | Save | Load | Restart | Dismiss
