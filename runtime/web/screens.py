"""What each screen of the page shows, as plain data."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from ..core.roll import PLAYER
from ..errors import Problem
from ..sentences import web as say
from . import details
from .sitting import Sitting

Shown = dict[str, Any]
_MOST_PEOPLE = 200


class Asked(Struct, frozen=True):
    """`edition` is that of the tree which the page holds. `named` narrows a long list of people."""

    screen: Literal["story", "knowledge", "node", "work", "journal", "growth", "saves"] = "story"
    person: str = PLAYER
    node: str = ""
    edition: str = ""
    named: str = ""


def view(sitting: Sitting, asked: Asked) -> Shown:
    """A person or node that is gone, after an undo or an edit, gives way to the player or the first node."""
    game = sitting.game
    person = asked.person if game.people.get(asked.person) else PLAYER
    shown = _SCREENS[asked.screen](sitting, asked, person)
    sitting.report()
    in_the_tree = {node.stat for node in sitting.chart.nodes.values()}
    return shown | {
        "turn": sitting.turn,
        "edition": sitting.edition,
        "person": person,
        "clock": game.views.clock(),
        "hour": game.stage.hour(),
        "gauges": [stat for stat in game.views.stats() if stat.id not in in_the_tree],
        "canUndo": game.director.can_undo,
        "choice": game.choice,
        "news": sitting.news,
        "troubles": _troubles(sitting),
    }


def _troubles(sitting: Sitting) -> list[Shown]:
    def group(heading: str | None, problems: list[Problem]) -> Shown:
        listed = [{"severity": p.severity, "text": str(p), "file": p.file} for p in problems]
        return {"title": heading, "problems": listed}

    unsaved = [Problem.of("error", "save", sitting.unsaved)] if sitting.unsaved else []
    groups = [(say.NOT_SAVED, unsaved), (say.NOT_RELOADED, sitting.broken), (None, sitting.problems)]
    return [group(heading, problems) for heading, problems in groups if problems]


def _people(sitting: Sitting, asked: Asked, person: str) -> Shown:
    everyone, named = sitting.game.views.people(), asked.named.casefold()
    found = [one for one in everyone if named in one.name.casefold() or named in one.id.casefold()]
    listed = dict.fromkeys([*(one for one in everyone if one.id in (PLAYER, person)), *found[:_MOST_PEOPLE]])
    return {"people": [(one.id, one.name) for one in listed], "crowded": len(everyone) > _MOST_PEOPLE}


def _story(sitting: Sitting, asked: Asked, person: str) -> Shown:
    game = sitting.game
    actions = sorted(game.actions.list(), key=lambda action: action.why is not None)
    by_mod = [(mod.name, [action for action in actions if action.mod == mod.id]) for mod in game.views.mods()]
    return {
        "story": sitting.story,
        "room": game.world.room(),
        "actions": [group for group in by_mod if group[1]],
        "career": game.views.career(),
    }


def _node(sitting: Sitting, asked: Asked, person: str) -> Shown:
    nodes = sitting.chart.nodes
    id = asked.node if asked.node in nodes else next(iter(nodes), None)
    return {"node": id and details.of_node(sitting, id, person)}


def _knowledge(sitting: Sitting, asked: Asked, person: str) -> Shown:
    game = sitting.game
    return {
        **_node(sitting, asked, person),
        **_people(sitting, asked, person),
        "drawing": None if asked.edition == sitting.edition else sitting.chart.drawing,
        "standings": details.standings(sitting, person),
        "career": game.views.career(person),
    }


def _work(sitting: Sitting, asked: Asked, person: str) -> Shown:
    game = sitting.game
    return {"career": game.views.career(), "jobs": [details.of_job(sitting, job) for job in game.jobs.all()]}


def _journal(sitting: Sitting, asked: Asked, person: str) -> Shown:
    return {**_people(sitting, asked, person), "journal": sitting.game.world.journal(person)}


def _growth(sitting: Sitting, asked: Asked, person: str) -> Shown:
    game = sitting.game
    return {
        **_people(sitting, asked, person),
        "stats": game.views.stats(person),
        "growth": game.growth.all(person),
        "cravings": game.views.cravings(person),
        "guilds": game.views.guilds(person),
    }


def _saves(sitting: Sitting, asked: Asked, person: str) -> Shown:
    game = sitting.game
    return {
        **_people(sitting, asked, person),
        "file": str(sitting.save.absolute()).encode(errors="replace").decode(),
        "kept": sitting.keep.listed(),
        "mods": [(mod.name, mod.version, mod.enabled) for mod in game.views.mods()],
        "scenes": game.scenes,
    }


_SCREENS: dict[str, Callable[[Sitting, Asked, str], Shown]] = {
    "story": _story,
    "knowledge": _knowledge,
    "node": _node,
    "work": _work,
    "journal": _journal,
    "growth": _growth,
    "saves": _saves,
}
