"""What tools may see and do beyond what a host can.

They get the kernel, as `sim`. The engine, the director and the Lua VM stay behind these methods.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from ..errors import Problem
from ..kernel.api import Api
from ..kernel.definitions import Source
from ..kernel.persons import STAND_IN
from ..lua.introspection import given_globals
from ..state import Layer
from ..systems.people.people import People
from .engine import Engine, Setup
from .game import Game
from .history import Turn
from .mod_updates import ModUpdates


class LoadedMods:
    """The mods as they loaded, sound or not, with no game needed.

    `enabled` is in load order. `given` are those that the setup names, and `known_ids` those of every mod that was
    found or is bundled. `tables` has each table that Lua can call, and `paths` each file's path by its label.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine, self._vm = engine, engine.vm
        self.sim, self.setup = engine.sim, engine.setup
        self.enabled, self.given = engine.mods, engine.given
        self.known_ids = {*engine.bundled, *engine.available}
        self.tables: Mapping[str, Api] = engine.vm.tables
        self.paths: Mapping[str, str] = engine.vm.paths

    @classmethod
    def load(cls, setup: Setup) -> Self:
        """What is wrong with them is in `sim.reports`."""
        return cls(Engine(setup))

    def own_sources(self, *parts: str) -> list[Source]:
        """The files in these folders of the mods that were given, or of every mod if none was."""
        given, sources = {mod.id for mod in self.given}, self.sim.definitions.sources
        return [each for part in parts for each in sources[part] if not self.setup.mods or each.mod in given]

    def check_syntax(self, source: Source) -> Problem | None:
        return self._vm.check_syntax(source)

    def given_globals(self) -> set[str]:
        """The names that every mod's code finds set."""
        return given_globals(self._vm)

    def require_sound(self) -> None:
        """Raise ModError if any mod has an error."""
        self._engine.require_sound()

    def rehearse_start(self) -> None:
        """Meet the problems that show only as a new game starts, without running any handler. May raise ModError."""
        updates = ModUpdates(self._engine, None)
        if not any(problem.severity == "error" for problem in self.sim.reports.problems):
            self.sim.context.loading = False
            self.sim.system(People).welcome(updates.new_mods)


class ChoicePlace(NamedTuple):
    """The scene that waits, and a number for the lines that led to its choice."""

    source: Source
    site: int


class Inspector:
    """A game's kernel and mods, and ways to steer its play and to go back and forth in it."""

    def __init__(self, game: Game) -> None:
        self._director, self._vm = game._director, game._engine.vm
        self.mods = LoadedMods(game._engine)
        self.sim = self.mods.sim

    @property
    def is_busy(self) -> bool:
        """Whether a step, or a mod's handler, is under way."""
        return self._director.busy or self.sim.context.nesting > 0

    def waiting_at(self) -> ChoicePlace:
        """Ask only while `game.choice` is set."""
        passage = self._director.passage
        assert passage
        return ChoicePlace(passage.run.source, passage.site)

    def keep_globals(self, label: str, prelude: str) -> None:
        """Code that is run with this label keeps its globals from run to run. The prelude defines the first."""
        self._vm.keep_globals(label, prelude)

    def keep_handlers(self) -> None:
        """Let the handlers and functions that Lua has handed over so far outlast the scenes that follow."""
        self.sim.hooks.keep_passing()
        self._vm.functions.keep()

    def run_outside_play(self, source: Source) -> bool:
        """Run a file as no step of the game, so that it can take steps itself. False if it stopped at a choice."""
        return self._vm.resume(self._vm.prepare(source, STAND_IN)) is None

    def change(self, work: Callable[[], None]) -> None:
        """Do the work as a step of its own, which starts no queued scene."""
        self._director.step(work, follows=False)

    def start_queued(self) -> None:
        self._director.step(lambda: None)

    def end_scene(self, quietly: bool = False) -> None:
        """End the waiting scene where it stands. Unless `quietly`, warn of its handlers that never ran."""
        self.change(lambda: self._director.end_scene(quietly))

    def abandon_scenes(self) -> None:
        """Take back the scene that waits, and drop those that are queued."""
        self._director.abandon()

    def set_scenes_aside(self) -> None:
        """Abandon them, and also what a loaded game put off until its scene was over."""
        self.abandon_scenes()
        self.start_queued()
        self.abandon_scenes()

    def requeue_opening(self) -> None:
        """If the game opened with a scene that now waits at its first choice, go back to just before that scene."""
        passage, scenes = self._director.passage, self.sim.scenes
        if passage and passage.layers and not passage.run.is_resumed and not passage.answers:
            self.sim.journal.revert(passage.layers[0])
            cues = [(passage.run.id, passage.run.actor), *scenes.queued]
            self._director.abandon()
            for cue in cues:
                scenes.queue(*cue)

    def checkpoint(self) -> int:
        """A mark for `rewind` and `identity`. The game's limits must let it undo that far."""
        director = self._director
        director.history.push(Turn([Layer()], director.passage, director.transcript.count))
        return len(director.history.turns) - 1

    def rewind(self, mark: int) -> None:
        """Go back to the checkpoint, and drop it."""
        history = self._director.history
        first, *later = [history.turns[place] for place in range(mark, len(history.turns))]
        first.layers += [layer for turn in later for layer in turn.layers if layer]
        for turn in reversed(later):
            history.remove_last(turn)
        self._director.undo()

    def identity(self, mark: int) -> tuple[int, bytes] | None:
        """A digest of the game's changes since the checkpoint, and of the waiting scene's variables.

        Play goes on alike from two choices with equal digests. None if the scene's variables cannot be digested.
        """
        turns, thread = self._director.history.turns, self._director.stack.thread
        if thread is None or (holdings := self._vm.fingerprint(thread)) is None:
            return None
        merged, layers = Layer(), [layer for place in range(mark, len(turns)) for layer in turns[place].layers]
        for layer in layers:
            merged.absorb(layer)
        for place in range(mark, len(turns)):
            turns[place].layers = [merged] if place == mark else []
        changes = ((store, store.changes(record)) for store, record in merged.items())
        return hash(frozenset(each for each in changes if each[1])), holdings
