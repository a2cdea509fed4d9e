"""Which facts the `Growth` table and its conditions ask about."""

from collections.abc import Callable, Iterator
from itertools import islice

from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel.clauses import Condition
from ...kernel.facts import Fact
from ...kernel.persons import Person
from ...schema.shapes import Who
from ...systems.growth import clauses
from ...systems.growth.growth import Growth
from ...systems.jobs.careers import MONEY
from ..given import Facts
from .measures import Measures
from .sides import MOST_LISTED, Question, Questions, as_guess, options
from .world import WorldQuestions


class GrowthQuestions:
    def __init__(self, game: Game, facts: Facts, measures: Measures, world: WorldQuestions) -> None:
        self._growth, self._facts, self._measures, self._world = (
            Inspector(game).sim.system(Growth),
            facts,
            measures,
            world,
        )
        self._library, self._id = self._growth.library, measures.id
        calls: dict[str, Callable[..., Questions]] = {
            "potential": self._potential,
            "affinity": self._affinity,
            "suited": lambda _, who: self._influences(who),
            "suitedness": lambda _, who: self._influences(who),
            "influence": lambda id, who: map(as_guess, self._influence(id, who)),
            "tier": self._tier,
            "join": self._rise,
            "advance": self._rise,
            "lesson": self._lesson,
            "read": self._book,
        }
        self.calls = {f"Growth:{name}": questions for name, questions in calls.items()}

    def of_condition(self, condition: Condition, person: Person) -> Questions:
        match condition:
            case clauses.PotentialCondition():
                return self._potential(condition.skill, person, condition.min, condition.max)
            case clauses.AffinityCondition():
                return self._affinity(condition.skill, person)
            case clauses.InfluenceCondition():
                return self._influence(condition.influence, person)
            case clauses.GuildCondition() if condition.guild in self._library.guilds:
                return [self._measures.number(Fact("guild", condition.guild, person.id), [(">=", condition.tier)])]
            case clauses.LessonCondition():
                return self._lesson(condition.guild, condition.skill, person)
            case clauses.BookCondition():
                return self._book(condition.book, person)
        return ()

    def _potential(self, id: str, who: Who, least: float | None = None, most: float | None = None) -> Questions:
        subject = self._growth.subjects.find(id)
        fact = Fact("potential", id, self._id(who))
        return [self._measures.between(fact, least, most)] if subject and subject.paced else ()

    def _influence(self, id: str, who: Who) -> Questions:
        """None can be taken away."""
        if id not in self._library.influences:
            return ()
        fact = Fact("influence", id, self._id(who))
        return [Question(fact, True, lambda _: options(fact, self._facts.get(fact), [True]))]

    def _influences(self, who: Who) -> Iterator[Question]:
        for id in islice(self._library.influences, MOST_LISTED):
            yield from map(as_guess, self._influence(id, who))

    def _affinity(self, _: str, who: Who) -> Iterator[Question]:
        yield from self._influences(who)
        for stat in dict.fromkeys(id for aptitude in self._library.aptitudes.values() for id in aptitude.stats):
            yield from map(as_guess, self._measures.stat(stat, who))

    def _tier(self, id: str, who: Who) -> Questions:
        if (guild := self._library.guilds.get(id)) is None:
            return ()
        fact = Fact("guild", id, self._id(who))
        return [Question(fact, True, lambda _: options(fact, self._facts.get(fact), range(len(guild.tiers) + 1)))]

    def _demands(self, id: str, who: Who, above: int) -> Iterator[Question]:
        """Those of the tier so far above the person's, as far as the first that is not met."""
        tiers, tier = self._library.guilds[id].tiers, self._facts.get(Fact("guild", id, self._id(who))) + above
        if not 1 <= tier <= len(tiers):
            return
        asked = tiers[tier - 1]
        for stat, least in [*asked.stats.items(), *([(MONEY, asked.fee)] if asked.fee else [])]:
            yield from self._measures.stat(stat, who, [(">=", least)])
            if self._facts.get(Fact("stat", stat, self._id(who))) < least:
                return

    def _rise(self, id: str, who: Who) -> Iterator[Question]:
        if id in self._library.guilds:
            yield from self._tier(id, who)
            yield from self._demands(id, who, 1)

    def _lesson(self, id: str, skill: str, who: Who) -> Iterator[Question]:
        if (guild := self._library.guilds.get(id)) is None:
            return
        yield from self._tier(id, who)
        if tier := self._facts.get(Fact("guild", id, self._id(who))):
            yield from self._measures.teachable(skill, guild.tiers[tier - 1].up_to, who)
            if master := guild.tiers[tier - 1].master:
                yield from self._world.beside(self._id(who), master)
            yield from self._demands(id, who, 0)

    def _book(self, id: str, who: Who) -> Questions:
        book = self._library.books.get(id)
        return self._measures.teachable(book.skill, book.up_to, who) if book else ()
