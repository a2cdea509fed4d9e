"""What each screen of the page is given."""

from typing import Any

from msgspec import Struct

from ..game.views import Career, Demand, Membership, NodeDetails, StatValue
from ..systems.actions.api import ActionInfo
from ..systems.growth.summary import GrowthStanding, Suitedness
from ..systems.relations.api import RelationInfo
from ..systems.schedules.api import Haunt
from ..systems.world.views import JournalEntry, RoomView
from ..translation.codes import LanguageInfo
from .changes import Change
from .chart import Drawing


class Data(Struct, frozen=True, rename="camel"):
    """Plain data, with its keys as JavaScript writes them."""


class Named(Data, frozen=True):
    id: str
    name: str


class Term(Data, frozen=True):
    """Something that an action costs or gives at its usual hours, and how that grows with each further hour."""

    kind: str
    name: str
    amount: float
    per_hour: float
    is_certain: bool


class Offer(Data, frozen=True):
    action: ActionInfo
    terms: list[Term]


class OfferGroup(Data, frozen=True):
    """The actions of one mod."""

    id: str
    name: str
    offers: list[Offer]


class StoryEntry(Data, frozen=True, omit_defaults=True):
    """A line as every host gets it, the heading of a deed, or what a deed changed."""

    key: str
    is_new: bool = False
    line: dict[str, Any] | None = None
    title: str | None = None
    changes: list[Change] | None = None
    portrait: str | None = None
    sound: str | None = None


class Present(Data, frozen=True):
    id: str
    name: str
    portrait: str | None


class AsideScene(Data, frozen=True):
    id: str
    actor: str | None


class StoryScreen(Data, frozen=True):
    """`has_earlier` says that the story was cut short. `scenes_aside` can be started afresh.

    `way_names` go with the room's exits, whose own `way` is an id and is not translated.
    """

    entries: list[StoryEntry]
    has_earlier: bool
    background: str | None
    portrait: str | None
    room: RoomView | None
    way_names: list[str]
    present: list[Present]
    more_present: int
    groups: list[OfferGroup]
    career: Career | None
    scenes_aside: list[AsideScene]
    longest_wait: int
    longest_answer: int


class Crowd(Data, frozen=True):
    """The people whom a modder can pick. `is_partial` says that there are too many to list."""

    people: list[Named]
    is_partial: bool


class Standing(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One person's score at one node. The last three are set only for a paced skill."""

    score: int
    band_name: str
    why: str | None
    is_rusty: bool = False
    potential: int | None = None
    grade: str | None = None


class Amount(Data, frozen=True):
    id: str
    name: str
    amount: float


class Opened(Data, frozen=True):
    """A job, and those of its ranks that ask for a node."""

    name: str
    ranks: list[Named]


class NodeScreen(Data, frozen=True):
    """`why` is the requirement that locks the node. The amount in `leads_to` is the score asked."""

    node: NodeDetails
    why: str | None
    measure_text: str
    fading_text: str | None
    teaches: list[Amount]
    prerequisites: list[Demand]
    leads_to: list[Amount]
    opens: list[Opened]
    practised_at: list[Named]
    offers: list[Offer]
    growth: GrowthStanding | None


class KnowledgeScreen(Data, frozen=True):
    """`standings` are in the order of the drawing's nodes. `targets` are those that offer the action asked for."""

    chosen: NodeScreen | None
    drawing: Drawing | None
    standings: list[Standing]
    targets: list[str] | None
    career: Career | None
    crowd: Crowd | None


class Rung(Data, frozen=True):
    name: str
    pay: float
    shifts_text: str | None
    needs: list[Demand]


class JobCard(Data, frozen=True):
    """A job on offer. `has_trial` says that the job is applied for in a scene."""

    id: str
    name: str
    text: str
    shift: float
    days: tuple[str, ...]
    start: float | None
    place_name: str | None
    why: str | None
    has_trial: bool
    suited: Suitedness
    ranks: list[Rung]
    learns: list[Named]


class WorkScreen(Data, frozen=True):
    """`loss_text` says what leaving the job would cost."""

    career: Career | None
    loss_text: str | None
    jobs: list[JobCard]


class JournalScreen(Data, frozen=True):
    entries: list[JournalEntry]
    crowd: Crowd | None


class Acquaintance(Data, frozen=True):
    """Someone whom the player knows. `relations` are theirs toward the player."""

    id: str
    name: str
    text: str | None
    portrait: str | None
    job_name: str | None
    is_here: bool
    haunts: list[Haunt]
    relations: list[RelationInfo]


class PeopleScreen(Data, frozen=True):
    """`is_partial` says that the player knows too many people to list."""

    people: list[Acquaintance]
    is_partial: bool


class Row(Data, frozen=True):
    """A row of a panel. Its value is a number or a text."""

    title: str | None
    text: str | None
    value: float | None
    value_text: str | None
    offer: Offer | None


class PanelScreen(Data, frozen=True):
    name: str
    rows: list[Row]


class GrowthScreen(Data, frozen=True):
    stats: list[StatValue]
    subjects: list[GrowthStanding]
    cravings: list[str]
    guilds: list[Membership]
    crowd: Crowd | None


class CopyCard(Data, frozen=True):
    """A kept game. `slot` is its name, and `time` when it was written. The rest is None while it is not known."""

    slot: str
    time: float
    clock: str | None
    job_name: str | None
    place_name: str | None
    is_unreadable: bool


class SavesScreen(Data, frozen=True):
    file: str | None
    copies: list[CopyCard]
    longest_name: int


class TitleScreen(Data, frozen=True):
    image: str | None
    can_continue: bool
    has_copies: bool


class ModCard(Data, frozen=True):
    """`entry` is set for a mod that the player can turn on and off: its name in their folder."""

    name: str
    version: str
    is_on: bool
    entry: str | None = None
    is_broken: bool = False


class SettingOption(Data, frozen=True):
    value: Any
    name: str


class SettingRow(Data, frozen=True):
    id: str
    name: str
    text: str
    kind: str
    value: Any
    min: float | None
    max: float | None
    options: list[SettingOption]


class SettingGroup(Data, frozen=True):
    """The settings of one mod."""

    name: str
    settings: list[SettingRow]


class ModdersTools(Data, frozen=True):
    sees_all_minds: bool
    scenes: list[str]
    crowd: Crowd


class SettingsScreen(Data, frozen=True):
    """A packed game has a `mods_folder`, and no `tools`."""

    languages: list[LanguageInfo]
    groups: list[SettingGroup]
    mods: list[ModCard]
    mods_folder: str | None
    tools: ModdersTools | None


Shown = (
    TitleScreen
    | StoryScreen
    | KnowledgeScreen
    | NodeScreen
    | WorkScreen
    | JournalScreen
    | PeopleScreen
    | PanelScreen
    | GrowthScreen
    | SavesScreen
    | SettingsScreen
    | None
)
