"""Trainers, guilds, books and quest rewards, as calls and as actions."""

import pytest
from tutelage import ScriptError


def test_each_tier_asks_its_standing_and_its_fee(game, heard):
    growth, events = game.growth, heard(game, "guildChanged")
    assert growth.advance("riggers").why == growth.lesson("riggers", "knots").why == "Needs membership of the Riggers."
    assert growth.join("riggers").why == "Needs 10 to pay the fee."
    game.player.set_stat("money", 40)
    assert growth.join("riggers") and "Already" in growth.join("riggers").why
    assert growth.advance("riggers").why == "Needs Fame 20."
    game.player.set_stat("fame", 20)
    assert growth.advance("riggers") and "highest tier" in growth.advance("riggers").why
    assert (growth.tier("riggers"), game.player.get_stat("money")) == (2, 0)
    assert events == [("guildChanged", "riggers", tier, "player") for tier in (1, 2)]
    assert "Did you mean 'riggers'" in growth.join("rigger").why


def test_a_lesson_is_weekly_for_each_skill_and_ends_at_the_tiers_score(game):
    game.player.set_stat("money", 100)
    game.growth.join("riggers")
    assert game.growth.lesson("riggers", "knots") and game.growth.lesson("riggers", "rigging")
    game.wait(24 * 7 - 1)
    assert game.growth.lesson("riggers", "knots").why == "The next lesson in Knots is in 1 h."
    game.wait(1)
    assert game.growth.lesson("riggers", "knots")
    assert (game.growth.potential("knots"), game.player.get_stat("money")) == (116, 60)
    game.knowledge.grant("rigging", 50)
    assert "from 50 on" in game.growth.lesson("riggers", "rigging").why
    assert "does not teach" in game.growth.lesson("riggers", "first_aid").why


def test_only_the_player_must_find_the_master(game):
    for who in (game.player, game.people.get("cook")):
        who.set_stat("money", 100)
        who.set_stat("fame", 20)
        assert game.growth.join("riggers", who) and game.growth.advance("riggers", who)
    assert game.growth.lesson("riggers", "knots", "cook")
    game.world.move("player", "hold")
    assert game.growth.lesson("riggers", "knots").why == "Needs Bosun in the same room."
    game.world.move("bosun", "hold")
    assert game.growth.lesson("riggers", "knots")


def test_members_take_their_lessons_when_they_can_pay(game, heard):
    for id, money, score in (("rich", 100, 0), ("poor", 15, 0), ("expert", 100, 50)):
        scores = {"knots": score, "rigging": score}
        game.people.create({"id": id, "guilds": ["riggers"], "stats": {"money": money}, "knowledge": scores})
    events = heard(game, "techniqueLearned")
    game.wait(24 * 7)
    assert [event[1:] for event in events] == [("knots", 108, "rich"), ("rigging", 100, "rich"), ("knots", 108, "poor")]
    game.wait(24)
    assert [game.people.get(id).get_stat("money") for id in ("rich", "poor", "expert")] == [60, 5, 100]


def test_a_book_takes_its_hours_and_teaches_monthly_up_to_its_score(game, heard):
    events = heard(game, "bookRead")
    assert game.growth.read("manual") and events == [("bookRead", "manual", "player")]
    assert game.growth.read("manual").why == "The manual is worth reading again in 30 days."
    assert (game.stage.hour(), game.growth.potential("knots"), game.knowledge.score("knots")) == (12, 108, 0)
    game.wait(24 * 30)
    assert game.growth.read("manual")
    game.wait(24 * 30)
    game.knowledge.grant("knots", 50)
    assert "nothing to teach" in game.growth.read("manual").why


def test_a_book_cannot_move_the_clock_from_an_effects_function(acting):
    game = acting('EFFECTS = { { RUN = function() Growth:read("manual") end } }')
    with pytest.raises(ScriptError, match="clock"):
        game.do("act")
    assert game.growth.read("manual")


@pytest.mark.parametrize(
    ("effects", "potential"),
    [
        ('{ TRAIN = "knots" }', 108),
        ('{ TRAIN = "$target" }', 108),
        ('{ BOOST = "knots", AMOUNT = 15, TRIGGER = "DURATION" }', 130),
        ('{ READ = "manual" }', 108),
        ('{ LESSON = "$target", GUILD = "riggers" }', 108),
        ('{ INFLUENCE = "seasick" }, { TRAIN = "knots" }', 100),
    ],
)
def test_lessons_books_and_potions_can_be_actions(acting, effects, potential):
    game = acting(f"HOURS = 2, EFFECTS = {{ {effects} }}")
    game.player.set_stat("money", 20)
    game.growth.join("riggers")
    assert game.do("act", target="knots").ok
    assert (game.growth.potential("knots"), game.stage.hour(), game.warnings) == (potential, 10, [])


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ('JOIN = "riggers"', "fee"),
        ('ADVANCE = "riggers"', "membership"),
        ('LESSON = "knots", GUILD = "riggers"', "membership"),
        ('TRAIN = "$target"', "target"),
        ('READ = "novel"', "book 'novel'"),
        ('EAT = { "cake" }', "food 'cake'"),
        ('INFLUENCE = "elf"', "influence 'elf'"),
    ],
)
def test_an_effect_that_cannot_go_ahead_costs_no_time(acting, effect, why):
    game = acting(f"EFFECTS = {{ {{ {effect} }} }}")
    assert why in game.do("act").why and game.stage.hour() == 8


@pytest.mark.parametrize(
    ("condition", "why", "remedy"),
    [
        ('"POTENTIAL", SKILL = "knots", MIN = 105', "potential for Knots of 105 or more", 'train("knots")'),
        ('"AFFINITY", SKILL = "knots", MAX = 60', "affinity for Knots of 60 or less", 'influence("seasick")'),
        ('"INFLUENCE", INFLUENCE = "islander"', "Needs Islander.", 'influence("islander")'),
        ('"GUILD", GUILD = "riggers"', "membership of the Riggers", 'join("riggers")'),
        ('"GUILD", GUILD = "riggers", TIER = 2', "tier of Mate", 'join("riggers") Growth:advance("riggers")'),
        ('"LESSON", GUILD = "riggers", SKILL = "knots"', "membership", 'join("riggers")'),
    ],
)
def test_conditions(acting, condition, why, remedy):
    game = acting(f"CONDITIONS = {{ {{ TYPE = {condition} }} }}")
    assert why in game.actions.why("act")
    game.eval(f'Player:SetStat("money", 99) Player:SetStat("fame", 20) Growth:{remedy}')
    assert game.actions.why("act") is None


def test_a_read_book_locks_its_action(acting):
    game = acting('CONDITIONS = { { TYPE = "BOOK", BOOK = "manual" } }, EFFECTS = { { READ = "manual" } }')
    assert game.do("act").ok and "30 days" in game.actions.why("act")
