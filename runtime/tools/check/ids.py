"""Ids that are named and not defined. Code may yet make them, so they are judged once every file is read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ...errors import Problem, Severity
from ...kernel.clauses import DeclaredIds
from ...kernel.definitions import Source
from ...kernel.persons import PLAYER
from ...kernel.sim import Sim
from ...modding.data import line_with
from ...schema import messages as values
from ...syntax import ANYTHING
from ...systems.knowledge.knowledge import TARGET
from ...systems.knowledge.tree import Need
from ...text import suggestion
from ...text.message import Message
from ..mentions import mentions_in_definitions
from . import messages as say

EVENT = "event"


def plain(kind: str, id: str) -> tuple[str, str]:
    """A requirement names a node."""
    return ("node", Need.parse(id).id) if kind == "requirement" else (kind, id)


class Ids:
    """Collects the unknown ids, and reports those that nothing could supply.

    `broken` are the files that failed to load: what they may define is not held against other files.
    `defined_by_code` has each `ID` that is written in a call of a library's `define` that runs only in play.
    """

    def __init__(self, sim: Sim, broken: Collection[Source]) -> None:
        self._sim, self._broken = sim, broken
        self._known = {**sim.registry.ids, EVENT: sim.events.declared}
        self._missed: dict[tuple[str, str], list[tuple[Source, int]]] = defaultdict(list)
        self._made: dict[str, set[str]] = defaultdict(set)
        self.defined_by_code: set[str] = set()

    def knows(self, kind: str, id: str) -> bool:
        kind, id = plain(kind, id)
        return id in self._known.get(kind, (id,)) or id == TARGET

    def miss(self, kind: str, id: str, source: Source, line: int) -> None:
        self._missed[plain(kind, id)].append((source, line))

    def make(self, kind: str, pattern: str) -> None:
        """Code makes ids that match the pattern. A person will do wherever the player would."""
        alike = [each for each, ids in self._known.items() if PLAYER in ids] if kind == "person" else [kind]
        for each in alike:
            self._made[each].add(pattern)

    def read_definitions(self) -> None:
        """The loader names each missing id once. This notes every place."""
        for origin, mention in mentions_in_definitions(self._sim):
            if not self.knows(mention.kind, mention.id):
                line = line_with(origin.source.text, mention.id, origin.line_of(mention.path))
                self.miss(mention.kind, mention.id, origin.source, line)

    def judges(self, problem: Problem) -> bool:
        """Whether this is the loader's warning of an id that is judged here."""
        message = problem.message
        if not isinstance(message, Message) or message.template is not values.UNKNOWN_ID:
            return False
        return problem.severity == "warning" and (message.gaps["kind"], message.gaps["id"]) in self._missed

    def problems(self) -> Iterator[Problem]:
        for (kind, id), places in self._missed.items():
            written = {pattern.replace("\\", "") for pattern in self._made[kind] if ANYTHING not in pattern}
            hint = suggestion(id, [*self._known[kind], *sorted(written)])
            if self._may_be_defined(kind, id) or self._may_be_made(kind, id, hint, len(set(places))):
                continue
            code, message = (
                ("unraised-event", say.UNRAISED(event=id, hint=hint))
                if kind == EVENT
                else ("unknown-id", values.UNKNOWN_ID(kind=kind, id=id, hint=hint))
            )
            for source, line in places:
                yield source.problem(self._severity(kind, source), code, message, line)

    def _severity(self, kind: str, source: Source) -> Severity:
        """An error, unless the host, other code or a mod that is off may supply the id."""
        may_come = kind == EVENT or ANYTHING in self._made[kind] or source.mod in self._sim.registry.lenient_mods
        return "warning" if may_come else "error"

    def is_broken(self, id: str) -> bool:
        return any(_names(source, id) for source in self._broken)

    def _may_be_defined(self, kind: str, id: str) -> bool:
        """Whether a broken file of definitions names it, as something other than a part that did load."""
        if isinstance(self._known[kind], DeclaredIds) and self._is_in_unrun_code(kind, id):
            return True
        places = {source for source, _ in self._missed[kind, id]}
        folders = {table.folder.casefold() for table in self._sim.definitions.tables}
        others = (source for source in self._broken if source not in places)
        return any(source.label.split("/")[1].casefold() in folders and _names(source, id) for source in others)

    def _is_in_unrun_code(self, kind: str, id: str) -> bool:
        """A script stops at its error, and so may not have come to the line, or the library, that defines the id."""
        code = [source for part in ("Scripts", "Lib") for source in self._sim.definitions.sources[part]]
        if not any(source in self._broken for source in code):
            return False
        return _times_written(id, code) > sum(source in code for source, _ in set(self._missed[kind, id]))

    def _may_be_made(self, kind: str, id: str, hint: str, mentions: int) -> bool:
        if isinstance(self._known[kind], DeclaredIds) and id in self.defined_by_code:
            return True
        patterns = self._made[kind]
        if any(re.fullmatch(pattern, id, re.DOTALL) for pattern in patterns - {ANYTHING}):
            return True
        # A wholly computed id could be any. Only a near miss that is written nowhere else is still a mistake.
        sources = (source for each in self._sim.definitions.sources.values() for source in each)
        return ANYTHING in patterns and (not hint or _times_written(id, sources) > mentions)


def _times_written(id: str, sources: Iterable[Source]) -> int:
    word = re.compile(rf"(?<!\w){re.escape(id)}(?!\w)")
    return sum(len(word.findall(source.text)) for source in sources)


def _names(source: Source, id: str) -> bool:
    last = id.rpartition("/")[2]
    return last == source.name.rpartition("/")[2] or bool(re.search(rf"[\"'/]{re.escape(last)}[\"']", source.text))
