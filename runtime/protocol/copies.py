"""The copies of a game, each with the day, job and place that tell it from the others."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from ..errors import TutelageError
from ..game.game import Game
from ..saving.slots import SaveSlot, SaveSlots
from .wording import in_source

_OPENED_AT_ONCE = 5


class Summary(Struct, frozen=True):
    """Where a game stands. `minutes` is None for a copy that cannot be opened."""

    minutes: int | None = None
    job: str | None = None
    place: str | None = None

    @classmethod
    def of(cls, game: Game) -> "Summary":
        career, room = game.views.career(), game.world.room()
        return cls(
            game.views.minutes(),
            str(in_source(career.rank_name)) if career else None,
            str(in_source(room.name)) if room else None,
        )


class Copies:
    """Finding a copy's summary takes opening it, so the summaries are cached in a file among the copies."""

    def __init__(self, save: Path) -> None:
        self.slots = SaveSlots(save)
        self._cache = self.slots.folder / ".summaries"
        self._summaries: dict[str, Summary] = {}
        with suppress(OSError, ValueError):
            self._summaries = msgspec.json.decode(self._cache.read_bytes(), type=dict[str, Summary])

    def add(self, name: str, game: Game, is_chosen: bool = False) -> str:
        """Gives the name that the copy is kept under."""
        name, slots = self.slots.add(name, game.dumps(), is_chosen), self.slots.listed()
        self._summaries |= {_key(slot): Summary.of(game) for slot in slots if slot.name == name}
        known = {key: self._summaries.get(key) for key in map(_key, slots)}
        with suppress(OSError):
            self._cache.write_bytes(
                msgspec.json.encode({k: s for k, s in known.items() if s and s.minutes is not None})
            )
        return name

    def listed(self, game: Game) -> list[tuple[SaveSlot, Summary | None]]:
        """Newest first. Only a few unknown copies are opened in one call; the others have no summary yet."""
        slots = self.slots.listed()
        for slot in [slot for slot in slots if _key(slot) not in self._summaries][:_OPENED_AT_ONCE]:
            try:
                self._summaries[_key(slot)] = Summary.of(game.replaced(slot.path))
            except TutelageError:
                self._summaries[_key(slot)] = Summary()
        return [(slot, self._summaries.get(_key(slot))) for slot in slots]


def _key(slot: SaveSlot) -> str:
    return f"{slot.time} {slot.name}"
