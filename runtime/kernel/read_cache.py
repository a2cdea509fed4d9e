"""Lua keeps copies of the numbers that it reads most. This keeps them up to date."""

from collections.abc import Callable
from typing import Any

from .context import Context

Key = tuple[str, int, str]
_MOST_COPIES = 200_000


class ReadCache:
    """A key is (topic, person's index, id). Each copy of something derived from it has a numbered slot in Lua.

    A scene's record must hold every value that the scene is given. So it is told of each update, and it is never
    served a copy that other code asked for: `is_foreign` says that there is one.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self.held: dict[Key, list[tuple[int, Callable[[], float], Any]]] = {}
        self.is_foreign = False
        self._slots = 0
        self.update: Callable[[int, float], None] = lambda slot, value: None
        self.drop_all: Callable[[], None] = lambda: None

    def hold(self, key: Key, read: Callable[[], float]) -> tuple[float, int]:
        """The value now, and the slot to which later ones will be sent."""
        if self._slots >= _MOST_COPIES:
            self.clear()
        value, calls = read(), self._context.calls
        self._slots += 1
        self.held.setdefault(key, []).append((self._slots, read, calls[-1] if calls else None))
        self.is_foreign |= not calls
        return value, self._slots

    def changed(self, key: Key, value: float | None = None) -> None:
        """Give the value if every copy is of that very number, to save reading it again."""
        calls = self._context.scene_calls
        for slot, read, call in self.held.get(key, ()):
            now = read() if value is None else value
            self.update(slot, now)
            if call and calls is not None:
                calls.append([call[0], call[1], (now,)])

    def clear(self) -> None:
        if self.held:
            self.drop_all()
            self.held.clear()
            self._slots, self.is_foreign = 0, False
