"""What `game.views` gives to a screen."""

import pytest
from tutelage import TutelageError

GROWTH = {
    "paced": {"nodes": ["knots"], "stats": ["nerve"]},
    "guilds": [{"id": "riggers", "name": "Riggers", "skills": ["knots"], "tiers": [{"name": "Boy", "upTo": 50}]}],
}
ACTIONS = """return { { ID = "climb", NAME = "Go aloft", EFFECTS = { { STAT = "nerve", AMOUNT = 1 } } },
  { ID = "drown", EFFECTS = { { STAT = "nerve", AMOUNT = -1 } } } }"""


@pytest.fixture
def game(table):
    table.mod("ship", {"Growth/ship.ulgrowth": GROWTH, "Actions/deck.lua": ACTIONS})
    return table.game()


def test_scores_and_demands_are_each_persons_own(game):
    game.knowledge.grant("knots", 60, "cook")
    ids = [node.id for node in game.knowledge.tree()]
    own, cooks = (dict(zip(ids, game.views.scores(who), strict=True)) for who in (None, "cook"))
    assert (own["rigging"], cooks["rigging"]) == ((0, "Untrained", "Needs Knots 25 (Basics)."), (0, "Untrained", None))
    assert cooks["knots"] == (60, "Competent", None)
    demands = game.views.demands(["knots:50", "tides"], "cook")
    assert [(each.id, each.score, each.met) for each in demands] == [("knots", 60, True), (None, 0, False)]


def test_the_actions_that_raise_a_node(game):
    assert [action.name for action in game.views.raising("heights")] == ["Go aloft"]
    assert "study" in [action.id for action in game.views.raising("knots")]
    assert game.views.raising("rigging") == []


def test_pace_and_guilds(game):
    assert (game.views.pace("heights").id, game.views.pace("rigging")) == ("nerve", None)
    assert [(guild.name, guild.tier, guild.cannot_rise) for guild in game.views.guilds()] == [("Riggers", None, None)]
    game.growth.join("riggers")
    assert [(guild.tier, guild.lessons) for guild in game.views.guilds()] == [("Boy", [("knots", "Knots", None)])]


@pytest.mark.parametrize("view", ["node", "lock", "pace", "raising"])
def test_an_unknown_node_is_refused_with_the_nearest(game, view):
    with pytest.raises(TutelageError, match="Did you mean 'knots'"):
        getattr(game.views, view)("knotts")
