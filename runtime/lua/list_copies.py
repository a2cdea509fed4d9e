"""Hands lists to Lua. Most of a long list is the same at each call, so Lua keeps the last and copies from that."""

from collections.abc import Callable
from itertools import count
from operator import attrgetter
from typing import Any, get_args

from msgspec import Struct

from ..kernel.api import Api, Declaration
from ..schema.shapes import Shape, fields_of
from .state import LuaState

_SCALARS = ("text", "number", "integer", "boolean", "choice")
_SHORTEST = 8
_numbers = count(1)


class ListCopies:
    """For one function. lua_api/list_copies.lua is the other half."""

    def __init__(self, state: LuaState, lua: Callable[..., Any], declaration: Declaration) -> None:
        self._state, self._lua, self._declaration = state, lua, declaration
        self._number = next(_numbers)
        self._last: list[Any] = []

    def send(self, items: list[Any]) -> Any:
        if len(items) < _SHORTEST:
            return self._state.value(items)
        keys = [*map(attrgetter("id"), items)] if isinstance(items[0], Api) else items
        last, self._last = self._last, []  # so that an interruption cannot leave the two halves out of step
        if keys != last:
            places = [place for place, key in enumerate(keys) if place >= len(last) or key != last[place]]
            changed = [items[place] for place in places]
            self._lua("update_list", self._number, None if last else self._copier(), len(items), places, changed)
        elif keys is items:
            items[:] = last  # the scene's record then holds each item once, however often it is asked for
        self._last = list(keys)
        copy = self._lua("copy_list", self._number)
        self._state.make_room(0)
        return copy

    def _copier(self) -> str:
        """Lua that copies one item, `it`. A table constructor is several times as fast as a loop."""
        [item] = get_args(self._declaration.returns)
        if not (isinstance(item, type) and issubclass(item, Struct)):
            return "copy(it)" if item is not str and not (isinstance(item, type) and issubclass(item, Api)) else "it"
        values = (f'["{key}"] = {_copy_of(f"it[ [[{key}]] ]", field.shape)}' for key, field in fields_of(item).items())
        return f"{{ {', '.join(values)} }}"


def _copy_of(value: str, shape: Shape) -> str:
    if shape.kind == "list" and shape.parts[0].kind in _SCALARS and not shape.optional:
        return f"{value}[1] == nil and {{}} or {{ unpack({value}) }}"
    if shape.kind == "map" and not shape.optional:
        return f"next({value}) == nil and {{}} or copy({value})"
    return value if shape.kind in _SCALARS else f"copy({value})"
