"""The bundled game, played as a player would."""

import random
import re

import pytest
from tutelage import Game

BAR = "ynl_bar_staff"


def play(game, action, *answers):
    for _ in range(24):
        if game.actions.why(action):
            game.wait(1)
    step = game.do(action)
    for answer in answers:
        assert step.ok, step.why
        step = game.choose(answer)
    assert step.ok and game.choice is None, step


def test_unasked_the_bundled_mods_say_and_give_nothing():
    game = Game(seed=0)
    assert not game.last.output and not game.wait(24 * 120).output
    assert game.choice is None and game.jobs.current() is None and not game.warnings
    assert not any(node.score for node in game.knowledge.tree())


def test_from_a_trial_shift_to_a_promotion_across_saves(table):
    def command(*words, status=0):
        return table.cli(*words, "--save", table.save, mods=False, status=status).out

    command("run", "ynl_trial_shift", "--choose", "honest,pell", status=3)
    assert "learn your name" in command("run", "--choose", "burn,accept")
    assert "5 shifts, 225 paid" in command("run", "ynl_bar", "--choose", "week")
    assert "Bartender, then." in command("do", "ynl_go_to_bar", "--choose", "promote")
    assert Game.load(table.save).jobs.current() == (BAR, 2)


def test_on_to_the_cocktail_list_with_a_load_after_every_step():
    steps = [
        ("ynl_go_to_bar", "trial", "honest", "pell", "burn", "accept"),
        ("ynl_go_to_bar", "week"),
        ("ynl_go_to_bar", "promote"),
        ("ynl_close_up", "ask", "walk"),
        ("ynl_go_to_bar", "week"),
        ("ynl_ask_tam", "measure", "sugar"),
        ("ynl_go_to_bar", "promote"),
        ("ynl_cover_for_tam", "ask", "toddy"),
        *[("ynl_go_to_bar", "week")] * 3,
        ("ynl_pitch_drink", "sherry", "tea", "joan"),
        ("ynl_go_to_bar", "promote"),
    ]
    unbroken, loaded = Game(seed=3), Game(seed=3)
    assert not unbroken.do("ynl_pitch_drink").ok
    for step in steps:
        play(unbroken, *step)
        play(loaded, *step)
        loaded = loaded.reloaded()
    assert loaded.knowledge.score("ynl_cocktail_list") == 100 and loaded.jobs.current() == (BAR, 4)
    assert loaded.dumps() == unbroken.dumps() and not unbroken.warnings


def test_a_modder_gets_neither_the_town_nor_its_title(table):
    assert "ul_Town" not in [mod.id for mod in table.game().views.mods()]
    assert Game(seed=0).world.room().id == "ul_lodgings"


@pytest.mark.parametrize("mod", ["ul_Guilds", "ul_Mystery", "ynl_Nightlife", "ul_Town"])
def test_any_part_can_be_turned_off(mod):
    game = Game(seed=0, disable=[mod])
    play(game, "ul_see_doctor", "press", "floor")
    assert game.knowledge.score("first_aid") == 30


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_speakers_are_in_the_room_and_no_id_is_spoken(seed):
    game, dice = Game(seed=seed), random.Random(seed)
    game.player.set_stat("money", 900)
    for _ in range(250):
        if game.choice:
            step = game.choose(dice.choice([option.n for option in game.choice.options if not option.why]))
        elif dice.random() < 0.4:
            game.world.go(dice.choice(game.world.room().exits).way)
            step = game.last
        else:
            offered = [action.id for action in game.actions.list() if not action.why]
            step = game.do(dice.choice(offered), target="first_aid")
        for line in step.output:
            assert not re.search(r"\b(ul|ynl)_", line.text)
        if game.choice and step.output and (speaker := getattr(step.output[-1], "person", None)):
            assert speaker in game.world.people(), step.output[-1]
    assert not game.warnings


def test_the_quest_log_leads_through_the_mystery():
    game = Game(seed=0)

    def lead():
        return next(row for row in game.panels.get("quests") if row.title == "The Regatta Cup")

    game.knowledge.grant("ul_handwriting", 25)
    for answer in ("plinth", "members", "caddy", "unlock", "wilf"):
        play(game, lead().action, answer)
    assert lead().value == "Done"


def test_a_confession_that_is_left_can_be_had_again_until_the_cup_is_back():
    game = Game(seed=0)
    game.knowledge.grant("ul_handwriting", 25)
    game.world.establish("ul_cup_was_pawned")
    assert game.do("ul_name_the_thief").choice and game.leave().ok
    play(game, "ul_name_the_thief", "wilf")
    assert game.world.locate("ul_regatta_cup") == "ul_plinth" and not game.do("ul_name_the_thief").ok


@pytest.mark.parametrize(
    ("scene", "answers", "id"),
    [
        ("ul_clinic", [], "apply"),
        ("ul_clinic", [], "doctor"),
        ("ul_foundry", ["forge"], "work"),
        ("ynl_trial_shift", ["honest", "pell", "burn"], "accept"),
    ],
)
@pytest.mark.parametrize("is_employed", [False, True])
def test_an_option_that_costs_the_player_their_job_says_so(scene, answers, id, is_employed):
    game = Game(seed=0)
    game.knowledge.grant("first_aid", 25)
    if is_employed:
        assert game.jobs.hire(BAR if scene == "ul_clinic" else "ul_first_aider")
    game.run(scene)
    for answer in answers:
        game.choose(answer)
    assert ["giving up" in option.text for option in game.choice.options if option.id == id] == [is_employed]


@pytest.mark.parametrize(("job", "scene"), [("ul_first_aider", "ul_clinic"), (BAR, "ynl_bar")])
@pytest.mark.parametrize("disable", [[], ["ul_Town"]])
def test_the_rest_of_the_week_is_locked_just_when_it_has_no_shift(job, scene, disable):
    game, locked = Game(seed=0, disable=disable), 0
    game.knowledge.grant("first_aid", 25)
    game.jobs.hire(job)
    game.wait(24 * 3)
    for _ in range(24 * 4):
        game.wait(1)
        game.run(scene)
        step = game.choose("week")
        if not step.ok:
            assert step.why == "You have no more shifts this week." and game.undo()
            opens, locked = game.jobs.get(job).start or 9, locked + 1
            step = game.run_code(f"require('ul_Base/ul_rota').work_week({opens})")
            assert "Payslip: 0 shifts, 0 paid." in map(str, step.output) and game.undo()
        else:
            assert re.search(r"Payslip: [1-5] shift", str([*map(str, step.output)])) and game.undo() and game.undo()
    assert locked >= 18


def test_mastering_mixology_earns_reputation_once():
    game = Game(seed=0)
    game.knowledge.grant("ynl_mixology", 100)
    assert game.player.get_stat("ynl_reputation") == 10
    game = game.reloaded()
    game.wait(1)
    assert game.player.get_stat("ynl_reputation") == 10
