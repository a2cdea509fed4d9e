"""Which facts the `World` table and the WORLD condition ask about."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from ...kernel.facts import Fact
from ...kernel.persons import Person
from ...schema.shapes import HasId, Who
from ...systems.world.clauses import WorldCondition
from ...systems.world.facts import FLAGS, LIDS
from ...systems.world.world import World
from ..given import Facts
from .sides import MOST_LISTED, Clues, Question, Questions, Side, options


class WorldQuestions:
    def __init__(self, world: World, facts: Facts, id_of: Callable[[Who], str]) -> None:
        self._world, self._things, self._facts, self._id = world, world.things, facts, id_of
        verbs = ("examine", "search", "open", "close", "take", "drop", "lock", "unlock")
        calls: dict[str, Callable[..., Questions]] = {
            **{kind: partial(self._flag, kind) for kind in FLAGS},
            **{verb: partial(self._verb, verb) for verb in verbs},
            "known": self._known,
            "confirmed": lambda id: self._flag("established", id, None),
            "suppose": partial(self._flag, "aware", guess=True),
            "establish": partial(self._flag, "established", guess=True),
            "familiarize": partial(self._flag, "familiar", guess=True),
            "retract": self._flags,
            "kstate": self._flags,
            "journal": self._journal,
            "locate": self._place,
            "get": lambda thing: [*self._place(thing), *self._lid(thing)],
            "look": lambda who: self._place(self._id(who)),
            "scope": lambda who: self._place(self._id(who)),
            "room": lambda who: self._place(self._id(who)),
            "go": self._go,
        }
        self.calls = {f"World:{name}": questions for name, questions in calls.items()}

    def of_condition(self, condition: WorldCondition, person: Person) -> Iterator[Question]:
        if condition.known:
            yield from self._known(condition.known, person)
        for kind in FLAGS:
            if id := getattr(condition, kind, None):
                yield from self._flag(kind, id, person)
        if condition.carries:
            yield from self._within(condition.carries, person.id)
        if condition.at in self._things.rooms:
            yield from self._within(person.id, condition.at)

    def _known_thing(self, thing: HasId | str) -> str | None:
        """Its id, unless there is no such thing."""
        id = thing if isinstance(thing, str) else thing.id
        return id if self._things.find(id) else None

    def _flag(self, kind: str, thing: HasId | str, who: Who, guess: bool = False) -> Questions:
        found = self._things.find(self._known_thing(thing) or "")
        if found is None or FLAGS[kind][1] not in ("thing", found.kind):
            return ()
        fact = Fact(kind, found.id, self._id(who))

        def sides(clues: Clues) -> list[Side]:
            on = not self._facts.get(fact)
            implied = ("seen", "familiar") if on and kind == "examined" else ()
            along = [fact._replace(kind=kind) for kind in implied]
            return [Side({fact: on, **{each: on for each in along if each not in clues.settled}}, guess)]

        return [Question(fact, guess, sides)]

    def _known(self, thing: HasId | str, who: Who) -> Questions:
        if (id := self._known_thing(thing)) is None:
            return ()
        familiar, seen = (Fact(kind, id, self._id(who)) for kind in ("familiar", "seen"))

        def sides(clues: Clues) -> list[Side]:
            if self._facts.get(familiar) or self._facts.get(seen):
                return [Side({familiar: False, seen: False})]
            return [Side({seen if familiar in clues.settled else familiar: True})]

        return [Question(familiar, "known", sides), Question(seen, "known", lambda _: ())]

    def _flags(self, thing: HasId | str, who: Who) -> Iterator[Question]:
        for kind in FLAGS:
            yield from self._flag(kind, thing, who, guess=True)

    def _journal(self, who: Who) -> Iterator[Question]:
        for id, thing in islice(self._things.defined.items(), MOST_LISTED):
            kind = {"supposition": "aware", "fact": "established"}.get(thing.kind, "familiar")
            yield from self._flag(kind, id, who, guess=True)

    def _place(self, thing: HasId | str) -> Questions:
        if (id := self._known_thing(thing)) is None:
            return ()
        fact = Fact("place", id)

        def sides(clues: Clues) -> list[Side]:
            def holders(words: Iterable[object]) -> list[str]:
                return sorted(word for word in words if isinstance(word, str) and self._can_hold(word, id))

            named = holders(value for _, value in clues.compared)
            others = [*holders([*clues.words, "player"]), *islice(self._things.rooms, MOST_LISTED)]
            now = self._facts.get(fact)
            if now in named:
                named += [room for room in self._things.rooms if room not in named][:1]
            return options(fact, now, named, others)

        return [Question(fact, None, sides)]

    def _can_hold(self, holder: str, id: str) -> bool:
        if (found := self._things.find(holder)) is None or holder == id:
            return holder in self._things.rooms
        if id in self._world.sim.persons.present:
            return found.kind in ("container", "supporter") and not found.portable
        return found.kind in ("container", "supporter", "person")

    def beside(self, person: str, other: str) -> Questions:
        room = self._world.places.room_of(other)
        return self._within(person, room) if room else ()

    def _within(self, id: str, holder: str) -> Questions:
        if self._known_thing(id) is None:
            return ()
        fact, places = Fact("place", id), self._world.places

        def sides(_: Clues) -> list[Side]:
            if places.room_of(id) != holder and not places.holds(holder, id):
                return [Side({fact: holder})]
            return [Side({fact: next((room for room in self._things.rooms if room != holder), None)})]

        return [Question(fact, holder, sides)]

    def _lid(self, thing: HasId | str) -> Questions:
        found = self._things.find(self._known_thing(thing) or "")
        if found is None or not (found.openable or found.key):
            return ()
        fact = Fact("lid", found.id)
        states = [state for state in LIDS if state != "locked" or found.key or found.locked]
        return [Question(fact, True, lambda _: options(fact, self._facts.get(fact), states))]

    def _verb(self, verb: str, thing: HasId | str, *rest: Who) -> Iterator[Question]:
        """`rest` is the key, if the verb takes one, and then the person."""
        if (id := self._known_thing(thing)) is None:
            return
        person, places = self._id(rest[-1]), self._world.places
        if verb == "drop":
            yield from self._within(id, person)
        elif not places.holds(person, id):
            yield from self._within(person, room) if (room := places.room_of(id)) else self._place(id)
            for outer, is_part in list(places.around(id)):
                yield from () if is_part else self._lid(outer.id)
        if verb == "take":
            yield from self._place(id)
        elif verb not in ("examine", "drop"):
            yield from self._lid(id)
        if isinstance(key := rest[0], str) and len(rest) > 1:
            yield from self._within(key, person)
        yield self._attempts(verb, id, person)

    def _go(self, way: str, who: Who) -> Iterator[Question]:
        person = self._id(who)
        if way in self._things.rooms:
            yield self._attempts("go", way, person)
        else:
            yield from self._place(person)

    def _attempts(self, verb: str, target: str, person: str) -> Question:
        """Rules are told how often it has been tried."""
        fact = Fact("attempts", f"{verb}:{target}", person)
        topics = [f"{stage} {verb}{end}" for stage in ("before", "instead", "after") for end in ("", f" {target}")]
        counts = (1, 2, 3, 4, 9) if any(map(self._world.sim.hooks.has, topics)) else ()
        return Question(fact, True, lambda _: options(fact, self._facts.get(fact), (), counts))
