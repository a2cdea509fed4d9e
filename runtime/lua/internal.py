"""The calls behind `print`, `math.random`, `os.time`, `require` and the like. Mods never see this table."""

import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property

from ..errors import CallError
from ..kernel import messages as say
from ..kernel.api import Api, command, declare, query, static
from ..kernel.definitions import Source
from ..kernel.output import Print
from ..kernel.sim import Sim
from ..schema.shapes import Id
from ..text import suggestion

_DAY_ZERO = int(datetime(2001, 1, 1, tzinfo=UTC).timestamp())  # a Monday
_STANDARD = ("coroutine", "math", "string", "table", "utf8")


class InternalApi(Api, table="internal"):
    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self.take_back: Callable[[str], int] = lambda mod: 0  # gives how many numbers Lua drew from the stream
        self.refusals = 0  # calls that were refused because there was no game to use

    @cached_property
    def _libraries(self) -> dict[str, Source]:
        return {f"{source.mod}/{source.name}": source for source in self.sim.definitions.sources["Lib"]}

    @cached_property
    def _library_texts(self) -> dict[str, str]:
        return {source.label: source.text for source in self._libraries.values()}

    @declare("static", "skip")
    def print(self, text: str) -> None:
        self.sim.output.add(Print(text), len(text))

    @static
    def scope(self) -> tuple[str, str]:
        """The running mod, and whose globals its code may set."""
        sim = self.sim
        if sim.context.loading:
            return sim.context.mod, "none" if sim.registry.is_sealed else "mod"
        return sim.context.mod, "none" if sim.context.nesting else "scene"

    @query
    def name(self, id: str) -> str:
        return self.sim.persons.resolve(id).name

    @static
    def index(self, id: str) -> int:
        person = self.sim.persons.present.get(id) or self.sim.persons.absent.get(id)
        return person.index if person else len(self.sim.persons.everyone)

    @declare("query", "change")
    def random(self, mod: str) -> int:
        return self.sim.random.bits(mod) - 2**63

    @declare("query", "change")
    def borrow_stream(self, mod: str) -> tuple[int, int]:
        """The stream's state, for Lua to draw from; and, once the scene's record is read, how many it drew."""
        sim = self.sim
        sim.journal.check_open()
        lease = [(sim.random.state(mod) + 2**63) % 2**64 - 2**63, 0]

        def take_back() -> None:
            lease[1] = self.take_back(mod)
            sim.random.skip(mod, lease[1])

        sim.journal.deferred.append(take_back)
        return lease  # type: ignore[return-value]

    @declare("query", "change")
    def steer(self, value: float, low: int | None = None, high: int | None = None) -> float:
        """What the probe makes of a draw. See lua_api/steering.lua."""
        assert self.sim.probe
        return self.sim.probe.drawn(value, None if low is None or high is None else (low, high))

    @command
    def reseed(self, mod: str, seed: str) -> None:
        self.sim.random.reseed(mod, zlib.crc32(seed.encode()))

    @static
    def begin_trial(self) -> int:
        """A module is about to run as if the mods were loading. Gives what `end_trial` takes."""
        self.sim.read_cache.drop_all()
        self.sim.read_cache.clear()
        was_loading, self.sim.context.loading = self.sim.context.loading, True
        return 2 * self.refusals + was_loading

    @static
    def end_trial(self, begun: int) -> bool:
        """Whether the module tried to use the game."""
        refusals, was_loading = divmod(begun, 2)
        self.sim.context.loading = bool(was_loading)
        return self.refusals > refusals

    @query
    def clock(self) -> int:
        return self.sim.clock.now * 60

    @query
    def time(self) -> int:
        return _DAY_ZERO + self.sim.clock.now * 60

    @static
    def find_library(self, name: Id, mod: str) -> tuple[str, str]:
        """The owner and the label of the file: the asking mod's own first. A standard library has no owner."""
        other, _, rest = name.partition("/" if "/" in name else ".")
        for owner, path in ((mod, name), (other, rest)):
            for candidate in (path, path.replace(".", "/"), path.replace(".", "/") + "/init"):
                if source := self._libraries.get(f"{owner}/{candidate}"):
                    return source.mod, source.label
        if name in _STANDARD:
            return "", name
        known = (id.removeprefix(f"{mod}/") for id in self._libraries)
        raise CallError(say.NO_SUCH_LIBRARY(name=name, hint=suggestion(name, known)))

    @static
    def read_library(self, label: str) -> str:
        return self._library_texts[label]


# An error names what the mod wrote, and not the call behind it.
_TITLES = {
    "name": "A person's name",
    "random": "math.random",
    "borrowStream": "math.random",
    "reseed": "math.randomseed",
    "clock": "os.clock",
    "time": "os.time",
    "findLibrary": "require",
}
for _name, _title in _TITLES.items():
    InternalApi.declarations[_name].title = _title
