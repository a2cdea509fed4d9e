"""What a scene that `replaces` another takes over from it."""

import pytest
from harness import lines

TALK = 'print("Old", Game:Visits()) Game:Choose{ ID = "topics", "Bye" }'


@pytest.fixture
def inn(table):
    storylet = 'return { ON = "choice:inn/topics", SCENE = "news", TEXT = "Any news?" }'
    table.mod("inn", {"Scenes/talk.lua": TALK, "Scenes/news.lua": 'print("None.")', "Storylets/news.lua": storylet})
    return table


def replace(table, mod, old, code):
    manifest = {"requires": [old.partition("/")[0]], "replaces": {old: "mine"}}
    table.mod(mod, {"mod.json": manifest, "Scenes/mine.lua": code})


def test_storylets_join_its_menu_once_under_either_name(inn):
    replace(inn, "new", "inn/talk", 'Game:Choose{ ID = "topics", "Go" } Game:Choose{ ID = "extra", "Go" }')
    storylets = """return {
        { ID = "both", ON = { "choice:new/topics", "choice:inn/topics" }, SCENE = "news", TEXT = "B" },
        { ID = "extra", ON = "choice:inn/extra", SCENE = "news", TEXT = "E" } }"""
    inn.mod("new", {"Storylets/s.lua": storylets})
    game = inn.game()
    assert [option.id for option in game.run("inn/talk").choice.options] == ["Go", "both", "news"]
    assert lines(game.choose("news")) == ["None."]
    game = inn.reopen(game)
    assert [option.id for option in game.choose("Go").choice.options] == ["Go", "extra"]
    assert "never comes" not in inn.cli("check").out


def test_visits_outlast_its_being_turned_on_and_off(inn):
    game = inn.game()
    game.run("talk")
    game.choose("Bye")
    replace(inn, "new", "inn/talk", 'print("New", Game:Visits(), Game:Visits("inn/talk"))')
    game = inn.reopen(game)
    assert lines(game.run("talk")) == ["New 2 2"]
    assert lines(inn.reopen(game, disable=["new"]).run("talk")) == ["Old 3"]


def test_it_can_call_the_scene_that_it_replaces(inn):
    replace(inn, "new", "inn/talk", 'print("New") Game:Call("talk") print("After")')
    replace(inn, "newer", "new/mine", 'print("Newer") Game:Call("new/mine")')
    game = inn.game()
    assert lines(game.run("inn/talk")) == ["Newer", "New", "Old 1"]
    assert lines(inn.reopen(game).choose("Bye")) == ["After"]
