"""`python bench/wide.py` times every other kind of call, in a small game and in one ten times its size."""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from harness import duration, side_by_side, temporary_mod
from town import town, town_files
from tutelage import Game

SIZES = (1, 10)  # of 1,000 people, 100 nodes, 50 actions and 20 mods
SET_UP = """local ann, bag = People:get("p1"), { name = "bag", items = { 1, 2, 3, 4, 5 }, heavy = true }
  Game:Set("n", 1) Game:Set("bag", bag)"""
ACTION = """{{ ID = "a{n}", CONDITIONS = {{ {{ TYPE = "STAT", STAT = "energy", MIN = 1 }},
  {{ TYPE = "KNOWLEDGE", KNOWLEDGE = "n1", SCORE = {score} }} }}, EFFECTS = {{ {{ KNOWLEDGE = "n2" }} }} }}"""

# What is timed: the Lua, the same from Python, and how many times.
CALLS: list[tuple[str, Callable[[Game], Any] | None, int]] = [
    ('Player:GetStat("money")', lambda g: g.player.get_stat("money"), 20_000),
    ('Player:ModifyStat("money", 1)', lambda g: g.player.modify_stat("money", 1), 5000),
    ('Knowledge:score("n70", ann)', lambda g: g.knowledge.score("n70", "p1"), 20_000),
    ('Knowledge:band("n70", ann)', lambda g: g.knowledge.band("n70", "p1"), 5000),
    ('Knowledge:why("n1", 60)', lambda g: g.knowledge.why("n1", 60), 5000),
    ('Knowledge:check{ "n1", "n2:60" }', lambda g: g.knowledge.check(["n1", "n2:60"]), 2000),
    ('Knowledge:learn("n1", 0.001)', lambda g: g.knowledge.learn("n1", 0.001), 5000),
    ('Knowledge:get("n1")', lambda g: g.knowledge.get("n1"), 2000),
    ("Knowledge:tree()", lambda g: g.knowledge.tree(), 10),
    ("Jobs:current(ann)", lambda g: g.jobs.current("p1"), 5000),
    ("Actions:list()", lambda g: g.actions.list(), 10),
    ('Actions:run("a0")', lambda g: g.do("a0"), 200),
    ('Game:Get("n")', lambda g: g.stage.get("n"), 5000),
    ('Game:Set("n", 2)', lambda g: g.stage.set("n", 2), 5000),
    ('Game:Get("bag")', None, 2000),
    ('Game:Set("bag", bag)', None, 2000),
    ("Game:Day()", lambda g: g.stage.day(), 5000),
    ("math.random(6)", None, 5000),
    ('Events:emit("ping", 1)', lambda g: g.events.emit("ping", 1), 2000),
    ("People:all()", lambda g: g.people.all(), 5),
    (
        'People:create{ name = "New", knowledge = { n1 = 9 } }',
        lambda g: g.people.create({"name": "New", "knowledge": {"n1": 9}}),
        500,
    ),
    ("Game:Wait(1 / 60)", lambda g: g.wait(1 / 60), 200),
    ("Game:Wait(24)", lambda g: g.wait(24), 14),
]

COMMANDS = (
    *("run -e 'print(1)'", "do a0", "wait 24", "plan n1:60", "show n1"),
    *("show tree", "show tree --json", "show actions", "show jobs", "show people", "show people --json"),
)


def timed(call: Callable[[], Any], times: int = 1) -> str:
    return duration(side_by_side(lambda: call, runs=3)[0][0] / times)


def files_of(size: int) -> dict[str, Any]:
    actions = ",".join(ACTION.format(n=n, score=n % 2 * 90) for n in range(50 * size))
    return town_files(100 * size) | {"Actions/all.lua": f"return {{ {actions} }}"}


def calls(size: int) -> Iterator[tuple[str, str, str]]:
    with temporary_mod(files_of(size) | {"Scripts/ping.lua": 'Events:on("bench", "ping", function() end)'}) as mod:
        game = town(mod, 1000 * size, 100 * size)
    game.eval(SET_UP)
    for lua, python, times in CALLS:
        code = f"{SET_UP} for _ = 1, {times} do local _ = {lua} end"
        in_lua = timed(lambda code=code: game.eval(code), times)
        loop = python and (lambda python=python, times=times: [python(game) and None for _ in range(times)])
        yield f"`{lua}`", in_lua, timed(loop, times) if loop else ""
    listening = (
        'Events:on("bench", "shiftWorked", function(_, _, who) Knowledge:score("n1", who) end) Game:Wait(24 * 7)'
    )
    yield "a handler for each worker's shift, per call", timed(lambda: game.eval(listening), 5000 * size), ""
    yield "`eval` of one line", "", timed(lambda: [game.eval("return 1") for _ in range(200)], 200)
    yield "a day's wait, and undoing it", "", timed(lambda: game.wait(24) and game.undo())
    with tempfile.TemporaryDirectory() as folder:
        for n in range(20 * size):
            for path, text in {
                "Knowledge/a.ulknowledge": f'{{"nodes": [{{"id": "m{n}", "field": "food"}}]}}',
                "Actions/a.lua": f'return {{ ID = "m{n}", EFFECTS = {{ {{ KNOWLEDGE = "m{n}" }} }} }}',
                "Scripts/a.lua": 'Events:on("m", "dayStarted", function() end)',
                "Scenes/a.lua": 'Game:Narrate("A line.")\n' * 50,
            }.items():
                file = Path(folder, f"m{n}", path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)
        yield "starting with all the mods", "", timed(lambda: Game(folder))


def commands(size: int) -> Iterator[tuple[str, str]]:
    with temporary_mod(files_of(size)) as mod:
        save = mod.parent / "town.json"
        town(mod, 1000 * size, 100 * size).save(save)
        for command in COMMANDS:
            words = [*shlex.split(command), "--mods", mod, "--save" if command.startswith(("do", "wait")) else "--load"]
            run = partial(
                subprocess.run, [sys.executable, "-m", "tutelage", *words, save], capture_output=True, check=True
            )
            yield f"`tutelage {command}`", timed(run)


if __name__ == "__main__":
    print("| Call | Lua, small | Lua, large | Python, small | Python, large |\n|---|---|---|---|---|")
    for small, large in zip(*map(calls, SIZES), strict=True):
        print(f"| {small[0]} | {small[1]} | {large[1]} | {small[2]} | {large[2]} |", flush=True)
    print("\n| Command, on a saved game | Small | Large |\n|---|---|---|")
    for first, second in zip(*map(commands, SIZES), strict=True):
        print(f"| {first[0]} | {first[1]} | {second[1]} |", flush=True)
