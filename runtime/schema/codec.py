"""Lua's plain data as JSON, for variables, timers, events and host calls.

What JSON would lose is tagged: `{"$float": 1}`, `{"$bytes": hex}`, `{"$pairs": [[key, value], ...]}` and
`{"$person": id}`. lua_api/codec.lua writes the same form.
"""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import orjson

from ..errors import CallError
from . import messages as say

_DEEPEST = 64


class Packed(bytes):
    """A value in the tagged form, as JSON text. It cannot be changed, and its size is known."""

    __slots__ = ()

    @classmethod
    def of(cls, tagged: Any, person: Callable[[str], str] = str) -> "Packed":
        """From a save, with people renamed. What Lua could not hold raises here, while it can be called damage."""
        return cls(orjson.dumps(_restore(tagged, person, 0)))

    def tagged(self) -> Any:
        return orjson.loads(memoryview(self))


def _restore(tagged: Any, person: Callable[[str], str], depth: int) -> Any:
    kind = type(tagged)
    if depth > _DEEPEST or (kind is int and tagged >= 2**63):
        raise ValueError("a value is too large or too deep")
    if kind is list:
        return [item if type(item) is str else _restore(item, person, depth + 1) for item in tagged]
    if kind is not dict:
        return tagged
    if not any(key.startswith("$") for key in tagged):
        return {key: _restore(item, person, depth + 1) for key, item in tagged.items()}
    match list(tagged.items()):
        case [("$float", int() | float())]:
            return tagged
        case [("$bytes", str() as digits)]:
            return {"$bytes": bytes.fromhex(digits).hex()}
        case [("$person", str() as id)]:
            return {"$person": person(id)}
        case [("$pairs", list() as pairs)]:
            pairs = [_restore([key, item], person, depth) for key, item in pairs]
            if all(isinstance(natural(key), str | int | float) for key, _ in pairs):
                return {"$pairs": pairs}
    raise ValueError(f"a broken value with the keys {', '.join(tagged)}")


def whole(number: float) -> float:
    """An int if the number is whole, so that it prints as 50 and not 50.0."""
    return int(number) if number % 1 == 0 and abs(number) < 2**53 else number


def pack(value: Any) -> Packed:
    if isinstance(value, Packed):
        return value
    try:
        return Packed(orjson.dumps(_tag(value, 0)))
    except orjson.JSONEncodeError as error:
        raise CallError(say.NOT_PLAIN(kind=say.BROKEN_TEXT if "surrogate" in str(error) else error)) from None


def _tag(value: Any, depth: int) -> Any:
    if depth > _DEEPEST:
        raise CallError(say.NOT_PLAIN(kind=say.ENDLESS))
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral) and -(2**63) <= int(value) < 2**63:
        return int(value)
    if isinstance(value, Real) and math.isfinite(value):
        return {"$float": float(value)} if float(value).is_integer() else float(value)
    if isinstance(value, Packed):
        return value.tagged()
    if isinstance(value, bytes):
        return {"$bytes": value.hex()}
    if isinstance(value, list | tuple):
        return [_tag(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: _tag(item, depth + 1) for key, item in value.items()}
        if all(isinstance(key, str | bytes | Real) for key in value):
            return {"$pairs": [[_tag(key, depth), _tag(item, depth + 1)] for key, item in value.items()]}
    if isinstance(getattr(value, "id", None), str):
        return {"$person": value.id}
    raise CallError(say.NOT_PLAIN(kind=repr(value)[:60]))


def has_tags(text: bytes) -> bool:
    """False if plain JSON says all that the text holds."""
    return b'{"$' in text


def natural(tagged: Any, function: Callable[[Any], Any] | None = None) -> Any:
    """The value as ordinary Python data. A person becomes their id."""
    if type(tagged) is list:
        return [natural(item, function) if type(item) in (list, dict) else item for item in tagged]
    if type(tagged) is not dict:
        return tagged
    if len(tagged) == 1:
        [(tag, inner)] = tagged.items()
        match tag:
            case "$float":
                return float(inner)
            case "$bytes":
                return bytes.fromhex(inner).decode(errors="replace")
            case "$pairs":
                return {natural(key): natural(item, function) for key, item in inner}
            case "$person":
                return inner
            case "$function" if function:
                return function(inner)
    return {key: natural(item, function) if type(item) in (list, dict) else item for key, item in tagged.items()}


def unpack(value: Any) -> Any:
    if type(value) is not Packed:
        return value
    return natural(value.tagged()) if has_tags(value) else value.tagged()
