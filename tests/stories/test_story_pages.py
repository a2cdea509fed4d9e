"""The manual's pages on stories, followed step by step."""

from harness import ROOT
from pages import follow
from tutelage import Game


def followed(page, home):
    return follow((ROOT / "docs" / page).read_text(encoding="utf-8"), home)


def test_the_storylets_say_what_the_page_shows(tmp_path):
    assert len(followed("storylets.md", tmp_path)) > 5


def test_the_tutorial_leads_to_a_picture_a_named_player_and_an_ending(tmp_path):
    assert len(followed("stories.md", tmp_path)) > 5
    game = Game.load(tmp_path / "game.json", tmp_path / "lamp")
    assert (game.stage.shown(), game.player.name, game.ended) == ({"background": "lamp/tower.svg"}, "Ada", True)
    assert game.warnings == []
