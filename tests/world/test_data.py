import pytest
from tutelage import ModError


def patch(table, files):
    table.mod("patch", {"mod.json": {"requires": ["brig"]}, **files})


@pytest.mark.parametrize(
    ("section", "entry", "message"),
    [
        ("things", {"id": "x", "in": "dekc"}, "Did you mean 'deck'?"),
        ("things", {"id": "x", "partOf": "deck"}, "the thing 'deck'"),
        ("things", {"id": "x", "key": "skeleton"}, "the thing 'skeleton'"),
        ("things", {"id": "x", "group": "lided"}, "Did you mean 'lidded'?"),
        ("things", {"id": "x", "known": True}, "'known' cannot be set"),
        ("things", {"id": "x", "kind": "vehicle"}, "must be one of"),
        ("things", {"id": "x", "in": "deck", "partOf": "mug"}, "not both"),
        ("things", {"id": "x", "in": "x"}, "x in x."),
        ("things", {"id": "chest", "in": "chart"}, "chest in chart in chest."),
        ("things", {"id": "deck"}, "already the id of a room"),
        ("things", {"id": "cook"}, "already the id of a person"),
        ("groups", {"id": "x", "known": False}, "'known' cannot be set"),
        ("rooms", {"id": "deck", "exits": {"aft": "cabin"}}, "the room 'cabin'"),
        ("people", {"id": "cook", "location": "galley"}, "'galley'"),
        ("people", {"id": "cook", "location": "ladle"}, "inside itself"),
        ("people", {"id": "cook", "established": ["rumour"]}, "'rumour' is a supposition, not a fact."),
    ],
)
def test_a_broken_definition_is_one_error_with_its_place(table, section, entry, message):
    path = "People/a.ulpeople" if section == "people" else "World/a.ulworld"
    patch(table, {path: {section: [entry]}})
    with pytest.raises(ModError) as raised:
        table.game()
    [problem] = raised.value.problems
    assert message in problem and problem.startswith(f"patch/{path}:") and problem.line > 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('EFFECTS = { { ESTABLISH = "rumour" } }', "'rumour' is a supposition, not a fact."),
        ('CONDITIONS = { { TYPE = "WORLD", AWARE = "proof" } }', "'proof' is a fact, not a supposition."),
        ('CONDITIONS = { { TYPE = "WORLD" } }', "needs one of the keys KNOWN, SEEN"),
    ],
)
def test_a_broken_clause_stops_the_mods_loading(table, keys, message):
    patch(table, {"Actions/x.lua": f"return {{\n{keys} }}"})
    with pytest.raises(ModError, match=f"patch/Actions/x.lua:2: .*{message}"):
        table.game()


def test_a_later_mod_overrides_key_by_key(table):
    rooms = [{"id": "deck", "exits": {"below": None, "hatch": "hold"}}]
    things = [
        {"id": "hasp", "in": "deck"},
        {"id": "chest", "open": True},
        {"id": "peg", "group": "stowed", "in": "deck"},
    ]
    groups = [{"id": "lidded", "open": True}, {"id": "stowed", "partOf": "cask", "lit": True}]
    patch(table, {"World/a.ulworld": {"rooms": rooms, "things": things, "groups": groups}})
    game = table.game()
    world = game.world
    assert [exit.way for exit in world.room().exits] == ["hatch"]
    assert world.take("hasp") and world.seen("key") and world.get("peg").lit and world.locate("peg") == "deck"
    assert not world.get("chest").open and "starts closed" in game.warnings[0]
