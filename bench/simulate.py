"""What `simulate` costs on top of the days that it lets pass."""

from collections.abc import Callable, Iterator

from harness import Row, side_by_side
from tutelage import Game
from tutelage.simulation import simulate

DAYS, PEOPLE = 365, 10_000


def unwatched() -> None:
    game = Game(seed=0)
    game.eval(f"local jobs = Jobs:all() for n = 1, {PEOPLE} do People:create {{ job = jobs[n % #jobs + 1].id }} end")
    game.wait(24 * DAYS)


def simulation(people: int) -> Callable[[], object]:
    return lambda: simulate(days=DAYS, people=people, workers=0)


def rows() -> Iterator[Row]:
    (plain, _), (small, _), (large, _) = side_by_side(
        lambda: unwatched, lambda: simulation(PEOPLE), lambda: simulation(10 * PEOPLE), runs=2
    )
    yield Row("simulate a year, 10,000 people", "the same year with no figures", small, plain, at_most=2)
    yield Row("simulate a year, 100,000 people", "10,000", large, small, at_most=12)
