"""The ways through an episode that are still to be played, and which of them goes next."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Any, NamedTuple

from ...kernel.facts import Fact
from ...lua.introspection import Site
from .pilot import Path

Given = tuple[tuple[Fact, Any], ...]
_SHALLOW = 16  # steps; further in, a turn that has been taken before waits all the longer
_GUARD_LINES = 4  # how far above a line the test that guards it is taken to be
_NEAR, _SAME_SCENE, _ELSEWHERE = 0, 2, 5  # how long a turn waits, by how near it is to a line that has not run


class Turn(NamedTuple):
    """What sets a branch apart: an option, a draw or a fact's value, at one place. An option's line is given as 0."""

    sites: tuple[Site, ...]
    what: Hashable


class Branch(NamedTuple):
    """One way through an episode: the facts to set before it, and its steps.

    The first `known` steps, and `drawn` draws of the next, have been played before. A higher `rank` waits longer.
    """

    given: Given
    steps: Path
    known: int = 0
    drawn: int = 0
    turn: Turn | None = None
    rank: int = 0


class Rarity:
    """Ranks branches: a turn goes sooner the less often it has been `taken`, and the nearer it is to a line left.

    `varied` counts how often other values have been tried for each test. All sweeps share the counts.
    """

    def __init__(self) -> None:
        self.taken, self.varied = Counter[Turn](), Counter[Hashable]()
        self.scenes: set[str] = set()
        self._guards: set[Site] = set()

    def aim(self, left: Mapping[str, Iterable[int]], scenes: set[str]) -> None:
        """`left` has the lines that have not run, by file, and `scenes` those of the files that are scenes."""
        self.scenes = scenes
        self._guards = {(label, line - back) for label in left for line in left[label] for back in range(_GUARD_LINES)}

    def wait_of(self, branch: Branch) -> int:
        if (turn := branch.turn) is None:
            return 0
        if turn.sites and turn.sites[-1][0] in self.scenes:
            is_new_option = not turn.sites[0][1] and turn not in self.taken
            delay = _NEAR if is_new_option or not self._guards.isdisjoint(turn.sites) else _SAME_SCENE
        else:
            delay = _SAME_SCENE if not turn.sites or not self._guards.isdisjoint(turn.sites) else _ELSEWHERE
        times, depth = self.taken.get(turn, 0), len(branch.steps) // _SHALLOW
        return times.bit_length() * (1 + depth.bit_length()) + branch.rank + delay


class Branches:
    """A queue with the rarest first, and of equals the latest."""

    def __init__(self, rarity: Rarity) -> None:
        self._rarity, self._order = rarity, count(0, -1)
        self._heap: list[tuple[int, int, Branch]] = []

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, branch: Branch) -> None:
        heappush(self._heap, (self._rarity.wait_of(branch), next(self._order), branch))

    def shortest_wait(self) -> int:
        """A turn may have been taken since its branch was added."""
        heap = self._heap
        while (wait := self._rarity.wait_of(heap[0][2])) > heap[0][0]:
            heapreplace(heap, (wait, *heap[0][1:]))
        return wait

    def pop(self) -> Branch:
        self.shortest_wait()
        branch = heappop(self._heap)[2]
        if branch.turn:
            self._rarity.taken[branch.turn] += 1
        return branch
