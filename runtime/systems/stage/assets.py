"""Pictures and sounds: which file a name means, and whether it can be used."""

from collections.abc import Mapping
from typing import Any

from ...errors import CallError
from ...kernel.output import NO_TAGS
from ...kernel.sim import Sim
from ...limits import MIB
from ...schema.codec import pack, unpack
from ...schema.validation import shown
from ...text import suggestion
from . import messages as say

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
SOUNDS = (".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac", ".wav", ".flac")
# The tags that name a file, and the suffixes that each takes.
ASSET_TAGS = {"background": PICTURES, "portrait": PICTURES, "music": SOUNDS, "sound": SOUNDS}
_LARGEST_TAGS = 64 * 1024  # bytes as JSON; a save holds those of 1,000 lines


class Assets:
    """The files in the mods' `Assets/`. One that cannot be used is a warning, and play goes on."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self._names: set[str] = set()
        self._checked: dict[tuple[str, str, str], str] = {}
        sim.registry.ids["asset"] = self._names
        sim.registry.on_defined.append(self._define)

    def resolve(self, name: str, mod: str) -> str | None:
        """The `Mod/path` of the file that this mod means by the name."""
        file = self._sim.definitions.asset(name, mod)
        return f"{file.mod}/{file.name}" if file else None

    def fault(self, key: str, name: str, mod: str) -> str | None:
        """Why the file cannot serve as this key of `ASSET_TAGS`."""
        definitions = self._sim.definitions
        if (file := definitions.asset(name, mod)) is None:
            known = (full.removeprefix(f"{mod}/") for full in definitions.files["Assets"])
            return say.NO_SUCH_ASSET(name=name[:200], mod=mod, hint=suggestion(name, known))
        if not file.name.casefold().endswith(ASSET_TAGS[key]):
            return say.WRONG_ASSET(name=name, key=key, suffixes=" ".join(ASSET_TAGS[key]))
        try:
            size, most = file.size(), self._sim.limits.asset
        except OSError as error:
            return say.UNREADABLE_ASSET(name=name, cause=error.strerror or error)
        return say.ASSET_TOO_LARGE(name=name, mib=most / MIB) if size > most else None

    def tags(self, call: str, given: Any) -> Mapping[str, Any]:
        """A line's tags from what a mod wrote: keys are text, and files are named in full."""
        if given is None:
            return NO_TAGS
        sim, packed = self._sim, pack(given)
        if len(packed) > _LARGEST_TAGS:
            raise CallError(say.TAGS_TOO_LARGE(call=call, kib=_LARGEST_TAGS // 1024))
        given = unpack(packed)
        if not isinstance(given, dict | list):
            if given is not False and given is not None:
                sim.reports.warn("wrong-value", say.NOT_TAGS(call=call, actual=shown(given)))
            return NO_TAGS
        tags = _with_text_keys(dict(enumerate(given, 1)) if isinstance(given, list) else given)
        for key in ASSET_TAGS:
            if isinstance(name := tags.get(key, False), str):
                tags[key] = self._used(key, name, sim.context.mod)
            elif name is not False and name is not None:
                sim.reports.warn("wrong-value", say.NOT_A_FILE_NAME(key=key, actual=shown(tags.pop(key))))
        return tags or NO_TAGS

    def _used(self, key: str, name: str, mod: str) -> str:
        """An unknown name stays as written, since a host may have a file of its own for it."""
        if full := self._checked.get((key, name, mod)):
            return full
        full, reports = self.resolve(name, mod), self._sim.reports
        if reports.is_new((key, name, mod)) and (why := self.fault(key, name, mod)):
            reports.warn("wrong-value" if full else "unknown-id", why)
        if full:
            self._checked[key, name, mod] = full
        return full or name

    def _define(self) -> None:
        for full, file in self._sim.definitions.files["Assets"].items():
            self._names.update((full, file.name))


def _with_text_keys(value: Any) -> Any:
    """JSON has no other keys, and a line must be the same after a save."""
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return [*map(_with_text_keys, value)] if isinstance(value, list) else value
