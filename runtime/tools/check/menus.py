"""Options that share an id, and answers that are compared with what they can never be."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from ...errors import Problem
from ...schema.validation import shown
from ...syntax import LuaFile, arguments_of, fields_in, line_of, literal, operator_of, parts
from ...text import suggestion
from . import messages as say
from .answers import comparisons

_ID = re.compile(rb"""ID\s*=\s*["']([^"']*)""")
_TARGETS = re.compile(rb"(\w+)(?:\s*<\w+>)?(?:\s*,\s*(\w+)(?:\s*<\w+>)?)?\s*=\s*$")
_WITH_TEXT = rb"""[\s)]*[=~]=\s*["']"""
_COMPARED_AT_ONCE = re.compile(_WITH_TEXT)


def may_be_wrong(code: bytes, written: bytes, start: int) -> bool:
    """A skim of the text, which spares nearly every sound menu a walk of the tree. The call is at `start`."""
    ids, end = _ID.findall(written), start + len(written)
    if len(set(ids)) < len(ids) or _COMPARED_AT_ONCE.match(code, end):
        return True
    head = code[code.rfind(b"\n", 0, start) + 1 : start]
    if (compared := _comparisons_after(head)) is None:
        return b"==" in head or b"~=" in head
    stop = code.find(head + b"Game:Choose", end)  # the same variables are given another answer
    for pattern in compared:
        for text in pattern.findall(code, end, stop if stop > 0 else len(code)):
            if not text or text not in (ids or written):
                return True
    return False


@lru_cache(maxsize=256)
def _comparisons_after(head: bytes) -> list[re.Pattern[bytes]] | None:
    """Patterns for the variables that a line assigns to. Each captures an id, or nothing if it finds another doubt."""
    targets = _TARGETS.search(head)
    if targets is None:
        return None
    doubts = (_WITH_TEXT, rb"""[\s)]*[=~]=\s*(?:\d|["']([^"']*))""")
    return [
        re.compile(rb"%s(?:%s|(?<=[=~]= %s)|(?<=[=~]=%s))" % (name, doubt, name, name) + rb"()" * (place == 0))
        for place, (name, doubt) in enumerate(zip(targets.groups(), doubts, strict=True))
        if name and name != b"_"
    ]


def menu_faults(file: LuaFile, call: Node) -> Iterator[Problem]:
    menu = next(iter(arguments_of(call)), call)
    fields = fields_in(menu) if menu.type == "table_constructor" else None
    options = [option for key, option in (fields or {}).items() if isinstance(key, int)]
    for option, id in _duplicates(options):
        yield file.source.problem("warning", "duplicate-id", say.SAME_OPTION_ID(id=id), line_of(option))
    ids = [_id_of(option) for option in options if option.type not in ("nil", "false")]
    for result, comparison, value in comparisons(file, call):
        if result == 0 and isinstance(value, str):
            message = say.PLACE_IS_NO_TEXT(value=shown(value))
        elif result == 1 and type(value) in (int, float):
            message = say.ID_IS_NO_NUMBER(value=value)
        elif result == 1 and isinstance(value, str) and ids and None not in ids and value not in ids:
            message = say.NO_SUCH_OPTION(value=shown(value), hint=suggestion(value, filter(None, ids)))
        else:
            continue
        yield file.source.problem("warning", "wrong-value", message, line_of(comparison))


def _duplicates(options: list[Node]) -> Iterator[tuple[Node, str]]:
    """Options that are not always open may share an id on purpose."""
    seen = set[str]()
    for option in options:
        written = literal(option)
        if isinstance(written, dict) and "CONDITIONS" not in written and isinstance(id := written.get("ID"), str):
            if id in seen:
                yield option, id
            seen.add(id)


def _id_of(option: Node) -> str | None:
    """None if only play would tell."""
    written = literal(parts(option)[-1] if operator_of(option) == "and" else option)
    id = written.get("ID", written.get("TEXT")) if isinstance(written, dict) else written
    return id if isinstance(id, str) else None
