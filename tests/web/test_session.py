"""Random play of the bundled mods, through the commands and screens that the page uses."""

import random
from typing import get_args, get_type_hints

import msgspec
import pytest
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.protocol.requests import AnyCommand
from tutelage.protocol.screens import Asked, view
from tutelage.protocol.session import PlaySession


def offered(session, dice):
    game = session.game
    if game.choice:
        return [{"do": "choose", "n": option.n} for option in game.choice.options] + [{"do": "undo"}]
    target, room = dice.choice(list(session.chart.nodes)), game.world.room()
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
    dice, session = random.Random(seed), PlaySession(Setup(), tmp_path / "game.json", seed)
    for _ in range(100):
        command = msgspec.convert(dice.choice(offered(session, dice)) | {"turn": ""}, AnyCommand)
        session.play(lambda command=command: command.apply(session))
        assert not session.game.steps or session.save.read_bytes() == session.game.dumps()
        person, node = dice.choice(session.game.people.all()).id, dice.choice(list(session.chart.nodes))
        for screen in get_args(get_type_hints(Asked)["screen"]):
            assert view(session, Asked(screen, person, node))["troubles"] == []
    assert Game.load(session.save).views.clock() == session.game.views.clock()
