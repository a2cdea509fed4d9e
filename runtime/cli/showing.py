"""`show`. Each view gives its items, which `--json` writes as they are, and a way to draw them for people."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from msgspec import Struct

from ..errors import CallError
from ..game.game import Game
from ..sentences import suggestion
from ..sentences import terminal as say
from .session import Disable, Force, Json, Load, Mods, Options, Save, Seed, playing
from .terminal import write_json

# The module in cli/ that has a function of that name. It is imported only when asked for.
VIEWS = {
    "tree": "views",
    "actions": "views",
    "jobs": "views",
    "growth": "growth",
    "people": "views",
    "stats": "views",
    "mods": "views",
    "scenes": "views",
    "kstate": "world",
    "journal": "world",
}


class Asked(Struct, frozen=True):
    game: Game
    person: str | None
    subject: str | None


class View(Struct, frozen=True):
    """`draw` gives something that Rich can print."""

    items: Sequence[Any]
    draw: Callable[[], Any]


def show(
    what: Annotated[str, typer.Argument(help=f"{', '.join(VIEWS)}, or a node's id.")],
    subject: Annotated[str | None, typer.Argument(help="For a view of one thing: its id.")] = None,
    person: Annotated[str | None, typer.Option(metavar="ID", help="Whose, if not the player's.")] = None,
    mods: Mods = None,
    disable: Disable = None,
    seed: Seed = 0,
    json: Json = False,
    load: Load = None,
    save: Save = None,
    force: Force = False,
) -> None:
    """Look at the game."""
    with playing(Options(mods, disable, seed, json, load, save, force), quiet=True) as session:
        game, nodes = session.game, session.game.engine.sim.ids["node"]
        game.engine.sim.roll.resolve(person)
        if what not in VIEWS and what not in nodes:
            hint = suggestion(what, [*VIEWS, *nodes])
            raise CallError(say.NOTHING_TO_SHOW(what=what, views=", ".join(VIEWS), hint=hint))
        name, subject = (what, subject) if what in VIEWS else ("node", what)
        view: View = getattr(import_module(f".{VIEWS.get(what, 'views')}", __package__), name)(
            Asked(game, person, subject)
        )
        if json:
            for item in view.items:
                write_json(item)
        else:
            from rich.console import Console

            console = Console(markup=False, emoji=False, highlight=False)
            console.width = console.width if console.is_terminal else 160
            console.print(view.draw(), soft_wrap=not console.is_terminal)
