"""The story so far: the latest lines and answers. It is saved, and undo takes entries back."""

from typing import Any, ClassVar, get_args

import msgspec
from msgspec import Struct

from ..kernel.output import Line, encode_line
from ..kernel.persistence import LoadContext

LENGTH = 1000
_LONGEST_TEXT = 10_000


class Answered(Struct, frozen=True, gc=False):
    """What the player chose."""

    type: ClassVar[str] = "answer"
    text: str

    def __str__(self) -> str:
        return f"> {self.text}"


class Typed(Answered, frozen=True, gc=False):
    """An answer in the player's own words, which is never translated."""

    typed: bool = True


Entry = Line | Answered
_KINDS: dict[str, Any] = {kind.type: kind for kind in get_args(Entry)}


class Transcript:
    """The lines and answers of a game, oldest first.

    `entries` holds more than is shown, so that undo can bring older ones back. `dropped` counts those before them.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.dropped = 0

    @property
    def count(self) -> int:
        """How many entries there have been. It marks a moment, for `latest` and `cut`."""
        return self.dropped + len(self.entries)

    def latest(self, count: int | None = None) -> list[Entry]:
        end = len(self.entries) if count is None else max(count - self.dropped, 0)
        return self.entries[max(end - LENGTH, 0) : end]

    def add(self, lines: list[Any], size: int) -> None:
        """`size` is at least that of the longest text."""
        if len(lines) > LENGTH or size > _LONGEST_TEXT:
            lines = [_shortened(line) for line in lines[-LENGTH:]]
        self.entries += lines

    def cut(self, count: int) -> None:
        del self.entries[max(count - self.dropped, 0) :]

    def forget(self, oldest: int) -> None:
        """Drop what would not be shown even if the game went back to that count."""
        if (excess := oldest - LENGTH - self.dropped) > 0:
            self.entries, self.dropped = self.entries[excess:], self.dropped + excess

    def dump(self, count: int | None = None) -> list[Any]:
        return [encode_line(entry) for entry in self.latest(count)]  # type: ignore[arg-type]

    def load(self, saved: list[dict[str, Any]], loading: LoadContext) -> None:
        for entry in saved:
            renamed = {"person": loading.person(entry["person"])} if entry.get("person") else {}
            kind = Typed if entry.get("typed") else _KINDS[entry["type"]]
            self.entries.append(msgspec.convert(entry | renamed, kind))


def _shortened(line: Any) -> Any:
    return (
        line if len(line.text) <= _LONGEST_TEXT else msgspec.structs.replace(line, text=line.text[:_LONGEST_TEXT] + "…")
    )
