"""One setting, and the values that it takes."""

from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ...kernel.manifest import ModHeader, SettingDef
from ...schema import messages as values
from ...schema.codec import whole
from ...schema.shapes import HUGE, Shape, expected, is_beyond
from ...schema.validation import shown
from . import messages as say

Kind = Literal["number", "boolean", "choice"]
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class Setting(Struct, frozen=True):
    """A setting of an enabled mod. `place` is its position in that mod's manifest."""

    mod: ModHeader
    place: int
    written: SettingDef

    @property
    def id(self) -> str:
        return f"{self.mod.id}/{self.written.id}"

    @property
    def kind(self) -> Kind:
        return "choice" if self.written.options else "boolean" if isinstance(self.written.default, bool) else "number"

    @property
    def default(self) -> Any:
        """What the manifest says or, if it does not fit, the nearest value that does."""
        return self.nearest(self.written.default, self.written.options[0] if self.written.options else None)

    def read(self, given: Any) -> Any:
        """The value, which may have been typed as text. None if the setting does not take it."""
        if isinstance(given, str) and given not in self.written.options:
            typed = given.strip().casefold()
            given = next((each for each in self.written.options if str(each).casefold() == typed), None)
            if self.kind == "boolean":
                given = _SWITCH.get(typed)
            elif given is None:
                with suppress(ValueError):
                    given = float(typed)
        return self._fitting(given)

    def nearest(self, value: Any, otherwise: Any) -> Any:
        """The value itself, a number brought within bounds, or else `otherwise`."""
        if self.kind == "number" and _is_number(value):
            return whole(min(max(value, self._range.low), self._range.high))
        return otherwise if self._fitting(value) is None else value

    def fits(self, value: Any) -> bool:
        return self._fitting(value) is not None

    def refusal(self, what: str, given: Any) -> str:
        if self.kind == "choice":
            wanted = values.ONE_OF(choices=", ".join(map(_plain, self.written.options)))
        else:
            wanted = values.BOOLEAN if self.kind == "boolean" else self._range_in_words(given)
        return values.MUST_BE(what=what, expected=wanted, actual=shown(given))

    def flaw(self) -> str | None:
        """Why the setting cannot be used at all."""
        written = self.written
        if "/" in written.id:
            return say.SLASH_IN_ID(id=written.id)
        if not all(isinstance(option, str | bool) or _is_number(option) for option in written.options):
            return say.BAD_OPTIONS(id=self.id)
        if self._range.low > self._range.high:
            return values.BOUNDS_CROSSED(low="min", high="max")
        return say.BAD_DEFAULT(id=self.id, actual=shown(written.default)) if self.default is None else None

    @property
    def _range(self) -> Shape:
        low, high = self.written.min, self.written.max
        return Shape("number", low=-HUGE if low is None else low, high=HUGE if high is None else high)

    def _range_in_words(self, given: Any) -> str:
        if self.written.min is None and self.written.max is not None:
            return say.AT_MOST(high=whole(self.written.max))
        return expected(self._range, is_beyond(given, self._range))

    def _fitting(self, value: Any) -> Any:
        if self.kind == "choice":
            same = (each for each in self.written.options if isinstance(each, bool) == isinstance(value, bool))
            return next((each for each in same if each == value), None)
        if self.kind == "boolean":
            return value if isinstance(value, bool) else None
        return whole(float(value)) if _is_number(value) and self._range.low <= value <= self._range.high else None


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= HUGE


def _plain(option: Any) -> str:
    return option if isinstance(option, str) else msgspec.json.encode(option).decode()
