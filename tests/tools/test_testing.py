from pathlib import Path
from xml.etree import ElementTree

import pytest
from tutelage.game.engine import Setup
from tutelage.tools.test_runner import run_tests

SCENES = {
    "Scenes/pay.lua": """Game:Say(Actor, "Calm", "Well?")
if Game:Choose{ "Yes", { ID = "no", TEXT = "No" }, { TEXT = "Climb", CONDITIONS = {
  { TYPE = "STAT", STAT = "nerve", MIN = 50 } } } } == 1 then Player:ModifyStat("money", 3) end
print("done")""",
    "Scenes/first.lua": 'Game:Start("pay", "cook")',
    "Scenes/broken.lua": "\nerror('snapped')",
    "Actions/call.lua": 'return { EFFECTS = { { SCENE = "pay" } } }',
}


def run(table, text, **options):
    table.mod("ship", {**SCENES, "Tests/a.lua": text})
    return run_tests(Setup(mods=[table.mods]), **options)


def findings(results):
    return [(Path(f.file).name, f.line, f.code, f.message) for result in results for f in result.findings]


@pytest.mark.parametrize(
    "body",
    [
        'Test:equal(Test:play("pay", { "Yes" }), { "Someone (Calm): Well?", "done" })',
        'Test:contains(Test:play("pay", { 2 }, "cook"), "Cook (Calm)")',
        'Test:contains(Test:play("first", { "no" }), "Cook (Calm)")',
        'Actions:run("call") Test:play(nil, { 1 }) Test:equal(Player:GetStat("money"), 3)',
        'Actions:run("call") Test:play("pay", { 1 }) Test:equal(Player:GetStat("money"), 3)',
        "Game:Wait(48) Test:equal(Game:Day(), 2.0)",
        "Test:equal({ a = { 1, 2 }, [5] = Player }, { [5] = Player, a = { 1, 2.0 } }) Test:equal(Jobs:current(), nil)",
        "Test:near(0.1 + 0.2, 0.3)",
        'assert(not pcall(Test.play, Test, "broken")) Test:play("pay", { 1 })',
        """local heard = 0
        Events:on("test", "statChanged", function() heard = heard + 1 end)
        Test:play("pay", { 1 }) Test:play("pay", { 1 }) Test:equal(heard, 2)""",
    ],
)
def test_a_case_that_passes(table, body):
    results = run(table, f'Test:case("a", function() {body} end)')
    assert [result.name for result in results] == ["a"] and findings(results) == []


@pytest.mark.parametrize(
    "body, cause",
    [
        ("Test:equal(1, 2)", "expected 2, got 1"),
        ('Test:equal(1, "1", "wages")', 'wages: expected "1", got 1'),
        ("Test:equal(true, 1)", "expected 1, got true"),
        ("Test:equal(nil, false)", "expected false, got nil"),
        ("Test:equal({ a = { 1 } }, { a = { 2 } })", "expected { a = { 2 } }, got { a = { 1 } }"),
        ("Test:near(1, 2, 0.5)", "expected 2 give or take 0.5, got 1"),
        ('Test:contains({ "a" }, "b")', 'holds "b"'),
        ('Test:play("pay")', "waits at a choice: 1 (Yes), 2 (no)"),
        ('Test:play("pay", { 1, 2 })', "left over: { 2 }"),
        ('Test:play("pay", { "Climb" })', "Nerve"),
        ('Test:play("pay", { "Maybe" })', '"Maybe", was refused'),
        ('Test:play("pay", { {} })', "place or id"),
        ('Test:play("pey")', "pey"),
        ("Test:play()", "none is queued"),
        ('Test:case("b", print)', "top level"),
        ("while true do end", "instructions"),
    ],
)
def test_a_case_that_fails_leaves_the_next_alone(table, body, cause):
    results = run(table, f'Test:case("a", function()\n  {body}\nend)\nTest:case("b", function() end)')
    [(file, line, code, message)] = findings(results)
    assert (file, line, code) == ("a.lua", 2, "test-failed") and cause in message and '"a"' in message
    assert [result.failed for result in results] == [True, False]


def test_a_scenes_failure_is_placed_in_the_scene(table):
    [(file, line, _, message)] = findings(run(table, 'Test:case("a", function()\n  Test:play("broken")\nend)'))
    assert (file, line) == ("broken.lua", 2) and "Tests/a.lua:2" in message


def test_a_handler_that_fails_fails_the_case(table):
    table.mod("ship", {"Scripts/s.lua": 'Events:on("ship", "statChanged", function() error("x") end)'})
    [result] = run(table, 'Test:case("a", function() Player:SetStat("nerve", 1) end)')
    assert result.failed


def test_each_case_has_a_new_game_and_new_lua(table):
    table.mod("ship", {"Scripts/s.lua": "local n = 0\nfunction Count() n = n + 1 return n end"})
    case = 'Test:case("a", function() Test:equal(Count(), 1) Test:equal(Player:ModifyStat("nerve", 1), 1) end)\n'
    results = run(table, case * 3)
    assert len(results) == 3 and findings(results) == []


def test_a_scene_that_opens_the_game_is_set_aside(table):
    table.mod("ship", {"Scripts/s.lua": 'Events:on("ship", "newGame", function() Game:Start("pay") end)'})
    assert findings(run(table, 'Test:case("a", function() Test:play("first", { 1 }) end)')) == []


@pytest.mark.parametrize(
    "text, code", [("\nif then", "syntax"), ("\nerror('x')", "script-error"), ("local unused", "no-cases")]
)
def test_a_file_that_gives_no_case(table, text, code):
    assert [found[2] for found in findings(run(table, text))] == [code]


def test_a_broken_mod_gives_findings(table):
    table.mod("ship", {"Stats/bad.ulstat": "{"})
    assert [found[0] for found in findings(run(table, ""))] == ["bad.ulstat"]


def test_cases_start_from_a_save_which_stays_as_it_is(table):
    game = table.game()
    game.player.set_stat("nerve", 7)
    game.save(table.save)
    before = table.save.read_bytes()
    case = 'Test:case("a", function() Test:equal(Player:ModifyStat("nerve", 1), 8) end)\n'
    assert findings(run(table, case * 2, load=table.save)) == []
    table.cli("test", "--load", table.save, "--junit", table.save, status=2)
    assert table.save.read_bytes() == before


def test_junit(table):
    text = 'Test:case("<good>\\0", function() end)\nTest:case("bad", function() Test:equal("<", 2) end)'
    table.mod("ship", {"Tests/a.lua": text})
    assert "1 passed, 1 failed" in table.cli("test", "--junit", "out/junit.xml", status=1).err
    root = ElementTree.parse(table.home / "out/junit.xml").getroot()
    assert (root.get("tests"), root.get("failures")) == ("2", "1")
    good, bad = root.iter("testcase")
    assert (good.get("name"), len(good)) == ("<good>\ufffd", 0)
    assert 'expected 2, got "<"' in bad.find("failure").get("message")


def test_the_bundled_mods_pass_their_own():
    results = run_tests(Setup())
    assert findings(results) == []
    assert {result.file.partition("/")[0] for result in results} >= {"ul_Base", "ynl_Nightlife"}


def test_a_failure_shows_what_the_case_printed(table):
    [result] = run(table, 'Test:case("a", function() print("aft") Test:play("pay", { 1 }) print(2) error("x") end)')
    assert [found.extra for found in result.findings] == [{"printed": "aft\n2"}]


@pytest.mark.parametrize("body", ["assert(1 == 2)", "Test:equal(1, 2)"])
def test_a_failed_assertion_does_not_blame_its_line(table, body):
    [(_, _, code, message)] = findings(run(table, f'Test:case("a", function() {body} end)'))
    assert code == "test-failed" and message.splitlines()[0].endswith('"a"). Correct the mod, or the test.')


def test_a_case_warns_of_what_a_save_would_lose(table):
    table.mod("kept", {"Lib/it.lua": "return {}"})
    body = 'local it = require("kept/it") it.stub, it.walk = function() end, coroutine.create(print)'
    [result] = run(table, f'Test:case("a", function() {body} end)')
    assert [(found.code, "return.walk" in found.message) for found in result.findings] == [("not-saved", True)]
