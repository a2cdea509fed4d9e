"""Which scenes there are, and which are queued to follow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from ..errors import CallError, LimitError
from ..sentences import scripts as say
from ..sentences import suggestion
from ..state import Map
from .catalog import Source
from .sections import Restoring, Section
from .shapes import ref

if TYPE_CHECKING:
    from .sim import Sim

SceneName = Annotated[str, ref("scene")]
Cue = tuple[str, str | None]


class Scenes:
    """`playing` is true from a scene's start to its end, its choices included."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self.sources: dict[str, Source] = {}
        self._by_name: dict[str, list[str]] = {}
        self._queue: Map[str, tuple[Cue, ...]] = Map(sim.journal)
        self.playing = False
        sim.ids["scene"] = self._by_name
        sim.sections["queuedScenes"] = Section(lambda: self.queued, self._load)

    def add(self, source: Source) -> None:
        id = f"{source.mod}/{source.name}"
        self.sources[id] = source
        for name in {id, source.name, source.name.rpartition("/")[2]}:
            self._by_name.setdefault(name, []).append(id)

    def resolve(self, name: str, mod: str) -> str:
        """The full id. A short name finds the asking mod's own scene first, so that no other mod can take it."""
        if name in self.sources:
            return name
        found = self._by_name.get(name)
        if not found:
            raise CallError(say.NO_SUCH_SCENE(name=name, hint=suggestion(name, self._by_name)))
        found = (
            [id for id in found if id == f"{mod}/{name}"] or [id for id in found if id.startswith(f"{mod}/")] or found
        )
        if len(found) > 1:
            raise CallError(say.AMBIGUOUS_SCENE(name=name, scenes=", ".join(found)))
        return found[0]

    @property
    def queued(self) -> tuple[Cue, ...]:
        return self._queue.get("cues", ())

    def queue(self, id: str, actor: str | None) -> None:
        if len(self.queued) >= self._sim.limits.scenes:
            raise LimitError(say.TOO_MANY_SCENES(scenes=self._sim.limits.scenes, scene=id))
        self._queue.put("cues", (*self.queued, (id, actor)))

    def upcoming(self) -> Cue | None:
        """The first queued scene, passing over those that wait for their mod."""
        for cue in self._queue.get("cues", ()):
            if cue[0].partition("/")[0] in self._sim.mods:
                return cue
        return None

    def dequeue(self, cue: Cue) -> None:
        cues = list(self.queued)
        cues.remove(cue)
        self._queue.put("cues", tuple(cues))

    def _load(self, saved: Any, restoring: Restoring) -> None:
        self._queue.data["cues"] = tuple(
            (restoring.id("scenes", id), actor and restoring.id("people", actor))
            for id, actor in msgspec.convert(saved, list[Cue])
        )
