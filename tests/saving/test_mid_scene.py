"""Saves made at a choice, and what becomes of them when the scene has changed."""

import pytest
from harness import lines

BARGAIN = """Player:ModifyStat("nerve", 1) print("hello", Actor.name)
local _, offer = Game:Choose{ "Low", { TEXT = "High", ID = "high" } }
Game:Wait(30) Game:Set("price", math.random(1e6)) People:create{ id = "witness" } print(offer)
coroutine.wrap(function() Game:Choose{ "Shake" } end)()
print("done", offer, Player:GetStat("nerve"))"""


@pytest.fixture
def game(table):
    table.mod("ship", {"Scenes/bargain.lua": BARGAIN})
    game = table.game()
    game.run("bargain", "cook")
    game.choose("high")
    return game


def edited(table, game, old, new):
    table.mod("ship", {"Scenes/bargain.lua": BARGAIN.replace(old, new)})
    return table.reopen(game)


def test_loading_is_silent_and_loses_and_doubles_nothing(table, game):
    loaded = table.reopen(table.reopen(game))
    assert (loaded.choice, loaded.last.output, loaded.warnings) == (game.choice, [], [])
    assert lines(loaded.choose(1)) == lines(game.choose(1)) == ["done high 1"]
    assert loaded.dumps() == game.dumps()


def test_undo_stops_at_the_loaded_game(table, game):
    loaded = table.reopen(game)
    loaded.choose(1)
    assert loaded.undo() and not loaded.undo() and loaded.dumps() == game.dumps()


def test_choices_are_followed_by_id_through_an_edit(table, game):
    loaded = edited(table, game, '"Low", { TEXT = "High"', '"New", "Low", { TEXT = "Higher"')
    assert lines(loaded.choose(1)) == ["done high 1"]
    assert loaded.warnings == []


@pytest.mark.parametrize("new", ['ID = "other"', 'ID = "high", CONDITIONS = {{ TYPE = "JOB", JOB = "sailor" }}'])
def test_an_answer_still_fits_by_its_text_and_through_a_new_lock(table, game, new):
    loaded = edited(table, game, 'ID = "high"', new)
    assert (loaded.choice, loaded.stage.day(), loaded.warnings) == (game.choice, 1, [])


def test_a_short_scene_is_played_again_as_far_as_it_fits_and_the_old_save_is_kept(table, game):
    loaded = edited(table, game, 'TEXT = "High", ID = "high"', 'TEXT = "Other"')
    before = table.save.read_bytes()
    assert (loaded.choice.options[0].text, loaded.stage.day(), loaded.player.get_stat("nerve")) == ("Low", 0, 1)
    assert "0 of your 1 choices" in loaded.warnings[0] and [str(line) for line in loaded.transcript] == ["hello\tCook"]
    for _ in range(3):
        loaded.save(table.save)
    assert [copy.read_bytes() for copy in (table.home / "game.saves").glob("*.json")] == [before]


def test_a_reload_starts_from_the_last_step_so_an_edit_can_be_taken_back(table, game):
    table.mod("ship", {"Scenes/bargain.lua": BARGAIN.replace('TEXT = "High", ID = "high"', 'TEXT = "Other"')})
    changed = game.reloaded().reloaded()
    table.mod("ship", {"Scenes/bargain.lua": BARGAIN})
    assert changed.stage.day() == 0 and changed.reloaded().dumps() == game.dumps()


@pytest.mark.parametrize("text, told", [("", "ends before"), ("error('oops')", "oops"), (None, "gone")])
def test_a_scene_that_cannot_be_resumed_is_set_aside_and_returns(table, game, text, told):
    file = table.mods / "ship/Scenes/bargain.lua"
    file.unlink() if text is None else file.write_text(text)
    loaded = table.reopen(game)
    assert (loaded.choice, loaded.stage.day(), loaded.scenes_aside) == (None, 1, [("ship/bargain", "cook")])
    assert told in loaded.warnings[0]
    loaded.wait(24)
    file.write_text(BARGAIN)
    loaded = table.reopen(loaded)
    assert lines(loaded.choose(1)) == ["done high 1"] and (loaded.stage.day(), loaded.scenes_aside) == (2, [])


def test_a_new_handler_does_not_rewrite_the_past(table, game):
    table.mod("ship", {"Scripts/a.lua": "Events:on('s', 'dayStarted', function() Player:ModifyStat('nerve', 1) end)"})
    loaded = table.reopen(game)
    assert loaded.warnings == [] and loaded.player.get_stat("nerve") == 1


def test_a_new_mod_that_the_scene_never_meets_is_no_cause_for_alarm(table, game):
    game.undo()
    table.mod("port", {"People/a.ulpeople": {"people": [{"id": "pilot", "job": "sailor"}]}})
    loaded = table.reopen(game)
    assert loaded.warnings == [] and loaded.people.get("pilot")


def test_mod_updated_comes_at_once_and_game_loaded_waits_for_the_scene(table, game):
    script = "Events:on('s', 'modUpdated', print) Events:on('s', 'gameLoaded', function() print('loaded') end)"
    table.mod("ship", {"mod.json": {"version": "2"}, "Scripts/a.lua": script})
    loaded = table.reopen(game)
    assert lines(loaded.last) == ["ship 0 2"]
    assert lines(table.reopen(loaded).choose(1)) == ["done high 1", "loaded"]


def test_scenes_queued_behind_the_waiting_one_still_follow(table, game):
    table.mod("ship", {"Scenes/ask.lua": "Game:Start('bargain', 'cook') Game:Choose{ 'On' }"})
    game = table.game()
    game.run_code("Game:Start('ask') Game:Start('ask')")
    loaded = table.reopen(game)
    assert [lines(loaded.choose(1)) for _ in range(2)] == [[], ["hello Cook"]]


def test_code_of_no_mods_is_saved_as_before_it(table):
    game = table.game()
    before = game.dumps()
    game.run_code("Game:Wait(5) Game:Choose{ 'On' }")
    assert game.dumps() == before


@pytest.mark.parametrize(
    "now, fits",
    [
        ('"Fight", "Run away", "Talk"', True),
        ('"Strike", "Run away", "Speak"', True),
        ('"Run away", "Fight", "Talk"', False),
        ('"Talk", "Strike", "Run away"', False),
    ],
)
@pytest.mark.parametrize("before", [0, 12])
def test_a_reworded_option_is_known_by_its_place_only_if_the_others_have_not_moved(table, now, fits, before):
    lead = "".join(f'Game:Choose{{ "On {letter}" }}\n' for letter in "abcdefghijkl"[:before])
    scene = lead + 'local n = Game:Choose{ "Fight", "Flee", "Talk" }\nGame:Choose{ "After " .. n }'
    table.mod("m", {"Scenes/s.lua": scene})
    game = table.game()
    game.run("s")
    for answer in [*[1] * before, "Flee"]:
        game.choose(answer)
    table.mod("m", {"Scenes/s.lua": scene.replace('"Fight", "Flee", "Talk"', now)})
    loaded = table.reopen(game)
    assert (loaded.choice == game.choice, loaded.warnings == []) == (fits, fits)
