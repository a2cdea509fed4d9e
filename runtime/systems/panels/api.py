"""The `Panels` table."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Struct

from ...errors import Problem, ScriptError, Severity
from ...kernel.api import Api, query, static
from ...kernel.core import ModFunction
from ...kernel.extensions import extend
from ...kernel.sim import Sim
from ...schema import messages as values
from ...schema.shapes import Function, Id, Name, Record, Who, ref, shape_of
from ...schema.validation import Validator, shown
from ..actions.actions import ActionId
from . import messages as say

PanelId = Annotated[str, ref("panel")]


class PanelInfo(Struct, frozen=True):
    id: str
    name: str
    mod: str


class PanelRow(Record, frozen=True):
    """A row of a panel. `value` is text or a number. `action` is an action's id, and shows as its button."""

    title: str | None = None
    text: str | None = None
    value: Any = None
    action: ActionId | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.value, str | int | float | None):
            raise ValueError(values.MUST_BE(what="'value'", expected=say.TEXT_OR_NUMBER, actual=shown(self.value)))


Rows = list[PanelRow]
Panels = list[PanelInfo]


class PanelsApi(Api, table="Panels"):
    """Screens that mods add."""

    def __init__(self, sim: Sim) -> None:
        super().__init__(sim)
        self._panels: dict[str, PanelInfo] = {}
        self._functions: dict[str, Function] = {}
        sim.registry.ids["panel"] = self._panels

    @static
    def define(self, mod: Id, id: Id, name: Name, rows: Function) -> None:
        """In `Scripts/`: add a screen. `rows(who)` gives a list of `PanelRow`, and may only read the game."""
        if extend(self.sim, self._functions, id, rows, say.PANEL):
            self._panels[id] = PanelInfo(id, name, rows.mod if isinstance(rows, ModFunction) else mod)

    @query
    def get(self, id: PanelId, person: Who = None) -> Rows:
        """The panel's rows as they stand now."""
        sim = self.sim
        sim.registry.require("panel", id)
        with sim.journal.locked(say.ONLY_READS):
            try:
                given = next(iter(sim.results(self._functions[id], (sim.persons.resolve(person),))), None)
            except ScriptError as error:
                if error.problem.line is None and isinstance(self._functions[id], ModFunction):
                    raise type(error)(self._problem(id, "error", error.problem.code, error.problem.message)) from None
                raise
        reading = Validator(say.ROWS_OF(id=id), {}, in_call=True)
        rows = reading.read([] if given is None else given, shape_of(Sequence[PanelRow]))
        for fault in reading.faults:
            problem = self._problem(id, fault.severity, fault.code, fault.message)
            if fault.severity == "error":
                raise ScriptError(problem)
            self._warn(problem)
        for mention in reading.mentions:
            if mention.id not in sim.registry.ids["action"]:
                self._warn(self._problem(id, "warning", "unknown-id", sim.registry.unknown("action", mention.id)))
        return [*rows]

    @static
    def list(self) -> Panels:
        """Every panel, in the order that they were defined."""
        return [*self._panels.values()]

    def _problem(self, id: str, severity: Severity, code: str, message: str) -> Problem:
        function = self._functions[id]
        place = function.place if isinstance(function, ModFunction) else None
        return self.sim.definitions.problem_at(place, severity, code, message)

    def _warn(self, problem: Problem) -> None:
        if self.sim.reports.is_new(problem):
            self.sim.reports.problems.append(problem)
