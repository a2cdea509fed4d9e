"""The conditions and effects of growth, with which lessons, books and meals become actions."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ...kernel.clauses import Condition, Effect, EffectContext
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Ordinal, PersonId
from ...text import Template, common
from ..knowledge import messages as knowledge_messages
from ..knowledge.knowledge import TARGET
from ..knowledge.tree import NodeId
from ..people.stats import SLACK, check_range
from . import messages as say
from .growth import Growth
from .guilds import tier_name
from .library import BookId, DietId, GuildId, InfluenceId, Ingredients, Points, SubjectId, title
from .sheets import Subject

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
        measure: Callable[[Person, Subject], float], needs: Template, condition: RangeCondition, person: Person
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
        return (
            None if growth.affinity.is_under(person, id) else common.NEEDS(what=title(influence) if influence else id)
        )

    def below_tier(condition: GuildCondition, person: Person) -> str | None:
        if (guild := growth.library.guilds.get(condition.guild)) is None:
            return sim.registry.unknown("guild", condition.guild)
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


def _aimed(id: str, context: EffectContext) -> str:
    return (context.target or id) if id == TARGET else id


def _effect(
    sim: Sim,
    key: str,
    record: type[E],
    apply: Callable[[E, EffectContext], object],
    why: Callable[[E, EffectContext], str | None],
) -> None:
    """An effect that cannot go ahead refuses its action, so that nobody spends hours on nothing.

    One with CONDITIONS of its own is an extra, and is only left out.
    """

    def refuse(effect: E, context: EffectContext) -> str | None:
        if effect.targeted and context.target is None:
            return knowledge_messages.NEEDS_TARGET
        return None if effect.conditions else why(effect, context)

    sim.clauses.effect(key, record, lambda effect, context: why(effect, context) or apply(effect, context), refuse)


def _register_practice(sim: Sim, growth: Growth) -> None:
    subjects, potential = growth.subjects, growth.potential

    def sleep(effect: SleepEffect, context: EffectContext) -> None:
        if effect.sleep and context.person.index == 0:
            hours = context.share if effect.trigger == "DURATION" else context.hours
            growth.sleep.player_sleeps(sim.clock.now - (effect.trigger != "START") * hours * 60, hours)

    def unfit(id: str, context: EffectContext) -> str | None:
        if (subject := subjects.find(_aimed(id, context))) is None:
            return subjects.unknown(_aimed(id, context))
        return say.NOT_PACED(name=subject.name) if id == TARGET and not subject.paced else None

    def train(effect: TrainEffect, context: EffectContext) -> None:
        potential.train(context.person, subjects.require(_aimed(effect.train, context)))

    def boost(effect: BoostEffect, context: EffectContext) -> None:
        potential.boost(context.person, subjects.require(_aimed(effect.boost, context)), effect.amount * context.share)

    sim.clauses.effect("SLEEP", SleepEffect, sleep)
    _effect(sim, "TRAIN", TrainEffect, train, lambda effect, context: unfit(effect.train, context))
    _effect(sim, "BOOST", BoostEffect, boost, lambda effect, context: unfit(effect.boost, context))
    _effect(
        sim,
        "INFLUENCE",
        InfluenceEffect,
        lambda effect, context: growth.affinity.influence(context.person, effect.influence),
        lambda e, _: (
            None if e.influence in growth.library.influences else sim.registry.unknown("influence", e.influence)
        ),
    )


def _register_teaching(sim: Sim, growth: Growth) -> None:
    guilds, books = growth.guilds, growth.books
    _effect(
        sim,
        "LESSON",
        LessonEffect,
        lambda effect, context: guilds.lesson(effect.guild, _aimed(effect.lesson, context), context.person),
        lambda effect, context: guilds.cannot_learn(effect.guild, _aimed(effect.lesson, context), context.person),
    )
    _effect(
        sim,
        "JOIN",
        JoinEffect,
        lambda effect, context: guilds.rise(effect.join, context.person, joining=True),
        lambda effect, context: guilds.cannot_rise(effect.join, context.person, joining=True),
    )
    _effect(
        sim,
        "ADVANCE",
        AdvanceEffect,
        lambda effect, context: guilds.rise(effect.advance, context.person, joining=False),
        lambda effect, context: guilds.cannot_rise(effect.advance, context.person, joining=False),
    )
    _effect(
        sim,
        "READ",
        ReadEffect,
        lambda effect, context: books.read(effect.read, context.person, takes_time=False),
        lambda effect, context: books.why(effect.read, context.person),
    )


def _register_meals(sim: Sim, growth: Growth) -> None:
    """A meal too many does not count, but it refuses nothing: the action may have other uses."""
    nutrition, diets = growth.nutrition, growth.library.diets
    _effect(
        sim,
        "EAT",
        EatEffect,
        lambda effect, context: nutrition.eat(context.person, effect.eat, sim.persons.present.get(effect.cook or "")),
        lambda effect, _: nutrition.wrong(effect.eat),
    )
    _effect(
        sim,
        "DINE",
        DineEffect,
        lambda effect, context: nutrition.eat(context.person, *nutrition.menu(diets[effect.dine])),
        lambda effect, _: None if effect.dine in diets else sim.registry.unknown("diet", effect.dine),
    )
