"""`show storylets`."""

from . import messages as say
from .show import Asked, View
from .tables import listing


def storylets(asked: Asked) -> View:
    """A subject narrows it to one storylet, or to those of one occasion."""
    listed = [each for each in asked.game.storylets.list() if asked.subject in (None, each.id, *each.on)]
    rows = ((each.id, " ".join(each.on), str(each.count), each.why or say.OPEN) for each in listed)
    return View(listed, lambda: listing(say.HEADINGS["storylets"], rows))
