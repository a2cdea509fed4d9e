"""The globals that a Lua file reads and sets."""

from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from .syntax import LUA, LuaFile, text_of

_NAMES = Query(LUA, "(identifier) @name")
_DECLARING = ("parameters", "attribute", "goto_statement", "label_statement")


class FreeNames(NamedTuple):
    """The globals that a file only `read`s, with each place, and those that it may have `set`."""

    read: dict[str, list[Node]]
    set: set[str]


def free_names(file: LuaFile) -> FreeNames:
    read, assigned = defaultdict[str, list[Node]](list), set[str]()
    for node in QueryCursor(_NAMES).captures(file.root).get("name", []):
        if (role := role_of(node)) and not file.binding(name := text_of(node), node.start_byte):
            if role == "set":
                assigned.add(name)
            else:
                read[name].append(node)
    return FreeNames({name: nodes for name, nodes in read.items() if name not in assigned}, assigned)


def role_of(name: Node) -> str | None:
    """Whether this occurrence has a variable `read` or `set`. None for a key, a label or the declaring of a local."""
    holder = name.parent
    if holder is None or holder.type in _DECLARING:
        return None
    is_first = holder.start_byte == name.start_byte
    match holder.type:
        case "dot_index_expression" | "method_index_expression":
            return "read" if is_first else None
        case "field" | "for_numeric_clause":
            return None if is_first and holder.child_by_field_name("name") == name else "read"
        case "function_declaration":
            return None if holder.children[0].type == "local" else "set"
        case "variable_list":
            outer = holder.parent
            is_local = outer is None or outer.type != "assignment_statement"
            return (
                None if is_local or (outer and outer.parent and outer.parent.type == "variable_declaration") else "set"
            )
    return "read"
