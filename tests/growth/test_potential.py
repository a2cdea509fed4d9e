"""Potential: what it multiplies, what a level costs, and how lessons, potions and sleep bring it back."""

import pytest
from pytest import approx
from tutelage import CallError, ModError


def test_potential_multiplies_practice_and_each_level_costs_a_tenth(game):
    game.growth.boost("knots", 100)
    assert game.knowledge.learn("knots", 2).delta == 4
    assert game.knowledge.learn("knots", 0.5 + 5 / 1.8).score == 10
    assert game.growth.potential("knots") == 162


def test_a_lesson_gives_less_the_higher_potential_is(game):
    gains = []
    for start in (1, 50, 100, 97.5):
        game.growth.boost("knots", start - game.growth.potential("knots"))
        gains.append(game.growth.train("knots") - start)
    assert gains == [15, 12, 8, 8] and game.knowledge.score("knots") == 0


def test_lessons_stop_at_a_quarter_above_affinity_and_lower_nothing(game):
    assert [game.growth.train("knots") for _ in range(5)] == [108, 116, 123, 125, 125]
    game.growth.boost("knots", 100)
    assert game.growth.train("knots") == 225
    game.growth.influence("born_aboard")
    assert game.growth.train("knots") == 226


def test_a_potion_or_curse_knows_only_the_bounds(game):
    assert [game.growth.boost("knots", points) for points in (250, 250, -1e9)] == [350, 400, 1]
    game.knowledge.learn("knots", 500)
    assert (game.knowledge.score("knots"), game.growth.potential("knots")) == (5, 1)


def test_grants_and_set_stats_are_exact_and_free(game):
    for id in ("knots", "nerve"):
        game.growth.boost(id, -50)
    game.knowledge.grant("knots", 42)
    game.knowledge.grant("rigging", 25)
    game.player.modify_stat("nerve", 20)
    assert (game.knowledge.score("knots"), game.player.get_stat("nerve")) == (42, 22)
    assert [game.growth.potential(id) for id in ("knots", "rigging", "nerve")] == [50, 100, 50]


def test_regaining_what_was_lost_costs_no_levels(game):
    game.knowledge.grant("knots", 40)
    game.player.set_stat("nerve", 40)
    game.wait(24 * 200)
    game.player.set_stat("nerve", 10)
    game.knowledge.learn("knots", 41 - game.knowledge.score("knots"))
    assert game.growth.exercise("nerve", 31) == game.knowledge.score("knots") == 41
    assert game.growth.potential("knots") == game.growth.potential("nerve") == 100


def test_why_counts_the_levels_on_the_way(game):
    assert "about 17 more hours" in game.knowledge.why("knots", 15)  # 5 + 5 / 0.9 + 5 / 0.81
    assert game.knowledge.learn("knots", 16).score == 14
    assert game.knowledge.learn("knots", 1).score == 15


def test_an_effects_gain_is_paced_and_its_loss_is_not(acting):
    game = acting('EFFECTS = { { STAT = "nerve", AMOUNT = 12 }, { STAT = "nerve", AMOUNT = -1 } }')
    game.growth.boost("heights", -50)  # the node that follows the stat
    game.do("act")
    assert (game.player.get_stat("nerve"), game.growth.potential("nerve")) == (approx(4.9), 45)


def test_a_stat_stops_costing_levels_at_its_bound_and_may_have_none(table):
    table.mod("rich", {"Growth/g.ulgrowth": {"paced": {"stats": ["*"]}}})
    game = table.game()
    game.player.set_stat("nerve", 99)
    assert (game.growth.exercise("nerve", 500), game.growth.potential("nerve")) == (100, 90)
    assert game.growth.exercise("money", 1e15) == approx(1e13)
    assert game.knowledge.learn("knots", 10).score == 9  # the other mod's list still stands


def test_what_is_not_paced_is_left_alone(table, game):
    plain = table.game(disable=["school"])
    for each in (game, plain):
        each.growth.train("first_aid")
    assert game.knowledge.learn("first_aid", 33.3) == plain.knowledge.learn("first_aid", 33.3)
    assert (game.growth.potential("first_aid"), game.growth.exercise("music", 30)) == (100, 30)
    assert "not paced" in str(game.warnings[0])


def test_sleep_needs_a_first_level_and_never_lowers(game):
    game.growth.boost("knots", -40)
    game.do("sleep")
    assert game.growth.potential("knots") == 60
    game.knowledge.grant("knots", 5)
    game.wait(16)
    game.do("sleep")
    assert game.growth.potential("knots") == approx(62)
    game.growth.boost("knots", 100)
    game.wait(16)
    game.do("sleep")
    assert game.growth.potential("knots") == approx(162)


@pytest.mark.parametrize(
    ("wait", "naps", "nights"), [(0, [1, 2.5, 4.5], 1), (0, [12], 1), (0, [4], 0.5), (14.5, [8], 1), (4, [12, 8], 2)]
)
def test_eight_hours_a_day_count_however_they_are_cut(game, wait, naps, nights):
    game.knowledge.learn("knots", 5)
    game.wait(wait)
    for hours in naps:
        game.do("sleep", hours)
    assert game.growth.potential("knots") == approx(100 - 10 * 0.95**nights)


@pytest.mark.parametrize("trigger", ["START", "END"])
def test_sleep_may_come_all_at_once(acting, trigger):
    game = acting(f'HOURS = 48, EFFECTS = {{ {{ SLEEP = true, TRIGGER = "{trigger}" }} }}')
    game.knowledge.learn("knots", 5)
    game.do("act")
    assert game.growth.potential("knots") == approx(100 - 10 * 0.95**3)


def test_others_sleep_at_midnight_and_food_fed_attributes_do_not_rest(game):
    for who in ("player", "cook"):
        game.knowledge.learn("knots", 5, who)
        game.growth.exercise("nerve", 5, who)
    game.growth.exercise("grip", 5)
    game.do("sleep", person="cook")
    game.wait(8)
    assert [game.growth.potential(id, who) for who in ("player", "cook") for id in ("knots", "nerve")] == [
        90,
        90,
        90.5,
        90.5,
    ]
    game.do("sleep")
    assert [game.growth.potential(id) for id in ("nerve", "grip")] == [approx(90.5), 90]


def test_a_forgotten_skill_rests_no_more(game):
    game.knowledge.learn("knots", 5, "cook")
    game.wait(24)
    game.knowledge.forget("knots", "cook")
    game.wait(24)
    assert game.growth.potential("knots", "cook") == 90.5


def test_rules_change_the_numbers(ruled):
    game = ruled(levelSize=10, levelCost=0.5, rest=0.5, nightHours=4)
    assert game.knowledge.learn("knots", 12).score == 11
    game.do("sleep")
    assert game.growth.potential("knots") == approx(75)


@pytest.mark.parametrize(
    "rule", [{"levelSize": 0}, {"levelCost": 1.1}, {"rest": -1}, {"malnutrition": "yes"}, {"minAffinity": 300}]
)
def test_a_rule_out_of_range_is_named(ruled, rule):
    with pytest.raises(ModError, match=rf"tuned\.ulgrowth:\d+.*{next(iter(rule))}"):
        ruled(**rule)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (("train", "knot"), "skill or attribute 'knot'. Did you mean 'knots'"),
        (("lesson", "riggers", "knot"), "skill or attribute 'knot'"),
        (("exercise", "knots", 1), "stat 'knots'"),
        (("exercise", "nerve", -1), "0 or more"),
        (("boost", "knots", float("nan")), "must be a number"),
        (("influence", "merfolks"), "influence 'merfolks'. Did you mean 'merfolk'"),
        (("eat", ["beef", "beet"]), "food 'beet'"),
        (("eat", ["beef"] * 5), "at most 4 ingredients, not 5"),
        (("eat", []), "at least 1"),
        (("eat", ["beef"], "nobody"), "no person 'nobody'"),
        (("set_diet", "mass"), "diet 'mass'"),
        (("suited", "sailer"), "job 'sailer'"),
    ],
)
def test_a_bad_call_is_explained_and_changes_nothing(game, call, message):
    before = game.dumps()
    with pytest.raises(CallError, match=message):
        getattr(game.growth, call[0])(*call[1:])
    assert game.dumps() == before


def test_mistakes_in_a_growth_file_are_placed(table):
    table.mod("slip", {"Growth/g.ulgrowth": '{ "paced": {\n"nodes": ["knot",\n"heights"] } }'})
    unknown, unfit = map(str, table.game().warnings)
    assert "g.ulgrowth:2" in unknown and "Did you mean 'knots'" in unknown
    assert "g.ulgrowth:3" in unfit and "not a learned node" in unfit
    table.mod("slip", {"Growth/g.ulgrowth": {"diets": [{"id": "feast", "foods": ["beef"] * 5}]}})
    with pytest.raises(ModError, match="at most 4 ingredients"):
        table.game()
