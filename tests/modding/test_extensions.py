"""What mods add for each other: variables to read, kinds of clause, panels and settings."""

import pytest
from harness import lines
from tutelage import CallError, ModError, ScriptError

WEATHER = """Conditions:define("sky", "WEATHER", function(it, who)
  return Game:Get("sky") == it.IS, who.name .. " waits."
end)
Effects:define("sky", "RAIN", function(it, who, hours)
  Game:Set("sky", it.RAIN) Game:Set("hours", Game:Get("hours", 0) + hours)
end)
Panels:define("sky", "sky", "Sky", function(who)
  return { { title = who.name, value = Game:Get("sky", "clear"), action = "study" } }
end)"""
USES = """return { { ID = "dance", HOURS = 2.5, EFFECTS = { { RAIN = "fog", TRIGGER = "DURATION" },
    { RAIN = "hail", CHANCE = 0 } } },
  { ID = "sneak", CONDITIONS = { { TYPE = "WEATHER", IS = "fog" } } },
  { ID = "lurk", CONDITIONS = { { TYPE = "WEATHER", IS = "fog", HIDES = true, WHY = "Too clear." } } } }"""
FOG = {"id": "fog", "name": "Fog", "default": 0.5, "min": 0, "max": 1}
SETTINGS = [FOG, {"id": "hard", "default": False}, {"id": "pace", "default": "slow", "options": ["slow", "Fast"]}]


@pytest.fixture
def weather(table):
    table.mod("sky", {"Scripts/sky.lua": WEATHER})
    table.mod("a", {"Actions/a.lua": USES})  # it loads first
    return table


def test_a_mod_reads_anothers_variable_and_version(table):
    table.mod("m", {"mod.json": {"version": "1.2"}, "Scenes/s.lua": 'Game:Set("n", { 5 })'})
    table.mod("b", {"Scripts/s.lua": 'assert(Mods:has("m") and not Mods:has("x") and not Mods:version("x"))'})
    game = table.game()
    game.run("s")
    assert game.eval('return Mods:get("m", "n")[1], Mods:get("m", "x", 7), Mods:version("m")') == (5, 7, "1.2")
    assert game.mods.get("m", "n") == [5]


def test_a_mods_kinds_work_as_the_engines_do(weather):
    game = weather.game()
    assert (game.actions.why("sneak"), game.actions.why("lurk")) == (f"{game.player.name} waits.", "Too clear.")
    assert "lurk" not in [action.id for action in game.actions.list()]
    offer = 'Game:Choose { "Stay", { TEXT = "Go", CONDITIONS = { { TYPE = "WEATHER", IS = "fog" } } } }'
    assert game.run_code(offer).choice.options[1].why
    game.leave()
    game.do("dance")
    assert (game.actions.why("sneak"), game.mods.get("sky", "hours"), game.warnings) == (None, 2.5, [])
    game.undo()
    assert game.actions.why("sneak")


def test_a_mods_effect_is_in_an_actions_preview(weather):
    assert [(each.kind, each.id) for each in weather.game().actions.preview("dance")] == [("rain", "fog")]
    assert weather.game(disable=["sky"]).actions.preview("dance")[0].is_conditional


def test_mods_and_hosts_test_and_apply_lists_of_clauses(weather):
    game, fog = weather.game(), [{"TYPE": "WEATHER", "IS": "fog"}]
    assert game.conditions.why(fog, "cook") == "Cook waits."
    game.run_code('Effects:apply({ { RAIN = "fog" }, { STAT = "nerve", AMOUNT = 3 } }, "cook")')
    assert (game.conditions.why(fog), game.people.get("cook").get_stat("nerve")) == (None, 3)


def test_a_test_gives_its_reason_and_a_condition_only_reads(table):
    table.mod("m", {"Scripts/s.lua": 'Conditions:define("m", "X", function() Game:Set("x", 1) end)'})
    game = table.game()
    assert game.eval('return Conditions:why { { TYPE = "LUA", TEST = function() return nil, "No." end } }') == "No."
    with pytest.raises(ScriptError, match=r"m/Scripts/s\.lua:1"):
        game.conditions.why([{"TYPE": "X"}])


@pytest.mark.parametrize(
    "call", ['Conditions:define("z", "WEATHER"', 'Effects:define("z", "STAT"', 'Panels:define("z", "sky", "Z"']
)
def test_what_is_defined_twice_is_a_warning_and_the_first_stays(weather, call):
    weather.mod("z", {"Scripts/z.lua": f'\n{call}, function() error("second") end)'})
    game = weather.game()
    [warning] = game.warnings
    assert warning.startswith("z/Scripts/z.lua:2: ") and "already defined" in warning
    assert game.do("dance").ok and game.do("sneak").ok and game.panels.get("sky")


def test_a_scene_cannot_define_one(table):
    with pytest.raises(ScriptError, match="Scripts/"):
        table.transcript('Conditions:define("m", "X", print)')


def test_with_the_kinds_mod_off_conditions_are_unmet_and_nothing_is_lost(weather):
    game = weather.game()
    game.do("dance")
    without = weather.reopen(game, disable=["sky"])
    assert any(each.startswith("a/Actions/a.lua:3: ") and "WEATHER" in each for each in without.warnings)
    assert (without.do("sneak").ok, without.do("dance").ok) == (False, True)
    assert (
        without.run_code('Game:Choose { "A", { TEXT = "B", CONDITIONS = { { TYPE = "WEATHER" } } } }')
        .choice.options[1]
        .why
    )
    without.leave()
    assert weather.reopen(without).do("sneak").ok


def test_a_misspelt_kind_is_an_error(weather):
    weather.mod("a", {"Actions/a.lua": USES.replace("WEATHER", "WHEATHER")})
    with pytest.raises(ModError, match="Did you mean 'WEATHER'"):
        weather.game()


def test_a_panel_gives_its_rows_everywhere(weather):
    game = weather.game()
    assert [(row.title, row.value, row.action) for row in game.panels.get("sky", "cook")] == [
        ("Cook", "clear", "study")
    ]
    assert game.eval('return Panels:get("sky")[1].value, Panels:list()[1].name') == ("clear", "Sky")
    assert weather.cli("show", "panel", "sky", "--person", "cook", "--json").items[0]["title"] == "Cook"
    assert "clear" in weather.cli("show", "panel", "sky").out
    assert "Did you mean 'sky'?" in weather.cli("show", "panel", "skyy", status=1).err


@pytest.mark.parametrize(
    "body", ['error("no")', 'Game:Set("x", 1)', "return 3", "return { { value = {} } }", "return { { title = print } }"]
)
def test_a_panel_that_fails_is_placed_and_changes_nothing(table, body):
    table.mod("m", {"Scripts/p.lua": f'\nPanels:define("m", "p", "P", function() {body} end)'})
    game = table.game()
    before = game.dumps()
    with pytest.raises(ScriptError, match=r"^m/Scripts/p\.lua:2: "):
        game.panels.get("p")
    assert game.dumps() == before


@pytest.fixture
def foggy(table):
    script = 'Events:on("m", "settingChanged", function(id, value) print(id, value, Settings:get("fog")) end)'
    table.mod("m", {"mod.json": {"settings": SETTINGS}, "Scripts/s.lua": script, "Scenes/s.lua": MENU})
    return table


MENU = 'while true do Game:Choose { "Look" } print(Settings:get("fog")) end'


def test_a_setting_is_heard_of_saved_and_undone_even_in_mid_scene(foggy):
    game = foggy.game()
    game.run("s")
    assert lines(game.choose(1)) == ["0.5"]
    game.settings.set("m/fog", 0.25)
    assert lines(game.last) == ["m/fog 0.25 0.25"]
    assert lines(foggy.reopen(game).choose(1)) == lines(game.choose(1)) == ["0.25"]
    assert game.undo() and game.undo()
    assert game.settings.get("m/fog") == 0.5


@pytest.mark.parametrize("id, given, value", [("fog", " 1 ", 1), ("hard", "True", True), ("pace", "fast", "Fast")])
def test_a_value_may_be_typed_as_text(foggy, id, given, value):
    game = foggy.game()
    game.settings.set(f"m/{id}", given)
    assert repr(game.settings.get(id)) == repr(value)


@pytest.mark.parametrize(
    "id, given", [("fog", 7), ("fog", "nan"), ("fog", True), ("hard", 1), ("pace", "x"), ("fog", None)]
)
def test_a_value_that_does_not_fit_is_refused(foggy, id, given):
    with pytest.raises(CallError, match=f"The setting 'm/{id}' must be"):
        foggy.game().settings.set(f"m/{id}", given)


def test_the_command_line_sets_and_saves_one(foggy):
    foggy.cli("wait", 1, "--save", foggy.save)
    foggy.cli("show", "settings", "--save", foggy.save, "--set", "m/fog=0.2")
    refused = foggy.cli("wait", 1, "--save", foggy.save, "--set", "m/fog=7", status=1)
    assert "m/mod.json:3: The setting 'm/fog' must be a number from 0 to 1" in refused.err
    assert foggy.cli("show", "settings", "--load", foggy.save, "--json").items[0]["value"] == 0.2


def test_a_saved_value_outlasts_a_narrower_range_and_its_mod_being_off(foggy):
    game = foggy.game()
    game.settings.set("m/fog", 1)
    foggy.mod("m", {"mod.json": {"settings": [FOG | {"max": 0.6}]}})
    game = foggy.reopen(foggy.reopen(game, disable=["m"]))
    assert game.settings.get("m/fog") == 0.6 and "plays with 0.6" in game.warnings[-1]
    foggy.mod("m", {"mod.json": {"settings": [FOG]}})
    assert foggy.reopen(game).settings.get("m/fog") == 1


@pytest.mark.parametrize(
    "change, values", [({"default": 7}, [1, True]), ({"min": 2}, [True]), ({"default": "x"}, [True])]
)
def test_a_wrong_setting_is_a_warning_and_costs_no_other(table, change, values):
    table.mod("m", {"mod.json": {"settings": [FOG | change, {"id": "on", "default": True}]}})
    game = table.game()
    [warning] = game.warnings
    assert warning.startswith("m/mod.json:") and warning.line > 1
    assert [each.value for each in game.settings.list()] == values


@pytest.mark.parametrize(
    "code, said",
    [
        ('Knowledge:learn("knots", 1e308)', "from 0 to 1e+300"),
        ('Actions:run("study", { hours = 1e308 })', "from 0 to 1e+300"),
        ("Events:cancel(2^60)", "to 9007199254740992"),
        ('Knowledge:learn("knots", -1)', "of 0 or more"),
        ("Actions:lst()", "Did you mean 'list'?"),
    ],
)
def test_a_message_is_true(table, code, said):
    with pytest.raises(ScriptError) as failure:
        table.transcript(code)
    assert said in str(failure.value)


@pytest.mark.parametrize("code", ['Actions:get("study")', "local mine = {} mine:lst()"])
def test_no_function_of_another_table_is_suggested(table, code):
    with pytest.raises(ScriptError) as failure:
        table.transcript(code)
    assert "Did you mean" not in str(failure.value)


def test_a_list_of_conditions_is_judged_afresh_each_time(table):
    code = """local asked = { { TYPE = "STAT", STAT = "money", MIN = 5 } }
    local function holds() return Conditions:why(asked) == nil end
    Player:SetStat("money", 0) print(holds()) Player:SetStat("money", 5) print(holds())
    asked[1].MIN = 6 print(holds())"""
    assert table.transcript(code) == ["false", "true", "false"]


def test_the_refusal_of_a_test_with_no_reason_is_translated(table):
    table.mod("m", {"Actions/a.lua": 'return { CONDITIONS = { { TYPE = "LUA", TEST = function() end } } }'})
    assert table.game(lang="fr").do("a").why == "Impossible pour le moment."
