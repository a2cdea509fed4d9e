"""Finds the ids that definitions and clauses name."""

import re
from collections.abc import Iterator
from typing import Any

from ..kernel.clauses import Condition, Effect
from ..kernel.definitions import Origin
from ..kernel.sim import Sim
from ..schema.patches import REMOVE
from ..schema.shapes import Shape, shape_of
from ..schema.validation import Mention, Path, Validator

_OTHER_KEY = re.compile(r"\{(\w+)\}")


class MentionFinder(Validator):
    """A validator whose `mentions` also has the ids in mods' own kinds of clause."""

    def __init__(self, what: str, sim: Sim) -> None:
        super().__init__(what, sim.clauses.variants)
        self._clauses = sim.clauses

    def read(self, raw: Any, shape: Shape, path: Path = ()) -> Any:
        is_clause = shape.record in (Condition, Effect) and isinstance(raw, dict)
        if is_clause and (keys := self._clauses.mod_keys_of(shape.record, raw)):
            for key, kind in keys.ids.items():
                self.mentions += _mentions_at(raw, key, kind, (*path, key))
        return super().read(raw, shape, path)


def _mentions_at(clause: dict[str, Any], key: str, kind: str, path: Path) -> Iterator[Mention]:
    """The key holds an id or a list of them. The kind may take in another key's value, as `{QUEST} stage` does."""
    if not all(isinstance(clause.get(other), str) for other in _OTHER_KEY.findall(kind)):
        return
    kind, value = _OTHER_KEY.sub(lambda other: str(clause[other[1]]), kind), clause.get(key)
    if isinstance(value, str):
        yield Mention(kind, value, path)
    elif isinstance(value, list):
        yield from (Mention(kind, id, (*path, place)) for place, id in enumerate(value) if isinstance(id, str))


def mentions_in_definitions(sim: Sim) -> Iterator[tuple[Origin, Mention]]:
    """Each mention, with the mod's part of a definition that it stands in. What a patch removes counts too."""
    for table in sim.definitions.tables:
        for origin in (origin for origins in table.origins.values() for origin in origins):
            removed = {key[:-1]: items for key, items in (origin.patch or {}).items() if str(key).endswith(REMOVE)}
            finder = MentionFinder("", sim)
            for written in filter(None, (origin.raw, removed)):
                finder.read(written, shape_of(table.record))
            yield from ((origin, mention) for mention in finder.mentions)
