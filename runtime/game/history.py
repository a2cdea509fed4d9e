"""The steps that can be undone."""

from collections import deque

from msgspec import Struct

from ..limits import Limits
from ..state import Layer
from .passage import Passage

_TURN_BYTES = 500


class Turn(Struct, eq=False):
    """One step: the layers that undo it, oldest first, and the passage and the transcript's count before it."""

    layers: list[Layer]
    passage: Passage | None
    lines: int
    weight: int = 0


class History:
    """`count` is the number of steps that stand, those too old to undo included."""

    def __init__(self, limits: Limits) -> None:
        self._most_steps, self._most_bytes = max(limits.undo_steps, 0), max(limits.undo_memory, 0)
        self.count = 0
        self.turns: deque[Turn] = deque()
        self._weight = 0

    def push(self, turn: Turn) -> None:
        turn.weight = weight = _TURN_BYTES + (sum(map(Layer.weight, turn.layers)) if any(turn.layers) else 0)
        self._weight += weight
        self.turns.append(turn)
        self.count += 1

    def trim(self) -> None:
        while len(self.turns) > self._most_steps or self._weight > self._most_bytes:
            self._weight -= self.turns.popleft().weight

    def remove_last(self, turn: Turn) -> None:
        if self.turns and self.turns[-1] is turn:
            self._weight -= turn.weight
            self.count -= 1
            del self.turns[-1]

    def clear(self) -> None:
        self.turns.clear()
        self._weight = 0
