"""A year in a town where everything is paced, against the same town unpaced."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness import Row, side_by_side, temporary_mod
from town import DAYS, JOBS, LEARNED, town, town_files
from tutelage import Game

WORKERS = 10_000
ATTRIBUTES = ["fitness", "intelligence"]
TAUGHT = [f"n{LEARNED * job}" for job in range(JOBS)]
GROWTH = {
    "paced": {"fields": ["f"], "stats": ATTRIBUTES},
    "influences": [{"id": "apt", "affinity": {"f": 30, "fitness": 20}}],
    "foods": [{"id": stat, "nutrition": {stat: 8}} for stat in ATTRIBUTES],
    "diets": [{"id": "hall", "foods": ATTRIBUTES}],
}
EXTRAS = {
    "aptitudes": [{"skill": "f", "stats": {"intelligence": 0.2}}],
    "guilds": [{"id": "guild", "skills": TAUGHT[:3], "tiers": [{"upTo": 75, "fee": 1}]}],
    "rules": {"malnutrition": True},
}
KEYS = {"influences": ["apt"], "diet": "hall"}


def year(mod: Path, **keys: Any) -> Callable[[], Callable[[], Game]]:
    def prepare() -> Callable[[], Game]:
        game = town(mod, WORKERS, **keys)

        def wait() -> Game:
            game.wait(24 * DAYS)
            return game

        return wait

    return prepare


def rows() -> Iterator[Row]:
    files = town_files()
    with (
        temporary_mod(files) as plain,
        temporary_mod(files | {"Growth/g.ulgrowth": GROWTH}) as paced,
        temporary_mod(files | {"Growth/g.ulgrowth": GROWTH | EXTRAS}) as full,
    ):
        (theirs, _), (ours, game), (most, _) = side_by_side(
            year(plain), year(paced, **KEYS), year(full, **KEYS, guilds=["guild"], stats={"money": 1000}), runs=3
        )
    # Sleep and meals have taken what lay idle up to its affinity.
    potentials = [each.potential for each in game.growth.all("p0")]
    sound = (
        game.knowledge.score("n0", "p0") > 75 and max(potentials) > 129 and game.growth.potential("fitness", "p0") > 119
    )
    note = f"all 12 nodes of each paced; {most / theirs:.1f}x with aptitudes, weekly lessons and malnutrition too"
    work = "a year for 10,000 paced workers who sleep and eat"
    yield Row(work, "the same, unpaced", ours, theirs, at_most=3, note=note, sound=sound)
