"""The `Game` table."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from typing import Annotated, Any

from msgspec import Meta

from ...errors import CallError
from ...kernel.api import Api, buffered, cached, command, declare, output, prompt, query
from ...kernel.clock import minutes_in
from ...kernel.output import NO_TAGS, Choice, End, Narrate, Say, Show
from ...kernel.saved_state import TEXT
from ...kernel.scenes import SceneName
from ...kernel.sim import Sim
from ...schema.codec import pack, whole
from ...schema.shapes import Amount, Id, Name, Record, Who
from . import messages as say
from .assets import Assets
from .menus import ChoiceOption, Menus
from .texts import game_text
from .variations import Mode, Variations


class Notification(Record, frozen=True, rename="pascal"):
    title: Name = ""
    text: str = ""
    target_kind: Id | None = None
    target: Id | None = None


class WalkOn(Record, frozen=True):
    """A speaker who is no person."""

    name: Name
    portrait: Id | None = None


class Ending(Record, frozen=True, rename="pascal"):
    title: Name = ""
    text: str = ""


Speaker = Annotated[Who | WalkOn, Meta(extra={"record": WalkOn})]


class StageApi(Api, table="Game", capitals=True, twin="stage", per_mod=True):
    """Scenes, the clock, and the calling mod's saved variables."""

    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self._assets, self._menus, self._variations = sim.system(Assets), sim.system(Menus), sim.system(Variations)
        self._output = sim.output
        self._shown = sim.state.map("shown", [TEXT], Any)

    @output
    def say(self, person: Speaker, mood: Name | None, text: str, tags: Any = None) -> None:
        """A line of dialogue. `{ name = "A gull" }` is a speaker who is no person. `tags` go to the page or host."""
        if isinstance(person, WalkOn):
            self.add_walk_on(person, mood, text, tags)
        else:
            speaker, read = self.sim.persons.resolve(person), self._assets.tags("Game:Say", tags)
            size = len(text) + (len(pack(tags)) if read else 0)
            self._output.add(Say(speaker.name, mood, text, speaker.id, read), size)

    def add_walk_on(self, speaker: WalkOn, mood: str | None, text: str, tags: Any) -> None:
        own = self._assets.tags("Game:Say", {"portrait": speaker.portrait} if speaker.portrait else {})
        merged = {**own, **self._assets.tags("Game:Say", tags)}
        self._output.add(Say(speaker.name, mood, text, None, merged or NO_TAGS), len(text) + len(pack(tags)))

    @output
    def narrate(self, text: str, tags: Any = None) -> None:
        """A line with no speaker."""
        if tags is None:
            self._output.add(Narrate(text), len(text))
        else:
            self._output.add(Narrate(text, self._assets.tags("Game:Narrate", tags)), len(text) + len(pack(tags)))

    @output
    def notify(self, notification: Notification) -> None:
        """A notification. With `TargetKind = "knowledge"` and a node as `Target`, it opens that node."""
        self._output.notify(notification.title, notification.text, notification.target_kind, notification.target)

    @command
    def show(self, tags: Any) -> None:
        """Set `background`, `music` or any other key until it is changed. `false` clears one."""
        changed = {}
        for key, value in self._assets.tags("Game:Show", tags).items():
            if value is False or value is None:
                if key in self._shown.data:
                    self._shown.drop(key)
                    changed[key] = False
            elif pack(value) != pack(self._shown.get(key)):
                self._shown.put(key, deepcopy(value))
                changed[key] = value
        if changed:
            self._output.add(Show(changed), len(pack(tags)))

    @query
    def shown(self) -> Any:
        """A table of all that `Game:Show` has set, with files named as `Mod/path`."""
        return pack(dict(sorted(self._shown.data.items())))

    @prompt
    def _choose(self, options: Sequence[ChoiceOption | str]) -> tuple[int, str] | None:
        """Wait for the player. Gives the place as written and the `ID` (else the text); nil if none is open.

        `false` and nil entries are left out. An `ID` beside the options names the menu, for storylets to add to.
        """
        return self._menus.offer(self._menus.shown(options), len(options))

    @prompt
    def _ask(self, prompt: str, default: Name | None = None) -> str:
        """Wait for a line of text. An empty answer gives the default."""
        self.sim.scenes.offer(Choice([], prompt, default), 0)
        return "waiting"  # lua_api/stage.lua does the waiting

    @command
    def end(self, ending: Ending | None = None) -> None:
        """End the scene and the game, which can then only be read, saved and undone."""
        ending = ending or Ending()
        self.sim.scenes.end_game()
        self._output.add(End(ending.title, ending.text), len(ending.title) + len(ending.text))

    @command
    def vary(self, texts: Sequence[str], mode: Mode = "cycle", id: Id | None = None) -> Any:
        """The next of the texts each time: `stop` stays on the last, and `shuffle` deals all before any repeats.

        In Lua, `MODE` and `ID` may stand beside the texts. With an `ID`, it keeps its place when they are edited.
        """
        name = id or "\0".join(texts)
        return texts[self._variations.next(self.sim.context.mod, name, len(texts), mode) - 1] if texts else None

    @query
    def visits(self, scene: SceneName | None = None) -> int:
        """How often the scene has begun; with no argument, this one, this time included."""
        if scene is None:  # in a scene, lua_api/stage.lua names it
            raise CallError(say.WHICH_SCENE)
        return self.sim.scenes.visits(self.sim.scenes.resolve(scene, self.sim.context.mod))

    @declare("query", "repeat")
    def _call(self, scene: SceneName, actor: Who = None) -> Any:
        """Play a scene here, choices and all, and give what it returns. Its `Actor` is this one's unless given."""
        sim = self.sim
        if sim.context.nesting:
            raise CallError(say.ONLY_IN_SCENES(call="Game:Call"))
        id = sim.scenes.resolve(scene, sim.context.mod)
        source, actor = sim.scenes.sources[id], actor and sim.persons.resolve(actor).id
        is_replacement = bool(sim.scenes.originals(id))
        return [id, source.mod, source.label, source.text, actor, is_replacement]  # for lua_api/stage.lua to run

    text = game_text

    @command
    def start(self, scene: SceneName, actor: Who = None) -> None:
        """Queue a scene to follow, named in full or by its last part."""
        sim = self.sim
        sim.scenes.queue(
            sim.scenes.resolve(scene, sim.context.mod), None if actor is None else sim.persons.resolve(actor).id
        )

    @command
    def wait(self, hours: Amount) -> None:
        """Move the clock. A part of a minute is carried to the next wait or action. Only a scene may."""
        clock = self.sim.clock
        if hours % 1:
            clock.check(minutes_in(hours))  # before the carry is changed
        clock.advance(clock.carry(hours) if hours % 1 else int(hours) * 60)

    @cached(lambda _: "day")  # midnight clears the cache
    def day(self) -> int:
        """The day, from 0, which is a Monday."""
        return self.sim.clock.day

    @query
    def hour(self) -> float:
        """The time of day: 8.5 at 08:30."""
        return whole(self.sim.clock.hour)

    @cached(lambda api, key, _=None: ("variable", api.sim.context.mod, key))
    def get(self, key: Id, default: Any = None) -> Any:
        """A copy of what `Game:Set` saved, else the default."""
        value = self.sim.variables.get(key)
        return default if value is None else value

    @buffered(get, lambda api, _: api.sim.variables.safe_numbers())
    def set(self, key: Id, value: Any) -> None:
        """Save a copy of plain data under a key of the calling mod. Nil removes it."""
        self.sim.variables.set(key, value)
