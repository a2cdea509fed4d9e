"""What holds for any play: step size, one against the crowd, and saves, undo and mods that are off."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest import approx
from tutelage import Game, SaveError, ScriptError

playing = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
INFLUENCES = st.lists(st.sampled_from(["merfolk", "islander", "seasick", "homebody", "born_aboard"]), unique=True)
STEPS = [
    "Game:Wait(24 * 9)",
    "Game:Wait(30)",
    'Knowledge:learn("knots", 13, who)',
    'Knowledge:forget("knots", who)',
    'Growth:exercise("nerve", 7, who)',
    'who:SetStat("nerve", 2)',
    'who:ModifyStat("money", 45) who:SetStat("fame", 20)',
    'Growth:boost("grip", -30, who)',
    'Growth:influence("islander", who)',
    'Growth:join("riggers", who) Growth:advance("riggers", who)',
    'Growth:lesson("riggers", "knots", who)',
    'Growth:read("manual", who)',
    'Growth:eat({ "tack", "fish" }, "cook", who)',
    'Growth:setDiet("brig", who)',
    'Jobs:hire("netter", who)',
    'Actions:run("sleep", { hours = 5 })',
    'People:create{ age = 15.97, parents = { who.id }, job = "sailor", diet = "mess", guilds = { "riggers" } }',
]
PLAYS = st.lists(
    st.builds(
        "local all = People:all() local who = all[{} % #all + 1] {}".format, st.integers(0, 4), st.sampled_from(STEPS)
    ),
    min_size=6,
    max_size=14,
)


def numbers(game, who):
    return [n for each in game.growth.all(who) for n in (each.score, each.potential, each.affinity, each.nutrition)]


@playing
@given(st.lists(st.floats(0, 120), min_size=1, max_size=12), st.floats(-99, 300))
def test_step_size_never_matters(game, steps, boost):
    def play(hours):
        who = game.people.create({"age": 3})
        for id in ("knots", "nerve"):
            game.growth.boost(id, boost, who)
        gained = sum(game.knowledge.learn("knots", step, who).delta for step in hours)
        for step in hours:
            game.growth.exercise("nerve", step, who)
        return [gained, *numbers(game, who)]

    assert play(steps) == approx(play([sum(steps)]), abs=1e-5)


@playing
@given(st.floats(-99, 300), st.integers(1, 100))
def test_the_hours_that_why_gives_are_just_enough(game, boost, score):
    who = game.people.create({})
    game.growth.boost("knots", boost, who)
    hours = int(game.knowledge.why("knots", score, who).split("about ")[1].split()[0])
    assert game.knowledge.learn("knots", hours - 1, who).score < score <= game.knowledge.learn("knots", 1, who).score


@settings(playing, max_examples=12)
@given(INFLUENCES, st.floats(-90, 300), st.integers(0, 100), st.sampled_from([4, 30]))
def test_one_person_equals_the_crowd(table, influences, boost, nerve, age):
    """The player does by hand, day by day, what an NPC does at midnight."""
    stats = {"nerve": nerve, "money": 55}
    entry = {"influences": influences, "stats": stats, "age": age, "guilds": ["riggers"], "knowledge": {"knots": 22}}
    people = [{"id": "player", **entry}, {"id": "twin", **entry, "job": "rigger", "diet": "mess"}]
    job = 'return { SHIFT = 12, LEARNS = { "knots", "rigging", "first_aid" } }'
    table.mod("school", {"People/twins.ulpeople": {"people": people}, "Jobs/rigger.lua": job})
    game = table.game()
    game.eval(f"""
      for _, id in ipairs{{ "knots", "rigging", "nerve", "grip" }} do
        Growth:boost(id, {boost}) Growth:boost(id, {boost}, "twin")
      end
      for day = 0, 29 do
        if day % 7 < 5 then for _, id in ipairs{{ "rigging", "knots", "first_aid" }} do Knowledge:learn(id, 3) end end
        Growth:lesson("riggers", "knots") Growth:lesson("riggers", "rigging")
        Growth:eat({{ "beef", "fish" }}, "cook")
        Actions:run("sleep") Game:Wait(16)
      end""")
    assert numbers(game, "player") == approx(numbers(game, "twin"))
    assert game.knowledge.tree() == game.knowledge.tree("twin")


@playing
@given(PLAYS)
def test_saving_undoing_and_failing_leave_no_trace(ruled, steps):
    straight, troubled = (ruled(malnutrition=True, malnourishedDays=2) for _ in range(2))
    for place, (code, other) in enumerate(zip(steps, reversed(steps), strict=True)):
        straight.run_code(code)
        if place % 3 == 0:
            troubled.run_code(f"{other} Game:Wait(24 * 15)")
            troubled.undo()
        elif place % 3 == 1:
            with pytest.raises(ScriptError, match="stop"):
                troubled.run_code(f'{other} Game:Wait(24 * 15) error("stop")')
        elif place % 2:
            troubled = troubled.reloaded()
        troubled.run_code(code)
    for each in (straight, troubled):
        each.wait(24 * 8)
    assert troubled.dumps() == straight.dumps()


@pytest.fixture
def played(game):
    for who in ("player", "cook"):
        for step in STEPS[2:3] + STEPS[4:]:
            game.run_code(f'local who = People:get("{who}") {step}')
    game.wait(24 * 3)
    return game


def growth_in(game):
    return {name: part for name, part in json.loads(game.dumps())["state"].items() if name.startswith("growth.")}


@pytest.mark.parametrize("off", [["school"], ["school", "ship"]])
def test_a_mod_that_is_off_is_carried_untouched(table, played, off):
    without = table.reopen(played, disable=off)
    without.do("sleep")
    without.wait(24 * 20)
    assert not without.growth.all() and growth_in(table.reopen(without)) == growth_in(played)


def test_pacing_added_to_a_game_starts_from_what_people_have(table):
    game = table.game(disable=["school"])
    game.player.set_stat("nerve", 40)
    game.knowledge.grant("knots", 40)
    game = table.reopen(game)
    game.player.set_stat("nerve", 0)
    assert (game.growth.exercise("nerve", 45), game.knowledge.learn("knots", 5).score) == (45, 45)
    assert game.growth.potential("nerve") == game.growth.potential("knots") == 90


def test_renamed_ids_keep_their_numbers(table, played):
    played.save(table.save)
    renamed = {
        "nodes": {"knots": "hitches"},
        "stats": {"grip": "hold_fast"},
        "influences": {"islander": "skerry"},
        "books": {"manual": "primer"},
        "guilds": {"riggers": "splicers"},
        "diets": {"brig": "cell"},
    }
    for file in table.mods.rglob("*.*"):
        text = file.read_text()
        for pairs in renamed.values():
            for old, new in pairs.items():
                text = text.replace(f'"{old}"', f'"{new}"')
        file.write_text(text)
    table.mod("school", {"mod.json": {"id": "school", "requires": ["ship"], "renamed": renamed}})
    game = Game.load(table.save, table.mods)
    for each in (game, played):
        each.wait(24 * 9)
    assert all(numbers(game, who.id) == numbers(played, who.id) for who in played.people.all())
    assert not game.growth.read("primer") and game.growth.tier("splicers") == 2 and not game.warnings


def test_a_potential_out_of_range_is_a_damaged_save(table, played):
    saved = json.loads(played.dumps())
    saved["state"]["growth.skills"]["knots"]["potential"][0] = 0
    table.save.write_text(json.dumps(saved))
    with pytest.raises(SaveError, match="potential"):
        Game.load(table.save, table.mods)
