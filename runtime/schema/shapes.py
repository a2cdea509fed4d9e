"""Type annotations as data. Files, Lua arguments and Python arguments are all checked against these."""

import collections.abc
import math
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Protocol, Union, get_args, get_origin

from msgspec import NODEFAULT, Meta, Struct, structs

from . import messages as say

HUGE = 1e300
LARGEST_WHOLE = 2**53
OTHER_KEYS = "..."  # a record's field of this name gets the table as written, which may then have any key


class Record(Struct, frozen=True, kw_only=True):
    """A table that a modder writes. `__post_init__` may raise ValueError with a sentence."""


class HasId(Protocol):
    @property
    def id(self) -> str: ...


def ref(kind: str) -> Meta:
    """Marks text as the id of something that a mod defines: a key of `Registry.ids`."""
    return Meta(min_length=1, max_length=200, extra={"ref": kind})


Id = Annotated[str, Meta(min_length=1, max_length=200)]
PersonId = Annotated[str, ref("person")]
Name = Annotated[str, Meta(max_length=1000)]
Amount = Annotated[float, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Ordinal = Annotated[int, Meta(ge=1, le=1_000_000)]
Who = HasId | str | None
Function = collections.abc.Callable[..., Any]

Kind = Literal["text", "number", "integer", "boolean", "person", "function", "choice", "list", "map", "record", "any"]
_KINDS: dict[Any, Kind] = {
    str: "text",
    float: "number",
    int: "integer",
    bool: "boolean",
    HasId: "person",
    collections.abc.Callable: "function",
    Literal: "choice",
    list: "list",
    tuple: "list",
    collections.abc.Iterable: "list",
    collections.abc.Sequence: "list",
    dict: "map",
    collections.abc.Mapping: "map",
}


class Shape(Struct, frozen=True):
    """`low` and `high` bound a number, or a length. `parts` are a list's item, or a map's key and value."""

    kind: Kind
    optional: bool = False
    low: float = -HUGE
    high: float = HUGE
    ref: str | None = None
    pattern: str | None = None
    words: str | None = None
    choices: tuple[str, ...] = ()
    parts: tuple["Shape", ...] = ()
    record: Any = None
    or_text: bool = False


class Field(Struct, frozen=True):
    attribute: str
    shape: Shape
    required: bool


@cache
def shape_of(hint: Any) -> Shape:
    origin, args = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        shape = shape_of(args[0])
        for meta in args[1:]:
            shape = _constrain(shape, meta)
        return shape
    if origin in (Union, UnionType):
        members = [shape_of(arg) for arg in args if arg is not NoneType]
        main = next((member for member in members if member.kind != "text"), members[0])
        return structs.replace(main, optional=NoneType in args, or_text=main.or_text or len(members) > 1)
    if isinstance(origin, type) and issubclass(origin, Struct):
        return Shape("record", record=origin)
    match kind := _KINDS.get(origin, "any"):
        case "choice":
            return Shape(kind, choices=args)
        case "list" | "map":
            return Shape(kind, parts=tuple(shape_of(arg) for arg in args if arg is not ...))
        case "integer":
            return Shape(kind, low=-LARGEST_WHOLE, high=LARGEST_WHOLE)
    return Shape(kind, optional=kind == "any")


def _constrain(shape: Shape, meta: Meta) -> Shape:
    above = None if meta.gt is None else math.nextafter(meta.gt, math.inf)
    low = next((bound for bound in (above, meta.ge, meta.min_length) if bound is not None), shape.low)
    high = next((bound for bound in (meta.le, meta.max_length) if bound is not None), shape.high)
    return structs.replace(shape, low=low, high=high, pattern=meta.pattern, **(meta.extra or {}))


@cache
def fields_of(record: type[Struct]) -> dict[str, Field]:
    """A record's fields, by the key that a modder writes."""
    return {
        field.encode_name: Field(
            field.name, shape_of(field.type), field.default is NODEFAULT and field.default_factory is NODEFAULT
        )
        for field in structs.fields(record)
    }


def is_beyond(value: object, shape: Shape) -> bool:
    """Whether it is a number too far from 0 for any number, or any whole number, that the engine takes."""
    return isinstance(value, int | float) and abs(value) > (LARGEST_WHOLE if shape.kind == "integer" else HUGE)


def expected(shape: Shape, beyond: bool = False) -> str:
    """The shape in words, to follow "must be". The engine's own bounds are named only for a value `beyond` them."""
    if beyond and shape.kind in ("number", "integer"):
        return _number(say.NUMBER if shape.kind == "number" else say.WHOLE_NUMBER, shape.low, shape.high, math.inf)
    if shape.words:
        return shape.words
    match shape.kind:
        case "text":
            return say.ID if shape.low == 1 else say.TEXT if shape.high == HUGE else say.SHORT_TEXT(most=shape.high)
        case "number" | "integer":
            return _number(say.NUMBER if shape.kind == "number" else say.WHOLE_NUMBER, shape.low, shape.high)
        case "choice":
            return say.ONE_OF(choices=", ".join(shape.choices))
        case "list" if shape.high < HUGE:
            exact = shape.low == shape.high
            return say.LIST_OF(count=shape.low) if exact else say.LIST_BETWEEN(low=max(shape.low, 0), high=shape.high)
        case "list":
            return say.LIST_OF_AT_LEAST(count=shape.low) if shape.low > 0 else say.LIST
        case "record" if shape.or_text:
            return say.TEXT_OR_TABLE
    return {"boolean": say.BOOLEAN, "person": say.PERSON, "function": say.FUNCTION}.get(shape.kind, say.TABLE)


def _number(kind: str, low: float, high: float, unsaid_from: float = LARGEST_WHOLE) -> str:
    least, most = (f"{bound:.16g}" for bound in (low, high))
    if 0 < low < 1 / HUGE:
        above = say.ABOVE(kind=kind, low=0)
        return say.AND_AT_MOST(what=above, high=most) if high < unsaid_from else above
    if high < unsaid_from:
        return say.BETWEEN(kind=kind, low=least, high=most)
    return say.AT_LEAST(kind=kind, low=least) if low > -unsaid_from else kind
