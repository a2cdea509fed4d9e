"""Finds the texts in a Lua file.

It follows what is said or offered back through variables, tables, and the file's own functions. A text can also come
from another file, so any other literal that reads like a sentence counts too, unless it is plainly no text.
"""

import re
from collections.abc import Iterator
from functools import partial

from tree_sitter import Node, Query, QueryCursor

from ..errors import Problem
from ..kernel.definitions import Source
from ..syntax import LUA, LuaFile, arguments_of, line_of, operator_of, parts, text_of
from . import messages as say
from .definitions import Found
from .fields import is_written_text

_PARTS = Query(LUA, "(function_call) @call (string) @string (assignment_statement) @set (function_declaration) @def")
# For each function, a note for each argument that a player reads.
_READ = {
    "Game:Say": ("A speaker", "A mood", "Said by {speaker}"),
    "Game:Narrate": ("Narration",),
    "Game:Choose": ("An option",),
    "Game:Ask": ("A question", "The default answer"),
    "Game:Notify": ("A notification",),
    "Game:End": ("An ending",),
    "Game:Vary": ("One of several wordings",),
    "Panels:define": ("", "", "The name of a panel"),
    "SetName": ("A name",),
}
_UNREAD = re.compile(r"error|assert|print|warn|require|os\.date|(.*[:.])?(format|g?match|find|gsub|on|emit)|Test:.*")
# It starts with a capital and has a second word or a stop; or it has two words and a stop.
_SENTENCE = re.compile(r"\W*[^\W\d_a-z].*( [^\W\d]|[.!?…。]\W?$)|(?=.*[^\W\d_] [^\W\d_]).*[.!?…]$", re.S)
_ESCAPE = re.compile(rb"\\(?:x([0-9a-fA-F]{2})|(\d{1,3})|u\{([0-9a-fA-F]{1,5})\}|z\s*|(.))", re.S)
_ESCAPED = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_COMPUTING = ("binary_expression", "method_index_expression", "bracket_index_expression")
_DEEPEST = 60


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[3]:
        return chr(int(escape[3], 16)).encode(errors="replace")
    if escape[1] or escape[2]:
        return bytes([int(escape[1], 16) if escape[1] else int(escape[2]) % 256])
    return bytes(_ESCAPED.get(byte, byte) for byte in escape[4] or b"")


def _value(string: Node) -> str:
    raw = string.text or b""
    if raw.startswith(b"["):
        bracket = raw.index(b"[", 1) + 1
        return raw[bracket:-bracket].removeprefix(b"\n").decode(errors="replace")
    return _ESCAPE.sub(_unescaped, raw[1:-1]).decode(errors="replace")


def _callee(call: Node) -> str:
    return "".join(text_of(call.child_by_field_name("name")).split())


def _key(field: Node) -> str | None:
    """None for an item of a list."""
    name = field.child_by_field_name("name")
    return None if name is None else _value(name) if name.type == "string" else text_of(name)


def _root(node: Node) -> Node:
    """`lines` of `lines[n].text`."""
    while table := node.child_by_field_name("table"):
        node = table
    return node


def _block(node: Node) -> Node:
    while node.parent and node.type != "block":
        node = node.parent
    return node


class LuaTexts:
    """`joined` has a warning for each text that is put together, once `found` has run."""

    def __init__(self, source: Source) -> None:
        self._source = source
        captured = QueryCursor(_PARTS).captures(LuaFile(source).root)
        self._calls, self._strings = (sorted(captured.get(name, []), key=_start) for name in ("call", "string"))
        self._texts: dict[int, Found] = {}  # by where they start
        self._seen: set[tuple[int, str | None]] = set()
        self._claimed: set[int] = set()
        self._joined: set[int] = set()
        self._values: dict[str, list[tuple[Node, Node | None]]] = {}  # each with the block that it is local to
        self._functions: dict[str, list[Node]] = {}
        self._note_values(captured.get("set", []), captured.get("def", []))

    def _note_values(self, assignments: list[Node], functions: list[Node]) -> None:
        for assignment in assignments:
            names, values = parts(assignment)[0], parts(assignment)[-1]
            is_local = assignment.parent and assignment.parent.type == "variable_declaration"
            for name, value in zip(parts(names), parts(values), strict=False):
                if value.type == "function_definition":
                    self._functions.setdefault(text_of(name), []).append(value)
                self._values.setdefault(text_of(_root(name)), []).append((value, _block(name) if is_local else None))
        for function in functions:
            self._functions.setdefault(text_of(function.child_by_field_name("name")), []).append(function)
        for call in self._calls:
            callee, given = _callee(call), arguments_of(call)
            if callee == "table.insert" and len(given) > 1:
                self._values.setdefault(text_of(_root(given[0])), []).append((given[-1], None))
            for function in self._functions.get(callee, ()):
                for name, value in zip(parts(function.child_by_field_name("parameters")), given, strict=False):
                    self._values.setdefault(text_of(name), []).append((value, function))

    @property
    def joined(self) -> list[Problem]:
        return [self._source.problem("warning", "joined-text", say.JOINED, line) for line in sorted(self._joined)]

    def found(self) -> Iterator[Found]:
        for call in self._calls:
            callee, given = _callee(call), arguments_of(call)
            if callee == "Game:Text" and given:
                self._template(given[0], 0)
                for field in parts(given[1]) if given[1:] and given[1].type == "table_constructor" else ():
                    self._follow(field.child_by_field_name("value"), f"Fills the gap {_key(field)}", None, 0)
        for call in self._calls:
            callee, given = _callee(call), arguments_of(call)
            notes = _READ.get(callee) or _READ.get(callee.rpartition(":")[2], ())
            for note, node in zip(notes, given, strict=False):
                if not note:
                    continue
                speaker = _value(given[0]) if given[0].type == "string" else " ".join(text_of(given[0]).split())[:60]
                self._follow(node, note.format(speaker=speaker), "name" if note == "A speaker" else None, 0)
        for string in self._strings:
            if string.start_byte not in self._claimed and self._may_be_read(string):
                self._add(string, "A text")
        return (self._texts[start] for start in sorted(self._texts))

    def _add(self, string: Node, note: str, plural: Node | None = None, is_template: bool = False) -> None:
        text, line = _value(string), partial(int, line_of(string))
        if string.start_byte not in self._claimed and text.strip() and "\0" not in text:
            source, other = self._source, plural and _value(plural)
            self._texts[string.start_byte] = Found(source.mod, source.label, line, text, note, other, is_template)
        self._claimed |= {string.start_byte, (plural or string).start_byte}

    def _template(self, node: Node | None, depth: int) -> None:
        if node is None or depth > _DEEPEST or (node.id, "template") in self._seen:
            return
        self._seen.add((node.id, "template"))
        items = [field.child_by_field_name("value") for field in parts(node)]
        if node.type == "string":
            self._add(node, "A text with gaps", is_template=True)
        elif node.type == "table_constructor" and len(items) == 2 and all(i and i.type == "string" for i in items):
            self._add(items[0] or node, "A text with gaps", items[1], is_template=True)
        elif node.type == "table_constructor":
            for item in items:
                self._template(item, depth + 1)
        elif operator_of(node) == "..":
            self._join(node)
        elif node.type.endswith("index_expression"):  # one of a table of templates
            for table in self._leads(_root(node)):
                for field in parts(table) if table.type == "table_constructor" else ():
                    self._template(field.child_by_field_name("value"), depth + 1)
        else:
            for lead in self._leads(node):
                self._template(lead, depth + 1)

    def _follow(self, node: Node | None, note: str, key: str | None, depth: int) -> None:
        """Take what the expression may give. With a `key`, only what a table has under that key; "*" is any."""
        if node is None or depth > _DEEPEST or (node.id, key) in self._seen:
            return
        self._seen.add((node.id, key))
        if node.type == "string":
            if key in (None, "*"):
                self._add(node, note)
        elif node.type == "table_constructor":
            for field in parts(node):
                name, value = _key(field), field.child_by_field_name("value")
                if name is None or name == "CONDITIONS":
                    self._follow(value, note, "WHY" if name else None if key == "*" else key, depth + 1)
                elif name == key or key == "*" or (key is None and is_written_text(name)):
                    self._follow(value, note, None, depth + 1)
        elif node.type == "dot_index_expression":
            self._follow(node.child_by_field_name("table"), note, text_of(node.child_by_field_name("field")), depth + 1)
        elif node.type == "bracket_index_expression":
            self._follow(node.child_by_field_name("table"), note, key or "*", depth + 1)
        elif operator_of(node) == ".." or (node.type == "function_call" and re.search(r"[:.]format$", _callee(node))):
            if key is None:
                self._join(node, note)
        else:
            for lead in self._leads(node):
                self._follow(lead, note, key, depth + 1)

    def _leads(self, node: Node) -> Iterator[Node]:
        """The expressions whose value this one may have."""
        if node.type == "parenthesized_expression" or operator_of(node) == "or":
            yield from parts(node)
        elif operator_of(node) == "and":
            yield parts(node)[-1]
        elif node.type == "identifier":
            for value, scope in self._values.get(text_of(node), ()):
                if scope is None or scope.start_byte <= node.start_byte < scope.end_byte:
                    yield value
        elif node.type == "function_call" and _callee(node) == "tostring":
            yield from arguments_of(node)
        elif node.type == "function_call":
            for function in self._functions.get(_callee(node), ()):
                yield from _returned(function)

    def _join(self, node: Node, note: str = "A text") -> None:
        """Literals alone, joined to keep the lines of code short, make one text."""
        pieces, waiting = [], [node]
        while waiting:
            piece = waiting.pop()
            if operator_of(piece) == "..":
                waiting += reversed(parts(piece))
            else:
                pieces.append(piece)
        line = line_of(node)
        if all(piece.type == "string" for piece in pieces):
            source, text = self._source, "".join(map(_value, pieces))
            self._texts[node.start_byte] = Found(
                source.mod, source.label, partial(int, line), text, note, None, _in_template(node)
            )
        else:
            self._joined.add(line)
        self._claimed.update(piece.start_byte for piece in pieces)

    def _may_be_read(self, string: Node) -> bool:
        node, holder = string, string.parent
        while holder and (holder.type == "parenthesized_expression" or operator_of(holder) in ("and", "or")):
            node, holder = holder, holder.parent
        if holder is None or holder.type in _COMPUTING:
            return False
        if holder.type == "field":
            if holder.child_by_field_name("name") == node or (key := _key(holder) or "").lower() == "id":
                return False
            if is_written_text(key):
                return True
        if holder.type == "expression_list" and parts(holder)[1:] == [node] and text_of(parts(holder)[0]) == "false":
            return True  # a refusal: `return false, "Closed"`
        if holder.type == "arguments" and holder.parent:
            callee = _callee(holder.parent)
            if _UNREAD.fullmatch(callee) or (callee in ("Game:Set", "Game:Get") and parts(holder)[0] == node):
                return False
        return bool(_SENTENCE.match(_value(string)))


def _start(node: Node) -> int:
    return node.start_byte


def _in_template(node: Node) -> bool:
    call = node.parent and node.parent.parent
    return bool(call and call.type == "function_call" and _callee(call) == "Game:Text")


def _returned(function: Node) -> Iterator[Node]:
    waiting = parts(function)
    while waiting:
        node = waiting.pop()
        if node.type == "return_statement":
            yield from (value for values in parts(node) for value in parts(values)[:1])
        elif not node.type.startswith("function_"):
            waiting += parts(node)
