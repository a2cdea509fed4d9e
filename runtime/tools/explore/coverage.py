"""Which lines of which scenes have run. A scene is traced only while some of its statements have not."""

from collections import defaultdict
from functools import cache

from ...kernel.definitions import Definitions, Source
from ...lua.introspection import Introspector, Site
from ...lua.vm import Thread
from .outline import Outline


class Coverage:
    """`gained` counts the lines reached. `lost` has the files whose tracing a long computation cut short.

    `unvaried` has, by file, the functions that it calls and whose answers no start changes.
    """

    def __init__(self, definitions: Definitions, watcher: Introspector, scenes: list[Source]) -> None:
        self._watcher = watcher
        self._texts = {
            s.label: s.text for part in definitions.sources.values() for s in part if s.label.endswith(".lua")
        }
        self._texts |= {source.label: source.text for source in scenes}
        self._reached: dict[str, set[int]] = {source.label: set() for source in scenes}
        self._awaited: dict[str, bool] = {}
        self._stale = set(self._reached)
        self._traced: str | None = None
        self._paused: Thread | None = None
        self.failed: dict[str, set[int]] = defaultdict(set)
        self.unvaried: dict[str, set[str]] = defaultdict(set)
        self.lost: set[str] = set()
        self.gained = 0
        self.outline, self.is_ambiguous = cache(self._outline), cache(self._is_ambiguous)

    def reached(self, label: str, line: int) -> None:
        if line:
            self._reached[label].add(line)
            self._stale.add(label)
            self.gained += 1
        else:
            self.lost.add(label)

    def trace(self, label: str) -> None:
        """Call before a scene is prepared."""
        if label in self._stale:
            self._refresh(label)
        if label != self._traced:
            self._traced = label
            self._watcher.trace(label)

    def pause(self, scene: Thread) -> None:
        """For a scene that has just been prepared, and is to take a way that has been traced before."""
        if self._awaited.get(scene.label):
            self._watcher.listen(scene, False)
            self._paused = scene

    def resume(self, scene: Thread) -> None:
        if self._paused is scene:
            self._watcher.listen(scene, True)
        self._paused = None

    def is_complete(self, label: str) -> bool:
        if label in self._stale:
            self._refresh(label)
        return not self._awaited[label]

    def unreached(self, label: str) -> list[int]:
        outline = self.outline(label)
        return sorted(set(outline.unreached(self._reached[label], self.failed[label]))) if outline else []

    def _refresh(self, label: str) -> None:
        self._stale.discard(label)
        outline, reached = self.outline(label), self._reached[label]
        spans = [range(each.first, each.last + 1) for each in (outline.statements if outline else ()) if each.runs]
        lines = {line for span in spans if reached.isdisjoint(span) for line in span}
        self._watcher.await_lines(label, lines)
        self._awaited[label], self._traced = bool(lines), None

    def _outline(self, label: str) -> Outline | None:
        if label not in self._texts:
            return None
        outline = Outline(self._texts[label])
        self._watcher.outline(label, outline.last_use)
        return outline

    def _is_ambiguous(self, sites: tuple[Site, ...]) -> bool:
        """Whether these could be either of two places. Lua tells a call's line, but not where on the line it is."""
        outlines = [self.outline(label) for label, _, _ in sites]
        return any(not each or each.is_ambiguous(*site[1:]) for each, site in zip(outlines, sites, strict=True))
