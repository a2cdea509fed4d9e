"""A JSON Schema for the manifest and for each kind of data file."""

from collections import defaultdict
from typing import Any

from ...kernel.manifest import Manifest
from ...kernel.sim import Sim
from ...schema.patches import ADD, REMOVE
from ...schema.shapes import HUGE, Shape, shape_of
from .surface import doc_of, keys_of

Schema = dict[str, Any]
_TYPES = {"text": "string", "choice": "string", "list": "array", "map": "object", "record": "object"}
_BOUNDS = {"text": ("minLength", "maxLength"), "list": ("minItems", "maxItems")}


def schemas(sim: Sim) -> dict[str, Schema]:
    """By file name: `mod.json`, and `ulstat.json` for `*.ulstat`."""
    sections: dict[str, Schema] = defaultdict(dict)
    for table in sim.definitions.tables:
        if table.section:
            entry = _schema(shape_of(table.record), is_merged=True)
            entry["properties"][table.patch_key] = {"type": "boolean", "description": "only change what is there"}
            listed = {"type": "array", "items": entry | {"required": [table.key]}}
            sections[sim.definitions.suffixes[table.folder][1:]][table.section] = listed if table.key else entry
    sections["mod"] = _schema(shape_of(Manifest))["properties"]
    sections["mod"]["renamed"]["propertyNames"] = {"enum": sorted(sim.registry.renamable)}
    return {f"{name}.json": _file(name, keys) for name, keys in sections.items()}


def _file(name: str, keys: Schema) -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A mod's mod.json" if name == "mod" else f"A mod's .{name} file",
        "allowComments": True,
        "allowTrailingCommas": True,
        "type": "object",
        "properties": {"$schema": {"type": "string"}, **keys},
        "additionalProperties": False,
    }


def _schema(shape: Shape, is_merged: bool = False) -> Schema:
    """What `is_merged` may override an earlier mod's part of it, and so needs none of its keys."""
    if shape.kind == "any":
        return {}
    types = [_TYPES.get(shape.kind, shape.kind), *["string"] * shape.or_text, *["null"] * shape.optional]
    schema: Schema = {"type": types if len(types) > 1 else types[0]}
    low, high = _BOUNDS.get(shape.kind, ("minimum", "maximum"))
    if 0 < shape.low < 1 / HUGE:
        schema["exclusiveMinimum"] = 0
    elif shape.low > -(2**53):
        schema[low] = shape.low
    if shape.high < 2**53:
        schema[high] = shape.high
    if shape.pattern:
        schema["pattern"] = shape.pattern
    if shape.words or shape.ref:
        schema["description"] = shape.words or f"the id of any {shape.ref}"
    if shape.choices:
        schema["enum"] = [*shape.choices, *[None] * shape.optional]
    if shape.kind == "list":
        schema["items"] = _schema(shape.parts[0])
    elif shape.kind == "map":
        schema["propertyNames"], schema["additionalProperties"] = (_schema(part, is_merged) for part in shape.parts)
    elif shape.record:
        keys = keys_of(shape.record)
        if doc := doc_of(shape.record):
            schema["description"] = doc
        schema["properties"] = {
            key.name: _schema(key.shape, is_merged) | ({} if key.default is None else {"default": key.default})
            for key in keys
        }
        for key in keys if is_merged else ():
            if key.shape.kind == "list":
                edit = {"type": "array", "items": _schema(key.shape.parts[0], is_merged)}
                schema["properties"] |= {key.name + ADD: edit, key.name + REMOVE: edit}
        schema["additionalProperties"] = False
        if not is_merged and (required := [key.name for key in keys if key.required]):
            schema["required"] = required
    return schema
