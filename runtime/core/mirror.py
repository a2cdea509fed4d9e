"""Lua keeps copies of the values that it reads most. This tells it when one has gone out of date."""

from collections.abc import Callable

Fact = tuple[str, int, str]
_MOST_HELD = 200_000


class Mirror:
    """A fact is (topic, person's index, id). A copy is whatever its holder needs in order to drop it."""

    def __init__(self) -> None:
        self.held: dict[Fact, list[tuple[bytes, ...]]] = {}
        self.drop: Callable[..., None] = lambda *copy: None
        self.drop_all: Callable[[], None] = lambda: None

    def hold(self, fact: Fact, copy: tuple[bytes, ...]) -> None:
        if len(self.held) >= _MOST_HELD:
            self.clear()
        copies = self.held.setdefault(fact, [])
        if copy not in copies:
            copies.append(copy)

    def changed(self, fact: Fact) -> None:
        for copy in self.held.pop(fact, ()):
            self.drop(*copy)

    def clear(self) -> None:
        if self.held:
            self.drop_all()
            self.held.clear()
