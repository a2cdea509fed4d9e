"""Saves made at a choice, and what becomes of them when the scene has changed."""

import pytest
from harness import lines
from tutelage import Game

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


def test_choices_from_before_the_save_can_be_undone(table, game):
    loaded = table.reopen(game)
    assert loaded.undo() and lines(loaded.choose("Low")) == ["Low"]


def test_undo_after_loading_does_not_skip_a_scene_that_was_queued(table, game):
    game.choose(1)
    game.run_code("Game:Start('bargain')")
    loaded = table.reopen(game)
    assert not loaded.undo() and loaded.choice == game.choice


def test_choices_are_followed_by_id_through_an_edit(table, game):
    loaded = edited(table, game, '"Low", { TEXT = "High"', '"New", "Low", { TEXT = "Higher"')
    assert lines(loaded.choose(1)) == ["done high 1"]
    [told] = loaded.warnings
    assert "edited" in told


@pytest.mark.parametrize("new", ['ID = "other"', 'ID = "high", CONDITIONS = {{ TYPE = "JOB", JOB = "sailor" }}'])
def test_the_scene_waits_where_a_choice_no_longer_fits(table, game, new):
    loaded = edited(table, game, 'ID = "high"', new)
    assert (loaded.choice.options[0].text, loaded.stage.day(), loaded.player.get_stat("nerve")) == ("Low", 0, 1)
    assert "0 of your 1 choices" in loaded.warnings[0]


def test_a_scene_that_now_ends_sooner_is_over(table, game):
    loaded = edited(table, game, 'Game:Choose{ "Shake" }', "")
    assert (loaded.choice, loaded.stage.day()) == (None, 1) and "edited" in loaded.warnings[0]


def test_a_scene_that_now_fails_is_gone_or_is_off_leaves_the_game_as_before_it(table, game):
    before = table.game().dumps()
    failing = edited(table, game, "print(offer)", "error('oops')")
    off = Game.load(table.save, table.mods, disable=["ship"])
    (table.mods / "ship/Scenes/bargain.lua").unlink()
    gone = Game.load(table.save, table.mods)
    assert "oops" in failing.warnings[0] and "gone" in gone.warnings[0] and "gone" in off.warnings[0]
    assert failing.dumps() == gone.dumps() == table.reopen(off).dumps() == before


def test_the_player_is_told_when_the_same_choices_lead_elsewhere(table, game):
    table.mod("ship", {"Scripts/a.lua": "Events:on('s', 'dayStarted', function() Player:ModifyStat('nerve', 1) end)"})
    assert ["another state" in told for told in table.reopen(game).warnings] == [True]


def test_a_new_mod_that_the_scene_never_meets_is_no_cause_for_alarm(table, game):
    game.undo()
    table.mod("port", {"People/a.ulpeople": {"people": [{"id": "pilot", "job": "sailor"}]}})
    loaded = table.reopen(game)
    assert loaded.warnings == [] and loaded.people.get("pilot")


def test_game_loaded_and_mod_updated_wait_for_the_scene_even_across_saves(table, game):
    script = "Events:on('s', 'modUpdated', print) Events:on('s', 'gameLoaded', function() print('loaded') end)"
    table.mod("ship", {"mod.json": {"version": "2"}, "Scripts/a.lua": script})
    loaded = table.reopen(table.reopen(game))
    assert lines(loaded.choose(1)) == ["done high 1", "ship 0 2", "loaded"]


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
