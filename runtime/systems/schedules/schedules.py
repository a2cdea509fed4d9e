"""Where each person's routine has them now. It is worked out when asked, so the passing of time costs nothing."""

from collections.abc import Callable, Collection
from typing import Any

from ...kernel.clock import DECAY, NEVER
from ...kernel.persons import PLAYER, Person
from ...kernel.saved_state import PERSON
from ...kernel.sim import Sim
from ...state import Map
from ..jobs.careers import Careers
from ..jobs.definitions import Job
from ..people.people import People
from ..world.places import Place
from ..world.world import World
from . import messages as say
from .regulars import Regulars
from .routine import Plan, Routine, ScheduleKeys
from .week import ALWAYS, run_length, span, weekly

_NO_PLAN = Plan()


class Schedules:
    """Everyone's routine, and the moves that override it for a while.

    Each of `before_change` hears of a person whose place or routine is about to change other than by the clock, and
    whether that happens in play, as opposed to while they are being set up.
    """

    def __init__(self, sim: Sim) -> None:
        self._sim, self._people = sim, sim.system(People)
        self._world, self._careers = sim.system(World), sim.system(Careers)
        self._rooms, self._links = self._world.things.rooms, self._world.places.links
        self._entries: dict[str, Any] = self._people.table.items
        # Of those made in play. The rest have theirs in mods' files.
        self._plans: Map[int, Plan] = sim.state.map("schedules.plans", [PERSON], Plan)
        self._moved_at: Map[int, int] = sim.state.map("schedules.moved", [PERSON], int)
        self.before_change: list[Callable[[Person, bool], None]] = []
        self._regulars = Regulars(sim.persons, self._places_of)
        self._world.places.routines = self
        self._people.on_created.append(self._regulars.add_if_filled)
        self._careers.before_change.append(self._change_job)
        self._people.facet(ScheduleKeys, self._start)
        sim.registry.on_scripted.append(self._check_rooms)
        sim.clock.at_midnight(DECAY, self._forget_moves)

    @property
    def restores(self) -> int:
        """Counts the undos that may have changed where anybody spends their week, for caches."""
        return self._plans.restores + self._moved_at.restores + self._links.restores + self._careers.store.restores

    def plan(self, person: Person) -> Plan:
        """A file's entry has the same attributes as a plan."""
        return self._plans.get(person.index) or self._entries.get(person.id, _NO_PLAN)

    def routine(self, person: Person) -> Routine | None:
        """None for the player, and for someone with no home, habit or workplace."""
        held = self._careers.current(person)
        return self._routine(person, held[0] if held else None)

    def place_of(self, person: Person, put: Place | None) -> Place | None:
        """Where the person is now, given where they were last put."""
        routine, now = self.routine(person), self._sim.clock.now
        if routine is None or (person.index in self._moved_at.data and now < self._move_ends(person, routine)):
            return put
        place = routine.place_at(now)
        return Place(place) if place else put

    def regulars(self, place: str) -> Collection[str]:
        """The ids of all whose routine may bring them here, and perhaps of others."""
        return self._regulars.of(place)

    def moving(self, person: Person) -> None:
        """The person is about to be put somewhere."""
        if person.id != PLAYER:
            self._announce(person, in_play=True)
            if self.routine(person):
                self._moved_at.put(person.index, self._sim.clock.now)

    def riding(self, person: Person) -> None:
        """Something that holds the person, now or at other hours, is about to be put somewhere."""
        self._announce(person, in_play=True)

    def minutes_by_room(self, person: Person, since: int) -> tuple[dict[str, int], bool]:
        """The minutes of the week that the person spends in each room, if nothing changes.

        That holds for the rest of the day from the minute `since`. The flag says that it holds for later days too.
        """
        routine, is_steady = self.routine(person), True
        places: dict[str | None, int] = routine.minutes_by_place() if routine else {None: ALWAYS}
        if routine and person.index in self._moved_at.data:
            ends = self._move_ends(person, routine)
            is_steady = ends == NEVER
            held = ALWAYS if is_steady else span(since, ends)
            places = {place: minutes & ~held for place, minutes in places.items()}
            places[None] = places.get(None, 0) | held
        rooms: dict[str, int] = {}
        for place, minutes in places.items():
            if place is None and (put := self._links.of(person.id)):
                place = put.holder
            if place and place not in self._rooms:  # a chair or a boat, which may itself be moved
                place, is_steady = self._world.places.room_of(place), False
            if place and minutes:
                rooms[place] = rooms.get(place, 0) | minutes
        return rooms, is_steady

    def _routine(self, person: Person, job: Job | None) -> Routine | None:
        """A room whose mod is off counts as not written."""
        if person.index == 0:
            return None
        plan, rooms = self.plan(person), self._rooms
        periods = [(habit.minutes, habit.room) for habit in plan.schedule if habit.room in rooms]
        if job and job.written.where in rooms:
            periods.append((weekly(job.written.days, job.start, job.written.shift), job.written.where))
        if plan.home in rooms:
            return Routine(periods, plan.home)
        return Routine(periods, self._usable(plan.location)) if periods else None

    def _usable(self, location: str | None) -> str | None:
        """Nobody goes back to a seat that is being carried, as they might be the one who carries it."""
        holder = location
        while holder and holder not in self._rooms:
            if holder in self._sim.persons.present:
                return None
            place = self._links.of(holder)
            holder = place.holder if place else None
        return location

    def _move_ends(self, person: Person, routine: Routine) -> int:
        """The minute at which the routine next moves someone who was put elsewhere."""
        since = self._moved_at.data[person.index]
        minutes = routine.minutes_by_place()[routine.place_at(since)]
        return NEVER if minutes == ALWAYS else since + run_length(minutes, since)

    def _forget_moves(self) -> None:
        persons = self._sim.persons
        for index in list(self._moved_at.data):
            routine = self.routine(person := persons.everyone[index])
            if routine and person.id in persons.present and self._move_ends(person, routine) <= self._sim.clock.now:
                self._moved_at.drop(index)

    def _change_job(self, person: Person, job: Job | None, in_play: bool) -> None:
        """A move goes on holding unless the new job wants them elsewhere at once."""
        self._regulars.add_if_filled([person], job.written.where if job else None)
        self._announce(person, in_play)
        if not in_play:
            return
        now, put = self._sim.clock.now, self._links.of(person.id)
        before, after = self.routine(person), self._routine(person, job)
        is_held = person.index in self._moved_at.data and now < self._move_ends(person, before) if before else True
        if before and not after and not is_held and before.base:
            self._world.places.put(person.id, Place(before.base))
        planned = before.place_at(now) if before else after and after.base
        if after and is_held and after.place_at(now) == planned and planned != (put and put.holder):
            self._moved_at.put(person.index, now)
        else:
            self._moved_at.drop(person.index)

    def _announce(self, person: Person, in_play: bool) -> None:
        for hear in self.before_change:
            hear(person, in_play)

    def _places_of(self, person: Person) -> list[str | None]:
        """With the workplaces of the jobs that they have left, since an undo may bring one back."""
        plan, jobs = self.plan(person), self._careers.ever_held(person)
        return [
            plan.home,
            plan.location,
            *(habit.room for habit in plan.schedule),
            *(job.written.where for job in jobs),
        ]

    def _start(self, person: Person, entry: Any, is_new: bool) -> None:
        if person.id in self._entries:
            return
        for room in filter(None, (entry.home, *(habit.room for habit in entry.schedule))):
            self._sim.registry.require("room", room)
        if (
            plan := Plan(entry.home, entry.schedule, entry.location if entry.location in self._rooms else None)
        ) != _NO_PLAN:
            self._plans.put(person.index, plan)

    def _check_rooms(self) -> None:
        check, people, jobs = self._world.checker.check_named, self._people.table, self._careers.table
        for id, entry in self._entries.items():
            check("room", entry.home, people, id, "home")
            for place, habit in enumerate(entry.schedule):
                check("room", habit.room, people, id, "schedule", place, "room")
        for id, job in jobs.items.items():
            check("room", job.where, jobs, id, "WHERE")
        if self._entries.get(PLAYER, _NO_PLAN).schedule:
            problem = people.problem("warning", "wrong-value", say.PLAYER_HAS_NONE, PLAYER, "schedule")
            self._sim.reports.problems.append(problem)
