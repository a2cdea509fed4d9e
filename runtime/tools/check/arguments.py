"""Reads what is written out of an argument against its declared shape, and passes over what is computed."""

from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from ...errors import CallError
from ...kernel.api import Declaration, Param
from ...kernel.clauses import Condition, Effect
from ...kernel.sim import Sim
from ...schema.shapes import Shape
from ...schema.validation import Fault, Mention, Path
from ...syntax import Computed, fields_in, literal, text_of
from ...systems.stage.api import Notification
from ...systems.stage.messages import STRAY_KEY
from ...systems.stage.texts import Texts
from ...text import suggestion
from ...text.gaps import parse
from ..mentions import MentionFinder

# Lists that may have gaps, and keys beside their items. Lua takes those off before the declaration sees the list.
_LOOSE_LISTS = {("Game:Choose", "options"): ("ID",), ("Game:Vary", "texts"): ("ID", "MODE")}


def written_value(declaration: Declaration, param: Param, node: Node) -> Any:
    """An argument as its declaration receives it, as far as it is written out."""
    if (declaration.title, param.name) not in _LOOSE_LISTS or node.type != "table_constructor":
        return literal(node)
    items = [item for key, item in (fields_in(node) or {}).items() if isinstance(key, int)]
    is_checked = param.shape.parts[0].kind == "record"
    values = [literal(item) if is_checked and item.type not in ("nil", "false") else Computed(item) for item in items]
    return values or Computed(node)


def read_settings(declaration: Declaration, param: Param, node: Node, reading: "PartialValidator") -> Iterator[Fault]:
    """Gives the keys that a loose list does not take. The values of those that it takes go to the reading."""
    allowed = _LOOSE_LISTS.get((declaration.title, param.name))
    if allowed is None or node.type != "table_constructor":
        return
    for key, value in (fields_in(node) or {}).items():
        if isinstance(key, int) or value.type == "nil":
            continue
        if key not in allowed:
            message = STRAY_KEY(
                call=declaration.title, key=key, allowed=", ".join(allowed), hint=suggestion(key, allowed)
            )
            yield Fault("error", "unknown-key", message, (key,))
        elif key == "MODE":
            reading.read(literal(value), declaration.params["mode"].shape, (key,))


def text_fault(sim: Sim, text: Any, gaps: Any) -> str | None:
    """Why `Game:Text` would refuse these arguments, whatever their computed parts come to."""
    forms = text if isinstance(text, list) else [text]
    if not all(isinstance(form, str) for form in forms):
        return None
    if isinstance(gaps, Computed):
        gaps = dict.fromkeys(("n", *(name for form in forms for name in parse(form).names)), 1)
    given = gaps if isinstance(gaps, dict) else {}
    try:
        sim.system(Texts).fill(text, {name: 1 if isinstance(each, Computed) else each for name, each in given.items()})
    except CallError as error:
        why: str = error.args[0]  # not str(error), which would lose its template
        return why
    return None


class PartialValidator(MentionFinder):
    """Validates a value of which some parts are only known in play.

    `computed` has each part that was passed over. `telling` has the texts on which the verdict rests.
    """

    def __init__(self, what: str, sim: Sim) -> None:
        super().__init__(what, sim)
        self.computed: list[tuple[Computed, Shape]] = []
        self.telling: set[str] = set()
        self._relates_values = False

    @property
    def is_typical(self) -> bool:
        """Whether it is sound, and each of its values would be so whatever the others were."""
        return not self.faults and not self._relates_values

    def read(self, raw: Any, shape: Shape, path: Path = ()) -> Any:
        if isinstance(raw, Computed):
            self.computed.append((raw, shape))
            if raw.node.type == "string" and not _is_prose(shape):
                self.telling.add(text_of(raw.node)[1:-1])
        elif not (isinstance(raw, dict) and isinstance(raw.get("TYPE"), Computed)):
            if isinstance(raw, str) and (not _is_prose(shape) or path[-1:] == ("TYPE",)):
                self.telling.add(raw)
                if shape.kind == "person":
                    self.mentions.append(Mention(shape.ref or "person", raw, path))
            elif isinstance(raw, dict) and self._has_related_values(raw, shape):
                self._relates_values = True
            elif shape.record is Notification and isinstance(raw, dict):
                self._read_target(raw, path)
            return super().read(raw, shape, path)
        self.errors += 1  # so that no record is built around the gap
        return None

    def _has_related_values(self, table: dict[str, Any], shape: Shape) -> bool:
        """A range's ends bear on each other, and so may the keys of a mod's kind of clause."""
        if shape.record in (Condition, Effect) and self._clauses.mod_keys_of(shape.record, table):
            return True
        return {"MIN", "MAX"} <= {key.upper() for key in table}

    def _read_target(self, notification: dict[str, Any], path: Path) -> None:
        """What its `Target` names depends on its `TargetKind`."""
        kind, target = notification.get("TargetKind"), notification.get("Target")
        self.telling.update(text for text in (kind, target) if isinstance(text, str))
        if kind == "knowledge" and isinstance(target, str):
            self.mentions.append(Mention("node", target, (*path, "Target")))


def _is_prose(shape: Shape) -> bool:
    return not (shape.ref or shape.pattern or shape.kind in ("choice", "person"))
