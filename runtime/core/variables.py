"""What each mod keeps for itself: saved variables, and a stream of random numbers."""

from __future__ import annotations

import zlib
from typing import TYPE_CHECKING, Any

import msgspec

from ..errors import LimitError
from ..limits import MIB
from ..sentences import scripts as say
from ..state import Map
from .plain import Packed, pack
from .sections import Restoring, Section

if TYPE_CHECKING:
    from .sim import Sim

_64_BITS = 2**64 - 1


class Variables:
    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self._values: Map[tuple[str, str], Packed] = Map(sim.journal)
        self.sizes: Map[str, int] = Map(sim.journal)
        sim.sections["variables"] = Section(self._dump, self._load)

    def get(self, key: str) -> Packed | None:
        return self._values.get((self._sim.mod, key))

    def set(self, key: str, value: Any) -> None:
        mod = self._sim.mod
        old, new = self._values.get((mod, key)), None if value is None else pack(value)
        self.charge(mod, (len(key) + len(new) if new else 0) - (len(key) + len(old) if old else 0))
        if new:
            self._values.put((mod, key), new)
        else:
            self._values.drop((mod, key))

    def charge(self, mod: str, size: int) -> None:
        """Count bytes toward what the mod may have saved."""
        if size:
            total = self.sizes.get(mod, 0) + size
            if size > 0 and total > self._sim.limits.variables:
                raise LimitError(say.VARIABLES_TOO_LARGE(mod=mod, mib=self._sim.limits.variables / MIB))
            self.sizes.put(mod, total)

    def _dump(self) -> Any:
        dumped: dict[str, dict[str, Any]] = {}
        for (mod, key), value in self._values.data.items():
            dumped.setdefault(mod, {})[key] = value.tagged()
        return dumped

    def _load(self, saved: Any, restoring: Restoring) -> None:
        for mod, values in saved.items():
            for key, tagged in values.items():
                key = restoring.id("variables", f"{mod}/{key}").removeprefix(f"{mod}/")
                value = self._values.data[mod, key] = Packed.of(tagged, restoring.person)
                self.sizes.data[mod] = self.sizes.get(mod, 0) + len(key) + len(value)


class Chance:
    """SplitMix64, whose whole state is one number, so that it is cheap to undo and to save."""

    def __init__(self, sim: Sim, seed: int) -> None:
        self.seed = seed & _64_BITS
        self._streams: Map[str, int] = Map(sim.journal)
        sim.sections["random"] = Section(lambda: {"seed": self.seed, "streams": dict(self._streams.data)}, self._load)

    def bits(self, stream: str) -> int:
        """64 random bits."""
        state = self._streams.get(stream)
        if state is None:
            state = _mix(self.seed) ^ _mix(zlib.crc32(stream.encode()) + 1)
        state = (state + 0x9E3779B97F4A7C15) & _64_BITS
        self._streams.put(stream, state)
        return _mix(state)

    def fraction(self, stream: str) -> float:
        return (self.bits(stream) >> 11) / 2**53

    def reseed(self, stream: str, seed: int) -> None:
        self._streams.put(stream, _mix(seed & _64_BITS))

    def _load(self, saved: Any, _: object) -> None:
        self.seed = msgspec.convert(saved["seed"], int)
        self._streams.data.update(msgspec.convert(saved["streams"], dict[str, int]))


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return bits ^ bits >> 31
