"""Reach, walls and hidden things."""

import pytest


@pytest.fixture
def yard(table):
    things = [
        {"id": "coffer", "kind": "container", "in": "yard", "openable": True, "key": "key"},
        {"id": "tin", "kind": "container", "in": "coffer", "openable": True, "open": False, "key": "key"},
        {"id": "key", "in": "player"},
        {"id": "bag", "kind": "container", "in": "cook"},
        {"id": "knife", "in": "bag", "concealed": True},
        {"id": "pocket", "partOf": "bag", "concealed": True},
    ]
    people = [{"id": id, "location": "hall"} for id in ("player", "cook")]
    world = {"rooms": [{"id": "hall"}, {"id": "yard"}], "things": things}
    table.mod("yard", {"World/w.ulworld": world, "People/p.ulpeople": {"people": people}})
    return table


def test_what_is_only_added_to_scope_is_seen_and_not_touched(yard):
    world = yard.game().world
    world.add_to_scope("coffer", "hall")
    assert world.examine("tin")
    tried = [world.close("coffer"), world.search("coffer"), world.open("tin"), world.lock("tin", "key")]
    assert [each.why for each in tried] == ["Out of reach: coffer."] * 2 + ["Out of reach: tin."] * 2


def test_a_direction_with_no_exit_has_rules(yard):
    rules = """World:before("t", "go", nil, print)
      World:instead("t", "go", "aft", function() print("hedge") end)
      World:after("t", "go", nil, function() print("gone") end)"""
    yard.mod("yard", {"Scripts/rules.lua": rules})
    assert yard.transcript('print(World:go("south")) World:go("aft")') == [
        "south player 1",
        "false There is no way out in that direction.",
        "aft player 1",
        "hedge",
    ]


def test_a_concealed_thing_is_hidden_however_deep_it_is_carried(yard):
    world = yard.game().world
    assert "bag" in world.scope() and not {"knife", "pocket"} & set(world.scope()) and not world.examine("knife")
    assert {"knife", "pocket"} <= set(world.scope("cook"))
    world.drop("bag", "cook")
    assert world.examine("knife")
