"""How hours become progress, and how it fades. Each function serves one number or an array of them.

The curve is two straight lines: 0 to 75 in `study` hours, and 75 to 100 in as many again. "Effort" is the time
spent, in 75ths of `study`, so that it equals progress on the first line.
"""

from collections.abc import Callable
from math import floor
from typing import Any

from ...state import Floats, Ints
from ..people.stats import SLACK

Pick = Callable[[Any, Any], Any]
BAND = 25
TOP = 100
WEEK = 7


def lesser(a: Any, b: Any) -> Any:
    """`np.minimum` for two numbers. It is several times quicker than `min`."""
    return a if a < b else b


def greater(a: Any, b: Any) -> Any:
    return a if a > b else b


def effort_for(progress: Any, greater: Pick = greater) -> Any:
    return greater(progress, 3.0 * progress - 150.0)


def practised(progress: Any, hours: Any, study: Any, lesser: Pick = lesser, greater: Pick = greater) -> Any:
    effort = effort_for(progress, greater) + hours * 75.0 / study
    return lesser(lesser(effort, 50.0 + effort / 3.0), 100.0)


def practised_once(progress: float, hours: float, study: float) -> float:
    """`practised` for one number. It is quicker below 75, where effort is progress and most practice is done."""
    effort = progress + hours * 75.0 / study
    return effort if effort < 74.0 else practised(progress, hours, study)  # short of 75, where rounding could differ


def hours_between(progress: Any, target: Any, study: Any, greater: Pick = greater) -> Any:
    return (effort_for(target, greater) - effort_for(progress, greater)) * study / 75.0


def score_of(progress: float) -> int:
    return floor(progress + SLACK)


def scores_of(progress: Floats) -> Ints:
    return (progress + SLACK).astype("int16")


def reaches(progress: Any, score: Any) -> Any:
    """Whether `score_of(progress)` is at least this whole score."""
    return progress + SLACK >= score


def next_fading(practised_day: Any, grace: Any, today: Any, greater: Pick = greater) -> Any:
    """The first day after today on which `idle - grace` is a positive multiple of 7."""
    start = practised_day + grace
    return start + WEEK * (greater(today - start, 0) // WEEK + 1)
