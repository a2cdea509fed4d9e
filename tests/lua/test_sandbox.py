"""What a mod can reach, and whose globals are whose."""

import pytest
from harness import lines
from tutelage import ModError, ScriptError

WITHHELD = "io debug package python dofile loadfile os.execute os.exit os.getenv os.remove os.rename os.setlocale"


@pytest.mark.parametrize("name", [*WITHHELD.split(), "os.tmpname", "string.dump", '("").dump', "internal"])
def test_what_is_withheld_is_nil(table, name):
    assert table.game().eval(f"return {name} == nil, load([[return {name}]])() == nil") == (True, True)


def test_everything_within_reach_is_lua(table):
    table.mod("ship", {"Scripts/a.lua": "kept = {}"})
    found = table.game(api={"Host": {"Call": lambda: None}}).eval("""
      local seen, kinds = {}, {}
      local function walk(value)
        kinds[type(value)] = true
        if type(value) ~= "table" or seen[value] then return end
        seen[value] = true
        walk(getmetatable(value))
        for key, item in pairs(value) do walk(key) walk(item) end
      end
      walk { _G, string, table, math, os, coroutine, utf8, People:all(), Knowledge:tree(),
             { pcall(Knowledge.learn, Knowledge) }, { pcall(Player.SetStat, Player, 1, {}) }, { pcall(require, "x") } }
      return kinds""")
    assert {"function", "table", "string"} <= found.keys() and "userdata" not in found


def test_load_takes_text_only_and_runs_among_the_scenes_globals(table):
    assert table.transcript("""mine = 4
      print(load("return mine")(), load("return mine", "x", "t", { mine = 5 })())
      print((load("\\27LuaT", "x", "b")), (load("return +")))
      local parts = { "return ", "6" }
      print(load(function() return table.remove(parts, 1) end)())""") == ["4 5", "nil nil", "6"]


def test_a_finaliser_never_runs_but_weak_tables_work(table):
    assert table.transcript("""
      local weak = setmetatable({}, { __mode = "v" })
      weak[1] = setmetatable({}, { __gc = function() print("finalised") end })
      collectgarbage() collectgarbage()
      print(weak[1], getmetatable(""))""") == ["nil false"]


@pytest.mark.parametrize(
    "write",
    [
        "Knowledge.score = print",
        "Game.Extra = 1",
        "rawset(Knowledge, 'score', print)",
        "setmetatable(Events, {})",
        "Player.id = 'cook'",
        "rawset(Player, 'name', 'X')",
        "string.upper = string.lower",
        "rawset(math, 'floor', print)",
        "table.sort = nil",
    ],
)
def test_the_shared_api_is_read_only(table, write):
    with pytest.raises(ScriptError, match=r"code:1: .*(read-only|protected)"):
        table.game().run_code(write)


def test_each_run_of_a_scene_has_its_own_globals_over_its_mods(table):
    table.mod("ship", {"Scripts/a.lua": "bell = 8", "Scenes/ring.lua": "print(bell, rung) bell, rung = 1, true"})
    table.mod("port", {"Scenes/listen.lua": "print(bell, rung)"})
    game = table.game()
    assert [lines(game.run(scene)) for scene in ("ring", "ring", "listen")] == [["8 nil"], ["8 nil"], ["nil nil"]]


@pytest.mark.parametrize("write", ["count = 1", "fresh = 1", "_G.count = 1", "rawset(_G, 'count', 1)"])
def test_a_mods_globals_are_read_only_once_its_scripts_have_run(table, write):
    table.mod("ship", {"Scripts/a.lua": f'count = 0\nEvents:on("ship", "tick", function() {write} end)'})
    game = table.game()
    game.events.emit("tick")
    [failure] = game.warnings
    assert failure.startswith("ship/Scripts/a.lua:2: ") and "Game:Set" in failure


@pytest.mark.parametrize("call", ["Game:Get('x')", "Player:SetStat('nerve', 1)", "math.random()", "Game:Day()"])
def test_scripts_cannot_read_or_change_a_game(table, call):
    table.mod("ship", {"Scripts/a.lua": f"\n{call}"})
    with pytest.raises(ModError, match=r"ship/Scripts/a.lua:2: .*no game yet"):
        table.game()


def test_scripts_run_in_order_at_every_start_and_load(table):
    table.mod("ship", {"Scripts/b.lua": "print(first, 'b')", "Scripts/a.lua": "first = 'a'"})
    game = table.game()
    assert lines(game.last) == lines(table.reopen(game).last) == ["a b"]


def test_require_finds_subfolders_and_other_mods_and_loads_once_a_scene(table):
    table.mod("port", {"Lib/tide/high.lua": "return require('depth') + 1", "Lib/depth.lua": "return 4"})
    table.mod(
        "ship",
        {
            "Lib/log/book.lua": "print('loaded') return { pages = 0 }",
            "Scenes/a.lua": """local book = require("log.book") book.pages = book.pages + 1
              print(require("log/book").pages, require("port/tide.high"), require("port/tide/high"))""",
        },
    )
    game = table.game()
    assert lines(game.run("a")) == lines(game.run("a")) == ["loaded", "1 5 5"]


@pytest.mark.parametrize(
    "name, cause", [("../Jobs/sailor", "no enabled mod"), ("os", "no enabled mod"), ("ship/loop", "itself")]
)
def test_require_reaches_nothing_else(table, name, cause):
    table.mod("ship", {"Lib/loop.lua": "return require('loop')"})
    with pytest.raises(ScriptError, match=cause):
        table.game().run_code(f"require('{name}')")


def test_the_clock_of_os_is_game_time(table):
    assert table.transcript("""local began, used = os.time(), os.clock()
      Game:Wait(25.5)
      print(os.time() - began, os.clock() - used, os.date("%a %H:%M"), os.date("*t").hour)
      print(os.time(os.date("*t")) == os.time())""") == ["91800 91800.0 Tue 09:30 9", "true"]


def test_games_in_one_process_share_nothing(table):
    first, second = table.game(), table.game()
    first.eval("Game:Set('k', 1) Player:SetStat('nerve', 9) string.mine = 1 math.random() Game:Wait(50)")
    assert second.dumps() == table.game().dumps()
    assert second.eval("return string.mine") is None
