"""Which options a choice shows."""

from collections.abc import Collection, Sequence

from ...kernel.clauses import Condition
from ...kernel.output import Choice, Option
from ...kernel.saved_state import TEXT
from ...kernel.sim import Sim
from ...schema.shapes import Id, Record
from ...schema.validation import composed


class ChoiceOption(Record, frozen=True, rename="upper"):
    """With `ONCE`, it is hidden once it has been chosen in this game."""

    text: str
    id: Id | None = None
    conditions: tuple[Condition, ...] = ()
    once: bool = False


class Guests:
    """The options that another system adds to a named menu. Each plays a scene. This base class adds none."""

    def listed(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """The id and the scene of all that could be added to the menu with these `Mod/name`s, open or not."""
        return []

    def texts(self, names: Sequence[str], actor: str) -> dict[str, str]:
        """The text of those to show now, by id."""
        return {}

    def take(self, id: str, actor: str) -> str:
        """Note that one was chosen, and give the `Actor` of its scene."""
        return actor


class Menus:
    """Offers choices, and keeps the `ONCE` options that have been chosen, by scene and id."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self._chosen = sim.state.map("chosenOnce", ["scenes", TEXT], bool)
        self.guests = Guests()

    def shown(self, options: Sequence[ChoiceOption | str], scene: str = "", gaps: Collection[int] = ()) -> list[Option]:
        """`gaps` are the places at which the scene wrote `false` or nil."""
        sim, shown = self._sim, []
        player, is_judged = sim.persons.everyone[0], not sim.context.replaying
        for n, option in enumerate(options, 1):
            if isinstance(option, str):
                if n not in gaps:
                    shown.append(Option(n, option, option))
                continue
            id = option.id or option.text
            if option.once and is_judged and (scene, composed(id)) in self._chosen.data:
                continue
            why, hidden = sim.clauses.judge(option.conditions if is_judged else (), player, hiding=True)
            if not hidden:
                shown.append(Option(n, id, option.text, why))
        return shown

    def offer(self, shown: list[Option], written: int) -> tuple[int, str] | None:
        """Gives the first open option. From that, lua_api/stage.lua only learns that it is to wait."""
        self._sim.scenes.offer(Choice(shown), written)
        return next(((option.n, option.id) for option in shown if option.why is None), None)

    def spend(self, scene: str, id: str) -> None:
        self._chosen.put((scene, composed(id)), True)
