"""A Lua file as tree-sitter reads it: its calls, what each name is bound to, and its literal values."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import tree_sitter_lua
from msgspec import Struct
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from .kernel.definitions import Source
from .schema.validation import Path

LUA = Language(tree_sitter_lua.language())
ANYTHING = ".*"
_CALLS = Query(LUA, "(function_call) @call")
_CONSTANTS = {"nil": None, "true": True, "false": False}
_BINDING = ("parameters", "for_numeric_clause", "variable_list", "function_declaration")
_DEEPEST = 40


class Computed(Struct, frozen=True):
    """A value that only playing would tell."""

    node: Node


class Binding(Struct, frozen=True):
    """A local, over the bytes in which it is seen. `value` is what it is declared with."""

    start: int
    end: int
    value: Node | None = None


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    """Its children, bar punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def arguments_of(call: Node) -> list[Node]:
    return parts(call.child_by_field_name("arguments"))


def operator_of(node: Node) -> str:
    """Empty unless it is a binary expression."""
    return text_of(node.child_by_field_name("operator")) if node.type == "binary_expression" else ""


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


class LuaFile:
    """A mod's Lua file, which is parsed when first needed. `part` is its folder, such as `Scenes`."""

    def __init__(self, source: Source, part: str = "") -> None:
        self.source, self.part, self.code = source, part, source.text.encode()
        self._names: dict[str, tuple[list[Binding], bool]] = {}

    @cached_property
    def root(self) -> Node:
        return Parser(LUA).parse(self.code).root_node

    def calls(self) -> list[Node]:
        return QueryCursor(_CALLS).captures(self.root).get("call", [])

    def name_at(self, start: int, end: int) -> Node | None:
        """None if these bytes are not one whole name, as in a comment or a string."""
        node = self.root.named_descendant_for_byte_range(start, end)
        return node if node and node.type == "identifier" and node.byte_range == (start, end) else None

    def nodes_at(self, pattern: bytes) -> Iterator[Node]:
        """The names that a pattern matches in full. Searching the text is much quicker than walking the tree."""
        return filter(None, (self.name_at(*match.span()) for match in re.finditer(pattern, self.code)))

    def binding(self, name: str, at: int) -> Binding | None:
        """The innermost local of that name. Its value is None if the name is ever assigned again."""
        bindings, assigned = self._uses(name)
        seen = [binding for binding in bindings if binding.start <= at < binding.end]
        if not seen:
            return None
        inner = max(seen, key=lambda binding: binding.start)
        return Binding(inner.start, inner.end) if assigned else inner

    def assigns(self, name: str) -> bool:
        return self._uses(name)[1]

    def _uses(self, name: str) -> tuple[list[Binding], bool]:
        if name not in self._names:
            found = [bound_by(node) for node in self.nodes_at(re.escape(name.encode()) + rb"\b(?! *(?::\w|\.\w))")]
            self._names[name] = [each for each in found if isinstance(each, Binding)], True in found
        return self._names[name]

    def pattern(self, node: Node, depth: int = 0) -> str:
        """A regular expression for the text that an expression may give."""
        if depth > _DEEPEST:
            return ANYTHING
        if isinstance(value := literal(node), str):
            return re.escape(value)
        if node.type == "identifier" and (bound := self.binding(text_of(node), node.start_byte)) and bound.value:
            return self.pattern(bound.value, depth + 8)
        if operator_of(node) == "..":
            joined = "".join(self.pattern(side, depth + 1) for side in parts(node))
            return re.sub(r"(?<!\\)(\.\*)+", ANYTHING, joined)
        return ANYTHING


def bound_by(name: Node) -> Binding | bool:
    """The local that this occurrence declares; else whether it is assigned to."""
    holder = name.parent
    if holder is None or holder.type not in _BINDING:
        return False
    outer = holder.parent or holder
    if holder.type == "parameters":
        return Binding(holder.end_byte, outer.end_byte)
    if holder.type == "for_numeric_clause":
        return holder.child_by_field_name("name") == name and Binding(holder.end_byte, outer.end_byte)
    if holder.type == "function_declaration":
        return holder.children[0].type != "local" or Binding(holder.start_byte, block_end(holder))
    if outer.type == "for_generic_clause":
        return Binding(outer.end_byte, (outer.parent or outer).end_byte)
    declaration = outer if outer.type == "variable_declaration" else outer.parent
    if declaration is None or declaration.type != "variable_declaration":
        return True
    values = parts(outer.named_children[-1]) if outer.type == "assignment_statement" else []
    place = [each for each in holder.named_children if each.type == "identifier"].index(name)
    return Binding(declaration.end_byte, block_end(declaration), values[place] if place < len(values) else None)


def block_end(statement: Node) -> int:
    block = statement.parent or statement
    return block.parent.end_byte if block.parent and block.parent.type == "repeat_statement" else block.end_byte


def literal(node: Node, depth: int = 0) -> Any:
    """The value as the engine would receive it, with `Computed` for each part that is not written out."""
    kind = node.type
    if kind == "string":
        content = node.child_by_field_name("content")
        text = text_of(content)
        return Computed(node) if content and content.child_count else text.removeprefix("\n")
    if kind in _CONSTANTS:
        return _CONSTANTS[kind]
    if kind in ("number", "unary_expression"):
        text = text_of(node)
        if re.fullmatch(r"-?\d{1,18}(\.\d*)?", text):
            return float(text) if "." in text else int(text)
    elif kind == "function_definition":
        return literal  # any callable will do
    elif kind == "table_constructor" and depth < _DEEPEST:
        fields = fields_in(node)
        values = {key: literal(value, depth + 1) for key, value in (fields or {}).items()}
        if fields is not None and all(isinstance(key, str) for key in values):
            return {key: value for key, value in values.items() if value is not None}
        if fields and all(isinstance(key, int) and value is not None for key, value in values.items()):
            return list(values.values())
    return Computed(node)


def fields_in(table: Node) -> dict[str | int, Node] | None:
    """By key, or by place from 0. None if a key is computed."""
    fields: dict[str | int, Node] = {}
    place = 0
    for field in parts(table):
        name, value = field.child_by_field_name("name"), field.child_by_field_name("value")
        if value is None:
            return None
        if name is None:
            fields[place], place = value, place + 1
        elif name.start_byte == field.start_byte:
            fields[text_of(name)] = value
        elif isinstance(key := literal(name), str):
            fields[key] = value
        else:
            return None
    return fields


def node_at(node: Node, path: Path) -> Node:
    """That part of a literal table."""
    for step in path:
        node = (node.type == "table_constructor" and (fields_in(node) or {}).get(step)) or node
    return node
