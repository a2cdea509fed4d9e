"""The `Game` and `Events` tables."""

from collections.abc import Sequence
from typing import Annotated, Any

from .clauses import Condition
from .clock import minutes_in
from .declare import Api, command, query, static
from .output import Choice, Narrate, Option, Say
from .plain import Packed, pack, whole
from .scenes import SceneName
from .shapes import Amount, Function, Id, Name, Record, Who, ref
from .sim import Sim

EventName = Annotated[str, ref("event")]


class Notification(Record, frozen=True, rename="pascal"):
    title: Name = ""
    text: str = ""
    target_kind: Id | None = None
    target: Id | None = None


class ChoiceOption(Record, frozen=True, rename="upper"):
    text: str
    id: Id | None = None
    conditions: tuple[Condition, ...] = ()


class StageApi(Api, table="Game", capitals=True):
    """Scenes, the clock, and the calling mod's saved variables."""

    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self.offered = Choice([])

    @command
    def say(self, person: Who, mood: Name | None, text: str) -> None:
        """A line of dialogue."""
        speaker = self.sim.roll.resolve(person)
        self.sim.output.add(Say(speaker.name, mood, text, speaker.id), len(text))

    @command
    def narrate(self, text: str) -> None:
        """A line with no speaker."""
        self.sim.output.add(Narrate(text), len(text))

    @command
    def notify(self, notification: Notification) -> None:
        """A notification. With `TargetKind = "knowledge"` and a node as `Target`, it opens that node."""
        self.sim.output.notify(notification.title, notification.text, notification.target_kind, notification.target)

    @query
    def _choose(self, options: Sequence[ChoiceOption | str]) -> tuple[int, str] | None:
        """Wait for the player. Gives the place as written and the `ID` (else the text); nil if none is open."""
        player, shown = self.sim.roll.everyone[0], []
        for n, option in enumerate(options, 1):
            if isinstance(option, str):
                shown.append(Option(n, option, option))
                continue
            why, hidden = self.sim.clauses.judge(option.conditions, player, hiding=True)
            if not hidden:
                shown.append(Option(n, option.id or option.text, option.text, why))
        self.offered = Choice(shown)
        # lua_api/scheduler.lua does the waiting. From here it only learns whether any option is open.
        return next(((option.n, option.id) for option in shown if option.why is None), None)

    @command
    def start(self, scene: SceneName, actor: Who = None) -> None:
        """Queue a scene to follow, named in full or by its last part."""
        sim = self.sim
        sim.scenes.queue(sim.scenes.resolve(scene, sim.mod), None if actor is None else sim.roll.resolve(actor).id)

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


class EventsApi(Api, table="Events"):
    """Handlers, events and saved timers."""

    @static
    def on(self, mod: Id, name: EventName, handler: Function) -> None:
        """Call the handler at each such event. `mod` is a label for `off`. Register in `Scripts/` to make it last."""
        self.sim.hooks.add(name, mod, handler)

    @static
    def off(self, mod: Id, name: Id | None = None, handler: Function | None = None) -> None:
        """Remove one handler, all of that label's for the event, or all of that label's."""
        self.sim.hooks.remove(name, mod, handler)

    @command
    def emit(self, name: Id, *args: Any) -> None:
        """Raise an event. Each handler gets its own copy of the arguments, which are plain data or people."""
        self.sim.journal.check_open()
        self.sim.events.emit(name, *(arg if type(arg) in (str, Packed) else pack(arg) for arg in args))

    @command
    def after(self, hours: Amount, name: Id, *args: Any) -> int:
        """Raise the event once, a minute or more from now. Gives the timer's id."""
        return self.sim.timers.set(hours, name, args, repeats=False)

    @command
    def every(self, hours: Amount, name: Id, *args: Any) -> int:
        """Raise the event again and again. Gives the timer's id."""
        return self.sim.timers.set(hours, name, args, repeats=True)

    @command
    def cancel(self, id: int | None) -> bool:
        """Stop a timer. False if it is not pending."""
        return id is not None and self.sim.timers.cancel(id)
