"""The calls that scenes and handlers make most, mixed as they mix them, and the calls that give lists."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from harness import Row, side_by_side, temporary_mod
from lupa.lua54 import LuaRuntime
from town import DAYS, mesa_year, town, town_files
from tutelage import Game

TURNS = 20_000
MIXED = f"""local names, sum = {{}}, 0 for n = 1, 200 do names[n] = "n" .. n - 1 end
for turn = 1, {TURNS} do
  if Game:Get("visits", 0) < 1e9 and Game:Day() == 0 then sum = sum + Knowledge:band(names[turn % 200 + 1]) end
  if math.random(6) > 0 and Player:GetStat("money") >= 0 then sum = sum + Game:Get("visits", 0) end
  if turn % 4 == 0 then Game:Set("visits", turn) Player:ModifyStat("money", 1) end
end return sum"""
BINDING = """local get, set, day, stat, modify, band = ...
local function method(f) return function(_, ...) return f(...) end end
Game, Knowledge = { Get = method(get), Set = method(set), Day = method(day) }, { band = method(band) }
Player = { GetStat = method(stat), ModifyStat = method(modify) }"""
HANDLER = """local skilled = {}
function skilled_shifts() local sum = 0 for n = 0, 19 do sum = sum + skilled["j" .. n] end return sum end
Events:on("bench", "shiftWorked", function(job, _, who)
  if Knowledge:score("n0", who) >= 0 then skilled[job] = (skilled[job] or 0) + 1 end
end)"""
ACTIONS = "local all = {} for n = 1, 50 do all[n] = { ID = 'a' .. n } end return all"


def by_hand() -> Callable[[], Any]:
    lua, saved, stats = LuaRuntime(unpack_returned_tuples=True), {}, {"money": 0}
    scores = {"player": {f"n{n}": 0.0 for n in range(200)}}

    def modify(id: str, by: float) -> None:
        stats[id] += by

    def band(node: str, person: str | None = None) -> tuple[int, str]:
        return int(scores[person or "player"][node] // 25), "Untrained"

    def get(key: str, default: Any = None) -> Any:
        return saved.get(key, default)

    def put(key: str, value: Any) -> None:
        saved[key] = value

    lua.execute(BINDING, get, put, lambda: 0, lambda id: stats[id], modify, band)
    return partial(lua.execute, MIXED)


def rows() -> Iterator[Row]:
    with temporary_mod(town_files() | {"Actions/all.lua": ACTIONS}) as mod:
        (ours, total), (theirs, their_total) = side_by_side(
            lambda: partial(Game(mod, seed=0).eval, MIXED), by_hand, runs=9
        )
        work = "variables, bands, stats, the day and dice"
        yield Row(work, "hand-bound lupa", ours / TURNS, theirs / TURNS, at_least=2, sound=total == their_total)
        game = town(mod, 1000)
    for call, twin in (
        ("Knowledge:tree()", game.knowledge.tree),
        ("People:all()", game.people.all),
        ("Actions:list()", game.actions.list),
    ):
        in_lua = partial(game.eval, f"local count for _ = 1, 50 do count = #{call} end return count")
        (ours, count), (theirs, counts) = side_by_side(
            lambda in_lua=in_lua: in_lua, lambda twin=twin: lambda: [len(twin()) for _ in range(50)], runs=9
        )
        yield Row(f"`{call}` from Lua", "from Python", ours / 50, theirs / 50, at_most=2, sound=count == counts[0])

    counting = {"Scripts/count.lua": HANDLER, "Scenes/sum.lua": "print(skilled_shifts())"}
    with temporary_mod(town_files() | counting) as mod:

        def year() -> Callable[[], int]:
            game = town(mod, 2000)
            return lambda: game.wait(24 * DAYS) and int(game.run("sum").output[0].text)

        (ours, shifts), (theirs, _) = side_by_side(year, lambda: mesa_year(2000), runs=3)
    work = "a year for 2,000 workers, with a Lua handler on each shift"
    yield Row(work, "Mesa's plain year", ours, theirs, at_least=2, sound=shifts == 2000 * DAYS * 5 // 7)
