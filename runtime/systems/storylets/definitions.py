"""A storylet as a modder writes it."""

from typing import Annotated

from msgspec import Meta

from ...kernel.clauses import Condition
from ...kernel.scenes import SceneName
from ...schema.shapes import Fraction, Id, PersonId, Record, ref
from ...text import DID_YOU_MEAN, suggestion
from ..actions.actions import Hours
from . import messages as say

StoryletId = Annotated[str, ref("storylet")]
Occasion = Annotated[str, Meta(min_length=1, max_length=500)]
ANY = "*"
_FORMS = {
    "action": "action:ID",
    "during": "during:ID",
    "room": "room:ID",
    "event": "event:NAME",
    "pool": "pool:NAME",
    "choice": "choice:Mod/name",
}


def malformed(on: str) -> str | None:
    """Why this is no occasion at all."""
    kind, _, name = on.partition(":")
    if kind in _FORMS and name and name == name.strip() and (kind != "choice" or "/" in name.strip("/")):
        return None
    if kind in _FORMS and name.strip() and name != name.strip():
        hint = DID_YOU_MEAN(near=f"{kind}:{name.strip()}")
    else:
        hint = "" if kind in _FORMS else suggestion(kind, _FORMS)
    return say.NOT_AN_OCCASION(on=on, forms=", ".join(_FORMS.values()), hint=hint)


class StoryletDef(Record, frozen=True, rename="upper"):
    """`ON` is an occasion, such as `"room:quay"`, or a list of them. `CAST` lists what the scene's `Actor` must meet.

    `COOLDOWN` is in hours. `TEXT` is the option that it adds to a choice.
    """

    id: Id
    scene: SceneName
    on: Annotated[tuple[Occasion, ...], Meta(min_length=1)] | Occasion
    conditions: tuple[Condition, ...] = ()
    cast: tuple[Condition, ...] = ()
    actor: PersonId | None = None
    chance: Fraction = 1
    priority: float = 0
    weight: Annotated[float, Meta(ge=0, le=1e9)] = 1
    once: bool = False
    cooldown: Hours = 0
    text: str | None = None

    def __post_init__(self) -> None:
        if not self.text and any(on.startswith("choice:") for on in self.occasions):
            raise ValueError(say.NEEDS_TEXT)

    @property
    def occasions(self) -> tuple[str, ...]:
        return (self.on,) if isinstance(self.on, str) else tuple(dict.fromkeys(self.on))
