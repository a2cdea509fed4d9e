"""What the command line and the protocols ask of a game that is no part of a host's API."""

from collections.abc import Collection, Sequence
from typing import Any

from ..kernel.api import Api, Declaration
from ..kernel.definitions import SCRATCH
from ..kernel.persons import Person
from ..schema.shapes import Who
from ..systems.people.stats import Stat
from ..systems.relations.relations import Relations
from ..systems.stage.opening import Opening
from ..systems.world import views
from ..systems.world.world import World
from .director import Step
from .game import Game


class Lookups:
    """A few read-only questions, whose answers are in the source language."""

    def __init__(self, game: Game) -> None:
        self._engine, self._sim, self._director = game._engine, game._sim, game._director

    @property
    def tables(self) -> Sequence[Api]:
        return self._engine.tables

    @property
    def last(self) -> Step:
        """The same object until the next step, unlike a translated `game.last`."""
        return self._director.last

    def ids(self, kind: str) -> Collection[str]:
        return self._sim.registry.ids[kind]

    def person(self, who: Who) -> Person:
        """Raises if there is no such person."""
        return self._sim.persons.resolve(who)

    def checked(self, declaration: Declaration, name: str, value: Any) -> Any:
        """An argument, read as that function of the API would read it."""
        return declaration.checked(self._sim, name, value)

    def has_opened_with(self, scene: str | None) -> bool:
        """Whether this new game has begun with a scene of its own: this one, if one is named."""
        first = self._sim.system(Opening).scene
        return first is not None and (scene is None or self._sim.scenes.resolve(scene, SCRATCH) == first)

    def entry(self, thing: str, who: Who) -> views.JournalEntry:
        """What the person makes of the thing, even if that is nothing."""
        world = self._sim.system(World)
        return views.entry(world, world.things.need(thing), self.person(who))

    def relations(self) -> list[tuple[Stat, Person, Person, float]]:
        """Every value that is not the default: the relation, who holds it, and toward whom."""
        held = self._sim.system(Relations)
        return [
            (stat, holder, other, value)
            for stat in held.declared.values()
            for holder in self._sim.persons.listed()
            for other, value in held.held_by(stat.id, holder)
        ]
