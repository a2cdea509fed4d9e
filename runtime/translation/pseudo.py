"""A made-up language that marks every text which a catalogue can hold, so that the others stand out."""

import re

from ..kernel.sim import Sim
from ..text import Plural
from ..text.inventory import read_by_players
from .catalogue import Entry
from .extraction import texts_of_mods

_ACCENTS = str.maketrans("aeiouycnAEIOUYCN", "áéíöüýçñÅÉÎÖÜÝÇÑ")
_BETWEEN_GAPS = re.compile(r"(\{\w+(?::[^{}]*)?\})|[^{]+")


def _marked(text: str) -> str:
    return "⟦" + _BETWEEN_GAPS.sub(lambda found: found[1] or found[0].translate(_ACCENTS), text) + "⟧"


def _entry(text: str, plural: str | None, is_template: bool) -> Entry:
    if plural is None:
        return Entry(text, None, (_marked(text),), None, is_template)
    return Entry(text, plural, (_marked(text), _marked(plural)), lambda count: int(count != 1))


def pseudo_entries(sim: Sim) -> dict[str, Entry]:
    entries = {found.text: _entry(found.text, found.plural, found.is_template) for found in texts_of_mods(sim, [])}
    for text in read_by_players().values():
        entries[text] = _entry(str(text), text.plural if isinstance(text, Plural) else None, True)
    return entries
