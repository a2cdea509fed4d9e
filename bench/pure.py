"""Plain Lua, against the same code in bare lupa, which has no sandbox, limits or fixed order of keys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from harness import Row, side_by_side, temporary_mod
from lupa.lua54 import LuaRuntime
from tutelage import Game

MIXED = """local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
local sum, stock = fibonacci(25), {}
for turn = 1, 60000 do
  local ware = { id = "k" .. turn % 977, weight = turn * 7919 % 1009, price = turn % 13, rare = turn % 50 == 0 }
  for _, field in pairs(ware) do if math.type(field) then sum = sum + field end end
  table.insert(stock, ware)
  if #stock > 500 then sum = sum + #table.remove(stock).id:upper():gsub("%d", "") end
end
for turn = 1, 2000000 do sum = sum + turn % 7 end
return sum"""
RECORDS = """local sum, ware = 0, { cost = 1, weight = 2, size = 3, age = 4 }
for _ = 1, 100000 do for _, field in pairs(ware) do sum = sum + field end end return sum"""
LISTS = """local stack = {}
for turn = 1, 300000 do table.insert(stack, turn) if turn % 3 == 0 then table.remove(stack) end end
return #stack"""
ADDITION = """function string.trim(text) return text:match("^%s*(.-)%s*$") end
local size = 0 for _ = 1, 100000 do size = size + #("  ahoy "):trim() end return size"""
WORKLIST = """local waiting, done = { n1 = 1 }, 0
while next(waiting) do
  local name, n = next(waiting)
  waiting[name], done = nil, done + 1
  if n < 10000 then waiting["n" .. 2 * n], waiting["n" .. 2 * n + 1] = 2 * n, 2 * n + 1 end
end return done"""
LINES = """local text, size = ("name = a value of some length\\n"):rep(20000), 0
for line in text:gmatch("[^\\n]+") do size = size + #line:match("^%w+%s*=%s*(.*)") end return size"""

LOADS = [
    ("plain Lua with `pairs`, `table` and `string`", MIXED, 2.5),
    ("`pairs` on a record of four keys", RECORDS, 8),
    ("`table.insert` and `table.remove`", LISTS, 4),
    ("a mod's own `string.trim`", ADDITION, 6),
    ("a worklist of 20,000 keys, taken with `next`", WORKLIST, 25),
    ("patterns over 600 kB of lines", LINES, 2.5),
]


def rows() -> Iterator[Row]:
    with temporary_mod({"mod.json": {}}) as mod:

        def ours(code: str) -> Callable[[], Any]:
            return partial(Game(mod, seed=0).eval, code)

        def bare(code: str) -> Callable[[], Any]:
            return partial(LuaRuntime().execute, code)

        for work, code, goal in LOADS:
            (we, result), (they, their_result) = side_by_side(partial(ours, code), partial(bare, code))
            yield Row(work, "bare lupa", we, they, at_most=goal, sound=result == their_result)
