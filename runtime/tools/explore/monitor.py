"""The probe through which `explore` sees what each step reads, writes and draws."""

import math
from collections.abc import Callable, Iterable
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple

from ...errors import ScriptError
from ...kernel.api import Declaration
from ...kernel.facts import Read, Reader
from ...kernel.persons import Person
from ...lua.introspection import Site
from ...systems.stage.api import StageApi
from ..coverage import Coverage

Variable = str  # its key. Two mods' that have the same one are taken for one, which only costs a few runs
_GET, _SET = StageApi.declarations["Get"], StageApi.declarations["Set"]
_MOST_CALLS, _MOST_READS, _MOST_DRAWS = 200, 40, 40  # in a step, in a call, and in a step
_BEHIND_DRAWS = ("random", "steer")


class OutOfTime(BaseException):
    """The time allowed ran out in the middle of a step. `sites` is where."""

    def __init__(self, sites: tuple[Site, ...]) -> None:
        self.sites = sites


class Call(NamedTuple):
    """A call or a condition that asked something of the game, with each fact that it read and its value then."""

    declaration: Declaration | None
    args: tuple[Any, ...]
    sites: tuple[Site, ...]
    reads: list[tuple[Read, Any]]
    is_complete: bool


class Draw(NamedTuple):
    value: float
    span: tuple[int, int] | None
    sites: tuple[Site, ...]


class Monitor(Coverage):
    """Records what the present step does, and forces its random draws.

    `calls` and `draws` are kept only while it `is_tracking`; `has_inputs` says whether there were any, and
    `has_overflowed` that some calls or draws were not kept. `got` and `written` are the mods' variables, and `news` the
    files in which new lines ran. `heard` counts the calls of all steps.
    """

    def __init__(self, grade: int) -> None:
        super().__init__(grade)
        self.stop_at = math.inf
        self.is_tracking = self.has_inputs = self.has_overflowed = False
        self.calls: list[Call] = []
        self.draws: list[Draw] = []
        self.got: set[Variable] = set()
        self.written: dict[Variable, Any] = {}
        self.news: set[str] = set()
        self._forced: dict[int, float] = {}
        self._drawn = self.heard = 0

    def attach(self, vm: Any) -> None:
        super().attach(vm)
        self._facts = vm.sim.facts

    def begin(self, forced: Iterable[tuple[int, float]], grade: int) -> None:
        """A step is about to be played. At grade 0 nothing is noted."""
        self._forced, self._drawn = dict(forced), 0
        if grade or self.grade:
            self.grade, self.has_inputs, self.has_overflowed = grade, False, False
            self.calls, self.draws, self.got, self.written, self.news = [], [], set(), {}, set()
            self.lua.trace(grade)

    def reached(self, label: str, line: int) -> None:
        super().reached(label, line)
        if line:
            self.news.add(label)

    def called(self, declaration: Declaration, args: tuple[Any, ...]) -> None:
        self.heard += 1
        if not self.heard & 255 and monotonic() > self.stop_at:
            raise OutOfTime(self.lua.sites())
        if not self.grade:
            return
        if declaration is _GET:
            self.got.add(args[0])
        elif declaration is _SET:
            self.written[args[0]] = args[1]
        elif reader := self._facts.readers.get(declaration):
            self._note(declaration, args, reader)
        elif self.is_tracking and _tells_of_the_game(declaration):
            self._note(declaration, args, None)

    def tested(self, condition: Any, person: Person) -> None:
        if self.grade:
            self._note(None, (condition, person), self._facts.readers.get(type(condition)))

    def drawn(self, value: float, span: tuple[int, int] | None) -> float:
        forced = self._forced.get(self._drawn)
        self._drawn += 1
        if forced is not None and (forced % 1 == 0 and span[0] <= forced <= span[1] if span else 0 <= forced < 1):
            value = forced
        self.has_inputs = True
        if self.grade and self.is_tracking:
            if self._drawn > _MOST_DRAWS:
                self.has_overflowed = True
            else:
                self.draws.append(Draw(value, span, self.lua.sites()))
        return value

    def _note(self, declaration: Declaration | None, args: tuple[Any, ...], reader: Reader | None) -> None:
        self.has_inputs = True
        if not self.is_tracking or len(self.calls) == _MOST_CALLS:
            self.has_overflowed = True
            return
        try:
            reads = self._reads(reader.reads, args) if reader else []
        except ScriptError:  # the call itself will say what is wrong with it
            reads, reader = [], None
        self.calls.append(Call(declaration, args, self.lua.sites(), reads, bool(reader and reader.is_complete)))

    def _reads(self, reads: Callable[..., Iterable[Read]], args: tuple[Any, ...]) -> list[tuple[Read, Any]]:
        return [(read, self._facts[read.fact.kind].get(read.fact)) for read in islice(reads(*args), _MOST_READS)]


def _tells_of_the_game(declaration: Declaration) -> bool:
    """Choices and draws do too, but those are tried each way."""
    is_drawing = declaration.table == "internal" and declaration.name in _BEHIND_DRAWS
    return declaration.replay in ("question", "cached", "change") and not is_drawing
