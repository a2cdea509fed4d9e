"""What the text of a Lua file says of the values worth trying: its literals, and what results are compared with."""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any

from tree_sitter import Node, Query, QueryCursor

from ...kernel.definitions import Source
from ...syntax import LUA, LuaFile, line_of, literal, operator_of, parts, text_of
from ..coverage import Statement, statements_in

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "~=": operator.ne,
}
_PARTS = Query(
    LUA,
    """(number) @number (string) @string (identifier) @name (function_call) @call (binary_expression) @binary
    (assignment_statement) @assignment [(function_declaration) (function_definition)] @function
    [(if_statement) (elseif_statement) (while_statement)] @test""",
)


class Clues:
    """One file's clues. Those of a call are found by its line and the function's name."""

    def __init__(self, source: Source) -> None:
        self.file = LuaFile(source)
        self._nodes = defaultdict(list, QueryCursor(_PARTS).captures(self.file.root))

    @cached_property
    def numbers(self) -> set[float]:
        return {number for node in self._nodes["number"] if (number := _number(node)) is not None}

    @cached_property
    def words(self) -> set[str]:
        return {word for node in self._nodes["string"] if isinstance(word := literal(node), str)}

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(map(text_of, self._nodes["name"]))

    @cached_property
    def compared(self) -> dict[int, set[float | str]]:
        """By line, the literals that the results of its calls are compared with, directly or through variables."""
        compared = defaultdict[int, set[float | str]](set)
        for operand, value in self._comparisons:
            waiting, followed = [operand], set()
            for node in waiting:
                if node.type == "function_call":
                    for line in _lines_of(node):
                        compared[line].add(value)
                    waiting.append(node.children[-1])
                elif node.type == "identifier" and (name := text_of(node)) not in followed:
                    followed.add(name)
                    waiting += self._assigned.get(name, ())
                elif node.type != "function_definition":
                    waiting += parts(node)
        return compared

    def is_dropped(self, line: int, function: str) -> bool:
        """Whether the call is a statement, whose result nothing sees."""
        calls = self._calls.get((line, function), ())
        return bool(calls) and all(call.parent and call.parent.type in ("chunk", "block") for call in calls)

    def is_only_compared(self, line: int, function: str) -> bool:
        """Whether all that is done with the call's result is to compare it with literals."""
        calls = self._calls.get((line, function), ())
        return bool(calls) and all(call in self._only_compared for call in calls)

    @cached_property
    def behind_false_tests(self) -> set[Statement]:
        """The statements under a condition such as `false` or `1 > 2`."""
        dead: set[Statement] = set()
        for test in self._nodes["test"]:
            condition = test.child_by_field_name("condition")
            body = test.child_by_field_name("consequence") or test.child_by_field_name("body")
            if condition and body and _is_false(condition):
                dead.update(statements_in(body))
        return dead

    def after(self, line: int) -> set[Statement]:
        """What a failure on this line keeps from running: the rest of each block around it, and functions elsewhere."""
        following: set[Statement] = set()
        waiting = [self.file.root]
        for node in waiting:
            for part in parts(node):
                first, last = line_of(part), part.end_point[0] + 1
                if first <= line <= last:
                    waiting.append(part)
                elif node.type in ("chunk", "block") and first > line:
                    following.update(statements_in(part), [Statement(first, last)])
        bodies = (body for node in self._nodes["function"] if (body := node.child_by_field_name("body")))
        return following.union(*map(statements_in, bodies)) if following else following

    @cached_property
    def _calls(self) -> dict[tuple[int, str], list[Node]]:
        calls = defaultdict(list)
        for call in self._nodes["call"]:
            for line in _lines_of(call):
                calls[line, _last_name(call.children[0])].append(call)
        return calls

    @cached_property
    def _assigned(self) -> dict[str, list[Node]]:
        assigned = defaultdict[str, list[Node]](list)
        for targets, *_, values in map(parts, self._nodes["assignment"]):
            written = parts(values)
            for place, target in enumerate(each for each in parts(targets) if each.type != "attribute"):
                assigned[_last_name(target)] += written[min(place, len(written) - 1) :][:1]
        return assigned

    @cached_property
    def _comparisons(self) -> list[tuple[Node, float | str]]:
        pairs = [parts(node) for node in self._nodes["binary"] if operator_of(node) in _OPERATORS]
        sides = ((one, self._constant(other)) for pair in pairs for one, other in (pair, pair[::-1]))
        return [(operand, value) for operand, value in sides if value is not None]

    @cached_property
    def _only_compared(self) -> set[Node]:
        operands = {operand for operand, _ in self._comparisons}
        uses = Counter(text_of(operand) for operand in operands if operand.type == "identifier")
        kept = (name for name, count in uses.items() if self.names[name] == count + 1)
        return operands.union(*(self._assigned.get(name, []) for name in kept))

    def _constant(self, node: Node) -> float | str | None:
        """Its value, if it is a literal or a name that is only ever given one."""
        if node.type == "identifier" and len(values := self._assigned.get(text_of(node), [])) == 1:
            node = values[0]
        if node.type == "string":
            return text if isinstance(text := literal(node), str) else None
        return _number(node)


def _is_false(test: Node) -> bool:
    if test.type == "parenthesized_expression":
        return _is_false(parts(test)[0])
    if test.type != "binary_expression":
        return test.type in ("false", "nil")
    sign, sides = operator_of(test), parts(test)
    if sign in ("and", "or"):
        return (any if sign == "and" else all)(map(_is_false, sides))
    numbers = [*map(_number, sides)]
    return sign in _OPERATORS and None not in numbers and not _OPERATORS[sign](*numbers)


def _number(node: Node) -> float | None:
    if node.type not in ("number", "unary_expression"):
        return None
    text = text_of(node)
    try:
        number = float.fromhex(text) if "x" in text.lower() else float(text)
    except (ValueError, OverflowError):
        return None
    return None if not math.isfinite(number) else int(number) if number.is_integer() else number


def _last_name(node: Node) -> str:
    """`c` for `a.b:c`."""
    return text_of(parts(node)[-1] if node.type in ("dot_index_expression", "method_index_expression") else node)


def _lines_of(call: Node) -> set[int]:
    """Lua places a call at its start or at its arguments, depending on the release."""
    return {line_of(call), line_of(call.children[-1])}
