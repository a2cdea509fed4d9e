"""Searches of strings give what Lua's own give, and none can hold the host past its limits."""

import random

import pytest
from lupa.lua54 import LuaRuntime
from tutelage import Game, LimitError, Limits

WRITTEN = """a b c . %a %d %s %w %S %p %. %z %% [ab] [^a] [a-c1] [%d,] []] [^]] [a-] ^ $ ( ) () (a) (.-) (%w+) (a*)
%1 %2 %0 %b() %baa %b( %f[%w] %f[^a] %f [ % ] , é"""
PIECES = [*WRITTEN.split(), " "]
REPLACEMENTS = ['"<%0>"', '"%1%2"', '"%1%%"', '"%x"', '""', "7", "{ a = 1, b = false, c = {} }", "select", "type"]
SHOW = """local function show(...)
  local all = table.pack(...)
  for i = 1, all.n do all[i] = ("%q"):format(all[i]) end
  return (table.concat(all, " "):gsub("%w*:%d+: ", ""):gsub("to '[%w.?]+'", ""):gsub("[\\128-\\255]", string.byte))
end
local function all(...)
  local found = {}
  for a, b in string.gmatch(...) do found[#found + 1] = show(a, b) end
  return table.concat(found, "|")
end
"""
# It matches nothing and changes no result, but makes a pattern look too slow for C.
BALLAST = "#?" * 40


def searches(seed, ballast):
    dice = random.Random(seed)
    for _ in range(400):
        parts = [dice.choice(PIECES) + dice.choice(["", "", "", *"*+-?"]) for _ in range(dice.randint(0, 5))]
        parts.insert(dice.randint(0, len(parts)), ballast)
        pattern = dice.choice(["", "", "^"]) + "".join(parts) + dice.choice(["", "", "$"])
        given = f"[=[{''.join(dice.choices('aaabbc1 ,().]^é', k=dice.randint(0, 14)))}]=], [=[{pattern}]=]"
        start = dice.choice(["nil", "nil", "nil", 0, 2, -3, -99, 15, 99, "'3'"])
        yield f"string.find, {given}, {start}"
        yield f"string.find, {given}, {start}, true"
        yield f"string.match, {given}, {start}"
        yield f"all, {given}, {start}"
        yield f"string.gsub, {given}, {dice.choice(REPLACEMENTS)}, {start}"


@pytest.fixture(scope="module")
def game():
    return Game(seed=0)


@pytest.mark.parametrize("ballast", ["", BALLAST], ids=["in C", "in Lua"])
@pytest.mark.parametrize("seed", range(3))
def test_searches_agree_with_plain_lua(game, seed, ballast):
    calls = list(searches(seed, ballast))
    code = SHOW + "return table.concat({" + "".join(f"show(pcall({call})),\n" for call in calls) + "}, '\\n')"
    ours, theirs = game.eval(code).split("\n"), LuaRuntime().execute(code, name="=plain").split("\n")
    assert [each for each in zip(calls, ours, theirs, strict=True) if each[1] != each[2]] == []


@pytest.mark.parametrize(
    "search, result",
    [
        ('local n = 0 for _ in ("x"):rep(5e6):gmatch("(.-)\\n") do n = n + 1 end return n', 0),
        ('local n = 0 for _ in ("a line\\n"):rep(2e4):gmatch("([^\\n]*)\\n") do n = n + 1 end return n', 20000),
        ('return #("  word"):rep(3e4):match("^%s*(.-)%s*$")', 179998),
        ('return #(" "):rep(2e5):gsub("%s+$", "x")', 1),
        ('return ((" "):rep(2e5) .. "x"):find("%s+$")', None),
        ('return select(2, ("k=v, "):rep(2e4):gsub("(%w+)=(%w+)", "%2=%1"))', 20000),
        ('return #("(" .. ("(a)"):rep(2e4) .. ")"):match("%b()")', 60002),
        ('return (("a"):rep(1e5) .. "b"):find(("a"):rep(5e4) .. "b", 1, true)', (50001, 100001)),
    ],
)
def test_everyday_patterns_on_long_texts_fit_in_a_handlers_budget(search, result):
    assert Game(seed=0, limits=Limits(scene_instructions=Limits().handler_instructions)).eval(search) == result


@pytest.mark.parametrize(
    "search",
    [
        'string.find(("a"):rep(70), ("a*"):rep(9) .. "b")',
        '("a"):rep(70):match(("a?"):rep(70) .. ("a"):rep(70) .. "b")',
        'for _ in ("a"):rep(9000):gmatch(("a-"):rep(20) .. "z") do end',
        '("a"):rep(9000):gsub("(a*)(a*)%1%2b", "")',
        '("("):rep(5e6):find("%b()")',
        '("a"):rep(1e7):find(("a"):rep(5e6) .. "b", 1, true)',
        '("a"):rep(1e7):find(("a"):rep(5e6) .. ")")',
        '("a"):rep(1e6):gsub("", ("%0"):rep(1e6))',
        '("a"):rep(1e7):find("[" .. ("b"):rep(1e5) .. "]"):error()',
    ],
)
def test_a_search_that_would_take_hours_is_stopped(search):
    game = Game(seed=0, limits=Limits(seconds=0.05))
    with pytest.raises(LimitError, match=r"^eval:1: .*time limit"):
        game.eval(f"while true do pcall(function() {search} end) end")
    assert game.eval('return ("k = v"):match("^(.-)%s*=%s*(.-)$")') == ("k", "v")
