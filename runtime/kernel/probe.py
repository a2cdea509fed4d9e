"""How a tool watches a game as it runs."""

from typing import Any

from .persons import Person


class Probe:
    """Subclass it, and pass it as `Setup(probe=...)`. Every call from Lua that reads the game then reaches `called`.

    `entered` and `left` are called only if `times_code` is set, which also makes Lua count instructions more finely.
    """

    times_code = False

    def attach(self, vm: Any) -> None:
        """This is the game's Lua. No mod has been read yet."""

    def drawn(self, value: float, span: tuple[int, int] | None) -> float:
        """A whole number within the span has been drawn, or else a fraction. Give the one that is to stand."""
        return value

    def called(self, declaration: Any, args: tuple[Any, ...]) -> None:
        """Lua is about to call the API. These are the checked arguments and defaults, and then a method's person."""

    def tested(self, condition: Any, person: Person) -> None:
        """A condition is about to be tested."""

    def reached(self, label: str, line: int) -> None:
        """A line that an `Introspector` awaited has run."""

    def handling(self, topic: str) -> None:
        """A handler of this event, or a rule of the world, is about to be called."""

    def entered(self, mod: str, place: str) -> None:
        """A scene, or a function of a mod, starts or goes on. These nest."""

    def left(self, instructions: int) -> None:
        """The innermost has ended or reached a choice, after so many instructions of its own."""
