"""Where a scene stands: the passages that it has played, each from one choice to the next."""

import re
import zlib
from typing import Any

from msgspec import Struct

from ..kernel.definitions import Source
from ..kernel.output import Choice
from ..lua.host_tables import HostTape
from ..lua.record import Entry, seal
from ..state import Layer

MOST_REPLAYED = 10  # answers, for a scene to be played again from its start when one no longer fits
_DIGITS = re.compile(r"\d+")


class Answer(Struct, frozen=True, array_like=True, gc=False):
    """The option's place, id and text. At a prompt, `n` is 0 and the id is what was typed."""

    n: int
    id: str
    text: str


def marks_of(choice: Choice) -> list[int]:
    """A short digest of each option's id. Numbers are left out, since a menu may show a price or the day."""
    ids = [option.id for option in choice.options] or [choice.prompt or ""]
    return [zlib.crc32(_DIGITS.sub("", id).encode(errors="replace")) & 0xFFFF for id in ids]


class Start(Struct, frozen=True):
    """The game as a scene began: the save's `mods`, and each of its sections as JSON."""

    mods: Any
    state: dict[str, bytes]


class Run:
    """One playing of a scene. `lines` is the transcript's length at its start; `start` is made when first needed."""

    __slots__ = ("actor", "host_tape", "is_resumed", "lines", "returns", "source", "start")

    def __init__(self, source: Source, actor: str | None, returns: bool = False) -> None:
        self.source, self.actor, self.returns = source, actor, returns
        self.host_tape = HostTape()
        self.is_resumed = False
        self.lines = 0
        self.start: Start | None = None

    @property
    def id(self) -> str:
        return f"{self.source.mod}/{self.source.name}"


class Passage(Struct, eq=False):
    """What a scene did after `answer`, up to `choice`. Undoing a choice is going back to an earlier passage.

    `depth` counts the passages before it, and `answers` also those of loops that were dropped from the record.
    `site` and `marks` tell its choice from others; `written` counts that choice's options, the hidden ones too.
    `layers` undo the whole scene so far, for as long as a save may need its start.
    """

    run: Run
    parent: "Passage | None"
    answer: Answer | None
    calls: list[Any] | None
    choice: Choice
    site: int
    written: int
    depth: int
    answers: int
    layers: tuple[Layer, ...] | None
    host_calls: int
    has_looped: bool = False
    sealed: list[Entry] | None = None
    saved_marks: list[int] | None = None

    @property
    def entries(self) -> list[Entry]:
        if self.sealed is None:
            self.sealed, self.calls = seal(self.calls or []), None
        return self.sealed

    @property
    def marks(self) -> list[int]:
        if self.saved_marks is None:
            self.saved_marks = marks_of(self.choice)
        return self.saved_marks

    def chain(self) -> list["Passage"]:
        """All that the scene has played, oldest first."""
        chain, passage = [self], self
        while passage.parent:
            chain.append(passage := passage.parent)
        return chain[::-1]

    def is_same_choice(self, other: "Passage") -> bool:
        return self.site == other.site and not set(self.marks).isdisjoint(other.marks)
