"""Random play of the bundled mods, through the commands and screens that the page uses."""

import random
from typing import get_args, get_type_hints

import msgspec
import pytest
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.web.commands import AnyCommand
from tutelage.web.screens import Asked, view
from tutelage.web.sitting import Sitting


def offered(sitting, dice):
    game = sitting.game
    if game.choice:
        return [{"do": "choose", "n": option.n} for option in game.choice.options] + [{"do": "undo"}]
    target, room = dice.choice(list(sitting.chart.nodes)), game.world.room()
    commands = [{"do": "undo"}, {"do": "look"}, {"do": "wait", "hours": 20}]
    commands += [{"do": "act", "action": action.id, "target": target} for action in game.actions.list()]
    commands += [
        {"do": "job", "verb": verb, "id": dice.choice(game.jobs.all()).id} for verb in ("hire", "work", "quit")
    ]
    if room:
        commands += [{"do": "go", "way": exit.way} for exit in room.exits]
        commands += [{"do": "use", "verb": v, "thing": t.id} for t in room.things for v in ("examine", "open", "take")]
    return commands


@pytest.mark.parametrize("seed", range(2))
def test_every_screen_shows_and_the_save_keeps_up(tmp_path, seed):
    dice, sitting = random.Random(seed), Sitting(Setup(), tmp_path / "game.json", seed)
    for _ in range(100):
        command = msgspec.convert(dice.choice(offered(sitting, dice)) | {"turn": ""}, AnyCommand)
        sitting.play(lambda command=command: command.apply(sitting))
        assert sitting.save.read_bytes() == sitting.game.dumps()
        person, node = dice.choice(sitting.game.people.all()).id, dice.choice(list(sitting.chart.nodes))
        for screen in get_args(get_type_hints(Asked)["screen"]):
            assert view(sitting, Asked(screen, person, node))["troubles"] == []
    assert Game.load(sitting.save).views.clock() == sitting.game.views.clock()
