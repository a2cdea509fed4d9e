"""The save format: a version, the mods played, each system's section, and any scene that waits."""

import codecs
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import msgspec
import orjson
from msgspec import Struct

from ..errors import SaveError
from ..kernel.persistence import LoadContext
from ..kernel.sim import Sim
from . import messages as say
from .files import StrPath, backup_hint
from .migrations import migrate_from_1

FORMAT = 2
_builtins = partial(msgspec.to_builtins, enc_hook=str)


class PlayedMod(Struct, frozen=True, omit_defaults=True):
    """A mod that the game has been played with.

    `renamed` holds the renames that the save has been through, so that none is made twice. `defines` has its ids by
    kind, so that no other mod can rename them while it is off.
    """

    version: str
    enabled: bool
    renamed: dict[str, dict[str, str]]
    defines: dict[str, list[str]] = {}


class Document(Struct, frozen=True):
    """A save. `state` has each section as unparsed JSON.

    `scene` waits, and `aside` are the scenes that could not be resumed. Their form is in game/saved_scene.py.
    """

    format: int
    mods: dict[str, PlayedMod]
    scene: dict[str, Any] | None
    state: dict[str, Any]
    aside: list[dict[str, Any]] = []
    transcript: list[dict[str, Any]] = []

    def encode(self) -> bytes:
        parts = msgspec.structs.asdict(self) | {"mods": msgspec.to_builtins(self.mods), "state": fragments(self.state)}
        return canonical(parts) + b"\n"


def canonical(value: Any) -> bytes:
    return orjson.dumps(value, default=_builtins, option=orjson.OPT_SORT_KEYS | orjson.OPT_SERIALIZE_NUMPY)


def fragments(sections: Mapping[str, bytes | None]) -> dict[str, Any]:
    """Sections that `canonical` writes as they are."""
    return {name: text and orjson.Fragment(text) for name, text in sections.items()}


def _split(text: bytes | msgspec.Raw) -> dict[str, msgspec.Raw]:
    """An object's values, not yet parsed. Parsing a large save part by part takes a fraction of the memory."""
    return msgspec.json.decode(text, type=dict[str, msgspec.Raw])


def _parse(part: msgspec.Raw) -> Any:
    return orjson.loads(memoryview(part))


class _InParts(Mapping[str, Any]):
    """An object whose values are parsed as they are asked for."""

    def __init__(self, text: msgspec.Raw) -> None:
        self._parts = _split(text)

    def __getitem__(self, key: str) -> Any:
        return _parse(self._parts[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


def decode(data: bytes, path: StrPath) -> Document:
    with reading(path):
        parts = _split(data.removeprefix(codecs.BOM_UTF8))
        raw = {key: _parse(part) for key, part in parts.items() if key != "state"}
        if isinstance(raw.get("format"), int) and raw["format"] > FORMAT:
            raise SaveError(say.NEWER(path=path, format=raw["format"], known=FORMAT) + backup_hint(path))
        document = msgspec.convert(raw | {"state": _split(parts["state"])}, Document)
        if document.format < 1:
            raise ValueError(f"format {document.format}")
        if document.format == 1:
            migrate_from_1(document.state)
        return document


@contextmanager
def reading(path: StrPath) -> Iterator[None]:
    """Whatever is wrong with the data read here, the save is called damaged."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = say.LACKS(key=error) if isinstance(error, KeyError) else str(error)[:200]
        raise SaveError(say.DAMAGED(path=path, cause=cause) + backup_hint(path)) from None


def dump_state(sim: Sim) -> dict[str, bytes]:
    """Each section that is not empty. One past its first version is named with it: `weather@2`."""
    state = dict(sim.state.carried)
    for name, section in sim.state.sections.items():
        if dumped := section.dump():
            state[f"{name}@{len(section.migrations) + 1}" if section.migrations else name] = canonical(dumped)
    return state


def load_state(sim: Sim, state: dict[str, Any], loading: LoadContext) -> None:
    unread = {key.partition("@")[0]: key for key in state}
    for name, section in sim.state.sections.items():
        if name not in unread and not section.is_required:
            continue
        key = unread.pop(name)
        version = int(key.partition("@")[2] or 1)
        if not 1 <= version <= len(section.migrations) + 1:
            raise ValueError(say.NEWER_SECTION(section=name, version=version))
        saved = (_InParts if section.is_large else _parse)(state[key])
        for migrate in section.migrations[version - 1 :]:
            saved = migrate(saved)
        section.load(saved, loading)
    sim.state.carried = {key: canonical(_parse(state[key])) for key in unread.values()}
