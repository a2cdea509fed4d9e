"""Guilds, influences and potential, as tools read and set them."""

from collections.abc import Iterator

from ...kernel.facts import Fact, FactKind, Move, Read, read
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Count, Who
from ..jobs.careers import MONEY
from ..knowledge.facts import lesson_read
from ..world.facts import room_read
from . import clauses
from .api import GrowthApi
from .growth import Growth


def register(sim: Sim) -> None:
    growth, who = sim.system(Growth), sim.persons.resolve
    subject = growth.subjects.require

    def set_tier(fact: Fact, tier: int) -> None:
        sim.registry.require("guild", fact.id)
        growth.guilds.place(fact.id, who(fact.owner), tier)

    def potential(fact: Fact) -> float:
        return whole(growth.potential.of(who(fact.owner), subject(fact.id)))

    sim.facts["guild"] = FactKind(
        Count,
        lambda it: growth.guilds.tier(it.id, who(it.owner)),
        set_tier,
        options=lambda it: range(len(growth.library.guilds[it.id].tiers) + 1),
    )
    sim.facts["influence"] = FactKind(
        bool,
        lambda it: growth.affinity.is_under(who(it.owner), it.id),
        lambda it, on: on and growth.affinity.influence(who(it.owner), it.id, silently=True),
        order=51,
    )
    sim.facts["potential"] = FactKind(
        float,
        potential,
        lambda it, value: growth.potential.boost(who(it.owner), subject(it.id), value - potential(it)),
        order=52,
        is_free=True,
        bounds=lambda _: (growth.library.rules.min_potential, growth.library.rules.max_potential),
    )
    _register_readers(sim, growth)


def _register_readers(sim: Sim, growth: Growth) -> None:
    facts, library, api = sim.facts, growth.library, GrowthApi

    def potential(id: str, who: Who, *turns: float | None) -> list[Read]:
        subject = growth.subjects.find(id)
        return read("potential", id, who, *turns) if subject and subject.paced else []

    def affinity(_: str, who: Who) -> Iterator[Read]:
        for id in reversed(library.influences):
            yield from read("influence", id, who)
        for stat in dict.fromkeys(id for aptitude in library.aptitudes.values() for id in aptitude.stats):
            yield from read("stat", stat, who)

    def tier(id: str, who: Who) -> list[Read]:
        return read("guild", id, who) if id in library.guilds else []

    def demands(id: str, who: Who, skill: str | None = None) -> Iterator[Read]:
        """Those of the next tier, or of a lesson in the present one."""
        yield from tier(id, who)
        place = growth.guilds.tier(id, sim.persons.resolve(who)) - bool(skill) if id in library.guilds else -1
        for asked in library.guilds[id].tiers[place : place + 1] if place >= 0 else ():
            for stat, least in [*asked.stats.items(), *([(MONEY, asked.fee)] if asked.fee else [])]:
                yield from read("stat", stat, who, least)
            if skill:
                yield from lesson_read(sim, skill, who, asked.up_to)
                yield from room_read(sim, who, asked.master) if asked.master else ()

    def book(id: str, who: Who) -> list[Read]:
        found = library.books.get(id)
        return lesson_read(sim, found.skill, who, found.up_to) if found else []

    def moves() -> Iterator[Move]:
        for id, guild in library.guilds.items():
            if growth.guilds.tier(id, sim.persons.resolve(None)):
                yield Move("growth.advance", (id,))
            elif not getattr(guild, "apply", None):
                yield Move("growth.join", (id,))

    facts.read_by(clauses.PotentialCondition, lambda it, who: potential(it.skill, who, it.min, it.max))
    facts.read_by(clauses.AffinityCondition, lambda it, who: affinity(it.skill, who))
    facts.read_by(clauses.InfluenceCondition, lambda it, who: read("influence", it.influence, who))
    facts.read_by(clauses.GuildCondition, lambda it, who: tier(it.guild, who), is_complete=True)
    facts.read_by(clauses.LessonCondition, lambda it, who: demands(it.guild, who, it.skill))
    facts.read_by(clauses.BookCondition, lambda it, who: book(it.book, who))
    facts.read_by(api.potential, potential)
    for call in (api.affinity, api.suited, api.suitedness):
        facts.read_by(call, affinity)
    facts.read_by(api.influence, lambda id, who: read("influence", id, who))
    facts.read_by(api.tier, tier, is_complete=True)
    facts.read_by(api.join, demands)
    facts.read_by(api.advance, demands)
    facts.read_by(api.lesson, lambda id, skill, who: demands(id, who, skill))
    facts.read_by(api.read, book)
    facts.moves.append(moves)
