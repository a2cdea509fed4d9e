"""A question that a scene puts to the game, and the starts from which it would get another answer."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from ...core.plain import whole
from ..given import Fact, Given
from .frontier import Trust
from .outline import OPERATORS, Comparison


class Side(NamedTuple):
    given: Given
    guess: bool = False
    trust: Trust = Trust.SEEN


class Clues(Struct, frozen=True):
    """What the answer is compared with, the literals of the files that ask, and the facts already asked about."""

    compared: set[Comparison]
    numbers: set[float]
    words: set[str]
    settled: Collection[Fact]


class Question(NamedTuple):
    """`test` tells it from others about the same fact. It is None if the script gets the value, to test as it likes."""

    fact: Fact
    test: Hashable | None
    sides: Callable[[Clues], Iterable[Side]]


class Scale(NamedTuple):
    """A number's present value, that at the path's start, and its bounds."""

    fact: Fact
    now: float
    start: float
    low: float
    high: float
    is_whole: bool = False

    def tested(self, comparisons: Sequence[Comparison], clues: Clues) -> list[Side]:
        """The nearest start for each other way that the comparisons can come out, and guesses further off."""
        numeric = sorted((number, sign) for sign, number in comparisons if not isinstance(number, str))

        def outcome(value: float) -> tuple[bool, ...]:
            return tuple(OPERATORS[sign](value, number) for number, sign in numeric)

        outcomes, targets = {outcome(self.now)}, []
        edges = self._around(number for number, _ in numeric)
        for value in sorted(edges, key=lambda value: (abs(value - self.now), value)):
            if outcome(value) not in outcomes:
                outcomes.add(outcome(value))
                targets.append(value)
        # The scene may have changed the number since its start.
        exact = self._within(self.start + value - self.now for value in targets)
        extremes = self._within([min(self.high, 1000), max(self.low, -1000 if self.now < 0 else 0)])
        guesses = [*targets, *extremes, *sorted(edges)]
        guesses += self._within(sorted(clues.numbers, reverse=True)) + sorted(self._around(clues.numbers))
        values = dict.fromkeys(exact, False)
        values |= {value: True for value in guesses if value not in values}
        return [Side({self.fact: value}, guess) for value, guess in values.items() if value != self.start]

    def _around(self, numbers: Iterable[float]) -> set[float]:
        values: list[float] = []
        for number in numbers:
            step = 1 if number % 1 == 0 else 0.02
            values += (number - step, number, number + step)
        return set(self._within(values))

    def _within(self, values: Iterable[float]) -> list[float]:
        held = (min(max(value, self.low), self.high) for value in values)
        if self.is_whole:
            return [each for value in held for each in dict.fromkeys((math.floor(value), math.ceil(value)))]
        return [whole(round(value, 9)) for value in held]


def options(fact: Fact, now: Any, exact: Iterable[Any] = (), guesses: Iterable[Any] = ()) -> list[Side]:
    values = dict.fromkeys(exact, False)
    values |= {value: True for value in guesses if value not in values}
    return [Side({fact: value}, guess) for value, guess in values.items() if value != now]
