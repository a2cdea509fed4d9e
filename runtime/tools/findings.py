"""What the modder's tools report: a problem, its place on disk, and whatever else the tool knows of it."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from ..errors import Problem, Severity
from ..text import DID_YOU_MEAN
from ..text.message import Message
from .check.messages import FIXES

Progress = Callable[[str, int, int], None]  # what is being worked on, how many are done, and of how many


def no_progress(subject: str, done: int, total: int) -> None:
    """For a caller that shows none."""


class Finding(Struct, frozen=True):
    """`extra` holds further keys of its JSON form, such as `reproduce`."""

    severity: Severity
    code: str
    file: str | None
    line: int | None
    message: str
    extra: dict[str, Any] = {}

    @classmethod
    def of(cls, problem: Problem, **extra: Any) -> "Finding":
        return cls(problem.severity, problem.code, problem.file, problem.line, _with_fix(problem), extra)

    def as_json(self) -> dict[str, Any]:
        keys = ("severity", "code", "file", "line", "message")
        return {key: getattr(self, key) for key in keys} | self.extra

    def __str__(self) -> str:
        place = f"{self.file}:{self.line or 1}: " if self.file else ""
        extra = "".join(f"\n  {key}: " + str(value).replace("\n", "\n    ") for key, value in self.extra.items())
        return f"{place}{self.severity} {self.code} {self.message}{extra}"


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def _has_hint(message: object) -> bool:
    if not isinstance(message, Message):
        return False
    return message.template is DID_YOU_MEAN or any(map(_has_hint, message.gaps.values()))


def _with_fix(problem: Problem) -> str:
    """The fix ends the first line: a stack may follow it."""
    first, newline, rest = problem.message.partition("\n")
    if problem.code not in FIXES or _has_hint(problem.message):
        return problem.message
    stop = "" if first.endswith((".", "?", "!")) else "."
    return f"{first}{stop} {FIXES[problem.code]}{newline}{rest}"
