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
            name = game.engine.systems.actions.shelf.items[self.action].name or self.action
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


AnyCommand = Choose | Act | Wait | Scene | Job | Undo | Save | Load | Restart | Dismiss
