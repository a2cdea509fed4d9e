import pytest
from tutelage.errors import CallError


def test_a_new_game_starts_with_the_players_look(world):
    scope = ["capstan", "mug", "chest", "hasp", "locker", "bottle", "model", "lamp", "player", "pipe", "cook", "ladle"]
    assert world.scope() == scope
    assert all(world.seen(id) and world.familiar(id) and not world.examined(id) for id in scope)
    assert not any(world.known(id) for id in ("chart", "key", "flask", "cask", "moon", "rumour", "proof"))
    assert not world.known("mug", "cook")


def test_only_its_carrier_sees_a_concealed_thing(world):
    assert "flask" in world.scope("cook")
    assert "pipe" not in world.scope("cook")
    world.drop("flask", "cook")
    assert "flask" in world.scope()


def test_a_thing_moved_in_is_unseen_until_the_next_look(world):
    world.move("cask", "deck")
    assert world.search("cask") and world.take("mug") and world.drop("mug")
    assert not world.seen("cask")
    world.look()
    assert world.seen("cask")


def test_whoever_opens_a_container_the_players_scope_is_marked(world):
    world.go("hold")
    world.move("moon", "player")
    world.open("locker", "cook")
    assert world.seen("key", "cook") and world.seen("mug", "cook") and world.seen("moon")
    assert not world.seen("key")


def test_in_the_dark_there_is_what_one_carries_and_what_holds_one(world):
    world.go("below")
    assert world.scope() == ["player", "pipe"]
    world.move("player", "cask")
    world.add_to_scope("moon", "hold")
    assert world.scope() == ["cask", "player", "pipe"]
    assert world.examine("pipe").why == world.search("cask").why == "It is too dark."
    assert world.drop("pipe") and world.locate("pipe") == "cask"


@pytest.mark.parametrize(("holder", "lit"), [("bottle", True), ("capstan", True), ("cook", True), ("locker", False)])
def test_light_passes_all_but_a_closed_opaque_container(world, holder, lit):
    world.move("lamp", holder)
    world.move(holder, "hold")
    world.go("hold")
    assert world.seen("cask") == lit != world.room().dark


def test_a_closed_container_is_the_whole_world_from_inside(world):
    world.add_to_scope("moon", "deck")
    world.move("player", "chest")
    assert world.scope() == ["chest", "player", "pipe"]
    assert world.go("below").why == "Closed: sea chest."
    world.move("lamp", "player")
    assert set(world.scope()) == {"chest", "hasp", "chart", "player", "pipe", "lamp"}
    world.move("player", "locker")
    assert world.open("locker") and "moon" in world.scope()


def test_an_addition_is_seen_with_its_parts_and_cannot_be_taken(world):
    world.create({"id": "crater", "partOf": "moon"})
    world.create({"id": "gull", "portable": True})
    world.add_to_scope("moon", "deck")
    world.add_to_scope("gull", "deck")
    assert world.examine("crater")
    assert world.take("gull").why == "Out of reach: gull."
    world.remove_from_scope("moon", "deck")
    assert "crater" not in world.scope()


def test_off_stage_a_person_has_only_what_they_carry(world):
    world.move("cook", None)
    world.move("player", None)
    assert (world.scope(), world.room(), world.locate("player")) == (["player", "pipe"], None, None)
    assert world.examine("pipe")


def test_containers_nest_deeper_than_python_recurses(table, game):
    game.eval("""local holder = "hold"
      for i = 1, 3000 do holder = World:create { id = "c" .. i, kind = "container", ["in"] = holder } end
      World:move("lamp", holder) World:move("cook", holder) World:go("below")""")
    world = table.reopen(game).world
    assert world.seen("c3000") and world.room("cook").id == "hold" and world.examine("c1", "cook")
    with pytest.raises(CallError, match=r"'c1' would be inside itself: c1 in c3000 in .* \.\.\. in c2 in c1\."):
        world.move("c1", "c3000")


def test_the_room_view(world):
    room = world.room()
    assert (room.id, room.name, room.text, room.dark) == ("deck", "Deck", "Wet.", False)
    assert [(exit.way, exit.room, exit.name) for exit in room.exits] == [("below", "hold", "Hold")]
    assert [thing.id for thing in room.things] == [id for id in world.scope() if id != "player"]
