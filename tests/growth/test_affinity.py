"""Affinity: influences, aptitudes, parents and childhood, and how it is shown."""

import pytest
from pytest import approx
from tutelage import CallError, ModError


def affinity(game, who, id="knots"):
    return game.growth.affinity(id, who)[0]


def test_influences_and_aptitudes_add_up_and_are_listed(game):
    who = game.people.create({"influences": ["islander", "merfolk"], "stats": {"nerve": 75}})
    value, parts = game.growth.affinity("knots", who)
    assert (value, [(p.kind, p.points) for p in parts]) == (150, [("race", 30), ("culture", 20)])
    value, parts = game.growth.affinity("rigging", who)
    assert (value, [(p.name, p.points) for p in parts]) == (120, [("Islander", 10), ("Nerve", 10)])
    assert game.growth.potential("knots", who) == 100 and game.growth.suited("sailor", who) == 135


@pytest.mark.parametrize(("influences", "held"), [(["seasick", "homebody"], 25), (["merfolk", "born_aboard"], 200)])
def test_affinity_has_bounds(game, influences, held):
    assert affinity(game, game.people.create({"influences": influences})) == held


def test_it_sets_where_potential_returns_to_and_how_fast(game):
    who = game.people.create({"influences": ["born_aboard"], "knowledge": {"knots": 5}})
    game.wait(24)
    assert game.growth.potential("knots", who) == approx(100 + 90 * 0.095)
    game.wait(24 * 365)
    assert game.growth.potential("knots", who) == approx(190)


def test_a_changed_stat_tells_on_the_next_night(game):
    who = game.people.create({"knowledge": {"rigging": 5}, "stats": {"nerve": 50}})
    game.wait(24)
    who.set_stat("nerve", 100)
    game.wait(24)
    assert game.growth.potential("rigging", who) == approx(101.2)


def test_a_background_is_chosen_in_a_scene_and_counts_once(game, heard):
    events = heard(game, "influenceGained")
    game.run_code('local _, id = Game:Choose{ "merfolk", "seasick" } Growth:influence(id) Growth:influence(id)')
    game.choose(2)
    assert affinity(game, None) == 50 and events == [("influenceGained", "seasick", "player")]


def test_children_inherit_wherever_their_parents_stand_in_the_file(table):
    family = [
        {"id": "baby", "parents": ["son"]},
        {"id": "son", "parents": ["mother", "cook"]},
        {"id": "mother", "influences": ["born_aboard"]},
    ]
    table.mod("school", {"People/family.ulpeople": {"people": family}})
    game = table.game()
    game.growth.influence("seasick", "mother")
    assert [affinity(game, who) for who in ("son", "baby")] == [122.5, 111.25]


def test_a_child_inherits_every_part_of_its_parents_affinity(game):
    elder = game.people.create({"influences": ["seasick"]})
    keys = {"age": 9, "parents": [elder.id], "influences": ["merfolk", "born_aboard"], "stats": {"nerve": 90}}
    parent = game.people.create(keys)
    game.knowledge.learn("knots", 400, parent)
    child = game.people.create({"parents": [parent.id, "bosun"], "stats": {"nerve": 50}})
    assert affinity(game, parent) == 200
    for id in ("knots", "rigging", "grip", "nerve"):
        mean = (affinity(game, parent, id) + affinity(game, "bosun", id)) / 2
        assert affinity(game, child, id) == approx(100 + (mean - 100) / 2)


def test_an_unpaced_skill_has_an_affinity_that_paces_nothing(table):
    table.mod("school", {"Growth/school.ulgrowth": {"influences": [{"id": "seasick", "affinity": {"sea": -50}}]}})
    game = table.game()
    game.growth.influence("seasick")
    assert (affinity(game, None), game.growth.suited("sailor"), game.growth.potential("knots")) == (50, 50, 100)
    assert game.knowledge.learn("knots", 60).score == 60


def test_a_person_may_name_what_a_disabled_mod_defines(table):
    keys = {"influences": ["merfolk"], "guilds": ["riggers"], "diet": "brig", "parents": ["bosun"], "job": "netter"}
    people = [{"id": "waif", "qualifications": ["school/badge"], **keys}]
    table.mod("school", {"Qualifications/a.ulqualification": {"qualifications": [{"id": "badge"}]}})
    table.mod("crew", {"mod.json": {"after": ["school"]}, "People/a.ulpeople": {"people": people}})
    game = table.game(disable=["school"])
    game.wait(48)
    assert len([warning for warning in game.warnings if warning.startswith("crew/People")]) == 6
    game = table.reopen(game)
    game.wait(24)
    assert (affinity(game, "waif"), game.growth.tier("riggers", "waif")) == (130, 1)
    assert game.growth.nutrition("grip", "waif") == 7.5
    table.mod("crew", {"People/a.ulpeople": {"people": [{"id": "waif", "influences": ["merflok"]}]}})
    with pytest.raises(ModError, match="Did you mean 'merfolk'"):
        table.game()


def test_a_bound_that_is_left_out_is_named_plainly(ruled):
    with pytest.raises(ModError, match="a number above 0 and at most 1, not 0"):
        ruled(levelCost=0)


def test_impossible_origins_are_errors(table, game):
    before = game.dumps()
    for entry in ({"parents": ["nobody"]}, {"id": "me", "parents": ["me"]}, {"influences": ["elf"]}, {"age": -1}):
        with pytest.raises(CallError):
            game.people.create(entry)
    assert game.dumps() == before
    loop = [{"id": "hen", "parents": ["egg"]}, {"id": "egg", "parents": ["hen"]}]
    table.mod("school", {"People/loop.ulpeople": {"people": loop}})
    with pytest.raises(ModError, match="own ancestor"):
        table.game()


def test_a_child_absorbs_what_it_practises_up_to_a_limit(game):
    child, adult = (game.people.create({"age": age}) for age in (15, 16))
    for who in (child, adult):
        game.knowledge.learn("knots", 80, who)
    assert (affinity(game, child), affinity(game, adult)) == (102, 100)
    game.knowledge.learn("knots", 5000, child)
    assert affinity(game, child) == 130


def test_a_child_absorbs_its_parents_work_until_it_grows_up(game):
    parent = game.people.create({"job": "netter"})
    child = game.people.create({"age": 16 - 14 / 365, "parents": [parent.id, "player"]})
    worker = game.people.create({"age": 16 - 14 / 365, "job": "netter"})
    game.jobs.hire("netter")
    game.jobs.work()
    assert (affinity(game, child), game.growth.age(child), game.growth.age(parent)) == (100.2, 15, None)
    game.wait(24 * 60)
    assert (affinity(game, child), affinity(game, worker), game.growth.age(child)) == (102.2, 100.5, 16)
    assert affinity(game, child, "rigging") == 70  # half of the parents' aptitude, and its own


def test_a_description_tells_level_liking_and_interest(game):
    assert game.growth.describe("knots") == "Knots: I have not begun; I don't mind it, and I am taking it in as usual."
    game.growth.influence("born_aboard")
    game.knowledge.learn("knots", 100)
    assert game.growth.describe("knots") == "Knots: I am competent; I love it, but lately nothing about it sinks in."


def test_a_skill_is_rusty_from_its_first_lost_point_until_it_is_practised(game):
    game.knowledge.grant("knots", 40)
    rust = []
    for days in (51, 1, 900):
        game.wait(24 * days)
        rust.append(game.growth.all()[0].rusty)
    assert rust == [False, True, True] and "rusty" in game.growth.describe("knots")
    game.knowledge.learn("knots", 1)
    assert not game.growth.all()[0].rusty


def test_show_puts_a_word_beside_each_colour(table, game):
    game.growth.influence("born_aboard")
    game.knowledge.learn("knots", 40)
    game.wait(24 * 60)
    game.save(table.save)
    shown = table.cli("show", "growth", "--load", table.save).out
    assert all(part in shown for part in ("57% spent", "190 gifted", "+90 born_aboard", "rusty", "I love it"))
    first = table.cli("show", "growth", "--json", "--load", table.save).items[0]
    assert (first["level"], first["potentialColour"], first["affinityColour"]) == (5, "red", "cyan")
    assert "57% spent rusty" in table.cli("show", "tree", "--load", table.save).out
    assert "135 keen" in table.cli("show", "jobs", "--load", table.save).out
