"""All that a modder can call or write, with its types named as Lua's tools name them."""

import inspect
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, Struct, structs

from ...game.inspector import LoadedMods
from ...kernel.api import Declaration, Outcome, Param
from ...kernel.clauses import Condition, Effect
from ...kernel.manifest import Manifest
from ...schema.shapes import Shape, fields_of, shape_of
from ...systems.people.api import PersonApi
from ..tables import api_tables, shapes_within, variants

REGENERATE = "python -m tutelage.tools.reference"
_SIMPLE = {"text": "string", "person": "Person"}


class Key(Struct, frozen=True):
    """`default` is plain data, or None if the key has none."""

    name: str
    shape: Shape
    required: bool
    default: Any


def keys_of(record: type[Struct]) -> list[Key]:
    keys = []
    for field, (name, read) in zip(structs.fields(record), fields_of(record).items(), strict=True):
        default = None if field.default is NODEFAULT else msgspec.to_builtins(field.default, enc_hook=str)
        is_worth_saying = default is not None and default != "" and default != () and read.shape.kind != "record"
        holds_records = any(part.record for part in read.shape.parts)
        keys.append(Key(name, read.shape, read.required, default if is_worth_saying and not holds_records else None))
    return keys


def doc_of(documented: type) -> str:
    """Its own docstring, never an inherited one."""
    return inspect.cleandoc(vars(documented).get("__doc__") or "")


def lua_type(shape: Shape) -> str:
    """Without `nil`, which each caller writes in its own way."""
    if shape.record:
        name = "Person|" * (shape.kind == "person") + str(shape.record.__name__)
    elif shape.kind == "choice":
        name = "|".join(f'"{choice}"' for choice in shape.choices)
    elif shape.kind == "list":
        item = lua_type(shape.parts[0])
        name = f"({item})[]" if "|" in item else f"{item}[]"
    elif shape.kind == "map":
        name = f"table<{', '.join(map(lua_type, shape.parts))}>"
    else:
        name = _SIMPLE.get(shape.kind, shape.kind)
    return f"{name}|string" if shape.or_text else name


def param_type(param: Param) -> str:
    takes_numbers = param.shape.kind == "text" and param.shape.low <= 0
    return lua_type(param.shape) + "|number" * takes_numbers


def result_types(hint: Any) -> list[str]:
    origin, args = get_origin(hint), get_args(hint)
    if hint is NoneType:
        return []
    if hint is Outcome:
        return ["boolean", "string?"]
    if hint is PersonApi:
        return ["Person"]
    if origin is list and args[0] is PersonApi:
        return ["Person[]"]
    if origin is tuple and ... not in args:
        return [name for arg in args for name in result_types(arg)]
    if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
        return [f"{name.removesuffix('?')}?" for arg in args for name in result_types(arg)]
    return [lua_type(shape_of(hint))]


class Surface:
    """`kinds` has the conditions by TYPE and the effects by key. `records` has every other table of named keys."""

    def __init__(self, mods: LoadedMods) -> None:
        self.sim = sim = mods.sim
        self.tables = api_tables(mods)
        self.kinds: dict[type[Struct], dict[str, Any]] = {
            Condition: sim.clauses.conditions,
            Effect: sim.clauses.effects,
        }
        roots = [
            shape for table in self.tables.values() for each in table.declarations.values() for shape in _shapes(each)
        ]
        roots += [shape_of(record) for record in (Manifest, *(table.record for table in sim.definitions.tables))]
        found = {shape.record for root in roots for shape in shapes_within(sim, root)} - {None, Outcome, *self.kinds}
        whole = {variants(sim, record)[0] for record in found}
        self.records: dict[str, type[Struct]] = {
            each.__name__: each for each in sorted(whole, key=lambda r: r.__name__)
        }
        assert len(self.records) == len(whole), "two records have one name"


def _shapes(declaration: Declaration) -> Iterator[Shape]:
    yield from (param.shape for param in declaration.params.values())
    hints = [declaration.returns]
    for hint in hints:
        if isinstance(hint, type) and issubclass(hint, Struct):
            yield shape_of(hint)
        hints += get_args(hint)
