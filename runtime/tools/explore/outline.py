"""What the text of a Lua file says of its play: its statements, its literals, and what it compares them with."""

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any

import tree_sitter_lua
from tree_sitter import Language, Node, Parser

Comparison = tuple[str, float | str]  # an operator, with the literal on its right
OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "~=": operator.ne,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "~=": "~="}
_LOOPS = ("while_statement", "repeat_statement", "for_statement")
_ALWAYS_RUN = ("function_call", "assignment_statement", "return_statement", "function_declaration")
_LEAVES = ("identifier", "string", "number")
_LUA = Language(tree_sitter_lua.language())


class Statement:
    """`runs` is false if it may compile to nothing, as `break`, `local x` and an empty `do end` may."""

    __slots__ = ("blocks", "first", "last", "runs")

    def __init__(self, first: int, last: int, runs: bool) -> None:
        self.first, self.last, self.runs = first, last, runs
        self.blocks: list[list[Statement]] = []


class Outline:
    """`last_use` has, for each name, the last line on which a local of that name can matter.

    `sets` has what `Game:Set` is given, by key. None stands for a key or a value that is computed.
    """

    def __init__(self, text: str) -> None:
        self.body: list[Statement] = []
        self.statements: list[Statement] = []
        self.numbers: set[float] = set()
        self.words: set[str] = set()
        self.last_use: dict[str, int] = {}
        self.sets: dict[str | None, list[Any]] = defaultdict(list)
        self._calls: dict[int, Counter[str]] = defaultdict(Counter)
        self._dropped: Counter[tuple[int, str]] = Counter()
        self._assigned: dict[str, list[Node]] = defaultdict(list)
        self._compared: dict[int, dict[str, set[Comparison]]] = defaultdict(lambda: defaultdict(set))
        comparisons, setters = self._walk(Parser(_LUA).parse(text.encode("utf-8", "replace")).root_node)
        for node in comparisons:
            self._follow(node)
        for arguments in setters:
            key, value = (self._literal(node) for node in arguments)
            if arguments[1].type != "nil":
                self.sets[key if isinstance(key, str) else None].append(value)
        self._assigned.clear()  # or the whole tree would be kept

    def compared(self, line: int, callee: str) -> set[Comparison]:
        """What the result of a call is compared with, directly or through variables."""
        on_line = self._compared.get(line, {})
        if callee in self._calls.get(line, ()):
            return on_line.get(callee, set())
        return set().union(*on_line.values())

    def is_used(self, line: int, callee: str) -> bool:
        """False if the call is a statement, whose result is dropped."""
        return not 0 < self._calls.get(line, Counter())[callee] <= self._dropped[line, callee]

    def is_ambiguous(self, line: int, callee: str) -> bool:
        """Whether a line and a function's name could stand for more than one call."""
        calls = self._calls.get(line, Counter())
        return (calls[callee] or calls.total()) > 1

    def unreached(self, reached: Collection[int], failed: Collection[int]) -> Iterator[int]:
        """The first line of each statement that never ran, bar those that a failure kept from running."""
        blocks = [self.body]
        while blocks:
            cut_off = False
            for statement in blocks.pop():
                span = range(statement.first, statement.last + 1)
                if any(line in reached for line in span):
                    cut_off = any(line in span for line in failed)
                elif cut_off:
                    continue
                elif statement.runs:
                    yield statement.first
                blocks += statement.blocks

    def _walk(self, root: Node) -> tuple[list[Node], list[list[Node]]]:
        comparisons, setters, can_jump = [], [], False
        # With each node: the block that it is a statement of, the statements around it, and its loop's last line.
        waiting: list[tuple[Node, list[Statement] | None, tuple[Statement, ...], int]]
        waiting = [(child, self.body, (), 0) for child in reversed(_parts(root))]
        while waiting:
            node, block, around, loop_end = waiting.pop()
            kind = node.type
            parts = [] if kind in _LEAVES else _parts(node)
            is_statement = block is not None
            if block is not None:
                around = (*around, self._statement(node, block, around))
                block = None
            if kind == "identifier":
                name = _text(node)
                self.words.add(name)
                self.last_use[name] = max(self.last_use.get(name, 0), loop_end, around[-1].last)
            elif kind == "block":
                around[-1].blocks.append(block := [])
            elif kind == "string":
                self.words.add(str(self._literal(node)))
            elif kind == "number" and (number := _number(node)) is not None:
                self.numbers.add(-number if node.parent and _is_negation(node.parent) else number)
            elif kind == "function_call":
                callee = _last_name(parts[0])
                for line in _lines_of(node, parts[-1]):
                    self._calls[line][callee] += 1
                    self._dropped[line, callee] += is_statement
                if callee == "Set" and len(arguments := _parts(parts[-1])) == 2:
                    setters.append(arguments)
            elif kind == "assignment_statement":
                self._assign(_parts(parts[0]), _parts(parts[-1]))
            elif kind == "field" and len(parts) == 2:
                self._assign(parts[:1], parts[1:])
            elif kind == "binary_expression" and _operator(node) in OPERATORS:
                comparisons.append(node)
            elif kind in _LOOPS:
                loop_end = loop_end or node.end_point[0] + 1
            can_jump |= kind == "label_statement" or (kind == "attribute" and "close" in _text(node))
            waiting += [(part, block, around, loop_end) for part in reversed(parts)]
        if can_jump:
            self.last_use.clear()
        return comparisons, setters

    def _statement(self, node: Node, block: list[Statement], around: tuple[Statement, ...]) -> Statement:
        runs = node.type in _ALWAYS_RUN
        if node.type == "variable_declaration" and (assignment := _parts(node)[0]).type == "assignment_statement":
            names, values = _parts(assignment)[0], _parts(assignment)[-1]
            runs = "<" not in _text(names) and any(value.type != "nil" for value in _parts(values))
        statement = Statement(node.start_point[0] + 1, node.end_point[0] + 1, runs)
        block.append(statement)
        self.statements.append(statement)
        for outer in around if runs else ():
            outer.runs = True
        return statement

    def _assign(self, targets: list[Node], values: list[Node]) -> None:
        for place, target in enumerate(target for target in targets if target.type != "attribute"):
            if values:
                self._assigned[_last_name(target)].append(values[min(place, len(values) - 1)])

    def _literal(self, node: Node, depth: int = 3) -> Any:
        """Its value if it is a literal, or a name that is only ever given one. Else None."""
        match node.type:
            case "number":
                return _number(node)
            case "true" | "false":
                return node.type == "true"
            case "string":
                return "".join(map(_text, _parts(node)))
            case "unary_expression" if _is_negation(node) and depth:
                number = self._literal(_parts(node)[0], depth - 1)
                return -number if type(number) in (int, float) else None
            case "identifier" | "dot_index_expression" if depth:
                values = self._assigned.get(_last_name(node), ())
                return self._literal(values[0], depth - 1) if len(values) == 1 else None
        return None

    def _follow(self, comparison: Node) -> None:
        """Note the comparison at each call whose result flows into it."""
        (left, right), sign = _parts(comparison), _operator(comparison)
        if (literal := self._literal(right)) is None:
            left, literal, sign = right, self._literal(left), _MIRRORED[sign]
        if literal is None or isinstance(literal, bool):
            return
        waiting, followed = [left], set()
        while waiting:
            node = waiting.pop()
            if node.type == "function_call":
                name, *_, arguments = _parts(node)
                for line in _lines_of(node, arguments):
                    self._compared[line][_last_name(name)].add((sign, literal))
                waiting.append(arguments)
            elif node.type == "identifier" and (word := _text(node)) not in followed:
                followed.add(word)
                waiting += self._assigned.get(word, ())
            elif node.type != "function_definition":
                waiting += _parts(node)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in ("comment", "hash_bang_line")]


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _operator(node: Node) -> str:
    return next((child.type for child in node.children if not child.is_named), "")


def _is_negation(node: Node) -> bool:
    return node.type == "unary_expression" and _operator(node) == "-"


def _number(node: Node) -> float | None:
    text = _text(node)
    try:
        number = float.fromhex(text) if "x" in text.lower() else float(text)
    except (ValueError, OverflowError):
        return None
    return None if not math.isfinite(number) else int(number) if number.is_integer() else number


def _last_name(node: Node) -> str:
    """`c` for `a.b:c`."""
    return _text(_parts(node)[-1] if node.type in ("dot_index_expression", "method_index_expression") else node)


def _lines_of(call: Node, arguments: Node) -> set[int]:
    """Lua places a call at its start or at its arguments, depending on the release."""
    return {call.start_point[0] + 1, arguments.start_point[0] + 1}
