"""How another system sets the pace of some nodes. Any other node costs one look-up, and keeps the plain curve."""

from typing import Protocol

from ...kernel.persons import Person
from ...state import Cells, Floats, Ints
from .tree import Node


class Pace(Protocol):
    """Paces the cells at `places` in a crowd's practice."""

    @property
    def places(self) -> Ints | slice: ...

    def practised(self, progress: Floats, best: Floats, hours: Floats, day: int) -> Floats:
        """The new progress. Each array has an entry for each place."""


class Pacer(Protocol):
    def practised(self, person: Person, node: Node, progress: float, best: float, hours: float) -> float:
        """The new progress."""

    def hours_to(self, person: Person, node: Node, progress: float, best: float, score: float) -> float: ...

    def pace(self, cells: Cells, study: Floats) -> Pace | None:
        """None if no cell is of a paced node."""
