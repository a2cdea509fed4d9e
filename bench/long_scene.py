"""Undoing and loading, deep in a scene whose every choice lets a day pass for a town."""

from collections.abc import Callable, Iterator
from functools import partial

from harness import Row, side_by_side, temporary_mod
from town import town, town_files
from tutelage import Game

CHOICES, PEOPLE = 500, 1000
DAILY = """Events:on("bench", "dayStarted", function()
  for _, person in ipairs(People:all()) do person:ModifyStat("money", 1) end
end)"""
BODY = """
  if Game:Choose{ "Work", "Rest" } == 1 then Player:ModifyStat("money", 10) end
  Game:Narrate("Day " .. Game:Day())
  Game:Wait(24)
end"""
SCENES = {"a menu": "while true do" + BODY, "a scene that never repeats": "for turn = 1, 10000 do" + BODY}


def compare(name: str, scene: str) -> Iterator[Row]:
    with temporary_mod(town_files() | {"Scripts/daily.lua": DAILY, "Scenes/long.lua": scene}) as mod:
        game = town(mod, PEOPLE)
        game.run("long")
        for _ in range(CHOICES):
            game.choose(1)

        def choice() -> Callable[[], object]:
            return partial(game.choose, 1)

        def undo() -> Callable[[], object]:
            return lambda: (game.undo(), game.choose(1))

        (undoing, _), (choosing, _) = side_by_side(undo, choice, runs=9)
        note = "with the next choice, which rebuilds the scene"
        yield Row(f"undo after {CHOICES} choices in {name}", "one choice", undoing, choosing, at_most=10, note=note)
        inside = game.dumps()
        game.leave()
        loads = (lambda data=data: partial(Game.loads, data, mod) for data in (inside, game.dumps()))
        (in_scene, _), (outside, _) = side_by_side(*loads, runs=9)
        yield Row("loading that game", "the same outside a scene", in_scene, outside, at_most=5)


def rows() -> Iterator[Row]:
    for name, scene in SCENES.items():
        yield from compare(name, scene)
