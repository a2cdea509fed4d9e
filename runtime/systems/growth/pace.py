"""How potential is spent and regained. Each function serves one number or, given `MANY`, an array of them."""

from collections.abc import Callable
from typing import Any, cast

from msgspec import Struct

from ...state import np
from ..knowledge.curve import Pick, greater, hours_between, lesser, practised, reaches
from ..people.stats import SLACK
from .rules import USUAL, Rules


class Arithmetic(Struct, frozen=True):
    """The functions that differ for an array, by NumPy's names."""

    minimum: Pick
    maximum: Pick
    floor: Callable[[Any], Any]
    where: Callable[[Any, Any, Any], Any]
    any: Callable[[Any], Any]


ONE = Arithmetic(lesser, greater, lambda value: value // 1, lambda test, yes, no: yes if test else no, bool)
MANY = cast(Arithmetic, np)


class Study(Struct, frozen=True):
    """A skill's way up: effort is hours, and they follow the knowledge curve."""

    hours: Any

    def after(self, value: Any, effort: Any, on: Arithmetic) -> Any:
        return practised(value, effort, self.hours, on.minimum, on.maximum)

    def between(self, value: Any, target: Any, on: Arithmetic) -> Any:
        return hours_between(value, target, self.hours, on.maximum)


class Exercise(Struct, frozen=True):
    """An attribute's way up: effort is points, as far as the stat's bound."""

    top: float

    def after(self, value: Any, effort: Any, on: Arithmetic) -> Any:
        return on.minimum(value + effort, self.top)

    def between(self, value: Any, target: Any, on: Arithmetic) -> Any:
        return target - value


def level_of(rules: Rules, best: Any, on: Arithmetic = ONE) -> Any:
    return on.floor((best + SLACK) / rules.level_size)


def after_level(rules: Rules, potential: Any, on: Arithmetic = ONE) -> Any:
    return on.maximum(on.floor(rules.level_cost * potential + 1e-9), rules.min_potential)


def climb(
    rules: Rules, way: Study | Exercise, value: Any, best: Any, potential: Any, effort: Any, on: Arithmetic = ONE
) -> tuple[Any, Any]:
    """The value and the potential after the effort, which is split at each new level."""
    level = level_of(rules, best, on)
    while True:
        edge, rate = (level + 1) * rules.level_size, potential / USUAL
        reached = way.after(value, effort * rate, on)
        if not on.any(crossed := reaches(reached, edge)):
            return reached, potential
        lowered = after_level(rules, potential, on)
        # Once levels cost nothing more there is no need to count them, and a stat may have no end of them.
        if not on.any(crossed := crossed & (lowered != potential)):
            return reached, potential
        effort = on.where(crossed, on.maximum(effort - way.between(value, edge, on) / rate, 0.0), effort)
        value = on.where(crossed, on.minimum(edge, reached), value)
        potential, level = on.where(crossed, lowered, potential), level + crossed


def effort_to(rules: Rules, way: Study, value: float, best: float, potential: float, target: float) -> float:
    """The effort with which `climb` reaches the target."""
    effort, level = 0.0, level_of(rules, best)
    while value < target:
        level += 1
        stop = min(level * rules.level_size, target)
        effort += way.between(value, stop, ONE) * USUAL / potential
        value, potential = stop, after_level(rules, potential)
    return effort


def after_lesson(rules: Rules, potential: Any, affinity: Any, on: Arithmetic = ONE) -> Any:
    gain = on.maximum(rules.lesson_gain - on.floor(potential / rules.lesson_falloff + 0.5), rules.min_lesson_gain)
    ceiling = on.minimum(rules.lesson_cap * affinity, rules.max_potential)
    return on.maximum(potential, on.minimum(potential + gain, ceiling))


def sleep_share(rules: Rules, affinity: Any, on: Arithmetic = ONE) -> Any:
    """The part of the gap up to affinity that a whole night closes."""
    return on.minimum(rules.rest * affinity / USUAL, 1.0)


def meal_share(rules: Rules, credits: Any, on: Arithmetic = ONE) -> Any:
    return on.minimum(credits / rules.meal_divisor, 1.0)


def recovery(potential: Any, affinity: Any, share: Any, on: Arithmetic = ONE) -> Any:
    """The points that close this share of the gap up to affinity."""
    points = on.maximum(affinity, potential)
    points -= potential
    points *= share
    return points
