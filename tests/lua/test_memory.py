"""What Lua holds is undone, saved and loaded with the rest of the game, also across an update."""

import pytest
from harness import lines
from tutelage import Game, LimitError, Limits


def play(table, script, *scenes, game=None):
    """Each scene is run in the mod `m`, with a save and a load before it. Gives the game and the last one's lines."""
    table.mod("m", {"Scripts/a.lua": script, **{f"Scenes/s{n}.lua": scene for n, scene in enumerate(scenes)}})
    game, said = game or table.game(), []
    for n in range(len(scenes)):
        game = table.reopen(game)
        said = lines(game.run(f"s{n}"))
    return game, said


def test_every_kind_of_value_comes_back(table):
    change = """local shared = { 1.0 } shared.me = shared
      T.a, T.b, T[Player], T[shared], T.gone, T.f = shared, shared, "you", "key", nil, T.made
      T.odd, T.cache = { 0 / 0, -math.huge, "\\xff", [false] = 1 }, setmetatable({ 1 }, { __mode = "v" })
      T.child = setmetatable({}, { __index = T.a })"""
    show = """print(T.a == T.b, T.a.me == T.a, math.type(T.a[1]), T[Player], T[T.a], T.gone, T.f(),
      T.odd[1] ~= T.odd[1], T.odd[2], #T.odd[3], T.odd[false], #T.cache, T.child.me == T.a)"""
    game, said = play(table, "T = { gone = 1, made = function() return 7 end }", change, show)
    assert said == ["true true float you key nil 7 true -inf 1 1 0 true"] and game.warnings == []


def test_a_kept_table_behaves_like_any_other(table):
    script = """V = { __add = function(a, b) return a.n + b.n end, __len = function() return 9 end,
        __call = function() return "called" end,
        __tostring = function() return "v" end, __eq = function() return true end,
        __index = function(_, k) return k .. "?" end }
      A, B, List = setmetatable({ n = 1 }, V), setmetatable({ n = 2 }, V), { 3, 1, 2 }"""
    scene = """table.sort(List) table.insert(List, 1, 0) rawset(List, 5, 4)
      print(A + B, #A, A(), A, A == B, A.x, rawget(A, "x"), getmetatable(A) == V,
        getmetatable(List), rawlen(List), next(List))
      setmetatable(A, nil) print(A.x, table.concat(List), table.unpack(List))"""
    assert play(table, script, scene)[1] == ["3 9 called v true x? nil true nil 5 1 0", "nil 01234 0 1 2 3 4"]


def test_a_file_level_local_is_undone_even_if_only_a_closure_made_in_play_assigns_it(table):
    script = "local n = 0 function counter() return function() n = n + 1 return n end end"
    game, _ = play(table, script, "print(counter()())")
    assert game.undo() and lines(game.run("s0")) == ["1"] and lines(table.reopen(game).run("s0")) == ["2"]


def test_what_a_test_writes_does_not_last(table):
    table.mod(
        "m",
        {"Actions/a.lua": "return { CONDITIONS = {{ TYPE = 'LUA', TEST = function() T.n = 1 return true end }} }"},
    )
    assert play(table, "T = { n = 0 }", "Actions:why('a') print(T.n)")[1] == ["0"]


def test_many_writes_to_one_cell_take_no_room(table):
    table.mod(
        "m", {"Scripts/a.lua": "T = { n = 0 }", "Scenes/s.lua": "for _ = 1, 300000 do T.n = T.n + 1 end print(T.n)"}
    )
    game = table.game(limits=Limits(memory=4 << 20))
    assert lines(game.run("s")) == ["300000"] and game.undo() and lines(game.run("s")) == ["300000"]


@pytest.mark.parametrize(
    "update, said",
    [
        ('{ id = "new" }, { id = "a" }, { id = "b" }', "new:nil a:nil b:true extra:nil"),
        ('{ id = "b" }, { id = "a" }', "b:true a:nil extra:nil"),
    ],
)
def test_a_change_follows_its_item_when_an_update_moves_it(table, update, said):
    game, _ = play(table, 'Q = { { id = "a" }, { id = "b" } }', "Q[2].done = true Q[#Q + 1] = { id = 'extra' }")
    show = (
        "local t = {} for i, q in ipairs(Q) do t[i] = q.id .. ':' .. tostring(q.done) end print(table.concat(t, ' '))"
    )
    assert play(table, f"Q = {{ {update} }}", show, game=game)[1] == [said]


def test_what_has_no_place_is_reported_once_and_comes_back(table):
    script = "local n = 0 T = {} function add() n = n + 1 T.x = { n } return n end"
    game, _ = play(table, script, "add()")
    game, _ = play(table, "function add() end", "", game=game)
    assert sorted(told.message.split(",")[0] for told in game.warnings) == [
        "The save has a value for m/Scripts/a.lua: n",
        "The save has a value for m: T.x",
    ]
    game = table.reopen(game)
    assert game.warnings == []
    assert play(table, script, "print(T.x[1], add())", game=game)[1] == ["1 2"]


@pytest.mark.parametrize(
    "code, told", [("T.a = { go = load('') }", "m: T.a.go"), ("Game:Set('k', setmetatable({}, T))", "metatable")]
)
def test_what_cannot_be_saved_is_named(table, code, told):
    game, _ = play(table, "T = {}", code)
    game.dumps()
    assert [told in each for each in game.warnings] == [True]


def test_a_module_is_one_table_for_every_mod_and_keeps_its_own_variables(table):
    table.mod(
        "m",
        {
            "Lib/n.lua": "local n = 0 return function() n = n + 1 Game:Set('n', n) return n end",
            "Scenes/a.lua": "print(require('n')(), Game:Get('n'))",
        },
    )
    table.mod("other", {"Scenes/b.lua": "print(require('m/n')(), Game:Get('n'))"})
    game = table.game()
    assert lines(game.run("b")) + lines(table.reopen(game).run("a")) == ["1 nil", "2 2"]


@pytest.mark.parametrize(
    "top", ["Game:Day()", "select(2, pcall(Game.Day, Game))", "require('day').day", "Actor and Game:Day()"]
)
def test_a_module_that_uses_the_game_as_it_loads_runs_afresh_in_each_scene(table, top):
    table.mod("m", {"Lib/day.lua": "return { day = Game:Day() }", "Lib/x.lua": f"return {{ day = {top} }}"})
    game, _ = play(table, "", "print(require('x').day, require('x') == require('x')) Game:Wait(24)")
    assert lines(game.run("s0")) == ["1 true"]


def test_handlers_in_one_wait_are_limited_in_sum(table):
    table.mod("m", {"Scripts/a.lua": "Events:on('m', 'dayStarted', function() for _ = 1, 2e6 do end end)"})
    game = Game(table.mods, limits=Limits(seconds=0.3))
    with pytest.raises(LimitError, match="handlers in this wait"):
        game.wait(24 * 50_000)
    assert game.stage.day() == 0


def test_a_coroutine_made_at_loading_is_named(table):
    game, _ = play(table, "next_id = coroutine.wrap(function() coroutine.yield(1) end)", "next_id()")
    game.dumps()
    assert ["m: next_id holds a coroutine" in each for each in game.warnings] == [True]


def test_a_zero_keeps_its_sign(table):
    assert play(table, "T = { a = 0.0 }", "T.a = -T.a", "print(T.a)")[1] == ["-0.0"]


@pytest.mark.parametrize("seed", ["os.time()", "os.clock() * 1000", "tonumber(tostring(os.time()):reverse())"])
@pytest.mark.parametrize("script", ["", "require('hero')"])
def test_seeding_from_the_clock_does_not_make_a_module_start_again(table, seed, script):
    table.mod("m", {"Lib/dice.lua": f"math.randomseed({seed})", "Lib/hero.lua": "require('dice') return { kills = 0 }"})
    kill = "local hero = require('hero') hero.kills = hero.kills + 1 print(hero.kills)"
    assert play(table, script, kill, kill)[1] == ["2"]
