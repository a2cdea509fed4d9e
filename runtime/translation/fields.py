"""Which fields hold text for a reader, in definitions and in replies. All others may be ids, which never change."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from ..kernel.output import Print
from ..text import Message, Template, Translation

T = TypeVar("T")
_TEXT = re.compile(
    r"(.*_)?(name|title|text|why|word|label|description|heading|sentence|caption|note)s?"
    r"|who|prompt|lock|lacking|bands?|clock|tier|level|cravings|describe|to_next|next_rank|cannot_.*"
)
_ALSO_TEXT = {"Choice": "default", "PanelRow": "value"}  # by struct; elsewhere these fields hold data
_DATA = ("id", "tags")
_MARKED = (Message, Template, Translation)


@lru_cache(maxsize=4096)
def is_text(key: str) -> bool:
    """Of a key in any style: `rank_name`, `rankName` or `RANK_NAME`."""
    return bool(_TEXT.fullmatch(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key).lower()))


def is_written_text(key: str) -> bool:
    """The same of a key that a mod writes. There, a few of those keys hold ids."""
    return is_text(key) and key.lower() not in ("tier", "who", "lock", "level", "clock")


def translated(value: T, translate: Callable[[str], str], is_read: bool = True) -> T:
    """A copy of nested structs, dicts and lists. `is_read` says whether a plain string at this place is text."""
    return cast(T, _walked(value, translate, is_read))


def _walked(value: Any, translate: Callable[[str], str], is_read: bool) -> Any:
    if isinstance(value, str):
        return translate(value) if is_read or isinstance(value, _MARKED) else value
    kind = type(value)
    if kind is list or kind is tuple:
        return kind([_walked(item, translate, is_read) for item in value])
    if kind is dict:
        return {
            key: item if key in _DATA else _walked(item, translate, isinstance(key, str) and is_text(key))
            for key, item in value.items()
        }
    if not isinstance(value, Struct) or kind is Print:
        return value
    changes = {}
    for field in value.__struct_fields__:
        item = getattr(value, field)
        is_read = is_text(field) or _ALSO_TEXT.get(kind.__name__) == field
        if item and field not in _DATA and (new := _walked(item, translate, is_read)) is not item:
            changes[field] = new
    return replace(value, **changes) if changes else value
