"""What happens to a score that is left alone."""

import json

import pytest
from harness import lines


def game_with(table, score, **keys):
    knots = {"nodes": [{"id": "knots", **keys}]}
    table.mod("tuned", {"mod.json": {"requires": ["ship"]}, "Knowledge/tuned.ulknowledge": knots})
    game = table.game()
    game.knowledge.grant("knots", score)
    return game


def score_on(game, day, id="knots"):
    game.wait(24 * (day - game.stage.day()))
    return game.knowledge.score(id)


@pytest.mark.parametrize(
    ("keys", "scores"),
    [
        ({}, {51: 80, 52: 79, 58: 79, 59: 78, 3000: 40}),
        ({"grace": 0}, {6: 80, 7: 79, 14: 78}),
        ({"grace": 3, "decay": 2.5}, {9: 80, 10: 77, 17: 75}),
        ({"decay": 0}, {3000: 80}),
        ({"floor": 0.9}, {3000: 72}),
        ({"floor": 0, "decay": 30}, {59: 20, 66: 0, 200: 0}),
        ({"floor": 1}, {3000: 80}),
    ],
)
def test_points_go_weekly_after_the_grace_down_to_the_floor(table, keys, scores):
    game = game_with(table, 80, **keys)
    assert {day: score_on(game, day) for day in scores} == scores


def test_fading_happens_at_midnight(table):
    game = game_with(table, 80)
    game.wait(51 * 24 + 15 + 59 / 60)
    assert game.knowledge.score("knots") == 80
    game.wait(1 / 60)
    assert game.knowledge.score("knots") == 79


@pytest.mark.parametrize("practice", ['learn("knots", 0)', 'learn("knots", 3)', 'grant("knots", 10)'])
def test_practice_resets_the_clock_even_at_100(table, practice):
    game = game_with(table, 100)
    score_on(game, 50)
    game.run_code(f"Knowledge:{practice}")
    assert (score_on(game, 101), score_on(game, 102)) == (100, 99)


def test_a_node_locks_again_and_a_refused_lesson_resets_nothing(table):
    game = game_with(table, 25)
    game.knowledge.grant("rigging", 60)
    assert score_on(game, 55) == 24
    assert game.knowledge.learn("rigging", 1).why == "Needs Knots 25 (Basics)."
    assert score_on(game, 59, "rigging") == 58


def test_the_floor_is_of_the_best_score_until_it_is_forgotten(table):
    game = game_with(table, 90, decay=20)
    assert score_on(game, 100) == 45
    game.knowledge.learn("knots", 10)
    assert score_on(game, 300) == 45
    game.knowledge.forget("knots")
    game.knowledge.grant("knots", 30)
    assert score_on(game, 500) == 15


def test_each_band_lost_is_told_once(table):
    game, heard = game_with(table, 100, decay=58, floor=0.2), []
    game.knowledge.grant("knots", 30, "cook")
    game.on("knowledgeChanged", lambda *args: heard.append(args))
    step = game.wait(24 * 400)
    slips = ["99 (Skilled)", "74 (Competent)", "42 (Basics)", "20 (Untrained)"]
    assert lines(step) == [f"Knowledge fades: Knots slips to {slip}. Practise it, or study." for slip in slips]
    assert {(line.targetKind, line.target) for line in step.output} == {("knowledge", "knots")}
    assert [args[1:] for args in heard] == [
        (99, "player", 100),
        (74, "player", 99),
        (42, "player", 74),
        (6, "cook", 30),
        (20, "player", 42),
    ]


def test_a_band_won_back_teaches_again_and_a_band_lost_takes_nothing(table):
    game = game_with(table, 100)
    game.knowledge.grant("rigging", 25)
    assert (score_on(game, 52, "rigging"), game.player.get_stat("nerve")) == (24, 2)
    assert game.knowledge.learn("rigging", 2).gained
    assert game.player.get_stat("nerve") == 4


def test_the_other_kinds_neither_fade_nor_are_saved_as_knowledge(table):
    game = game_with(table, 30)
    game.run_code('Player:SetStat("nerve", 70) Qualifications:grant("ship/ticket")')
    assert (score_on(game, 900, "heights"), game.knowledge.score("ticket")) == (70, 100)
    saved = json.loads(game.dumps())["state"]["knowledge"]
    assert "knots" in saved and not {"heights", "ticket"} & saved.keys()


@pytest.mark.parametrize("day", [10, 51, 52, 55, 400])
def test_a_save_keeps_the_score_the_best_and_the_clock(table, day):
    game = game_with(table, 80)
    score_on(game, day)
    loaded = table.reopen(game)
    for later in (day + 1, day + 7, day + 45, 1000):
        assert score_on(loaded, later) == score_on(game, later)


def test_a_score_comes_back_with_its_mod_and_the_days_away_do_not_count(table):
    game = table.game()
    game.knowledge.grant("knots", 80)
    score_on(game, 20)
    without = table.reopen(game, disable=["ship"])
    assert score_on(without, 520) == 0
    back = table.reopen(without)
    assert (score_on(back, 551), score_on(back, 552)) == (80, 79)
