"""What each screen of the page shows, as plain data."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from ..errors import Problem
from ..kernel.persons import PLAYER
from . import details
from . import messages as say
from .session import PlaySession

Shown = dict[str, Any]
_MOST_PEOPLE = 200


class Asked(Struct, frozen=True):
    """`edition` is that of the tree which the page holds. `named` narrows a long list of people."""

    screen: Literal["story", "knowledge", "node", "work", "journal", "growth", "saves"] = "story"
    person: str = PLAYER
    node: str = ""
    edition: str = ""
    named: str = ""


def view(session: PlaySession, asked: Asked) -> Shown:
    """A person or node that is gone, after an undo or an edit, gives way to the player or the first node."""
    game = session.game
    person = asked.person if game.people.get(asked.person) else PLAYER
    shown = _SCREENS[asked.screen](session, asked, person)
    session.report()
    in_the_tree = {node.stat for node in session.chart.nodes.values()}
    return shown | {
        "turn": session.turn,
        "edition": session.edition,
        "person": person,
        "clock": game.views.clock(),
        "hour": game.stage.hour(),
        "gauges": [stat for stat in game.views.stats() if stat.id not in in_the_tree],
        "canUndo": game.can_undo,
        "choice": game.choice,
        "news": session.news,
        "troubles": _troubles(session),
    }


def _troubles(session: PlaySession) -> list[Shown]:
    def group(heading: str | None, problems: list[Problem]) -> Shown:
        listed = [{"severity": p.severity, "text": str(p), "file": p.file} for p in problems]
        return {"title": heading, "problems": listed}

    unsaved = [Problem.of("error", "save", session.unsaved)] if session.unsaved else []
    groups = [(say.NOT_SAVED, unsaved), (say.NOT_RELOADED, session.broken), (None, session.problems)]
    return [group(heading, problems) for heading, problems in groups if problems]


def _people(session: PlaySession, asked: Asked, person: str) -> Shown:
    everyone, named = session.game.views.people(), asked.named.casefold()
    found = [one for one in everyone if named in one.name.casefold() or named in one.id.casefold()]
    listed = dict.fromkeys([*(one for one in everyone if one.id in (PLAYER, person)), *found[:_MOST_PEOPLE]])
    return {"people": [(one.id, one.name) for one in listed], "crowded": len(everyone) > _MOST_PEOPLE}


def _story(session: PlaySession, asked: Asked, person: str) -> Shown:
    game = session.game
    actions = sorted(game.actions.list(), key=lambda action: action.why is not None)
    by_mod = [(mod.name, [action for action in actions if action.mod == mod.id]) for mod in game.views.mods()]
    return {
        "story": session.story,
        "room": game.world.room(),
        "actions": [group for group in by_mod if group[1]],
        "career": game.views.career(),
    }


def _node(session: PlaySession, asked: Asked, person: str) -> Shown:
    nodes = session.chart.nodes
    id = asked.node if asked.node in nodes else next(iter(nodes), None)
    return {"node": id and details.of_node(session, id, person)}


def _knowledge(session: PlaySession, asked: Asked, person: str) -> Shown:
    game = session.game
    return {
        **_node(session, asked, person),
        **_people(session, asked, person),
        "drawing": None if asked.edition == session.edition else session.chart.drawing,
        "standings": details.standings(session, person),
        "career": game.views.career(person),
    }


def _work(session: PlaySession, asked: Asked, person: str) -> Shown:
    game = session.game
    return {"career": game.views.career(), "jobs": [details.of_job(session, job) for job in game.jobs.all()]}


def _journal(session: PlaySession, asked: Asked, person: str) -> Shown:
    return {**_people(session, asked, person), "journal": session.game.world.journal(person)}


def _growth(session: PlaySession, asked: Asked, person: str) -> Shown:
    game = session.game
    return {
        **_people(session, asked, person),
        "stats": game.views.stats(person),
        "growth": game.growth.all(person),
        "cravings": game.views.cravings(person),
        "guilds": game.views.guilds(person),
    }


def _saves(session: PlaySession, asked: Asked, person: str) -> Shown:
    game = session.game
    return {
        **_people(session, asked, person),
        "file": str(session.save.absolute()).encode(errors="replace").decode(),
        "kept": session.keep.listed(),
        "mods": [(mod.name, mod.version, mod.enabled) for mod in game.views.mods()],
        "scenes": game.scenes,
    }


_SCREENS: dict[str, Callable[[PlaySession, Asked, str], Shown]] = {
    "story": _story,
    "knowledge": _knowledge,
    "node": _node,
    "work": _work,
    "journal": _journal,
    "growth": _growth,
    "saves": _saves,
}
