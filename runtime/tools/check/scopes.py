"""The globals that a Lua file reads and sets."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tree_sitter import Node

from ...syntax import Binding, LuaFile, ancestors, bound_by

_KEYWORDS = (
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while"
)
_NOT_NAMES = {b"", *(word.encode() for word in _KEYWORDS.split())}
# Every name that may be a variable, and a few that are not. Skimming the text is much quicker than walking the tree.
_SKIMMED = re.compile(
    rb"""(?:
        [^"'\w\[.:{,-]+
      | "[^"\\\n]*+(?:\\.[^"\\\n]*+)*+" | '[^'\\\n]*+(?:\\.[^'\\\n]*+)*+' | (?:--)?\[(=*)\[.*?\]\1\] | --[^\n]*
      | (?:\{|(?<=["}]),)\s*+\w++\s*+=(?!=)  # a key, where it cannot be one of several that are assigned to
      | \.\.+ | [.:]\w* | \d\w* | [-\["'{,]
    )*+(\w*)""",
    re.DOTALL | re.VERBOSE,
)
_DECLARING = ("parameters", "attribute", "goto_statement", "label_statement")


class Globals(NamedTuple):
    """Those that a file only reads, with each place; and those that it sets."""

    read: dict[str, list[Node]]
    set: set[str]


def names_in(code: bytes) -> set[bytes]:
    return {word for _, word in _SKIMMED.findall(code)} - _NOT_NAMES


def globals_of(file: LuaFile, but: Collection[bytes] = ()) -> Globals:
    found = Globals({}, set())
    for word in names_in(file.code).difference(but):
        uses = [*_global_uses(file, word)]
        if any(is_set for _, is_set in uses):
            found.set.add(word.decode())
        elif uses:
            found.read[word.decode()] = [node for node, _ in uses]
    return found


def _global_uses(file: LuaFile, word: bytes) -> Iterator[tuple[Node, bool]]:
    """Each occurrence as a global, and whether it is assigned to there."""
    code, bindings = file.code, list[Binding]()
    for match in re.finditer(word + rb"\b", code):
        start = match.start()
        if any(each.start <= start < each.end for each in bindings):
            continue
        if node := file.name_at(start, match.end()):
            if isinstance(bound := bound_by(node), Binding):
                bindings.append(bound)
            elif (bound or _is_read(node)) and not (word == b"self" and _is_in_a_method(node)):
                yield node, bound


def _is_in_a_method(name: Node) -> bool:
    functions = (each.child_by_field_name("name") for each in ancestors(name) if each.type == "function_declaration")
    return any(each and each.type == "method_index_expression" for each in functions)


def _is_read(name: Node) -> bool:
    holder = name.parent
    if holder is None or holder.type in _DECLARING:
        return False
    if holder.type in ("dot_index_expression", "method_index_expression"):
        return holder.start_byte == name.start_byte
    return holder.type != "field" or holder.start_byte != name.start_byte or holder.child_by_field_name("name") != name
