"""What can go wrong, as exceptions and as reports."""

from collections.abc import Sequence
from typing import Literal, Self

Severity = Literal["error", "warning"]


class Problem(str):
    """A warning or an error. It reads as `label:line: message`; `file` is the path on disk."""

    severity: Severity
    code: str
    message: str
    file: str | None
    line: int | None
    callers: Sequence[tuple[str, int]] = ()  # the label and line of each call that led there, innermost first

    @classmethod
    def of(
        cls,
        severity: Severity,
        code: str,
        message: str,
        label: str | None = None,
        file: str | None = None,
        line: int | None = None,
    ) -> Self:
        place = f"{label}:{line}" if label and line else label
        problem = cls(f"{place}: {message}" if place else message)
        problem.severity, problem.code, problem.message = severity, code, message
        problem.file, problem.line = file, line
        return problem

    def with_note(self, note: str) -> Self:
        problem = type(self)(f"{self} {note}")
        vars(problem).update(vars(self), message=f"{self.message} {note}")
        return problem


class TutelageError(Exception):
    """The base of every failure that tutelage raises."""


class ModError(TutelageError):
    """The mods cannot be loaded. `problems` holds every error and warning that was found."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(problem for problem in self.problems if problem.severity == "error")


class SaveError(TutelageError):
    """A save cannot be read, continued or written. The file is as it was."""


class ScriptError(TutelageError):
    """A scene, action or call failed, and its changes were undone. `problem` has the place, if it is in Lua."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.problem = message if isinstance(message, Problem) else Problem.of("error", "script-error", message)


class CallError(ScriptError):
    """A call has a wrong argument, or is not allowed at this moment."""


class LimitError(ScriptError):
    """A limit was passed. No `pcall` can catch this."""
