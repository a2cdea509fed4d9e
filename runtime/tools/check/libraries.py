"""Libraries that are required by name and that no mod has."""

from collections.abc import Iterator

from ...errors import CallError, Problem
from ...game.engine import Engine
from ...lua.internal import InternalApi
from .names import Names
from .syntax import LuaFile, line_of, literal, parts


def missing_libraries(engine: Engine, file: LuaFile, names: Names) -> Iterator[Problem]:
    """`pcall(require, name)` asks whether one is there, and is left alone."""
    internal, source = engine.vm.tables[InternalApi.table], file.source
    assert isinstance(internal, InternalApi)
    for callee in file.nodes_at(rb"require"):
        call = callee.parent
        if call is None or call.type != "function_call" or names.is_own(file, callee):
            continue
        name = next(map(literal, parts(call.children[-1])), None)
        if isinstance(name, str):
            try:
                internal.find_library(name, source.mod)
            except CallError as error:
                # A library from elsewhere may ask for another only on a Lua that lacks something.
                is_certain = source.mod not in engine.sim.registry.lenient_mods and file.part != "Lib"
                yield source.problem("error" if is_certain else "warning", "unknown-id", str(error), line_of(call))
