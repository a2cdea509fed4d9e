"""The mods that are being explored, as far as reading them tells."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel.definitions import SCRATCH, Source
from ...lua.introspection import Site
from ...syntax import ANYTHING, LuaFile, arguments_of
from ..check.scopes import globals_of
from ..coverage import played_sources
from ..mentions import mentions_in_definitions
from .clues import Clues
from .pilot import Step

# With these globals, and the game's tables, a scene can learn nothing that `explore` does not see it learn.
_PLAIN_GLOBALS = "Actor Player assert error ipairs math next pairs print select string table tonumber tostring type"
_UNSEEN_STATE = {"ONCE", "Call", "randomseed"}
_PLAIN_ACTOR = re.compile(r"Actor:|:\w+\((?:[^()]*, *)?Actor *[,)]")


class Subject:
    """Answers questions about the explored mods from their text.

    `files` is the Lua whose lines are wanted. `scenes` are those reported on: the `named` one, or all of them.
    """

    def __init__(self, game: Game, scene: str | None, file: str | None) -> None:
        mods = Inspector(game).mods
        self._sim, self._tables, self._file = mods.sim, mods.tables, file
        scenes, sources = self._sim.scenes, self._sim.definitions.sources
        self.named = game.source_of(file) if file else scenes.sources[scenes.resolve(scene, SCRATCH)] if scene else None
        self.files = {source.label: source for source in (*filter(None, [self.named]), *played_sources(mods))}
        self._own_scenes = [each for each in self.files.values() if each is self.named or each.label in scenes.by_label]
        self.scenes = [self.named] if self.named else self._own_scenes
        self._code = [each for part in sources if part != "Tests" for each in sources[part]]
        self._lua = {each.label: each for each in self._code if each.label.endswith(".lua")} | self.files
        self._text = "\n".join(f"{each.name}\n{each.text}" for each in mods.own_sources(*sources))
        self.clues, self._mentions = cache(self._clues), cache(self._is_mentioned)
        self.is_ever_set = cache(self._is_ever_set)
        self._started = self._find_started()

    def is_started(self, scene: str) -> bool:
        """Whether something in the game starts the scene, so that it may count on what came before."""
        return scene in self._started

    def is_own(self, move: Step) -> bool:
        """Whether the explored mods name what the move is about, or else the table that it belongs to."""
        about = move.args[0] if move.args else move.name.partition(".")[0].title()
        return move.name == "begin" or not isinstance(about, str) or self._mentions(about.rpartition("/")[2])

    def entries(self, scene: Source) -> list[Step]:
        """Ways to run the scene: with the stand-in and, if it has to do with its Actor, with each whom it names."""
        entry = Step("run", (f"{scene.mod}/{scene.name}",)) if scene.name else Step("run_file", (self._file,))
        people = self._sim.persons.listed() if "Actor" in scene.text else ()
        named = (person for person in people if f'"{person.id}"' in scene.text or f'"{person.name}"' in scene.text)
        return [entry, *(entry._replace(args=(*entry.args, person.id)) for person in named)]

    @cached_property
    def loose_entries(self) -> list[Step]:
        """The ways to run the scenes that nothing starts."""
        return [step for scene in self._own_scenes for step in self.entries(scene) if not self.is_started(step.args[0])]

    @cached_property
    def largest_number(self) -> int:
        """The largest number of up to three digits that the mods write."""
        return max(map(int, re.findall(r"(?<![\w.])\d{1,3}\b", self._text)), default=0)

    @cached_property
    def days(self) -> set[float]:
        """The numbers in the files that listen for a new day."""
        listening = (label for label, source in self.files.items() if "dayStarted" in source.text)
        return set().union(*(self.clues(label).numbers for label in listening))

    def clues_at(self, sites: Iterable[Site]) -> list[tuple[Clues, int]]:
        return [(self.clues(label), line) for label, line in sites if label in self._lua]

    def is_self_contained(self, scene: Source) -> bool:
        """Whether all that steers the scene comes through calls, and none from Lua's memory or from who Actor is."""
        clues, plain = self.clues(scene.label), {*_PLAIN_GLOBALS.split(), *self._tables}
        read, assigned = globals_of(clues.file)  # one that it sets may be its mod's until then
        return (
            read.keys() <= plain
            and not assigned
            and _UNSEEN_STATE.isdisjoint(clues.names)
            and clues.names["Actor"] <= len(_PLAIN_ACTOR.findall(scene.text))
        )

    def _is_mentioned(self, id: str) -> bool:
        return id in self._text and re.search(rf"(?<!\w){re.escape(id)}(?!\w)", self._text) is not None

    def _clues(self, label: str) -> Clues:
        return Clues(self._lua[label])

    def _is_ever_set(self, variable: str) -> bool:
        return any(re.fullmatch(key, variable, re.DOTALL) for key in self._keys_set)

    @cached_property
    def _keys_set(self) -> set[str]:
        mods = {source.mod for source in self.files.values()}
        return {key for source in self._lua.values() if source.mod in mods for key in _first_arguments(source, "Set")}

    def _find_started(self) -> set[str]:
        sim, starters = self._sim, defaultdict[str, set[str]](set)
        for source in self._lua.values():
            for pattern in _first_arguments(source, "Start|Call"):
                for id in self._scenes_meant(pattern, source):
                    starters[id].add(source.label)
        for name in self._defined_starts():
            for id in self._scenes_meant(re.escape(name), None):
                starters[id].add("")
        labels, ids = sim.scenes.by_label, sim.scenes.sources
        follows = defaultdict[str | None, list[str]](list)  # by scene; under None, what other code starts
        for id, callers in starters.items():
            for label in callers:
                follows[labels.get(label)].append(id)
        started, entered = set[str](), set[str | None]()
        # Of scenes that only start each other, the first is taken to be the way in.
        for root in (None, *sorted(ids, key=starters.__contains__)):
            waiting = [] if root in started else [root]
            entered.update(waiting)
            for each in waiting:
                waiting += (more := set(follows[each]) - started - entered)
                started |= more
        return started

    def _scenes_meant(self, pattern: str, caller: Source | None) -> Iterator[str]:
        names = self._sim.registry.ids["scene"]
        assert isinstance(names, dict)
        if pattern == ANYTHING:  # any whose name is written out in the caller's mod
            texts = [each.text for each in self._code if caller and each.mod == caller.mod]
            meant: Iterable[str] = {word for text in texts for word in re.findall(r"""["']([^"'\n]+)["']""", text)}
        else:
            meant = filter(re.compile(pattern).fullmatch, names) if ANYTHING in pattern else [pattern.replace("\\", "")]
        for name in meant:
            found = names.get(name, ())
            for id in [id for id in found if caller and id.startswith(f"{caller.mod}/")] or found:
                yield self._sim.scenes.resolve(id, SCRATCH)

    def _defined_starts(self) -> Iterator[str]:
        yield from filter(None, [self._sim.definitions.game.start])
        yield from (mention.id for _, mention in mentions_in_definitions(self._sim) if mention.kind == "scene")


def _first_arguments(source: Source, methods: str) -> Iterator[str]:
    """A pattern for the first argument of each call of these methods."""
    file = LuaFile(source)
    for name in file.nodes_at(rf"(?<=[:.])(?:{methods})\b".encode()):
        call = name.parent and name.parent.parent
        is_called = call and call.type == "function_call" and name.parent and name.parent.type.startswith("method")
        arguments = arguments_of(call) if call and is_called else []
        yield file.pattern(arguments[0]) if arguments else ANYTHING
