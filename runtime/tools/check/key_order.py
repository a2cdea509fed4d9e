"""`next` gives keys in an order that differs between runs, which would break a resumed scene."""

from collections.abc import Iterator

from tree_sitter import Node

from ...errors import Problem
from . import messages as say
from .names import Names
from .syntax import LuaFile, line_of, parts, text_of

_TESTS = ("if_statement", "elseif_statement", "while_statement", "repeat_statement")
_BLOCKS = ("block", "chunk")


def unordered_uses(file: LuaFile, names: Names) -> Iterator[Problem]:
    for name in file.nodes_at(rb"next(?=\s*[,({])"):
        holder = name.parent
        if holder is None or holder.children[0] != name or not _order_shows(holder):
            continue
        bound = file.binding("next", name.start_byte)
        if not names.is_own(file, name) or (bound and text_of(bound.value) == "next"):
            yield file.source.problem("warning", "unordered-next", say.UNORDERED_NEXT, line_of(name))


def _order_shows(holder: Node) -> bool:
    if holder.type == "function_call":
        return len(parts(holder.children[-1])) > 1 or not _is_only_tested(holder)
    return holder.parent is not None and holder.parent.type in ("for_generic_clause", "return_statement")


def _is_only_tested(value: Node) -> bool:
    """`next(t) == nil` asks only whether the table is empty."""
    while above := value.parent:
        operator = text_of(above.child_by_field_name("operator"))
        if above.type in _TESTS or operator == "not" or (operator == "and" and above.children[0] == value):
            return True
        if operator in ("==", "~="):
            return any(side.type == "nil" for side in above.children)
        if above.type == "arguments":
            call = above.parent
            return bool(call and text_of(call.children[0]) == "assert" and call.parent and call.parent.type in _BLOCKS)
        if operator not in ("and", "or") and above.type != "parenthesized_expression":
            return False
        value = above
    return False
