"""Which facts each call and each condition asks about."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ...actions.clauses import TimeCondition
from ...core.clauses import Condition
from ...core.roll import PLAYER, Person
from ...core.shapes import Who
from ...game.game import Game
from ...jobs.careers import JobCondition
from ...jobs.catalogue import Job
from ...knowledge.curve import BAND, TOP
from ...knowledge.system import KnowledgeCondition
from ...knowledge.tree import Need, Node
from ...people.qualifications import QualificationCondition
from ...people.stats import StatCondition
from ...world.clauses import WorldCondition
from ..given import Fact, Facts
from .outline import Comparison
from .sides import Clues, Question, Scale, Side, options
from .variables import Variables
from .world import WorldQuestions

Questions = Iterable[Question]
_MOST_LISTED = 100  # of a call that lists every node or qualification
_LAST_DAY = 1000  # a start on a later day would take too long to wait for
_LUCKS = 200


class Questioner:
    """`calls` has, by a function's title, what gives the questions for its arguments.

    `start` gives a fact's value at the start of the path that is being played.
    """

    def __init__(self, game: Game, facts: Facts, start: Callable[[Fact], Any], variables: Variables) -> None:
        self._sim, self._facts, self._start = game.engine.sim, facts, start
        self._systems = systems = game.engine.systems
        self._nodes, self._scores = systems.knowledge.tree.nodes, systems.knowledge.scores
        self._world = WorldQuestions(systems.world, facts, self._id)
        self.calls: dict[str, Callable[..., Questions]] = {
            "Knowledge:has": self._has,
            "Knowledge:why": self._has,
            "Knowledge:check": lambda needs, who: self._needs(map(Need.parse, needs), who),
            "Knowledge:score": self._score,
            "Knowledge:level": self._score,
            "Knowledge:band": lambda id, who: self._score(id, who, [(">=", BAND * band) for band in range(1, 5)]),
            "Knowledge:learn": self._learn,
            "Knowledge:grant": lambda id, _, who: self._score(id, who),
            "Knowledge:forget": self._score,
            "Knowledge:tree": self._tree,
            "Person:GetStat": self._stat,
            "Person:ModifyStat": lambda id, _, who: self._stat(id, who),
            "Qualifications:has": self._qualification,
            "Qualifications:grant": lambda id, who: self._qualification(id, who, guess=True),
            "Qualifications:revoke": lambda id, who: self._qualification(id, who, guess=True),
            "Qualifications:list": self._qualifications,
            "Jobs:current": self._job,
            "Jobs:quit": self._job,
            "Jobs:shifts": lambda who: [*self._job(who), self._number(Fact("shifts", "", self._id(who)))],
            "Jobs:why": self._rank,
            "Jobs:hire": lambda id, who: [*self._job(who), *self._rank(id, 1, who)],
            "Jobs:promote": self._promotion,
            "Jobs:work": lambda: [*self._job(None), *self._clock("day")],
            "Game:Day": lambda: self._clock("day"),
            "Game:Hour": lambda: self._clock("hour"),
            "os.time": lambda _: self._clock("hour", "day"),
            "os.clock": lambda: self._clock("hour", "day"),
            "Game:Get": lambda key, _: [variables.question(Fact("variable", key, self._sim.mod))],
            "math.random": self._luck,
            **self._world.calls,
        }

    def of_condition(self, condition: Condition, person: Person) -> Questions:
        match condition:
            case KnowledgeCondition():
                return self._has(condition.knowledge, condition.asked, person)
            case StatCondition():
                bounds = ((">=", condition.min), ("<=", condition.max))
                return self._stat(condition.stat, person, [(sign, n) for sign, n in bounds if n is not None])
            case QualificationCondition():
                return self._qualification(condition.qualification, person)
            case JobCondition():
                return self._job(person, (condition.job, condition.rank))
            case TimeCondition():
                return [self._number(Fact("hour"), [(">=", condition.from_), (">=", condition.to)])]
            case WorldCondition():
                return self._world.of_condition(condition, person)
        return ()

    def _id(self, who: Who) -> str:
        return self._sim.roll.resolve(who).id

    def _number(self, fact: Fact, tests: Sequence[Comparison] = (), cap: float | None = None) -> Question:
        """With no tests, the script gets the number itself."""

        def sides(clues: Clues) -> list[Side]:
            low, high = self._bounds(fact)
            high, is_whole = min(high, cap or high), fact.kind not in ("stat", "hour")
            scale = Scale(fact, self._facts.get(fact), self._start(fact), low, high, is_whole)
            usual = {"day": range(int(low), int(low) + 7), "hour": range(0, 24, 3)}.get(fact.kind, ())
            return scale.tested(tests or list(clues.compared), clues) + options(fact, scale.start, (), usual)

        return Question(fact, tuple(tests) or None, sides)

    def _bounds(self, fact: Fact) -> tuple[float, float]:
        match fact.kind:
            case "stat":
                stat = self._systems.stats.stat(fact.id)
                return stat.low, stat.high
            case "day":
                return self._sim.clock.loaded_day, self._sim.clock.loaded_day + _LAST_DAY
        return 0, {"knowledge": TOP, "hour": 23.98, "shifts": 1_000_000}[fact.kind]

    def _fact_of(self, node: Node, who: Who) -> Fact:
        return Fact("knowledge" if node.kind == "study" else node.kind, node.source, self._id(who))

    def _score(self, id: str, who: Who, tests: Sequence[Comparison] = ()) -> Questions:
        if (node := self._nodes.get(id)) is None:
            return ()
        if node.kind == "qualification":
            return self._qualification(node.source, who)
        return [self._number(self._fact_of(node, who), tests, TOP)]

    def _has(self, id: str, score: float, who: Who) -> Questions:
        return self._score(id, who, [(">=", score)])

    def _needs(self, needs: Iterable[Need], who: Who) -> Iterator[Question]:
        """As far as the first that is not met."""
        for need in needs:
            yield from self._has(need.id, need.score, who)
            if need.id not in self._nodes or not self._scores.has(self._sim.roll.resolve(who), need.id, need.score):
                return

    def _learn(self, id: str, _: float, who: Who) -> Iterator[Question]:
        if node := self._nodes.get(id):
            yield from self._needs(node.needs, who)
            yield from self._score(id, who)

    def _tree(self, who: Who) -> Iterator[Question]:
        for id in islice(self._nodes, _MOST_LISTED):
            yield from map(_as_guess, self._score(id, who))

    def _stat(self, id: str, who: Who, tests: Sequence[Comparison] = ()) -> Questions:
        return [self._number(Fact("stat", id, self._id(who)), tests)]

    def _qualification(self, id: str, who: Who, guess: bool = False) -> Questions:
        if id not in self._systems.qualifications.declared:
            return ()
        fact = Fact("qualification", id, self._id(who))
        return [Question(fact, guess, lambda _: [Side({fact: not self._facts.get(fact)}, guess)])]

    def _qualifications(self, who: Who) -> Iterator[Question]:
        for id in islice(self._systems.qualifications.declared, _MOST_LISTED):
            yield from self._qualification(id, who, guess=True)

    def _job(self, who: Who, post: tuple[str, int] | None = None) -> Questions:
        """A job is no guess if the condition or the script names it."""
        fact = Fact("job", "", self._id(who))

        def sides(clues: Clues) -> Iterator[Side]:
            now = self._facts.get(fact)
            if clues.words_before is None:
                yield from options(fact, now, [None])
            for job in self._systems.careers.jobs.values():
                if job.id in (clues.words_before or ()):
                    continue
                for rank in range(1, len(job.ranks) + 1):
                    named = (job.id, rank) == post if post else job.id in clues.words
                    if (job.id, rank) != now:
                        yield Side({fact: (job.id, rank), **self._grounding(job, rank, who, clues)}, not named)

        return [Question(fact, post, sides)]

    def _grounding(self, job: Job, rank: int, who: Who, clues: Clues) -> dict[Fact, Any]:
        """What the holder of a rank has, bar what the path has settled otherwise."""
        asked = {
            self._fact_of(node, who): node.kind == "qualification" or score
            for node, score in job.ranks[rank - 1].grounding
            if node.kind != "qualification" or node.source in self._systems.qualifications.declared
        }
        return {fact: value for fact, value in asked.items() if fact not in clues.settled and self._start(fact) < value}

    def _rank(self, id: str, rank: int, who: Who) -> Iterator[Question]:
        job = self._systems.careers.jobs.get(id)
        if job is None or rank > len(job.ranks):
            return
        yield from self._needs(job.ranks[rank - 1].needs, who)
        if rank > 1 and (shifts := job.ranks[rank - 1].shifts):
            yield from self._job(who, (id, rank - 1))
            if self._facts.get(Fact("job", "", self._id(who))) == (id, rank - 1):
                yield self._number(Fact("shifts", "", self._id(who)), [(">=", shifts)])

    def _promotion(self, who: Who) -> Iterator[Question]:
        yield from self._job(who)
        if post := self._facts.get(Fact("job", "", self._id(who))):
            yield from self._rank(post[0], post[1] + 1, who)

    def _clock(self, *kinds: str) -> Questions:
        return [self._number(Fact(kind, "", PLAYER)) for kind in kinds]

    def _luck(self) -> Questions:
        fact = Fact("luck", "", self._sim.mod)
        return [Question(fact, None, lambda _: options(fact, self._start(fact), (), range(_LUCKS)))]


def _as_guess(question: Question) -> Question:
    return question._replace(sides=lambda clues: [side._replace(guess=True) for side in question.sides(clues)])
