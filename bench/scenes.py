"""A turn of three lines and a choice: against ink, and in a world of 100,000 people."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator

from harness import Row, side_by_side, temporary_mod
from town import town, town_files
from tutelage import Game

TURNS = 2000
LUA = f"""for turn = 1, {TURNS} do
  Game:Say(Actor, "Calm", "The first line.")
  Game:Say(Actor, "Calm", "The line of turn " .. turn .. ".")
  Game:Say(Actor, "Calm", "The third line.")
  Game:Choose{{ "Left", "Right" }}
end"""
INK = f"""VAR turn = 0
-> again
== again
~ turn++
The first line.
The line of turn {{turn}}.
The third line.
+ [Left]
+ [Right]
- {{ turn < {TURNS}: -> again }}
-> END
"""
INKJS = """
const { Compiler, Story } = require("inkjs/full");
const compiled = new Compiler(require("fs").readFileSync(0, "utf8")).Compile().ToJson();
const runs = Array.from({ length: 9 }, () => {
  const story = new Story(compiled), began = performance.now();
  do {
    while (story.canContinue) story.Continue();
  } while (story.currentChoices.length && (story.ChooseChoiceIndex(0), true));
  return (performance.now() - began) / 1000;
});
console.log(JSON.stringify([compiled, Math.min(...runs)]));
"""


def play(game: Game, scene: str = "talk") -> int:
    step = game.run(scene)
    lines = len(step.output)
    while step.choice:
        step = game.choose(1)
        lines += len(step.output)
    return lines


def bink(compiled: str) -> Callable[[], int]:
    from bink.story import Story

    story = Story(compiled)

    def play() -> int:
        lines = 0
        while True:
            while story.can_continue():
                lines += bool(story.cont())
            if len(story.get_current_choices()) == 0:
                return lines
            story.choose_choice_index(0)

    return play


def inkjs() -> tuple[str, float]:
    """The compiled story, and the seconds that inkjs takes over it."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--prefix", folder, "inkjs"], capture_output=True, check=True)
        done = subprocess.run(["node", "-e", INKJS], input=INK, cwd=folder, capture_output=True, text=True, check=True)
    compiled, seconds = json.loads(done.stdout)
    return compiled, seconds


def rows() -> Iterator[Row]:
    changing = LUA.replace(
        "  Game:Choose", '  Knowledge:learn("n1", 0.01) Player:ModifyStat("money", 1)\n  Game:Choose'
    )
    with temporary_mod(town_files() | {"Scenes/talk.lua": LUA, "Scenes/change.lua": changing}) as mod:
        small, large = town(mod, 10), town(mod, 100_000)
    compiled, in_node = inkjs()
    (ours, lines), (in_bink, their_lines) = side_by_side(lambda: lambda: play(small), lambda: bink(compiled), runs=15)
    note = f"inkjs {in_node / TURNS * 1e6:.1f} µs, bink {in_bink / TURNS * 1e6:.1f} µs"
    theirs, sound = min(in_node, in_bink) / TURNS, lines == their_lines
    yield Row("a turn of three lines and a choice", "inkjs or bink", ours / TURNS, theirs, 2, note=note, sound=sound)

    (few, _), (many, _) = side_by_side(*(lambda g=game: lambda: play(g, "change") for game in (small, large)), runs=15)
    note = "the turn also learns and changes a stat; 1.1x allows for noise"
    yield Row("a turn among 100,000 people", "itself among 10", many / TURNS, few / TURNS, at_most=1.1, note=note)
