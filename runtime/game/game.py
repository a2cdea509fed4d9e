"""The class that a host embeds."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from ..errors import CallError, Problem, SaveError, ScriptError
from ..kernel import messages as say
from ..kernel.clock import minutes_in
from ..kernel.definitions import SCRATCH, Source
from ..kernel.output import Choice
from ..kernel.persons import PLAYER
from ..limits import Limits
from ..modding.folders import File, Unreadable, clean
from ..saving import document
from ..saving import messages as saves
from ..saving.document import Document
from ..saving.files import SaveFiles, StrPath
from ..schema.shapes import Amount, Function, Who, shape_of
from ..schema.validation import Validator
from ..systems.actions.api import ActionsApi
from ..systems.events.api import EventsApi
from ..systems.growth.api import GrowthApi
from ..systems.jobs.api import JobsApi
from ..systems.knowledge.api import KnowledgeApi
from ..systems.people.api import PeopleApi, QualificationsApi
from ..systems.people.people import People
from ..systems.stage.api import StageApi
from ..systems.world.api import WorldApi
from . import replay
from .director import Director, Step
from .engine import Engine, Setup
from .history import Run
from .mod_updates import ModUpdates
from .views import Views

Mods = Sequence[StrPath] | StrPath | None
HostApi = Mapping[str, Mapping[str, Function]]


class Game:
    """A new game, with the bundled mods unless `mods` are given. With no `seed`, one is drawn.

    `api` gives mods the host's own tables: `{"Sound": {"Play": play}}` is `Sound:Play(...)` in Lua.
    """

    # The Python twins of the Lua tables. Every installed table has one; these lines give type checkers their types.
    actions: ActionsApi
    events: EventsApi
    growth: GrowthApi
    jobs: JobsApi
    knowledge: KnowledgeApi
    people: PeopleApi
    qualifications: QualificationsApi
    stage: StageApi
    world: WorldApi

    def __init__(
        self,
        mods: Mods = None,
        disable: Sequence[str] = (),
        seed: int | None = None,
        *,
        api: HostApi | None = None,
        limits: Limits | None = None,
    ) -> None:
        self._open(setup_of(mods, disable, api, limits), seed)

    @classmethod
    def load(
        cls,
        path: StrPath,
        mods: Mods = None,
        disable: Sequence[str] = (),
        *,
        api: HostApi | None = None,
        limits: Limits | None = None,
        missing_ok: bool = False,
    ) -> Self:
        """A saved game. A mod that it was played with must be given or disabled.

        With `missing_ok` that is only a warning, and the game can be looked at and played, but not saved.
        """
        return cls.open(setup_of(mods, disable, api, limits), path=path, missing_ok=missing_ok)

    @classmethod
    def open(
        cls,
        setup: Setup,
        seed: int | None = None,
        path: StrPath | None = None,
        data: bytes | None = None,
        missing_ok: bool = False,
    ) -> Self:
        """The general way in, for front ends and tools: a new game, a save's file, or what `dumps` gave."""
        game = cls.__new__(cls)
        game._open(setup, seed, path, data, missing_ok)
        return game

    def _open(
        self,
        setup: Setup,
        seed: int | None,
        path: StrPath | None = None,
        data: bytes | None = None,
        missing_ok: bool = False,
    ) -> None:
        self.files, self._name = SaveFiles(), path or saves.IN_MEMORY
        if data is None and path is not None:
            data = self.files.read(path)
        saved = None if data is None else document.decode(data, self._name)
        self.engine = engine = Engine(setup, int.from_bytes(os.urandom(6)) if seed is None else seed)
        vars(self).update({table.twin: table for table in engine.tables})
        self.player = self.people.reference(PLAYER)
        engine.require_sound()
        self._sim = sim = engine.sim
        self._updates = ModUpdates(engine, saved.mods if saved else None)
        self.director = Director(engine, self._updates)
        self.views = Views(engine)
        if self._updates.missing:
            if not missing_ok:
                raise SaveError(self._missing_mods())
            sim.reports.warn("missing-mod", self._missing_mods())
        loading = self._updates.loading()
        sim.context.loading = False
        if saved:
            with document.reading(self._name):
                document.load_state(sim, saved.state, loading)
                if saved.scene:
                    tape = replay.read_tape(saved.scene, loading)
        engine.sim.system(People).welcome(self._updates.new_mods)

        def begin() -> None:
            if saved is None:
                for start in sim.registry.on_new_game:
                    start()
            elif saved.scene:
                replay.resume(sim, self.director, saved.scene, tape, loading)

        sim.journal.top.clear()
        try:
            self.director.step(begin)
        except ScriptError as error:  # a queued scene that fails must not keep a player out of their game
            sim.reports.problems.append(error.problem)

    @property
    def warnings(self) -> list[Problem]:
        """Warnings and failed handlers, oldest first. Clear the list once you have shown them."""
        return self._sim.reports.problems

    @property
    def choice(self) -> Choice | None:
        """The choice that a scene is waiting at."""
        return self.director.choice

    @property
    def last(self) -> Step:
        """The latest step, also if it raised, or came of starting the game, of `eval` or of a table's call."""
        return self.director.last

    @property
    def scenes(self) -> list[str]:
        return list(self._sim.scenes.sources)

    def run(self, scene: str, actor: Who = None) -> Step:
        """Play a scene, named in full or by its last part, to its first choice or its end."""
        run = Run(self._sim.scenes.sources[self._sim.scenes.resolve(scene, SCRATCH)], self._actor(actor))
        return self._unless_waiting(partial(self.director.start, run))

    def run_file(self, path: StrPath, actor: Who = None) -> Step:
        """Play a Lua file as a scene. Inside an enabled mod it belongs to that mod, and else to `scratch`."""
        source = self.source_of(path)
        if source.name:
            return self.run(f"{source.mod}/{source.name}", actor)
        return self._run_loose(Run(source, self._actor(actor)))

    def source_of(self, path: StrPath) -> Source:
        """The scene that the file is, or else the file as a scene with no name."""
        file = Path(path).resolve()
        for source in self._sim.scenes.sources.values():
            if os.path.basename(source.path) == file.name and Path(source.path).resolve() == file:
                return source
        try:
            text = File(str(path)).text(self._sim.limits)
        except Unreadable as error:
            raise ScriptError(error.problem(str(path), str(path))) from None
        mod = next(
            (mod.id for mod in self.engine.mods if file.is_relative_to(Path(mod.folder.path).resolve())), SCRATCH
        )
        return Source(mod, clean(str(path)), str(path), "", text)

    def run_code(self, code: str, actor: Who = None, label: str = "code") -> Step:
        """Play Lua as a scene of the mod `scratch`. While another scene waits, it may only read."""
        return self._run_loose(Run(Source(SCRATCH, label, label, "", code), self._actor(actor)))

    def eval(self, code: str, actor: Who = None) -> Any:
        """Like `run_code`, but gives what the code returns, as plain data: several values as a tuple."""
        run = Run(Source(SCRATCH, "eval", "eval", "", code), self._actor(actor), returns=True)
        results: list[Any] = []

        def play() -> None:
            self.director.result = None
            (self.director.read if self.director.run else self.director.start)(run)
            results.extend(self.director.result or ())

        self.director.step(play)
        return tuple(results) if len(results) > 1 else next(iter(results), None)

    def choose(self, answer: int | str) -> Step:
        """Answer the waiting choice, by its place as written or by its id. A locked or unknown option is refused."""
        return self.director.step(self.director.choose, answer)

    def do(self, action: str, hours: float | None = None, target: str | None = None, person: Who = None) -> Step:
        """Do an action. If it is refused, `step.why` says why."""
        options: Any = {"hours": hours, "target": target, "person": person}
        return self._unless_waiting(lambda: self.director.perform(lambda: self.actions.run(action, options), bool).why)

    def wait(self, hours: float, *, carry: bool = True) -> Step:
        """Let time pass, until it is up or a handler queues a scene. Parts of a minute are carried, or else rounded."""
        reading, sim = Validator("'hours'", {}), self._sim
        hours = reading.read(hours, shape_of(Amount))
        if reading.errors:
            raise CallError(reading.faults[0].message)

        def pass_time() -> int:
            minutes = sim.clock.carry(hours) if carry else minutes_in(hours)
            sim.clock.advance(minutes, until=sim.scenes.upcoming)
            return minutes

        def turn() -> None:
            self.director.perform(pass_time, is_step=bool)

        return self._unless_waiting(turn)

    def undo(self) -> bool:
        """Go back one choice, scene, action or wait. False if there is none left."""
        if not self.director.can_undo:
            return False
        self.director.step(self.director.undo)
        return True

    def on(self, event: str, callback: Function) -> Callable[[], None]:
        """Call back, after the step, for each such event whose change stood. Gives a function that ends this."""
        return self.director.listening.add(event, callback)

    def dumps(self) -> bytes:
        """The save, as it would be written."""
        if self.director.busy:
            raise SaveError(say.BUSY)
        state, scene = replay.snapshot(self._sim, self.director.run)
        return Document(document.FORMAT, self._updates.played(), scene, state).encode()

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write the game in one step, keeping the file before as NAME.bak. Another game's file needs `overwrite`."""
        if self._updates.missing:
            raise SaveError(self._missing_mods())
        self.files.write(path, self.dumps(), overwrite)

    def reloaded(self) -> Self:
        """The same game, with the mods' files read again. This one is left as it is, also if that fails."""
        game = self.open(self.engine.setup, data=self.dumps())
        game.files = self.files
        return game

    def _missing_mods(self) -> str:
        missing = self._updates.missing
        return saves.MISSING_MODS(path=self._name, mods=", ".join(missing), first=" --disable ".join(missing))

    def _actor(self, actor: Who) -> str | None:
        return None if actor is None else self._sim.persons.resolve(actor).id

    def _run_loose(self, run: Run) -> Step:
        return self.director.step(self.director.read if self.director.run else self.director.start, run)

    def _unless_waiting(self, work: Callable[[], str | None]) -> Step:
        return self.director.step((lambda: say.SCENE_WAITS) if self.director.run else work)


def setup_of(mods: Mods, disable: Sequence[str], api: HostApi | None, limits: Limits | None) -> Setup:
    return Setup(
        mods=[mods] if isinstance(mods, str | os.PathLike) else list(mods or ()),
        disable=[disable] if isinstance(disable, str) else list(disable),
        api=api or {},
        limits=limits or Limits(),
    )
