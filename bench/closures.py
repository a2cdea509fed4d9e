"""Objects that are made of closures, against the same objects with a metatable."""

from collections.abc import Callable, Iterator
from functools import partial

from harness import Row, side_by_side, temporary_mod
from tutelage import Game

CLOSURES = """local function new()
  local shifts = 0
  return { work = function() shifts = shifts + 1 return shifts end }
end"""
METATABLE = """local Tally = {}
Tally.__index = Tally
function Tally:work() self.shifts = self.shifts + 1 return self.shifts end
local function new() return setmetatable({ shifts = 0 }, Tally) end"""
SCRIPT = """
local tallies = {}
Events:on("m", "shiftWorked", function(_, _, id)
  tallies[id] = tallies[id] or new()
  tallies[id]:work()
end)
function shifts_of(id) return tallies[id]:work() - 1 end"""


def fortnight(maker: str, count: int) -> Callable[[], Callable[[], str]]:
    files = {
        "Scripts/s.lua": maker + SCRIPT,
        "Jobs/j.lua": "return { ID = 'j' }",
        "Scenes/s.lua": 'print(shifts_of("p1"))',
    }

    def prepare() -> Callable[[], str]:
        with temporary_mod(files) as mod:
            game = Game(mod, seed=0)
        game.run_code(f'for n = 1, {count} do People:create{{ id = "p" .. n, job = "j" }} end')
        return partial(play, game)

    def play(game: Game) -> str:
        game.wait(24 * 14)
        with temporary_mod(files) as mod:
            return Game.loads(game.dumps(), mod).run("s").output[0].text

    return prepare


def rows() -> Iterator[Row]:
    contenders = fortnight(CLOSURES, 1000), fortnight(CLOSURES, 10_000), fortnight(METATABLE, 10_000)
    (small, _), (large, shifts), (plain, plain_shifts) = side_by_side(*contenders, runs=3)
    work = "10,000 objects of closures: made, called at each shift of a fortnight, saved and loaded"
    note = f"{large / small:.0f}x the time of 1,000"
    yield Row(
        work, "objects with a metatable", large, plain, at_most=3, note=note, sound=shifts == plain_shifts == "10"
    )
