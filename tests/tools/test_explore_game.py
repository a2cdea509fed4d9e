"""`explore` plays the whole game, reports only what can happen, and writes what it covered."""

import re

import pytest
from exploring import assert_as_marked, explored, places, run_here
from long_stories import SHAPES

FAIL = 'error("x") -- fails'


def action(body, more=""):
    return f"return {{ {more} EFFECTS = {{ {{ RUN = function(who)\n{body}\nend }} }} }}"


def handler(event, body):
    return f'Events:on("ship", "{event}", function(arg)\n{body}\nend)'


GAMES = {
    "an action": {"Actions/pay.lua": action(FAIL)},
    "an action behind a score": {
        "Actions/a.lua": action(FAIL, 'CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "rigging", SCORE = 90 } },')
    },
    "an effect's rare chance": {
        "Actions/a.lua": f"return {{ EFFECTS = {{ {{ CHANCE = 1e-6, RUN = function()\n{FAIL}\nend }} }} }}"
    },
    "a late day": {"Scripts/a.lua": handler("dayStarted", f"if arg == 200 then\n{FAIL}\nend")},
    "a quest of five parts": {
        **{
            f"Actions/a{n}.lua": action(f'if Game:Get("part", 0) == {n} then Game:Set("part", {n + 1}) end')
            for n in range(5)
        },
        "Scenes/end.lua": f'if Game:Get("part") == 5 then\n{FAIL}\nend',
    },
    "a counter": {
        "Actions/a.lua": action(f'Game:Set("n", Game:Get("n", 0) + 1)\nif Game:Get("n") == 40 then\n{FAIL}\nend')
    },
    "Lua's own memory": {
        "Lib/bag.lua": "return {}",
        "Actions/a.lua": 'local bag = require("bag")\n' + action("bag.rope = true"),
        "Scenes/s.lua": f'if require("bag").rope then\n{FAIL}\nend',
    },
    "a room and a locked chest": {
        "Scripts/a.lua": handler("newGame", 'World:move(Player, "deck")')
        + f'\nWorld:after("ship", "open", "chest", function()\n{FAIL}\nend)',
    },
    "a storylet": {
        "Actions/walk.lua": "return { HOURS = 1 }",
        "Storylets/a.lua": """return { SCENE = "squall", ON = { "action:walk" }, CHANCE = 0.0001,
          CONDITIONS = { { TYPE = "STAT", STAT = "nerve", MIN = 80 } } }""",
        "Scenes/squall.lua": f'if Game:Choose{{ "A", "B" }} == 2 then\n{FAIL}\nend',
    },
    "a panel, and a mod's own kinds": {
        "Scripts/a.lua": f"""Conditions:define("ship", "CALM", function() return Game:Get("calm") end)
Effects:define("ship", "LULL", function() Game:Set("calm", true) end)
Effects:define("ship", "SAIL", function() Game:Set("sailed", true) end)
Panels:define("ship", "log", "Log", function()
  if Game:Get("sailed") then\n{FAIL}\nend
  return {{}}
end)""",
        "Actions/lull.lua": "return { EFFECTS = { { LULL = true } } }",
        "Actions/sail.lua": 'return { CONDITIONS = { { TYPE = "CALM" } }, EFFECTS = { { SAIL = true } } }',
    },
    "the opening scene, a called one and an ending": {
        "mod.json": {"game": {"start": "intro", "base": False}},
        "Scenes/intro.lua": f"""if math.random(500) == 3 then\n{FAIL}\nend
Game:Set("name", Game:Ask("Name?"))
if Game:Choose{{ "Give up", "Go on" }} == 1 then Game:End() end
Game:Call("greet")""",
        "Scenes/greet.lua": 'Game:Narrate("Hello, " .. Game:Get("name"))',
        "Scenes/later.lua": f'print(#Game:Get("name"))\n{FAIL}',
    },
}


@pytest.mark.parametrize("name", GAMES)
def test_it_finds_the_failure_and_can_show_it(table, name):
    files = {"Growth/ship.ulgrowth": {}, **GAMES[name]}
    assert_as_marked(table, files)


SOUND = {
    "a scene that nothing starts is entered once": {
        "Scenes/a.lua": 'assert(not Game:Get("been"))\nGame:Set("been", true)'
    },
    "a scene counts on what starts it": {
        "Actions/a.lua": 'return { EFFECTS = { { RUN = function() Game:Set("to", "x") end }, { SCENE = "s" } } }',
        "Scenes/s.lua": 'print("To " .. Game:Get("to"))\nGame:Start("part" .. 2)',
        "Scenes/part2.lua": 'print("To " .. Game:Get("to"))',
    },
    "a scene counts on its action's conditions": {
        "Actions/a.lua": 'return { CONDITIONS = { { TYPE = "JOB", JOB = "sailor" } }, EFFECTS = { { SCENE = "s" } } }',
        "Scenes/s.lua": "print(Jobs:get((Jobs:current())).name)",
    },
    "a variable goes with a flag": {
        "Scenes/a.lua": 'World:establish("leak")\nGame:Set("told by", "Cook")',
        "Scenes/b.lua": 'if World:established("leak") then\n  print("By " .. Game:Get("told by"))\nend',
    },
    "a score does not change within a scene": {
        "Scenes/a.lua": """local tool = Knowledge:has("knots", 70) and { name = "fid" }
Game:Choose{ "A", "B" }
if Knowledge:has("knots", 70) then print(tool.name) end"""
    },
    "a stat stays within its bounds": {"Scenes/a.lua": 'assert(Player:GetStat("energy") <= 100)'},
}


@pytest.mark.parametrize("name", SOUND)
def test_no_false_alarm(table, name):
    assert explored(table, SOUND[name]).findings == []


@pytest.mark.parametrize(
    "test",
    [
        'Game:Get("n", 0) > 1e9',
        "Game:Visits() == 1e9",
        'Knowledge:score("knots") ^ 2 == 2',
        "math.random(1000) * 2 == 7",
        'require("l").seen',
        'Actor.id == "some" .. "body"',
    ],
)
def test_a_line_is_not_called_dead_without_proof(table, test):
    files = {"Scenes/a.lua": f'if {test} then\n  print(1)\nend\nGame:Set("n", 1)', "Lib/l.lua": "return {}"}
    [found] = explored(table, files, seconds=0.2).findings
    assert (found.code, found.line) == ("not-exhausted", 2)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_long_story_is_covered(table, shape):
    report = explored(table, SHAPES[shape](seed=1, size=20), seconds=0.4)
    [(source, ran)] = [each for each in report.hits.items() if each[0].name == "story"]
    passages = {n for n, line in enumerate(source.text.split("\n"), 1) if "Game:Narrate" in line}
    assert len(passages & set(ran)) >= 0.9 * len(passages) and not places(report, "script-error")


def test_coverage_of_explore_and_of_test(table):
    scene = 'if Game:Choose{ "A", "B" } == 1 then\n  print(1)\nelse\n  print(2)\nend\nif false then\n  print(3)\nend'
    cases = 'for n = 1, 2 do Test:case("c" .. n, function() Test:play("a", { 1 }) end) end'
    table.mod("ship", {"Scenes/a.lua": scene, "Tests/t.lua": cases, "Scripts/s.lua": "Loaded = true"})

    def hits(command, file):
        out = table.home / "out" / "lcov.info"
        run_here(["tutelage", command, "--mods", str(table.mods), "--coverage", str(out)])
        [record] = [each for each in out.read_text().split("end_of_record\n") if file in each.partition("\n")[0]]
        lines = {int(line): int(count) for line, count in re.findall(r"^DA:(\d+),(\d+)$", record, re.MULTILINE)}
        assert f"LF:{len(lines)}\nLH:{sum(map(bool, lines.values()))}\n" in record
        return lines

    assert {1: 1, 2: 1, 4: 1, 7: 0}.items() <= hits("explore", "a.lua").items()
    assert {1: 2, 2: 2, 4: 0, 7: 0}.items() <= hits("test", "a.lua").items()
    assert hits("test", "s.lua") == {1: 2}


@pytest.mark.parametrize(
    "step", ["dance", "draw:x=1", "save:x", "wait", "choose", "do:[1,2,3,4,5,6]", "run:5", "given:x"]
)
def test_replay_explains_a_wrong_step(table, step):
    ran = run_here(["tutelage", "replay", "--mods", str(table.mods), step])
    assert ran.status == 1 and ran.err.strip() and "Traceback" not in ran.err
