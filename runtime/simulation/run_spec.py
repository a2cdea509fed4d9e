"""All that a run needs, in a form that can be sent to another process or machine."""

import io
import zipfile
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ..errors import CallError
from ..game.engine import Setup
from ..game.inspector import LoadedMods
from ..kernel.definitions import Source
from ..kernel.manifest import MANIFEST
from ..limits import Limits
from . import messages as say

_MOST_SAMPLES = 60


class RunSpec(Struct, frozen=True):
    """What each run is to do, and with what.

    `mods` has a zip of each enabled mod, the bundled ones too, as it was read: a later edit reaches no run.
    """

    days: int
    people: int
    mods: list[bytes]
    disable: list[str]
    limits: Limits
    save: bytes | None
    release: str
    settings: dict[str, Any] = {}

    @classmethod
    def of(cls, loaded: LoadedMods, days: int, people: int, save: bytes | None) -> "RunSpec":
        sources = defaultdict[str, list[Source]](list)
        for part in loaded.sim.definitions.sources.values():
            for source in part:
                sources[source.mod].append(source)
        mods = []
        for mod in loaded.enabled:
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                archive.writestr(MANIFEST, msgspec.json.encode(msgspec.structs.replace(mod.manifest, id=mod.id)))
                for source in sources[mod.id]:
                    archive.writestr(source.label.removeprefix(f"{mod.id}/"), source.text)
            mods.append(packed.getvalue())
        limits = msgspec.structs.replace(loaded.setup.limits, undo_steps=0)
        settings = dict(loaded.setup.settings)
        return cls(days, people, mods, list(loaded.setup.disable), limits, save, version("tutelage"), settings)

    @property
    def sample_days(self) -> list[int]:
        """The days on which every score is noted. Over a long span they are whole weeks apart, as work is weekly."""
        step = 1 if self.days <= _MOST_SAMPLES else 7 * -(-self.days // (7 * _MOST_SAMPLES))
        return [*range(0, self.days, step), self.days]

    def unpack(self, folder: Path) -> Setup:
        if (here := version("tutelage")) != self.release:
            raise CallError(say.OTHER_VERSION(theirs=here, ours=self.release))
        paths = [folder / f"{place}.zip" for place in range(len(self.mods))]
        for path, packed in zip(paths, self.mods, strict=True):
            path.write_bytes(packed)
        return Setup(mods=paths, disable=self.disable, limits=self.limits, settings=self.settings)
