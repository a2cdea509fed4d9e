"""Lua of the kinds that modders copy into Lib/ works as it does anywhere else."""

import pytest
from harness import lines
from hypothesis import given
from hypothesis import strategies as st
from lupa.lua54 import LuaRuntime
from tutelage import Game, ScriptError

CLASS = """#!/usr/bin/env lua
local Base = { name = ... }
Base.__index = Base
function Base:derive(name)
  local class = { name = name, parent = self, __gc = false }
  for key, value in pairs(self) do if key:find("^__") then class[key] = value end end
  class.__index = class
  return setmetatable(class, { __index = self, __call = function(c, ...)
    local made = setmetatable({}, c) made:init(...) return made end })
end
function Base:__tostring() return ("<%s>"):format(self.name) end
if rawget(_G, "jit") or _VERSION < "Lua 5.2" or pcall(require, "ffi") then error("another Lua") end
return Base"""

JSON = r"""local json, unpack = {}, unpack or table.unpack
function json.write(value)
  if type(value) == "string" then return '"' .. value:gsub('[%c"]', function(c)
    return ("\\u%04x"):format(c:byte()) end) .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  local parts, is_list = {}, next(value) == nil or rawget(value, 1) ~= nil
  for key, item in pairs(value) do
    table.insert(parts, (is_list and "" or json.write(key) .. ":") .. json.write(item)) end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end
function json.read(text)
  local code = text:gsub("%[", "{"):gsub("%]", "}"):gsub('("%w+"):', "[%1]="):gsub("\\u(%x%x%x%x)", "\\u{%1}")
  return assert((loadstring or load)("return " .. code, "json", "t", {}))()
end
return json"""

UTILITIES = """table.unpack = table.unpack or unpack
math.round = math.round or function(x) return math.floor(x + 0.5) end
function string.trim(text) return text:match("^%s*(.-)%s*$") end
function each(list) return coroutine.wrap(function() for _, item in ipairs(list) do coroutine.yield(item) end end) end
warn("loaded")"""


def test_a_class_library(table):
    table.mod("ship", {"Lib/class.lua": CLASS})
    assert table.transcript("""local Boat = require("ship/class"):derive("Boat")
      function Boat:init(oars) self.oars = oars end
      local gig = Boat:derive("Gig")(4)
      print(gig, gig.oars, gig.parent == Boat)""") == ["<Gig> 4 true"]


def test_a_json_library(table):
    table.mod("ship", {"Lib/json.lua": JSON})
    assert table.transcript("""local json = require("ship/json")
      local text = json.write { b = { 1, 2.5 }, a = 'x"' }
      print(text, json.read(text).a)""") == ['{"a":"x\\u0022","b":[1,2.5]} x"']


def test_a_library_may_add_to_the_standard_ones_for_one_scene(table):
    table.mod(
        "ship",
        {
            "Lib/utilities.lua": UTILITIES,
            "Scenes/with.lua": """require("utilities")
              Events:on("ship", "tick", function() print(("  handler"):trim()) end)
              Game:Choose{ "On" }
              for word in each{ " a " } do print(word:trim(), string.trim(" b"), math.round(1.6)) end
              Events:emit("tick")""",
            "Scenes/without.lua": "print(string.trim, math.round, each)",
        },
    )
    game = table.game()
    game.run("with")
    assert game.eval("return string.trim") is None
    assert lines(game.choose(1)) == ["a b 2", "handler"]
    assert lines(game.run("without")) == ["nil nil nil"]


def test_what_scripts_add_lasts_and_is_their_mods_alone(table):
    listen = 'Events:on("m", "tick", function() print(string.trim and (" x"):trim(), (pcall(rawset, os, 1, 1))) end)'
    table.mod("ship", {"Lib/utilities.lua": UTILITIES, "Scripts/a.lua": f"require('utilities') {listen}"})
    table.mod("tug", {"Scripts/a.lua": listen})
    assert table.transcript("Events:emit('tick') print(string.trim)") == ["x false", "nil false", "nil"]


@pytest.fixture(scope="module")
def both():
    return Game(seed=0), LuaRuntime()


def same_in_plain_lua(both, code):
    game, plain = both
    assert game.eval(code) == plain.execute(code)


PLACE = st.sampled_from([*map(str, range(-1, 6)), "2.0", "1.5", "'2'", "nil", "{}"])
CALLS = st.one_of(
    st.builds("table.insert, t, {}, 'new'".format, PLACE),
    st.builds("table.remove, t, {}".format, PLACE),
    st.builds("table.concat, t, '-', {}, {}".format, PLACE, PLACE),
    st.builds("table.move, t, {}, {}, {}".format, PLACE, PLACE, PLACE),
    st.sampled_from(["table.insert, t, 'end'", "table.insert, t, 1, 2, 3", "table.sort, t", "table.remove, 1"]),
)


@given(size=st.integers(0, 4), proxy=st.booleans(), calls=st.lists(CALLS, min_size=8, max_size=8))
def test_the_table_library_agrees_with_luas_own(both, size, proxy, calls):
    wrap = f"t = setmetatable({{}}, {{ __index = real, __newindex = real, __len = function() return {size} end }})"
    for call in calls:
        same_in_plain_lua(
            both,
            f"""local real = {{ table.unpack({{ "d", "a", "c", "b" }}, 1, {size}) }}
            local t = real {wrap * proxy}
            local ok, result = pcall({call})
            local shown = tostring(ok) .. (ok and type(result) == "string" and result or "")
            for i = -1, 9 do shown = shown .. " " .. tostring(real[i]) end
            return shown""",
        )


@pytest.mark.parametrize(
    "code",
    [
        "local c = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end) return c(1), c(5)",
        "local c = coroutine.create(error) return coroutine.resume(c, 'x', 0), coroutine.status(c)",
        "local c = coroutine.create(type) coroutine.resume(c, 1) return coroutine.resume(c)",
        """local shut local c = coroutine.create(function()
             local _ <close> = setmetatable({}, { __close = function() shut = true end }) coroutine.yield() end)
           coroutine.resume(c) return coroutine.close(c), shut""",
        "return coroutine.isyieldable(), select(2, coroutine.running()), (pcall(coroutine.yield))",
        "return xpcall(error, function(e) return e.code end, { code = 7 })",
        "return select('#', pcall(function() return nil, nil end))",
        "local t, n = { a = 1, b = 2, c = 3 }, 0 for k in pairs(t) do t[k], n = nil, n + 1 end return n, next(t)",
        "for k, v in pairs(setmetatable({}, { __pairs = function() return ipairs{ 9 } end })) do return k, v end",
        "return utf8.len('né'), utf8.char(233), ('ab'):rep(2, '-'), ('%5.1f'):format(2), string.pack('z', 'a')",
        "for i = 1, 2 do i = i * 5 return i, 7 // 2, 7 / 2, 1 << 62, math.tointeger(3.0) end",
    ],
)
def test_the_rest_of_lua_is_as_it_is_anywhere(both, code):
    same_in_plain_lua(both, code)


@pytest.mark.parametrize("catch", ["pcall(f)", "xpcall(f, tostring)", "coroutine.resume(coroutine.create(f))"])
def test_a_stack_overflow_can_be_caught(table, catch):
    code = f'local function f() return 1 + f() end local ok, why = {catch} print(ok, why:match("stack overflow"))'
    assert table.transcript(code) == ["false stack overflow"]


@pytest.mark.parametrize("catch", ["pcall(f)", "xpcall(f, tostring)", "coroutine.resume(coroutine.create(f))"])
def test_a_caught_error_of_a_standard_function_has_the_mods_line(table, catch):
    code = f'\nlocal function f() table.sort {{ 1, "a" }} end print(select(2, {catch}))'
    assert table.transcript(code) == ["code:2: attempt to compare string with number"]


@pytest.mark.parametrize(
    ("body", "told"), [('return "holed"', "holed"), ("while true do end", "a table"), ("error(self)", "a table")]
)
def test_an_error_object_describes_itself_if_it_can(table, body, told):
    with pytest.raises(ScriptError, match=f"^code:1: .*{told}"):
        table.transcript(f"error(setmetatable({{}}, {{ __tostring = function(self) {body} end }}))")


TEXT_LIBRARY = """function string.shout(text) return text:upper() .. "%s" end
local calls = 0
return { call = function(text) calls = calls + 1 return text:shout() .. string.shout("") .. calls end }"""


def test_a_library_keeps_its_additions_whoever_calls_it_and_is_still_one_table(table):
    table.mod("port", {"Lib/text.lua": TEXT_LIBRARY % "!"})
    listen = """function string.shout() return "mine" end
      Events:on("tug", "hail", function() print(require("port/text").call("b")) end)
      Events:on("tug", "hail", function() print(("c"):shout()) end)"""
    table.mod("tug", {"Scripts/a.lua": listen})
    table.mod("ship", {"Scenes/a.lua": "print(require('port/text').call('a'), ('d'):shout()) Events:emit('hail')"})
    game = table.game()
    assert lines(game.run("a")) == ["A!!1 D!", "B!!2", "mine"]
    assert lines(table.reopen(game).run("a")) == ["A!!3 D!", "B!!4", "mine"]
    assert game.eval("return string.shout, ('').shout") == (None, None)


def test_what_an_addition_remembers_is_undone_and_saved(table):
    script = "local count = 0 function table.ticket() count = count + 1 return count end"
    table.mod("ship", {"Scripts/a.lua": script, "Scenes/a.lua": "print(table.ticket())"})
    game = table.game()
    game.run("a"), game.run("a"), game.undo()
    assert lines(table.reopen(game).run("a")) == ["2"]


def test_a_kept_object_gets_a_metamethod_that_its_class_is_given_later(table):
    table.mod("ship", {"Lib/boat.lua": "return setmetatable({}, {})"})
    game = table.game()
    game.run_code("getmetatable(require 'ship/boat').__call = type")
    assert game.eval("return require('ship/boat')()") == "table"
    game.undo(), game.undo()
    assert game.eval("return (pcall(require 'ship/boat'))") is False
