"""The calls that lua_api/stage.lua makes for the `Game` table. Mods never see this table.

A `file` is the label of a file of Lua. Lua says which scene is running, since a replay rebuilds only Lua's stack.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ...errors import CallError, LimitError
from ...kernel.api import Api, command, declare, output, prompt, static
from ...kernel.output import Option, Say
from ...kernel.sim import Sim
from ...schema.shapes import Id, Name
from ...text import suggestion
from . import messages as say
from .api import StageApi, WalkOn
from .menus import ChoiceOption, Menus
from .variations import Mode, Variations

_DEEPEST_CALL = 100


class BackstageApi(Api, table="backstage"):
    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self._menus, self._variations = sim.system(Menus), sim.system(Variations)
        self._present, self._output = sim.persons.present, sim.output

    @static
    def refuse(self, call: str) -> None:
        raise CallError(say.ONLY_IN_SCENES(call=call))

    @static
    def refuse_key(self, call: str, key: str, allowed: Mapping[str, bool]) -> None:
        hint = suggestion(key, allowed)
        raise CallError(say.STRAY_KEY(call=call, key=key[:60], allowed=", ".join(sorted(allowed)), hint=hint))

    @declare("static", "skip")
    def pass_over_tags(self, call: str, kind: str) -> None:
        self.sim.reports.warn("wrong-value", say.NOT_TAGS(call=call, actual=f"a {kind}"))

    @output
    def say(self, id: Id, mood: Name | None, text: str) -> None:
        """`Game:Say` for a person and no tags, as most lines are."""
        speaker = self._present.get(id) or self.sim.persons.resolve(id)
        self._output.add(Say(speaker.name, mood, text, id), len(text))

    @output
    def walk_on(self, mod: str, person: WalkOn, mood: Name | None, text: str, tags: Any = None) -> None:
        with self.sim.context.scoped(mod=mod):
            self.sim.system(StageApi).add_walk_on(person, mood, text, tags)

    @static
    def scene_of(self, file: str) -> str | None:
        return self.sim.scenes.by_label.get(file)

    @static
    def original(self, file: str, name: str, mod: str) -> Any:
        """The scene that a replacement calls, if it is one that it replaces: else it would only ever call itself."""
        scenes = self.sim.scenes
        caller = scenes.by_label.get(file, "")
        if scenes.replaced.get(caller, caller) != scenes.resolve(name, mod):
            return None
        id = next((id for id in scenes.named(name, mod) if id != caller), None)
        return id and [id, scenes.sources[id].mod, scenes.sources[id].label, scenes.sources[id].text]

    @static
    def guests(self, file: str, ID: Id) -> tuple[str, list[str], list[str]]:
        """The menu's full name, and the ids and scenes of all that may be added to it."""
        scene = self.sim.scenes.by_label.get(file)
        menu = f"{scene.partition('/')[0] if scene else self.sim.context.mod}/{ID}"
        listed = self._menus.guests.listed(self._names_of(menu, file))
        return menu, [id for id, _ in listed], [scene for _, scene in listed]

    @prompt
    def offer(
        self,
        options: Sequence[ChoiceOption | str],
        file: str,
        gaps: Sequence[int],
        menu: str,
        guests: Sequence[str],
        actor: str,
    ) -> tuple[int, str] | None:
        """`guests` is an argument so that a replay can tell when another mod has changed the menu."""
        shown = self._menus.shown(options, self._named(file), set(gaps))
        texts = self._menus.guests.texts(self._names_of(menu, file), actor) if guests else {}
        shown += [Option(n, id, texts[id]) for n, id in enumerate(guests, len(options) + 1) if id in texts]
        return self._menus.offer(shown, len(options))

    @command
    def spend(self, file: str, id: str) -> None:
        self._menus.spend(self._named(file), id)

    @command
    def take_guest(self, id: str, actor: str) -> str:
        return self._menus.guests.take(id, actor)

    @command
    def vary(self, file: str, name: str, count: int, MODE: Mode = "cycle") -> int:
        return self._variations.next(self._named(file), name, count, MODE)

    @command
    def enter(self, scene: str, depth: int, is_visit: bool) -> None:
        if depth > _DEEPEST_CALL:
            raise LimitError(say.CALLS_TOO_DEEP(depth=_DEEPEST_CALL, scene=scene))
        if is_visit:
            self.sim.scenes.visit(scene)

    def _names_of(self, menu: str, file: str) -> list[str]:
        """A menu of a scene that replaces others goes by their mods' names too."""
        originals = self.sim.scenes.originals(self._named(file))
        return [menu, *(f"{id.partition('/')[0]}/{menu.partition('/')[2]}" for id in originals)]

    def _named(self, file: str) -> str:
        """A scene goes by its id, which `renamed` can follow."""
        return self.sim.scenes.by_label.get(file, file)


# An error names what the mod wrote, and not the call behind it.
for _name, _title in {"walkOn": "Say", "guests": "Choose", "offer": "Choose", "vary": "Vary", "enter": "Call"}.items():
    BackstageApi.declarations[_name].title = f"Game:{_title}"
