"""Growth as a person would tell it, and as a screen shows it."""

import math
from bisect import bisect_right
from typing import Literal, get_args

from msgspec import Struct

from ...kernel.persons import Person
from ...kernel.sim import Sim
from ...schema.codec import whole
from ..jobs.definitions import Job
from ..knowledge.curve import BAND, TOP
from . import messages as say
from .affinity import AffinityPart
from .growth import Growth
from .pace import level_of
from .rules import USUAL
from .sheets import Subject, SubjectKind

Colour = Literal["red", "yellow", "white", "green", "cyan"]
_COLOURS: tuple[Colour, ...] = get_args(Colour)
_GRADES = (60, 90, 111, 141)  # where each grade above the lowest begins
_MIDDLING = 2


class GrowthStanding(Struct, frozen=True, rename="camel"):
    """One person's growth in one skill or attribute.

    `level` counts the levels of the best score. Each colour goes with the word beside it.

    `nutrition` is set for an attribute that food feeds.
    """

    id: str
    name: str
    kind: SubjectKind
    score: float
    level: int
    potential: float
    potential_word: str
    potential_colour: Colour
    affinity: float
    affinity_word: str
    affinity_colour: Colour
    parts: list[AffinityPart]
    rusty: bool
    nutrition: float | None
    sentence: str


class Suitedness(Struct, frozen=True):
    """How well a job suits someone.

    `paced` is false for a job that teaches nothing paced, which suits everybody alike.
    """

    affinity: float
    word: str
    colour: Colour
    paced: bool


def _grade(percentage: float) -> int:
    return bisect_right(_GRADES, round(percentage))


def suitedness(growth: Growth, person: Person, job: Job) -> Suitedness:
    skills = [growth.subjects.skills.subjects[node.id] for node in job.learns]
    affinity = math.fsum(growth.affinity.of(person, skill) for skill in skills) / len(skills) if skills else USUAL
    grade = _grade(affinity)
    return Suitedness(whole(affinity), say.AFFINITIES[grade], _COLOURS[grade], any(skill.paced for skill in skills))


def standing(sim: Sim, growth: Growth, person: Person, subject: Subject) -> GrowthStanding:
    scores, rusty = growth.scores, False
    score: float
    level: str
    if subject.sheet.kind == "skill":
        node = scores.tree.nodes[subject.id]
        row, score = scores.row(person, node), scores.score(person, node)
        idle = sim.clock.day - scores.day.cell[row] > node.written.grace
        rusty = idle and scores.progress.cell[row] < scores.best.cell[row]
        level = say.MASTERY if score == TOP else say.SKILL_LEVELS[score and score // BAND + 1]
    else:
        score = whole(scores.stats.get(person, scores.stats.stat(subject.id)))
        level = say.ATTRIBUTE_LEVEL(score=whole(round(score, 1)))
    potential, affinity = growth.potential.of(person, subject), growth.affinity.of(person, subject)
    interest, liking, credits = _grade(potential), _grade(affinity), growth.nutrition.credits(person, subject)
    return GrowthStanding(
        id=subject.id,
        name=subject.name,
        kind=subject.sheet.kind,
        score=score,
        level=int(level_of(growth.library.rules, subject.sheet.best(person, subject))),
        potential=whole(potential),
        potential_word=say.POTENTIALS[interest],
        potential_colour=_COLOURS[interest],
        affinity=whole(affinity),
        affinity_word=say.AFFINITIES[liking],
        affinity_colour=_COLOURS[liking],
        parts=growth.affinity.parts(person, subject),
        rusty=rusty,
        nutrition=None if credits is None else whole(credits),
        sentence=say.DESCRIPTION(
            name=subject.name,
            level=say.RUSTY(level=level) if rusty else level,
            liking=say.LIKINGS[liking],
            link=say.AND if (liking < _MIDDLING) == (interest < _MIDDLING) else say.BUT,
            interest=say.INTERESTS[interest],
        ),
    )
