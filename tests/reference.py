"""The game behind the reference saves. `python tests/reference.py` writes the one for a new format."""

from pathlib import Path

from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.saving.document import FORMAT

SAVES = Path(__file__).resolve().parent.parent / "saves"
MODS = Path(__file__).resolve().parent / "saving" / "mods"

# Each changes another part of a save.
DEEDS = [
    "Knowledge:grant('knots', 30) Knowledge:learn('charts', 4.5)",
    "Qualifications:grant('harbour/ticket')",
    "Jobs:hire('sailor') Jobs:work()",
    "Actions:run('haul')",
    "Game:Set('log', { 1.0, 'né', '\\xff', [10] = Player, inner = { done = false } })",
    "Events:every(50, 'bell', { Player })",
    "People:create{ name = 'Child', age = 8, parents = { 'pilot' } }",
    "World:open('chest') World:take('lamp') World:examine('lamp')",
    "World:suppose('smuggling') World:establish('wreck') World:addToScope('sky', 'quay')",
    "World:move(World:create{ name = 'shell' }, 'chest')",
    "Growth:influence('coastal') Growth:train('charts') Growth:exercise('grip', 3)",
    "Growth:join('riggers') Growth:lesson('riggers', 'charts') Growth:read('almanac')",
    "Growth:eat{ 'herring', 'biscuit' } Actions:run('nap')",
]


def setup(*disable):
    return Setup(mods=[MODS], disable=disable, api={"Gauge": {"Depth": lambda: 9}})


def play():
    """A game with a mod off, a scene that waits and another that is queued."""
    game = Game.open(setup(), seed=1)
    game.run("race")
    game.choose(1)
    game = Game.open(setup("regatta"), data=game.dumps())
    game.wait(24.005)
    for deed in DEEDS:
        game.run_code(deed)
    game.run_code("Game:Start('tide', 'pilot') Game:Start('tide')")
    game.choose("sail")
    return game


if __name__ == "__main__":
    with (SAVES / f"format-{FORMAT}.json").open("xb") as file:
        file.write(play().dumps())
