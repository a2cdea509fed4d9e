"""The conditions and effects of growth, with which lessons, books and meals become actions."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..core.clauses import Condition, Doing, Effect
from ..core.plain import whole
from ..core.roll import Person
from ..core.shapes import Ordinal, PersonId
from ..core.sim import Sim
from ..knowledge.system import TARGET
from ..knowledge.tree import NodeId
from ..people.stats import SLACK, check_range
from ..sentences import Sentence, rules
from ..sentences import growth as say
from .guilds import tier_name
from .library import BookId, DietId, GuildId, InfluenceId, Ingredients, Points, SubjectId, title
from .sheets import Subject
from .system import Growth

E = TypeVar("E", bound=Effect)


class RangeCondition(Condition, frozen=True):
    skill: SubjectId
    min: float | None = None
    max: float | None = None

    def __post_init__(self) -> None:
        check_range(self.min, self.max)


class PotentialCondition(RangeCondition, frozen=True):
    pass


class AffinityCondition(RangeCondition, frozen=True):
    pass


class InfluenceCondition(Condition, frozen=True):
    influence: InfluenceId


class GuildCondition(Condition, frozen=True):
    guild: GuildId
    tier: Ordinal = 1


class LessonCondition(Condition, frozen=True):
    """The guild would give this lesson now."""

    guild: GuildId
    skill: NodeId


class BookCondition(Condition, frozen=True):
    """The book would teach something now."""

    book: BookId


class SleepEffect(Effect, frozen=True):
    sleep: bool


class TrainEffect(Effect, frozen=True):
    train: SubjectId

    @property
    def targeted(self) -> bool:
        return self.train == TARGET


class BoostEffect(Effect, frozen=True):
    boost: SubjectId
    amount: Points

    @property
    def targeted(self) -> bool:
        return self.boost == TARGET


class LessonEffect(Effect, frozen=True):
    lesson: NodeId
    guild: GuildId

    @property
    def targeted(self) -> bool:
        return self.lesson == TARGET


class JoinEffect(Effect, frozen=True):
    join: GuildId


class AdvanceEffect(Effect, frozen=True):
    advance: GuildId


class ReadEffect(Effect, frozen=True):
    read: BookId


class InfluenceEffect(Effect, frozen=True):
    influence: InfluenceId


class EatEffect(Effect, frozen=True):
    eat: Ingredients
    cook: PersonId | None = None


class DineEffect(Effect, frozen=True):
    dine: DietId


def register(sim: Sim, growth: Growth) -> None:
    _register_conditions(sim, growth)
    _register_practice(sim, growth)
    _register_teaching(sim, growth)
    _register_meals(sim, growth)


def _register_conditions(sim: Sim, growth: Growth) -> None:
    def outside(
        measure: Callable[[Person, Subject], float], needs: Sentence, condition: RangeCondition, person: Person
    ) -> str | None:
        if (subject := growth.subjects.find(condition.skill)) is None:
            return growth.subjects.unknown(condition.skill)
        value = measure(person, subject)
        if condition.min is not None and value < condition.min - SLACK:
            return needs(name=subject.name, range=say.OR_MORE(value=whole(condition.min)))
        if condition.max is not None and value > condition.max + SLACK:
            return needs(name=subject.name, range=say.OR_LESS(value=whole(condition.max)))
        return None

    def uninfluenced(condition: InfluenceCondition, person: Person) -> str | None:
        id, influence = condition.influence, growth.library.influences.get(condition.influence)
        return None if growth.affinity.is_under(person, id) else rules.NEEDS(what=title(influence) if influence else id)

    def below_tier(condition: GuildCondition, person: Person) -> str | None:
        if (guild := growth.library.guilds.get(condition.guild)) is None:
            return sim.unknown("guild", condition.guild)
        if growth.guilds.tier(guild.id, person) >= condition.tier:
            return None
        needs = say.NEEDS_MEMBERSHIP if condition.tier == 1 else say.NEEDS_TIER
        return needs(guild=title(guild), tier=tier_name(guild, condition.tier))

    condition = sim.clauses.condition
    condition("POTENTIAL", PotentialCondition, partial(outside, growth.potential.of, say.NEEDS_POTENTIAL))
    condition("AFFINITY", AffinityCondition, partial(outside, growth.affinity.of, say.NEEDS_AFFINITY))
    condition("INFLUENCE", InfluenceCondition, uninfluenced)
    condition("GUILD", GuildCondition, below_tier)
    condition("LESSON", LessonCondition, lambda c, person: growth.guilds.cannot_learn(c.guild, c.skill, person))
    condition("BOOK", BookCondition, lambda c, person: growth.books.why(c.book, person))


def _aimed(id: str, doing: Doing) -> str:
    return (doing.target or id) if id == TARGET else id


def _effect(
    sim: Sim, key: str, record: type[E], apply: Callable[[E, Doing], object], why: Callable[[E, Doing], str | None]
) -> None:
    """An effect that cannot go ahead refuses its action, so that nobody spends hours on nothing.

    One with CONDITIONS of its own is an extra, and is only left out.
    """

    def refuse(effect: E, doing: Doing) -> str | None:
        if effect.targeted and doing.target is None:
            return rules.NEEDS_TARGET
        return None if effect.conditions else why(effect, doing)

    sim.clauses.effect(key, record, lambda effect, doing: why(effect, doing) or apply(effect, doing), refuse)


def _register_practice(sim: Sim, growth: Growth) -> None:
    subjects, potential = growth.subjects, growth.potential

    def sleep(effect: SleepEffect, doing: Doing) -> None:
        if effect.sleep and doing.person.index == 0:
            hours = doing.share if effect.trigger == "DURATION" else doing.hours
            growth.sleep.player_sleeps(sim.clock.now - (effect.trigger != "START") * hours * 60, hours)

    def unfit(id: str, doing: Doing) -> str | None:
        if (subject := subjects.find(_aimed(id, doing))) is None:
            return subjects.unknown(_aimed(id, doing))
        return say.NOT_PACED(name=subject.name) if id == TARGET and not subject.paced else None

    def train(effect: TrainEffect, doing: Doing) -> None:
        potential.train(doing.person, subjects.require(_aimed(effect.train, doing)))

    def boost(effect: BoostEffect, doing: Doing) -> None:
        potential.boost(doing.person, subjects.require(_aimed(effect.boost, doing)), effect.amount * doing.share)

    sim.clauses.effect("SLEEP", SleepEffect, sleep)
    _effect(sim, "TRAIN", TrainEffect, train, lambda effect, doing: unfit(effect.train, doing))
    _effect(sim, "BOOST", BoostEffect, boost, lambda effect, doing: unfit(effect.boost, doing))
    _effect(
        sim,
        "INFLUENCE",
        InfluenceEffect,
        lambda effect, doing: growth.affinity.influence(doing.person, effect.influence),
        lambda e, _: None if e.influence in growth.library.influences else sim.unknown("influence", e.influence),
    )


def _register_teaching(sim: Sim, growth: Growth) -> None:
    guilds, books = growth.guilds, growth.books
    _effect(
        sim,
        "LESSON",
        LessonEffect,
        lambda effect, doing: guilds.lesson(effect.guild, _aimed(effect.lesson, doing), doing.person),
        lambda effect, doing: guilds.cannot_learn(effect.guild, _aimed(effect.lesson, doing), doing.person),
    )
    _effect(
        sim,
        "JOIN",
        JoinEffect,
        lambda effect, doing: guilds.rise(effect.join, doing.person, joining=True),
        lambda effect, doing: guilds.cannot_rise(effect.join, doing.person, joining=True),
    )
    _effect(
        sim,
        "ADVANCE",
        AdvanceEffect,
        lambda effect, doing: guilds.rise(effect.advance, doing.person, joining=False),
        lambda effect, doing: guilds.cannot_rise(effect.advance, doing.person, joining=False),
    )
    _effect(
        sim,
        "READ",
        ReadEffect,
        lambda effect, doing: books.read(effect.read, doing.person, takes_time=False),
        lambda effect, doing: books.why(effect.read, doing.person),
    )


def _register_meals(sim: Sim, growth: Growth) -> None:
    """A meal too many does not count, but it refuses nothing: the action may have other uses."""
    nutrition, diets = growth.nutrition, growth.library.diets
    _effect(
        sim,
        "EAT",
        EatEffect,
        lambda effect, doing: nutrition.eat(doing.person, effect.eat, sim.roll.present.get(effect.cook or "")),
        lambda effect, _: nutrition.wrong(effect.eat),
    )
    _effect(
        sim,
        "DINE",
        DineEffect,
        lambda effect, doing: nutrition.eat(doing.person, *nutrition.menu(diets[effect.dine])),
        lambda effect, _: None if effect.dine in diets else sim.unknown("diet", effect.dine),
    )
