"""Runaway code is stopped at its line, its changes are undone, and the game goes on."""

import time

import pytest
from harness import lines
from tutelage import LimitError, Limits, ModError

MIB = 1 << 20
SMALL = Limits(
    scene_instructions=2_000_000,
    handler_instructions=200_000,
    memory=8 * MIB,
    lines=200,
    timers=50,
    variables=50_000,
    people=30,
    years=1,
)
HUGE_LIST = "setmetatable({}, { __len = function() return math.maxinteger - 1 end, __index = rawlen })"
RUNAWAYS = {
    "loop": ("while true do end", "instructions"),
    "coroutines": ("while true do coroutine.wrap(function() for _ = 1, 40 do end end)() end", "instructions"),
    "recursion": ("local function f() return 1 + f() end while true do pcall(f) end", "memory|instructions"),
    "recursion through C": ("local function f() ('x'):gsub('.', f) end while true do pcall(f) end", "instructions"),
    "many strings": ("local t = {} while true do t[#t + 1] = ('x'):rep(1e5) .. #t end", "memory"),
    "one string": ("local s = ('x'):rep(1e12)", "memory"),
    "results": ("local t = {} Game:Set('k', { ('x'):rep(4e4) }) for i = 1, 1e9 do t[i] = Game:Get('k') end", "memory"),
    "output": ("while true do Game:Narrate('x') end", "output"),
    "timers": ("while true do Events:after(1, 'bell') end", "'bell'.*timers"),
    "variables": ("for i = 1, 1e9 do Game:Set('k' .. i, ('x'):rep(1e4)) end", "variables"),
    "shared tables": ("local t = {} for _ = 1, 30 do t = { t, t } end Game:Set('k', t)", "larger|instructions"),
    "people": ("while true do People:create{} end", "people"),
    "insert": (f"table.insert({HUGE_LIST}, 1, 0)", "list"),
    "remove": (f"table.remove({HUGE_LIST}, 1)", "list"),
    "concat": (f"table.concat({HUGE_LIST})", "list"),
    "sort": (f"table.sort({HUGE_LIST})", "list"),
    "move": ("table.move({}, 1, math.maxinteger - 1, 2)", "list"),
}
HIDEOUTS = {
    "bare": "run()",
    "pcall": "while true do pcall(run) end",
    "xpcall": "while true do xpcall(run, function() while true do end end) end",
    "resume": "while true do coroutine.resume(coroutine.create(run)) end",
    "wrap": "while true do pcall(coroutine.wrap(function() pcall(run) end)) end",
    "__close": "pcall(function() local _ <close> = setmetatable({}, { __close = run }) error('x') end)",
    "close": """local c = coroutine.create(function() local _ <close> = setmetatable({}, { __close = run }) \
coroutine.yield() end) coroutine.resume(c) coroutine.close(c)""",
    "reader": "while true do load(run) end",
    "message handler": "xpcall(error, run)",
    "sort": "pcall(table.sort, { 1, 2 }, run)",
}


def runaway(kind, hideout):
    return f"Player:SetStat('nerve', 9)\nlocal function run() {RUNAWAYS[kind][0]} end\n{HIDEOUTS[hideout]}"


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_scene_is_stopped_wherever_it_hides(table, kind):
    table.mod("ship", {f"Scenes/{hideout}.lua": runaway(kind, hideout) for hideout in HIDEOUTS})
    game = table.game(limits=SMALL)
    before = game.dumps()
    for hideout in HIDEOUTS:
        with pytest.raises(LimitError, match=rf"^ship/Scenes/{hideout}.lua:[23]: .*({RUNAWAYS[kind][1]})"):
            game.run(hideout)
        assert game.dumps() == before
    assert game.eval("return Player:GetStat('nerve'), #('x'):rep(1e6)") == (0, 1_000_000)


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_handler_is_stopped_and_the_others_and_the_scene_go_on(table, kind):
    table.mod("ship", {"Scripts/a.lua": f"Events:on('ship', 'go', function() {runaway(kind, 'pcall')} end)"})
    table.mod("tug", {"Scripts/a.lua": "Events:on('tug', 'go', function() print(#('x'):rep(1e5)) end)"})
    game = table.game(limits=SMALL)
    assert table.transcript("Events:emit('go') print(Player:GetStat('nerve'))", game)[-2:] == ["100000", "0"]
    [failure] = game.warnings
    assert failure.startswith(("ship/Scripts/a.lua:2: Stopped", "ship/Scripts/a.lua:3: Stopped"))


def test_nothing_is_closed_after_a_stop(table):
    game = table.game(limits=SMALL)
    with pytest.raises(LimitError):
        game.run_code("""pcall(function()
          local _ <close> = setmetatable({}, { __close = function() print("closed") end })
          while true do end end)""")
    assert game.last.output == []


@pytest.mark.parametrize("part", ["Scripts", "Actions", "Jobs"])
def test_a_file_that_never_finishes_loading_is_an_error(table, part):
    table.mod("ship", {f"{part}/a.lua": "\nwhile true do end"})
    with pytest.raises(ModError, match=f"ship/{part}/a.lua:2: Stopped"):
        table.game(limits=SMALL)


@pytest.mark.parametrize("clause", ["EFFECTS = {{ RUN = spin }}", "CONDITIONS = {{ TYPE = 'LUA', TEST = spin }}"])
def test_run_and_test_have_a_handlers_budget(table, clause):
    table.mod("ship", {"Actions/haul.lua": f"local function spin() for _ = 1, 5e5 do end end\nreturn {{ {clause} }}"})
    game = table.game(limits=SMALL)
    before = game.dumps()
    with pytest.raises(LimitError, match=r"haul.lua:1: .*200000 instructions"):
        game.run_code("pcall(Actions.run, Actions, 'haul')")
    assert game.dumps() == before


def test_each_choice_renews_the_budgets(table):
    game = table.game(limits=SMALL)
    game.run_code("for _ = 1, 3 do for i = 1, 1.5e6 do end for i = 1, 150 do print(i) end Game:Choose{ 'On' } end")
    assert [len(game.choose(1).output) for _ in range(3)] == [150, 150, 0]


def test_a_negative_length_buys_no_instructions(table):
    with pytest.raises(LimitError, match="instructions"):
        table.game(limits=SMALL).run_code(
            "table.sort(setmetatable({}, { __len = function() return -1 << 62 end })) for _ = 1, 1e7 do end"
        )


def test_slow_calls_are_stopped_by_the_time_limit(table):
    with pytest.raises(LimitError, match=r"code:1: .*time limit of 0.1 seconds"):
        table.game(limits=Limits(seconds=0.1)).run_code("while true do pcall(Knowledge.tree, Knowledge) end")


def test_calls_on_huge_strings_are_stopped_before_instructions_are_next_counted(table):
    table.mod("ship", {"Scripts/a.lua": "calls = { 0 }", "Scenes/count.lua": "print(calls[1])"})
    table.mod("ship", {"Scenes/a.lua": "local s, c = ('x'):rep(5e7), calls for i = 1, 1e9 do c[1] = i s:upper() end"})
    game = table.game(limits=Limits(seconds=0.1))
    with pytest.raises(LimitError, match=r"a.lua:1: .*time limit"):
        game.run("a")
    assert int(*lines(game.run("count"))) < 200


def test_waits_and_the_host_are_not_on_a_scenes_time(table):
    game = table.game(limits=Limits(seconds=0.3), api={"Host": {"Rest": lambda: time.sleep(0.35)}})
    game.events.on("host", "dayStarted", lambda day: time.sleep(0.35))
    game.run_code("Game:Wait(24) Host:Rest() for _ = 1, 5e5 do end Game:Choose{ 'On' } for _ = 1, 5e5 do end print(1)")
    time.sleep(0.35)
    assert lines(game.choose(1)) == ["1"]


def test_game_time_in_one_command_is_limited(table):
    game = table.game(limits=SMALL)
    for command in (lambda: game.wait(24 * 400), lambda: game.run_code("while true do pcall(Game.Wait, Game, 99) end")):
        with pytest.raises(LimitError, match="1 years"):
            command()
    assert game.stage.day() == 0
    assert game.wait(24 * 300).ok and game.wait(24 * 300).ok


HOARDER = """local hoard = {}
function hoard_all(size) while true do hoard[#hoard + 1] = ("x"):rep(size) .. #hoard end end
Events:on("ship", "dayStarted", function() hoard_all(1e4) end)
Events:on("ship", "dayStarted", function() Player:ModifyStat("nerve", #("x"):rep(1e5) // 1e5) end)"""


def test_memory_that_scripts_hoard_is_freed_and_costs_other_handlers_nothing(table):
    run = "return { EFFECTS = {{ RUN = function() print('hauled') end }} }"
    table.mod("ship", {"Scripts/a.lua": HOARDER, "Scenes/hoard.lua": "hoard_all(1e4)", "Actions/haul.lua": run})
    game = table.game(limits=SMALL)
    game.wait(24 * 20)
    assert game.player.get_stat("nerve") == 20
    assert "a.lua:2" in game.warnings[0] and "memory" in game.warnings[0]
    with pytest.raises(LimitError, match="memory"):
        game.run("hoard")
    assert game.eval("return #('x'):rep(3e6)") == 3_000_000
    assert lines(game.do("haul")) == ["hauled"]


def test_a_waiting_scene_outlives_a_handler_that_hoards(table):
    table.mod("ship", {"Scripts/a.lua": HOARDER, "Scenes/a.lua": "Game:Wait(24) Game:Choose{ 'On' } print('on')"})
    game = table.game(limits=SMALL)
    game.run("a")
    assert lines(game.choose(1)) == ["on"]
    assert game.undo() and lines(game.choose(1)) == ["on"]


@pytest.mark.parametrize("call", ["Knowledge:tree()", "People:all()", "Game:Get('k')", "Events:emit('e', {{}}, 'x')"])
def test_running_out_of_memory_as_data_arrives_does_not_abort(table, call):
    table.mod("ship", {"Scripts/a.lua": "local all = {} Events:on('s', 'e', function(...) all[#all + 1] = {...} end)"})
    game = table.game(limits=Limits(memory=MIB))
    with pytest.raises(LimitError, match="memory"):
        game.run_code(f"""Game:Set('k', {{ ('x'):rep(5000), {{ 1 }} }})
          local t = {{}} while true do t[#t + 1] = {{ ('y'):rep(900) .. #t, {call} }} end""")
    assert game.eval("return 1") == 1


def test_options_cannot_multiply_a_long_text(table):
    with pytest.raises(LimitError, match="larger than the limit"):
        table.game(limits=SMALL).run_code("local s = ('x'):rep(4e4) Game:Choose{ s, s, s, s }")


def test_scenes_that_start_each_other_for_ever_are_undone(table):
    table.mod("ship", {"Scenes/again.lua": "Player:ModifyStat('nerve', 1) Game:Start('again')"})
    game = table.game(limits=Limits(scenes=20))
    before = game.dumps()
    with pytest.raises(LimitError, match=r"again.lua.*20 scenes"):
        game.run("again")
    assert game.dumps() == before


@pytest.mark.parametrize("call", ["return 1 + f()", "('x'):gsub('.', f)"])
def test_an_overflow_that_nothing_catches_is_explained(table, call):
    with pytest.raises(LimitError, match=r"^eval:1: .*calls itself"):
        table.game().eval(f"local function f() {call} end f()")


def test_a_coroutine_that_overflowed_runs_no_more_code(table):
    code = """local function f() for _ = 1, 200 do end ('x'):gsub('.', f) end
        local deep = coroutine.create(function() local _ <close> = setmetatable({}, { __close = print }) f() end)
        print((coroutine.resume(deep)), coroutine.close(deep))"""
    assert table.transcript(code) == ["false true"]
