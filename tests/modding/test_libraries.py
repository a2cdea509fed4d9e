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
        ('Items:buy("rope", 1, nil, -5)', "A price must be"),
        ('Items:sell("rope", 1, nil, "5")', "A price must be"),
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
        'Items:define { ID = "a", FORMER_IDS = "b" }',
        'Items:define { ID = "a", FORMER_IDS = { b = "a" } }',
        'Items:define { ID = "a", FORMER_IDS = { "c" } } Items:define { ID = "b", FORMER_IDS = { "c" } }',
        'Quests:define { ID = "a", FORMER_IDS = { {} }, STAGES = { { ID = "a" } } }',
        'Quests:define { ID = "a" }',
        'Quests:define { ID = "a", STAGES = { { ID = "a", UNTIL = { TYPE = "ITEM" } } } }',
    ],
)
def test_a_wrong_definition_is_placed_at_its_line(table, code):
    table.mod("m", {"mod.json": NEEDS, "Scripts/s.lua": HEAD + code})
    with pytest.raises(ModError, match=r"^m/Scripts/s\.lua:3: "):
        table.game()


def test_a_key_that_a_kind_does_not_take_is_named_at_its_line(quay):
    action = """return { CONDITIONS = { { TYPE = "QUEST", QUEST = "kit", HIDES = true,
        STATUS = "done" } },
      EFFECTS = { { ITEM = "rope", CHANCE = 1, AMONT = 3 } } }"""
    quay.mod("quay", {"Actions/sail.lua": action})
    status, amount = quay.game().warnings
    assert status.startswith("quay/Actions/sail.lua:2: QUEST has no key 'STATUS'") and "IS, STAGE" in status
    assert amount.startswith("quay/Actions/sail.lua:3: ITEM has no key 'AMONT'") and "mean 'AMOUNT'" in amount


@pytest.mark.parametrize(("hours", "amount", "times"), [(4, 0.5, 1), (0.5, 1, 4), (10, 0.1, 2)])
def test_parts_of_an_item_add_up(quay, hours, amount, times):
    effect = f'{{ ITEM = "lamp", AMOUNT = {amount}, TRIGGER = "DURATION" }}'
    quay.mod("quay", {"Actions/make.lua": f"return {{ HOURS = {hours}, EFFECTS = {{ {effect} }} }}"})
    game = quay.game()
    for _ in range(times):
        game.do("make")
        game = quay.reopen(game)
    assert rows(game, "inventory") == [("Lamp", 2)]


@pytest.mark.parametrize(
    ("before", "at", "after", "then", "paid"),
    [
        ("abx", "x", "ab", "done b", 2),
        ("axyb", "y", "ab", "active b", 2),
        ("xyabc", "y", "abc", "active a", 1),
        ("xazb", "z", "ab", "active b", 2),
        ("abcd", "c", "ayzd", "active z", 2),
    ],
)
def test_when_its_stage_is_gone_a_quest_neither_repeats_nor_skips_one(table, before, at, after, then, paid):
    def write(ids):
        stages = ", ".join(f'{{ ID = "{id}", EFFECTS = {{ {{ STAT = "money", AMOUNT = 1 }} }} }}' for id in ids)
        script = HEAD + f'Quests:define {{ ID = "q", STAGES = {{ {stages} }} }}'
        table.mod("m", {"mod.json": NEEDS, "Scripts/s.lua": script})

    write(before)
    game = table.game()
    game.run_code(HEAD + 'Player:SetStat("money", 0) Quests:start("q")' + ' Quests:advance("q")' * before.index(at))
    write(after)
    game = table.reopen(game)
    game.wait(1)
    assert table.transcript(HEAD + 'print(Quests:status("q"))', game) == [then]
    assert game.player.get_stat("money") == paid


@pytest.mark.parametrize(
    ("keys", "said"), [('ITEM = "rope", MIN = "2"', "MIN must be a number"), ("MIN = 2", "its ITEM")]
)
def test_a_wrong_item_condition_says_what_is_wrong(quay, keys, said):
    with pytest.raises(ScriptError, match=said):
        quay.transcript(f'Conditions:why {{ {{ TYPE = "ITEM", {keys} }} }}')


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "name that mod in 'requires'"),
        ({"mod.json": '{ "requires": ["ul_Items"] '}, "m/mod.json:1: Syntax error"),
        ({"Scripts/s.lua": 'error("early") Conditions:define("m", "ITEM", print)'}, "m/Scripts/s.lua:1: early"),
    ],
)
def test_of_a_kind_that_is_missing_only_the_cause_is_an_error(table, files, said):
    table.mod("m", {"Actions/a.lua": 'return { CONDITIONS = { { TYPE = "ITEM", ITEM = "rope" } } }', **files})
    with pytest.raises(ModError) as raised:
        table.game()
    [error] = str(raised.value).splitlines()
    assert said in error


def rewrite(table, script):
    table.mod("m", {"mod.json": NEEDS, "Scripts/s.lua": HEAD + script})


def test_a_renamed_item_keeps_what_is_held_and_sold(table):
    goods = """Items:define { ID = "%s", NAME = "Rope", PRICE = 2, FORMER_IDS = { %s } }
    Shops:define { ID = "quay", STOCK = { { ID = "%s", COUNT = 1 } } }"""
    rewrite(table, goods % ("rpoe", "", "rpoe"))
    game = table.game()
    game.run_code(HEAD + 'Player:SetStat("money", 9) Items:give("rpoe", 2) Items:give("rpoe", 5, "cook")')
    game.run_code(HEAD + 'Shops:open("quay")')
    game.choose("buy:rpoe")
    game.choose("leave")
    rewrite(table, goods % ("rope", '"rpoe", "rpoe"', "rope"))
    game = table.reopen(game)
    assert rows(game, "inventory") == [("Rope", 3)]
    game.run_code(HEAD + 'Shops:open("quay")')
    assert options(game) == ["sell:rope", "leave"]
    game.choose("sell:rope")
    game.choose("leave")
    counts = HEAD + 'print(Items:count("rope"), Items:count("rope", "cook"))'
    assert table.transcript(counts, table.reopen(game)) == ["2 5"]


def test_a_renamed_quest_goes_on_and_pays_once(table):
    quest = """Quests:define { ID = "%s", FORMER_IDS = { %s }, STARTS = {},
      EFFECTS = { { STAT = "money", AMOUNT = 5 } }, STAGES = { { ID = "a" }, { ID = "%s" }, { ID = "c" } } }"""
    rewrite(table, quest % ("one", "", "b"))
    game = table.game()
    game.run_code(HEAD + 'Player:SetStat("money", 0) Quests:advance("one")')
    rewrite(table, quest % ("two", '"one"', "bee"))
    game = table.reopen(game)
    assert table.transcript(HEAD + 'print(Quests:status("two")) Quests:complete("two")', game)[0] == "active bee"
    rewrite(table, quest % ("three", '"one", "two"', "bee"))
    code = HEAD + 'print(Quests:complete("three"), Player:GetStat("money"), (Quests:status("three")))'
    assert table.transcript(code, table.reopen(game)) == ["false 5 done"]


def test_a_former_id_that_is_in_use_is_not_taken(quay):
    rewrite(
        quay,
        """Items:define { ID = "cord", FORMER_IDS = { "lamp" } }
        Quests:define { ID = "q", FORMER_IDS = { "kit" }, STAGES = { { ID = "a" } } }""",
    )
    code = """Items:give("lamp", 2) Items:give("cord")
    print(Items:count("lamp"), Items:count("cord"), (Quests:status("q")))"""
    assert quay.transcript(HEAD + code)[-1] == "2 1 unstarted"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('Items:define { ID = "a", Price = 6 }', "Did you mean 'PRICE'"),
        ('Items:define { id = "a" }', "Did you mean 'ID'"),
        ('Items:define { ID = "a", COST = 6 }', "It takes ACTION, .*PRICE"),
        ('Shops:define { ID = "a", STOCK = { { ID = "b", count = 1 } } }', "Did you mean 'COUNT'"),
        ('Quests:define { ID = "a", STAGES = { { ID = "b", Until = {} } } }', "Did you mean 'UNTIL'"),
    ],
)
def test_a_wrong_key_comes_with_the_right_one(table, code, said):
    rewrite(table, code)
    with pytest.raises(ModError, match=said):
        table.game()
