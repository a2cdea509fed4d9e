"""Mods that are turned off, go missing, arrive and are updated."""

import pytest
from harness import SHIP, lines
from tutelage import Game, SaveError

SCENES = {
    "Scenes/sign_on.lua": """Knowledge:grant("knots", 60) Player:SetStat("nerve", 7) Qualifications:grant("ship/ticket")
      Jobs:hire("sailor") Actions:run("oath") People:create{ id = "boy", job = "sailor" }
      Game:Set("log/friend", { People:get("cook") }) Events:every(24, "bell", People:get("cook")) math.random()""",
    "Scenes/below/ask.lua": "Game:Choose{ 'On' } print(Actor.id)",
    "Scenes/recall.lua": "print(Game:Get('log/friend')[1].id)",
    "Actions/oath.lua": "return { ONCE = true }",
    "Scripts/a.lua": "Events:on('ship', 'bell', function(who) print('bell', who.id) end)",
}
HELD = """return Knowledge:score("knots"), Player:GetStat("nerve"), Qualifications:has("ship/ticket"), (Jobs:current()),
  (Jobs:current("boy")), Actions:why("oath") ~= nil, People:get("cook").name"""
ALL = (60, 7, True, "sailor", "sailor", True, "Cook")


@pytest.fixture
def game(table):
    table.mod("ship", SCENES)
    game = table.game()
    game.run("sign_on")
    return game


def test_everything_of_a_mod_that_is_off_is_out_of_play_and_comes_back(table, game):
    off = game
    for _ in range(2):
        off = table.reopen(off, disable=["ship"])
        assert off.eval("return Knowledge:score('knots'), Jobs:current(), People:get('boy')") == (0, None, None)
        off.run_code("Player:SetStat('nerve', 99) Knowledge:forget('knots') Qualifications:revoke('ship/ticket')")
        off.wait(24 * 300)
    back = table.reopen(off)
    assert lines(back.last) == ["bell cook"]
    assert back.eval(HELD) == ALL and lines(back.run("recall")) == ["cook"] and back.jobs.shifts("boy") == 0
    assert lines(back.wait(24)) == ["bell cook"]


def test_days_while_a_mod_is_off_do_not_count_toward_fading(table, game):
    game.wait(24 * 50)
    off = table.reopen(game, disable=["ship"])
    off.wait(24 * 500)
    back = table.reopen(off)
    assert [back.wait(24) and back.knowledge.score("knots") for _ in range(2)] == [60, 59]


def test_a_missing_mod_stops_the_game_until_it_is_named(table, game):
    game.save(table.save)
    before, base = table.save.read_bytes(), table.mod("empty", {"mod.json": {}})
    with pytest.raises(SaveError, match="--disable ship"):
        Game.load(table.save, base)
    assert "ship" in table.cli("wait", 9, "--save", table.save, status=1, mods=False).err
    assert "warning" in table.cli("wait", 9, "--load", table.save, mods=False).err
    table.cli("wait", 9, "--load", table.save, "--save", table.home / "copy.json", status=1, mods=False)
    assert table.save.read_bytes() == before and not (table.home / "copy.json").exists()
    Game.load(table.save, base, disable=["ship"]).save(table.save)
    Game.load(table.save, base).save(table.save)
    assert Game.load(table.save, table.mods).eval(HELD) == ALL


def test_mod_updated_fires_once_for_an_update_or_an_arrival_and_never_for_scratch(table, game):
    table.mod("ship", {"mod.json": {"version": "1.1"}, "Scripts/a.lua": "Events:on('s', 'modUpdated', print)"})
    table.mod("port", {"mod.json": {"version": "3"}})
    assert lines(table.game().last) == []
    game.eval("Game:Set('mine', 1)")
    game = table.reopen(game)
    assert lines(game.last) == ["port nil 3", "ship 0 1.1"]
    table.mod("ship", {"mod.json": {"version": "1.1.0"}})
    assert lines(table.reopen(table.reopen(game, disable=["port"])).last) == []


def test_a_migration_cannot_be_undone(table, game):
    script = "Events:on('s', 'modUpdated', function() Player:ModifyStat('nerve', 1) end)"
    table.mod("ship", {"mod.json": {"version": "2"}, "Scripts/a.lua": script})
    game = table.reopen(game)
    game.wait(1)
    assert game.undo() and not game.undo() and game.player.get_stat("nerve") == 8


def test_a_new_mods_people_arrive_and_its_starting_values_lower_nothing(table, game):
    people = [{"id": "pilot", "job": "sailor"}, {"id": "player", "stats": {"nerve": 1}, "knowledge": {"rigging": 5}}]
    table.mod("port", {"People/a.ulpeople": {"people": people}})
    game = table.reopen(game)
    assert game.eval("return Jobs:current('pilot'), Player:GetStat('nerve'), Knowledge:score('rigging')") == (
        "sailor",
        7,
        5,
    )
    game.knowledge.forget("rigging")
    assert table.reopen(game).knowledge.score("rigging") == 0


RENAMED = {
    "nodes": {"knots": "bends"},
    "stats": {"nerve": "pluck"},
    "qualifications": {"ticket": "papers"},
    "people": {"cook": "chef"},
    "jobs": {"sailor": "seaman"},
    "actions": {"oath": "vow"},
    "scenes": {"below/ask": "below/enquire"},
    "variables": {"log/friend": "log/mate"},
    "events": {"bell": "gong"},
}


def respelt(text):
    for pairs in RENAMED.values():
        for old, new in pairs.items():
            text = text.replace(old, new)
    return text


@pytest.mark.parametrize("was_off", [False, True])
def test_renamed_carries_every_kind_of_data(table, game, was_off):
    if was_off:
        game = table.reopen(game, disable=["ship"])
    else:
        game.run("ask", "cook")
    for name in SHIP | SCENES:
        text = (file := table.mods / "ship" / name).read_text()
        file.unlink()
        table.mod("ship", {respelt(name): respelt(text), "mod.json": {"version": "2", "renamed": RENAMED}})
    game = table.reopen(table.reopen(game))
    assert was_off or lines(game.choose(1)) == ["chef"]
    assert game.eval(respelt(HELD)) == (60, 7, True, "seaman", "seaman", True, "Cook")
    assert lines(game.run("recall")) + lines(game.wait(24)) == ["chef", "gong chef"] and game.warnings == []


@pytest.mark.parametrize(
    "pairs, scores", [({"a": "b", "b": "a"}, (20, 10)), ({"a": "old", "old": "b"}, (0, 20)), ({"b": "a"}, (20, 0))]
)
def test_a_rename_is_made_once_and_loses_no_progress(table, pairs, scores):
    table.mod("m", {"Knowledge/a.ulknowledge": {"nodes": [{"id": id, "field": "sea"} for id in "ab"]}})
    game = table.game()
    game.run_code("Knowledge:grant('a', 10) Knowledge:grant('b', 20)")
    table.mod("m", {"mod.json": {"renamed": {"nodes": pairs}}})
    for _ in range(2):
        game = table.reopen(game)
        assert (game.knowledge.score("a"), game.knowledge.score("b")) == scores


def test_data_that_an_update_no_longer_defines_is_kept_for_its_return(table, game):
    saved = game.dumps()
    for name in SHIP:
        (table.mods / "ship" / name).unlink()
    without = table.reopen(game)
    table.mod("ship", SHIP)
    assert table.reopen(without).dumps() == saved
