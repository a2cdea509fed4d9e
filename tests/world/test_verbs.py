import pytest
from tutelage.errors import CallError, ScriptError


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ('World:examine("chart")', "There is no such thing here."),
        ('World:go("up")', "There is no way out in that direction."),
        ('World:go("west")', "There is no way out in that direction."),
        ('World:open("chest")', "Locked: sea chest."),
        ('World:open("mug")', "Does not open or close: mug."),
        ('World:close("mug")', "Does not open or close: mug."),
        ('World:close("locker")', "Already closed: locker."),
        ('World:search("locker")', "Closed: locker."),
        ('World:unlock("chest", "key")', "Not carried: iron key."),
        ('World:unlock("chest", "pipe")', "Does not fit: pipe."),
        ('World:unlock("locker", "pipe")', "Not locked: locker."),
        ('World:lock("locker", "pipe")', "No key fits: locker."),
        ('World:lock("chest", "pipe")', "Already locked: sea chest."),
        ('World:take("model")', "Closed: bottle."),
        ('World:take("capstan")', "Cannot be carried: capstan."),
        ('World:take(People:get("cook"))', "Cannot be carried: Cook."),
        ('World:take("hasp")', "That is part of something else: sea chest."),
        ('World:take("ladle")', "Carried by someone else: Cook."),
        ('World:take("pipe")', "Already carried: pipe."),
        ('World:drop("mug")', "Not carried: mug."),
    ],
)
def test_a_refusal_says_why_and_changes_no_thing(game, code, why):
    things = [game.world.get(id) for id in game.world.list()]
    assert game.eval(f"return {code}") == (False, why)
    assert [game.world.get(id) for id in game.world.list()] == things


def test_a_lock_and_its_key(world):
    assert world.open("locker") and world.take("key") and world.unlock("chest", "key")
    assert (world.get("chest").locked, world.get("chest").open, world.seen("chart")) == (False, False, False)
    assert world.open("chest") and world.seen("chart")
    assert world.open("chest").why == "Already open: sea chest."
    assert world.lock("chest", "key").why == "Must be closed first: sea chest."
    assert world.close("chest") and world.lock("chest", "key") and world.get("chest").locked


def test_what_starts_in_hand_can_be_picked_up_again(world):
    assert world.drop("pipe") and world.locate("pipe") == "deck"
    assert world.take("pipe") and world.locate("pipe") == "player"


@pytest.mark.parametrize(
    ("keys", "portable"),
    [
        ({"in": "capstan"}, True),
        ({"in": "crate"}, True),
        ({"in": "capstan", "portable": False}, False),
        ({"in": "deck"}, False),
    ],
)
def test_what_starts_in_or_on_a_thing_is_portable_unless_it_says_not(table, keys, portable):
    things = [{"id": "peg", **keys}, {"id": "crate", "kind": "container", "in": "deck"}]
    table.mod("brig", {"World/more.ulworld": {"things": things}})
    world = table.game().world
    assert bool(world.take("peg")) == bool(world.take(world.create(keys))) == portable


def test_setting_known_is_explained(table, game):
    with pytest.raises(ScriptError, match="'known' is derived"):
        game.eval('World:setKnown("mug", true)')
    table.mod("brig", {"Scenes/s.lua": 'World:setKnown("mug", true)'})
    checked = table.cli("check", status=1)
    assert "'known' is derived" in checked.out + checked.err


def test_nobody_can_pick_up_what_they_are_in(world):
    world.move("player", "bottle")
    assert world.take("bottle").why == "Cannot be carried: bottle."
    assert world.take("mug").why == "Closed: bottle."


def test_flags_are_each_persons_own(world):
    assert world.familiar("tides") and world.familiar("tides", "cook") and not world.seen("tides")
    assert world.set_familiar("tides", False) and not world.known("tides") and world.known("tides", "cook")
    assert world.set_seen("moon", True) and world.known("moon") and not world.familiar("moon")
    assert world.establish("proof", "cook") and not world.confirmed("proof") and not world.known("proof", "cook")
    assert world.kstate("proof", "cook").endswith("unknown / established / unconfirmed.")
    assert world.suppose("rumour") and not world.suppose("rumour")
    assert world.retract("rumour") and not world.aware("rumour")
    assert world.examine("cook") and world.kstate("cook") == "Cook\nexamined / seen / familiar / known."


def test_starting_flags(table):
    things = [{"id": "moon", "familiar": True}, {"id": "cask", "seen": True}, {"id": "tides", "familiar": False}]
    people = [{"id": "cook", "aware": ["rumour"], "established": ["proof"]}]
    files = {"World/a.ulworld": {"things": things}, "People/a.ulpeople": {"people": people}}
    table.mod("patch", {"mod.json": {"requires": ["brig"]}, **files})
    world = table.game().world
    assert world.familiar("moon") and world.seen("cask") and not world.known("tides")
    assert not world.known("moon", "cook") and world.aware("rumour", "cook") and world.established("proof", "cook")


def test_get_list_and_create_from_lua(table):
    assert table.transcript("""local id = World:create { group = "lidded", ["in"] = Player, open = true }
      local made = World:get(id)
      print(id, made.kind, made.open, made["in"], made.locked, World:get("hasp").partOf, World:get("kraken"))
      print(table.concat(World:list("container"), " "), #World:list(), World:list("room")[2])
      print(World:get(World:locate(People:create { location = "hold" })).name)""") == [
        "thing_1 container true player false chest nil",
        "chest locker bottle cask thing_1 19 hold",
        "Hold",
    ]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('World:move("chest", "chest")', "'chest' would be inside itself: chest in chest."),
        ('World:move("chest", "hasp")', "chest in hasp in chest."),
        ('World:move("player", "pipe")', "player in pipe in player."),
        ('World:move("mug", "dekc")', "Did you mean 'deck'?"),
        ('World:move("deck", "hold")', "'deck' is a room, not a thing."),
        ('World:go("hodl")', "There is no exit or room 'hodl'. Did you mean 'hold'?"),
        ('World:addToScope("moon", "sky")', "the room 'sky'"),
        ('World:unlock("chest", "kee")', "There is no thing 'kee'."),
        ('World:establish("rumour")', "'rumour' is a supposition, not a fact."),
        ('World:confirmed("rumour")', "'rumour' is a supposition, not a fact."),
        ('World:aware("proof")', "'proof' is a fact, not a supposition."),
        ('World:retract("mug")', "'mug' is a thing, not a supposition or fact."),
        ('World:look("nobody")', "There is no person 'nobody'."),
        ("World:seen(7)", "a thing's id, or a person"),
        ('World:list("box")', "must be one of"),
        ('World:create { id = "x", known = true }', "'known' cannot be set"),
        ('World:create { id = "x", ["in"] = "x" }', "inside itself"),
        ('World:create { id = "x", key = "nothing" }', "There is no thing 'nothing'."),
        ('World:create { id = "x", group = "nothing" }', "the group 'nothing'"),
        ('World:create { id = "cook" }', "already the id of a person"),
        ('People:create { id = "mug" }', "already the id of a thing"),
        ('People:create { location = "bilge" }', "'bilge'"),
        ('People:create { location = "deck", aware = { "proof" } }', "not a supposition"),
        ('World:after("t", "eat", nil, print)', "must be one of"),
    ],
)
def test_a_mistake_is_an_error_that_changes_nothing(game, code, message):
    before = game.dumps()
    assert message in game.eval(f"return select(2, pcall(function() {code} end))")
    assert game.dumps() == before


def test_asking_of_a_missing_thing_only_warns_once(game):
    assert game.eval('return World:known("lmap"), World:seen("lmap"), World:locate("lmap") == nil') == (0, 0, 1)
    assert [warning.message for warning in game.warnings] == ["There is no thing 'lmap'. Did you mean 'lamp'?"]


def test_the_world_can_be_read_but_not_changed_while_a_scene_waits(game):
    game.run_code('Game:Choose { "on" }')
    assert game.world.seen("mug")
    for change in (game.world.look, lambda: game.world.take("chart"), lambda: game.world.move("mug", "hold")):
        with pytest.raises(CallError):
            change()
    assert "mug" in game.world.scope()
