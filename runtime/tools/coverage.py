"""Which statements of mods' Lua have run, and that as LCOV."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from tree_sitter import Node, Query, QueryCursor

from ..game.inspector import LoadedMods
from ..kernel.definitions import Source
from ..kernel.probe import Probe
from ..lua.introspection import Introspector
from ..syntax import LUA, LuaFile, parts, text_of

_STATEMENTS = Query(LUA, "(chunk (_) @statement) (block (_) @statement)")
_ALWAYS_RUN = ("function_call", "assignment_statement", "return_statement", "function_declaration")


class Statement(NamedTuple):
    """Its first and last lines."""

    first: int
    last: int

    @property
    def lines(self) -> range:
        return range(self.first, self.last + 1)


def statements_in(root: Node) -> list[Statement]:
    """Those that Lua reports as they run. `break`, `local x` and an empty `do end` may compile to nothing."""
    running: set[Statement] = set()
    nodes = QueryCursor(_STATEMENTS).captures(root).get("statement", [])
    following = root.end_byte  # where the next statement that runs begins
    for node in sorted(nodes, key=lambda node: -node.start_byte):
        if following < node.end_byte or node.type in _ALWAYS_RUN or _sets_a_local(node):
            running.add(Statement(node.start_point[0] + 1, node.end_point[0] + 1))
            following = node.start_byte
    return sorted(running)


def _sets_a_local(node: Node) -> bool:
    if node.type != "variable_declaration" or (assignment := parts(node)[0]).type != "assignment_statement":
        return False
    names, *_, values = parts(assignment)
    return "<" not in text_of(names) and any(value.type != "nil" for value in parts(values))


@cache
def statements_of(source: Source) -> list[Statement]:
    return statements_in(LuaFile(source).root)


def lines_of(source: Source) -> list[int]:
    """Those on which a statement begins."""
    return sorted({each.first for each in statements_of(source)})


def played_sources(mods: LoadedMods) -> list[Source]:
    """The Lua of the mods that were given, bar their tests and any scene that another replaces."""
    suffixes, scenes = mods.sim.definitions.suffixes, mods.sim.scenes
    sources = mods.own_sources(*(part for part in suffixes if suffixes[part] == ".lua" and part != "Tests"))
    return [source for source in sources if scenes.by_label.get(source.label) not in scenes.replaced]


class Coverage(Probe):
    """A probe that notes the lines which run.

    Each line keeps the highest `grade` at which it ran: `explore` sets that to how realistic its present path is.
    `untraced` has the files in which a long computation ended the tracing.
    """

    def __init__(self, grade: int = 1) -> None:
        self.grade = grade
        self.lines: dict[str, dict[int, int]] = defaultdict(dict)
        self.untraced: set[str] = set()

    def attach(self, vm: Any) -> None:
        self.lua = Introspector(vm)
        self.lua.trace(self.grade)

    def reached(self, label: str, line: int) -> None:
        if line:
            self.lines[label][line] = self.grade
        else:
            self.untraced.add(label)

    def missed(self, source: Source, grade: int = 1) -> list[Statement]:
        """The statements that have not run at this grade or above."""
        ran = {line for line, best in self.lines[source.label].items() if best >= grade}
        return [each for each in statements_of(source) if ran.isdisjoint(each.lines)]

    def hits(self, source: Source) -> Counter[int]:
        """1 for each line on which a statement begins that has run."""
        return Counter({each.first for each in set(statements_of(source)).difference(self.missed(source))})


def lcov(files: Iterable[tuple[Source, Counter[int]]]) -> bytes:
    """The tracefile format, with an entry for each line on which a statement begins."""

    def record(source: Source, hits: Counter[int]) -> Iterator[str]:
        lines = lines_of(source)
        yield "SF:" + os.path.abspath(source.path).replace("\n", " ")
        yield from (f"DA:{line},{hits[line]}" for line in lines)
        yield from (f"LF:{len(lines)}", f"LH:{sum(hits[line] > 0 for line in lines)}", "end_of_record")

    return "".join(f"{line}\n" for file in files for line in record(*file)).encode(errors="replace")
