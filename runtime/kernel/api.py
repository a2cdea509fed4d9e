"""How an API function is declared: once, as a typed method with a docstring.

The Lua binding, the argument checks, the Python twin, the editor definitions and the reference all come from it.
A parameter or result of type `Any` is plain data: from Lua, a table arrives as `Packed`.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, wraps
from typing import Any, ClassVar, Literal, TypeVar, cast, get_type_hints

from msgspec import Struct

from ..errors import CallError
from ..schema import messages as say
from ..schema.codec import pack, unpack
from ..schema.shapes import Shape, shape_of
from ..schema.validation import Validator, is_plainly
from .sim import Sim

F = TypeVar("F", bound=Callable[..., Any])
Mode = Literal["static", "query", "command"]
# What a replay does at a call: makes it again, passes over it, or answers it from the scene's record as a question
# about the game, as a change, or as the offer of a choice.
Replay = Literal["repeat", "skip", "question", "change", "prompt"]
Command = tuple[str, str, str | None, Any]  # the table, the function, the person if it is theirs, and tagged arguments


class Outcome(Struct, frozen=True):
    """True in a test if it was done. In Lua it is `true`, or `false, why`."""

    ok: bool
    why: str | None = None

    def __bool__(self) -> bool:
        return self.ok

    @classmethod
    def unless(cls, why: str | None) -> Outcome:
        """Done, unless there is a reason why not."""
        return cls(why is None, why)


class Param(Struct, frozen=True):
    name: str
    shape: Shape
    default: Any
    variadic: bool

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty and not self.variadic


class Writes(Struct, frozen=True):
    """See `buffered`."""

    query: Declaration
    bounds: Callable[..., tuple[float, float] | None]
    adds: bool


class Declaration:
    """One function of the API. Its mode: `static` needs no game, `query` reads one, and `command` changes it."""

    def __init__(self, function: Callable[..., Any], mode: Mode, replay: Replay) -> None:
        self.function, self.mode, self.replay = function, mode, replay
        self.table = self.name = self.title = ""
        self.reads: Callable[..., Hashable] | None = None  # see `cached`
        self.for_everyone: Callable[..., Sequence[float] | None] | None = None
        self.writes: Writes | None = None

    def name_as(self, table: str, name: str) -> None:
        self.table, self.name, self.title = table, name, f"{table}:{name}"

    @property
    def doc(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @property
    def returns(self) -> Any:
        """The result's annotation. A tuple is several results in Lua."""
        return self._hints["return"]

    @cached_property
    def params(self) -> dict[str, Param]:
        return {
            name: Param(name, shape_of(self._hints[name]), param.default, param.kind is param.VAR_POSITIONAL)
            for name, param in list(inspect.signature(self.function).parameters.items())[1:]
        }

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.params)

    @cached_property
    def skippable(self) -> Param | None:
        """The parameter that Lua may leave out before the person, as `has(id, Actor)` does the score."""
        params = list(self.params.values())
        if len(params) < 2 or params[-1].shape.kind != "person" or params[-2].required:
            return None
        return params[-2] if params[-2].shape.kind in ("number", "integer", "boolean") else None

    def checked(self, sim: Sim, name: str, value: Any) -> Any:
        """The argument, with tables read into records, or a CallError."""
        shape = self.params[name].shape
        if is_plainly(value, shape):
            return value
        reading = Validator(f"'{name}'", sim.clauses.variants, in_call=True)
        value = reading.read(value, shape)
        for fault in reading.faults:
            message = say.IN_CALL(call=self.title, message=fault.message)
            if fault.severity == "error":
                raise CallError(message)
            sim.reports.warn(fault.code, message)
        return value


def declare(mode: Mode, replay: Replay) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        declaration = Declaration(function, mode, replay)

        @wraps(function)
        def twin(api: Api, *args: Any, **named: Any) -> Any:
            sim, params, given = api.sim, declaration.params, list(args)
            if sim.context.commands is not None and mode == "command":
                return noted(api, sim.context.commands, args, named)
            names = declaration.names[: len(args)]
            if len(args) > len(names) > 0 and params[names[-1]].variadic:
                names += names[-1:] * (len(args) - len(names))
            for place, name in enumerate(names):
                given[place] = declaration.checked(sim, name, args[place])
            for name in named:
                if name in params:  # else the call itself says what is wrong
                    named[name] = declaration.checked(sim, name, named[name])
            if mode == "command":
                return sim.transact(lambda: function(api, *given, **named), api.while_waiting)
            return unpack(function(api, *given, **named))

        def noted(api: Api, commands: list[Command], args: tuple[Any, ...], named: dict[str, Any]) -> Any:
            """For a host's function that a scene called, whose changes must be made again when it is replayed."""
            command = declaration.table, declaration.name, getattr(api, "id", None), pack((args, named)).tagged()
            api.sim.context.commands = None
            try:
                result = twin(api, *args, **named)
            finally:
                api.sim.context.commands = commands
            commands.append(command)
            return result

        twin.declaration = declaration  # type: ignore[attr-defined]
        return cast(F, twin)

    return decorate


static = declare("static", "repeat")
query = declare("query", "question")  # it must give the same until a command runs
command = declare("command", "change")
output = declare("command", "skip")  # it adds a line, and does nothing else
# It calls `sim.scenes.offer`, and gives something true if the scene is to wait. While `sim.context.replaying`, it
# offers every option that is written, without testing any condition.
prompt = declare("query", "prompt")


def cached(
    reads: Callable[..., Hashable], for_everyone: Callable[..., Sequence[float] | None] | None = None
) -> Callable[[F], F]:
    """A query whose answer Lua may keep, if it is no table.

    `reads` takes the same arguments, and gives the key under which `sim.read_cache.changed` hears of the state that
    the answer depends on, or None if this one is not to be kept. For a query of an id and a person,
    `for_everyone` takes the id and gives the answers by person's index: a batch of handlers then needs one call.
    """

    def decorate(function: F) -> F:
        twin = query(function)
        declaration: Declaration = twin.declaration  # type: ignore[attr-defined]
        declaration.reads, declaration.for_everyone = reads, for_everyone
        return twin

    return decorate


def buffered(query: Any, bounds: Callable[..., tuple[float, float] | None], adds: bool = False) -> Callable[[F], F]:
    """A command of an id and a number, which sets what a `@cached` query gives for that id, or `adds` to it.

    It gives nothing, or the new value. A loop in Lua may make many such writes, of which only the last is carried out.
    `bounds` takes the id, and gives the whole numbers for which that comes to the same, or None if it now would not.
    """

    def decorate(function: F) -> F:
        twin = command(function)
        twin.declaration.writes = Writes(query.declaration, bounds, adds)  # type: ignore[attr-defined]
        return twin

    return decorate


class Api:
    """A table of functions. `snake_case` here is `camelCase` in Lua, or `PascalCase` with `capitals=True`."""

    table: ClassVar[str]
    per_mod: ClassVar[bool]  # whether `sim.context.mod` is, in a call, the mod whose file holds that call
    while_waiting: ClassVar[bool]  # whether the host may give its commands while a scene waits
    twin: ClassVar[str]  # its name in Python: `game.knowledge`
    declarations: ClassVar[dict[str, Declaration]]

    def __init_subclass__(
        cls,
        table: str,
        capitals: bool = False,
        twin: str | None = None,
        per_mod: bool = False,
        while_waiting: bool = False,
    ) -> None:
        cls.table, cls.twin, cls.declarations = table, twin or table.lower(), {}
        cls.per_mod, cls.while_waiting = per_mod, while_waiting
        for attribute, member in vars(cls).items():
            if declaration := getattr(member, "declaration", None):
                name = "".join(word.capitalize() for word in attribute.split("_"))
                declaration.name_as(table, name if capitals else name[0].lower() + name[1:])
                cls.declarations[declaration.name] = declaration

    def __init__(self, sim: Sim) -> None:
        self.sim = sim
