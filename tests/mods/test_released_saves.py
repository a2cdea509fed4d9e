"""Saves of the bundled game from before it had a town, as the release that wrote format 1 made them."""

from pathlib import Path

import pytest
from tutelage import Game

SAVES = Path(__file__).parent / "format-1"


def stage(game, quest):
    return game.mods.get("ul_Quests", quest)["stage"]


def test_a_bartender_gets_a_room_and_the_next_task():
    game = Game.loads((SAVES / "bartender.json").read_bytes())
    assert not game.warnings and game.jobs.current() == ("ynl_bar_staff", 2)
    assert game.world.room().id == "ul_lodgings"
    assert (stage(game, "ul_heron"), stage(game, "ul_regatta_cup")) == ("bar_work", "plinth")
    assert [line.title for line in game.last.output] == ["Quest updated"]


@pytest.mark.parametrize(
    ("name", "answers", "quest", "reached", "room"),
    [
        ("in-the-trial", ["accept"], "ul_heron", "bartender", "ul_lodgings"),
        ("at-the-foundry-by-night", ["work"], "ul_bellfounders", "founding", "ul_market_square"),
        ("on-the-slipway-by-night", ["members"], "ul_regatta_cup", "key", "ul_slipway"),
    ],
)
def test_a_scene_goes_on_as_it_was_saved_and_ends_in_the_town(name, answers, quest, reached, room):
    game = Game.loads((SAVES / f"{name}.json").read_bytes())
    assert not game.warnings
    game = Game.loads(game.dumps())
    for answer in answers:
        assert game.choose(answer).ok
    assert game.choice is None and not game.warnings
    assert (stage(game, quest), game.world.room().id) == (reached, room)
