"""Which facts each call and each condition asks about."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from ...game.game import Game
from ...game.inspector import Inspector
from ...kernel.clauses import Condition
from ...kernel.facts import Fact
from ...kernel.persons import Person
from ...schema.shapes import Who
from ...systems.actions.clauses import TimeCondition
from ...systems.jobs.careers import Careers, JobCondition
from ...systems.jobs.definitions import Job
from ...systems.knowledge.curve import BAND, TOP
from ...systems.knowledge.knowledge import Knowledge, KnowledgeCondition
from ...systems.knowledge.tree import Need
from ...systems.people.qualifications import QualificationCondition, Qualifications
from ...systems.people.stats import StatCondition
from ...systems.world.clauses import WorldCondition
from ...systems.world.world import World
from ..given import Facts
from .growth import GrowthQuestions
from .measures import Measures
from .sides import MOST_LISTED, Clues, Question, Questions, Side, as_guess, options
from .variables import Variables
from .world import WorldQuestions

CHANGES = ("Knowledge:grant", "Knowledge:forget", "Knowledge:learn", "Person:ModifyStat")  # they give a number too
UNVARIED = ("Growth:age", "Growth:nutrition", "Growth:cravings", "Growth:all", "People:all")
_BANDS = [(">=", edge) for edge in range(BAND, TOP + 1, BAND)]
_LUCKS = 200


class Questioner:
    """`calls` has, by a function's title, what gives the questions for its arguments.

    Of the `CHANGES`, one whose result the script drops asks only what `dropped` has.
    """

    def __init__(self, game: Game, facts: Facts, start: Callable[[Fact], Any], variables: Variables) -> None:
        self._sim, self._facts = Inspector(game).sim, facts
        self._measures = it = Measures(game, facts, start)
        self._world = WorldQuestions(self._sim.system(World), facts, it.id)
        self._growth = GrowthQuestions(game, facts, it, self._world)
        nodes, degrees = self._sim.system(Knowledge).tree.nodes, self._sim.system(Qualifications).declared
        day, hour = it.number(Fact("day")), it.number(Fact("hour"))
        self.dropped: dict[str, Callable[..., Questions]] = {"Knowledge:learn": lambda id, _, who: it.lock(id, who)}
        self.calls: dict[str, Callable[..., Questions]] = {
            "Knowledge:has": it.has,
            "Knowledge:why": it.has,
            "Knowledge:check": lambda needs, who: it.needs(map(Need.parse, needs), who),
            "Knowledge:score": it.score,
            "Knowledge:level": it.score,
            "Knowledge:band": lambda id, who: it.score(id, who, _BANDS),
            "Knowledge:learn": lambda id, _, who: [*it.lock(id, who), *it.score(id, who)],
            "Knowledge:grant": lambda id, _, who: it.score(id, who),
            "Knowledge:forget": it.score,
            "Knowledge:tree": lambda who: _guesses(it.score, nodes, who),
            "Person:GetStat": it.stat,
            "Person:ModifyStat": lambda id, delta, who: [it.number(Fact("stat", id, it.id(who)), plus=delta)],
            "Qualifications:has": it.qualification,
            "Qualifications:grant": lambda id, who: _guesses(it.qualification, [id], who),
            "Qualifications:revoke": lambda id, who: _guesses(it.qualification, [id], who),
            "Qualifications:list": lambda who: _guesses(it.qualification, degrees, who),
            "Jobs:current": self._job,
            "Jobs:quit": self._job,
            "Jobs:shifts": lambda who: [*self._job(who), it.number(Fact("shifts", "", it.id(who)))],
            "Jobs:why": self._rank,
            "Jobs:hire": lambda id, who: [*self._job(who), *self._rank(id, 1, who)],
            "Jobs:promote": self._promotion,
            "Jobs:work": lambda: [*self._job(None), day],
            "Game:Day": lambda: [day],
            "Game:Hour": lambda: [hour],
            "os.time": lambda _: [hour, day],
            "os.clock": lambda: [hour, day],
            "Game:Get": lambda key, _: [variables.question(Fact("variable", key, self._sim.context.mod))],
            "math.random": self._luck,
            **self._world.calls,
            **self._growth.calls,
        }

    def of_condition(self, condition: Condition, person: Person) -> Questions:
        measures = self._measures
        match condition:
            case KnowledgeCondition():
                return measures.has(condition.knowledge, condition.asked, person)
            case StatCondition():
                return [measures.between(Fact("stat", condition.stat, person.id), condition.min, condition.max)]
            case QualificationCondition():
                return measures.qualification(condition.qualification, person)
            case JobCondition():
                return self._job(person, (condition.job, condition.rank))
            case TimeCondition():
                return [measures.number(Fact("hour"), [(">=", condition.from_), (">=", condition.to)])]
            case WorldCondition():
                return self._world.of_condition(condition, person)
        return self._growth.of_condition(condition, person)

    def _job(self, who: Who, post: tuple[str, int] | None = None) -> Questions:
        """A job is no guess if the condition or the script names it."""
        fact = Fact("job", "", self._measures.id(who))

        def sides(clues: Clues) -> Iterator[Side]:
            now = self._facts.get(fact)
            if clues.words_before is None:
                yield from options(fact, now, [None])
            for job in self._sim.system(Careers).jobs.values():
                for rank in range(1, len(job.ranks) + 1) if job.id not in (clues.words_before or ()) else ():
                    named = (job.id, rank) == post if post else job.id in clues.words
                    if (job.id, rank) != now:
                        yield Side({fact: (job.id, rank), **self._grounding(job, rank, who, clues)}, not named)

        return [Question(fact, post, sides)]

    def _grounding(self, job: Job, rank: int, who: Who, clues: Clues) -> dict[Fact, Any]:
        """What the holder of a rank has, bar what the path has settled otherwise."""
        asked = {
            self._measures.fact_of(node, who): node.kind == "qualification" or score
            for node, score in job.ranks[rank - 1].grounding
            if node.kind != "qualification" or node.source in self._sim.system(Qualifications).declared
        }
        start = self._measures.start
        return {fact: value for fact, value in asked.items() if fact not in clues.settled and start(fact) < value}

    def _rank(self, id: str, rank: int, who: Who) -> Iterator[Question]:
        job, person = self._sim.system(Careers).jobs.get(id), self._measures.id(who)
        if job is None or rank > len(job.ranks):
            return
        yield from self._measures.needs(job.ranks[rank - 1].needs, who)
        if rank > 1 and (shifts := job.ranks[rank - 1].shifts):
            yield from self._job(who, (id, rank - 1))
            if self._facts.get(Fact("job", "", person)) == (id, rank - 1):
                yield self._measures.number(Fact("shifts", "", person), [(">=", shifts)])

    def _promotion(self, who: Who) -> Iterator[Question]:
        yield from self._job(who)
        if post := self._facts.get(Fact("job", "", self._measures.id(who))):
            yield from self._rank(post[0], post[1] + 1, who)

    def _luck(self, mod: str) -> Questions:
        fact = Fact("luck", "", mod)
        return [Question(fact, None, lambda _: options(fact, self._measures.start(fact), (), range(_LUCKS)))]


def _guesses(ask: Callable[[str, Who], Questions], ids: Iterable[str], who: Who) -> Questions:
    return (as_guess(question) for id in islice(ids, MOST_LISTED) for question in ask(id, who))
