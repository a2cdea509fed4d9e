"""Word of mouth."""

import random
from collections import Counter
from itertools import permutations

import pytest
from harness import state
from tutelage import CallError, ModError


def sources(game, *people):
    return [game.world.source("wreck", person) for person in people]


def test_news_goes_one_step_a_day_and_never_to_the_player(village):
    game, heard = village.game(), []
    game.on("factEstablished", lambda *event: heard.append((game.stage.day(), *event)))
    for _ in range(4):
        game.wait(24)
    assert heard == [(1, "wreck", "bob"), (2, "wreck", "cat"), (3, "wreck", "dan")]
    assert sources(village.reopen(game), "ann", "bob", "cat", "dan", "player") == [None, "ann", "bob", "cat", None]
    assert not game.world.established("secret", "bob")
    game.undo(), game.undo()
    assert sources(game, "cat", "dan") == ["bob", None]


def test_telling_outright(village):
    game = village.game()
    assert game.world.tell("secret", "bob", "player").why == "Bob has nothing to tell of that."
    assert game.world.tell("secret", "ann", "bob") and game.world.tell("secret", "bob", "player")
    assert game.world.tell("secret", "ann", "player")
    assert [(entry.id, entry.source_name) for entry in game.world.journal()] == [("secret", "Bob")]
    game.save(village.save)
    assert "(from Bob)" in village.cli("show", "journal", "--load", village.save).out
    game.world.retract("secret")
    game.world.establish("secret")
    assert game.world.source("secret") is None
    with pytest.raises(CallError, match="not a supposition or fact"):
        game.world.tell("cart", "ann", "bob")


@pytest.mark.parametrize(("minutes", "source"), [(59, None), (60, "ann")])
def test_company_takes_an_hour_even_when_someone_was_moved(village, minutes, source):
    game = village.game()
    game.wait(10)
    game.world.move("dan", "cot")
    game.wait(minutes / 60)
    game.world.move("dan", "hut")
    game = village.reopen(game)
    game.wait(6)
    assert sources(game, "dan") == [source]


def test_only_a_belief_can_spread(village):
    village.mod("village", {"World/w.ulworld": {"things": [{"id": "mud", "spreads": 0.5}]}})
    with pytest.raises(ModError, match=r"w.ulworld:5: 'mud' is a thing"):
        village.game()


def test_each_holder_tells_with_the_chance_and_is_as_likely_a_source(table):
    people = [{"id": f"p{n}", "home": f"r{n // 4}", "aware": ["news"] * bool(n % 4)} for n in range(4000)]
    world = {"rooms": [{"id": f"r{n}"} for n in range(1000)]}
    world["things"] = [{"id": "news", "kind": "supposition", "spreads": 0.2}]
    table.mod("t", {"World/w.ulworld": world, "People/p.ulpeople": {"people": people}})
    game = table.game()
    game.wait(24)
    tellers = {n: game.world.source("news", f"p{n}") for n in range(0, 4000, 4)}
    places = Counter(int(teller[1:]) - n for n, teller in tellers.items() if teller)
    assert set(places) == {1, 2, 3} and all(abs(count - 1000 * (1 - 0.8**3) / 3) < 45 for count in places.values())


ROOMS = [f"r{n}" for n in range(9)]
PEOPLE = [f"p{n}" for n in range(8)]


def random_town(table, dice, spreads):
    def habit():
        start, end = dice.sample(range(48), 2)
        days = dice.sample(["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], dice.randint(1, 7))
        return {"from": start / 2, "to": end / 2, "room": dice.choice(ROOMS), "days": days}

    people = [
        {"id": id, "schedule": [habit() for _ in range(dice.randrange(3))], "aware": [f"of_{id}"]}
        | {dice.choice(["home", "location"]): dice.choice(ROOMS)}
        for id in PEOPLE
    ]
    things = [{"id": f"of_{id}", "kind": "supposition", "spreads": spreads} for id in PEOPLE]
    world = {"rooms": [{"id": id} for id in ROOMS], "things": [*things, {"id": "boat", "in": "r0"}]}
    jobs = 'return { { ID = "day", WHERE = "r1" }, { ID = "night", WHERE = "r2", START = 21.5, SHIFT = 6 } }'
    table.mod("t", {"World/w.ulworld": world, "People/p.ulpeople": {"people": people}, "Jobs/j.lua": jobs})


def random_change(dice):
    who = dice.choice(PEOPLE)
    moves = [f'World:move("{who}", {to})' for to in (repr(dice.choice(ROOMS)), "'boat'", "nil")]
    jobs = [f'Jobs:hire("{dice.choice(["day", "night"])}", "{who}")', f'Jobs:quit("{who}")']
    return dice.choice([*moves, *jobs, f'World:move("boat", "{dice.choice(ROOMS)}")'])


@pytest.mark.parametrize("seed", range(12))
def test_certain_news_reaches_exactly_those_who_were_seen_together(table, seed):
    random_town(table, dice := random.Random(seed), 1)
    game = table.game()
    game.wait(16)
    for _ in range(9):
        game.run_code("".join(f'World:retract("of_{a}", "{b}")' for a, b in permutations(PEOPLE, 2)))
        together = Counter()
        for _ in range(48):
            if dice.random() < 0.1:
                game.run_code(random_change(dice) + " math.random()")  # always a step to undo
                if dice.random() < 0.2:
                    game.undo()
            rooms = {room: game.world.people(room) for room in ROOMS}
            seen_in = {id: view.id for id in PEOPLE if (view := game.world.room(id))}
            assert seen_in == {id: room for room, there in rooms.items() for id in there}
            together.update((room, *pair) for room, there in rooms.items() for pair in permutations(there, 2))
            game.wait(0.5)
        told = {(a, b) for a, b in permutations(PEOPLE, 2) if game.world.source(f"of_{a}", b) == a}
        assert told == {(a, b) for (_, a, b), halves in together.items() if halves >= 2}


@pytest.mark.parametrize("seed", range(4))
def test_one_long_wait_equals_many_short_ones_with_saves_between(table, seed):
    random_town(table, dice := random.Random(seed), 0.2)
    long, short = table.game(), table.game()
    for _ in range(5):
        change, waits = random_change(dice), [dice.randint(1, 60) for _ in range(3)]
        long.run_code(change), short.run_code(change)
        long.wait(sum(waits))
        for hours in waits:
            short.wait(hours)
        short = table.reopen(short)
        assert state(long) == state(short)
    assert "world.sources" in state(long)["state"]
