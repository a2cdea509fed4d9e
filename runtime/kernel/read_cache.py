"""Lua keeps the answers of the `@cached` queries that it asks again and again. This keeps them up to date."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec import Struct

from .context import Call, Context, PlainCall

_MOST_COPIES = 200_000


class Copy(Struct, eq=False):
    """An answer that Lua keeps. `call` is the entry in the scene's record that asked for it."""

    query: object
    slot: int
    answer: Any
    ask: Callable[[], Any]
    call: Call | None


class ReadCache:
    """A key names a piece of state, such as ("stat", person's index, id). Each answer from it has a slot in Lua.

    A scene's record must hold every answer that the scene is given. So it is told of each update, and it is never
    served a copy that other code asked for: `is_foreign` says that there is one.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self.held: dict[Hashable, list[Copy]] = {}
        self.is_foreign = False
        self._slots = 0
        self.update: Callable[[int, Any], bool] = lambda slot, answer: False  # false if it dropped the copy instead
        self.drop_all: Callable[[], None] = lambda: None

    def hold(self, key: Hashable, query: object, answer: Any, ask: Callable[[], Any]) -> int:
        """The slot to which later answers will be sent."""
        if self._slots >= _MOST_COPIES:
            self.clear()
        calls = self._context.calls
        self._slots += 1
        self.held.setdefault(key, []).append(Copy(query, self._slots, answer, ask, calls[-1] if calls else None))
        self.is_foreign |= not calls
        return self._slots

    def changed(self, key: Hashable) -> None:
        """Call this after each change to that state. Undo, and each phase of midnight, clear the whole cache."""
        for copy in self.held.get(key, ()):
            if (answer := copy.ask()) != copy.answer:
                copy.answer = answer
                if not self.update(copy.slot, answer):
                    self.held[key] = [other for other in self.held[key] if other is not copy]
                elif (call := copy.call) and (calls := self._context.scene_calls) is not None:
                    calls.append(PlainCall(call.declaration, call.args, answer))

    def clear(self) -> None:
        if self.held:
            self.drop_all()
            self.held.clear()
            self._slots, self.is_foreign = 0, False
