"""What tools may see and do beyond what a host can. Nothing outside this package reaches into `Game` itself."""

from collections.abc import Callable

from ..kernel.definitions import Source
from ..state import Layer
from .game import Game
from .history import Turn


class Inspector:
    """A game's kernel, Lua VM, mods and director, and ways to go back and forth in its play."""

    def __init__(self, game: Game) -> None:
        self.engine, self.director = game._engine, game._director
        self.sim, self.vm = self.engine.sim, self.engine.vm

    def own_sources(self, *parts: str) -> list[Source]:
        """The files in these folders of the mods that were given, or of every mod if none was."""
        engine, sources = self.engine, self.sim.definitions.sources
        given = {mod.id for mod in engine.given}
        return [each for part in parts for each in sources[part] if not engine.setup.mods or each.mod in given]

    def change(self, work: Callable[[], None]) -> None:
        """Do the work as a step of its own, which starts no queued scene."""
        self.director.step(work, follows=False)

    def start_queued(self) -> None:
        self.director.step(lambda: None)

    def set_scenes_aside(self) -> None:
        """Take back the scene that waits, and drop those that are queued."""
        self.director.abandon()
        self.start_queued()  # what a loaded game put off until its scene was over
        self.director.abandon()

    def requeue_opening(self) -> None:
        """If the game opened with a scene that now waits at its first choice, go back to just before that scene."""
        passage, scenes = self.director.passage, self.sim.scenes
        if passage and passage.layers and not passage.run.is_resumed and not passage.answers:
            self.sim.journal.revert(passage.layers[0])
            cues = [(passage.run.id, passage.run.actor), *scenes.queued]
            self.director.abandon()
            for cue in cues:
                scenes.queue(*cue)

    def checkpoint(self) -> int:
        """A mark for `rewind` and `identity`. The game's limits must let it undo that far."""
        director = self.director
        director.history.push(Turn([Layer()], director.passage, director.transcript.count))
        return len(director.history.turns) - 1

    def rewind(self, mark: int) -> None:
        """Go back to the checkpoint, and drop it."""
        history = self.director.history
        first, *later = [history.turns[place] for place in range(mark, len(history.turns))]
        first.layers += [layer for turn in later for layer in turn.layers if layer]
        for turn in reversed(later):
            history.remove_last(turn)
        self.director.undo()

    def identity(self, mark: int) -> tuple[int, bytes] | None:
        """Equal at two choices after the latest checkpoint if play goes on alike from both. None if that is unknown."""
        turns, thread = self.director.history.turns, self.director.stack.thread
        if thread is None or (holdings := self.vm.fingerprint(thread)) is None:
            return None
        merged, layers = Layer(), [layer for place in range(mark, len(turns)) for layer in turns[place].layers]
        for layer in layers:
            merged.absorb(layer)
        for place in range(mark, len(turns)):
            turns[place].layers = [merged] if place == mark else []
        changes = ((store, store.changes(record)) for store, record in merged.items())
        return hash(frozenset(each for each in changes if each[1])), holdings
