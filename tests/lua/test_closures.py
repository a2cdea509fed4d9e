"""A function that is made in play and stored is undone, saved and loaded, with the variables that it has captured."""

import json

import pytest
from harness import lines
from hypothesis import given, settings
from hypothesis import strategies as st
from tutelage import ScriptError

PETS = """local pets, made = { all = {} }, 0
function pets.new(name)
  local self, meals, tricks = {}, 0, {}
  made = made + 1
  function self.feed() meals = meals + 1 return meals end
  function self.teach(trick) tricks[#tricks + 1] = trick end
  function self.describe() return name .. meals .. "/" .. made .. table.concat(tricks) end
  return self
end
return pets"""
TODAY = """local first, calls, upper, K = Game:Day(), 0, string.upper, Knowledge
function shout(text) return upper(text) .. #K:tree() end
return function() calls = calls + 1 return shout("day" .. first .. "/" .. calls) end"""
COUNTER = "local function counter() local n = 0 return function() n = n + 1 return n end end"
# What a script does, what the scene does first, and what it does after each choice `n`.
MODS = {
    "objects of closures": (
        "",
        "",
        """pets.all[n] = pets.all[n] or pets.new("p" .. n) pets.all[n].feed() pets.all[n].teach(n)
        for _, pet in pairs(pets.all) do print(pet.describe()) end""",
    ),
    "an object that the scene holds and a handler changes": (
        'pets.all.old = nil Events:on("m", "dayStarted", function() pets.all.rex.feed() pets.all.rex.teach("d") end)',
        'local rex = pets.new("rex") pets.all.rex = rex',
        "if n == 1 then Game:Wait(24) else rex.feed() end print(rex.describe())",
    ),
    "an object that a handler made": (
        """Events:on("m", "dayStarted", function(day)
          pets.all[day % 2] = day % 3 > 0 and pets.all[day % 2] or pets.new(day) pets.all[day % 2].feed()
        end)""",
        "local held",
        """Game:Wait(24) if n > 1 or not held then held = pets.all[Game:Day() % 2] end
        for _ = 1, held.feed() do Game:Narrate(held.describe()) end
        if held.feed() > 3 then Game:Choose{ 1, 2, 3 } end""",
    ),
    "the scene's own locals and globals": (
        'Events:on("m", "dayStarted", function() pets.hook() end)',
        """local days, latest, log, floor = 0, 0, {}, math.floor
        total = 0 function add(k) total = total + floor(k) end
        function pets.hook() days = days + 1 add(latest) log[#log + 1] = Actor.name Game:Set("days", days) end""",
        "latest, days = n, days + 10 Game:Wait(24 * (n - 1)) total = total + 100 print(days, total, #log)",
    ),
    "a file's local that holds one": (
        f"{COUNTER} local count function tick(anew) count = not anew and count or counter() return count() end",
        "local sum = 0",
        "sum = sum + tick(n == 3) print(sum)",
    ),
    "metamethods and keys": (
        f"""{COUNTER} Events:on("m", "dayStarted", function()
          local calls = 0
          local meta = {{ __call = counter(), __index = function() calls = calls + 1 return calls end }}
          pets.it = pets.it or setmetatable({{}}, meta)
          pets.all[counter()] = true pets.it()
        end)""",
        "local sum = 0 Game:Wait(24)",
        """for count in pairs(pets.all) do sum = sum + count() end
        sum = sum + pets.it() + pets.it.x Game:Wait(n * 8) print(sum)""",
    ),
    "a handler that fails": (
        """Events:on("m", "dayStarted", function(day)
          pets.all.rex.feed() pets.all[day] = pets.new(day) assert(day % 2 == 0)
        end)""",
        'pets.all.rex = pets.new("rex")',
        "Game:Wait(24) for _, pet in pairs(pets.all) do pet.feed() print(pet.describe()) end",
    ),
    "a captured local that the scene gives a new table": (
        'Events:on("m", "dayStarted", function() pets.hook() end)',
        "local bag = { n = 0 } pets.hook = function() bag.n = bag.n + 1 pets.calls = (pets.calls or 0) + 1 end",
        """bag = { n = 5 } Game:Set("n", n) local calls = pets.calls bag = { n = 0 } Game:Wait(12 * n)
        local found = bag.n
        Game:Set("n", 0) calls = pets.calls bag = { n = found } Game:Choose{ 1, 2, 3 } print(found, bag.n, calls)""",
    ),
    "a local of each round, which a handler assigns": (
        'Events:on("m", "dayStarted", function() pets.pick("day") end)',
        "",
        """local picked pets.pick = function(what) picked = what end
        Game:Choose{ 1, 2, 3 }
        Game:Wait(24) print(picked)""",
    ),
    "a metamethod of a module": (
        "",
        f"{COUNTER} if not getmetatable(pets) then setmetatable(pets, {{ __call = counter() }}) end",
        "print(pets())",
    ),
    "a menu that comes round": (
        'Events:on("m", "dayStarted", function() pets.flip() end)',
        "local is_on = false",
        "pets.flip = function() is_on = not is_on end Game:Wait(24 * n) print(is_on)",
    ),
    "a menu that comes round to an object": (
        'Events:on("m", "dayStarted", function() pets.all[1] = pets.all[1] or pets.new("rex") pets.all[1].feed() end)',
        "Game:Wait(24) local rex = pets.all[1]",
        "Game:Wait(24 * (n - 1)) print(rex.feed())",
    ),
    "a module that runs afresh": (
        'Events:on("m", "dayStarted", function() print(pets.today()) end)',
        'pets.today = pets.today or require("today")',
        "Game:Wait(24) print(pets.today())",
    ),
    "a closure that makes others": (
        'Events:on("m", "dayStarted", function(day) pets.all[#pets.all + 1] = pets.maker(day) pets.all[1]() end)',
        "local sum = 0 function pets.maker(k) return function() sum = sum + k return sum end end",
        "Game:Wait(12 * n) sum = sum + 100 for _, add in ipairs(pets.all) do add() end print(sum)",
    ),
}


def write(table, name):
    script, first, each = MODS[name]
    scene = f"""local pets = require("pets") {first}
    while true do
      local n = Game:Choose{{ "A", "B", "C" }}
      {each}
    end"""
    script = f'local pets = require("pets") {script}'
    table.mod("m", {"Lib/pets.lua": PETS, "Lib/today.lua": TODAY, "Scripts/s.lua": script, "Scenes/s.lua": scene})


@pytest.mark.parametrize("name", MODS)
def test_a_game_that_is_undone_or_loaded_plays_on_like_one_that_never_was(table, name):
    write(table, name)

    @settings(max_examples=4)
    @given(
        st.lists(
            st.tuples(st.integers(1, 3), st.sampled_from(["on", "undo", "load", "again"])), min_size=8, max_size=14
        )
    )
    def play(moves):
        steady, shaken = table.game(), table.game()
        assert lines(steady.run("s")) == lines(shaken.run("s"))
        for n, move in moves:
            if move == "undo":
                assert shaken.choose(n % 3 + 1).ok and shaken.undo()
            elif move == "load":
                shaken = shaken.reloaded()
            elif move == "again":
                steady.leave(), shaken.leave()
                shaken = shaken.reloaded()
                assert lines(steady.wait(24)) == lines(shaken.wait(24))
                assert lines(steady.run("s")) == lines(shaken.run("s"))
            assert lines(steady.choose(n)) == lines(shaken.choose(n))
            assert steady.dumps() == shaken.dumps()
        assert {told.code for told in shaken.warnings} <= {"stored-function", "script-error"}

    play()


def fed_twice(table):
    table.mod("m", {"Lib/pets.lua": PETS})
    game = table.game()
    game.run_code("local rex = require('m/pets').new('Rex') require('m/pets').all.rex = rex rex.feed() rex.feed()")
    return game


FEED = "local rex = require('m/pets').all.rex return rex.feed(), rex.describe()"


def test_the_modder_is_told_where_each_is_held_once(table):
    game = fed_twice(table)
    game.run_code("require('m/pets').all.tom = require('m/pets').new('Tom')")
    game.dumps()
    held = [told.message.split()[1] for told in game.warnings if told.code == "stored-function"]
    assert held == [f"return.all.rex.{name}" for name in ("describe", "feed", "teach")]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("local pets,", "local function unused() end\n\nlocal pets,", (3, "Rex3/1")),
        ("meals = meals + 1", "meals = meals + 10", (12, "Rex12/1")),
        ("meals = meals + 1", "meals = meals + made + #pets.all", (3, "Rex3/1")),
        ("function self.feed()", "self.feed = function()", (3, "Rex3/1")),
    ],
)
def test_it_follows_an_update_of_its_file(table, old, new, found):
    game = fed_twice(table)
    table.mod("m", {"Lib/pets.lua": PETS.replace(old, new)})
    game = table.reopen(table.reopen(game))
    assert game.eval(FEED) == found and game.warnings == []


@pytest.mark.parametrize(
    "new", ["function self.eat() meals = meals + 2", "local size = 2 function self.feed() meals = meals + size"]
)
def test_one_that_an_update_has_taken_away_does_nothing_until_it_is_back(table, new):
    game = fed_twice(table)
    table.mod("m", {"Lib/pets.lua": PETS.replace("function self.feed() meals = meals + 1", new)})
    game = table.reopen(game)
    assert game.eval(FEED) == (None, "Rex2/1") and ["no longer has its code" in told for told in game.warnings] == [
        True
    ]
    game = table.reopen(game)
    assert game.warnings == []
    table.mod("m", {"Lib/pets.lua": PETS})
    assert table.reopen(game).eval(FEED) == (3, "Rex3/1")


def test_it_is_carried_while_its_mod_is_off(table):
    table.mod("bus", {"Lib/bus.lua": "return {}"})
    listen = (
        "local n, K = 0, Knowledge table.insert(require('bus/bus'), function() n = n + 1 print(n, K == Knowledge) end)"
    )
    table.mod("m", {"Scenes/listen.lua": listen})
    game, emit = table.game(), "for _, hear in ipairs(require('bus/bus')) do hear() end"
    game.run("listen")
    game.run_code(emit)
    game = table.reopen(table.reopen(game, disable=["m"]), disable=["m"])
    assert lines(game.run_code(emit)) == [] and game.warnings == []
    assert lines(table.reopen(game).run_code(emit)) == ["2 true"]


def test_the_functions_and_tables_of_the_engine_can_be_stored(table):
    table.mod(
        "m", {"Scripts/a.lua": "T = {}", "Scenes/s.lua": "T.all = { math.max, math.random, print, Game, Game.Set }"}
    )
    table.mod(
        "m", {"Scenes/t.lua": "print(T.all[1](1, 2), T.all[2] == math.random, T.all[3] == print, T.all[4] == Game)"}
    )
    game = table.game()
    game.run("s")
    assert lines(table.reopen(game).run("t")) == ["2 true true true"] and game.warnings == []


def test_one_that_is_in_no_file_is_still_undone(table):
    table.mod("m", {"Lib/it.lua": "return {}"})
    game, count = table.game(), "return require('m/it').count()"
    game.run_code(f"{COUNTER} require('m/it').count = counter()")
    assert [game.eval(count), game.eval(count), game.undo(), game.eval(count)] == [1, 2, True, 2]
    game.dumps()
    assert [(told.code, "return.count" in told) for told in game.warnings] == [("not-saved", True)]


def test_an_error_in_a_loaded_one_has_its_line(table):
    game = table.reopen(fed_twice(table))
    with pytest.raises(ScriptError) as failure:
        game.run_code("local rex = require('m/pets').all.rex rex.teach({}) rex.describe()")
    assert (failure.value.problem.file.endswith("pets.lua"), failure.value.problem.line) == (True, 7)


def test_a_variable_is_saved_though_the_first_function_to_capture_it_cannot_be(table):
    scene = (
        "count = 5 T.lost = load('count = count + 1') T.kept = function() count = count + 1 return count end T.lost()"
    )
    table.mod("m", {"Scripts/a.lua": "T = {}", "Scenes/s.lua": scene, "Scenes/t.lua": "print(T.lost, T.kept())"})
    game = table.game()
    game.run("s")
    assert lines(table.reopen(table.reopen(game)).run("t")) == ["nil 7"]


def test_a_menu_that_stores_one_in_each_round_keeps_a_short_record(table):
    menu = "while true do\nlocal n = Game:Choose{ 1, 2 }\nT.now = function() n = n + 1 end T.now()\nend"
    table.mod("m", {"Scripts/a.lua": "T = {}", "Scenes/s.lua": menu})
    game, sizes = table.game(), []
    game.run("s")
    for _ in range(2):
        for _ in range(100):
            game.choose(1)
        sizes.append(len(json.dumps(json.loads(game.dumps())["scene"])))
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.parametrize(
    "name", ["a menu that comes round to an object", "a local of each round, which a handler assigns"]
)
def test_a_long_menu_is_rebuilt_with_its_variables(table, name):
    write(table, name)
    steady, shaken = table.game(), table.game()
    assert lines(steady.run("s")) == lines(shaken.run("s"))
    for turn in range(60):
        shaken = shaken.reloaded() if turn > 30 and turn % 3 == 0 else shaken
        assert lines(steady.choose(turn % 2 + 1)) == lines(shaken.choose(turn % 2 + 1))


def test_what_a_detour_did_to_a_captured_local_outlasts_its_mod(table):
    scene = """local days = 0 T.count = function() days = days + 1 end
    Game:Choose{ ID = "topics", "A", "B" }
    local seen = days Game:Choose{ "On" } print(seen, days)"""
    script = 'T = {} Events:on("m", "dayStarted", function() T.count() end)'
    storylet = "return { SCENE = 'ask', ON = 'choice:m/topics', TEXT = 'Ask' }"
    table.mod("m", {"Scripts/a.lua": script, "Scenes/s.lua": scene})
    table.mod("guest", {"Storylets/ask.lua": storylet, "Scenes/ask.lua": "Game:Choose{ 'Yes' } Game:Wait(24)"})
    game = table.game()
    game.run("s"), game.choose(3), game.choose(1), game.choose(1)
    assert lines(table.reopen(game, disable=["guest"]).choose(1)) == ["1 1"]


@pytest.mark.parametrize(
    ("update", "said"),
    [
        ("T.add(2, function() return 'a' end)\nT.add(3, function() return 'b' end)", ["a b"]),
        ("T.add(1, function() print('new') return 'c' end)\nT.add(2, function() return 'b' end)", ["new", "c b"]),
    ],
)
def test_each_of_a_scenes_functions_stays_itself_through_an_update(table, update, said):
    scene = "T.add(1, function() return 'a' end)\nT.add(2, function() return 'b' end)"
    script = "T = {} function T.add(_, fn) T[#T + 1] = fn end"
    table.mod("m", {"Scripts/a.lua": script, "Scenes/s.lua": scene, "Scenes/t.lua": "print(T[1](), (T[2]()))"})
    game = table.game()
    game.run("s")
    table.mod("m", {"Scenes/s.lua": update})
    assert lines(table.reopen(table.reopen(game)).run("t")) == said


def test_one_that_the_waiting_scene_makes_again_is_not_lost(table):
    table.mod("m", {"Scripts/a.lua": "T = {}", "Scenes/s.lua": "T.f = function() return 1 end\nGame:Choose{ 'On' }"})
    game = table.game()
    game.run("s")
    table.mod("m", {"Scenes/s.lua": "function T.f() return 2 end\nGame:Choose{ 'On' } print(T.f())"})
    game = table.reopen(game)
    assert lines(game.choose(1)) == ["2"] and game.warnings == []


def test_it_follows_a_scene_that_is_renamed(table):
    table.mod("m", {"Scripts/a.lua": "T = {}", "Scenes/old.lua": "local n = 7 function T.f() return n end"})
    game = table.game()
    game.run("old")
    (table.mods / "m/Scenes/old.lua").rename(table.mods / "m/Scenes/new.lua")
    table.mod(
        "m", {"mod.json": {"version": "2", "renamed": {"scenes": {"old": "new"}}}, "Scenes/t.lua": "print(T.f())"}
    )
    assert lines(table.reopen(game).run("t")) == ["7"]


@pytest.mark.parametrize("call", ["T.count()", "count()"])
def test_a_call_that_an_edit_adds_to_the_past_changes_nothing(table, call):
    script = f"{COUNTER} local held T = {{}} function count() return held() end "
    script += "function begin() T.count, held = counter(), counter() end"
    table.mod(
        "m",
        {"Scripts/a.lua": script, "Scenes/begin.lua": "begin()", "Scenes/s.lua": "assert(T.count) Game:Choose{ 'On' }"},
    )
    game = table.game()
    game.run("begin"), game.run("s")
    table.mod("m", {"Scenes/s.lua": f"{call} Game:Choose{{ 'On' }} print({call})"})
    assert lines(table.reopen(game).choose(1)) == ["1"]
