"""`check` finds a global that is read and never set, and leaves ordinary Lua alone."""

from pathlib import Path

import pytest
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check


def found(table, files):
    table.mod("ship", files)
    return [
        (Path(each.file).name, each.line, each.code)
        for each in check(Setup(mods=[table.mods]))
        if each.code != "unreachable-node"
    ]


@pytest.mark.parametrize(
    "code",
    [
        "print(dya)",
        'print("a" .. dya)',
        'print("a"..dya)',
        "if has_kye then print(1) end",
        "do local n = 1 end print(n)",
        "local n = n",
        "local function f(a) return a end print(a)",
        "for i = 1, 2 do end print(i)",
        "local t = { [key] = 1 }",
        "local t = { value }",
        "local t = { x = x }",
        "function Missing.f() end",
        "Missing.x = 1",
        "local T = {} function T.f() return self end",
        'io.open("x")',
        "print(unpack({}))",
        "--[[ local x ]] print(x)",
        "print([[\"]], x, '\"')",
        "local f = function() return f end",
    ],
)
def test_it_is_found(table, code):
    assert found(table, {"Scenes/a.lua": f"\n{code}"}) == [("a.lua", 2, "unset-global")]


@pytest.mark.parametrize(
    "code",
    [
        "count = (count or 0) + 1",
        "function greet() end greet()",
        "local function f(n) return f(n) end",
        "for k, v in pairs({}) do print(k, v) end for i = 1, 2 do print(i) end",
        "repeat local done = true until done",
        "local a <const>, b = 1, 2 print(a, b)",
        "goto on ::on::",
        "local t = { x = 1, y = { z = 2 } } print(t.x, t . y, t:z(), 1e5, 0xff)",
        "local T = {} function T:f(...) return self, ... end",
        'print("dya") -- dya\n--[==[\ndya ]==] print([[ dya ]])',
        "print(Actor, Player, _VERSION, string, os, utf8, coroutine, math, table, _G, load, require)",
        "local unpack = table.unpack or unpack",
        "if jit then print(jit.version) end",
        'if Sound then Sound:Play("x") end',
        '_G.made = 1 _G["other"] = 2 rawset(_G, "third", 3) print(made, other, third)',
        "for k, v in pairs({ sin = 1 }) do _G[k] = v end print(sin)",
        "setmetatable(_G, { __index = function() return 1 end }) print(anything)",
        "local _ENV = { x = 1 } return x",
    ],
)
def test_it_is_no_mistake(table, code):
    assert found(table, {"Scenes/a.lua": code}) == []


def test_whose_globals_are_whose(table):
    table.mod("other", {"Scripts/a.lua": "Theirs = 1"})
    files = {
        "mod.json": {"host": {"Sound": ["Play"]}},
        "Scripts/a.lua": 'Least, Ours = 0, 1\nEvents:on("ship", "dayStarted", function() print(Actor) end)',
        "Lib/l.lua": "Exported = Ours\nlocal gf = getfenv\nif Opt then print(Opt) end\nreturn function() f() end",
        "Scenes/a.lua": 'Mood = 1 print(Ours, Exported) Sound:Play("a", 1, 2)\nprint(Theirs)',
        "Scenes/b.lua": "print(Mood)",
    }
    places = {("l.lua", 4), ("a.lua", 2), ("b.lua", 1)}
    assert sorted(found(table, files)) == sorted((*place, "unset-global") for place in [*places, ("a.lua", 2)])


def test_the_nearest_name_is_offered(table):
    table.mod("ship", {"Scenes/a.lua": "local day = 1\nprint(dya)"})
    assert any("Did you mean 'day'?" in each.message for each in check(Setup(mods=[table.mods])))
