"""Reads what is written out of an argument against its declared shape, and passes over what is computed."""

from typing import Any

from ...core.reading import Mention, Path, Reading
from ...core.shapes import Shape
from ...core.sim import Sim
from .syntax import Computed


class PartialReading(Reading):
    """`computed` has each part that was passed over. `telling` has the texts on which the verdict rests."""

    def __init__(self, what: str, sim: Sim) -> None:
        super().__init__(what, sim.clauses.variants)
        self.computed: list[tuple[Computed, Shape]] = []
        self.telling: set[str] = set()

    def read(self, raw: Any, shape: Shape, path: Path = ()) -> Any:
        if isinstance(raw, Computed):
            self.computed.append((raw, shape))
        elif not (isinstance(raw, dict) and isinstance(raw.get("TYPE"), Computed)):
            if isinstance(raw, str) and (shape.ref or shape.pattern or shape.choices or path[-1:] == ("TYPE",)):
                self.telling.add(raw)
            elif isinstance(raw, str) and shape.kind == "person":
                self.telling.add(raw)
                self.mentions.append(Mention("person", raw, path))
            return super().read(raw, shape, path)
        self.errors += 1  # so that no record is built around the gap
        return None
