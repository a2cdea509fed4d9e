"""One use of a verb: mods' rules around the deed itself."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal, get_args

from ...kernel.hooks import Hook
from ...kernel.persons import Person
from ...schema.shapes import Function
from . import messages as say
from .things import Thing
from .world import World

Verb = Literal["look", "go", "examine", "search", "open", "close", "lock", "unlock", "take", "drop"]
Stage = Literal["before", "instead", "after"]
Deed = Callable[[], str | None]
_NEEDS_LIGHT = ("examine", "search")


def _topic(stage: Stage, verb: Verb, target: str | None) -> str:
    return f"{stage} {verb} {target}" if target else f"{stage} {verb}"


class Turns:
    """Runs mods' rules around a verb. A deed, like each method here, gives None if it was done, or else why not."""

    def __init__(self, world: World) -> None:
        self._world, self._sim = world, world.sim
        self._sim.events.declared["turnEnded"] = "verb, id, personId"

    def add_rule(self, stage: Stage, mod: str, verb: Verb, target: str | None, rule: Function) -> None:
        self._sim.hooks.add(_topic(stage, verb, target), mod, rule)

    def has_rules(self, verb: Verb, target: str) -> bool:
        return any(self._sim.hooks.has(_topic(stage, verb, target)) for stage in get_args(Stage))

    def on_thing(self, verb: Verb, thing: Thing, person: Person, deed: Deed) -> str | None:
        def obstacle() -> str | None:
            scope = self._world.scope(person)
            if thing not in scope:
                return say.OUT_OF_SCOPE
            return say.TOO_DARK if verb in _NEEDS_LIGHT and not scope.is_lit else None

        why = obstacle()
        if why is not say.OUT_OF_SCOPE:
            why = self.attempt(verb, thing.id, person, deed, obstacle)
        return self.end(verb, thing.id, person, why)

    def attempt(
        self,
        verb: Verb,
        target: str | None,
        person: Person,
        deed: Deed,
        obstacle: Deed = lambda: None,
        alias: str | None = None,
    ) -> str | None:
        """`obstacle` is asked after the `before` rules, which may have changed its answer. Rules may name `alias`."""
        hooks, attempts = self._sim.hooks, self._world.attempts
        key = person.index, verb, target or ""
        attempts.put(key, times := attempts.get(key, 0) + 1)
        args, names = (target, person.id, times), {None, target, alias}
        for rule in self._rules("before", verb, names):
            hooks.run(rule, args)
        if why := obstacle():
            return why
        if any(hooks.run(rule, args) is not False for rule in self._rules("instead", verb, names)):
            return say.INSTEAD
        if why := deed():
            return why
        self._sim.events.settle()  # here, or a rule that fails would take the deed's events with it
        for rule in self._rules("after", verb, names):
            hooks.run(rule, args)
        return None

    def end(self, verb: Verb, target: str | None, person: Person, why: str | None) -> str | None:
        self._sim.journal.check_open()
        self._sim.events.emit("turnEnded", verb, target, person.id)
        return why

    def _rules(self, stage: Stage, verb: Verb, names: set[str | None]) -> list[Hook]:
        hooks = self._sim.hooks
        topics = filter(hooks.has, [_topic(stage, verb, name) for name in names])
        return sorted([rule for topic in topics for rule in hooks.of(topic)], key=attrgetter("serial"))
