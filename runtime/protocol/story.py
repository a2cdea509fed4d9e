"""The story as the page tells it: the game's transcript, with a heading and an outcome for each deed of the player.

The transcript is part of the game. The deeds are the session's own, and are pinned to places in it.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from msgspec import Struct

from ..game.game import Game
from ..game.transcript import LENGTH, Entry
from ..translation.fields import translated
from .changes import Change
from .wording import in_source

_RECENT = 120  # entries


class Heading(Struct, frozen=True):
    """The name of a deed, such as "Sleep"."""

    text: str


Told = Entry | Heading | list[Change]


class Deed(Struct):
    """One command of the player. It wrote the transcript from `start` up to `end`.

    `step` is the game's count of steps after it, and `is_step` whether it added to that. `opening` and `closing` are
    told before and after its lines.
    """

    number: int
    name: str
    step: int
    is_step: bool
    start: int
    end: int
    opening: Sequence[Told]
    closing: Sequence[Told]


class StoryPart(Struct, frozen=True):
    """`key` stays the same for as long as the part does. `is_new` says that the latest command told it."""

    key: str
    told: Told
    is_new: bool


class Story:
    """The deeds of this session. `unkept` are the lines of a step that failed, which show how far it got."""

    def __init__(self) -> None:
        self._deeds: list[Deed] = []
        self._latest: Deed | None = None
        self._numbers = count()
        self.unkept: Sequence[Entry] = ()

    def settle(self) -> None:
        """Nothing told so far is new any more."""
        self._latest, self.unkept = None, ()

    def add(
        self, game: Game, name: str, before: tuple[int, int], opening: Sequence[Told], closing: Sequence[Told]
    ) -> None:
        """`before` is the position that the game had."""
        step, end = game.position
        name, opening, closing = translated((name, opening, closing), in_source)  # the language may yet change
        self._latest = Deed(next(self._numbers), name, step, step > before[0], before[1], end, opening, closing)
        self._deeds = [*self._deeds[-LENGTH:], self._latest]

    def open(self, game: Game) -> None:
        """All that a new game has said is new to the player."""
        self.add(game, "", (game.position[0], 0), (), ())

    def last_step(self, game: Game) -> str | None:
        """The name of what undo would take back."""
        step = game.position[0]
        return next((deed.name for deed in reversed(self._deeds) if deed.is_step and deed.step == step), None)

    def take_back(self, game: Game) -> None:
        """Forget the deeds that have been undone."""
        step, end = game.position
        self._deeds = [deed for deed in self._deeds if deed.step <= step and deed.end <= end]

    def carry_over(self, old: Game, new: Game) -> None:
        """Keep the deeds across a reload, unless the story was played again and came out otherwise."""
        shift, is_same = new.position[1] - old.position[1], len(old.transcript) == len(new.transcript)
        self._deeds = self._deeds if is_same else []
        for deed in self._deeds:
            deed.step, deed.is_step, deed.start, deed.end = new.position[0], False, deed.start + shift, deed.end + shift

    def parts(self, game: Game, is_whole: bool) -> tuple[list[StoryPart], bool]:
        """All that is new and some of what came before, or the whole; and whether anything earlier was left out."""
        parts = [StoryPart(*part) for part in self._in_order(game)]
        parts += [StoryPart(f"unkept {place}", line, True) for place, line in enumerate(self.unkept[-_RECENT:])]
        shown = len(parts) if is_whole else sum(part.is_new for part in parts) + _RECENT
        return parts[-shown:], len(parts) > shown

    def news(self, game: Game) -> list[StoryPart]:
        """What the latest command told."""
        return [part for part in self.parts(game, False)[0] if part.is_new] if self._latest else []

    def _in_order(self, game: Game) -> Iterator[tuple[str, Any, bool]]:
        transcript = game.transcript
        first = at = game.position[1] - len(transcript)
        new_from = self._latest.start if self._latest else game.position[1]

        def lines(end: int) -> Iterator[tuple[str, Any, bool]]:
            return ((str(place), transcript[place - first], place >= new_from) for place in range(at, end))

        for deed in self._deeds:
            if deed.end < first:
                continue
            is_new = deed is self._latest
            yield from lines(deed.start)
            at = max(at, deed.start)
            yield from ((f"{deed.number}<{place}", told, is_new) for place, told in enumerate(deed.opening))
            yield from lines(deed.end)
            at = max(at, deed.end)
            yield from ((f"{deed.number}>{place}", told, is_new) for place, told in enumerate(deed.closing))
        yield from lines(game.position[1])
