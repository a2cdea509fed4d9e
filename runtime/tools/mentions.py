"""The ids that definitions name."""

from collections.abc import Iterator

from ..kernel.definitions import Origin
from ..kernel.sim import Sim
from ..schema.shapes import shape_of
from ..schema.validation import Mention, Validator


def mentions_in_definitions(sim: Sim) -> Iterator[tuple[Origin, Mention]]:
    """Each mention, with the mod's part of a definition that it stands in."""
    for table in sim.definitions.tables:
        for origin in (origin for origins in table.origins.values() for origin in origins):
            reading = Validator("", sim.clauses.variants)
            reading.read(origin.raw, shape_of(table.record))
            yield from ((origin, mention) for mention in reading.mentions)
