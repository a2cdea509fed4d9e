import shutil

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


@pytest.fixture
def port(table):
    """`patch` names a room, a person, a key and a fact of `port`, without requiring it."""
    ashore = {"rooms": [{"id": "quay"}], "things": [{"id": "pass", "in": "deck"}, {"id": "tariff", "kind": "fact"}]}
    porter = {"people": [{"id": "porter", "location": "quay"}]}
    table.mod("port", {"World/a.ulworld": ashore, "People/a.ulpeople": porter})
    things = [{"id": "bale", "in": "quay"}, {"id": "hook", "in": "porter"}, {"id": "locker", "key": "pass"}]
    world = {"rooms": [{"id": "deck", "exits": {"ashore": "quay"}}], "things": things}
    people = {"people": [{"id": "clerk", "location": "quay", "established": ["tariff"]}]}
    patch(table, {"World/a.ulworld": world, "People/a.ulpeople": people})


@pytest.mark.parametrize("was_on", [False, True])
def test_what_names_a_disabled_mod_waits_for_it(table, port, was_on):
    game = table.reopen(table.game(), disable=["port"]) if was_on else table.game(disable=["port"])
    world = game.world
    assert any("patch/World/a.ulworld" in warning and "'quay'" in warning for warning in game.warnings)
    assert not world.go("ashore") and [exit.way for exit in world.room().exits] == ["below"]
    assert [world.locate(id) for id in ("bale", "hook", "clerk")] == [None] * 3
    world = table.reopen(game).world
    assert world.go("ashore") and all(map(world.seen, ("bale", "hook", "clerk")))
    assert world.established("tariff", "clerk")


def test_a_missing_mod_excuses_only_a_mod_that_comes_after_it(table, port):
    shutil.rmtree(table.mods / "port")
    with pytest.raises(ModError, match="'quay'"):
        table.game()
    table.mod("patch", {"mod.json": {"requires": ["brig"], "after": ["port"]}})
    assert table.game().world.locate("bale") is None
    table.mod("brig", {"World/more.ulworld": {"things": [{"id": "peg", "in": "dekc"}]}})
    with pytest.raises(ModError, match="Did you mean 'deck'"):
        table.game()


def test_the_wrong_kind_is_an_error_whatever_is_off(table, port):
    patch(table, {"People/b.ulpeople": {"people": [{"id": "cook", "established": ["rumour"]}]}})
    with pytest.raises(ModError, match="not a fact"):
        table.game(disable=["port"])


def test_what_is_dropped_in_a_room_whose_mod_is_off_comes_back_with_it(table, port):
    game = table.game()
    game.world.go("ashore")
    game = table.reopen(game, disable=["port"])
    assert game.world.drop("pipe") and game.world.locate("pipe") is None
    assert table.reopen(game).world.take("pipe")
