"""The ways through an episode that are still to be played, and which of them goes next."""

from collections import Counter
from collections.abc import Collection, Hashable
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import Any, NamedTuple

from ...kernel.facts import Fact
from .pilot import Path

Given = tuple[tuple[Fact, Any], ...]
_FINISHED_FILE = 2  # how much later a turn comes if every line of its file has run


class Turn(NamedTuple):
    """What sets a branch apart: an option, a draw or a fact's value, at one place in the file `label`."""

    label: str
    what: Hashable


class Branch(NamedTuple):
    """The first `known` of its steps, and `drawn` draws of the next, hold nothing new. A higher `rank` waits longer."""

    given: Given
    steps: Path
    known: int = 0
    drawn: int = 0
    turn: Turn | None = None
    rank: int = 0


class Rarity:
    """How often each turn has been taken, by any sweep. `varied` counts the sweeps' tries at each test.

    `unfinished` has the files with lines left, and `scenes` those of them that are scenes.
    """

    def __init__(self, unfinished: Collection[str]) -> None:
        self.taken, self.varied = Counter[Turn](), Counter[Hashable]()
        self.unfinished = self.scenes = unfinished

    def wait_of(self, branch: Branch) -> int:
        if branch.turn is None:
            return 0
        is_finished = branch.turn.label not in self.unfinished
        return self.taken.get(branch.turn, 0).bit_length() + branch.rank + _FINISHED_FILE * is_finished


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
