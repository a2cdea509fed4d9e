"""Random play of the bundled mods, through the requests that the page makes."""

import random
from typing import get_args

import msgspec
import pytest
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.protocol.requests import Asked, Request, Screen
from tutelage.protocol.session import PlaySession


def offered(session, dice):
    game = session.game
    if game.choice:
        answers = [option.n for option in game.choice.options] or ["Kit"]
        return [{"do": "choose", "answer": answer} for answer in answers] + [{"do": "undo"}]
    target, room = dice.choice(list(session.chart.nodes)), game.world.room()
    commands = [{"do": "undo"}, {"do": "go"}, {"do": "wait", "hours": 20}]
    commands += [{"do": "act", "action": action.id, "target": target} for action in game.actions.list()]
    commands += [{"do": "hire", "job": dice.choice(game.jobs.all()).id}]
    commands += [{"do": "job", "verb": verb} for verb in ("work", "quit")]
    if room:
        commands += [{"do": "go", "way": exit.way} for exit in room.exits]
        commands += [{"do": "use", "verb": v, "thing": t.id} for t in room.things for v in ("examine", "open", "take")]
    return commands


@pytest.mark.parametrize("seed", range(2))
def test_every_screen_shows_and_the_save_keeps_up(tmp_path, seed):
    dice, session = random.Random(seed), PlaySession(Setup(), tmp_path / "game.json", seed)
    session.sees_all_minds = True
    for _ in range(80):
        command = dice.choice(offered(session, dice)) | {"turn": session.turn}
        reply = session.handle(msgspec.convert({"command": command}, Request))
        assert reply.why or reply.news or reply.notices, command
        assert not session.game.steps or session.save.read_bytes() == session.game.dumps()
        told = [
            entry.line["text"]
            for entry in session.handle(Request(Asked(whole=True))).shown.entries
            if entry.key.isdigit()
        ]
        assert told == [entry.text for entry in session.game.transcript]
        person, node = dice.choice(session.game.people.all()).id, dice.choice(list(session.chart.nodes))
        for screen in get_args(Screen):
            reply = session.handle(Request(Asked(screen, person, node)))
            assert reply.troubles == [] and session.encode(reply)
    assert Game.load(session.save).views.clock() == session.game.views.clock()
