"""How a tool watches a game as it runs."""

from typing import Any

from .clauses import Condition
from .declare import Declaration
from .roll import Person


class Probe:
    """Subclass it, and pass it as `Game(probe=...)`. With a probe, every call from Lua reaches `called`.

    If `traces_lines` is set, `reached` hears of each line of a mod the first time that it runs.
    """

    traces_lines = False

    def called(self, declaration: Declaration, args: tuple[Any, ...]) -> None:
        """Lua is about to call the API with these checked arguments, defaults included."""

    def tested(self, condition: Condition, person: Person) -> None:
        """A condition is about to be tested."""

    def reached(self, label: str, line: int) -> None:
        """A line has run for the first time."""

    def entered(self, mod: str, place: str) -> None:
        """A scene, or a function of a mod, starts or goes on. These nest."""

    def left(self, instructions: int) -> None:
        """The innermost has ended or reached a choice, after so many instructions of its own."""
