import shutil
from pathlib import Path

import pytest
from harness import ROOT, Table
from hypothesis import given
from hypothesis import strategies as st
from tutelage import ScriptError
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check

EXAM = 'Qualifications:grant("ship/ticket")'
WORLD = {
    "rooms": [{"id": "deck", "exits": {"down": "hold"}}, {"id": "hold"}],
    "things": [{"id": "chest", "kind": "container", "in": "hold"}, {"id": "leak", "kind": "fact"}],
}


def findings(table, files):
    table.mod("ship", {"World/ship.ulworld": WORLD, "Lib/exam.lua": EXAM, **files})
    # These fragments use names that they never set. test_check_globals.py is about those.
    return [found for found in check(Setup(mods=[table.mods])) if found.code != "unset-global"]


def places(table, files):
    return [(Path(found.file).name, found.line, found.code) for found in findings(table, files)]


@pytest.mark.parametrize(
    ("code", "near"),
    [
        ('Knowledge:has("knotts")', "knots"),
        ("Knowledge:has 'Knots'", "knots"),
        ("Knowledge:has[[knotts]]", "knots"),
        ('Knowledge:has("knots", "cok")', "cook"),
        ('Knowledge:check{ "knots", "riging:50" }', "rigging"),
        ('local K = Knowledge K:score("knotts")', "knots"),
        ('local Knowledge = Knowledge Knowledge:score("knotts")', "knots"),
        ('do local Knowledge = {} end Knowledge:score("knotts")', "knots"),
        ('Knowledge.score(Knowledge, "knotts")', "knots"),
        ('Actor:GetStat("nerv")', "nerve"),
        ('for _, who in ipairs(People:all()) do who:SetStat("nerv", 1) end', "nerve"),
        ('People:get("cok")', "cook"),
        ('Actions:run("eet")', "eat"),
        ('local exam = require "exan"', "exam"),
        (
            'Game:Notify{ TargetKind = "map", Target = "knotts" } '
            'Game:Notify{ TargetKind = "knowledge", Target = "knotts" }',
            "knots",
        ),
        ('Game:Say("cok", "Calm", "Soup.")', "cook"),
        ("People:create{ name = name, knowledge = { knotts = 5 } }", "knots"),
        ('Qualifications:has("ticket")', "ship/ticket"),
        ('Jobs:hire("sailer")', "sailor"),
        ('Actions:run("study", { target = "knotts" })', "knots"),
        ('Game:Start("ship/voyag")', "ship/voyage"),
        ('Game:Choose{ x, { TEXT = y, CONDITIONS = { { TYPE = "JOB", JOB = "sailer", RANK = z } } } }', "sailor"),
        ('local gate = { TYPE = "STAT", STAT = "nerv", MIN = 1 }', "nerve"),
        ('World:open("chets")', "chest"),
        ('World:go("dwon")', "down"),
        ('World:after("ship", "open", "chets", print)', "chest"),
        ('Game:Choose{ { TEXT = "a", CONDITIONS = { { TYPE = "WORLD", ESTABLISHED = "leek" } } } }', "leak"),
        ('People:create{ id = "bosun" } People:get("bossun")', "bosun"),
        ('People:create{ id = any } People:get("cok")', "cook"),
    ],
)
def test_a_misspelt_id_is_found_with_the_nearest(table, code, near):
    [found] = findings(table, {"Scenes/voyage.lua": f"-- é\n{code}"})
    assert (found.code, found.line) == ("unknown-id", 2)
    assert f"Did you mean '{near}'?" in found.message


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('Knowlege:has("knots")', "unknown-function"),
        ('Game:Has("knots")', "unknown-function"),
        ('Player:getStat("nerve")', "unknown-function"),
        ('local cook = assert(People:get("cook")) cook:Say("Soup.")', "unknown-function"),
        ("Test:equal(1, 1)", "unknown-function"),
        ('Game.Say(Actor, "Calm", "Hi")', "missing-colon"),
        ("Knowledge.score(id)", "missing-colon"),
        ("Game.Day()", "missing-colon"),
        ('Player.GetStat("nerve")', "missing-colon"),
        ("local function f(who) who.SetStat(stat, 1) end", "missing-colon"),
        ('Knowledge:learn("knots", -1)', "wrong-value"),
        ('Knowledge:learn("knots")', "wrong-value"),
        ('Game:Choose{ { TEXT = "a", CONDITION = {} } }', "unknown-key"),
    ],
)
def test_a_wrong_call_is_found(table, code, expected):
    assert places(table, {"Scenes/a.lua": code}) == [("a.lua", 1, expected)]


@pytest.mark.parametrize(
    "code",
    [
        '-- Knowledge:has("x")\n--[[ Game.Sya() next(t) { TYPE = "JOB", JOB = "x" } ]]',
        "print('Knowledge:has(\"x\")', [[Game.Say() next(t)]])",
        'Knowledge:has("kno" .. "ts") Knowledge:has(id) Knowledge:has(("%s"):format(x)) Knowledge:has("kn\\111ts")',
        'local Knowledge = {} Knowledge.has("x")',
        "local function f(Game) Game:Sya() end for _, Jobs in ipairs(t) do Jobs.hire() end",
        "local K = Knowledge K = other K:anything()",
        "repeat local Game = f() until Game.over()",
        "World = {} World.spin()",
        "local _ENV = { Game = f() } Game.over()",
        'self.Game:Sya() game.Knowledge.has("x") Sound:Play("bell")',
        'Knowledge.has(Knowledge, "knots") pcall(Knowledge.has, Knowledge, "knots") Player.GetStat(Player, "nerve")',
        "if Game.Vibrate then Game:Vibrate() end",
        'local Ship = {} function Ship:GetStat(id) end Ship:GetStat("hull")',
        'Knowledge:has("knots", "cook") Knowledge:has("knots", Actor) Knowledge:has("knots", nil, nil)',
        "Game:Say(f()) Game:Say(...) Game:Say(nil, nil, 5) Game:Choose{ table.unpack(t) } Game:Choose(t)",
        'Game:Choose{ { [key] = "a" }, { TEXT = "b", ID = nil, CONDITIONS = { { TYPE = kind, MIN = 1 } } } }',
        'local item = { TYPE = "JOB", JOB = "sweep", ROOM = 2 }',
        'People:create{ id = "mate" } Game:Say("mate", "Calm", "Aye.") World:examine("mate")',
        'for i = 1, 3 do People:create{ id = "hand" .. i } end People:get("hand2")',
        'People:create{ name = "Stowaway" } People:get("person_3")',
        'for _, id in ipairs{ "cook2" } do People:create{ id = id } end People:get("cook2")',
        'World:create{ id = "rumour", kind = "supposition" } World:suppose("rumour") World:go("down") World:go("hold")',
        "if next(t) == nil or not next(t) or (a and next(t)) then end local empty = nil ~= next(t) assert(next(t))",
        "local function next(x) end next(1) local t = { next = 1 } t.next(2) t:next(3) print(t.next, 1)",
        "local next = 1 print(next, 2)",
        'require("exam") require "ship.exam" require(name) pcall(require, "bit") t.require("x") t:require("x")',
        'local require = f require("x") Game:Notify{ TargetKind = "map", Target = "harbour" }',
    ],
)
def test_sound_code_is_left_alone(table, code):
    assert places(table, {"Scenes/a.lua": code}) == []


@pytest.mark.parametrize(
    ("manifest", "disable", "severity"),
    [
        ({}, [], "error"),
        ({"after": ["harbour"]}, [], "error"),
        ({"after": ["lighthouse"]}, [], "warning"),
        ({}, ["harbour"], "warning"),
    ],
)
def test_an_id_in_code_is_an_error_unless_a_mod_that_is_off_may_have_it(table, manifest, disable, severity):
    table.mod("harbour", {"Scenes/b.lua": EXAM})
    table.mod("ship", {"mod.json": manifest, "Lib/exam.lua": EXAM, "Scenes/a.lua": 'Knowledge:has("tides")'})
    [found] = check(Setup(mods=[table.mods], disable=disable))
    assert (found.code, found.severity) == ("unknown-id", severity)


def test_an_id_that_loading_only_warns_of_is_an_error_here(table):
    action = 'return { CONDITIONS = { { TYPE = "STAT", STAT = "nerv", MIN = 1 } } }'
    found = findings(table, {"Actions/a.lua": action, "Scenes/b.lua": 'Player:GetStat("nerv")'})
    assert [(Path(each.file).name, each.severity) for each in found] == [("a.lua", "error"), ("b.lua", "error")]


def test_a_missing_library_is_reported_once(table):
    found = places(table, {"Scripts/a.lua": '\nrequire("charts")'})
    assert [place[:2] for place in found] == [("a.lua", 2)]


def test_an_id_that_code_may_compute_is_a_warning(table):
    [found] = findings(table, {"Scenes/a.lua": 'People:create{ id = any } People:get("cok")'})
    assert found.severity == "warning"


def test_of_errors_only_an_id_in_code_can_be_silenced(table):
    code = 'People:get("guest") -- tutelage: ignore unknown-id\nGame.Day() -- tutelage: ignore missing-colon'
    rooms = '{"rooms": [{"id": "top", "exits": {"up": "sky"}}]} // tutelage: ignore unknown-id'
    found = places(table, {"Scenes/a.lua": code, "World/b.ulworld": rooms})
    assert found == [("a.lua", 2, "missing-colon"), ("b.ulworld", 1, "unknown-id")]


def test_a_mods_own_global_hides_the_api_only_in_that_mod(table):
    table.mod("other", {"Scripts/a.lua": "Jobs = {}", "Scenes/a.lua": "Jobs.sweep()"})
    assert places(table, {"Scenes/b.lua": "Jobs.sweep()"}) == [("b.lua", 1, "unknown-function")]


def test_a_test_may_make_a_wrong_call_on_purpose(table):
    code = 'pcall(function() Knowledge:learn("knots", -1) end)\nTest:play("nowhere")\nTest:eqaul(1, 1)'
    found = places(table, {"Tests/a.lua": code, "Tests/b.lua": "x ="})
    assert found == [("a.lua", 2, "unknown-id"), ("a.lua", 3, "unknown-function"), ("b.lua", 1, "syntax")]


@pytest.mark.parametrize(
    ("raising", "is_found"),
    [
        ('Events:emit("storm_over")', False),
        ('Events:after(1, "storm_over")', False),
        ('Events:every(1, "storm_over", 2)', False),
        ('local NAME = "storm_over" Events:emit(NAME)', False),
        ('Events:emit("storm_" .. phase)', False),
        ("Events:emit(name)", False),
        ('Events:emit("calm_" .. phase)', True),
        ('-- Events:emit("storm_over")', True),
        ('Events:emit("storm_ovre")', True),
    ],
)
def test_an_event_must_be_raised(table, raising, is_found):
    table.mod("other", {"Scenes/a.lua": raising})
    found = places(
        table, {"Scripts/a.lua": 'Events:on("ship", "storm_over", print) Events:on("ship", "newGame", print)'}
    )
    assert found == [("a.lua", 1, "unraised-event")] * is_found


def test_every_place_of_an_id_in_definitions_is_given_once(table):
    action = """return {
      CONDITIONS = {
        { TYPE = "STAT", STAT = "nerv", MIN = 1 } },
      EFFECTS = {
        { STAT = "nerv", AMOUNT = 1 } } }"""
    found = places(
        table, {"Actions/a.lua": action, "People/b.ulpeople": '{"people": [{"id": "b", "stats": {"nerv": 1}}]}'}
    )
    assert found == [("a.lua", 3, "unknown-id"), ("a.lua", 5, "unknown-id"), ("b.ulpeople", 1, "unknown-id")]


def test_a_broken_file_is_not_held_against_the_files_that_use_it(table):
    files = {"Knowledge/ship.ulknowledge": '{ "nodes": [{ "id": "knots" } { "id": "rigging" }] }'}
    found = places(table, files | {"Scenes/a.lua": 'Knowledge:has("knots")\nKnowledge:has("oars")'})
    assert found == [("ship.ulknowledge", 1, "syntax"), ("a.lua", 2, "unknown-id")]


def test_what_only_a_new_game_would_refuse_is_found(table):
    people = '{"people": [{"id": "mate", "job": "sailor", "rank": 3}]}'
    assert places(table, {"People/b.ulpeople": people}) == [("b.ulpeople", 1, "wrong-value")]


CERTIFIED = {
    "Qualifications/pilot.ulqualification": {"qualifications": [{"id": "pilot"}]},
    "Knowledge/pilot.ulknowledge": {
        "nodes": [
            {"id": "pilot", "field": "sea", "qualification": "ship/pilot"},
            {"id": "shoals", "field": "sea", "requires": ["pilot"]},
        ]
    },
    "Jobs/pilot.lua": 'return { RANKS = { {}, { REQUIRES = { "shoals:50" } }, {} } }',
}
AWARD = """return { CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "%s" } },
  EFFECTS = { { QUALIFICATION = "ship/pilot" } } }"""


@pytest.mark.parametrize(
    ("files", "nodes", "ranks"),
    [
        ({}, 2, 1),
        ({"Scenes/a.lua": 'Qualifications:grant("ship/pilot")'}, 0, 0),
        ({"Scenes/a.lua": "Qualifications:grant(which)"}, 0, 0),
        ({"Scenes/a.lua": 'Qualifications:revoke("ship/pilot") Knowledge:grant("pilot", 100)'}, 2, 1),
        ({"Tests/a.lua": 'Qualifications:grant("ship/pilot")'}, 2, 1),
        ({"Scenes/a.lua": 'Knowledge:grant("shoals")'}, 1, 1),
        ({"Scenes/a.lua": 'Knowledge:grant("shoals", 50)'}, 1, 0),
        ({"Scenes/a.lua": 'People:create{ qualifications = { "ship/pilot" } }'}, 0, 0),
        ({"People/a.ulpeople": {"people": [{"id": "old", "job": "pilot", "rank": 2}]}}, 0, 1),
        ({"People/a.ulpeople": {"people": [{"id": "old", "qualifications": ["ship/pilot"]}]}}, 0, 0),
        (
            {
                "People/a.ulpeople": {"people": [{"id": "old", "job": "pilot"}]},
                "Jobs/pilot.lua": 'return { REQUIRES = { "shoals" } }',
            },
            0,
            0,
        ),
        ({"Actions/a.lua": AWARD % "rigging"}, 0, 0),
        ({"Actions/a.lua": AWARD % "shoals"}, 2, 1),
    ],
)
def test_what_nobody_can_reach(table, files, nodes, ranks):
    codes = [found.code for found in findings(table, CERTIFIED | files)]
    assert codes == ["unreachable-rank"] * ranks + ["unreachable-node"] * nodes


def test_the_bundled_mods_are_sound_and_the_command_says_so(table):
    assert table.cli("check", "--json", mods=False).out == ""


@pytest.mark.parametrize(
    ("file", "right", "wrong", "code", "where"),
    [
        ("Scenes/ynl_trial_shift.lua", 'learn("first_aid"', 'learn("frist_aid"', "unknown-id", None),
        ("Scenes/ynl_trial_shift.lua", '= "ynl_bar_work"', '= "ynl_barwork"', "unknown-id", None),
        ("Actions/ynl_story.lua", "/ynl_critic", "/ynl_critc", "unknown-id", None),
        ("Scripts/ynl_reputation.lua", "jobChanged", "jobChange", "unraised-event", None),
        ("Jobs/ynl_bar_staff.lua", '"ynl_cocktail_list"', '"ynl_cocktail_lst"', "unreachable-rank", None),
        ("Scenes/ynl_cocktail_list.lua", "Qualifications:grant", "Qualifications:has", "unreachable-rank", "Jobs"),
    ],
)
def test_a_mistake_planted_in_a_bundled_mod_is_found(tmp_path, file, right, wrong, code, where):
    copy = shutil.copytree(ROOT / "mods", tmp_path / "mods")
    path = copy / "ynl_Nightlife" / file
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(right, wrong), encoding="utf-8")
    [found, *_] = [found for found in check(Setup(mods=[copy])) if found.code == code]
    if where:
        assert Path(found.file).parent.name == where
    else:
        assert (found.file, found.line) == (str(path), text[: text.index(right)].count("\n") + 1)


def test_errors_fail_the_command_and_warnings_do_not(table):
    table.mod("ship", {"Scripts/a.lua": 'Events:on("ship", "\x1b[2J", print)', "Lib/exam.lua": EXAM})
    assert "\x1b" not in table.cli("check").out
    table.mod("ship", {"Scripts/a.lua": "", "Scenes/a.lua": "\nGame.Day()"})
    [found] = table.cli("check", "--json", status=1).items
    place = {"severity": "error", "code": "missing-colon", "file": str(table.mods / "ship/Scenes/a.lua"), "line": 2}
    assert found == place | {"message": found["message"]}


VALUES = st.sampled_from(['"knots"', '"oars"', '"cook"', '""', "5", "-1", "0.5", "nil", "true", "{}", '{ "knots" }'])
FUNCTIONS = ["Knowledge:learn", "Knowledge:has", "Knowledge:check", "Game:Say", "Game:Set", "Player:SetStat"]
CALLS = st.builds("{}({})".format, st.sampled_from(FUNCTIONS), st.lists(VALUES, max_size=3).map(", ".join))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("check"))
    return table, table.game()


@given(calls=st.lists(CALLS, min_size=10, max_size=40))
def test_a_call_is_called_wrong_exactly_if_it_fails(shared, calls):
    table, game = shared
    found = findings(table, {"Scenes/a.lua": "\n".join(calls)})
    for line, call in enumerate(calls, 1):
        here = [each for each in found if each.line == line]
        try:
            game.eval(call)
        except ScriptError:
            assert any(each.severity == "error" for each in here), call
        else:
            assert all(each.severity == "warning" or each.code == "unknown-id" for each in here), call


@pytest.mark.parametrize(
    ("path", "code", "home"),
    [
        ("Scripts/fish.lua", 'return { NAME = "Fish", HOURS = 2 }', "Actions/."),
        ("Scripts/fish.lua", 'local pay = 2\nreturn { { ID = "a", RANKS = { { PAY = pay } } } } -- jobs', "Jobs/."),
        ("Scenes/fish.lua", '-- At dawn.\nreturn { SCENE = "a", ON = "event:dayStarted" }', "Storylets/."),
        ("Scenes/sleep.lua", 'return { ["EFFECTS+"] = {} }', "Actions/, Jobs/."),
    ],
)
def test_a_definition_in_the_wrong_folder(table, path, code, home):
    [found] = findings(table, {path: code})
    assert (found.severity, found.code) == ("warning", "passed-over") and f"only in {home}" in found.message


@pytest.mark.parametrize(
    "files",
    [
        {"Scenes/a.lua": 'return { NAME = "Ann", TEXT = "A cook." }'},
        {"Scenes/a.lua": "return { HOURS = 2, LOOT = 3 }"},
        {"Scenes/a.lua": 'Game:Narrate("Done.") return { HOURS = 2 }'},
        {"Scenes/a.lua": "return { HOURS = 2 }", "Scenes/b.lua": 'print(Game:Call("ship/a").HOURS)'},
        {"Scenes/a1.lua": "return { HOURS = 2 }", "Scenes/b.lua": 'print(Game:Call("a" .. 1).HOURS)'},
        {"Lib/a.lua": "return { HOURS = 2 }", "Scripts/a.lua": "return", "Scripts/b.lua": ""},
    ],
)
def test_data_that_is_returned_is_no_misplaced_definition(table, files):
    assert findings(table, files) == []
