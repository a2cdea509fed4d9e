"""The bundled game, played as a player would."""

from tutelage import Game

BAR = "ynl_bar_staff"


def play(game, action, *answers):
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
