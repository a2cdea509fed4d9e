"""The methods that a host can call: the Python API, read from its own signatures."""

import inspect
import math
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any, NoReturn

from ...errors import CallError
from ...game.game import Game
from ...game.lookups import Lookups
from ...game.views import Views
from ...kernel.api import Api, Declaration, Param
from ...schema.messages import IN_CALL
from ...schema.shapes import Id, shape_of
from ...schema.validation import argument, is_plainly
from ...systems.people.api import PersonApi
from . import messages as say
from .wire import INVALID_PARAMS, RpcError

# Of `Game`: what gives or takes an object that cannot cross a pipe, and what the server sends by itself.
_NOT_SERVED = {"check_own", "reloaded", "replaced", "source_of", "warnings"}
_RENAMED = {"discover": "rpc.discover"}
_PERSON = Param("person", shape_of(Id), inspect.Parameter.empty, variadic=False)


class Method:
    """One method. `owner` finds, in a game, the object that has the function; without it, a person comes first.

    One that `is_nestable` may run in the middle of a step, while the host answers a mod's call.
    """

    def __init__(self, name: str, member: Any, owner: Callable[[Game], Any] | None, is_nestable: bool = False) -> None:
        self._is_property = isinstance(member, property)
        self.name, self._owner, self.is_nestable = name, owner, is_nestable or self._is_property
        function = member.fget if self._is_property else member
        self._attribute = name.rpartition(".")[2]
        self.declaration = Declaration(inspect.unwrap(function), "command", "change")
        self.declaration.title = name
        self._checks_itself = hasattr(function, "declaration")

    @cached_property
    def params(self) -> list[Param]:
        return [*([] if self._owner else [_PERSON]), *self.declaration.params.values()]

    @cached_property
    def _fewest(self) -> int:
        return sum(param.required for param in self.params)

    @cached_property
    def _most_by_place(self) -> float:
        """More values than this reach a parameter that takes only its name."""
        code = self.declaration.function.__code__
        return code.co_argcount - 1 if code.co_kwonlyargcount else math.inf

    @cached_property
    def is_callable(self) -> bool:
        """False if it needs a function, which JSON cannot carry."""
        return all(param.shape.kind != "function" for param in self.params)

    def call(self, game: Game, lookups: Lookups, given: list[Any] | dict[str, Any] | None) -> Any:
        """Raises RpcError if the parameters do not fit."""
        values = given if type(given) is list and self._fit_plainly(given) else self._checked_all(lookups, given or {})
        if self._owner:
            member = getattr(self._owner(game), self._attribute)
        else:
            member = getattr(game.people.reference(lookups.person(values.pop(0)).id), self._attribute)
        if self._is_property:
            return member
        if len(values) <= self._most_by_place:
            return member(*values)
        return member(**dict(zip(self.declaration.names, values, strict=False)))

    def _fit_plainly(self, given: list[Any]) -> bool:
        """A quick yes for the commonest requests."""
        if not self._fewest <= len(given) <= len(self.params):
            return False
        for value, param in zip(given, self.params):  # noqa: B905, as its keyword is slow
            shape = param.shape
            is_whole = type(value) is int and shape.kind == "integer" and shape.low <= value <= shape.high
            if not (is_whole or is_plainly(value, shape)):
                return False
        return True

    def _checked_all(self, lookups: Lookups, given: list[Any] | dict[str, Any]) -> list[Any]:
        """A value for each parameter, in order."""
        names, values = [param.name for param in self.params], list[Any]()
        if isinstance(given, list):
            if names and self.params[-1].variadic and len(given) >= len(names):
                given = [*given[: len(names) - 1], given[len(names) - 1 :]]
            if len(given) > len(names):
                self._refuse(say.TOO_MANY_PARAMS, "")
            given = dict(zip(names, given, strict=False))
        for name in sorted(given.keys() - names):
            self._refuse(say.UNKNOWN_PARAM, name)
        for param in self.params:
            if param.name not in given and param.required:
                self._refuse(say.MISSING_PARAM, param.name)
            value = given.get(param.name)
            if param.variadic:
                values += self._checked(lookups, param, [] if value is None else value)
            else:  # null passes over an optional one
                values.append(
                    self._checked(lookups, param, value) if param.required or value is not None else param.default
                )
        return values

    def _checked(self, lookups: Lookups, param: Param, value: Any) -> Any:
        if isinstance(value, dict) and (param.shape.kind == "person" or param is _PERSON):
            value = value.get("id", value)  # a person, as a result gave them
        try:
            if param.variadic or param is _PERSON:
                return _read(self.name, param.name, value, list[Any] if param.variadic else Id)
            read = lookups.checked(self.declaration, param.name, value)
        except CallError as error:
            raise RpcError(INVALID_PARAMS, str(error)) from None
        return value if self._checks_itself else read

    def _refuse(self, message: Callable[..., str], name: str) -> NoReturn:
        params = ", ".join(param.name for param in self.params)
        raise RpcError(INVALID_PARAMS, message(method=self.name, name=name[:100], params=params))


def _read(method: str, name: str, value: Any, hint: Any) -> Any:
    try:
        return argument(name, value, hint)
    except CallError as error:
        raise CallError(IN_CALL(call=method, message=error)) from None


def methods_of(game: Game, own: object) -> dict[str, Method]:
    """By name. The public functions of `own` are added, and take the place of those of `Game`."""
    found = [Method(name, member, lambda game: game) for name, member in _members(Game) if name not in _NOT_SERVED]
    found += [Method(_RENAMED.get(name, name), member, lambda game: own) for name, member in _members(type(own))]
    found += [Method(f"views.{name}", member, attrgetter("views"), True) for name, member in _members(Views)]
    # A table whose name is in lower case is for the engine's own Lua.
    public = (table for table in Lookups(game).tables if table.table[0].isupper())
    tables: dict[str, type[Api]] = {table.twin: type(table) for table in public}
    for twin, table in (tables | {"player": PersonApi, "person": PersonApi}).items():
        owner = None if twin == "person" else attrgetter(twin)
        declared = ((name, member) for name, member in _members(table) if hasattr(member, "declaration"))
        found += [Method(f"{twin}.{name}", member, owner, True) for name, member in declared]
    return {method.name: method for method in found}


def _members(owner: type) -> Iterator[tuple[str, Any]]:
    """Each public function and property."""
    for name, member in inspect.getmembers_static(owner):
        if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, property)):
            yield name, member
