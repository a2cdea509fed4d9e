"""Checks raw values against a shape and builds records, noting every fault with the path to it."""

import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from ..errors import CallError, Severity
from ..text import suggestion
from . import messages as say
from .shapes import OTHER_KEYS, Shape, expected, fields_of, is_beyond, shape_of

Path = tuple[str | int, ...]
Chooser = Callable[[dict[str, Any]], type[Struct]]
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # a str may hold one, but neither Lua nor a save can


class Fault(Struct, frozen=True):
    severity: Severity
    code: str
    message: str
    path: Path


class Mention(Struct, frozen=True):
    """An id that the value names."""

    kind: str
    id: str
    path: Path


class StandIn(Exception):
    """Raised by a `Chooser` to go on with this record, and a warning. That may be of a `key` that is unknown."""

    def __init__(self, record: type[Struct], message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.record, self.key = record, key


def composed(id: str) -> str:
    """One spelling for an id with accents, whichever way they were typed."""
    return id if id.isascii() else normalize("NFC", id)


class Validator:
    """One value being read. `variants` picks the subclass for records such as conditions.

    `in_call` lets a number stand for free text, as it does in Lua's own functions.
    """

    def __init__(self, what: str, variants: Mapping[type, Chooser], in_call: bool = False) -> None:
        self._what, self._variants, self._in_call = what, variants, in_call
        self.faults: list[Fault] = []
        self.mentions: list[Mention] = []
        self.errors = 0

    def read(self, raw: Any, shape: Shape, path: Path = ()) -> Any:
        """The checked value. It means nothing if `errors` has risen."""
        if raw is None and shape.optional:
            return None
        kind = shape.kind
        if isinstance(raw, str):
            if not raw.isascii():
                if _SURROGATE.search(raw):
                    return self._fail("wrong-value", say.NOT_UNICODE(what=self._name(path), actual=shown(raw)), path)
                if _is_id(shape):
                    raw = composed(raw)
            if kind == "text" and shape.low <= len(raw) <= shape.high:
                if shape.pattern is None or re.search(shape.pattern, raw):
                    if shape.ref:
                        self.mentions.append(Mention(shape.ref, raw, path))
                    return raw
            elif shape.or_text or raw in shape.choices:
                if shape.ref:
                    self.mentions.append(Mention(shape.ref, raw, path))
                return raw
        elif kind == "number" or kind == "integer":
            if (type(raw) in (int, float) or _is_number(raw)) and shape.low <= raw <= shape.high:
                if kind == "number":
                    return raw if type(raw) is int and abs(raw) < 2**53 else float(raw)
                if raw == int(raw):
                    return int(raw)
        elif kind == "list":
            items = () if raw == {} else raw  # Lua's empty table is both a list and a map
            if isinstance(items, list | tuple) and shape.low <= len(items) <= shape.high:
                return tuple([self.read(item, shape.parts[0], (*path, place)) for place, item in enumerate(items)])
        elif kind == "map" or kind == "record":
            table = {} if raw == [] else raw
            if isinstance(table, dict):
                return self._record(table, shape.record, path) if kind == "record" else self._map(table, shape, path)
        elif kind == "person" and shape.record and isinstance(raw, dict):
            return self._record(raw, shape.record, path)
        elif kind == "boolean":
            if isinstance(raw, bool):
                return raw
        elif (kind == "function" and callable(raw)) or (kind == "person" and hasattr(raw, "id")):
            return raw
        if self._in_call and _is_number(raw) and _takes_free_text(shape):
            return str(raw)
        if kind == "any":
            return raw
        wanted = expected(shape, is_beyond(raw, shape))
        if kind == "text" and isinstance(raw, str) and len(raw) > shape.high and shape.words:
            wanted = say.SHORT_TEXT(most=shape.high)
        return self._fail("wrong-value", say.MUST_BE(what=self._name(path), expected=wanted, actual=shown(raw)), path)

    def _map(self, table: dict[Any, Any], shape: Shape, path: Path) -> dict[Any, Any]:
        keys, values = shape.parts
        return {self.read(key, keys, at := (*path, key)): self.read(value, values, at) for key, value in table.items()}

    def _record(self, table: dict[Any, Any], record: type[Struct], path: Path) -> Any:
        errors = self.errors
        try:
            if record in self._variants:
                record = self._variant(table, record, path)
            fields, values = fields_of(record), {}
            if others := fields.get(OTHER_KEYS):
                values[others.attribute] = table
                table = {key: raw for key, raw in table.items() if key in fields and key != OTHER_KEYS}
            for key, raw in table.items():
                if field := fields.get(key):
                    values[field.attribute] = self.read(raw, field.shape, (*path, key))
                elif isinstance(key, str) and _SURROGATE.search(key):
                    self.read(key, shape_of(str), (*path, key))
                else:
                    message = say.UNKNOWN_KEY(key=key, what=self._name(path), hint=suggestion(str(key), fields))
                    self.faults.append(Fault("warning", "unknown-key", message, (*path, key)))
            for key, field in fields.items():
                if field.required and key not in table:
                    self._fail("missing-key", say.MISSING_KEY(what=self._name(path), key=key), path)
            return record(**values) if self.errors == errors else None
        except ValueError as error:
            return self._fail("wrong-value", str(error), path)

    def _variant(self, table: dict[Any, Any], record: type[Struct], path: Path) -> type[Struct]:
        try:
            return self._variants[record](table)
        except StandIn as stand_in:
            code, at = ("unknown-id", path) if stand_in.key is None else ("unknown-key", (*path, stand_in.key))
            self.faults.append(Fault("warning", code, stand_in.args[0], at))
            return stand_in.record

    def _fail(self, code: str, message: str, path: Path) -> Any:
        self.errors += 1
        self.faults.append(Fault("error", code, message, path))

    def _name(self, path: Path) -> str:
        steps = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
        steps = steps.encode(errors="backslashreplace").decode()
        return say.PART_OF(part=steps, what=self._what) if steps else self._what


def argument(name: str, value: Any, hint: Any) -> Any:
    """A host's argument to a function that is not declared for Lua. Raises CallError if it does not fit."""
    if is_plainly(value, shape := shape_of(hint)):
        return value
    reading = Validator(f"'{name}'", {})
    value = reading.read(value, shape)
    if reading.errors:
        raise CallError(reading.faults[0].message)
    return value


def wrong_argument(name: str, value: object, wanted: str) -> CallError:
    return CallError(say.MUST_BE(what=f"'{name}'", expected=wanted, actual=shown(value)))


def is_plainly(value: Any, shape: Shape) -> bool:
    """A quick yes for the commonest arguments. No means only that it must be read."""
    kind = type(value)
    if kind is str:
        if not value.isascii() and (_is_id(shape) or _SURROGATE.search(value)):
            return False
        return shape.or_text or (shape.kind == "text" and not shape.pattern and shape.low <= len(value) <= shape.high)
    return (
        (kind is float or kind is int) and shape.kind == "number" and shape.low <= value <= shape.high and value < 2**53
    )


def _is_id(shape: Shape) -> bool:
    return bool(shape.ref) or shape.kind == "person" or (shape.kind == "text" and shape.low > 0)


def _takes_free_text(shape: Shape) -> bool:
    if shape.kind == "record":
        return shape.or_text
    return shape.kind == "text" and shape.low <= 0 and shape.pattern is None


def _is_number(raw: object) -> bool:
    return isinstance(raw, Real) and not isinstance(raw, bool)


def shown(raw: object) -> str:
    """A wrong value, briefly."""
    if raw is None:
        return say.NOTHING
    if isinstance(raw, bool):
        return str(raw).lower()
    if isinstance(raw, list | tuple):
        return say.LIST_OF(count=len(raw))
    if isinstance(raw, dict):
        return say.TABLE if all(isinstance(key, str) for key in raw) else say.LIST_WITH_GAPS
    return say.FUNCTION if callable(raw) else repr(raw)[:60]
