"""Writing to the terminal. A mod's text stays text: no control character of its gets through."""

import re
import sys
from collections.abc import Iterable
from functools import partial
from typing import Any

import msgspec
import orjson

from ..errors import Problem
from ..kernel.output import Line, Say, encode_line
from ..text import Message, Template
from ..text.reader import for_reader

FAILED, WAITING, INTERRUPTED = 1, 3, 130
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def safe(text: object) -> str:
    """Ready to print. The engine's own words are translated here."""
    return _CONTROL.sub("\ufffd", for_reader(text) if isinstance(text, Message | Template) else str(text))


def complain(message: str) -> None:
    sys.stdout.flush()
    print(safe(message), file=sys.stderr, flush=True)


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        complain(f"{problem.severity}: {problem}")


def write_json(item: Any) -> None:
    line = orjson.dumps(item, default=partial(msgspec.to_builtins, enc_hook=str)).decode()
    print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def write_lines(lines: Iterable[Line], as_json: bool) -> None:
    for line in lines:
        if as_json:
            write_json(encode_line(line))
        elif isinstance(line, Say) and line.mood:
            print(safe(msgspec.structs.replace(line, mood=for_reader(line.mood))))
        elif line.type != "show":
            print(safe(line))
