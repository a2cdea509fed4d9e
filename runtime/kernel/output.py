"""What a step says to the player, and what it reports to the modder."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import asdict

from ..errors import LimitError, Problem
from ..limits import MIB, Limits
from . import messages as say

_MOST_PROBLEMS = 1000
_KEPT_OF_A_FLOOD = 20


class _NoTags(dict[str, Any]):
    """The tags of every line that has none. Sharing one keeps a plain line cheap, and hashable."""

    def __hash__(self) -> int:  # type: ignore[override]
        return 0

    def __setitem__(self, key: str, value: Any) -> None:
        raise TypeError("a line's tags are read-only")


NO_TAGS: Mapping[str, Any] = _NoTags()


class Say(Struct, frozen=True, gc=False):
    """A line of dialogue. `who` is the speaker's name, and `person` their id, or None for a walk-on."""

    type: ClassVar[str] = "say"
    who: str
    mood: str | None
    text: str
    person: str | None
    tags: Mapping[str, Any] = NO_TAGS

    def __str__(self) -> str:
        return f"{self.who} ({self.mood}): {self.text}" if self.mood else f"{self.who}: {self.text}"


class Narrate(Struct, frozen=True, gc=False):
    type: ClassVar[str] = "narrate"
    text: str
    tags: Mapping[str, Any] = NO_TAGS

    def __str__(self) -> str:
        return self.text


class Print(Narrate, frozen=True, gc=False):
    type: ClassVar[str] = "print"


class Notify(Struct, frozen=True, gc=False):
    type: ClassVar[str] = "notify"
    title: str
    text: str
    targetKind: str | None = None
    target: str | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.title, self.text)))


class Show(Struct, frozen=True, gc=False):
    """A change of picture or music. `tags` has the keys that changed, with False for one that was cleared."""

    type: ClassVar[str] = "show"
    tags: Mapping[str, Any]
    text: str = ""

    def __str__(self) -> str:
        return ""


class End(Struct, frozen=True, gc=False):
    """The last line of a game."""

    type: ClassVar[str] = "end"
    title: str
    text: str

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.title, self.text)))


Line = Say | Narrate | Print | Notify | Show | End


def encode_line(line: Line) -> dict[str, Any]:
    """A line as plain data: the one form that `--json`, the page and other hosts get. Empty tags are left out."""
    encoded = {"type": line.type, **asdict(line)}
    if "tags" in encoded and not encoded["tags"]:
        del encoded["tags"]
    return encoded


class Option(Struct, frozen=True, gc=False):
    """`n` is its place in the list as written. `why` is set while it is locked."""

    n: int
    id: str
    text: str
    why: str | None = None


class Choice(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a scene waits for: one of the `options` or, if there is a `prompt`, a line of text."""

    options: list[Option]
    prompt: str | None = None
    default: str | None = None


class Output:
    def __init__(self, limits: Limits) -> None:
        self._most_lines, self._most_size = limits.lines, limits.output
        self.lines: list[Line] = []
        self.size = 0

    def add(self, line: Line, size: int) -> None:
        self.size = size = self.size + size
        if size > self._most_size or len(self.lines) >= self._most_lines:
            raise LimitError(say.TOO_MUCH_OUTPUT(lines=self._most_lines, mib=self._most_size / MIB))
        self.lines.append(line)

    def notify(self, title: str, text: str, kind: str | None = None, target: str | None = None) -> None:
        self.add(Notify(title, text, kind, target), len(title) + len(text))

    def retract(self, start: int) -> None:
        """Drop the notifications of changes that were undone. The rest stays, as it shows how far the code got.

        Of a flood only the start stays, so that the code that runs next has room.
        """
        lines = self.lines
        is_flood = len(lines) >= self._most_lines or self.size > self._most_size
        kept = [line for line in lines[start:] if type(line) is not Notify]
        if is_flood:
            kept = [line for line in kept[:_KEPT_OF_A_FLOOD] if len(line.text) < self._most_size // 1000]
        lines[start:] = kept
        if is_flood:
            self.size = sum(len(line.text) for line in lines)

    def take(self) -> list[Line]:
        lines, self.lines, self.size = self.lines, [], 0
        return lines


class Reports:
    """Warnings, each once in a game, and failures that the game outlived, each once in a step."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.failures: set[Problem] = set()
        self._warned: set[object] = set()
        self.place: Callable[[str, str], Problem] = lambda code, message: Problem.of("warning", code, message)

    def is_new(self, subject: object) -> bool:
        """True once for each subject, so that a costly message is made only once."""
        if subject in self._warned or len(self._warned) >= _MOST_PROBLEMS:
            return False
        self._warned.add(subject)
        return True

    def warn(self, code: str, message: str) -> None:
        """Warn, at the line of Lua that is running."""
        if self.is_new(message):
            self.problems.append(self.place(code, message))

    def fail(self, problem: Problem) -> None:
        if problem not in self.failures and len(self.failures) < _MOST_PROBLEMS:
            self.failures.add(problem)
            self.problems.append(problem)
