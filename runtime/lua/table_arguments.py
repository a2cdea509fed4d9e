"""Reads a table that Lua has passed to a call into the records that the call declares."""

from collections.abc import Callable
from typing import Any

from ..kernel.api import Declaration
from ..kernel.sim import Sim

_MOST_KEPT, _LONGEST_KEPT = 2000, 4096  # tables; bytes of JSON


class TableArguments:
    """The reader for one call. A query is often asked with the same table, such as a quest's conditions, and only
    reads it, so its records are kept.
    """

    def __init__(self, sim: Sim, declaration: Declaration, parse: Callable[[bytes], Any]) -> None:
        self._sim, self._declaration, self._parse = sim, declaration, parse
        self._kept: dict[tuple[str, bytes, str], Any] = {}

    def read(self, name: str, encoded: bytes) -> Any:
        key = name, encoded, self._sim.context.mod  # an unknown kind of condition is an error only in some mods
        if (value := self._kept.get(key)) is None:
            value = self._declaration.checked(self._sim, name, self._parse(encoded))
            # Lua frees a function's number, and may give it to another.
            if self._declaration.mode == "query" and len(encoded) <= _LONGEST_KEPT and b'"$function"' not in encoded:
                if len(self._kept) >= _MOST_KEPT:
                    self._kept.clear()
                self._kept[key] = value
        return value
