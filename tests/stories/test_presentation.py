"""Tags, pictures, prompts, endings and a game's opening."""

import pytest
from harness import lines
from tutelage import Game, Limits, ScriptError

ASSETS = {"Assets/quay.png": b"", "Assets/inn.svg": b"", "Assets/sea/gull.ogg": b""}
NAMING = 'Player:SetName(Game:Ask("Name?", "Robin")) print(Player.name, Game:Choose{ "Go" }) Game:End{ Title = "Gone" }'


def test_tags_are_plain_data_and_outlast_a_save(table):
    table.mod("m", ASSETS)
    game = table.game()
    said, told, plain = (
        game.run_code("""Game:Say("cook", "Sad", "Gone.", { sound = "m/sea/gull.ogg", [3] = { [5] = Player } })
        Game:Narrate("Fog.", { "thick" }) Game:Narrate("Rain.")""").output
    )
    assert said.tags == {"sound": "m/sea/gull.ogg", "3": {"5": "player"}}
    assert (told.tags, plain.tags, game.warnings) == ({"1": "thick"}, {}, [])
    assert table.reopen(game).transcript == [said, told, plain]


def test_what_is_no_table_of_tags_is_passed_over(table):
    game = table.game()
    [line] = game.run_code('Game:Narrate(("a b"):gsub(" ", "-"))').output
    assert (line.text, line.tags) == ("a-b", {})
    assert game.warnings == ["code:1: Game:Narrate: 'tags' must be a table, not 1, so it is passed over."]


def test_a_walk_on_is_no_person(table):
    table.mod("m", ASSETS | {"Scenes/s.lua": 'Game:Say({ name = "A gull", portrait = "inn.svg" }, nil, "Kyow.")'})
    game = table.game()
    [line] = game.run("s").output
    assert (line.who, line.person, line.tags) == ("A gull", None, {"portrait": "m/inn.svg"})
    assert table.reopen(game).transcript == [line]
    game.stage.say({"name": "A crab"}, None, "Click.")
    assert lines(game.last) == ["A crab: Click."]
    with pytest.raises(ScriptError, match=r"code:1: Game:Say: .*'name'"):
        game.run_code('Game:Say({}, nil, "Who?")')


def test_show_says_what_changed_and_is_undone_and_saved(table):
    scene = """Game:Show{ background = "quay.png", music = "sea/gull.ogg" } Game:Choose{ "In" }
        Game:Show{ background = "quay.png", music = false, shake = { by = 2.0 }, absent = false }
        Game:Show{ shake = { by = 2.0 } } Game:Choose{ "On" } print(Game:Shown().background, Game:Shown().music)"""
    table.mod("m", ASSETS | {"Scenes/s.lua": scene})
    game = table.game()
    game.run("s")
    [line] = game.choose(1).output
    assert (line.type, line.text, line.tags) == ("show", "", {"music": False, "shake": {"by": 2}})
    loaded = table.reopen(game)
    assert loaded.dumps() == game.dumps() and lines(loaded.choose(1)) == ["m/quay.png nil"]
    game.undo()
    assert game.stage.shown() == {"background": "m/quay.png", "music": "m/sea/gull.ogg"}


@pytest.mark.parametrize(
    ("tags", "warning"),
    [
        ('background = "qauy.png"', "no file 'qauy.png' in the Assets folder of m. Did you mean 'quay.png'?"),
        ('background = "../mod.json"', "no file '../mod.json'"),
        ('music = "quay.png"', "'quay.png' cannot be used as 'music'"),
        ('background = "huge.png"', "'huge.png' cannot be used: "),
        ("background = 7", "'background' must be the name of a file"),
    ],
)
def test_an_asset_that_cannot_be_used_is_one_warning(table, tags, warning):
    scene = f"for _ = 1, 2 do Game:Show{{ {tags} }} end print('on')"
    table.mod("m", ASSETS | {"Assets/huge.png": bytes(200_000), "Scenes/s.lua": scene})
    game = table.game(limits=Limits(asset=100_000))
    assert lines(game.run("s"))[-1] == "on"
    [problem] = game.warnings
    assert problem.startswith("m/Scenes/s.lua:1: ") and warning in problem


@pytest.mark.parametrize(("typed", "name"), [("Zoë", "Zoë"), ("  ", "Robin"), (1, "1")])
def test_an_answer_is_text_and_outlasts_a_save_and_an_undo(table, typed, name):
    table.mod("m", {"Scenes/s.lua": NAMING})
    game = table.game()
    choice = game.run("s").choice
    assert (choice.options, choice.prompt, choice.default) == ([], "Name?", "Robin")
    game = table.reopen(game)
    assert game.choice == choice and not game.choose("x" * 201).ok
    game.choose("Other")
    game.undo()
    game.choose(typed)
    assert lines(table.reopen(game).choose(1)) == [f"{name} 1 Go", "Gone"]


def test_an_ending_cannot_be_caught_and_can_be_undone(table):
    scene = 'Game:Choose{ "Go" } Game:Start("s") pcall(Game.Call, Game, "end") print("never")'
    table.mod("m", {"Scenes/s.lua": scene, "Scenes/end.lua": 'Game:End{ Title = "Gone", Text = "For good." }'})
    game = table.game()
    game.run("s")
    step = game.choose(1)
    assert (lines(step), step.choice) == (["Gone: For good."], None)
    loaded = table.reopen(game)
    assert loaded.ended and not loaded.run("s").ok and loaded.eval("return Game:Visits('end')") == 1
    assert game.undo() and not game.ended and game.choice


@pytest.mark.parametrize("call", ["Game:End()", "Game:Ask('Who?')", "Game:Call('s')"])
def test_a_handler_may_not_do_what_only_a_scene_can(table, call):
    table.mod("m", {"Scripts/h.lua": f'Events:on("m", "ring", function() {call} end)', "Scenes/s.lua": ""})
    game = table.game()
    game.events.emit("ring")
    assert f"h.lua:1: Only a scene may use {call.partition('(')[0]}" in game.warnings[0] and not game.ended


def test_only_a_new_game_starts_with_its_scene(table):
    table.mod("m", {"mod.json": {"game": {"start": "s"}}, "Scenes/s.lua": 'print("Once.")'})
    game = table.game()
    assert lines(game.last) == ["Once."] and lines(table.reopen(game).last) == []
    assert table.cli("run").lines == table.cli("run", "s").lines == ["Once."]


def test_a_start_that_is_no_scene_is_a_warning(table):
    table.mod("m", {"mod.json": {"game": {"start": "intr"}}, "Scenes/intro.lua": ""})
    [warning] = table.game().warnings
    assert warning.startswith("m/mod.json:3: ") and "Did you mean 'intro'?" in warning


def test_the_command_line_answers_prompts(table):
    table.mod("m", {"Scenes/s.lua": NAMING})
    assert table.cli("run", "s", "--choose", ",1").lines == ["Robin\t1\tGo", "Gone"]
    asked = table.cli("run", "s", "--json", "--save", table.save, status=3).items
    assert asked == [{"type": "choice", "options": [], "prompt": "Name?", "default": "Robin"}]
    assert table.cli("run", "--choose", r"Ash\, Jr,Go", "--save", table.save).lines[0] == "Ash, Jr\t1\tGo"
    assert "The game has ended" in table.cli("run", "--save", table.save, status=1).err


def test_a_case_can_stop_at_a_choice(table):
    case = """Test:case("stop", function()
        Test:equal(Test:play("s", { "Kit" }, nil, { stop = true }), {}) Test:equal(Player.name, "Kit")
        Test:equal(Test:play("s", { "", 1 }), { "Robin\\t1\\tGo", "Gone" }) end)"""
    table.mod("m", {"Scenes/s.lua": 'Game:Show{ mood = "grey" }' + NAMING, "Tests/t.lua": case})
    assert "1 passed, 0 failed" in table.cli("test").err


def test_a_new_game_can_be_played_to_its_end(table):
    table.cli("new", "salt-mere", "--game", mods=False)
    game = Game(table.home / "salt-mere", seed=0)
    for step in (game.choose("Kit"), game.do("salt-mere_mend"), game.do("salt-mere_mend"), game.do("salt-mere_ferry")):
        assert step.ok
    assert game.choose("pay").output[-1].type == "end" and game.warnings == []
    assert '"title": "Salt Mere"' in (table.home / "salt-mere/mod.json").read_text()


@pytest.mark.parametrize("tags", ["print", "coroutine.create(print)", "1 / 0", "0.5", "true"])
@pytest.mark.parametrize(
    "call", ['Narrate("Hi", ', 'Say("cook", "", "Hi", ', 'Say({ name = "A" }, "", "Hi", ', "Show("]
)
def test_anything_at_all_in_place_of_tags_is_only_a_warning(table, call, tags):
    game = table.game()
    output = game.run_code(f"Game:{call}{tags})").output
    assert [(line.text, line.tags) for line in output] == [("Hi", {})] * (call != "Show(")
    [warning] = game.warnings
    assert warning.startswith("code:1: Game:") and "'tags' must be a table" in warning
