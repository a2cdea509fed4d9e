"""Looping and nested scenes with state in Lua: no error, edit, undo or reload loses more than it may."""

import json
import random

import pytest
from harness import lines
from tutelage import Game, ScriptError

BANK = """local coins, minted = {}, 0
local Coin = {} Coin.__index = Coin
function Coin:describe() return self.metal .. self.serial end
return {
  coins = coins,
  mint = function(metal) minted = minted + 1
    table.insert(coins, setmetatable({ metal = metal, serial = minted }, Coin)) end,
  spend = function() return table.remove(coins, 1) end,
  minted = function() return minted end,
}"""
SCRIPT = """local bank, days = require("bank"), 0
Town = { visits = {}, prices = { 3, 4, 5 }, days = function() return days end }
Events:on("m", "dayStarted", function(day)
  days = days + 1
  if day % 3 == 0 then bank.mint("tin") end
  if Town.pet then Town.pet.age = Town.pet.age + 1 end
  Town.prices[day % 3 + 1] = math.random(9)
  Knowledge:learn("knots", 2)
end)
Events:on("m", "dayStarted", function(day) Town.visits.broken = day assert(day % 4 > 0, "a bad day") end)"""
HUB = """local bank, diary, purse, pet, dawns = require("bank"), require("diary"), nil, nil, 0
Events:on("m", "dayStarted", function() dawns = (dawns + 1) % 3 diary.write("dawn") end)
local function market()
  while true do
    local n = Game:Choose{ "Spend", { TEXT = "Haggle", ID = "haggle" }, "Back" }
    if n == 3 then return end
    if n == 1 then purse = bank.spend() else Town.prices[1] = Knowledge:score("knots") + Town.prices[2] end
    print(purse and purse:describe(), table.concat(Town.prices, " "))
  end
end
while true do
  local skilled = Knowledge:has("knots", 20)
  local n = Game:Choose{ "Work", "Market", "Adopt", "Slip", "Stroll" }
  Town.visits[n] = (Town.visits[n] or 0) + 1
  if n == 1 then bank.mint("gold") Player:ModifyStat("money", #bank.coins) Game:Wait(24) end
  if n == 2 then market() end
  if n == 3 then pet = { age = 0, toys = { "ball" } } Town.pet = pet diary.write(pet) end
  if n == 4 then bank.mint("lead") Game:Wait(24) error("slipped") end
  if n == 5 then coroutine.wrap(function() Game:Wait(30 * Game:Choose{ "Near", "Far" }) end)() end
  if pet then pet.toys[#pet.toys % 3 + 1] = math.random(100) end
  local visits = {}
  for key, count in pairs(Town.visits) do visits[#visits + 1] = key .. "=" .. count end
  print(skilled, Knowledge:score("knots"), dawns, Town.days(), bank.minted(), diary.count(), table.concat(visits, ","))
  print(pet and pet.age, pet == Town.pet, pet and table.concat(pet.toys, ","), purse and purse:describe())
end"""
DIARY = """local pages = {}
return { write = function(it) pages[#pages % 5 + 1] = it end, count = function() return #pages end }"""
FILES = {"Lib/bank.lua": BANK, "Lib/diary.lua": DIARY, "Scripts/town.lua": SCRIPT, "Scenes/hub.lua": HUB}
HARMLESS_EDITS = [
    HUB,
    "-- a comment\n\n" + HUB,
    HUB.replace('"Work"', '"Go to work"').replace("Haggle", "Bargain"),
    HUB.replace("  Town.visits[n] =", "  local _ = Game:Day()\n  Town.visits[n] ="),
]
BREAKING_EDITS = [
    "",
    "slip()\n" + HUB,
    HUB.replace('"Work", ', '"Rest", "Toil", '),
    HUB.replace('"Back"', '"Out", "Up"'),
]


def outcome(game, n):
    try:
        return lines(game.choose(n))
    except ScriptError as error:
        return error.problem.message


def world(game):
    state = json.loads(game.dumps())["state"]
    return state | {
        "lua": game.eval("return 1") and [t for t in state.get("lua", {}).get("tables", ()) if "path" in t["of"]]
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_game_that_is_undone_reloaded_and_edited_plays_on_like_one_that_never_was(table, seed):
    dice, file = random.Random(seed), table.mod("m", FILES) / "Scenes/hub.lua"
    steady, shaken = table.game(), table.game()
    assert steady.run("hub") == shaken.run("hub")
    for turn in range(90):
        n, before = dice.randint(1, len(steady.choice.options)), shaken.dumps()
        upset = dice.choice(["none"] * 4 + ["undo", "undo", "reload", "edit", "off", "break"])
        if upset == "undo":
            tries = [outcome(shaken, dice.randint(1, len(shaken.choice.options))) for _ in range(dice.randint(1, 4))]
            assert all(shaken.undo() for each in tries if isinstance(each, list)) and shaken.dumps() == before
        elif upset == "reload":
            shaken = Game.loads(before, table.mods)
            assert shaken.dumps() == before
        elif upset == "edit":
            file.write_text(dice.choice(HARMLESS_EDITS))
            shaken = shaken.reloaded()
        elif upset == "off":
            shaken = Game.loads(Game.loads(before, table.mods, "m").dumps(), table.mods)
        elif upset == "break" and turn > 20:
            text = file.read_text()
            file.write_text(dice.choice(BREAKING_EDITS))
            broken = shaken.reloaded()
            assert world(broken) == world(shaken)
            file.write_text(text)
            shaken = broken.reloaded()
        assert [told for told in shaken.warnings if told.code != "script-error"] == []
        assert outcome(shaken, n) == outcome(steady, n), (turn, upset)
        assert world(shaken) == world(steady)


MENU = """while true do
  local n = Game:Choose{ "Work", "Rest" }
  Player:ModifyStat("money", n == 1 and 10 or 0)
  Game:Wait(24)
end"""


def test_a_menu_that_comes_round_does_not_grow_the_save(table):
    table.mod("m", {"Scenes/menu.lua": MENU})
    game = table.game()
    game.run("menu")
    for _ in range(300):
        game.choose(1)
    assert len(json.loads(game.dumps())["scene"]["passages"]) < 50
    assert game.undo() and game.choose(1).ok and table.reopen(game).dumps() == game.dumps()
    table.mod("m", {"Scenes/menu.lua": MENU.replace('"Work", "Rest"', '"A", "B", "C"')})
    loaded = table.reopen(game)
    assert (loaded.player.get_stat("money"), loaded.choice.options[0].text) == (
        3000,
        "A",
    ) and "menu" in loaded.warnings[0]


@pytest.mark.parametrize(
    "scene",
    [
        "local n = 0 while true do\nGame:Choose{ 'On' }\nn = n + 1 print(n) end",
        "while true do Game:Choose{ 'On' } print(1) Game:Choose{ 'On' } print(2) Game:Choose{ 'On' } print(3) end",
        "for _ in ('x'):rep(60):gmatch('.') do\nGame:Choose{ 'On' }\nend print(1) Game:Choose{ 'On' } error('end')",
        "while true do\nGame:Choose{ 'On' }\nCount = (Count or 0) + 1 print(Count) end",
    ],
)
def test_a_scene_that_only_seems_to_come_round_keeps_its_place(table, scene):
    table.mod("m", {"Scenes/s.lua": scene})
    steady, shaken = table.game(), table.game()
    steady.run("s"), shaken.run("s")
    for turn in range(62):
        shaken = table.reopen(shaken) if turn in (40, 41, 58) else shaken
        assert outcome(shaken, 1) == outcome(steady, 1)


def test_a_long_scene_with_no_menu_is_set_aside_when_an_answer_is_gone(table):
    story = "\n".join(f"Game:Choose{{ 'On {n}' }} Game:Wait(24)" for n in range(20))
    table.mod("m", {"Scenes/s.lua": story})
    game = table.game()
    game.run("s")
    for _ in range(15):
        game.choose(1)
    table.mod("m", {"Scenes/s.lua": story.replace("'On 3'", "'Left', 'Right'")})
    loaded = table.reopen(game)
    assert (loaded.choice, loaded.stage.day()) == (None, 15) and "On 3" in loaded.warnings[0]
    assert loaded.run("s").ok and loaded.scenes_aside == []


def test_a_queued_scene_that_fails_is_owed_until_its_mod_is_edited(table):
    table.mod("m", {"Actions/a.lua": "return { EFFECTS = {{ SCENE = 's' }} }", "Scenes/s.lua": "slip()"})
    game = table.game()
    with pytest.raises(ScriptError):
        game.do("a")
    game = table.reopen(game)
    assert game.warnings == [] and game.stage.hour() == 9
    table.mod("m", {"Scenes/s.lua": "print('at last')"})
    game = table.reopen(game)
    assert lines(game.last) == ["at last"] and table.reopen(game).last.output == []


def test_the_transcript_keeps_the_latest_thousand_and_undo_brings_older_ones_back(table):
    game = table.game()
    game.run_code("for n = 1, 900 do Game:Narrate(n) end")
    game.run_code("for n = 901, 1500 do Game:Narrate(n) end")
    assert [entry.text for entry in table.reopen(game).transcript] == [str(n) for n in range(501, 1501)]
    assert game.undo() and [entry.text for entry in game.transcript] == [str(n) for n in range(1, 901)]
