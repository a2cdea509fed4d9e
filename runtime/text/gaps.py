"""Gaps in text that a mod or a translator wrote. Unlike with `str.format`, a gap reaches nothing but its value."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

_GAP = re.compile(r"\{\{|\}\}|\{([A-Za-z_]\w*)(?::([^{}]*))?\}", re.ASCII)


class Pattern(NamedTuple):
    """A template, cut up: `literals` has one item more than `names`, and they alternate.

    `formats` has what follows the colon in a gap such as `{hour:02}`. `is_sound` is false if a brace is left over.
    """

    literals: tuple[str, ...]
    names: tuple[str, ...]
    formats: Mapping[str, str]
    is_sound: bool

    def fill(self, values: Mapping[str, object]) -> str:
        text = self.literals[0]
        for place, name in enumerate(self.names, 1):
            text = f"{text}{values[name]}{self.literals[place]}"
        return text


@lru_cache(maxsize=4096)
def parse(template: str) -> Pattern:
    literals, names, formats, end = [""], [], dict[str, str](), 0
    for gap in _GAP.finditer(template):
        literals[-1] += template[end : gap.start()]
        if gap[1]:
            names.append(gap[1])
            literals.append("")
            formats |= {gap[1]: gap[2]} if gap[2] else {}
        else:
            literals[-1] += gap[0][0]
        end = gap.end()
    literals[-1] += template[end:]
    return Pattern(tuple(literals), tuple(names), formats, not re.search("[{}]", _GAP.sub("", template)))
