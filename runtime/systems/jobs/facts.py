"""The facts of this system that tools may read and set."""

from ...errors import CallError
from ...kernel.facts import Fact, FactKind
from ...kernel.sim import Sim
from ...schema.shapes import Count, Ordinal
from .careers import Careers


def register(sim: Sim) -> None:
    careers, who = sim.system(Careers), sim.persons.resolve

    def job(fact: Fact) -> tuple[str, int] | None:
        held = careers.current(who(fact.owner))
        return held and (held[0].id, held[1])

    def set_job(fact: Fact, post: tuple[str, int] | None) -> None:
        id, rank = post or (None, 0)
        if id is not None and (id not in careers.jobs or rank > len(careers.jobs[id].ranks)):
            raise CallError(careers.why(id, rank, who(fact.owner)) or "")
        careers.place(who(fact.owner), careers.jobs.get(id or ""), rank, silently=True)

    def shifts(fact: Fact) -> int:
        held = careers.current(who(fact.owner))
        return held[2] if held else 0

    def set_shifts(fact: Fact, shifts: int) -> None:
        if held := careers.current(person := who(fact.owner)):
            careers.shifts.cell[careers.store.claim(person.index, held[0].key)] = shifts

    sim.facts["job"] = FactKind(tuple[str, Ordinal] | None, job, set_job, order=10)
    sim.facts["shifts"] = FactKind(Count, shifts, set_shifts, order=11)
