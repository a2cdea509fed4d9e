"""Which other values to try for a fact that was read, or for a random draw."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from ...kernel.facts import FactKind, Read
from ...schema.codec import whole
from ...schema.shapes import shape_of
from .clues import Clues
from .monitor import Call, Draw

_MOST_OPTIONS, _MOST_GUESSES, _MOST_FACES = 16, 12, 20
_LARGEST_GUESS, _NEAR = 1000, 0.02
_SMALL_STEPS = (1, 5, 12, 3, 6, 2, 4)
_LAST_FRACTION = 1 - 2**-53
Places = list[tuple[Clues, int]]


class Values(NamedTuple):
    """The likeliest to matter come first. They are `complete` if any other value would act as one of them does."""

    values: list[Any]
    is_complete: bool


def for_fact(kind: FactKind, call: Call, read: Read, places: Places, now: Any, start: Any) -> Values:
    """Other values to give a fact as the episode starts. It was `start` then, and `now` when the call read it."""
    compared = _compared(places)
    if kind.values is bool:
        return Values([not start], now == start)
    if kind.options:
        words = set().union(*(clues.words for clues, _ in places))
        options = [*kind.options(read.fact)]
        named = sorted(options, key=lambda value: (not _holds(value, compared), not _holds(value, words)))
        listed = [*read.turns] or named[:_MOST_OPTIONS]
        return Values(listed, now == start and len(listed) == len(options))
    shape = shape_of(kind.values)
    if shape.kind not in ("number", "integer"):
        return Values([], False)
    low, high = kind.bounds(read.fact) if kind.bounds else (shape.low, shape.high)
    turns = [*read.turns] or [value for value in compared if not isinstance(value, str)]
    function = call.declaration.name if call.declaration and call.is_complete else ""
    is_complete = bool(read.turns) or _is_only_compared(places, function)
    by_sides = {_sides(now, turns): now}
    for value in sorted(_around(turns), key=lambda value: (value not in turns, abs(value - now))):
        by_sides.setdefault(_sides(value, turns), value)
    targets = [*by_sides.values()][1:]
    values = [start + target - now for target in targets]
    if not is_complete:
        # The call may add an argument to the number before the script sees it.
        values += [start + at - now - arg for arg in call.args if type(arg) in (int, float) for at in _around(turns)]
        if kind.is_free:
            values += [min(high, _LARGEST_GUESS), max(low, -_LARGEST_GUESS if now < 0 else 0), start + 1]
            values += _guesses(places)
        else:  # such as the day, which takes long to move far
            values += [low, *(start + step for step in _SMALL_STEPS)]
    values += targets
    within = (min(max(value, low), high) for value in values)
    rounded = (math.ceil(value) if shape.kind == "integer" else whole(round(value, 9)) for value in within)
    return Values([*dict.fromkeys(rounded)], is_complete and now == start)


def for_draw(draw: Draw, places: Places) -> Values:
    numbers = sorted(value for value in _compared(places) if not isinstance(value, str))
    is_complete = not places or _is_only_compared(places, "random")  # the engine's own draws are only compared
    if draw.span is None:
        fractions = [0, _LAST_FRACTION, *(near for n in numbers for near in (n, math.nextafter(n, 1), n / 100))]
        fractions += [] if is_complete and places else [0.5, 0.25, 0.75]
        return Values([each for each in dict.fromkeys(fractions) if 0 <= each < 1], is_complete and bool(places))
    low, high = draw.span
    faces = [high, low, *_around(numbers)]
    if high - low < _MOST_FACES and not (is_complete and places):
        faces, is_complete = [*faces, *range(low, high)], True
    elif not is_complete:
        faces += [*_guesses(places), *(low + (high - low) * tenth // 10 for tenth in range(1, 10))]
    return Values([face for face in dict.fromkeys(map(math.floor, faces)) if low <= face <= high], is_complete)


def _compared(places: Places) -> set[float | str]:
    return set().union(*(clues.compared.get(line, ()) for clues, line in places))


def _is_only_compared(places: Places, function: str) -> bool:
    return bool(places) and places[0][0].is_only_compared(places[0][1], function)


def _around(numbers: Iterable[float]) -> list[float]:
    """Each number, one on either side of it, and one between any two that are close."""
    numbers = sorted(numbers)
    between = [(low + high) / 2 for low, high in pairwise(numbers) if high - low <= 1]
    return [number + side * (_NEAR if number % 1 else 1) for number in numbers for side in (0, 1, -1)] + between


def _sides(value: float, turns: Iterable[float]) -> tuple[int, ...]:
    return tuple((value > turn) - (value < turn) for turn in turns)


def _guesses(places: Places) -> list[float]:
    return sorted(set().union(*(clues.numbers for clues, _ in places)), reverse=True)[:_MOST_GUESSES]


def _holds(value: Any, literals: set[Any]) -> bool:
    return (value[0] if isinstance(value, tuple) else value) in literals
