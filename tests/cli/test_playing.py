"""`run`, `do`, `wait` and `show`, as typed."""

import json
import os
import pty
import re
import shlex
import subprocess

import pytest
from harness import COMMAND

GANGWAY = """Game:Say(Actor, "Gruff", "Name?")
Player:ModifyStat("money", 5)
local _, id = Game:Choose { "Stay ashore", { TEXT = "Sign on", ID = "sign" },
  { TEXT = "Show a splice", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "knots" } } } }
Game:Narrate(id)
print(Game:Choose { "Fore", "Aft" }, Player:GetStat("money"))"""


@pytest.fixture(autouse=True)
def gangway(table):
    table.mod("ship", {"Scenes/gangway.lua": GANGWAY})


def on_a_terminal(table, *args, typed=""):
    ours, theirs = pty.openpty()
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm-256color"}
    words = [*COMMAND, *map(str, args), "--mods", str(table.mods)]
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        try:
            while chunk := os.read(ours, 4096):
                shown += chunk
        except OSError:  # how Linux says that the other end is closed
            pass
    os.close(ours)
    return process.returncode, shown.decode()


def test_answers_go_by_place_or_by_id(table):
    ran = table.cli("run", "gangway", "--actor", "cook", "--choose", "sign, 2")
    assert (ran.lines, ran.err) == (["Cook (Gruff): Name?", "sign", "2\t5"], "")


def test_the_command_for_going_on_works_as_it_is_printed(table):
    told = table.cli("run", "gangway", "--actor", "cook", "--disable", "ul_Guilds", "--save", "my game.json", status=3)
    words = shlex.split(told.err.partition("Go on with: tutelage ")[2].replace("--choose N", "--choose 1"))
    assert "1. Fore" in table.cli(*words, mods=False, status=3).err


def test_json_lines_end_with_the_choice_that_waits(table):
    code = 'Game:Narrate("é") print(1) Knowledge:grant("knots") Game:Start("gangway", "cook")'
    options = [("Stay ashore", "Stay ashore"), ("sign", "Sign on"), ("Show a splice", "Show a splice")]
    grows = {"title": "Knowledge grows", "text": "Knots: Basics (25)", "targetKind": "knowledge", "target": "knots"}
    assert table.cli("run", "-e", code, "--json", status=3).items == [
        {"type": "narrate", "text": "é"},
        {"type": "print", "text": "1"},
        {"type": "notify", **grows},
        {"type": "say", "who": "Cook", "mood": "Gruff", "text": "Name?", "person": "cook"},
        {
            "type": "choice",
            "options": [{"n": n, "id": id, "text": text, "why": None} for n, (id, text) in enumerate(options, 1)],
        },
    ]


def test_a_save_keeps_the_place_and_a_locked_answer_leaves_it(table):
    assert table.cli("run", "gangway", "--save", table.save, status=3).lines == ["Someone (Gruff): Name?"]
    saved = table.save.read_bytes()
    assert "Needs Knots 25" in table.cli("run", "--choose", 3, "--save", table.save, status=1).err
    table.cli("wait", 1, "--save", table.save, status=1)
    assert table.save.read_bytes() == saved
    assert table.cli("run", "--choose", "1,1", "--save", table.save).lines == ["Stay ashore", "1\t5"]


def test_do_and_wait_continue_a_save_that_load_only_reads(table):
    table.cli("do", "study", "--hours", 7, "--target", "knots", "--save", table.save, "--seed", 4)
    table.cli("wait", 10.5, "--save", table.save, "--seed", 5)
    saved = table.save.read_bytes()
    code = 'print(Knowledge:score("knots"), Game:Day(), Game:Hour(), math.random(1 << 40))'
    drawn = table.game(seed=4).eval("return math.random(1 << 40)")
    assert table.cli("run", "-e", code, "--load", table.save).lines == [f"7\t1\t1.5\t{drawn}"]
    assert table.save.read_bytes() == saved


def test_load_and_save_together_need_force_to_replace_a_game(table):
    other = table.home / "other.json"
    table.game(seed=1).save(table.save)
    table.game(seed=2).save(other)
    saved = other.read_bytes()
    table.cli("wait", 1, "--load", table.save, "--save", other, status=1)
    assert other.read_bytes() == saved
    table.cli("wait", 1, "--load", table.save, "--save", other, "--force")
    assert other.read_bytes() != saved


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["do", "study", "--target", "rigging"], 1, "Needs Knots 25 (Basics)."),
        (["run", "gangwy"], 1, "'gangway'"),
        (["run", "-e", "Game:Wait(1) error('holed')"], 1, "-e:1: holed"),
        (["wait", "nan"], 1, "hours"),
        (["show", "knot"], 1, "'knots'"),
        (["run", "gangway", "-e", "print(1)"], 2, "only one"),
        (["wait", "soon"], 2, "soon"),
    ],
)
def test_what_is_refused_says_why_and_writes_no_save(table, words, status, cause):
    ran = table.cli(*words, "--save", table.save, status=status)
    assert cause in ran.err and not ran.out and not table.save.exists()


def test_a_failed_handler_gives_status_1_and_the_game_is_saved(table):
    table.mod("ship", {"Scripts/leak.lua": 'Events:on("ship", "dayStarted", function() error("leak") end)'})
    assert "leak.lua:1: leak" in table.cli("wait", 24, "--save", table.save, status=1).err
    assert json.loads(table.save.read_bytes())["state"]["clock"]["minute"] == 32 * 60


def test_a_file_brings_its_mod_along(table):
    file = table.mod("ship", {"try.lua": 'print(Knowledge:get("knots").name)'}) / "try.lua"
    assert table.cli("run", file, mods=False).lines == ["Knots"]


def test_given_mods_bring_only_the_bundled_ones_that_they_need(table):
    table.mod("pub", {"mod.json": {"requires": ["ynl_Nightlife"]}})
    shown = table.cli("show", "mods", "--json", "--disable", "ship").items
    assert [mod["id"] for mod in shown if mod["enabled"]] == ["ul_Base", "ynl_Nightlife", "pub"]


def test_show_gives_the_keys_of_the_lua_call(table):
    def without_nil(items):
        return [{key: value for key, value in item.items() if value not in (None, [], {})} for item in items]

    game = table.game()
    game.knowledge.grant("knots", 42, "cook")
    game.save(table.save)
    for view, call in (("tree", 'Knowledge:tree("cook")'), ("actions", 'Actions:list("cook")')):
        shown = table.cli("show", view, "--json", "--person", "cook", "--load", table.save).items
        assert without_nil(shown) == without_nil(game.eval(f"return {call}"))


def test_show_node_adds_what_the_screen_shows(table):
    game = table.game()
    game.knowledge.grant("rigging", 42)
    game.save(table.save)
    (node,) = table.cli("show", "rigging", "--json", "--load", table.save).items
    assert {key: node[key] for key in ("locked", "next", "prerequisites", "opens")} == {
        "locked": True,
        "next": {"name": "Competent", "at": 50},
        "prerequisites": [{"id": "knots", "score": 25, "met": False}],
        "opens": [{"job": "sailor", "rank": 2}],
    }
    drawn = table.cli("show", "rigging", "--load", table.save).lines
    assert {"42 / 100 · Basics", "Next: Competent at 50", "Opens Sailor: Bosun"} <= set(drawn)


@pytest.mark.parametrize(
    ("view", "row"), [("jobs", r"sailor +Sailor +Hand"), ("people", "cook +Cook"), ("stats", "Nerve +0")]
)
def test_tables_are_plain_in_a_pipe(table, view, row):
    shown = table.cli("show", view).out
    assert re.search(row, shown) and "\x1b" not in shown


def test_a_terminal_prompts_again_until_the_answer_is_open(table):
    status, shown = on_a_terminal(table, "run", "gangway", typed="3\nmaybe\n\nsign\n2\n")
    assert (status, shown.count("Your choice: ")) == (0, 5)
    assert "3. Show a splice  [locked: Needs Knots 25 (Basics).]" in shown and "2\t5" in shown


def test_ending_the_input_on_a_terminal_keeps_the_place(table):
    assert on_a_terminal(table, "run", "gangway", "--choose", "sign", "--save", table.save, typed="\x04")[0] == 3
    assert table.cli("run", "--choose", "Aft", "--save", table.save).lines == ["2\t5"]


def test_a_terminal_has_colour_and_bars_and_a_mods_text_stays_text(table):
    fields = [{"id": "flags", "name": "[blink]Flags\x1b[2J", "color": "#FF0000"}]
    nodes = [{"id": "signals", "field": "flags", "stat": "energy"}]
    table.mod("ship", {"Knowledge/flags.ulknowledge": {"fields": fields, "nodes": nodes}})
    status, shown = on_a_terminal(table, "show", "tree")
    assert status == 0 and re.search(r"\x1b\[38;(5;196|2;255;0;0)m█{20}", shown)
    assert "[blink]Flags" in shown and "\x1b[2J" not in shown


def test_an_answer_may_hold_commas(table):
    code = 'for _ = 1, 3 do print(Game:Choose { "Aye", "Aye, sir", "No" }) end'
    assert table.cli("run", "-e", code, "--choose", "Aye, sir,Aye,3").lines == ["2\tAye, sir", "1\tAye", "3\tNo"]


def test_parts_of_a_minute_carry_from_one_wait_to_the_next(table):
    for _ in range(2):
        table.cli("wait", 0.008, "--save", table.save)
    assert table.cli("run", "-e", "print((Game:Hour() * 60 + 0.5) // 1 % 60)", "--load", table.save).lines == ["1.0"]


def test_show_people_lines_names_up_and_keeps_them_text(table):
    people = [{"id": "a", "name": "漢字", "job": "sailor"}, {"id": "b", "name": "[red]x\n\x1b[2J", "job": "sailor"}]
    table.mod("ship", {"People/more.ulpeople": {"people": people}})
    lines = table.cli("show", "people").lines
    wide, odd = (next(line for line in lines if line.startswith(f"{id} ")) for id in "ab")
    assert "[red]x \ufffd[2J" in odd
    assert wide.index("Sailor") + 2 == odd.index("Sailor") == lines[0].index("Job")
