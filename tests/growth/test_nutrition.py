"""Meals, cooks, dining halls, cravings and malnutrition."""

import pytest
from pytest import approx


def test_a_meal_raises_potential_toward_affinity_and_never_the_attribute(game):
    game.growth.influence("merfolk")
    game.growth.eat(["beef"])
    assert (game.growth.nutrition("grip"), game.growth.potential("grip")) == (15.5, approx(100.31))
    assert game.player.get_stat("grip") == 0 and game.growth.nutrition("nerve") is None
    game.growth.boost("grip", 100)
    game.growth.eat(["beef"])
    assert game.growth.potential("grip") == approx(200.31)


def test_no_feast_takes_potential_past_affinity(ruled):
    game = ruled(mealDivisor=1)
    game.growth.boost("grip", -50)
    game.growth.eat(["beef"])
    assert game.growth.potential("grip") == 100


@pytest.mark.parametrize(("cooking", "divisor"), [(0, 4), (50, 3.25), (100, 2.5)])
def test_a_cook_makes_a_mixed_meal_go_further(game, cooking, divisor):
    game.people.get("cook").set_stat("cooking", cooking)
    game.eval('Growth:eat({ "beef", "fish", "tack", "tack" }, "cook")')
    assert game.growth.nutrition("grip") == approx(7.5 + 12 / divisor)


def test_three_meals_a_day_count_and_a_day_without_one_costs(game):
    assert [bool(game.growth.eat(["tack"])) for _ in range(4)] == [True, True, True, False]
    game.wait(24)
    assert game.growth.nutrition("grip") == 10 * 0.75**3
    game.wait(24)
    assert game.growth.nutrition("grip") == 10 * 0.75**4 and game.growth.eat(["tack"])


@pytest.mark.parametrize("effect", ['DINE = "mess"', 'EAT = { "beef", "fish" }, COOK = "cook"'])
def test_a_meal_can_be_an_action(acting, effect):
    game = acting(f"EFFECTS = {{ {{ {effect} }} }}")
    game.people.get("cook").set_stat("cooking", 100)
    assert game.do("act").ok and game.growth.nutrition("grip") == 15.5
    assert all(game.do("act").ok for _ in range(3))


def test_each_hall_serves_its_own_and_the_rest_are_taken_to_be_fed(game, heard):
    people = [game.people.create(entry) for entry in ({"diet": "mess"}, {"diet": "brig"}, {})]
    for who in people:
        game.growth.boost("grip", -50, who)
    events = heard(game, "mealEaten")
    game.wait(24)
    assert [game.growth.nutrition("grip", who) for who in people] == [13.5, 7.5, 10]
    assert [game.growth.potential("grip", who) for who in people] == approx([50.675, 50.375, 50.5])
    assert events == [("mealEaten", who.id) for who in people[:2]]
    game.people.get("cook").set_stat("cooking", 100)
    game.growth.set_diet("mess", people[2])
    game.growth.set_diet(None, people[1])
    game.wait(24)
    assert [game.growth.nutrition("grip", who) for who in people] == [18.125, 7.5, 15.5]


def test_nobody_starves_unless_a_mod_asks(game, heard):
    events = heard(game, "craving", "malnourished", "starving")
    game.player.set_stat("grip", 50)
    game.wait(24 * 800)
    assert (game.player.get_stat("grip"), game.growth.cravings(), events) == (50, [], [])


def test_from_craving_to_starving(ruled):
    game = ruled(malnutrition=True)
    game.people.create({"id": "captive", "diet": "brig", "stats": {"grip": 100}})
    days = game.eval("""
      local days = { craving = {}, malnourished = {}, starving = {} }
      for event, list in pairs(days) do
        Events:on("test", event, function(_, who) if who == "captive" then list[#list + 1] = Game:Day() end end)
      end
      Game:Wait(24 * 60)
      Game:Set("after", People:get("captive"):GetStat("grip"))
      Game:Wait(24 * 700)
      return days""")
    assert (days["craving"], days["malnourished"][:3], days["starving"]) == ([9], [39, 46, 53], [739])
    assert game.eval('return Game:Get("after")') == 96
    assert (game.growth.cravings("captive"), game.growth.cravings("cook")) == (["beef", "fish"], [])


def test_a_good_meal_ends_a_craving_and_a_poor_one_can_start_it(ruled, heard):
    game = ruled(malnutrition=True)
    game.player.set_stat("grip", 50)
    game.wait(24 * 8)
    events = heard(game, "craving")
    game.growth.eat(["tack"])
    game.wait(24 * 29)
    assert events == [("craving", "grip", "player")]
    game.growth.eat(["beef"])
    assert not game.growth.cravings()
    game.wait(24 * 30)
    assert game.player.get_stat("grip") == 50 and len(events) == 2
