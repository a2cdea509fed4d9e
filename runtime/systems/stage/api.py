"""The `Game` table."""

from collections.abc import Sequence
from typing import Any

from ...kernel.api import Api, command, output, prompt, query
from ...kernel.clauses import Condition
from ...kernel.clock import minutes_in
from ...kernel.output import Choice, Narrate, Option, Say
from ...kernel.scenes import SceneName
from ...schema.codec import whole
from ...schema.shapes import Amount, Id, Name, Record, Who


class Notification(Record, frozen=True, rename="pascal"):
    title: Name = ""
    text: str = ""
    target_kind: Id | None = None
    target: Id | None = None


class ChoiceOption(Record, frozen=True, rename="upper"):
    text: str
    id: Id | None = None
    conditions: tuple[Condition, ...] = ()


class StageApi(Api, table="Game", capitals=True, twin="stage", per_mod=True):
    """Scenes, the clock, and the calling mod's saved variables."""

    @output
    def say(self, person: Who, mood: Name | None, text: str) -> None:
        """A line of dialogue."""
        speaker = self.sim.persons.resolve(person)
        self.sim.output.add(Say(speaker.name, mood, text, speaker.id), len(text))

    @output
    def narrate(self, text: str) -> None:
        """A line with no speaker."""
        self.sim.output.add(Narrate(text), len(text))

    @output
    def notify(self, notification: Notification) -> None:
        """A notification. With `TargetKind = "knowledge"` and a node as `Target`, it opens that node."""
        self.sim.output.notify(notification.title, notification.text, notification.target_kind, notification.target)

    @prompt
    def _choose(self, options: Sequence[ChoiceOption | str]) -> tuple[int, str] | None:
        """Wait for the player. Gives the place as written and the `ID` (else the text); nil if none is open."""
        player, shown = self.sim.persons.everyone[0], []
        for n, option in enumerate(options, 1):
            if isinstance(option, str):
                shown.append(Option(n, option, option))
                continue
            why, hidden = self.sim.clauses.judge(
                () if self.sim.context.replaying else option.conditions, player, hiding=True
            )
            if not hidden:
                shown.append(Option(n, option.id or option.text, option.text, why))
        self.sim.scenes.offer(Choice(shown), len(options))
        # lua_api/stage.lua does the waiting. From here it only learns whether any option is open.
        return next(((option.n, option.id) for option in shown if option.why is None), None)

    @command
    def start(self, scene: SceneName, actor: Who = None) -> None:
        """Queue a scene to follow, named in full or by its last part."""
        sim = self.sim
        sim.scenes.queue(
            sim.scenes.resolve(scene, sim.context.mod), None if actor is None else sim.persons.resolve(actor).id
        )

    @command
    def wait(self, hours: Amount) -> None:
        """Move the clock, to the nearest minute. Only a scene may."""
        self.sim.clock.advance(minutes_in(hours))

    @query
    def day(self) -> int:
        """The day, from 0, which is a Monday."""
        return self.sim.clock.day

    @query
    def hour(self) -> float:
        """The time of day: 8.5 at 08:30."""
        return whole(self.sim.clock.hour)

    @command
    def set(self, key: Id, value: Any) -> None:
        """Save a copy of plain data under a key of the calling mod. Nil removes it."""
        self.sim.variables.set(key, value)

    @query
    def get(self, key: Id, default: Any = None) -> Any:
        """A copy of what `Game:Set` saved, else the default."""
        value = self.sim.variables.get(key)
        return default if value is None else value
