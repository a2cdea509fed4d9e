"""Older save formats. Each section is unparsed JSON, before and after a migration."""

import zlib
from collections.abc import Mapping
from typing import Any

import orjson
from msgspec import Raw

_SECTIONS_OF_1 = (
    "actions clock handlersOff jobs knowledge people qualifications queuedScenes random stats timers variables world"
)
_GROWTH_OF_1 = ("attributes", "births", "books", "guilds", "influences", "skills")


def migrate_from_1(state: dict[str, Raw]) -> None:
    """Format 2 gives each part of growth a section, knows a handler by its mod, and notes who is owed an update."""
    growth, handlers, updates = (
        orjson.loads(memoryview(state.pop(name))) for name in ("growth", "handlersOff", "modUpdates")
    )
    growth |= growth.pop("nutrition")
    growth["sleep"] = {"slept": slept} if (slept := growth.pop("slept")) else {}
    parts = {f"growth.{name}": part for name, part in growth.items()}
    parts["handlersOff"] = [_handler_from_1(key) for key in handlers]
    parts["modUpdates"] = [[mod, "", old] for mod, old, _ in reversed(updates)]
    state.update({name: Raw(orjson.dumps(part)) for name, part in parts.items()})


def _handler_from_1(key: str) -> list[Any]:
    """The key is the file, the label, the topic and a count, with spaces between."""
    end = key.casefold().find(".lua ") + len(".lua")
    label, _, rest = key[end + 1 :].partition(" ")
    topic, _, count = rest.rpartition(" ")
    return [key.partition("/")[0], label, topic, int(count) - 1, [], key[:end]]


def changes_in_1(start: Mapping[str, bytes], now: Mapping[str, bytes]) -> int:
    """The digest by which format 1 knows what a waiting scene had changed."""
    return _digest(_difference(_as_format_1(start), _as_format_1(now)))


def _as_format_1(sections: Mapping[str, bytes]) -> dict[str, Any]:
    def section(name: str) -> Any:
        return orjson.loads(sections.get(name, b"[]" if name in ("handlersOff", "queuedScenes") else b"{}"))

    state = {name: section(name) for name in _SECTIONS_OF_1.split()}
    state["jobs"].pop("ranks", None)
    state["growth"] = {name: section(f"growth.{name}") for name in _GROWTH_OF_1}
    state["growth"]["nutrition"] = {name: section(f"growth.{name}") for name in ("diets", "meals")}
    state["growth"]["slept"] = section("growth.sleep").get("slept")
    return state


def _digest(value: Any) -> int:
    return zlib.crc32(orjson.dumps(value, option=orjson.OPT_SORT_KEYS))


def _difference(before: Any, after: Any) -> Any:
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return after
    changed = (key for key in before | after if _digest(before.get(key)) != _digest(after.get(key)))
    return {key: _difference(before.get(key), after.get(key)) for key in changed}
