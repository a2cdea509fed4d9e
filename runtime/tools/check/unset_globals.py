"""Globals that are read and that nothing sets, which are most often misspelt names."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from tree_sitter import Node

from ...errors import Problem
from ...kernel.definitions import Source
from ...syntax import LuaFile, line_of, text_of
from ...text import suggestion
from ..tables import TEST
from . import messages as say
from .scopes import globals_of, names_in

# What other Luas and their hosts have. Portable code looks for these, and does without.
_FOREIGN = frozenset(
    {"arg", "bit", "bit32", "debug", "dofile", "ffi", "gcinfo", "getfenv", "io", "jit", "loadfile", "loadstring"}
    | {"love", "module", "newproxy", "ngx", "package", "setfenv", "unpack", "utf8", "vim"}
)
_OWN_GLOBALS = ("Scenes", "Tests")  # each run of such a file has globals of its own
_WITH_ACTOR = (*_OWN_GLOBALS, "Lib")
_THROUGH_THE_TABLE = re.compile(r"""\b(?:_G|_ENV)\s*(?:\.\s*|\[\s*["']|,\s*["'])(\w+)["']?\s*[\]=,]""")
_BY_ANY_NAME = re.compile(
    r"""\b(?:_G|_ENV)\s*\[[^\]"']*(?:["'][^\]]*\.\.[^\]]*)?\]\s*=[^=]|\bsetmetatable\s*\(\s*(?:_G|_ENV)\b"""
    r"""|\brawset\s*\(\s*(?:_G|_ENV)\s*,\s*[^"'\s]|=\s*_G\s*(?:$|;|or\b)|\(\s*_G\s*[,)](?<!rawget\(_G,)(?!\s*["'])""",
    re.MULTILINE,
)
_TESTING = ("if_statement", "elseif_statement", "while_statement")


class UnsetGlobals:
    """It errs toward silence: a library's globals count for every mod, and a mod's own for its libraries."""

    def __init__(self, given: Collection[str]) -> None:
        self._given = {*given, "Actor", TEST}
        known = {name.encode() for name in (*given, TEST)}  # `Test` out of its place is found with the calls
        self._skipped = {False: known, True: {*known, b"Actor"}}
        self._reads: list[tuple[Source, str, str, list[int]]] = []
        self._shared = defaultdict[str | None, set[str]](set)  # by mod; under None, those of libraries
        self._set_anywhere = defaultdict[str, set[str]](set)
        self._open: set[object] = set()  # the mods and files that make globals by any name

    def scan(self, file: LuaFile) -> None:
        source, (read, assigned) = file.source, globals_of(file, self._skipped[file.part in _WITH_ACTOR])
        if "_G" in source.text or "_ENV" in source.text:
            assigned.update(_THROUGH_THE_TABLE.findall(source.text))
            if _BY_ANY_NAME.search(source.text):
                self._open.add(source if file.part in _OWN_GLOBALS else source.mod)
        self._set_anywhere[source.mod] |= assigned
        if file.part not in _OWN_GLOBALS:
            self._shared[None if file.part == "Lib" else source.mod] |= assigned
        for name, nodes in read.items():
            if name in assigned:
                continue
            nodes = [node for node in nodes if not self._has_other_globals(file, node)]
            if nodes and not self._is_optional(file, name, nodes):
                self._reads.append((source, file.part, name, sorted(set(map(line_of, nodes)))))

    def problems(self) -> Iterator[Problem]:
        for source, part, name, lines in self._reads:
            mods = self._set_anywhere[source.mod] if part == "Lib" else self._shared[source.mod]
            if name in mods or name in self._shared[None] or not self._open.isdisjoint((source, source.mod)):
                continue
            if name == "Actor":
                message: str = say.ACTOR_OUTSIDE_SCENES
            elif name in self._set_anywhere[source.mod]:
                message = say.GLOBAL_OF_A_SCENE(name=name)
            elif name in _FOREIGN:
                message = say.FOREIGN_GLOBAL(name=name)
            else:
                near = {*self._given, *mods, *map(bytes.decode, names_in(source.text.encode()))} - {name}
                message = say.UNSET_GLOBAL(name=name, hint=suggestion(name, sorted(near)))
            yield from (source.problem("warning", "unset-global", message, line) for line in lines)

    @staticmethod
    def _has_other_globals(file: LuaFile, node: Node) -> bool:
        return "_ENV" in file.source.text and bool(file.binding("_ENV", node.start_byte) or file.assigns("_ENV"))

    @staticmethod
    def _is_optional(file: LuaFile, name: str, nodes: list[Node]) -> bool:
        """Whether the code allows for its absence. Outside a library, `if has_kye then` is a mistake all the same."""
        is_tested = any(map(_is_tested, nodes))
        if file.part == "Lib":
            return is_tested or name in _FOREIGN
        is_table = any(node.parent and node.parent.type.endswith("_index_expression") for node in nodes)
        return is_tested and (name in _FOREIGN or (is_table and name[0].isupper()))  # a host's table, say


def _is_tested(name: Node) -> bool:
    holder = name.parent
    if holder is None:
        return False
    if holder.type == "arguments":
        return holder.parent is not None and text_of(holder.parent.children[0]) in ("type", "pcall")
    if holder.type in ("binary_expression", "unary_expression"):
        return any(child.type in ("and", "or", "not", "nil") for child in holder.children)
    return holder.type in _TESTING or (holder.type == "parenthesized_expression" and _is_tested(holder))
