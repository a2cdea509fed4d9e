"""A scene's record: what the game told it between two choices. That is all that rebuilding its stack needs."""

import re
from itertools import chain
from typing import Any

import orjson
from msgspec import Struct
from msgspec.structs import astuple

from ..kernel.api import Api, Declaration
from ..kernel.persons import Person
from ..schema.codec import Packed, whole
from ..state.digest import digest as digest_of
from .bindings.signature import results_of
from .write_buffer import BufferedWrites

Reply = list[Any] | str  # the results as tagged data, or the message of an error
_FUNCTION_NUMBER = re.compile(r'\$function":\d+')


class Change(Struct, array_like=True, tag="did"):
    """A call that changed the game. What follows, up to the next one, is how the game stood after it."""

    call: str
    args: int
    reply: Reply


class Question(Struct, array_like=True, tag="asked"):
    call: str
    args: int
    reply: Reply


class Cells(Struct, array_like=True, tag="saw"):
    """What the scene found in Lua's memory: a table, a key and a value each."""

    cells: list[tuple[dict[str, Any], Any, Any]]


class Adoption(Struct, array_like=True, tag="stored"):
    """The scene put an object of its own into Lua's memory, where it got this number."""

    cell: tuple[dict[str, Any], Any, dict[str, int]]


class Callback(Struct, array_like=True, tag="heard"):
    """The passage's `handler`th handler ran, and may have changed the scene's locals."""

    handler: int
    args: list[Any]
    entries: "list[Entry]"


class Removal(Struct, array_like=True, tag="lost"):
    """Other code than the scene's turned off the scene's `handler`th handler."""

    handler: int


Entry = Change | Question | Cells | Adoption | Callback | Removal


def digest(args: tuple[Any, ...]) -> int:
    text = repr(args)
    text = _FUNCTION_NUMBER.sub("", text) if "$function" in text else text
    return int.from_bytes(digest_of(text))


def name_of(declaration: Declaration) -> str:
    return f"{declaration.table}:{declaration.name}"


def reply_of(declaration: Declaration, result: Any) -> Reply:
    if isinstance(result, BaseException):
        return str(result)
    return [*map(tagged, results_of(declaration, result))]


def seal(calls: list[Any]) -> list[Entry]:
    """The entries for what the bindings noted, less all that tells a replay nothing."""
    entries: list[Entry] = []
    known: dict[tuple[str, int], Reply] = {}
    for call in chain.from_iterable(each.calls() if type(each) is BufferedWrites else [each] for each in calls):
        if isinstance(call, Callback):
            entries.append(Callback(call.handler, [*map(tagged, call.args)], seal(call.entries)))
            known.clear()
        elif isinstance(call, Removal):
            entries.append(call)
        elif type(call) is tuple:
            entries.append(call[0](orjson.loads(call[1])))
        else:
            declaration, args, result = astuple(call)
            key, reply = (name_of(declaration), digest(args)), reply_of(declaration, result)
            if declaration.replay != "question":
                entries.append(Change(*key, reply))
            elif known.get(key) != reply:
                entries.append(Question(*key, reply))
                known[key] = reply
    following: list[Entry | None] = [*entries[1:], None]
    telling = {
        (entry.call, entry.args)
        for entry, after in zip(entries, following, strict=False)
        if isinstance(entry, Change) and (entry.reply or not isinstance(after, Change | None))
    }
    return [entry for entry in entries if not isinstance(entry, Change) or (entry.call, entry.args) in telling]


def tagged(value: Any) -> Any:
    """A result as the plain data that gives Lua the same."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float):
        return whole(float(value))
    if isinstance(value, Packed):
        return value.tagged()
    if isinstance(value, list | tuple):
        return [*map(tagged, value)]
    if isinstance(value, dict):
        return {key: tagged(item) for key, item in value.items()}
    if isinstance(value, Person | Api):
        return {"$person": value.id}  # type: ignore[union-attr]
    if isinstance(value, Struct):
        fields = zip(value.__struct_encode_fields__, astuple(value), strict=True)
        return {key: tagged(item) for key, item in fields if item is not None}
    return value
