"""The LuaCATS file from which lua-language-server completes and checks a mod."""

from collections.abc import Iterator

from msgspec import Struct

from ...kernel.api import Declaration, Param
from ...kernel.clauses import Condition
from ...systems.people.api import PersonApi
from .surface import REGENERATE, Surface, doc_of, keys_of, lua_type, param_type, result_types

_KEYWORDS = ("and", "do", "end", "for", "function", "in", "local", "not", "or", "repeat", "then", "until")
# lua_api/stage.lua lets these lists have gaps, and settings beside their entries.
_LOOSE_LISTS = {
    "Game:Choose": {"options": "options (ChoiceOption|string|boolean|nil)[]|{ ID: string? }"},
    "Game:Vary": {"texts": "texts table"},
}
_GLOBALS = """
---The player.
---@type Person
Player = nil

---In a scene, the other party: a stand-in named "Someone" when none is given.
---@type Person
Actor = nil

---Load a file of `Lib/`: the mod's own as `name`, or another's as `OtherMod/name`.
---@param name string
---@return any
function require(name) end
"""


def definitions(surface: Surface) -> str:
    lines = ["---@meta", f"-- tutelage's Lua API. Written by `{REGENERATE}`: do not edit.", ""]
    events = surface.sim.events.declared
    lines += ["---@alias EventName", "---| string"]
    lines += [f'---| "{name}" # ({arguments})' for name, arguments in sorted(events.items())]
    for name, table in surface.tables.items():
        lines += ["", *_comment(doc_of(table)), f"---@class {name}"]
        is_person = table is PersonApi
        lines += ["---@field id string", "---@field name string"] * is_person
        lines += [f"{'local ' * is_person}{name} = {{}}"]
        for declaration in table.declarations.values():
            lines += ["", *_function(declaration)]
    lines += _GLOBALS.splitlines()
    for base, kinds in surface.kinds.items():
        for key, kind in kinds.items():
            lines += ["", *_record(kind, key if base is Condition else None)]
        name = base.__name__
        lines += ["", f"---Of a kind that a mod defines with `{name}s:define`.", f"---@class Mod{name}"]
        lines += ["---@field TYPE string"] * (base is Condition) + ["---@field [string] any"]
        lines += ["", f"---@alias {name} {'|'.join(dict.fromkeys(kind.__name__ for kind in kinds.values()))}|Mod{name}"]
    patchable = [table.record for table in surface.sim.definitions.tables if table.section is None]
    for record in surface.records.values():
        lines += ["", *_record(record)]
        if record in patchable:
            lists = (key for key in keys_of(record) if key.shape.kind == "list")
            lines += [f'---@field ["{key.name}{sign}"]? {lua_type(key.shape)}' for key in lists for sign in "+-"]
            lines.append("---@field PATCH? boolean")
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return [f"---{line}" for line in text.splitlines()]


def _name(param: Param) -> str:
    return "..." if param.variadic else param.name + "_" * (param.name in _KEYWORDS)


def _typed(param: Param, between: str) -> str:
    kind = "EventName" if param.shape.ref == "event" else param_type(param)
    if param.required and param.shape.optional and kind != "any":
        kind += "|nil"
    return f"{_name(param)}{'' if param.required or param.variadic else '?'}{between}{kind}"


def _function(declaration: Declaration) -> Iterator[str]:
    params, results = declaration.params.values(), result_types(declaration.returns)
    yield from _comment(declaration.doc)
    loose = _LOOSE_LISTS.get(declaration.title, {})
    yield from (f"---@param {loose.get(param.name) or _typed(param, ' ')}" for param in params)
    yield from (f"---@return {result}" for result in results)
    if declaration.skippable:
        fewer = ", ".join(_typed(param, ": ") for param in params if param is not declaration.skippable)
        yield f"---@overload fun(self: {declaration.table}, {fewer}){': ' * bool(results)}{', '.join(results)}"
    yield f"function {declaration.table}:{declaration.name}({', '.join(map(_name, params))}) end"


def _record(record: type[Struct], condition: str | None = None) -> Iterator[str]:
    yield from _comment(doc_of(record))
    yield f"---@class {record.__name__}"
    for key in keys_of(record):
        kind = f'"{condition}"' if condition and key.name == "TYPE" else lua_type(key.shape)
        is_optional = not key.required or key.shape.optional or key.name == "ID"  # a file's name will do for an ID
        yield f"---@field {key.name}{'?' * is_optional} {kind}"
