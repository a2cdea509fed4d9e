"""Storylets that wait for an occasion that never comes.

It errs toward silence: a name that is computed may be any that fits what is written of it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from ...errors import Problem, Severity
from ...kernel.sim import Sim
from ...syntax import ANYTHING, LuaFile, arguments_of, parts, text_of
from ...systems.actions.actions import Actions
from ...systems.storylets.definitions import ANY, malformed
from ...systems.storylets.storylets import Storylets
from ...text import Template, suggestion

NEVER_COMES = Template("The occasion '{on}' of the storylet '{id}' never comes: {why}{hint}")
WHY = {
    "during": Template("it needs an action that can take more than an hour."),
    "event": Template("nothing raises that event."),
    "pool": Template("no Storylets:draw names that pool."),
    "choice": Template("no scene of that mod has a Game:Choose with that ID."),
}
_NAME_AT = {"emit": 0, "after": 1, "every": 1}
_CALLS = re.compile(rb"[:.]\s*(?:emit|after|every|draw|Choose)\b")


class Occasions:
    """Notes the occasions that the mods' Lua can bring about, as regular expressions, by kind."""

    def __init__(self, sim: Sim) -> None:
        self._sim, self._storylets = sim, sim.system(Storylets)
        self._brought: dict[str, set[str]] = defaultdict(set)
        self._brought["event"].update(map(re.escape, sim.events.declared))

    def scan(self, file: LuaFile) -> None:
        if not self._storylets.by_occasion or file.part == "Tests" or not _CALLS.search(file.code):
            return
        for call in file.calls():
            callee = call.children[0]
            method = text_of(callee.child_by_field_name("method") or callee.child_by_field_name("field"))
            if method not in (*_NAME_AT, "draw", "Choose"):
                continue
            arguments = arguments_of(call)[callee.type == "dot_index_expression" :]
            if method in _NAME_AT:
                place = _NAME_AT[method]
                self._brought["event"].add(file.pattern(arguments[place]) if place < len(arguments) else ANYTHING)
            elif arguments and method == "draw":
                self._brought["draw"].add(file.pattern(arguments[0]))
            elif arguments:
                for mod in self._menu_owners(file):
                    if arguments[0].type == "table_constructor":
                        self._brought["choice"].update(f"{mod}/{name}" for name in _menu_names(file, arguments[0]))
                    else:
                        self._brought["built"].add(f"{mod}/{ANYTHING}")

    def _menu_owners(self, file: LuaFile) -> list[str]:
        """Patterns for the mods under whose names this file's menus go."""
        if file.part != "Scenes":
            return ["[^/]*"]
        id = f"{file.source.mod}/{file.source.name}"
        return [re.escape(each.partition("/")[0]) for each in (id, *self._sim.scenes.originals(id))]

    def problems(self) -> Iterator[Problem]:
        """A near miss is an error. Any other occasion may be the host's to bring about."""
        table = self._storylets.table
        for on, storylets in self._storylets.by_occasion.items():
            kind, _, name = on.partition(":")
            if kind not in WHY or malformed(on) or self._may_come(kind, name):
                continue
            known = self._brought["draw" if kind == "pool" else kind]
            written = (each.replace("\\", "").removeprefix("pool:") for each in sorted(known) if "*" not in each)
            hint = suggestion(name, written)
            for storylet in storylets:
                if not self._sim.registry.tolerates_unknown(table, storylet.id):
                    message = NEVER_COMES(on=on, id=storylet.id, why=WHY[kind], hint=hint)
                    place = () if isinstance(storylet.on, str) else (storylet.on.index(on),)
                    severity: Severity = "error" if hint else "warning"
                    yield table.problem(severity, "no-occasion", message, storylet.id, "ON", *place)

    def _may_come(self, kind: str, name: str) -> bool:
        """The loader has already warned of an action or a mod that is unknown."""
        drawn = self._brought["draw"]
        if _fits(drawn if kind == "pool" else drawn - {ANYTHING}, f"{kind}:{name}"):
            return True
        if kind == "during":
            actions = self._sim.system(Actions).table.items
            named = [action for id, action in actions.items() if name in (id, ANY)]
            return any(action.span[2] > 1 for action in named) or (not named and name != ANY)
        if kind == "choice" and name.partition("/")[0] not in self._sim.registry.mods:
            return True
        if kind == "choice" and _fits(self._brought["built"], name) and self._is_quoted(name.partition("/")[2]):
            return True  # the menu is built away from its call, where this text may be its ID
        return _fits(self._brought[kind], name)

    def _is_quoted(self, text: str) -> bool:
        sources = (source for part in ("Scenes", "Lib", "Scripts") for source in self._sim.definitions.sources[part])
        return any(f'"{text}"' in source.text or f"'{text}'" in source.text for source in sources)


def _menu_names(file: LuaFile, options: Node) -> Iterator[str]:
    for field in parts(options):
        value = field.child_by_field_name("value")
        if value and text_of(field.child_by_field_name("name")).strip("\"'") == "ID":
            yield file.pattern(value)


def _fits(patterns: set[str], name: str) -> bool:
    return re.escape(name) in patterns or any(
        re.fullmatch(pattern, name, re.DOTALL) for pattern in patterns if "*" in pattern
    )
