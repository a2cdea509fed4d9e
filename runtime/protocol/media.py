"""The pictures and sounds that the page may ask for. One that it cannot use is a warning, and play goes on."""

from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from msgspec import Struct

from ..errors import Problem
from ..game.mod_content import ModContent
from . import messages as say

# Not left to `mimetypes`, which on Windows asks the registry.
MEDIA_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")},
    **{f".{name}": f"audio/{name}" for name in ("ogg", "aac", "wav", "flac")},
    ".svg": "image/svg+xml",
    ".jpg": "image/jpeg",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
}


class Asset(Struct, frozen=True):
    data: bytes
    media_type: str


def _media_type(name: str) -> str:
    return MEDIA_TYPES.get(PurePosixPath(name).suffix.casefold(), "")


class Media:
    """The assets of one loading of the mods. Each is judged once."""

    def __init__(self, content: ModContent, report: Callable[[Iterable[Problem]], None]) -> None:
        self._content, self._report = content, report
        self._is_usable: dict[tuple[str, str], bool] = {}
        self._undecodable: set[str] = set()
        self.has_sound = any(_media_type(name).startswith("audio/") for name in content.assets)

    def usable(self, key: str, name: object, mod: str | None = None) -> str | None:
        """The name to fetch an asset by, if it can serve as this key of a line's tags.

        A name from a tag is full, and the game has warned of its faults. One from a definition comes with its `mod`.
        """
        if not isinstance(name, str):
            return None
        name = self._content.full_name(name, mod) if mod else name
        if name not in self._content.assets or name in self._undecodable:
            return None
        if (key, name) not in self._is_usable:
            fault = self._content.fault(name, key)
            self._is_usable[key, name] = fault is None
            if fault and mod:
                self._warn(fault)
        return name if self._is_usable[key, name] else None

    def read(self, name: str) -> Asset | None:
        """Only a picture or a sound in `Assets/` is ever read."""
        if (file := self._content.assets.get(name)) and (media_type := _media_type(name)):
            try:
                return Asset(file.read(), media_type)
            except OSError as error:
                self._warn(say.ASSET_UNUSABLE(name=name, cause=error.strerror or error))
        return None

    def give_up(self, name: str) -> None:
        """The browser has failed to decode it."""
        if name in self._content.assets and name not in self._undecodable:
            self._undecodable.add(name)
            self._warn(say.ASSET_DAMAGED(name=name))

    def _warn(self, message: str) -> None:
        self._report([Problem.of("warning", "asset", message)])
