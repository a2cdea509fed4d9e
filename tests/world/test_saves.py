import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tutelage import Game, SaveError
from tutelage.errors import CallError
from tutelage.game.inspector import Inspector

PLAY = """World:open("locker") World:take("key") World:unlock("chest", "key") World:search("capstan")
  World:suppose("rumour", "cook") World:setFamiliar("tides", false) World:addToScope("moon", "hold")
  World:take("lamp") World:examine("cook") World:go("below") World:create { id = "coin", ["in"] = "cask" }"""


def picture(game):
    world, people = game.world, [person.id for person in game.people.all()]
    things = [world.get(id) for id in [*world.list(), *people]]
    return things, [(world.scope(id), world.journal(id), world.room(id)) for id in people]


def test_everything_survives_its_mod_being_off(table, game):
    table.mod("brig", {"Scenes/carve.lua": 'World:create { id = "scrimshaw", ["in"] = "player" }'})
    game = table.game()
    game.eval(PLAY)
    game.run("carve")
    off = table.reopen(game, disable=["brig"])
    assert (off.world.list(), off.world.locate("coin"), off.world.scope()) == (["coin"], None, ["player"])
    off.wait(24)
    back = table.reopen(off)
    assert picture(back) == picture(game)
    assert table.transcript('World:go("up") World:after("t", "search", nil, print) World:search("capstan")', back) == [
        "capstan player 2"
    ]


def test_renamed_things_rooms_and_people_keep_their_state(table, game):
    game.eval(PLAY)
    game.save(table.save)
    names = {"things": {"key": "passkey", "chest": "trunk", "moon": "luna"}, "rooms": {"hold": "bilge"}}
    names["people"] = {"cook": "chef"}
    for file in [*table.mods.rglob("*.ulworld"), *table.mods.rglob("*.ulpeople")]:
        text = file.read_text()
        for old, new in (pair for pairs in names.values() for pair in pairs.items()):
            text = text.replace(f': "{old}"', f': "{new}"')
        file.write_text(text)
    table.mod("brig", {"mod.json": {"requires": ["ship"], "version": "2", "renamed": names}})
    world = Game.load(table.save, table.mods).world
    assert (world.locate("passkey"), world.locate("player"), world.get("trunk").locked) == ("player", "bilge", False)
    assert world.seen("passkey") and "luna" in world.scope()
    assert world.examined("chef") and world.aware("rumour", "chef") and world.locate("chef") == "deck"


def test_an_update_moves_only_what_play_has_not_and_never_closes_a_loop(table, game):
    game.eval('World:take("mug") World:move("bottle", "cask")')
    things = [{"id": "mug", "in": "hold"}, {"id": "lamp", "in": "hold"}, {"id": "cask", "in": "bottle"}]
    people = {"people": [{"id": "player", "location": "hold"}]}
    files = {"World/a.ulworld": {"things": things}, "People/a.ulpeople": people}
    table.mod("patch", {"mod.json": {"requires": ["brig"]}, **files})
    game = table.reopen(game)
    assert [game.world.locate(id) for id in ("mug", "lamp", "bottle", "player")] == ["player", "hold", "deck", "deck"]
    assert "'bottle' inside itself" in game.warnings[0]


def test_a_save_holds_the_flags_that_are_set_and_no_others(game):
    game.eval('for _ = 1, 50 do People:create {} World:create { kind = "subject" } end World:setSeen("moon", "cook")')
    flags = json.loads(game.dumps())["state"]["world"]["flags"]
    assert flags.keys() == {"player", "cook"} and flags["cook"] == {"seen": ["moon"]}


@pytest.mark.parametrize(
    "damage", [{"places": {"mug": 3}}, {"flags": {"nobody": {"seen": ["mug"]}}}, {"made": [{}]}, {"lids": None}]
)
def test_a_damaged_save_is_refused(table, game, damage):
    saved = json.loads(game.dumps())
    saved["state"]["world"] |= damage
    with pytest.raises(SaveError):
        Game.open(Inspector(game).mods.setup, data=json.dumps(saved).encode())


def test_a_scene_that_fails_leaves_no_trace(game):
    before = game.dumps(), picture(game)
    with pytest.raises(Exception, match="aground"):
        game.run_code(PLAY + ' error("aground")')
    assert (game.dumps(), picture(game)) == before


people = st.sampled_from(["player", "cook"])
rooms = st.sampled_from(["deck", "hold"])
holders = st.sampled_from(["chest", "locker", "bottle", "cask", "hasp", "player", "cook", "thing_1"])
things = holders | st.sampled_from(["key", "lamp", "flask", "pipe", "moon", "tides"])
calls = st.one_of(
    st.tuples(st.sampled_from(["open", "close", "take", "drop", "examine", "search"]), things, people),
    st.tuples(st.sampled_from(["lock", "unlock"]), st.just("chest"), st.just("key"), people),
    st.tuples(st.sampled_from(["set_seen", "set_familiar"]), things, st.booleans(), people),
    st.tuples(st.sampled_from(["suppose", "retract"]), st.just("rumour"), people),
    st.tuples(st.sampled_from(["add_to_scope", "remove_from_scope"]), things, rooms),
    st.tuples(st.just("go"), rooms, people),
    st.tuples(st.just("move"), things, holders | rooms | st.none()),
    st.tuples(st.just("move"), people, holders),
    st.tuples(st.just("create"), st.fixed_dictionaries({"group": st.just("lidded"), "in": holders | rooms})),
)
quickly = settings(
    max_examples=40, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)


def attempt(game, call):
    try:
        return getattr(game.world, call[0])(*call[1:])
    except CallError as error:
        assert "inside itself" in str(error) or "'thing_1'" in str(error)
        return str(error)


@quickly
@given(st.lists(calls, min_size=8, max_size=20), st.lists(calls, max_size=10))
def test_saving_and_undoing_leave_no_trace(table, first, then):
    game = table.game()
    start = game.dumps(), picture(game)
    for call in first:
        attempt(game, call)
    loaded = Game.open(Inspector(game).mods.setup, data=game.dumps())
    assert [attempt(loaded, call) for call in then] == [attempt(game, call) for call in then]
    assert (loaded.dumps(), picture(loaded)) == (game.dumps(), picture(game))
    while game.undo():
        pass
    assert (game.dumps(), picture(game)) == start


@quickly
@given(st.lists(calls, min_size=10, max_size=30), people)
def test_a_verb_finds_exactly_what_scope_lists(game, steps, person):
    while game.undo():
        pass
    for call in steps:
        attempt(game, call)
    world = game.world
    everything = [*world.list(), "player", "cook"]
    found = {id for id in everything if world.search(id, person).why != "There is no such thing here."}
    assert found == set(world.scope(person))


def test_a_new_mod_places_a_player_who_is_off_stage(table, game):
    game.world.move("player", None)
    people = {"people": [{"id": "player", "location": "hold"}]}
    table.mod("patch", {"mod.json": {"requires": ["brig"]}, "People/a.ulpeople": people})
    assert table.reopen(game).world.locate("player") == "hold"
