"""Guilds: who is on which tier, one person's steps, and the lessons that members take at midnight."""

import math

from ...kernel.clock import DAY, WORK
from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ...schema.shapes import Record
from ...state import Cells, ColumnStore, Ints, Mask, np
from ..jobs.careers import MONEY
from ..knowledge.curve import reaches
from ..people import messages as people_messages
from ..people.people import People
from ..world.world import World
from . import messages as say
from .books import in_words, unteachable
from .library import GuildDef, GuildId, TierDef, title
from .potential import Potential
from .sheets import Subject


class GuildKeys(Record, frozen=True):
    guilds: tuple[GuildId, ...] = ()


def tier_name(guild: GuildDef, tier: int) -> str:
    return (guild.tiers[tier - 1].name if tier <= len(guild.tiers) else None) or str(tier)


class Guilds:
    """Everyone's guilds. The store has a row for each membership."""

    def __init__(self, sim: Sim, people: People, potential: Potential, world: World) -> None:
        self._sim, self._people, self._potential, self._world = sim, people, potential, world
        self._library, self._skills, self._stats = potential.library, potential.skills, potential.scores.stats
        self._store = sim.state.columns("growth.guilds", "guilds")
        self._tier = self._store.saved("tier", "int64", 1, 2**31)
        self._placings = 0
        self._classes: tuple[tuple[int, int], list[_Class]] = (-1, -1), []
        sim.events.declared["guildChanged"] = "guildId, tier, personId"
        sim.registry.on_defined.append(self._define)
        sim.clock.at_midnight(WORK + 100, self._teach_members)
        people.facet(GuildKeys, self._start)

    def tier(self, id: str, person: Person) -> int:
        """From 1, or 0 for someone who is no member."""
        if (guild := self._library.guilds.get(id)) is None:
            return 0
        row = self._store.rows_of[person.index].get(self._store.key_of(id), 0)
        return min(self._tier.cell[row], len(guild.tiers))

    def cannot_rise(self, id: str, person: Person, joining: bool) -> str | None:
        """Why the person cannot join, or cannot advance."""
        if (guild := self._library.guilds.get(id)) is None:
            return self._sim.registry.unknown("guild", id)
        tier = self.tier(id, person)
        if joining == bool(tier):
            return (say.ALREADY_MEMBER if joining else say.NEEDS_MEMBERSHIP)(guild=title(guild))
        if tier == len(guild.tiers):
            return say.TOP_TIER(tier=tier_name(guild, tier), guild=title(guild))
        return self._lacking(guild.tiers[tier], person)

    def rise(self, id: str, person: Person, joining: bool) -> str | None:
        if why := self.cannot_rise(id, person, joining):
            return why
        tier = self.tier(id, person) + 1
        self._pay(self._library.guilds[id].tiers[tier - 1], person)
        self.place(id, person, tier)
        self._sim.events.emit("guildChanged", id, tier, person.id)
        return None

    def cannot_learn(self, id: str, skill: str, person: Person) -> str | None:
        if (guild := self._library.guilds.get(id)) is None:
            return self._sim.registry.unknown("guild", id)
        if not (held := self.tier(id, person)):
            return say.NEEDS_MEMBERSHIP(guild=title(guild))
        tier, skills, subject = guild.tiers[held - 1], self._skills, self._skills.subjects.get(skill)
        if skill not in guild.skills:
            return say.NOT_TAUGHT(guild=title(guild), name=subject.name if subject else skill)
        teacher = say.TIER_OF(guild=title(guild), tier=tier_name(guild, held))
        if why := unteachable(self._sim, self._potential, person, skill, teacher, tier.up_to):
            return why
        assert subject
        if (left := skills.next_lesson.cell[skills.row(person, subject.key)] - self._sim.clock.now) > 0:
            return say.LESSON_TOO_SOON(name=subject.name, wait=in_words(left))
        if tier.master and person.index == 0:
            master, room = self._sim.persons.present.get(tier.master), self._world.room_of(person)
            if master is None or room is None or room != self._world.room_of(master):
                return say.NEEDS_MASTER(master=master.name if master else tier.master)
        return self._lacking(tier, person)

    def lesson(self, id: str, skill: str, person: Person) -> str | None:
        if why := self.cannot_learn(id, skill, person):
            return why
        subject = self._skills.subjects[skill]
        self._pay(self._library.guilds[id].tiers[self.tier(id, person) - 1], person)
        row = self._skills.claim(person, subject.key)
        self._skills.next_lesson.cell[row] = self._sim.clock.now + self._library.rules.lesson_days * DAY
        self._potential.train(person, subject)
        return None

    def _lacking(self, tier: TierDef, person: Person) -> str | None:
        stats = self._stats
        for id, least in tier.stats.items():
            if not reaches(stats.get(person, stat := stats.stat(id)), least):
                return people_messages.STAT_AT_LEAST(name=stat.name, value=whole(least))
        if tier.fee and not reaches(stats.get(person, stats.stat(MONEY)), tier.fee):
            return say.NEEDS_FEE(fee=whole(tier.fee))
        return None

    def _pay(self, tier: TierDef, person: Person) -> None:
        if tier.fee:
            self._stats.modify(person, self._stats.stat(MONEY), -tier.fee)

    def place(self, id: str, person: Person, tier: int) -> None:
        row = self._store.claim(person.index, self._store.key_of(id))
        self._tier.cell[row] = tier
        self._placings += 1

    def _start(self, person: Person, entry: GuildKeys, is_new: bool) -> None:
        for id in entry.guilds:
            self._people.check_named(person, "guild", id)
            if self._store.key_of(id) not in self._store.rows_of[person.index]:
                self.place(id, person, 1)

    def _define(self) -> None:
        for id in self._library.guilds:
            self._store.key_of(id)

    def _teach_members(self) -> None:
        if self._store.size == 1:
            return
        if (stamp := (self._store.restores, self._placings)) != self._classes[0]:
            self._classes = stamp, self._form_classes()
        for each in self._classes[1]:
            each.teach(self._sim.clock.now)

    def _form_classes(self) -> list["_Class"]:
        store, classes = self._store, []
        rows = store.in_order()
        people, keys, tiers = (column.array[rows] for column in (store.person, store.key, self._tier))
        taught = (people != 0) & self._sim.persons.here(people)
        for id, guild in self._library.guilds.items():
            members = taught & (keys == store.key_of(id))
            skills = [self._skills.subjects.get(skill) for skill in dict.fromkeys(guild.skills)]
            for place, tier in enumerate(guild.tiers, 1):
                if len(pupils := people[members & (np.minimum(tiers, len(guild.tiers)) == place)]):
                    classes += [_Class(self._potential, tier, s, pupils) for s in skills if s and s.paced]
        return classes


class _Class:
    """The members on one tier, bar the player, as pupils of one skill."""

    def __init__(self, potential: Potential, tier: TierDef, skill: Subject, people: Ints) -> None:
        self._potential, self._tier, self._skill = potential, tier, skill
        scores, stats = potential.scores, potential.scores.stats

        def cells(store: ColumnStore, key: int) -> Cells:
            return Cells(store, people, np.full(len(people), key))

        self._rows, self._scores = cells(potential.skills.store, skill.key), cells(scores.store, skill.key)
        asked = [(stats.stat(id), least) for id, least in [*tier.stats.items(), *[(MONEY, tier.fee)] * bool(tier.fee)]]
        self._asked = [(stat, cells(stats.store, stat.key), least) for stat, least in asked]

    def teach(self, now: int) -> None:
        skills, scores = self._potential.skills, self._potential.scores
        rows = skills.claim_all(self._rows)
        taught: Mask = skills.next_lesson.array[rows] <= now
        if not taught.any():
            return
        taught &= ~reaches(scores.progress.array[self._scores.find()], math.ceil(self._tier.up_to))
        if not taught.any():
            return
        for stat, cells, least in self._asked:
            taught &= reaches(scores.stats.get_all(cells, stat.default), least)
        if not taught.any():
            return
        if fee := self._tier.fee:
            money, purses, _ = self._asked[-1]
            scores.stats.modify_all(money, purses.part(taught), -fee)
        skills.next_lesson.array[rows[taught]] = now + self._potential.library.rules.lesson_days * DAY
        self._potential.train_all(self._skill, rows[taught])
