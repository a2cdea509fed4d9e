"""What a modder writes in `World/*.ulworld` and in a person's entry."""

from typing import Annotated, Literal

from msgspec import Meta, field

from ...schema.shapes import Fraction, HasId, Id, Name, Record, ref
from . import messages as say

PLACE = "room, thing or person"
TARGET = "thing, room or exit"
WAY = "exit or room"

ThingId = Annotated[str, ref("thing")]
RoomId = Annotated[str, ref("room")]
PlaceId = Annotated[str, ref(PLACE)]
Target = Annotated[str, ref(TARGET)]
Way = Annotated[str, ref(WAY)]
SuppositionId = Annotated[str, ref("supposition")]
FactId = Annotated[str, ref("fact")]
# In a call, a person may be given as a reference.
Something = Annotated[HasId | str, Meta(extra={"ref": "thing", "words": say.A_THING})]
Somewhere = Annotated[HasId | str, Meta(extra={"ref": PLACE, "words": say.A_PLACE})]

Kind = Literal["thing", "supporter", "container", "subject", "supposition", "fact"]


class RoomDef(Record, frozen=True):
    """A room. A null exit removes one that an earlier mod gave."""

    id: Id
    name: Name | None = None
    text: str | None = None
    image: Annotated[str, ref("asset")] | None = None
    dark: bool = False
    exits: dict[Id, RoomId | None] = {}


class GroupDef(Record, frozen=True, rename="camel", omit_defaults=True):
    """Keys for each thing that names this group and does not give them itself. `known` cannot be set."""

    id: Id | None = None
    name: Name | None = None
    kind: Kind | None = None
    text: str | None = None
    holder: PlaceId | None = field(default=None, name="in")
    part_of: ThingId | None = None
    openable: bool | None = None
    open: bool | None = None
    locked: bool | None = None
    key: ThingId | None = None
    transparent: bool | None = None
    lit: bool | None = None
    concealed: bool | None = None
    portable: bool | None = None
    seen: bool | None = None
    familiar: bool | None = None
    known: bool | None = None
    spreads: Fraction | None = None

    def __post_init__(self) -> None:
        if self.known is not None:
            raise ValueError(say.KNOWN_IS_DERIVED)
        if self.holder and self.part_of:
            raise ValueError(say.TWO_PLACES)


class ThingDef(GroupDef, frozen=True):
    """A thing. `seen` and `familiar` are the player's starting flags. `known` follows from them, and cannot be set."""

    group: Annotated[str, ref("group")] | None = None


class WorldKeys(Record, frozen=True):
    location: PlaceId | None = None
    aware: tuple[SuppositionId, ...] = ()
    established: tuple[FactId, ...] = ()
