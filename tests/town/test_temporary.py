"""Effects that wear off, and time that is not lost to rounding."""

import pytest


@pytest.fixture
def tonics(table):
    effect = '{ STAT = "nerve", AMOUNT = %d, FOR = %d }'
    actions = [f'{{ ID = "{id}", HOURS = 0, EFFECTS = {{ {effect % rest} }} }}' for id, rest in DOSES.items()]
    table.mod("inn", {"Actions/tonics.lua": f"return {{ {', '.join(actions)} }}"})
    return table


DOSES = {"rum": (30, 5), "fright": (-20, 2)}


def test_each_dose_is_taken_back_by_what_it_really_added(tonics):
    game, heard = tonics.game(), []
    game.player.set_stat("nerve", 90)
    game.do("rum"), game.wait(1), game.do("fright"), game.do("rum")
    game = tonics.reopen(game)
    game.on("statChanged", lambda _, value, __: heard.append(value))
    game.wait(10)
    assert heard == [90, 70]  # at the fright's end the stat is at its bound, so that 20 is lost
    game.undo()
    game.wait(4)
    assert game.player.get_stat("nerve") == 90


def test_it_waits_while_the_stat_s_mod_is_off(tonics):
    game = tonics.game()
    game.do("rum")
    game = tonics.reopen(game, disable=["ship"])
    game.wait(9)
    game = tonics.reopen(game)
    game.wait(0.1)
    assert game.player.get_stat("nerve") == 0


@pytest.mark.parametrize("minutes", [1.4, 1.5, 60 / 7, 100.01])
def test_a_repeating_timer_keeps_its_remainder(table, minutes):
    game, ticks = table.game(), []
    game.events.every(minutes / 60, "tick")
    for _ in range(3):
        game = table.reopen(game)
        game.on("tick", lambda: ticks.append(None))
        game.wait(14)
    assert len(ticks) == int(42 * 60 / minutes + 1e-6)
