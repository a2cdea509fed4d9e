"""Where the two results of one `Game:Choose` are compared with a literal, as far as that can be told for sure."""

import re
from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from ...syntax import LuaFile, ancestors, block_end, bound_by, literal, operator_of, parts, text_of

_FUNCTIONS = ("function_definition", "function_declaration")
_LOOPS = ("while_statement", "repeat_statement", "for_statement")


def comparisons(file: LuaFile, call: Node) -> Iterator[tuple[int, Node, Any]]:
    """Which result is compared, from 0; the comparison; and the literal."""
    uses = [(0, call)]
    values = call.parent
    if values and (statement := values.parent) and statement.type == "assignment_statement":
        targets = [each for each in parts(parts(statement)[0]) if each.type != "attribute"]
        place = parts(values).index(call) if values.type == "expression_list" else len(targets)
        for result, target in enumerate(targets[place : place + (2 if call == parts(values)[-1] else 1)]):
            if target.type == "identifier":
                uses += [(result, use) for use in _uses(file, statement, target)]
    for result, use in uses:
        while use.parent and use.parent.type == "parenthesized_expression":
            use = use.parent
        if use.parent and operator_of(use.parent) in ("==", "~="):
            yield result, use.parent, next(literal(side) for side in parts(use.parent) if side != use)


def _uses(file: LuaFile, statement: Node, target: Node) -> Iterator[Node]:
    """The places at which the variable can hold only what this statement gave it."""
    if statement.parent and statement.parent.type == "variable_declaration":
        statement = statement.parent
    name, start, function = text_of(target), statement.end_byte, _function_of(statement)
    variable = file.binding(name, start)
    if variable is None and file.part != "Scenes":  # another file may set such a global
        return
    named = file.nodes_at(re.escape(name.encode()) + rb"\b")
    same = [node for node in named if node != target and file.binding(name, node.start_byte) == variable]
    writes = [node for node in same if bound_by(node) is True]
    is_shared = function is not None and (variable is None or variable.start < function.start_byte)
    if writes and (is_shared or any(_function_of(write) != function for write in writes)):
        return  # any call may change it
    if b"goto" in file.code and (writes or statement.type != "variable_declaration"):
        return
    for use in same:
        if start <= use.start_byte < block_end(statement) and not (writes and _function_of(use) != function):
            loops = (each.end_byte for each in ancestors(use) if each.type in _LOOPS and each.start_byte >= start)
            end = max(loops, default=use.start_byte)
            if not any(start <= write.start_byte < end for write in writes):
                yield use


def _function_of(node: Node) -> Node | None:
    return next((each for each in ancestors(node) if each.type in _FUNCTIONS), None)
