"""Libraries that are required by name and that no mod has."""

from collections.abc import Iterator

from ...errors import CallError, Problem
from ...kernel.sim import Sim
from ...lua.internal import InternalApi
from ...syntax import LuaFile, arguments_of, line_of, literal
from .names import Names


def missing_libraries(sim: Sim, file: LuaFile, names: Names) -> Iterator[Problem]:
    """`pcall(require, name)` asks whether one is there, and is left alone."""
    if b"require" not in file.code:  # far quicker than a pattern
        return
    internal, source = sim.system(InternalApi), file.source
    for callee in file.nodes_at(rb"require"):
        call = callee.parent
        if call is None or call.type != "function_call" or names.is_own(file, callee):
            continue
        name = next(map(literal, arguments_of(call)), None)
        if isinstance(name, str):
            try:
                internal.find_library(name, source.mod)
            except CallError as error:
                # A library from elsewhere may ask for another only on a Lua that lacks something.
                is_certain = source.mod not in sim.registry.lenient_mods and file.part != "Lib"
                yield source.problem("error" if is_certain else "warning", "unknown-id", str(error), line_of(call))
