"""Named streams of random numbers, which are saved and undone."""

import zlib
from typing import Any

import msgspec

from ..state import Map
from .core import Core
from .persistence import LoadContext, Section

_64_BITS = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15


class RandomStreams:
    """SplitMix64, whose whole state is one number, so that it is cheap to undo and to save."""

    def __init__(self, core: Core, seed: int) -> None:
        self.seed, self._journal, self._probe = seed & _64_BITS, core.journal, core.probe
        self._streams: Map[str, int] = Map(core.journal)
        core.state.add("random", Section(lambda: {"seed": self.seed, "streams": dict(self._streams.data)}, self._load))

    def state(self, stream: str) -> int:
        if self._journal.deferred:
            self._journal.settle()
        state = self._streams.get(stream)
        return _mix(self.seed) ^ _mix(zlib.crc32(stream.encode()) + 1) if state is None else state

    def skip(self, stream: str, count: int) -> int:
        """Move on by so many numbers. Gives the new state."""
        self._streams.put(stream, state := (self.state(stream) + count * _GAMMA) & _64_BITS)
        return state

    def bits(self, stream: str) -> int:
        """64 random bits. lua_api/random_bits.lua gives the same from the same state."""
        return _mix(self.skip(stream, 1))

    def fraction(self, stream: str) -> float:
        value = (self.bits(stream) >> 11) / 2**53
        return self._probe.drawn(value, None) if self._probe else value

    def reseed(self, stream: str, seed: int) -> None:
        self._journal.settle()
        self._streams.put(stream, _mix(seed & _64_BITS))

    def _load(self, saved: Any, loading: LoadContext) -> None:
        self.seed = msgspec.convert(saved["seed"], int)
        streams = msgspec.convert(saved["streams"], dict[str, int])
        self._streams.data.update({loading.mod(name): state for name, state in streams.items()})


def _mix(bits: int) -> int:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _64_BITS
    return bits ^ bits >> 31
