"""Lets a loop in Lua write the same few numbers without crossing into Python each time.

Once Lua has made a run of `@buffered` calls and no other, it gets a permit for each number. It then changes its own
copy and logs the write. Any other call, or leaving Lua, ends the permits and makes the last write to each number.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from msgspec import Struct

from ..kernel.api import Declaration, Writes
from ..kernel.context import Call
from ..kernel.sim import Sim
from ..schema.shapes import LARGEST_WHOLE

MOST_PERMITS = 256  # a write is logged as its value times this, plus its permit's number


class Writer(Struct, eq=False):
    """One binding of a `@buffered` command. `number` tells it from the others in Lua."""

    declaration: Declaration
    writes: Writes
    mod: str | None
    number: int


class _Permit(Struct):
    writer: Writer
    asked: tuple[Any, ...]  # the arguments as Lua sends them, without the number
    target: tuple[Any, str]
    key: Hashable
    start: int  # what the number was, if the writer adds to it
    reading: Call | None  # the call in the scene's record that gave Lua its copy


class _LuaPermit(Struct):
    """What Lua is told. `slot` is that of its cached copy of the number, and is negative if it has none."""

    writer: int
    person: str | None
    id: bytes
    slot: int
    low: float
    high: float
    value: int | None  # the number as it stands, if the writer adds to it


class BufferedWrites:
    """Stands in a scene's record for the calls that Python did not see."""

    def __init__(self, permits: list[_Permit], log: bytes) -> None:
        self.permits, self.writes = permits, memoryview(log).cast("q")

    def calls(self) -> Iterator[Call]:
        """What the bindings would have noted."""
        values = {permit.key: permit.start for permit in self.permits if permit.writer.writes.adds}
        for write in self.writes:
            value, number = divmod(write, MOST_PERMITS)
            permit = self.permits[number]
            declaration = permit.writer.declaration
            given = value - values[permit.key] if permit.writer.writes.adds else value
            is_packed = declaration.params[declaration.names[-1]].shape.kind == "any"
            yield Call(declaration, (*permit.asked, b"%d" % given if is_packed else given), value)
            if permit.reading:
                yield Call(permit.reading.declaration, permit.reading.args, value)
            values[permit.key] = value


class WriteBuffer:
    """`run` has the numbers that were written since any other call. lua_api/write_buffer.lua is the other half."""

    def __init__(self, sim: Sim, lua: Callable[..., Any]) -> None:
        self._sim, self._lua = sim, lua
        self.run: dict[tuple[Any, ...], tuple[Any, str]] = {}
        self.permits: list[_Permit] = []
        self._length = 0

    def wrote(self, call: tuple[Any, ...], target: tuple[Any, str]) -> None:
        """`call` is the writer and what it was asked, and `target` the API table and the id."""
        run = self.run
        run[call] = target
        self._length += 1
        if self._length > 4 * len(run) + 8:  # a permit costs about one write, so at worst a fifth is wasted
            self._open()
        elif len(run) == MOST_PERMITS:
            self.end_run()

    def _open(self) -> None:
        sim, permits, sent = self._sim, [], []
        slots: dict[Hashable, int] = {}  # for the numbers of which Lua has no copy
        self._length = 0
        for (writer, *asked), target in self.run.items():
            writes = writer.writes
            with sim.context.scoped(mod=writer.mod or sim.context.mod):
                key, bounds = writes.query.reads(*target), writes.bounds(*target)
                start = writes.query.function(*target) if writes.adds else 0
            copies = sim.read_cache.held.get(key, [])
            if bounds and type(start) is int and [copy.query for copy in copies] in ([], [writes.query]):
                permits.append(_Permit(writer, (*asked,), target, key, start, copies[0].call if copies else None))
                slot = copies[0].slot if copies else slots.setdefault(key, -1 - len(slots))
                low, high = max(bounds[0], 1 - LARGEST_WHOLE), min(bounds[1], LARGEST_WHOLE - 1)
                person, value = getattr(target[0], "id", None), start if writes.adds else None
                sent.append(_LuaPermit(writer.number, person, asked[-1], slot, low, high, value))
        if permits:
            self.permits = permits
            self._lua("open_buffer", sent)

    def flush(self) -> None:
        """End the permits, and make the last write to each number."""
        context, buffered = self._sim.context, BufferedWrites(self.permits, self._lua("close_buffer"))
        self.permits = []
        self._length += len(buffered.writes)
        if context.calls is not None:
            context.calls.append(buffered)
        left = {permit.key for permit in buffered.permits}
        for write in reversed(buffered.writes):
            permit = buffered.permits[write % MOST_PERMITS]
            if permit.key in left:
                with context.scoped(mod=permit.writer.mod or context.mod):
                    permit.writer.declaration.function(*permit.target, write // MOST_PERMITS - permit.start)
                left.remove(permit.key)
                if not left:
                    break

    def end_run(self) -> None:
        if self.permits:
            self.flush()
        self.run.clear()
        self._length = 0

    def discard(self) -> None:
        """End the run without its writes, which only an interrupted step leaves behind."""
        if self.permits:
            self._lua("close_buffer")
        self.permits = []
        self.end_run()
