"""Each function that the sandbox replaces gives what plain Lua gives, on generated arguments."""

import random
import time

import pytest
from lupa.lua54 import LuaRuntime
from tutelage import Game

PRELUDE = """local function show(value, depth)
  if type(value) ~= "table" then return math.type(value) and ("%q"):format(value) or type(value) == "string" and
    value:gsub("[^ -~]", string.byte) or type(value) == "boolean" and tostring(value) or type(value) end
  local parts = {}
  for key, item in next, depth < 3 and value or {} do
    parts[#parts + 1] = show(key, 3) .. "=" .. show(item, depth + 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
local function try(fn, ...)
  local results = table.pack(pcall(fn, ...))
  return results[1] and show(results, 0) .. show({ ... }, 0) or "error"
end
local function proxy(t) return setmetatable({}, { __index = t, __newindex = t, __len = function() return #t end }) end
local function keys(t) local found = {} for key, value in pairs(t) do found[key] = value end return found end
local function in_range(...)
  local n = math.random(...)
  return math.type(n), select("#", ...) < 2 or n >= tonumber((...))
end
local function utc(format, time) return os.date("!" .. format, time) end
local function loaded(...) local chunk = load(...) return chunk and chunk() end
local function thread(resumes)
  local made = coroutine.create(function(...) coroutine.yield(...) error("end") end)
  for _ = 1, resumes do coroutine.resume(made) end
  return made
end
"""
NUMBER = [*map(str, range(-2, 6)), "2.0", "1.5", "'2'", "' 0x3 '", "'x'", "nil", "false", "{}"]
LIST = ["{}", "{ 3, 1, 2 }", "{ 'b', 'a', 'c', 'a' }", "{ 2.5, 1 }", "proxy { 2, 1 }", "{ 1, x = 2 }", "nil", "7"]
TEXT = ["''", "'a'", "'né, 10'", "'10'", "'1e1'", "12", "1.5", "nil", "true", "'\\xff'"]
META = ["{}", "nil", "1", "{ __metatable = 'mine' }", "{ __index = { x = 1 } }", "{ __gc = true }"]
OBJECT = [*LIST, "setmetatable({ 1 }, { __metatable = false })", "setmetatable({ x = 2 }, { __index = { 5 } })"]
FUNCTION = ["type", "error", "select", "function(...) return ... end", "function() error({ 1 }) end", "nil", "3"]
THREAD = ["thread(0)", "thread(1)", "thread(2)", "nil", "{}"]
TIME = ["0", "-1", "951782400", "1e9", "'86400'", "1.5", "-4e9", "1609459200", "1546214400", "253402300799"]
FORMAT = [*(f"'%{letter}'" for letter in "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%"), "'%Ey %Od'", "'%Q'", "'%'", "'*t'"]
ARGUMENTS = {
    "table.insert": [LIST, NUMBER, TEXT, TEXT],
    "table.remove": [LIST, NUMBER],
    "table.concat": [LIST, TEXT, NUMBER, NUMBER],
    "table.move": [LIST, NUMBER, NUMBER, NUMBER, LIST],
    "table.sort": [LIST, ["nil", "function(a, b) return a > b end", "1", "false"]],
    "string.rep": [TEXT, NUMBER, TEXT],
    "string.find": [TEXT, TEXT, NUMBER, ["true", "nil", "false"]],
    "string.match": [TEXT, TEXT, NUMBER],
    "string.gsub": [TEXT, TEXT, [*TEXT, "{}"], NUMBER],
    "string.pack": [["'z'", "'i2'", "'s1 d'", "'?'"], TEXT, NUMBER],
    "utf8.len": [TEXT, NUMBER, NUMBER],
    "utf8.offset": [TEXT, NUMBER, NUMBER],
    "tonumber": [TEXT, ["nil", "10", "16", "1", "'2'"]],
    "rawget": [OBJECT, [*NUMBER, "'x'"]],
    "rawset": [OBJECT, [*NUMBER, "0/0"], TEXT],
    "rawlen": [[*OBJECT, "'abc'"]],
    "getmetatable": [OBJECT],
    "setmetatable": [OBJECT, META],
    "keys": [OBJECT],
    "next": [["{}", "{ 5 }", "nil", "'a'"], ["nil"]],
    "pcall": [["type", "function(...) return ... end", "function() error({ 1 }) end"], TEXT, NUMBER],
    "xpcall": [FUNCTION, ["type", "nil", "{}", "function() return 1, 2 end"], NUMBER],
    "loaded": [["'return 1, ...'", "'return x'", "'('", "nil"], TEXT, ["'t'", "'b'", "'bt'", "nil"], LIST],
    "in_range": [[each for each in NUMBER if each != "nil"]] * 3,
    "math.randomseed": [["1", "-7", "2.0", "'3'", "{}"], NUMBER],
    "utc": [FORMAT, TIME],
    "coroutine.create": [FUNCTION],
    "coroutine.wrap": [FUNCTION],
    "coroutine.status": [THREAD],
    "coroutine.close": [["thread(0)", "thread(1)", "nil", "{}"]],
    "coroutine.resume": [["thread(0)", "thread(2)", "nil", "{}"], TEXT],
}
# Plain Lua tells nil from no value in these, and would refuse the second.
ALWAYS_GIVEN = {"rawget": 2, "rawset": 3, "setmetatable": 2, "utc": 2, "pcall": 2, "xpcall": 3}


@pytest.fixture(scope="module")
def game():
    return Game(seed=0)


def differences(game, calls):
    code = PRELUDE + "return table.concat({" + "".join(f"try({call}),\n" for call in calls) + "}, '\\n')"
    ours, theirs = game.eval(code).split("\n"), LuaRuntime().execute(code, name="=eval").split("\n")
    return [each for each in zip(calls, ours, theirs, strict=True) if each[1] != each[2]]


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_function_agrees_with_plain_lua(game, name):
    dice, kinds = random.Random(name), ARGUMENTS[name]
    counts = (dice.randint(ALWAYS_GIVEN.get(name, 1), len(kinds)) for _ in range(300))
    calls = {", ".join([name, *map(dice.choice, kinds[:count])]) for count in counts}
    assert differences(game, sorted(calls)) == []


def test_os_time_agrees_with_plain_lua_in_utc(game, monkeypatch):
    dice, calls = random.Random(0), []
    for _ in range(300):
        date = {key: dice.randint(-70, 400) for key in ("month", "day", "hour", "min", "sec") if dice.random() < 0.9}
        date |= {"year": dice.randint(1600, 2500), dice.choice(["day", "min"]): dice.choice([1, "'07'", 2.0, 2.5])}
        calls.append("os.time, {" + ", ".join(f"{key} = {value}" for key, value in date.items()) + "}")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        found = differences(game, calls)
    time.tzset()
    assert found == []


@pytest.mark.parametrize(
    "code",
    [
        "_, n = ('aa'):gsub('a', 'b') return n",
        "return require('utf8') == utf8, require('string') == string, rawget(table, 'unpack') == table.unpack",
        "local n = 0 for _ in pairs(utf8) do n = n + 1 end return n, next(string) ~= nil, next(table, nil) ~= nil",
        "mine = 1 local all = {} for k, v in pairs(_G) do all[k] = v end return all.mine, all.print == print",
        "return rawget(_G, 'print') == print, rawget(_G, 'unset'), getmetatable(_G), pairs{} == next",
        "local m = {} setmetatable(_G, m) function m.__index(_, k) return k end return unset, rawget(_G, 'unset')",
        """local seen = {} setmetatable(_G, { __newindex = function(g, k, v) seen[#seen + 1] = k rawset(g, k, v) end })
           a = 1 a = 2 print = 3 return table.concat(seen), a, print""",
        "for _ = 1, 50 do pcall(error, 'stack overflow') pcall(assert, false, 'resulting string too large') end",
        "return xpcall(error, function() return 'handled' end, 'C stack overflow')",
        "local function f() return 1 + f() end return xpcall(f, function() return 'handled' end)",
        "return coroutine.resume(coroutine.create(error), 'stack overflow', 0)",
        "return (pcall(table.insert, {})), (pcall(collectgarbage, 'sweep'))",
    ],
)
def test_lua_is_as_its_manual_says(game, code):
    assert game.eval(code) == LuaRuntime().execute(code)


STRICT = """local declared = {}
setmetatable(_G, {
  __newindex = function(globals, name, value) declared[name] = true rawset(globals, name, value) end,
  __index = function(_, name) if not declared[name] then error("undeclared " .. name, 0) end end,
})"""


@pytest.mark.parametrize("where", ["Scripts/a.lua", "Scenes/a.lua"])
def test_a_library_that_makes_globals_strict_binds_only_who_requires_it(table, where):
    check = "empty = nil print(empty, select(2, pcall(function() return typo end)))"
    files = {"Lib/strict.lua": STRICT, "Scripts/a.lua": "", "Scenes/a.lua": check}
    table.mod("ship", files | {where: f"require 'strict' {files[where]}"})
    game = table.game()
    assert [game.run("ship/a").output[-1].text for _ in range(2)] == ["nil\tundeclared typo"] * 2
    assert game.eval("return typo") is None


def test_a_module_finds_the_metatable_that_its_callers_globals_have(table):
    table.mod("ship", {"Lib/look.lua": "return { found = getmetatable(_G) }"})
    assert table.transcript("local m = {} setmetatable(_G, m) print(require('ship/look').found == m)") == ["true"]
