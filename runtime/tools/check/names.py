"""Which of the engine's tables, if any, an expression stands for."""

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from ...kernel.api import Api
from ...kernel.definitions import Source
from ...syntax import LuaFile, arguments_of, parts, text_of
from ...systems.people.api import PersonApi
from ..tables import PEOPLE, TEST

PERSON = PersonApi.table
_DEEPEST = 8


class Names:
    """Tells the API's tables from a mod's own variables of the same names. `sources` is all the Lua, by folder."""

    def __init__(self, tables: Mapping[str, type[Api]], sources: Mapping[str, Sequence[Source]]) -> None:
        self.tables, self._sources = tables, sources
        self._own_globals: dict[tuple[str, str], bool] = {}
        self._own_methods: dict[str, bool] = {}

    def table_of(self, file: LuaFile, node: Node, depth: int = 0) -> str | None:
        """The name of the API table; `Person` for a person."""
        if depth > _DEEPEST:
            return None
        if node.type == "identifier":
            name = text_of(node)
            if bound := file.binding(name, node.start_byte):
                return self.table_of(file, bound.value, depth + 1) if bound.value else None
            if name in PEOPLE or (name in self.tables and name != PERSON and (name != TEST or file.part == "Tests")):
                return None if self.is_own(file, node) else PERSON if name in PEOPLE else name
        elif node.type == "parenthesized_expression":
            return self.table_of(file, parts(node)[0], depth + 1)
        elif node.type == "function_call":
            callee, arguments = node.children[0], arguments_of(node)
            if text_of(callee) == "assert" and arguments:
                return self.table_of(file, arguments[0], depth + 1)
            if callee.type == "method_index_expression" and (
                table := self.table_of(file, callee.children[0], depth + 1)
            ):
                declaration = self.tables[table].declarations.get(text_of(callee.children[-1]))
                return PERSON if declaration and declaration.returns in (PersonApi, PersonApi | None) else None
        return None

    def is_own(self, file: LuaFile, node: Node) -> bool:
        """Whether the mod, and not the engine, gives this name its value."""
        name, mod, at = text_of(node), file.source.mod, node.start_byte
        if file.binding(name, at) or file.binding("_ENV", at) or file.assigns(name):
            return True
        if (mod, name) not in self._own_globals:
            shared = (
                source for part, each in self._sources.items() if part not in ("Scenes", "Tests") for source in each
            )
            self._own_globals[mod, name] = any(
                re.search(rf"_G\.{name}\s*=[^=]", source.text) or LuaFile(source).assigns(name)
                for source in shared
                if name in source.text and (source.mod == mod or source in self._sources["Lib"])
            )
        return self._own_globals[mod, name]

    def only_people_have(self, method: str) -> bool:
        """True of `GetStat` unless a mod defines one too, so that `who:GetStat(...)` is read as a person's."""
        if method not in PersonApi.declarations:
            return False
        if method not in self._own_methods:
            defined = re.compile(rf"function\s+[\w.:]*\b{method}\b|{method}\s*=[^=]")
            texts = (source.text for each in self._sources.values() for source in each)
            self._own_methods[method] = any(method in text and defined.search(text) for text in texts)
        return not self._own_methods[method]
