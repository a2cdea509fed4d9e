"""Which scenes there are, and which are queued to follow."""

import zlib
from typing import Annotated, Any

import msgspec

from ..errors import CallError, LimitError
from ..schema.shapes import ref
from ..schema.validation import composed
from ..state import Map
from ..text import suggestion
from . import messages as say
from .core import Core
from .definitions import Source
from .output import Choice
from .persistence import LoadContext, Section
from .saved_state import TEXT

SceneName = Annotated[str, ref("scene")]
Cue = tuple[str, str | None]


class Scenes:
    """The scenes by id, how often each has begun, the queue of those to follow, and whether the game has ended."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.sources: dict[str, Source] = {}
        self.by_label: dict[str, str] = {}
        self.replaced: dict[str, str] = {}  # for a scene that a manifest replaces, the one that plays
        self._by_name: dict[str, list[str]] = {}
        self._queue: Map[str, tuple[Cue, ...]] = Map(core.journal)
        self.offered, self.written = Choice([]), 0
        self._owed: Map[Cue, int] = Map(core.journal)
        self._story = core.state.map("story", [TEXT], bool)
        self.visited = core.state.map("visits", ["scenes"], int)
        core.registry.ids["scene"] = self._by_name
        core.state.add("queuedScenes", Section(lambda: self.queued, self._load))
        core.state.add("owedScenes", Section(self._dump_owed, self._load_owed))

    def add(self, source: Source) -> None:
        id = f"{source.mod}/{source.name}"
        self.sources[id], self.by_label[source.label] = source, id
        for name in {id, source.name, source.name.rpartition("/")[2]}:
            self._by_name.setdefault(name, []).append(id)

    def named(self, name: str, mod: str) -> list[str]:
        """The scenes that a name may mean. A short name finds the asking mod's own first, so no other takes it."""
        if (name := composed(name)) in self.sources:
            return [name]
        if not (found := self._by_name.get(name)):
            raise CallError(say.NO_SUCH_SCENE(name=name, hint=suggestion(name, self._by_name)))
        return (
            [id for id in found if id == f"{mod}/{name}"] or [id for id in found if id.startswith(f"{mod}/")] or found
        )

    def resolve(self, name: str, mod: str) -> str:
        """The full id of the scene that plays."""
        found = [self.replaced.get(id, id) for id in self.named(name, mod)]
        if len(set(found)) > 1:
            raise CallError(say.AMBIGUOUS_SCENE(name=name, scenes=", ".join(dict.fromkeys(found))))
        return found[0]

    def originals(self, id: str) -> list[str]:
        """The scenes in whose place this one plays."""
        return [old for old, new in self.replaced.items() if new == id]

    def visit(self, id: str) -> None:
        """Count a beginning of the scene. Code that is no mod's scene is not counted.

        A replacement counts as its original, so that the count outlasts its mod's being turned on or off.
        """
        if id in self.sources:
            counted = next(iter(self.originals(id)), id)
            self.visited.put(counted, self.visited.get(counted, 0) + 1)

    def visits(self, id: str) -> int:
        return sum(self.visited.get(each, 0) for each in (id, *self.originals(id)))

    def offer(self, choice: Choice, written: int) -> None:
        """Say what the scene is about to wait for. `written` counts the options in its text, the hidden ones too."""
        self.offered, self.written = choice, written

    @property
    def ended(self) -> bool:
        return "ended" in self._story.data

    def end_game(self) -> None:
        """From now on the game can only be read, saved and undone."""
        self._story.put("ended", True)

    @property
    def queued(self) -> tuple[Cue, ...]:
        return self._queue.get("cues", ())

    def queue(self, id: str, actor: str | None) -> None:
        if len(self.queued) >= self._core.limits.scenes:
            raise LimitError(say.TOO_MANY_SCENES(scenes=self._core.limits.scenes, scene=id))
        self._queue.put("cues", (*self.queued, (id, actor)))

    def upcoming(self) -> Cue | None:
        """The first queued scene, passing over those that wait for their mod."""
        for cue in self._queue.get("cues", ()):
            if cue[0].partition("/")[0] in self._core.registry.mods:
                return cue
        return None

    def dequeue(self, cue: Cue) -> None:
        cues = list(self.queued)
        cues.remove(cue)
        self._queue.put("cues", tuple(cues))

    def owe(self, cue: Cue) -> None:
        """Hold a queued scene that cannot start, until its mod has been edited."""
        self._owed.put(cue, self._edition(cue[0].partition("/")[0]))

    def queue_owed(self) -> None:
        for cue, edition in sorted(self._owed.data.items(), key=str):
            mod = cue[0].partition("/")[0]
            if mod in self._core.registry.mods and edition != self._edition(mod):
                self._owed.drop(cue)
                self._queue.put("cues", (*self.queued, cue))

    def _edition(self, mod: str) -> int:
        """A digest of the mod's files, and of every library that it might use."""
        parts = sorted(self._core.definitions.sources.items())
        texts = (each.text for part, sources in parts for each in sources if each.mod == mod or part == "Lib")
        return zlib.crc32("\0".join(texts).encode(errors="replace"))

    def _dump_owed(self) -> Any:
        return sorted(([*cue, edition] for cue, edition in self._owed.data.items()), key=str)

    def _load_owed(self, saved: Any, loading: LoadContext) -> None:
        for id, actor, edition in msgspec.convert(saved, list[tuple[str, str | None, int]]):
            self._owed.data[loading.id("scenes", id), actor and loading.person(actor)] = edition

    def _load(self, saved: Any, loading: LoadContext) -> None:
        self._queue.data["cues"] = tuple(
            (loading.id("scenes", id), actor and loading.id("people", actor))
            for id, actor in msgspec.convert(saved, list[Cue])
        )
