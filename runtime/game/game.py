"""The class that a host embeds."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..errors import Problem, SaveError
from ..kernel import messages as say
from ..kernel.clock import minutes_in
from ..kernel.definitions import SCRATCH, Source
from ..kernel.output import Choice
from ..kernel.persons import PLAYER
from ..limits import Limits
from ..saving import document
from ..saving import messages as saves
from ..saving.files import SaveFiles, StrPath, expanded
from ..saving.slots import SaveSlots
from ..schema.shapes import Amount, Function, Who
from ..schema.validation import argument
from ..systems.actions.api import ActionsApi
from ..systems.events.api import EventsApi
from ..systems.growth.api import GrowthApi
from ..systems.jobs.api import JobsApi
from ..systems.kinds.api import ConditionsApi, EffectsApi
from ..systems.knowledge.api import KnowledgeApi
from ..systems.mods.api import ModsApi
from ..systems.panels.api import PanelsApi
from ..systems.people.api import PeopleApi, QualificationsApi
from ..systems.schedules.api import SchedulesApi
from ..systems.settings.api import SettingsApi
from ..systems.stage.api import StageApi
from ..systems.storylets.api import StoryletsApi
from ..systems.world.api import WorldApi
from ..translation import codes
from .director import Step
from .engine import HostApi, Mods, Setup, seed_of, setup_of
from .passage import Run
from .restore import LiveGame
from .transcript import Entry
from .views import Views

if TYPE_CHECKING:
    from .translator import Translator

T = TypeVar("T")


class WaitingScene(Struct, frozen=True):
    """`id` is None for code of no mod's, whose place a save cannot keep. `is_resumed`: it came with the save."""

    id: str | None
    actor: str | None
    is_resumed: bool


class Game:
    """A new game, with the bundled mods unless `mods` are given. With no `seed`, one is drawn.

    `api` gives mods the host's own tables: `{"Sound": {"Play": play}}` is `Sound:Play(...)` in Lua.
    """

    # The Python twins of the Lua tables. Every installed table has one; these lines give type checkers their types.
    actions: ActionsApi
    conditions: ConditionsApi
    effects: EffectsApi
    events: EventsApi
    growth: GrowthApi
    jobs: JobsApi
    knowledge: KnowledgeApi
    mods: ModsApi
    panels: PanelsApi
    people: PeopleApi
    qualifications: QualificationsApi
    schedules: SchedulesApi
    settings: SettingsApi
    stage: StageApi
    storylets: StoryletsApi
    world: WorldApi
    views: Views

    def __init__(
        self,
        mods: Mods = None,
        disable: Sequence[str] = (),
        seed: int | None = None,
        *,
        api: HostApi | None = None,
        limits: Limits | None = None,
        lang: str | None = None,
    ) -> None:
        self._open(setup_of(mods, disable, api, limits, lang), seed)

    @classmethod
    def load(
        cls,
        path: StrPath,
        mods: Mods = None,
        disable: Sequence[str] = (),
        *,
        api: HostApi | None = None,
        limits: Limits | None = None,
        lang: str | None = None,
        missing_ok: bool = False,
    ) -> Self:
        """A saved game. A mod that it was played with must be given or disabled.

        With `missing_ok` that is only a warning, and the game can be looked at and played, but not saved.
        """
        return cls.open(setup_of(mods, disable, api, limits, lang), path=expanded(path), missing_ok=missing_ok)

    @classmethod
    def loads(
        cls,
        data: bytes | str,
        mods: Mods = None,
        disable: Sequence[str] = (),
        *,
        api: HostApi | None = None,
        limits: Limits | None = None,
        lang: str | None = None,
        missing_ok: bool = False,
    ) -> Self:
        """Like `load`, from what `dumps` gave."""
        text = data.encode(errors="surrogatepass") if isinstance(data, str) else bytes(data)
        return cls.open(setup_of(mods, disable, api, limits, lang), data=text, missing_ok=missing_ok)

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
        path = None if path is None else expanded(path)
        self._files, name = SaveFiles(), path or saves.IN_MEMORY
        if data is None and path is not None:
            data = self._files.read(path)
        saved = None if data is None else document.decode(data, name)
        self._live = live = LiveGame.open(setup, seed_of(seed), saved, name, missing_ok)
        self._engine, self._sim, self._director = live.engine, live.engine.sim, live.director
        self._opened_at = self._director.committed
        self._origin: bytes | None = None  # the save that a reload starts from, until the player's next step
        self._was_taken_back = False  # by a reload before this one, and not saved since
        self.set_language(setup.lang)
        self.player = self.people.reference(PLAYER)
        if data is not None and (live.is_taken_back or self.scenes_aside):
            self._origin = data

    def set_language(self, lang: str | None) -> None:
        """Show text in this language from now on, or with None as it is written. The game itself does not change."""
        engine = self._engine
        engine.setup = replace(engine.setup, lang=argument("lang", lang, str | None))
        tables: dict[str, object] = {table.twin: table for table in engine.tables} | {"views": Views(engine)}
        self._translator: Translator | None = None
        if lang:
            from .translator import TranslatedTable, translator_for

            if translator := translator_for(engine, self._director, lang):
                self._translator = translator
                tables = {name: TranslatedTable(table, translator) for name, table in tables.items()}
        vars(self).update(tables)

    @property
    def lang(self) -> str | None:
        """The language that text is translated into, if any."""
        return self._translator.code if self._translator else None

    @property
    def is_rtl(self) -> bool:
        """Whether that language is written from right to left."""
        return bool(self._translator and self._translator.is_rtl)

    @property
    def language_codes(self) -> list[str]:
        """English, and each language that has a catalogue."""
        return codes.offered(self._sim.definitions)

    def languages(self) -> list[codes.LanguageInfo]:
        """The same, with each one's own name and direction."""
        return [*map(codes.describe, self.language_codes)]

    def translate(self, value: T) -> T:
        """A text, or the texts in nested structs, dicts and lists. What is translated already stays as it is."""
        return self._translator.any(value) if self._translator else value

    @property
    def warnings(self) -> list[Problem]:
        """Warnings and failed handlers, oldest first. Clear the list once you have shown them."""
        return self._sim.reports.problems

    @property
    def choice(self) -> Choice | None:
        """The choice that a scene is waiting at."""
        return self._translator.any(self._director.choice) if self._translator else self._director.choice

    @property
    def last(self) -> Step:
        """The latest step, also if it raised, or came of starting the game, of `eval` or of a table's call."""
        return self._translator.step(self._director.last) if self._translator else self._director.last

    @property
    def scenes(self) -> list[str]:
        return list(self._sim.scenes.sources)

    @property
    def scenes_aside(self) -> list[tuple[str, str | None]]:
        """The id and actor of each scene that could not be resumed. Running one afresh drops its saved place."""
        return [(id, scene["actor"]) for id, scene in sorted(self._director.aside.data.items())]

    @property
    def scene(self) -> WaitingScene | None:
        """The scene that waits at `choice`."""
        run = self._director.run
        return WaitingScene(run.id if run.source.name else None, run.actor, run.is_resumed) if run else None

    @property
    def transcript(self) -> list[Entry]:
        """The last 1,000 lines and answers."""
        entries = self._director.transcript.latest()
        return [*map(self._translator.line, entries)] if self._translator else entries

    @property
    def ended(self) -> bool:
        """Whether a scene has ended the game. It can then only be read, saved and undone."""
        return self._sim.scenes.ended

    @property
    def can_undo(self) -> bool:
        return bool(self._director.history.turns)

    @property
    def steps(self) -> int:
        """How many commands have changed the game since it was opened, undos included."""
        return self._director.committed - self._opened_at

    @property
    def position(self) -> tuple[int, int]:
        """Counts of steps and of the transcript's entries, which undo takes back. A host can pin its notes to them."""
        return self._director.history.count, self._director.transcript.count

    def run(self, scene: str, actor: Who = None) -> Step:
        """Play a scene, named in full or by its last part, to its first choice or its end."""
        id = self._sim.scenes.resolve(argument("scene", scene, str), SCRATCH)
        run = Run(self._sim.scenes.sources[id], self._actor(actor))
        return self._unless_waiting(partial(self._director.start, run))

    def run_file(self, path: StrPath, actor: Who = None) -> Step:
        """Play a Lua file as a scene. Inside an enabled mod it belongs to that mod, and else to `scratch`."""
        source = self.source_of(path)
        if source.name:
            return self.run(f"{source.mod}/{source.name}", actor)
        return self._run_loose(Run(source, self._actor(actor)))

    def source_of(self, path: StrPath) -> Source:
        """The scene that the file is, or else the file as a scene with no name."""
        return self._engine.source_of(expanded(path))

    def run_code(self, code: str, actor: Who = None, label: str = "code") -> Step:
        """Play Lua as a scene of the mod `scratch`. While another scene waits, it may only read."""
        code, label = argument("code", code, str), argument("label", label, str)
        return self._run_loose(Run(Source(SCRATCH, label, label, "", code), self._actor(actor)))

    def eval(self, code: str, actor: Who = None) -> Any:
        """Like `run_code`, but gives what the code returns, as plain data: several values as a tuple."""
        run = Run(Source(SCRATCH, "eval", "eval", "", argument("code", code, str)), self._actor(actor), returns=True)
        results: list[Any] = []

        def play() -> None:
            self._director.result = None
            (self._director.read if self._director.refusal else self._director.start)(run)
            results.extend(self._director.result or ())

        self._director.step(play)
        return tuple(results) if len(results) > 1 else next(iter(results), None)

    def choose(self, answer: int | str) -> Step:
        """Answer the waiting choice, by its place as written or by its id. A locked or unknown option is refused."""
        director, translator = self._director, self._translator
        if translator is None:
            return director.step(director.choose, answer)
        meant = answer if isinstance(answer, int) else translator.answer(answer)
        return translator.step(director.step(director.choose, meant))

    def do(self, action: str, hours: float | None = None, target: str | None = None, person: Who = None) -> Step:
        """Do an action. If it is refused, `step.why` says why."""
        options: Any = {"hours": hours, "target": target, "person": person}
        return self._unless_waiting(lambda: self._director.perform(lambda: self.actions.run(action, options), bool).why)

    def wait(self, hours: float, *, carry: bool = True) -> Step:
        """Let time pass, until it is up or a handler queues a scene. Parts of a minute are carried, or else rounded."""
        hours, sim = argument("hours", hours, Amount), self._sim

        def pass_time() -> int:
            minutes = sim.clock.carry(hours) if carry else minutes_in(hours)
            sim.clock.advance(minutes, until=sim.scenes.upcoming)
            return minutes

        def turn() -> None:
            self._director.perform(pass_time, is_step=bool)

        return self._unless_waiting(turn)

    def leave(self) -> Step:
        """End the waiting scene where it stands. What it has done stays done."""
        return self._step(self._director.leave)

    def undo(self) -> bool:
        """Go back one choice, scene, action or wait. False if there is none left."""
        return self._director.undo()

    def on(self, event: str, callback: Function) -> Callable[[], None]:
        """Call back, after the step, for each such event whose change stood. Gives a function that ends this."""
        return self._director.listeners.add(argument("event", event, str), argument("callback", callback, Function))

    def dumps(self) -> bytes:
        """The save, as it would be written."""
        if self._director.busy:
            raise SaveError(say.BUSY)
        return self._live.dumps()

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write the game in one step, keeping the file before as NAME.bak. Another game's file needs `overwrite`."""
        if why := self._live.why_incomplete():
            raise SaveError(why)
        path, data = expanded(path), self.dumps()
        if (self._live.is_taken_back or self._was_taken_back) and self._files.is_own(path):
            slots = SaveSlots(Path(path))
            copy = slots.path(slots.add(saves.BEFORE_A_CHANGE, self._files.read(path)))
            self._sim.reports.warn("scene-changed", saves.COPY_KEPT(copy=copy))
            self._live.is_taken_back = self._was_taken_back = False
        self._files.write(path, data, overwrite)

    def check_own(self, path: StrPath) -> None:
        """Raise now, if `save` would refuse the file as another game's."""
        self._files.check_own(expanded(path))

    def replaced(
        self, path: StrPath | None = None, seed: int | None = None, data: bytes | None = None, save: Path | None = None
    ) -> Self:
        """A saved game, or a new one, with the same mods. Of this one's files, it may be written over `save` alone."""
        game = self.open(self._engine.setup, seed, path, data)
        if save:
            game._files.inherit(self._files, save)
        return game

    def reloaded(self, setup: Setup | None = None) -> Self:
        """The game as of the player's last step, with the mods' files read again. This one is left as it is."""
        is_untouched = self._origin is not None and not self.steps
        data = self._origin if self._origin and is_untouched else self.dumps()
        game = self.open(replace(setup or self._engine.setup, settings={}), data=data)  # the save has them
        game._files, game._origin = self._files, data
        game._was_taken_back = self._was_taken_back or (self._live.is_taken_back and not is_untouched)
        return game

    def _actor(self, actor: Who) -> str | None:
        return None if actor is None else self._sim.persons.resolve(argument("actor", actor, Who)).id

    def _step(self, work: Callable[..., str | None], *args: Any) -> Step:
        step = self._director.step(work, *args)
        return self._translator.step(step) if self._translator else step

    def _run_loose(self, run: Run) -> Step:
        return self._step(self._director.read if self._director.refusal else self._director.start, run)

    def _unless_waiting(self, work: Callable[[], str | None]) -> Step:
        return self._step((lambda: why) if (why := self._director.refusal) else work)
