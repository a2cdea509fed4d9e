"""The `Growth` table."""

from msgspec import Struct

from ...kernel.api import Api, Outcome, command, query, static
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Amount, Who
from ..jobs.careers import application_scene
from ..jobs.definitions import JobId
from ..knowledge.tree import NodeId
from ..people.stats import StatId
from .affinity import AffinityPart
from .growth import Growth
from .library import BookId, DietId, GuildId, InfluenceId, InfluenceKind, Ingredients, SubjectId, title
from .summary import GrowthStanding, Suitedness, standing, suitedness


class InfluenceInfo(Struct, frozen=True):
    id: str
    name: str
    kind: InfluenceKind
    affinity: dict[str, float]


class GuildInfo(Struct, frozen=True):
    """A guild as mods define it. `apply` is the full id of the scene in which the player asks to join."""

    id: str
    name: str
    skills: tuple[str, ...]
    apply: str | None


class GrowthApi(Api, table="Growth"):
    """Potential and affinity. An `id` is a skill (a learned node) or an attribute (a stat).

    An unpaced one has a potential of 100.
    """

    def __init__(self, sim: Sim) -> None:
        growth = sim.system(Growth)
        super().__init__(sim)
        self._growth, self._subject, self._person = growth, growth.subjects.require, sim.persons.resolve

    @query
    def potential(self, id: SubjectId, person: Who = None) -> float:
        """The percentage by which practice is multiplied."""
        return whole(self._growth.potential.of(self._person(person), self._subject(id)))

    @query
    def affinity(self, id: SubjectId, person: Who = None) -> tuple[float, list[AffinityPart]]:
        """Where potential returns to; and second, what moves that away from 100."""
        asked, subject, affinity = self._person(person), self._subject(id), self._growth.affinity
        return whole(affinity.of(asked, subject)), affinity.parts(asked, subject)

    @query
    def describe(self, id: SubjectId, person: Who = None) -> str:
        """A sentence in the person's voice, on their level, liking and present interest."""
        return standing(self.sim, self._growth, self._person(person), self._subject(id)).sentence

    @query
    def all(self, person: Who = None) -> list[GrowthStanding]:
        """How the person stands in each paced skill, and then in each paced attribute."""
        asked = self._person(person)
        return [standing(self.sim, self._growth, asked, subject) for subject in self._growth.subjects.paced]

    @query
    def suited(self, job: JobId, person: Who = None) -> float:
        """The mean affinity for what the job LEARNS."""
        return self.suitedness(job, person).affinity

    @query
    def suitedness(self, job: JobId, person: Who = None) -> Suitedness:
        """`suited`, with a word and a colour for it."""
        self.sim.registry.require("job", job)
        return suitedness(self._growth, self._person(person), self._growth.careers.jobs[job])

    @static
    def influences(self) -> list[InfluenceInfo]:
        """Every influence that a mod defines, in load order."""
        defined = self._growth.library.influences.values()
        return [InfluenceInfo(each.id, title(each), each.kind, dict(each.affinity)) for each in defined]

    @query
    def age(self, person: Who = None) -> int | None:
        """Whole years, or nil for an adult who was given no age."""
        age = self._growth.upbringing.age(self._person(person))
        return None if age is None else int(age)

    @query
    def guild(self, guild: GuildId) -> GuildInfo | None:
        """The definition, or nil."""
        table = self._growth.library.guild_table
        if (found := table.items.get(guild)) is None:
            return None
        return GuildInfo(
            guild, title(found), found.skills, application_scene(self.sim, found.apply, table.mod_of(guild))
        )

    @query
    def tier(self, guild: GuildId, person: Who = None) -> int | None:
        """The person's tier in the guild, from 1, or nil."""
        return self._growth.guilds.tier(guild, self._person(person)) or None

    @query
    def nutrition(self, stat: StatId, person: Who = None) -> float | None:
        """The credits held for the attribute, or nil if it is not paced or no food feeds it."""
        self.sim.registry.require("stat", stat)
        credits = self._growth.nutrition.credits(self._person(person), self._growth.subjects.attributes.subjects[stat])
        return None if credits is None else whole(credits)

    @query
    def cravings(self, person: Who = None) -> list[str]:
        """The ids of the foods that supply what the person lacks. Empty unless `rules.malnutrition` is on."""
        return self._growth.nutrition.cravings(self._person(person))

    @command
    def train(self, id: SubjectId, person: Who = None) -> float:
        """One lesson in technique, such as a trainer's or a quest's reward. Gives the new potential."""
        asked, subject, potential = self._person(person), self._subject(id), self._growth.potential
        potential.train(asked, subject)
        return whole(potential.of(asked, subject))

    @command
    def boost(self, id: SubjectId, points: float, person: Who = None) -> float:
        """A potion, blessing or (negative) curse, which ignores affinity. Gives the new potential."""
        asked, subject, potential = self._person(person), self._subject(id), self._growth.potential
        potential.boost(asked, subject, points)
        return whole(potential.of(asked, subject))

    @command
    def exercise(self, stat: StatId, amount: Amount, person: Who = None) -> float:
        """Raise the stat by the amount, times its potential. Gives the new value."""
        self.sim.registry.require("stat", stat)
        stats = self._growth.scores.stats
        return whole(stats.gain(self._person(person), stats.stat(stat), amount))

    @command
    def influence(self, id: InfluenceId, person: Who = None) -> bool:
        """Put the person under an influence, such as a chosen background. False if they already were."""
        return self._growth.affinity.influence(self._person(person), id)

    @command
    def join(self, guild: GuildId, person: Who = None) -> Outcome:
        """Enter the guild's first tier, which asks its stats and its fee."""
        return Outcome.unless(self._growth.guilds.rise(guild, self._person(person), joining=True))

    @command
    def advance(self, guild: GuildId, person: Who = None) -> Outcome:
        """Go up to the next tier, which asks its stats and its fee."""
        return Outcome.unless(self._growth.guilds.rise(guild, self._person(person), joining=False))

    @command
    def lesson(self, guild: GuildId, skill: NodeId, person: Who = None) -> Outcome:
        """The week's lesson in a skill, for the tier's fee. The player needs the tier's master in the same room."""
        self._subject(skill)
        return Outcome.unless(self._growth.guilds.lesson(guild, skill, self._person(person)))

    @command
    def read(self, book: BookId, person: Who = None) -> Outcome:
        """A lesson from a book, once in 30 days. It moves the clock."""
        return Outcome.unless(self._growth.books.read(book, self._person(person)))

    @command
    def eat(self, foods: Ingredients, cook: Who = None, person: Who = None) -> Outcome:
        """A meal of up to four foods, which a good cook makes go further. Three meals a day count."""
        cooked_by = None if cook is None else self._person(cook)
        return Outcome.unless(self._growth.nutrition.eat(self._person(person), foods, cooked_by))

    @command
    def set_diet(self, diet: DietId | None, person: Who = None) -> None:
        """Send someone other than the player to eat in that hall each day. With nil, they are taken to be fed."""
        self._growth.nutrition.assign(self._person(person), diet)
