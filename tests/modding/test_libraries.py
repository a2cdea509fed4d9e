"""ul_Items and ul_Quests, as other mods use them."""

import pytest
from harness import ROOT, lines
from tutelage import Game, ModError, ScriptError

HEAD = """local Items, Shops = require("ul_Items/items"), require("ul_Items/shops")
local Quests = require("ul_Quests/quests")
"""
GOODS = """Items:define { ID = "rope", NAME = "Rope", PRICE = 6 }
Items:define { ID = "lamp", NAME = "Lamp", PRICE = 40 }
Shops:define { ID = "quay", RESTOCK = 7, STOCK = { "rope", { ID = "lamp", PRICE = 10, COUNT = 1 } } }
Quests:define { ID = "kit", NAME = "Kit", STARTS = {}, EFFECTS = { { SCENE = "quay/thanks" } }, STAGES = {
  { ID = "ropes", TEXT = "Buy two ropes.", UNTIL = { { TYPE = "ITEM", ITEM = "rope", MIN = 2 } } } } }
Quests:define { ID = "next", STARTS = { { TYPE = "QUEST", QUEST = "kit", IS = "done" } }, STAGES = { { ID = "a" } } }"""
NEEDS = {"requires": ["ul_Items", "ul_Quests"]}


@pytest.fixture
def quay(table):
    scenes = {"Scenes/shop.lua": HEAD + 'Shops:open("quay")', "Scenes/thanks.lua": 'Game:Narrate("Thanks.")'}
    table.mod("quay", {"mod.json": NEEDS, "Scripts/goods.lua": HEAD + GOODS, **scenes})
    table.mod("quay", {"People/p.ulpeople": {"people": [{"id": "player", "stats": {"money": 30}}]}})
    return table


def options(game):
    return [option.id for option in game.choice.options if option.why is None]


def rows(game, panel):
    return [(row.title, row.value) for row in game.panels.get(panel)]


def test_alone_they_show_nothing_and_pass_their_own_tests(table):
    mods = [ROOT / "mods/ul_Items", ROOT / "mods/ul_Quests"]
    game, bare = Game(mods, seed=0), Game(ROOT / "mods/ul_Base", seed=0)
    assert (game.scenes, game.actions.list(), lines(game.wait(48))) == (bare.scenes, bare.actions.list(), [])
    assert rows(game, "inventory") == rows(game, "quests") == []
    table.cli("test", *(word for mod in mods for word in ("--mods", mod)), mods=False)


def test_a_quest_moves_in_the_middle_of_a_shop_and_all_of_it_is_saved_and_undone(quay):
    game = quay.game()
    game.run("shop")
    game.choose("buy:rope")
    game = quay.reopen(game)
    assert lines(game.choose("buy:rope")) == ["Gained: Rope", "Quest done: Kit", "New quest: next"]
    assert rows(game, "quests") == [("next", None), ("Kit", "Done")]
    assert lines(game.choose("leave")) == ["Thanks."]
    assert game.undo() and game.undo()
    assert (rows(game, "quests"), rows(game, "inventory")) == ([("Kit", None)], [("Rope", 1)])
    assert game.warnings == []


def test_stock_runs_out_comes_back_and_cannot_be_sold_at_a_profit(quay):
    game = quay.game()
    game.run("shop")
    game.choose("buy:lamp")
    assert options(game) == ["buy:rope", "sell:lamp", "leave"]
    game.choose("sell:lamp")
    assert game.player.get_stat("money") == 30
    game.choose("leave")
    game.wait(7 * 24)
    game.run("shop")
    assert "buy:lamp" in options(game)


def test_a_second_mod_adds_stock_and_its_items_outlast_its_being_off(quay):
    more = """Items:define { ID = "tar", PRICE = 1 }
    Shops:define { ID = "quay", STOCK = { "tar", { ID = "rope", PRICE = 99 } } }"""
    quay.mod("more", {"mod.json": {"requires": ["quay"]}, "Scripts/s.lua": HEAD + more})
    game = quay.game()
    game.run("shop")
    assert options(game) == ["buy:lamp", "buy:tar", "leave"]
    game.choose("buy:tar")
    game.choose("leave")
    without = quay.reopen(game, disable=["more"])
    assert rows(without, "inventory") == []
    assert rows(quay.reopen(without), "inventory") == [("tar", 1)]


def test_others_have_items_too_and_the_player_is_not_told(quay):
    code = """Items:give("rope", 3, "cook") Items:take("rope", People:get("cook"))
    print(Items:count("rope", "cook"), Items:count("rope"))"""
    assert quay.transcript(HEAD + code) == ["2 0"]


def test_one_broken_quest_does_not_hold_up_another(quay):
    broken = """Quests:define { ID = "a", STARTS = { { TYPE = "STAAT" } }, STAGES = { { ID = "a" } } }
    Quests:define { ID = "b", STARTS = {}, STAGES = { { ID = "a", UNTIL = {}, EFFECTS = { { RUN = error } } } } }"""
    quay.mod("broken", {"mod.json": NEEDS, "Scripts/s.lua": HEAD + broken})
    game = quay.game()
    assert "Quest done: Kit" in quay.transcript(HEAD + 'Items:give("rope", 2)', game)
    assert any("the quest 'a'" in warning and "Did you mean 'STAT'" in warning for warning in game.warnings)


@pytest.mark.parametrize(
    "code, said",
    [
        ('Items:give("rop")', "defines the item 'rop'"),
        ('Items.give("rope")', "colon"),
        ('Items:give("rope", 1.5)', "whole number"),
        ('Items:take("rope", 1, "nobody")', "no person"),
        ('Shops:open("x")', "defines the shop"),
        ('Quests:advance("kit", "x")', "no stage 'x'"),
    ],
)
def test_a_wrong_call_is_placed_at_the_callers_line(quay, code, said):
    with pytest.raises(ScriptError, match=f"^code:3: .*{said}"):
        quay.transcript(HEAD + code)


@pytest.mark.parametrize(
    "code",
    [
        'Items:define { ID = "a", PRIZE = 1 }',
        'Items:define { ID = "a", PRICE = "1" }',
        'Shops:define { ID = "a", STOCK = { ID = "rope" } }',
        'Quests:define { ID = "a" }',
        'Quests:define { ID = "a", STAGES = { { ID = "a", UNTIL = { TYPE = "ITEM" } } } }',
    ],
)
def test_a_wrong_definition_is_placed_at_its_line(table, code):
    table.mod("m", {"mod.json": NEEDS, "Scripts/s.lua": HEAD + code})
    with pytest.raises(ModError, match=r"^m/Scripts/s\.lua:3: "):
        table.game()
