"""Merging one mod's part of a definition into what is there: key by key, with `key+` and `key-` for lists."""

from collections.abc import Iterator
from typing import Any

from . import messages as say
from .validation import Path, composed, shown

Table = dict[Any, Any]
ADD, REMOVE = "+", "-"


class PatchError(Exception):
    """A `key+` or `key-` cannot be applied. `path` leads to it, in the table as it was written."""

    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


def is_edit(key: Any, value: Any, is_top: bool = False) -> bool:
    """Whether this is a `key+` or `key-`. Below the top level a key may be an id, as in `{"c++": 3}`."""
    return type(key) is str and key.endswith((ADD, REMOVE)) and (is_top or type(value) is list)


def has_edits(table: Table, is_top: bool = True) -> bool:
    for key, value in table.items():
        if is_edit(key, value, is_top) or (type(value) is dict and has_edits(value, False)):
            return True
    return False


def item_id(item: Any, key: Any) -> str | None:
    """What an item of the list under this key is known by."""
    if type(item) is not dict:
        return None
    id = item.get("ID", item.get("id"))
    if id is None and str(key).casefold() == "ranks":
        id = item.get("NAME", item.get("name"))
    return composed(id) if isinstance(id, str) else None


def matches(item: Any, pattern: Any, key: str) -> bool:
    """Whether a `key-` with this pattern in it removes the item."""
    if type(item) is not dict or type(pattern) is not dict:
        return composed(item) == composed(pattern) if type(item) is type(pattern) is str else bool(item == pattern)
    return all(
        matches(item_id(item, key) if name in ("ID", "id") else item.get(name), value, name)
        for name, value in pattern.items()
    )


def merge(old: Table, new: Table, path: Path = ()) -> Table:
    """A new table. Tables merge and other values are replaced; then `key-` removes, and `key+` adds."""
    merged, edits = dict(old), []
    for key, value in new.items():
        if is_edit(key, value, not path):
            edits.append(key)
        elif type(value) is dict:
            merged[key] = merge(old[key] if type(old.get(key)) is dict else {}, value, (*path, key))
        else:
            merged[key] = value
    for edit in sorted(edits, reverse=True):  # `-` sorts after `+`
        key, items = edit[:-1], new[edit]
        earlier = merged.get(key) or []
        if type(earlier) is not list:
            raise PatchError(say.NOT_A_LIST(edit=edit, key=key), (*path, edit))
        if type(items) is not list:
            raise PatchError(say.EDIT_NEEDS_LIST(edit=edit, actual=shown(items)), (*path, edit))
        if edit[-1] == ADD:
            merged[key] = _added(earlier, items, key, (*path, edit))
        elif key in merged:
            merged[key] = [item for item in earlier if not any(matches(item, each, key) for each in items)]
    return merged


def _added(earlier: list[Any], items: list[Any], key: str, path: Path) -> list[Any]:
    joined = list(earlier)
    for place, item in enumerate(items):
        id = item_id(item, key)
        known = id and next((n for n, other in enumerate(joined) if item_id(other, key) == id), None)
        if type(known) is int:
            joined[known] = merge(joined[known], item, (*path, place))
        else:
            joined.append(merge({}, item, (*path, place)) if type(item) is dict else item)
    return joined


def contribution(written: Table, is_top: bool = True) -> Table:
    """What a patch gives, as an ordinary definition would say it: `key+` as `key`, and no `key-`."""
    given: Table = {}
    for key, value in written.items():
        if not is_edit(key, value, is_top):
            given.setdefault(key, contribution(value, False) if type(value) is dict else value)
        elif key[-1] == ADD and type(value) is list:
            given[key[:-1]] = [contribution(item, False) if type(item) is dict else item for item in value]
    return given


def as_written(written: Any, path: Path) -> Iterator[str | int]:
    """A path into a `contribution`, with the keys that the patch has."""
    for step in path:
        if type(written) is dict:
            step = f"{step}{ADD}" if f"{step}{ADD}" in written else step
            written = written.get(step)
        elif type(written) is list and type(step) is int and step < len(written):
            written = written[step]
        yield step


def traced(merged: Any, path: Path, part: Any) -> Path:
    """As much of a path into the merged definition as one mod's part of it gave, as a path into that part."""
    found: list[str | int] = []
    for step in path:
        if type(merged) is dict and type(part) is dict and step in merged and step in part:
            place: Any = step
        elif type(merged) is list and type(part) is list and type(step) is int and step < len(merged):
            item, key = merged[step], found[-1]
            id = item_id(item, key)
            place = next((n for n, each in enumerate(part) if each == item or (id and item_id(each, key) == id)), None)
        else:
            break
        if place is None:
            break
        found.append(place)
        merged, part = merged[step], part[place]
    return tuple(found)
