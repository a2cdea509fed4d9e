"""Converts the state of older save formats. Each section is unparsed JSON, before and after."""

import orjson
from msgspec import Raw


def migrate_from_1(state: dict[str, Raw]) -> None:
    """Format 2 gives each part of growth a section of its own."""
    growth = orjson.loads(memoryview(state.pop("growth")))
    growth |= growth.pop("nutrition")
    growth["sleep"] = {"slept": slept} if (slept := growth.pop("slept")) else {}
    state.update({f"growth.{name}": Raw(orjson.dumps(part)) for name, part in growth.items()})
