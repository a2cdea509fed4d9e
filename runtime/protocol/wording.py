"""Where the page words a thing otherwise than the engine does."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import TypeVar

from ..systems.knowledge.api import NodeInfo
from ..systems.knowledge.curve import BAND
from ..systems.knowledge.messages import NODE_AT, UNTRAINED
from ..text import Message, Translation
from ..text.gaps import parse
from ..translation.fields import translated
from . import messages as say

T = TypeVar("T")


def in_source(text: str) -> str:
    """The text as it was before it, or what fills its gaps, was translated."""
    if isinstance(text, Translation):
        return in_source(text.source)
    if isinstance(text, Message) and any(isinstance(gap, Translation) for gap in text.gaps.values()):
        return text.template(
            **{name: in_source(gap) if isinstance(gap, str) else gap for name, gap in text.gaps.items()}
        )
    return text


class Demands:
    """Rewords a requirement such as "Anatomy 60 (Skilled)" to "Anatomy 60".

    The engine labels a required score with the band that it leads toward. The page shows it beside the player's own
    score, and there 60 is Competent, so the label would read as a contradiction.
    """

    def __init__(self, nodes: Iterable[NodeInfo]) -> None:
        names: dict[tuple[int, str], list[str]] = defaultdict(list)
        for node in nodes:
            for reached, (band, ahead) in enumerate(pairwise(map(in_source, (UNTRAINED, *node.bands)))):
                names[reached, ahead] += [in_source(node.name)] * (band != ahead)
        self._names = {key: tuple(each) for key, each in names.items()}  # by the band reached, and the next one's name
        # A reason that has been through Lua is a plain string, so the demand is found by its template's own words.
        _, before_score, before_band, after_band = map(re.escape, parse(NODE_AT).literals)
        bands = "|".join({re.escape(band) for _, band in self._names})
        self._demand = re.compile(rf"{before_score}(\d{{1,3}}){before_band}({bands}){after_band}")
        self._done: dict[str, str] = {}

    def reworded(self, value: T) -> T:
        """A text, or the texts in nested structs and lists."""
        return translated(value, self.text)

    def text(self, text: str) -> str:
        source = text.source if isinstance(text, Translation) else text
        if (new := self._done.get(source)) is None:
            new = self._demand.sub(self._without_band, source)
            if new == source:
                return text
            self._done[source] = new
        return new

    def _without_band(self, demand: re.Match[str]) -> str:
        names = self._names.get((int(demand[1]) // BAND, demand[2]), ())
        is_ahead = demand.string.endswith(names, 0, demand.start())
        return say.DEMAND(name="", score=demand[1]) if is_ahead else demand[0]
