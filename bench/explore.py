"""Exploring a scene with 4,096 endings, against plainly playing to each; and a long story, against random play."""

import runpy
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from time import perf_counter

from harness import Row, side_by_side, temporary_mod
from tutelage import Game, Limits
from tutelage.game.engine import Setup
from tutelage.tools.explore.explorer import Report, explore
from tutelage.tools.findings import has_errors

DEPTH, RANDOM_SECONDS = 12, 120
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
    sound = report.exhausted == 1 and report.choices >= choices == DEPTH * 2**DEPTH
    work = f"explore 4,096 endings, {name}"
    return Row(work, "plain play", ours, theirs, at_most=3, note=f"{report.choices:,} choices", sound=sound)


def long_story() -> Row:
    """How soon `explore` has reached as many options as random play does in its time."""
    files = runpy.run_path(str(Path(__file__).parent.parent / "tests/long_stories.py"))["branching"](seed=7, size=85)
    passages = {n for n, line in enumerate(files["Scenes/story.lua"].split("\n"), 1) if "Game:Narrate" in line}
    with temporary_mod(files) as mod:
        game, dice, heard, began = Game(mod, seed=0, limits=Limits(undo_steps=10**6)), Random(0), set(), perf_counter()
        while (theirs := perf_counter() - began) < RANDOM_SECONDS:
            game.run("story")
            while game.choice:
                heard.update(map(str, game.choose(dice.choice(game.choice.options).n).output))
            while game.undo():
                pass
        for seconds in (0.25, 0.5, 1, 2, 4, 8, 16):
            began, report = perf_counter(), explore(Setup(mods=[mod]), "story", seconds=seconds)
            ours, reached = perf_counter() - began, len(passages.intersection(*report.hits.values()))
            if reached >= len(heard):
                break
    sound = reached >= len(heard) and not has_errors(report.findings)
    note = f"{reached} and {len(heard)} of {len(passages)} options"
    return Row(
        "explore a long story, to as many options", "random play", ours, theirs, at_least=12, note=note, sound=sound
    )


def rows() -> Iterator[Row]:
    yield from (row(name, scene) for name, scene in SCENES.items())
    yield long_story()
