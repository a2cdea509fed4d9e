"""Numbers that one person has toward another."""

import pytest
from harness import state
from tutelage import CallError, ModError


def test_a_relation_has_a_direction_bounds_and_an_event(village):
    assert village.transcript("""Events:on("t", "relationChanged", print)
      local ann = People:get("ann")
      print(ann:ModifyRelation("liking", "bob", -500), People:get("bob"):GetRelation("liking", ann))
      ann:SetRelation("liking", "bob", -100) Game:Wait(48) print(ann:GetRelation("liking", "bob"))""") == [
        "liking -100 ann bob",
        "-100 0",
        "-98",
    ]


def test_the_list_has_references_highest_first_and_no_defaults(village):
    village.mod(
        "village",
        {
            "Scenes/list.lua": """for id, value in pairs{ ann = -3, bob = 7, cat = 0, dan = 7 } do
                Player:SetRelation("liking", id, value) end
              local bonds = Player:Relations("liking")
              Game:Choose{ "Go on" }
              for _, bond in ipairs(bonds) do print(bond.person.name, bond.value) end"""
        },
    )
    game = village.game()
    game.run("list")
    assert [str(line) for line in village.reopen(game).choose(1).output] == ["Bob\t7", "Dan\t7", "Ann\t-3"]
    assert [(bond.person.id, bond.value) for bond in game.player.relations("liking")][2] == ("ann", -3)
    [liking] = game.people.get("cat").relations_to()
    assert (liking.name, liking.value, liking.min, liking.max) == ("Liking", 40, -100, 100)


def test_what_is_back_at_its_default_is_not_saved(village):
    game = village.game()
    game.wait(24 * 40)
    assert "relations" not in state(game)["state"]
    game.undo()
    assert game.people.get("cat").get_relation("liking", "player") == 40


def test_conditions_and_effects(village):
    action = """return { HOURS = 2, CONDITIONS = { { TYPE = "RELATION", RELATION = "liking", FROM = "cat", MAX = 45 } },
      EFFECTS = { { RELATION = "liking", FROM = "cat", AMOUNT = 3, TRIGGER = "DURATION" },
                  { RELATION = "liking", TO = "cat", AMOUNT = 1 } } }"""
    village.mod("village", {"Actions/chat.lua": action})
    game = village.game()
    game.do("chat")
    assert game.actions.why("chat") == "Needs Liking of 45 or less from Cat."
    assert game.player.get_relation("liking", "cat") == 1


def test_unknown_ids_are_named(village):
    game = village.game()
    with pytest.raises(CallError, match="liking"):
        game.player.set_relation("likng", "ann", 1)
    assert game.player.get_relation("likng", "ann") == 0
    assert "liking" in game.warnings[-1]
    village.mod("village", {"People/w.ulpeople": {"people": [{"id": "eve", "relations": {"liking": {"anne": 1}}}]}})
    with pytest.raises(ModError, match=r"w.ulpeople.*anne.*ann"):
        village.game()


def test_a_mod_that_is_off_keeps_its_relations_and_its_people_s(village):
    files = {"Stats/f.ulstat": {"relations": [{"id": "fear", "drift": 1}]}}
    village.mod("fear", files | {"People/f.ulpeople": {"people": [{"id": "ogre"}]}})
    game = village.game()
    game.player.set_relation("fear", "ann", 9)
    game.player.set_relation("liking", "ogre", 9)
    game = village.reopen(game, disable=["fear"])
    game.wait(72)
    assert game.player.relations("liking") == []
    player = village.reopen(game).player
    assert [player.get_relation("fear", "ann"), player.get_relation("liking", "ogre")] == [9, 9]


def test_an_entry_may_name_someone_whose_mod_comes_later(village):
    entry = {"id": "eve", "relations": {"liking": {"ogre": 5}}}
    village.mod("eve", {"mod.json": {"after": ["ogre"]}, "People/e.ulpeople": {"people": [entry]}})
    game = village.game()
    village.mod("ogre", {"People/o.ulpeople": {"people": [{"id": "ogre"}]}})
    assert village.reopen(game).people.get("eve").get_relation("liking", "ogre") == 5


def test_a_relation_is_renamed_and_clamped_without_loss(village):
    village.mod("fear", {"Stats/f.ulstat": {"relations": [{"id": "fear"}]}})
    game = village.game()
    game.player.set_relation("fear", "ann", 90)
    renamed = {"mod.json": {"renamed": {"relations": {"fear": "dread"}}}}
    village.mod("fear", renamed | {"Stats/f.ulstat": {"relations": [{"id": "dread", "max": 50}]}})
    game = village.reopen(game)
    assert game.player.get_relation("dread", "ann") == 50
    village.mod("fear", {"Stats/f.ulstat": {"relations": [{"id": "dread"}]}})
    assert village.reopen(game).player.get_relation("dread", "ann") == 90


def test_a_relation_can_be_given(village):
    code = 'for _, it in ipairs(People:get("ann"):Relations("liking")) do print(it.person.id, it.value) end'
    given = ["--given", "relation:liking@ann=5", "--given", "relation:liking:bob@ann=-5"]
    assert village.cli("run", *given, "-e", code).lines == ["player\t5", "bob\t-5"]
    assert village.cli("show", "relations", "--json").items == [
        {"relation": "liking", "from": "cat", "to": "player", "value": 40}
    ]
