"""Every generated file, by its path in the repository."""

import json

from ...game.engine import Setup
from ...game.inspector import LoadedMods
from .definitions import definitions
from .manual import manual
from .schemas import schemas
from .surface import Surface


def generated() -> dict[str, str]:
    surface = Surface(LoadedMods.load(Setup()))
    files = {"lua_api/definitions/tutelage.lua": definitions(surface), "docs/api.md": manual(surface)}
    for name, schema in schemas(surface.sim).items():
        files[f"lua_api/schemas/{name}"] = json.dumps(schema, indent=2) + "\n"
    return files
