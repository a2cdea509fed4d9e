"""The paths that are still to be played in one scene, and the merging of those that would add nothing.

A point is a place where play divides: an option, or a question about the game. Two paths meet at a point if Lua
holds the same there and they have changed the game in the same way. They may have begun from different states, so
the later one is only set aside for as long as nothing after that point reads a fact in which they differ.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from enum import IntEnum
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from ...kernel.facts import Fact
from ...lua.introspection import Site
from ..given import Given


class Test(NamedTuple):
    """A question that a path has put: by a test's own terms, or by the calls that got the value.

    `shift` is how far the scene had moved a number from its start.
    """

    fact: Fact
    terms: Hashable | None
    sites: tuple[Site, ...] = ()
    shift: float = 0


Asked = frozenset[Test]


class Trust(IntEnum):
    """How sure it is that a game could hold the saved variables that a path starts with."""

    SEEN = 0
    WRITTEN = 1  # the mod has a `Game:Set` of such a value, but it may always set other keys along with it
    INVENTED = 2


class Point:
    """`reads` has every fact that has been read here or on any path onward."""

    __slots__ = ("_by_start", "_indexed", "arrivals", "before", "reads")

    def __init__(self) -> None:
        self.before: set[Point] = set()
        self.reads: set[Fact] = set()
        self.arrivals: list[Path] = []
        self._by_start: dict[Hashable, list[tuple[Asked, Path]]] = {}
        self._indexed = (0, 0)

    def read(self, facts: Iterable[Fact]) -> None:
        waiting = [(self, set(facts))]
        while waiting:
            point, new = waiting.pop()
            if new := new - point.reads:
                point.reads |= new
                waiting += [(earlier, new) for earlier in point.before]

    def follow(self, earlier: "Point") -> None:
        self.before.add(earlier)
        if self.reads:
            earlier.read(self.reads)

    def covers(self, path: "Path") -> bool:
        """Whether a path has gone on from here that began alike, and that had no more of its questions settled."""
        if not self.arrivals:
            return False
        reads, indexed = self._indexed
        if reads != len(self.reads):
            self._by_start, indexed = {}, 0
        for earlier in self.arrivals[indexed:]:
            settled = frozenset(test for test in earlier.asked if test.fact in self.reads)
            self._by_start.setdefault(self._relevant(earlier.given), []).append((settled, earlier))
        self._indexed = len(self.reads), len(self.arrivals)
        return any(
            settled <= path.asked and earlier.guess <= path.guess and earlier.trust <= path.trust
            for settled, earlier in self._by_start.get(self._relevant(path.given), ())
        )

    def _relevant(self, given: Given) -> Hashable:
        return frozenset(item for item in given.items() if item[0] in self.reads)


class Path(Struct, frozen=True):
    """A start, and the way to where exploring goes on: these choices, and then so many questions.

    A `guess` is a start that no test of the scene's names. It is worth a try, but a scene is exhausted without it.
    """

    actor: str | None
    given: Given
    choices: tuple[int, ...]
    questions: int
    asked: Asked
    point: Point
    guess: bool = False
    trust: Trust = Trust.SEEN


class Frontier:
    """Paths come out in this order: the finds of a run that reached new lines, and then the rarest."""

    def __init__(self) -> None:
        self.points: dict[Hashable, Point] = {}
        self.taken: Counter[Hashable] = Counter()
        self._queues: tuple[list[tuple[bool, int, int, Path]], ...] = ([], [])  # by `guess`
        self._merged: tuple[list[tuple[Point, Path]], ...] = ([], [])
        self._order = count()

    def point(self, key: Hashable | None, earlier: Point) -> Point:
        """With no key, it is like no other."""
        point = self.points.get(key)
        if point is None:
            point = Point()
            if key is not None:
                self.points[key] = point
        point.follow(earlier)
        return point

    def arrive(self, point: Point, path: Path) -> bool:
        """Whether to go on from the point. If not, `path` is kept in case that turns out to be needed."""
        if not point.covers(path):
            point.arrivals.append(path)
            return True
        if path.given or point.arrivals[0].given or point.arrivals[0].asked:
            self._merged[path.guess].append((point, path))
        return False

    def add(self, path: Path, commonness: int = 0, promising: bool = False) -> None:
        heappush(self._queues[path.guess], (not promising and commonness > 0, commonness, next(self._order), path))

    def has(self, guess: bool) -> bool:
        if not self._queues[guess]:
            self._reconsider(self._merged[guess])
        return bool(self._queues[guess])

    def pop(self, guess: bool) -> Path:
        return heappop(self._queues[guess])[-1]

    def _reconsider(self, merged: list[tuple[Point, Path]]) -> None:
        waiting, merged[:] = merged[:], []
        for point, path in waiting:
            if point.covers(path):
                merged.append((point, path))
                continue
            if path.point is point:  # an option. A question arrives when it is asked again.
                point.arrivals.append(path)
            self.add(path, 1)
