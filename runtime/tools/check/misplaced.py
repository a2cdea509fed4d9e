"""Definitions in a folder that does not read what a file returns."""

import re
from collections.abc import Iterator

from ...errors import Problem
from ...kernel.sim import Sim
from ...schema.patches import ADD, REMOVE
from ...schema.shapes import fields_of
from ...syntax import LuaFile, line_of, literal, parts
from . import messages as say

_ONLY_RETURNS = re.compile(rb"(?:\s+|--\[(=*)\[.*?\]\1\]|--[^\n]*)*+return\b", re.DOTALL)
_IN_ANY_DATA = {"ID", "NAME", "TEXT"}
_CALLED = re.compile(r"""[:.]Call\b\s*(?:\(?\s*["']([^"']*)["'](?!\s*\.\.))?""")


def misplaced_definitions(sim: Sim, file: LuaFile) -> Iterator[Problem]:
    """Nothing reads what a script returns. A scene may be there to give data to `Game:Call`."""
    if file.part != "Scripts" and not (file.part == "Scenes" and _ONLY_RETURNS.match(file.code)):
        return
    last = next(reversed(parts(file.root)), None)
    if last is None or last.type != "return_statement":
        return
    returned = next((literal(value) for values in parts(last) for value in parts(values)), None)
    first = returned[0] if isinstance(returned, list) else returned
    keys = {key.rstrip(ADD + REMOVE) for key in first} - _IN_ANY_DATA if isinstance(first, dict) else set()
    tables = (table for table in sim.definitions.tables if table.section is None)
    homes = sorted(f"{table.folder}/" for table in tables if keys <= {table.patch_key, *fields_of(table.record)})
    if keys and homes and not (file.part == "Scenes" and _may_be_called(sim, file.source.name)):
        message = say.MISPLACED(part=file.part, folders=", ".join(homes))
        yield file.source.problem("warning", "passed-over", message, line_of(last))


def _may_be_called(sim: Sim, scene: str) -> bool:
    """A computed name may be any."""
    sources = (source for each in sim.definitions.sources.values() for source in each)
    names = {name.rpartition("/")[2] for source in sources for name in _CALLED.findall(source.text)}
    return "" in names or scene.rpartition("/")[2] in names
