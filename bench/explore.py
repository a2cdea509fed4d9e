"""Exploring a scene with 4,096 endings, against plainly playing to each of them."""

from collections.abc import Callable, Iterator
from itertools import product

from harness import Row, side_by_side, temporary_mod
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.tools.explore.explorer import Report, explore

DEPTH = 12
# Every ending differs, so no two paths can be merged.
STEP = 'Game:Say(Actor, "Calm", "Fork {0}")\nending = ending * 2 + Game:Choose {{ "Left", "Right" }}\n'
IN_LOCALS = "local ending = 0\n" + "".join(map(STEP.format, range(DEPTH))) + 'Game:Narrate("Ending " .. ending)\n'
SCENES = {
    "kept in a local": IN_LOCALS,
    "with a dead line": IN_LOCALS + 'if ending < 0 then\n  Game:Narrate("Never")\nend\n',
    "kept in a stat": "".join(
        f'if Game:Choose {{ "Left", "Right" }} == 2 then Player:ModifyStat("money", {2**n}) end\n' for n in range(DEPTH)
    ),
}


def row(name: str, scene: str) -> Row:
    with temporary_mod({"Scenes/forks.lua": scene}) as mod:

        def exploring() -> Callable[[], Report]:
            return lambda: explore(Setup(mods=[mod]), seconds=60)

        def playing() -> Callable[[], int]:
            def play() -> int:
                game, choices = Game(mod, seed=0), 0
                for path in product((1, 2), repeat=DEPTH):
                    game.run("forks")
                    for n in path:
                        choices += game.choose(n).ok
                return choices

            return play

        (ours, report), (theirs, choices) = side_by_side(exploring, playing, runs=3)
    sound = report.exhausted == 1 and report.choices == choices == DEPTH * 2**DEPTH
    work = f"explore 4,096 endings, {name}"
    return Row(work, "plain play", ours, theirs, at_most=3, note=f"{report.choices:,} choices", sound=sound)


def rows() -> Iterator[Row]:
    return (row(name, scene) for name, scene in SCENES.items())
