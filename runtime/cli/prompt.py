"""The console's prompt on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from ..tools.console import Console


class LuaCompleter(Completer):
    def __init__(self, lua: Console) -> None:
        self._lua = lua

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed, words = self._lua.completions(document.text_before_cursor)
        return (Completion(word, -len(typed)) for word in words)


class History(FileHistory):
    def store_string(self, string: str) -> None:
        with suppress(OSError):  # a home that cannot be written to costs only the history
            user_state_path("tutelage", ensure_exists=True)
            super().store_string(string)


def prompter(lua: Console) -> Callable[[str], str | None]:
    """What it gives reads a line, or None at Ctrl-D."""
    history = History(user_state_path("tutelage") / "console-history")
    session = PromptSession[str](history=history, completer=LuaCompleter(lua), complete_while_typing=False)

    def read(prompt: str) -> str | None:
        try:
            return session.prompt(prompt)
        except EOFError:
            return None

    return read
