"""An update moves, demotes and revives nothing that it should not."""

import pytest
from harness import lines
from tutelage import Game, ModError, SaveError


def node(id):
    return {"Knowledge/n.ulknowledge": {"nodes": [{"id": id, "field": "sea"}]}}


@pytest.mark.parametrize("off", [[], ["a"]])
def test_a_rename_leaves_another_mods_id_alone(table, off):
    table.mod("a", node("ropes"))
    game = table.game()
    game.knowledge.grant("ropes", 60)
    table.mod("b", {"mod.json": {"renamed": {"nodes": {"ropes": "lines"}}}, **node("lines")})
    game = table.reopen(table.reopen(game, disable=off))
    assert (game.knowledge.score("ropes"), game.knowledge.score("lines")) == (60, 0)


def test_a_rename_to_nothing_is_an_error(table):
    table.mod("b", {"mod.json": {"renamed": {"nodes": {"ropes": "cords", "cords": "linez"}}}, **node("lines")})
    with pytest.raises(ModError, match=r"linez.*lines"):
        table.game()


def test_only_the_mod_whose_migration_failed_hears_of_it_again(table):
    hears = """Events:on('x', 'modUpdated', function(id, old, new)
      if id == 'm' then Player:ModifyStat('money', 1) print('%s', old, new) end
    end)"""
    table.mod("m", {"mod.json": {"version": "1"}})
    table.mod("watcher", {"Scripts/a.lua": hears % "watcher"})
    game = table.game()
    table.mod(
        "m", {"mod.json": {"version": "2"}, "Scripts/a.lua": hears % "m" + " Events:on('x', 'modUpdated', error)"}
    )
    game = table.reopen(game)
    assert game.player.get_stat("money") == 1 and game.warnings[0].severity == "error"
    table.mod("m", {"Scripts/a.lua": hears % "m"})
    game = table.reopen(game)
    assert lines(game.last) == ["m 1 2"] and table.reopen(game).last.output == []


def test_a_rank_is_followed_by_its_id_and_one_that_is_gone_comes_back(table):
    def ranks(*names):
        table.mod("m", {"Jobs/j.lua": "return { RANKS = { %s } }" % ", ".join(f"{{ NAME = '{n}' }}" for n in names)})  # noqa: UP031

    ranks("Hand", "Master")
    game = table.game()
    game.run_code("Jobs:hire('j') Jobs:promote()")
    ranks("Trainee", "Hand", "Master")
    game = table.reopen(game)
    assert game.views.career().rank_name == "Master"
    ranks("Trainee", "Hand")
    game = table.reopen(game)
    assert game.views.career().rank_name == "Hand" and "Master" in game.warnings[0]
    ranks("Master", "Trainee", "Hand")
    assert table.reopen(table.reopen(game, disable=["m"])).views.career().rank_name == "Master"


GIFT = "local function gift() print('%s') Events:off('m', 'e', gift) end Events:on('m', 'e', gift)\n"
RENT = "Events:on('m', 'e', function() print('%s') end)\n"


@pytest.mark.parametrize(
    "file, script, said, is_told",
    [
        ("a", RENT % "new" + RENT % "rent" + GIFT % "gift", ["new", "rent"], False),
        ("renamed", RENT % "rent" + GIFT % "gift", ["rent"], False),
        ("a", RENT % "rent" + GIFT % "a better gift", ["rent"], False),
        ("a", RENT % "rent", ["rent"], False),
        ("a", RENT % "rent" + RENT % "new" + GIFT % "a better gift", ["rent", "new", "a better gift"], True),
    ],
)
def test_the_handler_that_was_off_stays_off_or_the_player_is_told(table, file, script, said, is_told):
    mod = table.mod("m", {"Scripts/a.lua": GIFT % "gift" + RENT % "rent"})
    game = table.game()
    game.events.emit("e")
    (mod / "Scripts/a.lua").unlink()
    table.mod("m", {f"Scripts/{file}.lua": script})
    game = table.reopen(game)
    assert table.transcript("Events:emit('e')", game) == said and bool(game.warnings) == is_told


def test_a_mod_under_a_new_name_is_pointed_out_and_can_take_its_data_along(table):
    scene = """Game:Set("v", 5) T.n = 6 Events:after(1, "ring") People:create{ id = "pal" }
      Qualifications:grant(ID .. "/q")
      Game:Choose{ "On" } Game:Wait(2)
      print(Game:Get("v"), T.n, People:get("pal").id, Qualifications:has(ID .. "/q"))"""
    script = "ID, T = '%s', {} Events:on('m', 'ring', function() print('rang') end)"
    files = {
        "Scenes/s.lua": scene,
        "Scripts/a.lua": script % "m",
        "Qualifications/q.ulqualification": {"qualifications": [{"id": "q"}]},
    }
    mod = table.mod("m", files)
    game = table.game()
    game.run("s")
    game.save(table.save)
    mod.rename(table.mods / "m-master")
    with pytest.raises(SaveError, match="m-master looks like m"):
        Game.load(table.save, table.mods)
    table.mod("m-master", {"mod.json": {"renamed": {"mods": {"m": "m-master"}}}, "Scripts/a.lua": script % "m-master"})
    loaded = table.reopen(Game.load(table.save, table.mods))
    assert lines(loaded.choose(1)) == ["rang", "5 6 pal true"] and loaded.warnings == []


def test_a_lone_backup_is_not_written_over(table):
    table.cli("wait", 1, "--save", table.save), table.cli("wait", 1, "--save", table.save)
    table.save.unlink()
    assert "game.json.bak" in table.cli("wait", 1, "--save", table.save, status=1).err and not table.save.exists()
