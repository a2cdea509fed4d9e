"""Ctrl-C."""

import gc
import itertools
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest
from harness import COMMAND
from tutelage import Game

BACKTRACKING = 'string.find(("a"):rep(9000), ("a-"):rep(20) .. "z")'
BUSY = """Events:on("ship", "dayStarted", function(day) Game:Set("day", day) Knowledge:learn("knots", 9) end)
Events:on("ship", "knowledgeChanged", function() People:create{ job = "sailor" } end)"""


@pytest.mark.parametrize(
    "spin", ["while true do pcall(function() while true do end end) end", "while true do pcall(Game.Day, Game) end"]
)
def test_ctrl_c_reaches_a_host_through_pcall_and_handlers(table, spin):
    table.mod("ship", {"Scripts/a.lua": f"Events:on('ship', 'go', function() Host:Ready() {spin} end)"})
    soon = threading.Timer(0.002, signal.raise_signal, [signal.SIGINT])
    game = table.game(api={"Host": {"Ready": soon.start}})
    before = game.dumps()
    with pytest.raises(KeyboardInterrupt):
        game.run_code(f"Player:SetStat('nerve', 3) pcall(Events.emit, Events, 'go') {spin}")
    assert game.dumps() == before and game.eval("return 1") == 1


def interrupt_at(count, command):
    """Python looks for signals as each function starts. False if the command makes fewer calls."""
    calls = itertools.count()

    def watch(frame, event, _):
        if event == "call" and frame.f_code.co_name != "<genexpr>" and next(calls) == count:
            raise KeyboardInterrupt

    gc.disable()  # an exception in one of the collector's callbacks is swallowed
    sys.setprofile(watch)
    try:
        command()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
        gc.enable()
    return False


@pytest.mark.parametrize("command", [lambda game: game.wait(70), lambda game: game.run_code("Game:Wait(70)")])
def test_wherever_ctrl_c_arrives_a_command_is_all_or_nothing(table, command):
    table.mod("ship", {"Scripts/a.lua": BUSY})
    game = table.game()
    before = game.dumps()
    command(game)
    after = game.dumps()
    game.undo()
    for count in itertools.count():
        interrupted = interrupt_at(count, lambda: command(game))
        if game.dumps() != before:
            break
        assert interrupted
    assert game.dumps() == after and count > 100


LOOP = """while true do
  Game:Choose{ "On" } Game:Wait(24) World:move(World:create{ name = "Shell" }, Player) require("log").add(Game:Day())
end"""
LOG = "local days, count = {}, 0 return { add = function(day) count = count + 1 days[count] = { day } end }"


@pytest.mark.parametrize("command", ["undo", "choose", "dumps"])
def test_wherever_ctrl_c_arrives_in_a_scene_the_game_is_as_before_or_as_after(table, command):
    table.mod("ship", {"Scripts/a.lua": BUSY, "Scenes/loop.lua": LOOP, "Lib/log.lua": LOG})

    def played():
        game = table.game()
        game.run("loop"), game.choose(1), game.choose(1), game.choose(1), game.undo()
        return game, partial(game.choose, 1) if command == "choose" else getattr(game, command)

    game, act = played()
    before = game.dumps()
    act()
    allowed = {before, game.dumps()}
    for count in itertools.count(0, 1 if command == "undo" else 7):
        game, act = played()
        interrupted = interrupt_at(count, act)
        now = game.dumps()
        assert now in allowed, count
        twin = Game.loads(now, table.mods)
        assert game.choose(1) == twin.choose(1) and game.dumps() == twin.dumps(), count
        if not interrupted:
            break
    assert count > 20


@pytest.mark.parametrize("spin", ["while true do pcall(Game.Day, Game) end", BACKTRACKING])
def test_ctrl_c_ends_the_command_and_leaves_the_save(table, spin):
    table.game().save(table.save)
    before = table.save.read_bytes()
    code = f"Game:Wait(1) Game:Choose{{ 'On' }} {spin}"
    words = [
        *COMMAND,
        "run",
        "-e",
        f"print('ready') {code}",
        "--choose",
        "1",
        "--mods",
        table.mods,
        "--save",
        table.save,
    ]
    with subprocess.Popen([words[0], "-u", *words[1:]], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(15) == 130
        assert b"Traceback" not in process.stderr.read()
    assert table.save.read_bytes() == before
