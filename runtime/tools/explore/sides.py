"""A question that a scene puts to the game, and the starts from which it would get another answer."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from ...kernel.facts import Fact
from ...schema.codec import whole
from ..given import Given
from .frontier import Trust
from .outline import OPERATORS, Comparison

NUMBERS = ("stat", "knowledge", "shifts", "day", "hour", "potential", "guild")
MOST_LISTED = 100  # of the things that a call such as `Knowledge:tree` gives


class Side(NamedTuple):
    given: Given
    guess: bool = False
    trust: Trust = Trust.SEEN


class Clues(Struct, frozen=True):
    """What the answer is compared with, and the literals of the files that ask.

    The rest is what the path has `settled`: those facts; the comparisons that this fact's start has been put to;
    and, if its value has been read before, the words of the files that read it.
    """

    compared: set[Comparison]
    numbers: set[float]
    words: set[str]
    settled: Collection[Fact] = ()
    compared_before: Collection[Comparison] = ()
    words_before: Collection[str] | None = None


class Question(NamedTuple):
    """`terms` tell it from others about the same fact. None if the script gets the value, to test as it likes."""

    fact: Fact
    terms: Hashable | None
    sides: Callable[[Clues], Iterable[Side]]


Questions = Iterable[Question]


def as_guess(question: Question) -> Question:
    """For a call that only may turn on the fact. It settles nothing for the tests that follow."""

    def sides(clues: Clues) -> list[Side]:
        return [side._replace(guess=True) for side in question.sides(clues)]

    return Question(question.fact, question.terms and "guess", sides)


class Scale(NamedTuple):
    """A number's present value, that at the path's start, and its bounds."""

    fact: Fact
    now: float
    start: float
    low: float
    high: float
    is_whole: bool = False

    def tested(self, comparisons: Sequence[Comparison], clues: Clues, usual: Iterable[float] = ()) -> list[Side]:
        """The nearest start for each other way that the comparisons can come out, and guesses further off."""
        outcomes, targets = {_outcome(self.now, comparisons)}, []
        edges = self._around(number for _, number in comparisons if not isinstance(number, str))
        for value in sorted(edges, key=lambda value: (abs(value - self.now), value)):
            if (outcome := _outcome(value, comparisons)) not in outcomes:
                outcomes.add(outcome)
                targets.append(value)
        # The scene may have changed the number since its start.
        exact = self._within(self.start + value - self.now for value in targets)
        extremes = self._within([min(self.high, 1000), max(self.low, -1000 if self.now < 0 else 0)])
        guesses = [*targets, *usual, *extremes, *sorted(edges)]
        guesses += self._within(sorted(clues.numbers, reverse=True)) + sorted(self._around(clues.numbers))
        # A start that fails an earlier test would not come this way. It is tried on that test's other side.
        before = _outcome(self.start, clues.compared_before)
        exact = [value for value in exact if _outcome(value, clues.compared_before) == before]
        return options(self.fact, self.start, exact, guesses)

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


def _outcome(value: float, comparisons: Iterable[Comparison]) -> tuple[bool, ...]:
    return tuple(OPERATORS[sign](value, number) for sign, number in comparisons if not isinstance(number, str))


def options(fact: Fact, now: Any, exact: Iterable[Any] = (), guesses: Iterable[Any] = ()) -> list[Side]:
    values = dict.fromkeys(exact, False)
    values |= {value: True for value in guesses if value not in values}
    return [Side({fact: value}, guess) for value, guess in values.items() if value != now]
