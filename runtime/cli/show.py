"""`show`. Each view gives its items, which `--json` writes as they are, and a way to draw them for people."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from msgspec import Struct

from ..errors import CallError
from ..game.game import Game
from ..game.lookups import Lookups
from ..text import suggestion
from . import messages as say
from .commands import VIEWS
from .session import Options, playing
from .terminal import write_json


class Asked(Struct, frozen=True):
    game: Game
    person: str | None
    subject: str | None


class View(Struct, frozen=True):
    """`draw` gives something that Rich can print."""

    items: Sequence[Any]
    draw: Callable[[], Any]


def show(options: Options, what: str, subject: str | None, person: str | None) -> None:
    with playing(options, quiet=True) as session:
        game, nodes = session.game, Lookups(session.game).ids("node")
        Lookups(game).person(person)
        if what not in VIEWS and what not in nodes:
            hint = suggestion(what, [*VIEWS, *nodes])
            raise CallError(say.NOTHING_TO_SHOW(what=what, views=", ".join(VIEWS), hint=hint))
        name, subject = (what, subject) if what in VIEWS else ("node", what)
        view: View = getattr(import_module(f".{VIEWS.get(what, 'views')}", __package__), name)(
            Asked(game, person, subject)
        )
        if options.json:
            for item in view.items:
                write_json(item)
        else:
            from rich.console import Console

            console = Console(markup=False, emoji=False, highlight=False)
            console.width = console.width if console.is_terminal else 160
            console.print(view.draw(), soft_wrap=not console.is_terminal, crop=False)
