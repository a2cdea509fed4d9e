"""The numbers that `rules` in a growth file can change, for the whole game."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from ...schema import messages as values
from ...schema.shapes import Count, Fraction, Ordinal, Record

USUAL = 100  # the potential that leaves practice as it is, and the affinity of someone with no leaning
YEAR = 365

Size = Annotated[float, Meta(ge=0, le=1_000_000)]
Divisor = Annotated[float, Meta(ge=0.01, le=1_000_000)]


class Rules(Record, frozen=True, rename="camel"):
    start_potential: Divisor = 100
    min_potential: Divisor = 1
    max_potential: Annotated[float, Meta(ge=1, le=10_000)] = 400
    level_size: Annotated[float, Meta(ge=0.01, le=100)] = 5
    level_cost: Annotated[float, Meta(gt=0, le=1)] = 0.9
    rest: Fraction = 0.05
    night_hours: Annotated[float, Meta(ge=1, le=24)] = 8

    lesson_gain: Size = 15
    lesson_falloff: Divisor = 15
    min_lesson_gain: Size = 1
    lesson_cap: Size = 1.25
    lesson_days: Count = 7
    book_days: Count = 30

    min_affinity: Size = 25
    max_affinity: Size = 200
    aptitude_midpoint: Size = 50
    heredity: Fraction = 0.5
    adult_age: Size = 16
    absorb_hours: Divisor = 40
    max_absorbed: Size = 30

    start_credits: Size = 10
    credits_kept: Fraction = 0.75
    meal_divisor: Divisor = 1000
    meals_a_day: Ordinal = 3
    ingredients: Ordinal = 4
    malnutrition: bool = False
    craving_below: Size = 1
    malnourished_days: Count = 30
    weekly_loss: Size = 1
    starving_days: Count = 2 * YEAR

    def __post_init__(self) -> None:
        potentials = ("minPotential", self.min_potential), ("startPotential", self.start_potential)
        affinities = ("minAffinity", self.min_affinity), ("maxAffinity", self.max_affinity)
        for rising in (potentials, affinities):
            for (low, least), (high, most) in pairwise((*rising, ("maxPotential", self.max_potential))):
                if least > most:
                    raise ValueError(values.BOUNDS_CROSSED(low=f"{low} ({least})", high=f"{high} ({most})"))
