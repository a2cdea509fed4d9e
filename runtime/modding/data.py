"""Data files: JSON as people type it, and the line on which any part of one stands."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

import orjson
import pyjson5

from ..limits import Limits
from ..schema.validation import Path
from . import messages as say
from .folders import Unreadable

_TEXT = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*\'"""
_COMMENT = r"//[^\n]*|/\*.*?\*/"
_TOKENS = rf"(?s)(?P<comment>{_COMMENT})|{_TEXT}|[\[\]{{}}:,]|[^\s\[\]{{}}:,/\"']+"
_NOT_STRUCTURE = re.compile(f"{_COMMENT}|{_TEXT}", re.DOTALL)


class DataFile:
    def __init__(self, text: str, limits: Limits) -> None:
        self._text = text
        try:
            self.value: Any = pyjson5.decode(text, maxdepth=limits.nesting)
        except pyjson5.Json5DecoderException as error:
            raise self._explain(error, limits) from None
        self._refuse_lost_keys()

    def line_of(self, path: Path) -> int:
        """The line of that part, or of the nearest part that holds it."""
        offset = next(self._offsets[path[:n]] for n in range(len(path), -1, -1) if path[:n] in self._offsets)
        return bisect_left(self._line_ends, offset) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self._text)]

    @cached_property
    def _offsets(self) -> dict[Path, int]:
        return dict(self._parts())

    def _parts(self) -> Iterator[tuple[Path, int]]:
        """The path and offset of each key and list item. The text is known to be well formed."""
        path: list[str | int] = []
        previous = ""
        for match in re.finditer(_TOKENS, self._text):
            if match["comment"]:
                continue
            token = match[0]
            if token in ("]", "}"):
                path.pop()
            elif previous in ("", "[", "{", ","):
                if path and isinstance(path[-1], int):
                    path[-1] += 1
                elif path:
                    path[-1] = pyjson5.decode(token) if token[0] in "\"'" else token
                yield tuple(path), match.start()
            if token in ("[", "{"):
                path.append(-1 if token == "[" else "")
            previous = token

    def _refuse_lost_keys(self) -> None:
        """A key that stands twice in one table would silently lose its first value."""
        try:
            kept = orjson.dumps(self.value).decode()
        except orjson.JSONEncodeError:
            kept = ""
        if _NOT_STRUCTURE.sub("", self._text).count(":") == _NOT_STRUCTURE.sub("", kept).count(":"):
            return
        seen = set()
        for path, offset in self._parts():
            if path in seen:
                raise Unreadable("duplicate-key", say.KEY_TWICE(key=path[-1]), self._text.count("\n", 0, offset) + 1)
            seen.add(path)

    def _explain(self, error: pyjson5.Json5DecoderException, limits: Limits) -> Unreadable:
        message, text = str(error.message), self._text
        near = re.search(r"near (\d+)", message)  # counted from 1
        offset = min(max(int(near[1]) - 1, 0), len(text)) if near else len(text)
        line = text.count("\n", 0, offset) + 1
        if isinstance(error, pyjson5.Json5NestingTooDeep):
            return Unreadable("too-large", say.TOO_DEEP(levels=limits.nesting), line)
        cause = next((cause for sign, cause in say.SYNTAX_CAUSES.items() if sign in message), say.SYNTAX_OTHER)
        shown = repr(text[offset : offset + 20].partition("\n")[0])
        return Unreadable(
            "syntax", say.SYNTAX(column=offset - text.rfind("\n", 0, offset), near=shown, cause=cause), line
        )


class _TextIndex:
    """Where things stand in a file. It is searched once, as a file may have thousands of mistakes to place."""

    def __init__(self, text: str) -> None:
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        self.quoted: dict[str, list[int]] = {}  # the lines of each text in quotes
        self.ids: dict[str, int] = {}  # the offset of the first `ID = "text"`
        for match in re.finditer(r"""(\bID\s*=\s*)?["'](?=([^"'\n]{1,220})["'])""", text):
            self.quoted.setdefault(match[2], []).append(self.line_at(match.end()))
            if match[1]:
                self.ids.setdefault(match[2], match.start())

    def line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1


_indexed = lru_cache(maxsize=16)(_TextIndex)


def line_with(text: str, id: str, guess: int) -> int:
    """The line nearest to the guess that has the id in quotes."""
    return min(_indexed(text).quoted.get(id, ()), key=lambda line: abs(line - guess), default=guess)


def line_in_lua(text: str, id: str, path: Path) -> int:
    """A good guess at where a part of a definition stands in the Lua that built it."""
    index = _indexed(text)
    offset = text.rfind("{", 0, index.ids[id]) + 1 if id in index.ids else 0
    for step in path:
        if isinstance(step, int):
            offset = _item_offset(text, offset, step)
        elif key := re.compile(rf"\b{re.escape(step)}(?:[\"']\s*\])?\s*=").search(text, offset):
            offset = key.start()
    return index.line_at(offset)


def _item_offset(text: str, start: int, place: int) -> int:
    depth = 0
    for match in re.compile(rf"--[^\n]*|{_TEXT}|[{{}}(),]|\w+").finditer(text, start):
        token = match[0]
        if depth == 1 and place == 0 and token != "," and not token.startswith("--"):
            return match.start()
        depth += (token in "{(") - (token in "})")
        place -= depth == 1 and token == ","
        if depth == 0 and token == "}":
            break
    return start
