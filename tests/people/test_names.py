"""Names given in play, and the pictures and scenes that definitions name."""

import pytest
from tutelage import CallError


def test_a_given_name_is_undone_saved_and_wins_over_the_file(table):
    game = table.game()
    assert table.transcript('People:get("cook"):SetName("  Old\\n Salt ") print(People:get("cook").name)', game) == [
        "Old Salt"
    ]
    table.mod("ship", {"People/ship.ulpeople": {"people": [{"id": "cook", "name": "Chef"}]}})
    reopened = table.reopen(game)
    assert reopened.people.get("cook").name == "Old Salt"
    assert table.reopen(reopened).dumps() == reopened.dumps()
    game.undo()
    assert game.people.get("cook").name == "Cook"
    assert table.reopen(game).people.get("cook").name == "Chef"


@pytest.mark.parametrize(("name", "why"), [(" \t", "empty"), ("é" * 201, "at most 200")])
def test_a_name_has_limits(table, name, why):
    game = table.game()
    with pytest.raises(CallError, match=why):
        game.player.set_name(name)
    assert game.player.name == "You"


def test_a_portrait_is_chosen_by_mood(table):
    people = [{"id": "cook", "portrait": {"default": "cook.png", "Sad": "tears.png"}}]
    table.mod("ship", {"People/ship.ulpeople": {"people": people}, "Assets/cook.png": "", "Assets/tears.png": ""})
    game = table.game()
    game.run_code('People:create{ id = "cat", portrait = "cat.png" }')
    game = table.reopen(game)
    cook, cat = game.people.get("cook"), game.people.get("cat")
    found = [cook.portrait(), cook.portrait("sad"), cook.portrait("Calm"), cat.portrait("Sad")]
    assert found == ["ship/cook.png", "ship/tears.png", "ship/cook.png", "cat.png"]
    assert game.player.portrait() is None


def test_a_job_and_a_guild_name_the_scene_of_applying(table):
    files = {"Jobs/cox.lua": 'return { APPLY = "trial" }', "Scenes/trial.lua": ""}
    table.mod("ship", files | {"Growth/g.ulgrowth": {"guilds": [{"id": "rowers", "apply": "trial"}]}})
    table.mod("other", {"Scenes/trial.lua": ""})
    game = table.game()
    assert [game.jobs.get("cox").apply, game.growth.guild("rowers").apply] == ["ship/trial"] * 2
    assert game.jobs.get("sailor").apply is None
