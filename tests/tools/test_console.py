import os
import pty
import select
import subprocess

import pytest
from harness import COMMAND, lines
from tutelage.tools.console import Console


def piped(table, text, *words, status=0):
    return table.cli("console", *words, status=status, stdin=None, input=text)


def test_expressions_are_shown_and_globals_last(table):
    console = Console(table.game())
    entries = ["x = 20", "function twice(n) return 2 * n end", "twice(x), nil, 'a' -- why", "{ 1, a = { Actor } }"]
    assert [line for entry in entries for line in lines(console.enter(entry))] == ["40 nil a", "{ 1, a = { Someone } }"]


def test_piped_input_goes_on_after_a_mistake(table):
    ran = piped(table, "\ufefffor i = 1, 2 do\r\n  print(i)\r\nend\nKnowledge:has()\n1 +\n2\nif then\n(", status=1)
    assert ran.lines == ["1", "2", "3"] and ran.err.count("error") == 3


def test_a_scene_is_answered_undone_and_saved(table):
    table.mod("ship", {"Scenes/pay.lua": 'Player:ModifyStat("money", Game:Choose{ "One", "Two" })'})
    ran = piped(table, 'Game:Start("pay")\nGame:Day()\n1\n:undo\nTwo\n:quit\nerror()', "--save", table.save)
    assert ran.lines == ["0"] and "2. Two" in ran.err
    before = table.save.read_bytes()
    assert piped(table, 'Player:ModifyStat("money", 1)', "--load", table.save).lines == ["3"]
    assert table.save.read_bytes() == before


@pytest.mark.parametrize(
    "before, words",
    [
        ("Kno", ["Knowledge"]),
        ("x = Knowledge:le", ["learn", "level"]),
        ('People:get("cook"):get', ["GetRelation", "GetStat"]),
        ('Knowledge:has("rig', ["rigging"]),
        ("1 + ", []),
    ],
)
def test_completion(table, before, words):
    assert Console(table.game()).completions(before)[1] == words


def test_on_a_terminal_tab_completes_and_history_outlasts_the_session(table):
    def session(keys, awaited):
        ours, theirs = pty.openpty()
        env = {**os.environ, "XDG_STATE_HOME": str(table.home), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        with subprocess.Popen([*COMMAND, "console"], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
            try:
                for typed, text in [(b"", b"lua>"), *zip(keys, awaited, strict=True)]:
                    os.write(ours, typed)
                    screen = b""
                    while text not in screen:
                        assert select.select([ours], [], [], 60)[0], screen
                        screen += os.read(ours, 4096)
                os.write(ours, b":quit\r")
                assert process.wait(60) == 0
            finally:
                process.kill()
                os.close(ours), os.close(theirs)

    session([b"Game:Ho\t", b"() * 111\r"], [b"ur", b"888"])
    session([b"\x12111", b"\r\r"], [b"Hour", b"888"])


def test_a_profile_tells_scenes_from_their_handlers(table):
    handler = 'Events:on("h", "bell", function() for _ = 1, 2e5 do end end)'
    table.mod("h", {"Scripts/s.lua": "\n" + handler})
    table.mod("ship", {"Scenes/a.lua": 'for _ = 1, 3 do Events:emit("bell") end print("rung")'})
    items = table.cli("run", "a", "--profile", "--json").items
    costs = {item["place"] or item["mod"]: item for item in items if item["type"] == "profile"}
    assert costs["h/Scripts/s.lua:2"]["calls"] == 3
    assert (costs["h/Scripts/s.lua:2"]["event"], costs["ship/Scenes/a.lua"]["event"]) == ("bell", None)
    assert 6e5 <= costs["h/Scripts/s.lua:2"]["instructions"] <= costs["h"]["instructions"] < 9e5
    assert costs["ship/Scenes/a.lua"]["instructions"] < 1e4
    ran = table.cli("run", "a", "--profile")
    assert ran.lines == ["rung"] and "h/Scripts/s.lua:2" in ran.err and "bell" in ran.err
