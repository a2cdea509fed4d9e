"""What each mod keeps for itself with `Game:Set`."""

from typing import Any

from ..errors import LimitError
from ..limits import MIB
from ..schema.codec import Packed, pack
from ..schema.shapes import HUGE
from ..state import Map
from . import messages as say
from .core import Core
from .persistence import LoadContext, Section

_ROOM_FOR_NUMBERS = 64 * 1024  # bytes


class Variables:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._values: Map[tuple[str, str], Packed] = Map(core.journal)
        self.sizes: Map[str, int] = Map(core.journal)
        core.state.add("variables", Section(self._dump, self._load))

    def get(self, key: str) -> Packed | None:
        return self._values.get((self._core.context.mod, key))

    def set(self, key: str, value: Any) -> None:
        mod = self._core.context.mod
        old, new = self._values.get((mod, key)), value if value is None or type(value) is Packed else pack(value)
        if not (old and new and len(old) == len(new)):
            self.charge(mod, (len(key) + len(new) if new else 0) - (len(key) + len(old) if old else 0))
        if new:
            self._values.put((mod, key), new)
        else:
            self._values.drop((mod, key))
        if self._core.read_cache.held:
            self._core.read_cache.changed(("variable", mod, key))

    def safe_numbers(self) -> tuple[float, float] | None:
        """Any, unless the mod is so near its limit that a few longer numbers could pass it."""
        is_roomy = self.sizes.get(self._core.context.mod, 0) + _ROOM_FOR_NUMBERS < self._core.limits.variables
        return (-HUGE, HUGE) if is_roomy else None

    def charge(self, mod: str, size: int) -> None:
        """Count bytes toward what the mod may have saved."""
        if size:
            total = self.sizes.get(mod, 0) + size
            if size > 0 and total > self._core.limits.variables:
                raise LimitError(say.VARIABLES_TOO_LARGE(mod=mod, mib=self._core.limits.variables / MIB))
            self.sizes.put(mod, total)

    def _dump(self) -> Any:
        dumped: dict[str, dict[str, Any]] = {}
        for (mod, key), value in self._values.data.items():
            dumped.setdefault(mod, {})[key] = value.tagged()
        return dumped

    def _load(self, saved: Any, loading: LoadContext) -> None:
        for saved_mod, values in saved.items():
            mod = loading.mod(saved_mod)
            for key, tagged in values.items():
                key = loading.id("variables", f"{mod}/{key}").removeprefix(f"{mod}/")
                value = self._values.data[mod, key] = Packed.of(tagged, loading.person)
                self.sizes.data[mod] = self.sizes.get(mod, 0) + len(key) + len(value)
