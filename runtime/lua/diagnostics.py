"""Turns what Lua says of a failure into a problem with a mod, a file and a line."""

import re
from collections.abc import Iterable, Mapping

from ..errors import Problem, Severity
from ..kernel import messages as say
from ..text import suggestion
from .syntax_hints import syntax_hint

_OWN_PLACE = r"^(tutelage:\d+: )+"
_PLACE = r"^([^\n]{1,400}?):(\d+): "
_QUOTED = rb"\"[^\"]*\"|'[^']*'"
_NO_METHOD = r"attempt to call a nil value \((?:method|field) '(\w+)'\)"


def placed(severity: Severity, code: str, message: str, place: str | None, paths: Mapping[str, str]) -> Problem:
    """`place` is `label` or `label:line`, and `paths` gives each label's file."""
    label, _, line = (place or "").rpartition(":")
    if not line.isdigit():
        label, line = place or "", ""
    return Problem.of(severity, code, message, label or None, paths.get(label), int(line) if line else None)


def instead_of(missing: str, functions: Iterable[str]) -> str:
    """What to call in place of a function that does not exist, or nothing."""
    return say.LEFT_OUT.get(missing.casefold()) or suggestion(missing, functions)


def explain(code: str, message: str, places: list[str], paths: Mapping[str, str], functions: Iterable[str]) -> Problem:
    """`places` are the stack, innermost first, and end with the file or function that was started."""
    message, place = re.sub(_OWN_PLACE, "", message), places[0]
    if found := re.match(_PLACE, message):
        short = found[1]  # Lua cuts a long name to its end
        labels = (*(each.rpartition(":")[0] or each for each in places), *paths) if short.startswith("...") else ()
        label = next((label for label in labels if label.endswith(short[3:])), short)
        if label in paths or any(each.startswith(label) for each in places):
            message, place = message[found.end() :], f"{label}:{found[2]}"
    if missing := re.search(_NO_METHOD, message):
        message += "." + hint if (hint := instead_of(missing[1], functions)) else ""
    message += syntax_hint(message)
    callers = [each for each in places[:-1] if each != place]
    problem = placed("error", code, message + "".join(say.CALLED_FROM(place=each) for each in callers), place, paths)
    lines = (each.rpartition(":") for each in callers)
    problem.callers = [(label, int(line)) for label, _, line in lines if line.isdecimal()]
    return problem


def may_expand(call: str, line: bytes | None) -> bool:
    """Whether the call seems to end with another, as `Jobs:get(Jobs:current())` does, which may give several values."""
    text = re.sub(_QUOTED, b"''", (line or b"")[:1000])
    for start in re.finditer(rb":%b\s*\(" % call.partition(":")[2].encode(), text):
        depth = 1
        for place in range(start.end(), len(text)):
            depth += (text[place] == ord("(")) - (text[place] == ord(")"))
            if depth == 0:
                if text[start.end() : place].rstrip().endswith((b")", b"...")):
                    return True
                break
    return False
