"""`show storylets`."""

from ..errors import CallError
from ..schema.messages import UNKNOWN_ID
from ..text import suggestion
from . import messages as say
from .show import Asked, View
from .tables import listing


def storylets(asked: Asked) -> View:
    """A subject narrows it to one storylet, or to those of one occasion."""
    every = asked.game.storylets.list()
    listed = [each for each in every if asked.subject in (None, each.id, *each.on)]
    if asked.subject and not listed:
        hint = suggestion(asked.subject, {name: None for each in every for name in (each.id, *each.on)})
        raise CallError(
            UNKNOWN_ID(kind="occasion" if ":" in asked.subject else "storylet", id=asked.subject, hint=hint)
        )
    rows = ((each.id, " ".join(each.on), str(each.count), each.why or say.OPEN) for each in listed)
    return View(listed, lambda: listing(say.HEADINGS["storylets"], rows))
