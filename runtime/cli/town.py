"""The views of `show` for relations and schedules."""

from ..game.lookups import Lookups
from ..kernel.clock import minutes_in
from ..schema.codec import whole
from ..systems.jobs.definitions import WEEKDAYS
from ..systems.relations import messages as relation_words
from ..systems.schedules import messages as say
from ..systems.schedules.api import Haunt
from ..text import listed
from .show import Asked, View
from .tables import listing


def relations(asked: Asked) -> View:
    """Every value that is not the default or, with a person, those that they have and those toward them."""
    found = [
        (stat, holder, other, whole(value))
        for stat, holder, other, value in Lookups(asked.game).relations()
        if asked.person in (None, holder.id, other.id)
    ]
    items = [{"relation": stat.id, "from": a.id, "to": b.id, "value": value} for stat, a, b, value in found]
    rows = ((stat.name, holder.name, other.name, f"{value:g}") for stat, holder, other, value in found)
    return View(items, lambda: listing(relation_words.HEADINGS, rows))


def schedules(asked: Asked) -> View:
    """Everyone who is somewhere or has a routine, or one person."""
    game = asked.game
    people = [person for person in game.people.all() if asked.person in (None, person.id)]
    found = [(person, game.world.locate(person), game.schedules.usual(person)) for person in people]
    found = [(person, now, usual) for person, now, usual in found if now or usual]

    def name(id: str | None) -> str:
        return place.name if id and (place := game.world.get(id)) else ""

    items = [{"id": person.id, "name": person.name, "in": now, "usual": usual} for person, now, usual in found]
    rows = ((person.name, name(now), listed([*map(_in_words, usual)])) for person, now, usual in found)
    return View(items, lambda: listing(say.HEADINGS, rows))


def _in_words(haunt: Haunt) -> str:
    if haunt.start is None or haunt.end is None:
        return say.AT_HOME(room=haunt.name)
    start, end = ("{:02}:{:02}".format(*divmod(minutes_in(hour), 60)) for hour in (haunt.start, haunt.end))
    days = say.DAILY if set(haunt.days) == set(WEEKDAYS) else " ".join(haunt.days)
    return say.AT_HOURS(room=haunt.name, days=days, start=start, end=end)
