"""The host's own tables: those given as `api`, and those that mods declare under `host` in their manifests."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ..errors import CallError, Problem
from ..kernel import messages as say
from ..modding.discovery import Mod
from ..schema.shapes import Function
from ..schema.validation import argument

_RESERVED = (
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while "
    "_ENV _G _VERSION assert collectgarbage error getmetatable ipairs load next pairs pcall print rawequal rawget "
    "rawlen rawset require select setmetatable tonumber tostring type xpcall coroutine debug io math os package "
    "string table utf8 Test"
)


def host_functions(
    given: Mapping[str, Mapping[str, Function]],
    answer: Function | None,
    mods: Sequence[Mod],
    taken: Collection[str],
    problems: list[Problem],
) -> dict[str, dict[str, Function]]:
    """By table. A declared function that is not given goes to `answer(table, name, *args)`, or else does nothing."""
    tables: dict[str, dict[str, Function]] = {}
    for table, functions in argument("api", _as_dicts(given), dict[str, dict[str, Function]]).items():
        if not table.isidentifier() or table in taken:
            raise CallError(say.BAD_HOST_TABLE(name=table))
        tables[table] = functions
    for mod in mods:
        for table, names in mod.manifest.host.items():
            if table in taken or table in _RESERVED.split():
                problems.append(mod.problem("error", "wrong-value", say.BAD_HOST_TABLE(name=table), "host", table))
            else:
                declared = {name: partial(answer or _nothing, table, name) for name in names}
                tables[table] = declared | tables.get(table, {})
                for message in () if answer else _lacking(given, table, names):
                    problems.append(mod.problem("warning", "missing-key", message, "host", table))
    return tables


def _as_dicts(value: Any) -> Any:
    return {key: _as_dicts(item) for key, item in value.items()} if isinstance(value, Mapping) else value


def _lacking(given: Mapping[str, Mapping[str, Function]], table: str, names: Sequence[str]) -> Iterator[str]:
    """A host may leave out a whole table. Part of one, or one under nearly its name, is more likely a slip."""
    if table in given:
        for name in names:
            if name not in given[table]:
                yield say.HOST_LACKS(name=f"{table}:{name}", hint=_alike(name, given[table]))
    elif hint := _alike(table, given):
        yield say.HOST_LACKS(name=table, hint=hint)


def _alike(name: str, given: Collection[str]) -> str:
    return next((say.HOST_HAS(name=other) for other in given if other.casefold() == name.casefold()), "")


def _nothing(*_: Any) -> None:
    return None
