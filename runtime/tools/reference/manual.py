"""The API reference, as Markdown."""

import json
import re
from collections.abc import Collection, Iterator

from msgspec import Struct

from ...kernel.api import Declaration, Param
from ...kernel.clauses import Condition, Effect
from ...schema.shapes import Record, Shape, expected, fields_of
from .surface import REGENERATE, Surface, doc_of, keys_of, lua_type, result_types

_OPENING = f"""# API reference

Every table, event, condition, effect and file key that a mod can use. This page is written from the declarations
by `{REGENERATE}`. To learn the API, start with the [tutorial](tutorial.md).

- Call each function with a colon: `Knowledge:has("first_aid", 50)`.
- `?` marks an argument that may be left out, or a result that may be nil. `= 25` is a default.
- A person is `Player`, `Actor`, a result of `People`, or an id. Nil is the player.
- A function that gives `boolean, string?` gives true, or false and the reason why not.
- A function marked *early* needs no game, so it also works at the top of a file in `Scripts/`.
- `Test` is only there for files in `Tests/`.
"""
_KINDS: dict[type[Struct], tuple[str, str]] = {
    Condition: (
        "Kinds of condition",
        "An entry of `CONDITIONS`. Its `TYPE` picks the kind. Every kind takes these keys:",
    ),
    Effect: ("Kinds of effect", "An entry of `EFFECTS`. One of its keys picks the kind. Every kind takes these keys:"),
}


def manual(surface: Surface) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(_Manual(surface).lines())).strip() + "\n"


class _Manual:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._anchors = {name: name.lower() for name in (*surface.records, "Person")}
        self._anchors |= {base.__name__: heading.lower().replace(" ", "-") for base, (heading, _) in _KINDS.items()}

    def lines(self) -> Iterator[str]:
        surface, definitions = self._surface, self._surface.sim.definitions
        yield _OPENING
        headings = (*surface.tables, "Engine events", "Kinds of condition", "Kinds of effect", "Files", "Records")
        yield " · ".join(f"[{heading}](#{heading.lower().replace(' ', '-')})" for heading in headings)
        for name, api in surface.tables.items():
            yield f"\n## {name}\n\n{doc_of(api)}\n\n| Call | Gives | What it does |\n|---|---|---|"
            yield from map(self._function, api.declarations.values())
        yield "\n## Engine events\n\n| Event | A handler's arguments |\n|---|---|"
        yield from (_row(f"`{name}`", arguments) for name, arguments in sorted(surface.sim.events.declared.items()))
        for base, kinds in surface.kinds.items():
            yield "\n## {}\n\n{}".format(*_KINDS[base])
            yield from self._keys(base)
            for key, kind in kinds.items():
                yield f'\n### `TYPE = "{key}"`' if base is Condition else f"\n### `{key}` effect"
                yield from self._keys(kind, fields_of(base))
        yield "\n## Files\n\n| File | Key | Holds |\n|---|---|---|"
        yield _row("`mod.json`", "", self._linked("Manifest"))
        for table in definitions.tables:
            name = table.record.__name__
            holds = self._linked(f"{name}[]" if table.section and table.key else name)
            file = f"`{table.folder}/*{definitions.suffixes[table.folder]}`"
            yield (
                _row(file, f"`{table.section}`", holds)
                if table.section
                else _row(file, "", f"returns {holds}, or a list")
            )
        yield "\n## Records\n\nIn a record that a mod writes, any key that is not marked *required* may be left out."
        for name, record in surface.records.items():
            yield f"\n### {name}"
            yield from self._keys(record)

    def _linked(self, written: str) -> str:
        def link(word: re.Match[str]) -> str:
            return f"[{word[0]}](#{self._anchors[word[0]]})" if word[0] in self._anchors else word[0]

        return re.sub(r"\w+", link, written.replace("<", "&lt;").replace("[]", r"\[\]"))

    def _function(self, declaration: Declaration) -> str:
        params = declaration.params.values()
        tables = [
            f"`{param.name}`: {self._linked(lua_type(param.shape))}." for param in params if _is_table(param.shape)
        ]
        return _row(
            f"`{declaration.title}({', '.join(map(_parameter, params))})`",
            self._linked(", ".join(result_types(declaration.returns))),
            " ".join([declaration.doc, *tables, *["*early*"] * (declaration.mode == "static")]),
        )

    def _keys(self, record: type[Struct], inherited: Collection[str] = ()) -> Iterator[str]:
        is_written = issubclass(record, Record)
        yield f"\n{doc_of(record)}\n"
        yield "| Key | Value | Default |\n|---|---|---|" if is_written else "| Key | Value |\n|---|---|"
        for key in keys_of(record):
            if not is_written:
                yield _row(f"`{key.name}`", self._linked(lua_type(key.shape) + "?" * key.shape.optional))
            elif key.name not in inherited:
                default = "" if key.default is None else f"`{json.dumps(key.default)}`"
                required = "the file's name" if key.name == "ID" else "*required*"
                yield _row(f"`{key.name}`", self._in_words(key.shape), required if key.required else default)

    def _in_words(self, shape: Shape) -> str:
        if shape.record:
            return self._linked(shape.record.__name__) + " or text" * shape.or_text
        if shape.kind == "list":
            return f"{expected(shape)}, each {self._in_words(shape.parts[0])}" + "; or text" * shape.or_text
        if shape.kind == "map":
            return "a table from {} to {}".format(*map(self._in_words, shape.parts)) + ", or text" * shape.or_text
        if shape.kind == "any":
            return "any plain value"
        return shape.words or (f"the id of any {shape.ref}" if shape.ref else expected(shape))


def _is_table(shape: Shape) -> bool:
    return shape.kind in ("record", "list", "map", "choice")


def _parameter(param: Param) -> str:
    if param.variadic or param.required:
        return "..." if param.variadic else param.name
    return f"{param.name}?" if param.default in (None, ()) else f"{param.name} = {json.dumps(param.default)}"


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"
