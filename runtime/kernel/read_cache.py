"""Lua keeps copies of the numbers that it reads most. This keeps them up to date."""

from collections.abc import Callable

Fact = tuple[str, int, str]
_MOST_COPIES = 200_000


class ReadCache:
    """A fact is (topic, person's index, id). Each copy of something derived from it has a numbered slot."""

    def __init__(self) -> None:
        self.held: dict[Fact, list[tuple[int, Callable[[], float]]]] = {}
        self._slots = 0
        self.update: Callable[[int, float], None] = lambda slot, value: None
        self.drop_all: Callable[[], None] = lambda: None

    def hold(self, fact: Fact, read: Callable[[], float]) -> tuple[float, int]:
        """The value now, and the slot to which later ones will be sent."""
        if self._slots >= _MOST_COPIES:
            self.clear()
        value = read()
        self._slots += 1
        self.held.setdefault(fact, []).append((self._slots, read))
        return value, self._slots

    def changed(self, fact: Fact, value: float | None = None) -> None:
        """Give the value if every copy is of the fact itself, to save reading it again."""
        for slot, read in self.held.get(fact, ()):
            self.update(slot, read() if value is None else value)

    def clear(self) -> None:
        if self.held:
            self.drop_all()
            self.held.clear()
            self._slots = 0
