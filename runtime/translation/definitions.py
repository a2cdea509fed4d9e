"""The names and texts in the mods' definitions and manifests."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from ..kernel.definitions import Definitions
from ..kernel.manifest import SettingDef
from ..schema.validation import Path
from ..text import Template
from .fields import is_written_text


class Found(Struct, frozen=True):
    """A text in a mod's file. `note` tells a translator what it is. Finding a `line` is slow, so it is put off."""

    mod: str
    label: str
    line: Callable[[], int]
    text: str
    note: str
    plural: str | None = None
    is_template: bool = False


def texts_of_definitions(definitions: Definitions) -> Iterator[Found]:
    for mod in definitions.mods.values():
        for path, text in _texts(mod.manifest, (), False):
            line = partial(lambda mod, path: mod.problem("warning", "", "", *path).line or 1, mod, path)
            yield Found(mod.id, f"{mod.id}/mod.json", line, text, f"{_last_key(path)} in the manifest")
    for table in definitions.tables:
        for id, record in table.items.items():
            for path, text in _texts(record, (), False):
                origin, within = table.origin_of(id, path)
                if path[0] not in origin.raw:  # nobody wrote it: it is a name that defaults to the id
                    origin = table.origins[id][0]
                note = f"{_last_key(path)} of {id}"
                yield Found(origin.source.mod, origin.source.label, partial(origin.line_of, within), text, note)


def _last_key(path: Path) -> str:
    return next(key for key in reversed(path) if isinstance(key, str)).capitalize()


def _texts(value: Any, path: Path, is_read: bool) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        if is_read and value.strip() and not isinstance(value, Template):  # a template is the engine's default
            yield path, value
    elif isinstance(value, list | tuple):
        for place, item in enumerate(value):
            yield from _texts(item, (*path, place), is_read)
    elif isinstance(value, dict):
        for key, item in value.items():
            if path[-1] == "exits":  # a way out is shown by its id
                yield (*path, key), key
            yield from _texts(item, (*path, key), False)
    elif isinstance(value, Struct):
        for field, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            item = getattr(value, field)
            if field == "name" and item is None:  # it is then shown by its id
                item = getattr(value, "id", None)
            yield from _texts(
                item, (*path, key), is_written_text(field) or (field == "options" and isinstance(value, SettingDef))
            )
