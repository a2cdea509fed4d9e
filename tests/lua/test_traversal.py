"""`next` and `pairs` go through any table in one fixed order, and quickly."""

import pytest
from harness import lines
from tutelage import Limits

# Random changes, checked against a list of the keys that is sorted afresh. `t` is given.
CHURN = """local model, rank = {}, { number = 1, string = 2, boolean = 3 }
local function sorted()
  local keys = {}
  for place = 1, #pool do if model[place] then keys[#keys + 1] = pool[place] end end
  return keys
end
for turn = 1, 1500 do
  local place, dice = math.random(#pool), math.random(100)
  local is_filling = turn // 300 % 2 == 0
  if dice <= 60 then
    model[place] = (dice <= 50) == is_filling or nil
    if dice % 2 == 0 then t[pool[place]] = model[place] else rawset(t, pool[place], model[place]) end
  elseif dice <= 96 then
    assert(next(t) == sorted()[1], "first")
  else
    local keys, count = sorted(), 0
    for key in dice % 2 == 0 and next or pairs(t), t do
      count = count + 1
      assert(key == keys[count], "in turn")
      if math.random(9) == 1 then
        t[key] = nil
        for at = 1, #pool do model[at] = pool[at] ~= key and model[at] or nil end
        assert(next(t) == sorted()[1], "first, within a loop")
        for _ in pairs(t) do end
      end
    end
    assert(count == #keys, "all")
  end
end
assert(getmetatable(t) == class)"""
POOL = """local pool = { -1.5 } for n = 1, 30 do pool[#pool + 1] = n end
for n = 10, 49 do pool[#pool + 1] = "k" .. n end
table.move({ false, true, Player, People:create{}, People:create{} }, 1, 5, #pool + 1, pool)
"""


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "made",
    [
        "local t, class = {}",
        "local class = { __index = function() return 1 end } local t = setmetatable({}, class)",
        "local class = { __mode = 'k' } local t = setmetatable({}, class)",
        "local t, class = require('ship/store')",
    ],
)
def test_next_and_pairs_keep_their_order_whatever_is_done_to_the_table(table, made, seed):
    table.mod("ship", {"Lib/store.lua": "return {}"})
    code = f"{POOL} {made} {CHURN} Game:Choose{{ 'On' }} print(next(t) == sorted()[1])"
    table.mod("ship", {"Scenes/churn.lua": code})
    game = table.game(seed=seed)
    game.run("churn")
    assert lines(table.reopen(game).choose(1)) == ["true"]


@pytest.mark.parametrize("made", ["{}", "setmetatable({}, { __index = {} })", "require('store')"])
@pytest.mark.parametrize(
    "loop",
    [
        "while next(t) do t[next(t)] = nil end",
        "for key in pairs(t) do t[key] = nil if next(t) == nil then break end end",
        "for n = 1, 5000 do t[next(t)] = nil t['a' .. n % 97 .. n] = true end",
        "for n = 1, 5000 do assert(next(t)) t[-n] = true end",
    ],
)
def test_a_worklist_is_not_quadratic_nor_is_its_replay(table, made, loop):
    code = f"local t = {made} for n = 1, 5000 do t['k' .. n] = true end {loop} Game:Choose{{ 'On' }} print('done')"
    table.mod("ship", {"Lib/store.lua": "return {}", "Scenes/work.lua": code})
    game = table.game(limits=Limits(scene_instructions=20_000_000))
    game.run("work")
    game.choose(1), game.undo()
    assert lines(game.choose(1)) == ["done"]


def test_what_pairs_gives_keeps_no_state(table):
    table.mod("ship", {"Lib/store.lua": "return { a = 1, b = 2 }"})
    assert (
        table.transcript("""for _, t in ipairs { { a = 1, b = 2 }, require("ship/store") } do
        local step, state, first = pairs(t)
        local sum = 0
        for _ = 1, 2 do for _, value in step, state, first do sum = sum + value end end
        print(sum, step(t, "a"), step({ x = 9 }, nil))
      end""")
        == ["6 b x 9"] * 2
    )


@pytest.mark.parametrize("made", ["{}", "require('ship/store')"])
def test_keys_added_during_a_loop_of_pairs_are_passed_over(table, made):
    table.mod("ship", {"Lib/store.lua": "return {}"})
    code = f"local t = {made} t.a, t.b = 1, 2 for key in pairs(t) do t[key .. 'x'] = 0 print(key) end"
    assert table.transcript(code) == ["a", "b"]


def test_keys_that_are_tables_go_by_what_they_hold_and_keep_their_places(table):
    assert table.transcript("""local crew, names = {}, {}
      for n = 30, 1, -1 do crew[{ health = n }] = true end
      for sailor in pairs(crew) do
        names[#names + 1], sailor.health = sailor.health, 100 - sailor.health
        for _ in pairs(crew) do end
      end
      print(table.concat(names, " "))""") == [" ".join(map(str, range(1, 31)))]


def test_a_weak_table_that_has_been_gone_through_still_empties(table):
    assert table.transcript("""local cache, held = setmetatable({}, { __mode = "k" }), { {}, {} }
      cache[held[1]], cache[held[2]] = 1, 2
      for _ in pairs(cache) do end
      local _ = next(cache) == nil
      held = nil collectgarbage()
      print(next(cache))""") == ["nil"]
