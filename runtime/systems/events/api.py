"""The `Events` table."""

from typing import Annotated, Any

from ...kernel.api import Api, command, static
from ...schema.codec import Packed, pack
from ...schema.shapes import Amount, Function, Id, ref

EventName = Annotated[str, ref("event")]


class EventsApi(Api, table="Events", per_mod=True):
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
