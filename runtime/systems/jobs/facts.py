"""Jobs and shifts, as tools read and set them, and what a player can do about work."""

from collections.abc import Iterator

from ...errors import CallError
from ...kernel.facts import Fact, FactKind, Move, Read, fact_of, read
from ...kernel.sim import Sim
from ...schema.shapes import Count, Ordinal, Who
from ..knowledge.facts import needs_read
from .api import JobsApi
from .careers import Careers, JobCondition


def register(sim: Sim) -> None:
    careers, who, facts = sim.system(Careers), sim.persons.resolve, sim.facts

    def job(fact: Fact) -> tuple[str, int] | None:
        held = careers.current(who(fact.owner))
        return held and (held[0].id, held[1])

    def set_job(fact: Fact, post: tuple[str, int] | None) -> None:
        id, rank = post or (None, 0)
        if id is not None and (id not in careers.jobs or rank > len(careers.jobs[id].ranks)):
            raise CallError(careers.why(id, rank, who(fact.owner)) or "")
        careers.place(who(fact.owner), careers.jobs.get(id or ""), rank, silently=True)

    def posts(_: Fact) -> list[tuple[str, int] | None]:
        return [None, *((job.id, rank + 1) for job in careers.jobs.values() for rank in range(len(job.ranks)))]

    def shifts(fact: Fact) -> int:
        held = careers.current(who(fact.owner))
        return held[2] if held else 0

    def set_shifts(fact: Fact, shifts: int) -> None:
        if held := careers.current(person := who(fact.owner)):
            careers.shifts.cell[careers.store.claim(person.index, held[0].key)] = shifts

    def post_read(person: Who, *posts: tuple[str, int]) -> list[Read]:
        return [Read(fact_of("job", "", person), [None, *posts] if posts else ())]

    def rank_read(id: str, rank: int, person: Who) -> Iterator[Read]:
        ranks = careers.jobs[id].ranks if id in careers.jobs else ()
        if rank <= len(ranks):
            yield from needs_read(sim, ranks[rank - 1].needs, person)
            if rank > 1 and ranks[rank - 1].shifts:
                yield from post_read(person, (id, rank - 1)) + read("shifts", "", person, ranks[rank - 1].shifts)

    def promotion_read(person: Who) -> list[Read]:
        post = job(fact_of("job", "", person))
        return [*post_read(person), *(rank_read(post[0], post[1] + 1, person) if post else ())]

    def moves() -> list[Move]:
        held = [Move("jobs.work"), Move("jobs.promote"), Move("jobs.quit")] if careers.current(who(None)) else []
        # Where a job has a scene to apply by, that scene does the hiring.
        hiring = (id for id, job in careers.jobs.items() if not getattr(job.written, "apply", None))
        return [*held, *(Move("jobs.hire", (id,)) for id in hiring)]

    facts["job"] = FactKind(tuple[str, Ordinal] | None, job, set_job, order=10, options=posts)
    facts["shifts"] = FactKind(Count, shifts, set_shifts, order=11, is_free=True)
    facts.read_by(JobCondition, lambda it, person: post_read(person, (it.job, it.rank)))
    facts.read_by(JobsApi.current, post_read, is_complete=True)
    facts.read_by(JobsApi.quit, post_read)
    facts.read_by(JobsApi.shifts, lambda person: post_read(person) + read("shifts", "", person))
    facts.read_by(JobsApi.why, rank_read)
    facts.read_by(JobsApi.hire, lambda id, person: [*post_read(person, (id, 1)), *rank_read(id, 1, person)])
    facts.read_by(JobsApi.promote, promotion_read)
    facts.read_by(JobsApi.work, lambda: [*post_read(None), Read(Fact("day"))])
    facts.moves.append(moves)
