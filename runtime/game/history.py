"""The steps that can be undone."""

from collections import deque

from ..kernel.definitions import Source
from ..limits import Limits
from ..lua.host_tables import Tape
from ..state import Layer

_TURN_BYTES = 500


class Run:
    """One playing of a scene: enough to play it again. `told` counts the events that the host has heard of it."""

    __slots__ = ("actor", "choices", "follows", "is_resumed", "returns", "source", "tape", "told")

    def __init__(self, source: Source, actor: str | None, follows: bool = False, returns: bool = False) -> None:
        self.source, self.actor, self.follows, self.returns = source, actor, follows, returns
        self.choices: list[tuple[int, str]] = []
        self.tape = Tape()
        self.told = 0
        self.is_resumed = False

    @property
    def steps(self) -> int:
        """How many times it can be undone: once for each choice, and once more if the player started it."""
        return len(self.choices) + (not self.follows)


class Turn:
    """A finished scene, action or wait. One that `follows` from another is undone along with it."""

    __slots__ = ("layer", "run", "steps", "weight")

    def __init__(self, layer: Layer, follows: bool, run: Run | None = None) -> None:
        self.layer = layer
        self.run = run if run and run.choices else None
        self.steps = (not follows) + (len(run.choices) if run else 0)
        self.weight = layer.weight() + _TURN_BYTES


class History:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.turns: deque[Turn] = deque()
        self.steps = self._weight = 0

    def push(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.steps += turn.steps
        self._weight += turn.weight

    def pop(self) -> Turn:
        return self._left(self.turns.pop())

    def extend_last(self, layer: Layer) -> None:
        last = self.pop()
        last.layer.absorb(layer)
        self.push(Turn(last.layer, follows=not last.steps))

    def trim(self) -> None:
        turns, limits = self.turns, self._limits
        while turns and (
            not turns[0].steps or self.steps - turns[0].steps >= limits.undo_steps or self._weight > limits.undo_memory
        ):
            self._left(turns.popleft())

    def _left(self, turn: Turn) -> Turn:
        self.steps -= turn.steps
        self._weight -= turn.weight
        return turn
