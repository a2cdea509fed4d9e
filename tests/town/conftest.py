import pytest

EVENING = [{"from": 19, "to": 21, "room": "inn"}]


@pytest.fixture
def village(table):
    """Ann and Bob work at the mill. Bob and Cat go to the inn, where the player is. Cat and Dan share a hut."""
    people = [
        {"id": "player", "location": "inn"},
        {"id": "ann", "name": "Ann", "home": "cot", "job": "miller", "established": ["wreck", "secret"]},
        {"id": "bob", "name": "Bob", "home": "farm", "job": "miller", "schedule": EVENING},
        {"id": "cat", "name": "Cat", "home": "hut", "schedule": EVENING, "relations": {"liking": {"player": 40}}},
        {"id": "dan", "name": "Dan", "home": "hut"},
    ]
    things = [
        {"id": "wreck", "name": "The wreck", "kind": "fact", "spreads": 1},
        {"id": "secret", "kind": "fact"},
        {"id": "cart", "kind": "container", "in": "farm"},
    ]
    rooms = [{"id": id, "name": id.title()} for id in ("inn", "mill", "cot", "farm", "hut")]
    table.mod(
        "village",
        {
            "Stats/v.ulstat": {"relations": [{"id": "liking", "name": "Liking", "min": -100, "drift": 1}]},
            "World/v.ulworld": {"rooms": rooms, "things": things},
            "Jobs/miller.lua": 'return { NAME = "Miller", WHERE = "mill", START = 9, RANKS = { { PAY = 5 } } }',
            "People/v.ulpeople": {"people": people},
        },
    )
    return table
