"""The OpenRPC document, with JSON Schemas made from the methods' annotations."""

from collections.abc import Iterable, Mapping
from importlib.metadata import version
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct, structs

from ...schema.shapes import HasId
from ...systems.people.api import PersonApi
from .methods import Method

Schema = dict[str, Any]
_TEXT = {"type": "string"}
_PERSON = {"type": "object", "properties": {"id": _TEXT, "name": _TEXT}, "required": ["id"]}


def document(methods: Iterable[Method]) -> dict[str, Any]:
    schemas = _Schemas()
    return {
        "openrpc": "1.3.2",
        "info": {"title": "tutelage", "version": version("tutelage")},
        "methods": [_described(method, schemas) for method in methods],
        "components": {"schemas": schemas.records},
    }


def _described(method: Method, schemas: "_Schemas") -> dict[str, Any]:
    hints = get_type_hints(method.declaration.function, include_extras=True)
    params = []
    for param in method.params:
        schema = schemas.of(hints.get(param.name, HasId | str))
        if param.variadic:
            schema = {"type": "array", "items": schema}
        params.append({"name": param.name, "required": param.required, "schema": schema})
    return {
        "name": method.name,
        "description": method.declaration.doc,
        "paramStructure": "by-name" if any(param.variadic for param in method.params) else "either",
        "params": params,
        "result": {"name": "result", "schema": schemas.of(hints["return"])},
    }


class _Schemas:
    """Makes schemas. Each record is described once, in `records`, and referred to."""

    def __init__(self) -> None:
        self.records: dict[str, Schema] = {}
        self._names: dict[type, str] = {}

    def of(self, hint: Any) -> Schema:
        origin, args = get_origin(hint) or hint, get_args(hint)
        if origin is Annotated and args[0] not in (str, int, float):
            return self.of(args[0])
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(arg) for arg in args]}
        if origin in (HasId, PersonApi):
            return _PERSON
        if origin is tuple and args and ... not in args:
            return {"type": "array", "items": [self.of(arg) for arg in args]}
        if isinstance(origin, type) and issubclass(origin, Struct):
            return {"$ref": f"#/components/schemas/{self._name(origin)}"}
        if isinstance(origin, type) and issubclass(origin, Iterable) and args:
            if issubclass(origin, Mapping):
                return {"type": "object", "additionalProperties": self.of(args[1])}
            return {"type": "array", "items": self.of(args[0])}
        try:
            schema = msgspec.json.schema(hint)
        except TypeError:  # such as a function, in a record that Lua also writes
            return {}
        return {key: value for key, value in schema.items() if key != "ref"}

    def _name(self, record: type[Struct]) -> str:
        if record not in self._names:
            name = record.__name__ if record.__name__ not in self.records else f"{record.__module__}.{record.__name__}"
            self._names[record], self.records[name] = name, {}
            hints, fields = get_type_hints(record, include_extras=True), structs.fields(record)
            properties = {field.encode_name: self.of(hints[field.name]) for field in fields}
            required = [field.encode_name for field in fields if field.required]
            if isinstance(kind := getattr(record, "type", None), str):  # a kind of line
                properties, required = {"type": {"const": kind}, **properties}, ["type", *required]
            self.records[name] = {"type": "object", "properties": properties, "required": required}
        return self._names[record]
