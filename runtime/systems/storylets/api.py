"""The `Storylets` table."""

from __future__ import annotations

import builtins

from msgspec import Struct

from ...errors import CallError
from ...kernel.api import Api, command, query
from ...kernel.sim import Sim
from ...schema.messages import IN_CALL
from ...text import suggestion
from . import messages as say
from .definitions import Occasion, StoryletId, malformed
from .occasions import unknown_in
from .storylets import Storylets


class StoryletInfo(Struct, frozen=True):
    """`why` is nil if it is open. `count` is how often it has come up in this game."""

    id: str
    mod: str
    on: tuple[str, ...]
    count: int
    why: str | None


class StoryletsApi(Api, table="Storylets"):
    """Scenes that start themselves."""

    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self._storylets = sim.system(Storylets)

    @query
    def open(self, on: Occasion) -> builtins.list[str]:
        """The ids of those that are open for an occasion such as `"pool:gossip"`, in load order."""
        return [storylet.id for storylet in self._storylets.open(self._checked("Storylets:open", on))]

    @command
    def draw(self, on: Occasion) -> str | None:
        """Queue the scene of at most one open storylet. Gives its id, or nil."""
        self.sim.journal.check_open()
        return self.sim.atomic(self._storylets.draw, self._checked("Storylets:draw", on))

    @query
    def why(self, id: StoryletId) -> str | None:
        """Nil if it is open, else the first reason why not."""
        return self._storylets.why(id)

    @query
    def list(self) -> builtins.list[StoryletInfo]:
        """Every storylet, in load order."""
        storylets, table = self._storylets, self._storylets.table
        return [
            StoryletInfo(id, table.mod_of(id), table.items[id].occasions, count, storylets.why(id))
            for id, count in storylets.counts().items()
        ]

    def _checked(self, call: str, on: str) -> str:
        """An empty pool is no mistake, as other mods may fill it, unless its name is nearly that of another."""
        known = self._storylets.by_occasion
        if on not in known:
            if why := malformed(on):
                raise CallError(IN_CALL(call=call, message=why))
            if self.sim.reports.is_new(("occasion", on)):
                pools = (each.removeprefix("pool:") for each in known if each.startswith("pool:"))
                hint = on.startswith("pool:") and suggestion(on.removeprefix("pool:"), pools)
                if why := say.NOBODY_WAITS(on=on, hint=hint) if hint else unknown_in(self.sim, on):
                    self.sim.reports.warn("unknown-id", why)
        return on
