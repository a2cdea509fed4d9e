"""What growth files define."""

from collections import ChainMap
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta

from ...kernel.definitions import DefinitionTable, Origin
from ...kernel.scenes import SceneName
from ...kernel.sim import Sim
from ...schema.shapes import Id, Name, PersonId, Record, ref, shape_of
from ...schema.validation import Validator
from ..knowledge.tree import NodeId, Score
from ..people.stats import StatId
from . import messages as say
from .rules import Rules, Size

SubjectId = Annotated[str, ref("skill")]
InfluenceId = Annotated[str, ref("influence")]
BookId = Annotated[str, ref("book")]
GuildId = Annotated[str, ref("guild")]
FoodId = Annotated[str, ref("food")]
DietId = Annotated[str, ref("diet")]
Ingredients = Annotated[list[FoodId], Meta(min_length=1)]
Points = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
InfluenceKind = Literal["race", "culture", "trait", "value", "upbringing"]
ALL = "*"
T = TypeVar("T")


class PacedDef(Record, frozen=True):
    """ "*" in a list means all. The lists of every file are added together."""

    fields: tuple[Id, ...] = ()
    nodes: tuple[Id, ...] = ()
    stats: tuple[Id, ...] = ()


class InfluenceDef(Record, frozen=True):
    """A key of `affinity` is a skill, an attribute, or a field, which stands for each of its skills."""

    id: Id
    name: Name | None = None
    kind: InfluenceKind = "trait"
    affinity: dict[SubjectId, Points] = {}


class AptitudeDef(Record, frozen=True):
    skill: SubjectId
    stats: dict[StatId, Points] = {}


class BookDef(Record, frozen=True, rename="camel"):
    id: Id
    skill: NodeId
    name: Name | None = None
    up_to: Score = 100
    hours: Size = 1


class TierDef(Record, frozen=True, rename="camel"):
    name: Name | None = None
    up_to: Score = 100
    fee: Size = 0
    stats: dict[StatId, float] = {}
    master: PersonId | None = None


class GuildDef(Record, frozen=True):
    id: Id
    name: Name | None = None
    skills: tuple[NodeId, ...] = ()
    tiers: Annotated[tuple[TierDef, ...], Meta(min_length=1)] = (TierDef(),)
    apply: SceneName | None = None


class FoodDef(Record, frozen=True):
    id: Id
    name: Name | None = None
    nutrition: dict[StatId, Size] = {}


class DietDef(Record, frozen=True):
    id: Id
    foods: Ingredients
    name: Name | None = None
    cook: PersonId | None = None


def title(defined: InfluenceDef | BookDef | GuildDef | FoodDef | DietDef) -> str:
    return defined.name or defined.id


class Library:
    """The definitions in `.ulgrowth` files."""

    def __init__(self, sim: Sim) -> None:
        self._sim = sim
        self.rules = Rules()
        self._rules = self._add_table(Rules, "rules", None)
        self._paced = self._add_table(PacedDef, "paced", None)
        self.aptitudes = self._add_table(AptitudeDef, "aptitudes", "skill").items
        self.influences = self._named(InfluenceDef, "influences", "influence").items
        self.books = self._named(BookDef, "books", "book").items
        self.guild_table = self._named(GuildDef, "guilds", "guild")
        self.guilds = self.guild_table.items
        self.foods = self._named(FoodDef, "foods", "food").items
        self._diets = self._named(DietDef, "diets", "diet")
        self.diets = self._diets.items
        known: list[Any] = [sim.registry.ids[kind] for kind in ("node", "stat", "field")]
        sim.registry.ids["skill"] = ChainMap(*known)
        sim.registry.on_defined.append(self._define)

    def paced(self, key: str, kind: str, unfit: set[str]) -> set[str]:
        """The ids in one list of `paced`. They are joined, so that no mod undoes another's pacing by having its own."""
        found: set[str] = set()
        for origin in self._paced.origins.get("paced", ()):
            written = Validator("", {}).read(origin.raw, shape_of(PacedDef))
            removed = (origin.patch or {}).get(f"{key}-", ())
            found = {id for id in found if id not in removed and ALL not in removed}
            for place, id in enumerate(getattr(written, key, ())):
                found.update(self._sim.registry.ids[kind] if id == ALL else (id,))
                if id in unfit:
                    self._warn(origin, "wrong-value", say.NOT_LEARNED(id=id), key, place)
                elif id != ALL and id not in self._sim.registry.ids[kind]:
                    self._warn(origin, "unknown-id", self._sim.registry.unknown(kind, id), key, place)
        return found

    def too_many(self, foods: Ingredients) -> str | None:
        most = self.rules.ingredients
        return say.TOO_MANY_FOODS(most=most, count=len(foods)) if len(foods) > most else None

    def _warn(self, origin: Origin, code: str, message: str, *path: str | int) -> None:
        self._sim.reports.problems.append(origin.source.problem("warning", code, message, origin.line_of(path)))

    def _add_table(self, record: type[T], section: str, key: str | None) -> DefinitionTable[T]:
        return self._sim.definitions.add(DefinitionTable(record, "Growth", section, key), ".ulgrowth")

    def _named(self, record: type[T], section: str, kind: str) -> DefinitionTable[T]:
        table = self._add_table(record, section, "id")
        self._sim.registry.ids[kind], self._sim.registry.renamable[section] = table.origins, kind
        return table

    def _define(self) -> None:
        self.rules = self._rules.items.get("rules", self.rules)
        for id, diet in self.diets.items():
            if why := self.too_many(diet.foods):
                self._sim.reports.problems.append(self._diets.problem("error", "wrong-value", why, id, "foods"))
