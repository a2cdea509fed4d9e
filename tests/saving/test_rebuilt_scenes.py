"""A scene that is rebuilt after an undo, a load or an edit holds what it held, and leaves the game alone."""

import pytest
from harness import lines

STATES = """local states = {}
for i = 1, 3 do states[i] = { __index = { name = "s" .. i }, __len = function() return i end } end
return { states = states, door = {} }"""
TICKER = "local it = { ticks = 0 } function it.tick() it.ticks = it.ticks + 1 end return it"
MODS = {
    "a metatable that the scene changes": (
        STATES,
        "",
        "setmetatable(it.door, it.states[n]) seen = seen .. it.door.name .. #it.door",
    ),
    "a metatable that a handler changes": (
        STATES,
        """Events:on("m", "dayStarted", function(day)
          it.made = it.made or {}
          setmetatable(it.door, it.states[day % 3 + 1]) setmetatable(it.made, it.states[day % 2 + 1])
        end)""",
        "Game:Wait(24) seen = seen .. it.door.name .. it.made.name .. tostring(getmetatable(it.door) == it.states[1])",
    ),
    "the scene's handlers, some of which a script turns off": (
        "return {}",
        'Events:on("m", "dayStarted", function(day) if day % 3 == 0 then Events:off("first") end end)',
        """Events:on("first", "dayStarted", function() seen = seen .. "f" end)
        Events:on("second", "dayStarted", function() seen = seen .. n end)
        Game:Wait(24)""",
    ),
    "a lasting handler that the scene turns off and a script turns on": (
        TICKER,
        """Events:on("tick", "dayStarted", it.tick)
        Events:on("m", "dayStarted", function(d) if d == 2 then Events:on("tick", "dayStarted", it.tick) end end)""",
        'if seen == "" then Events:off("tick") end Game:Wait(24) seen = seen .. it.ticks',
    ),
    "a lasting handler that a script turns off and the scene turns on": (
        TICKER,
        """Events:on("tick", "dayStarted", it.tick)
        Events:on("m", "dayStarted", function(day) if day == 1 then Events:off("tick") end end)""",
        'if #seen == 1 then Events:on("tick", "dayStarted", it.tick) end Game:Wait(24) seen = seen .. it.ticks',
    ),
}


@pytest.mark.parametrize("name", MODS)
def test_it_plays_on_like_one_that_was_never_rebuilt(table, name):
    module, script, body = MODS[name]
    scene = f"""local it, seen = require("it"), ""
    while true do
      local n = Game:Choose{{ "A", "B", "C" }}
      {body} print(seen)
    end"""
    table.mod("m", {"Lib/it.lua": module, "Scripts/s.lua": f'local it = require("it") {script}', "Scenes/s.lua": scene})
    steady, undone, loaded = games = [table.game() for _ in range(3)]
    for game in games:
        game.run("s")
    for n in (1, 3, 2, 2, 1, 3, 1):
        assert undone.choose(2).ok and undone.undo()
        loaded = table.reopen(loaded)
        assert lines(steady.choose(n)) == lines(undone.choose(n)) == lines(loaded.choose(n))
        assert steady.dumps() == undone.dumps() == loaded.dumps()


@pytest.mark.parametrize(
    "added",
    [
        "Game:Set('k', (Game:Get('k') or 0) + 1) print(Game:Get('k') + 1)",
        "Game:Set('k', 2) print(Game:Get('k') + 0)",
        "while (Game:Get('k') or 0) < 2 do Game:Set('k', (Game:Get('k') or 0) + 1) end print(Game:Get('k'))",
    ],
)
def test_an_edit_may_set_a_new_variable_and_read_it_back(table, added):
    menu = "while true do\nGame:Choose{ 'Work' }\nGame:Wait(24) %s\nend"
    table.mod("m", {"Scenes/s.lua": menu % ""})
    game = table.game()
    game.run("s")
    for _ in range(12):
        game.choose(1)
    table.mod("m", {"Scenes/s.lua": menu % added})
    game = table.reopen(table.reopen(game))
    assert game.warnings == [] and game.eval("return Game:Get('k')") is None
    assert game.choose(1).ok and game.undo() and lines(game.choose(1)) == ["2"]


@pytest.mark.parametrize("read", ["require('bank').coins", "select(2, next((require('bank'))))"])
def test_a_module_whose_top_level_reads_what_play_has_changed_runs_afresh(table, read):
    table.mod("m", {"Lib/bank.lua": "return { coins = 0 }", "Lib/report.lua": f"return {{ coins = {read} }}"})
    game, earn = table.game(), "local bank = require('m/bank') bank.coins = bank.coins + 1"
    for coins in (1, 2):
        game.run_code(earn)
        for each in (game, table.reopen(game)):
            assert each.eval("return require('m/report').coins") == coins


@pytest.mark.parametrize(
    ("before", "after"),
    [("gold", "debt gold"), ("gold tin", "debt gold tin"), ("debt gold", "gold"), ("gold tin", "debt tin")],
)
@pytest.mark.parametrize(("start", "held"), [("0", "sum"), ("{ 0 }", "sum[1]")])
def test_closures_keep_their_own_variables_when_an_update_adds_or_removes_one(table, before, after, start, held):
    def write(names):
        maker = (
            f"local function account() local sum = {start} return function(n) {held} = {held} + n return {held} end end"
        )
        accounts = ", ".join(f"{name} = account()" for name in names.split())
        table.mod("m", {"Lib/bank.lua": f"{maker} return {{ {accounts} }}"})

    def balances(game):
        return game.eval(
            "local all = {} for name, add in pairs(require('m/bank')) do all[name] = add(0) end return all"
        )

    write(before)
    game = table.game()
    game.run_code("require('m/bank').gold(50)")
    write(after)
    game = table.reopen(game)
    assert balances(game) == {name: 50 if name == "gold" else 0 for name in after.split()}
    assert [told.code for told in game.warnings] == ["memory-changed"] * ("gold" not in after)
    write(before)
    assert balances(table.reopen(game))["gold"] == 50


@pytest.mark.parametrize("is_waiting", [False, True])
def test_a_metamethod_that_play_adds_or_replaces_is_undone_and_saved(table, is_waiting):
    module = """local class = { __index = { v = 1 }, __unm = function() return 1 end }
    return { class = class, other = { v = 2 }, two = function() return 2 end, it = setmetatable({}, class) }"""
    change = "local l = require('l') l.class.__index, l.class.__unm, l.class.__call = l.other, l.two, l.two"
    table.mod("m", {"Lib/l.lua": module, "Scenes/s.lua": change + " Game:Choose{ 'On' }" * is_waiting})
    game, look = table.game(), "local it = require('m/l').it return it.v, -it, (pcall(it))"
    game.run("s")
    assert game.eval(look) == table.reopen(game).eval(look) == (2, 2, True)
    assert game.undo() and game.eval(look) == (1, 1, False)


def test_a_menu_with_a_storylet_of_another_mod_is_rebuilt_though_that_has_been_used_up(table):
    menu = "local n = 0\nwhile true do\nn = n + Game:Choose{ ID = 'topics', 'A', 'B' } print(n)\nend"
    storylet = "return { SCENE = 'ask', ON = 'choice:m/topics', TEXT = 'Ask', ONCE = true }"
    table.mod("m", {"Scenes/s.lua": menu})
    table.mod("guest", {"Storylets/ask.lua": storylet, "Scenes/ask.lua": "Game:Choose{ 'Yes', 'No' }"})
    game = table.game()
    game.run("s")
    for answer in (2, 3, 2, 1):
        assert game.choose(answer).ok and game.undo() and game.choose(answer).ok
        game = table.reopen(game)
    assert game.warnings == [] and len(game.choice.options) == 2 and lines(game.choose(1)) == ["4"]


CREW = """local crew, names = require("crew"), {}
for place, hand in ipairs(crew) do names[place] = hand.id end
local place = Game:Choose(names)
Game:Choose{ "Aloft" }
print(crew[place].id)"""


def crew_of(names):
    return "return { " + ", ".join(f"{{ id = '{name}' }}" for name in names.split()) + " }"


@pytest.mark.parametrize("hired_in_the_scene", [False, True])
@pytest.mark.parametrize("is_chosen", [False, True])
@pytest.mark.parametrize(
    ("change", "update", "offered"),
    [
        ("table.insert(crew, { id = 'di' })", "ann bo al", "ann bo al di"),
        ("table.insert(crew, { id = 'di' })", "al ann bo", "al ann bo di"),
        ("table.insert(crew, { id = 'di' })", "bo", "bo di"),
        ("table.remove(crew, 1) table.insert(crew, { id = 'di' })", "al ann bo", "bo di"),
        ("table.insert(crew, 2, { id = 'di' })", "al ann bo", "ann di bo"),
    ],
)
def test_a_waiting_menu_of_a_list_agrees_with_the_list_after_an_update(
    table, change, update, offered, is_chosen, hired_in_the_scene
):
    change = f"do local crew = require('m/crew') {change} end\n"
    table.mod("m", {"Lib/crew.lua": crew_of("ann bo"), "Scenes/s.lua": change * hired_in_the_scene + CREW})
    game = table.game()
    if not hired_in_the_scene:
        game.run_code(change)
    game.run("s")
    if is_chosen:
        game.choose("di")
    table.mod("m", {"Lib/crew.lua": crew_of(update)})
    game = table.reopen(table.reopen(game))
    if not is_chosen:
        assert [option.text for option in game.choice.options] == offered.split()
        game.choose("di")
    assert lines(game.choose(1)) == ["di"]


@pytest.mark.parametrize(
    "module",
    [
        "local it = { gold = %d, fee = %d } function it.pay(n) it.gold = it.gold - n return it.gold end return it",
        "local gold = %d return { fee = %d, pay = function(n) gold = gold - n return gold end }",
    ],
)
def test_a_new_starting_value_does_not_change_what_a_waiting_scene_found(table, module):
    scene = (
        "local it = require('it') local left, fee = it.pay(10), it.fee Game:Choose{ 'On' } print(left, fee, it.pay(0))"
    )
    table.mod("m", {"Lib/it.lua": module % (10, 1), "Scenes/s.lua": scene})
    game = table.game()
    game.run("s")
    for gold in (50, 0, 0):
        table.mod("m", {"Lib/it.lua": module % (gold, 2)})
        game = table.reopen(game)
        assert lines(game.choose(1)) == ["0 2 0"] and game.undo()


@pytest.mark.parametrize("answers", [(3, 1, 1, 1), (1, 3, 1, 3, 1, 1), (3, 1, 1, 1, 1, 3, 1)])
def test_a_scene_keeps_its_place_when_the_mod_of_a_finished_detour_is_turned_off(table, answers):
    menu = "while true do\nfor _ = 1, 2 do Game:Choose{ ID = 'topics', 'A', 'B' } end\n"
    menu += "print(Player:ModifyStat('money', 100))\nGame:Choose{ 'Again' }\nend"
    storylet = "return { SCENE = 'ask', ON = 'choice:m/topics', TEXT = 'Ask' }"
    table.mod("m", {"Scenes/s.lua": menu})
    table.mod("guest", {"Storylets/ask.lua": storylet, "Scenes/ask.lua": "Game:Choose{ 'Yes', 'No' }"})
    game = table.game()
    game.run("s")
    for answer in answers:
        assert game.choose(answer).ok
    loaded = table.reopen(table.reopen(game, disable=["guest"]), disable=["guest"])
    assert loaded.warnings == [] and loaded.choice.options[0] == game.choice.options[0]
    assert [lines(loaded.choose(1)) for _ in range(4)] == [lines(game.choose(1)) for _ in range(4)]
