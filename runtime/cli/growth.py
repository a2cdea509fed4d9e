"""`show growth`."""

from typing import Any

from rich.console import Group
from rich.text import Text

from ..game.lookups import Lookups
from ..systems.growth import messages as say
from ..systems.growth.summary import GrowthStanding
from ..text import listed
from .show import Asked, View
from .tables import graded, table, text
from .terminal import safe


def growth(asked: Asked) -> View:
    game = asked.game
    standings = game.growth.all(asked.person)

    def draw() -> Any:
        if not standings:
            return text(say.NOTHING_PACED)
        name, cravings = Lookups(game).person(asked.person).name, game.views.cravings(asked.person)
        craved = [say.CRAVES(foods=listed(cravings))] if cravings else []
        return Group(
            table(say.HEADINGS, map(_row, standings), game.translate(name)),
            text(""),
            *(text(each.sentence) for each in standings),
            *(text(line, "red") for line in craved),
        )

    return View(standings, draw)


def beside_score(each: GrowthStanding) -> Text:
    """Potential and rust, for `show tree`."""
    return Text.assemble("  ", _potential(each), text(f" {safe(say.RUST)}" if each.rusty else "", "yellow"))


def _potential(each: GrowthStanding) -> Text:
    return graded(each.potential, each.potential_word, each.potential_colour, "%")


def _row(each: GrowthStanding) -> tuple[object, ...]:
    credits = "" if each.nutrition is None else say.CREDITS(credits=each.nutrition)
    return (
        each.name,
        round(each.score, 1),
        each.level,
        _potential(each),
        graded(each.affinity, each.affinity_word, each.affinity_colour),
        "\n".join(f"{round(part.points, 1):+g} {part.name}" for part in each.parts),
        text(say.RUST, "yellow") if each.rusty else credits,
    )
