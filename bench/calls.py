"""Calls from Lua, against a function that is bound to lupa by hand and has no sandbox, limits or undo."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from harness import Row, side_by_side, temporary_mod
from lupa.lua54 import LuaRuntime
from town import STUDY, town_files
from tutelage import Game

NAMES = "local names, hits = {}, 0 for n = 1, 200 do names[n] = 'n' .. n - 1 end "
READING = "for turn = 1, 400000 do if Knowledge:has(names[turn % 200 + 1], 25) then hits = hits + 1 end end return hits"
LEARNING = """for turn = 1, 20000 do
  Knowledge:learn(names[turn % 200 + 1], 0.5)
  for look = 1, 10 do if Knowledge:has(names[(turn + 7 * look) % 200 + 1], 10) then hits = hits + 1 end end
end return hits"""
BINDING = """local has, learn = ...
Knowledge = { has = function(_, ...) return has(...) end, learn = function(_, ...) return learn(...) end }"""


class ByHand:
    def __init__(self) -> None:
        self.lua, self.everyone = LuaRuntime(), {"player": {f"n{n}": 0.0 for n in range(200)}}
        self.lua.execute(BINDING, self.has, self.learn)

    def has(self, node: str, score: float | None = None, person: str | None = None) -> bool:
        """Lua passes nil for an argument left out in the middle, so the defaults are filled in here."""
        return self.everyone[person or "player"][node] >= (score or 25)

    def learn(self, node: str, hours: float, person: str | None = None) -> Any:
        scores = self.everyone[person or "player"]
        was = scores[node]
        now = scores[node] = min(was + hours * 75 / STUDY, 75)
        band = int(now // 25)
        return self.lua.table(score=int(now), band=band, bandName="Basics", delta=now - was, gained=band > was // 25)


def by_hand(code: str) -> Callable[[], Any]:
    return partial(ByHand().lua.execute, code)


def rows() -> Iterator[Row]:
    with temporary_mod(town_files()) as mod:

        def compare(work: str, code: str, calls: int, goal: float) -> Row:
            def ours() -> Callable[[], Any]:
                game = Game(mod, seed=0)
                return lambda: game.eval(code)

            (we, hits), (they, their_hits) = side_by_side(ours, lambda: by_hand(code), runs=9)
            return Row(work, "hand-bound lupa", we / calls, they / calls, at_least=goal, sound=hits == their_hits)

        yield compare("`Knowledge:has` from Lua", NAMES + READING, 400_000, 4)
        yield compare("one `learn` to ten `has`", NAMES + LEARNING, 20_000, 2)
