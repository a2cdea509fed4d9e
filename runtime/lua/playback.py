"""Answers a scene's calls from its record, so that it runs again without touching the game.

An edited scene makes other calls than were recorded, so they are matched loosely, a passage at a time.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ..errors import CallError, ScriptError
from ..kernel.api import Declaration
from ..kernel.sim import Sim
from .record import Callback, Cells, Change, Entry, Question, Removal, Reply, digest, name_of, reply_of

_SET = "Game:Set"


class _Tried(Exception):
    """Carries a call's result out of the savepoint that it was tried in."""


class Playback:
    """One passage, or one call of a handler within it. What the record lacks is added to it.

    Once the passage has ended, `prompt` makes its last offer again, and `is_same_prompt` says if that is as recorded.
    """

    def __init__(
        self,
        sim: Sim,
        entries: list[Entry],
        show: Callable[[list[Any]], None],
        call_back: Callable[[Callback | Removal], None],
    ) -> None:
        self._sim, self._entries, self._show, self._call_back = sim, entries, show, call_back
        self._next = 0
        self._known: dict[tuple[str, int], Reply] = {}
        self._left = Counter((entry.call, entry.args) for entry in entries if isinstance(entry, Change))
        self._guessed: set[tuple[str, int]] = set()  # the questions that an edit has added
        self._unrecorded: list[tuple[int, Change]] = []  # the `Game:Set`s that the record lacks, with their places
        self._sets: dict[Any, Callable[[], Any]] = {}  # the latest `Game:Set` of each variable
        self.is_cached = False
        self.prompt: Callable[[], Any] | None = None
        self.is_same_prompt = False

    def begin(self) -> None:
        """Take in how the game stood, up to the next change."""
        entries = self._entries
        while self._next < len(entries) and not isinstance(entries[self._next], Change):
            self._take()

    def answer(self, declaration: Declaration, args: tuple[Any, ...], work: Callable[[], Any]) -> list[Any]:
        if declaration.replay == "skip" and not self._left:
            return []
        key = name_of(declaration), digest(args)
        if declaration.replay == "question":
            reply = self._known[key] if key in self._known else self._ask(declaration, key, work)
        else:
            if declaration.replay == "prompt":
                self.prompt, self.is_same_prompt = work, self._left[key] > 0
            elif key[0] == _SET:
                self._note_set(key, args, work)
            reply = self._change(declaration, key, work)
        if isinstance(reply, str):
            raise CallError(reply)
        return reply

    def end(self) -> None:
        if self.is_cached:
            self._sim.read_cache.drop_all()
            self.is_cached = False

    def _take(self) -> Entry:
        entry = self._entries[self._next]
        self._next += 1
        if isinstance(entry, Question):
            self._known[entry.call, entry.args] = entry.reply
        elif isinstance(entry, Change):
            self._left[entry.call, entry.args] -= 1
        elif isinstance(entry, Cells):
            self._show(entry.cells)
        elif isinstance(entry, Callback | Removal):
            self.end()
            self._call_back(entry)
        return entry

    def _ask(self, declaration: Declaration, key: tuple[str, int], work: Callable[[], Any]) -> Reply:
        later = (each for each in self._entries[self._next :] if isinstance(each, Question))
        reply = next((each.reply for each in later if (each.call, each.args) == key), None)
        if reply is None:
            reply = self._try(declaration, work)
            for place, change in reversed(self._unrecorded):
                self._entries.insert(place, change)
            self._next += len(self._unrecorded)
            self._unrecorded.clear()
            self._insert(Question(*key, reply))
            self._guessed.add(key)
        self._known[key] = reply
        return reply

    def _note_set(self, key: tuple[str, int], args: tuple[Any, ...], work: Callable[[], Any]) -> None:
        """An edit may add a variable and then read it back, so the questions that it adds must see the value."""
        self._sets[args[:-1]] = work
        if not self._left[key]:
            self._unrecorded.append((self._next, Change(*key, [])))
        if self._guessed:
            self._known = {question: reply for question, reply in self._known.items() if question not in self._guessed}
            self.end()

    def _change(self, declaration: Declaration, key: tuple[str, int], work: Callable[[], Any]) -> Reply:
        upcoming = self._entries[self._next] if self._next < len(self._entries) else None
        has_result = declaration.returns is not type(None)
        if has_result and not self._left[key] and isinstance(upcoming, Change) and upcoming.call == key[0]:
            key = upcoming.call, upcoming.args  # the same call, with an argument edited
        if self._left[key]:
            while not (isinstance(entry := self._take(), Change) and (entry.call, entry.args) == key):
                pass
            self.begin()
            self.end()
            return entry.reply
        if not has_result:
            return []
        if declaration.replay == "prompt":
            return [True]
        reply = [None] if declaration.mode == "static" else self._try(declaration, work)  # never call the host again
        self._insert(Change(*key, reply))
        return reply

    def _insert(self, entry: Entry) -> None:
        self._entries.insert(self._next, entry)
        self._next += 1

    def _try(self, declaration: Declaration, work: Callable[[], Any]) -> Reply:
        """What the call gives in the game as it now stands, which it leaves unchanged."""

        def attempt() -> None:
            for set_variable in self._sets.values():
                set_variable()
            result = work()
            self._sim.journal.settle()
            raise _Tried(reply_of(declaration, result))

        try:
            with self._sim.context.scoped(calls=None, scene_calls=None, replaying=False):
                self._sim.atomic(attempt)
        except _Tried as tried:
            return tried.args[0]  # type: ignore[no-any-return]
        except ScriptError as error:
            return str(error)
        raise AssertionError
