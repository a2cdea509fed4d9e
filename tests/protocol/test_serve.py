"""`tutelage serve`, from the host's end of its pipes."""

import io
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from harness import COMMAND, ROOT
from pages import follow
from tutelage import Game
from tutelage.game.engine import Setup
from tutelage.protocol.rpc.server import Server
from tutelage.protocol.rpc.wire import Connection
from tutelage.protocol.session import PlaySession

MANUAL = (ROOT / "docs/serve.md").read_text(encoding="utf-8")
MENU = 'Game:Say("cook", "Calm", "Soup?") Game:Narrate(Game:Choose{ "Yes", "No" } == 1 and "Hot." or "Hungry.")'
HOSTED = {"mod.json": {"host": {"Sound": ["Play"]}}}


def call(method, *params, id=1, **named):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": named or params}


def as_lines(messages):
    return b"".join((each if isinstance(each, bytes) else json.dumps(each).encode()) + b"\n" for each in messages)


def exchange(table, *messages, save=None):
    """All that the server sends, when it is given these and then the end of its input."""
    server = Server(Connection(io.BytesIO(as_lines(messages)), written := io.BytesIO()))
    server.serve(PlaySession(Setup(mods=[table.mods], host=server.call_host), save, 0))
    return [json.loads(line) for line in written.getvalue().decode().splitlines()]


def results(said):
    return [message.get("result", message.get("error")) for message in said if "method" not in message]


def notices(said, method):
    return [message["params"] for message in said if message.get("method") == method]


def test_a_game_goes_on_across_a_restart_as_it_would_in_python(table):
    table.mod("ship", {"Scenes/menu.lua": MENU})
    for request in (call("run", "menu"), call("choose", answer="No")):
        ran = table.cli("serve", "--save", table.save, input=json.dumps(request), stdin=None)
    assert ran.items[-1]["result"] == {
        "ok": True,
        "why": None,
        "output": [{"type": "narrate", "text": "Hungry."}],
        "choice": None,
    }
    game = table.game()
    game.run("menu")
    game.choose("No")
    assert table.save.read_bytes() == game.dumps()


def test_a_step_is_on_disk_when_its_reply_comes(table):
    command = [*COMMAND, "serve", "--mods", table.mods, "--save", table.save]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as server:
        server.stdin.write(as_lines([call("wait", 48)]))
        while "id" not in json.loads(server.stdout.readline()):
            pass
        server.kill()
    assert Game.load(table.save, table.mods).stage.day() == 2


def test_standard_output_carries_only_the_protocol(table):
    table.mod(
        "ship", {"Scripts/noisy.lua": "print('loading') Events:on('ship', 'newGame', function() print('hi') end)"}
    )
    ran = table.cli("serve", input=json.dumps(call("eval", r"print('a\n\u{2028}b') return '\xff'")), stdin=None)
    assert len(ran.lines) == len(ran.items) and results(ran.items) == ["\ufffd"]
    assert notices(ran.items, "output")[-1]["output"] == [{"type": "print", "text": "a\n\u2028b"}]


def test_mods_that_cannot_load_end_the_server_with_the_cause(table):
    table.mod("ship", {"Scripts/bad.lua": "if"})
    ran = table.cli("serve", status=1)
    assert not ran.out and "bad.lua:1" in ran.err


@pytest.mark.parametrize(
    ("sent", "code", "id"),
    [
        (b"{ not json", -32700, None),
        (b'"\xff"', -32700, None),
        pytest.param(b"[" * 100_000, -32700, None, id="deep"),
        pytest.param(b'{"a": "' + b"x" * (17 << 20) + b'"}', -32600, None, id="long"),
        ([], -32600, None),
        (7, -32600, None),
        ({"id": 4, "method": "undo"}, -32600, 4),
        ({"jsonrpc": "2.0", "id": 4}, -32600, 4),
        ({"jsonrpc": "2.0", "id": 4, "method": "wait", "params": 2}, -32600, 4),
        (call("chose"), -32601, 1),
        (call("_open"), -32601, 1),
        (call("events.on", "ship", "newDay", "f"), -32601, 1),
        (call("wait"), -32602, 1),
        (call("wait", "soon"), -32602, 1),
        (call("undo", 1), -32602, 1),
        (call("knowledge.score", node="knots"), -32602, 1),
        (call("knowledge.learn", "knots", -1), -32602, 1),
        (call("person.get_stat", 5, "nerve"), -32602, 1),
        (call("save"), -32602, 1),
        (call("run", "nowhere"), -32000, 1),
        (call("load", "missing.json"), -32000, 1),
    ],
)
def test_a_bad_request_gets_its_error_and_the_server_goes_on(table, sent, code, id):
    failed, after = exchange(table, sent, call("stage.day", id="next"))
    assert (failed["error"]["code"], failed["id"]) == (code, id)
    assert after == {"jsonrpc": "2.0", "id": "next", "result": 0}


def test_no_parameters_reach_a_fault_in_the_engine(table):
    [document] = results(exchange(table, call("rpc.discover")))
    leaves = [None, True, 0, 1, -1, 2.5, 1e308, 2**70, "", "knots", "knots", "cook", "cook", "sailor", "nerve", "\0"]
    values, chance = [*leaves * 2, [], {}, *([leaf] for leaf in leaves), {"id": "cook"}, {"name": 5}], random.Random(0)
    requests = [
        call(method["name"], *params, id=f"{method['name']} {params}")
        for _ in range(20)
        for method in document["methods"]
        if method["name"] not in ("save", "load", "new", "rpc.discover", "stage.end")
        for params in [chance.choices(values, k=chance.randint(0, len(method["params"])))]
    ]
    said = exchange(table, *requests)
    assert not [each for each in said if each.get("error", {}).get("code") == -32603]
    assert sum("result" in each for each in said) > len(requests) / 10


def test_what_other_languages_write_is_understood(table):
    table.mod("ship", {"Scenes/menu.lua": MENU})
    with_mark = b"\xef\xbb\xbf" + json.dumps(call("run", "menu", None)).encode() + b"\r"
    said = exchange(table, with_mark, b"", call("choose", 1.0, id=2.0))
    assert said[1]["id"] == 2 and said[1]["result"]["output"][0]["text"] == "Hot."


def test_a_batch_is_answered_in_one_line_less_its_notifications(table):
    silent = {"jsonrpc": "2.0", "method": "wait", "params": [24]}
    [batch] = exchange(table, [silent, call("stage.day"), 5], [silent])
    assert batch[0]["result"] == 1 and batch[1]["error"]["code"] == -32600 and len(batch) == 2


def test_a_failure_names_its_place_after_the_lines_before_it(table):
    mod = table.mod("ship", {"Scenes/leak.lua": 'Game:Narrate("Drip.")\nerror("sunk")'})
    said = exchange(table, call("run", "leak"))
    assert said[0]["params"]["output"] == [{"type": "narrate", "text": "Drip."}]
    data = said[1]["error"]["data"]
    assert (data["kind"], Path(data["file"]), data["line"]) == ("ScriptError", mod / "Scenes/leak.lua", 2)


def test_warnings_and_a_changed_choice_are_notified(table):
    table.mod("ship", {"Scenes/menu.lua": MENU})
    said = exchange(table, call("knowledge.score", "knotz"), call("run", "menu"), call("choose", 1), call("undo"))
    assert "knotz" in notices(said, "warning")[0]["message"]
    assert [len(each["choice"]["options"]) for each in notices(said, "output")] == [2]


def test_events_are_sent_from_on_to_off_and_in_a_new_game(table):
    on, grant = call("on", "knowledgeChanged"), lambda score: call("knowledge.grant", "knots", score)
    said = exchange(
        table, grant(25), on, on, grant(50), call("new"), grant(25), call("off", "knowledgeChanged"), grant(100)
    )
    assert [event["args"][:2] for event in notices(said, "event")] == [["knots", 50], ["knots", 25]]


def test_new_keeps_the_saved_game_and_load_brings_it_back(table):
    exchange(table, call("wait", 48), call("new", 5), save=table.save)
    [kept] = (table.home / "game.saves").glob("*.json")
    day = call("stage.day")
    assert results(exchange(table, day, call("load", str(kept)), day, save=table.save))[::2] == [0, 2]
    assert Game.load(table.save, table.mods).stage.day() == 2


def test_a_game_that_replaces_another_does_not_get_its_files(table):
    first, second = (str(table.home / name) for name in ("first.json", "second.json"))
    exchange(table, call("save", first))
    for replace in (call("new", 5), call("load", first)):
        *_, refusal = results(
            exchange(table, call("wait", 48), call("save", second, True), replace, call("save", second))
        )
        assert refusal["data"]["kind"] == "SaveError" and Game.load(second, table.mods).stage.day() == 2


def test_a_loaded_game_is_saved_over_the_file_that_it_came_from(table):
    slot = str(table.home / "slot.json")
    table.game().save(slot)
    exchange(table, call("load", slot), call("wait", 48), call("save", slot), save=table.save)
    assert [Game.load(file, table.mods).stage.day() for file in (slot, table.save)] == [2, 2]


def test_loads_takes_what_dumps_gave_and_keeps_the_game_before(table):
    *_, data = results(exchange(table, call("wait", 48), call("dumps")))
    said = exchange(table, call("wait", 24), call("loads", ""), call("loads", data), save=table.save)
    assert results(said)[1]["data"]["kind"] == "SaveError"
    [kept] = (table.home / "game.saves").glob("*.json")
    assert [Game.load(file, table.mods).stage.day() for file in (kept, table.save)] == [1, 2]


def test_any_key_of_a_lua_table_becomes_text(table):
    assert results(exchange(table, call("eval", "return { [true] = 1, [2.5] = Player }"))) == [
        {"true": 1, "2.5": "player"}
    ]


def test_a_person_from_a_result_can_be_given_back(table):
    cook = {"id": "cook", "name": "Cook"}
    requests = (
        call("people.get", "cook"),
        call("person.set_stat", cook, "nerve", 7),
        call("knowledge.score", "heights", cook),
    )
    assert results(exchange(table, *requests)) == [cook, 7, 7]


def test_the_document_has_every_table_and_fits_the_results(table):
    table.mod("ship", {"Scenes/menu.lua": MENU})
    [document] = results(exchange(table, call("rpc.discover")))
    methods = {method["name"]: method for method in document["methods"]}
    assert {"choose", "new", "world.examine", "views.node", "player.get_stat"} <= methods.keys()
    assert [(each["name"], each["required"]) for each in methods["run"]["params"]] == [
        ("scene", True),
        ("actor", False),
    ]
    bare = [name for name, method in methods.items() if not any(each["required"] for each in method["params"])]
    requests = [call("run", "menu", id="run"), call("views.node", "knots", id="views.node")]
    requests += [call(name, id=name) for name in sorted(bare) if name != "new"]
    replies = [each for each in exchange(table, *requests) if "result" in each]
    assert len(replies) > 30
    for reply in replies:
        schema = methods[reply["id"]]["result"]["schema"] | {"components": document["components"]}
        jsonschema.Draft7Validator(schema).validate(reply["result"])


@pytest.mark.parametrize(
    ("answer", "returned"),
    [
        ([{"result": {"length": 3}}], [True, {"length": 3}]),
        ([{"result": None}], [True, None]),
        ([{"error": {"code": -32601, "message": "Method not found"}}], [True, None]),
    ],
)
def test_a_mods_call_is_a_request_to_the_host(table, answer, returned):
    table.mod("ship", HOSTED)
    replies = [{"jsonrpc": "2.0", "id": "host-1", **each} for each in answer]
    said = exchange(table, call("eval", "return pcall(Sound.Play, Sound, 'bell', 0.5)"), *replies)
    assert said[0] == {"jsonrpc": "2.0", "id": "host-1", "method": "Sound.Play", "params": ["bell", 0.5]}
    assert results(said) == [returned]


def test_the_hosts_error_is_raised_in_lua(table):
    table.mod("ship", HOSTED)
    refusal = {"jsonrpc": "2.0", "id": "host-1", "error": {"code": 1, "message": "no speaker"}}
    [error] = results(exchange(table, call("eval", "\nSound:Play()"), refusal))
    assert "no speaker" in error["message"] and error["data"]["line"] == 2


@pytest.mark.parametrize(
    "reply",
    [
        {"jsonrpc": "2.0", "id": "host-1", "error": "no speaker"},
        {"jsonrpc": "2.0", "id": "host-1", "error": {}},
        {"id": "host-1", "result": 1},
        b'{"jsonrpc": "2.0", "id": "host-1", "result": NaN}',
        pytest.param(b'{"result": "' + b"x" * (17 << 20) + b'", "id": "host-1"}', id="long"),
        [{"jsonrpc": "2.0", "id": "host-1", "error": 1}, call("undo", id=3)],
    ],
)
def test_a_broken_reply_fails_the_call_in_lua(table, reply):
    table.mod("ship", HOSTED)
    said = exchange(table, call("eval", "return pcall(Sound.Play, Sound)"), call("wait", 1, id=2), reply)
    stood, why = said[1]["result"]
    assert stood is False and "Sound:Play failed" in why and said[2]["result"]["ok"]


@pytest.mark.parametrize("ending", ["input", "output", "SIGINT", "SIGTERM"])
def test_a_step_whose_call_is_never_answered_is_dropped(table, ending):
    if ending.startswith("SIG") and os.name == "nt":
        pytest.skip("needs signals")
    scene = "Game:Choose{ 'Ring' } Game:Wait(48) pcall(Sound.Play, Sound) print('over')"
    table.mod("ship", HOSTED | {"Scenes/bell.lua": scene})
    exchange(table, call("run", "bell"), save=table.save)
    before, command = table.save.read_bytes(), [*COMMAND, "serve", "--mods", table.mods, "--save", table.save]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as server:
        assert json.loads(server.stdout.readline())["method"] == "output"
        if ending == "output":
            server.stdout.close()
        server.stdin.write(as_lines([call("choose", 1), call("leave")]))
        if ending != "output":
            assert json.loads(server.stdout.readline())["method"] == "Sound.Play"
            server.stdin.close() if ending == "input" else server.send_signal(getattr(signal, ending))
        server.wait(60)
        complaint = server.stderr.read().decode()
    assert table.save.read_bytes() == before and "Traceback" not in complaint
    assert ("step was dropped" in complaint) == (not ending.startswith("SIG"))


def test_a_game_whose_opening_call_is_never_answered_is_not_saved(table):
    table.mod("ship", HOSTED | {"Scripts/a.lua": "Events:on('ship', 'newGame', function() Sound:Play() end)"})
    assert "Sound.Play" in table.cli("serve", "--save", table.save).err and not table.save.exists()


def test_the_host_may_look_inside_a_step_while_other_steps_wait_their_turn(table):
    table.mod("ship", HOSTED)
    code = "Knowledge:grant('knots', 9) Sound:Play() Knowledge:grant('knots', 10)"
    score, done = call("knowledge.score", "knots", id="inside"), {"jsonrpc": "2.0", "id": "host-1", "result": None}
    said = exchange(
        table, call("eval", code, id="eval"), score, call("wait", 1, id="wait"), score | {"id": "after"}, done
    )
    replies = {each["id"]: each["result"] for each in said if "result" in each}
    assert list(replies) == ["inside", "eval", "wait", "after"] and (replies["inside"], replies["after"]) == (9, 10)


def test_without_a_host_its_tables_do_nothing_and_check_knows_them(table):
    table.mod("ship", HOSTED | {"Scenes/bell.lua": "print(Sound:Play('bell', 1))"})
    assert table.cli("run", "bell").lines == ["nil"]
    assert "Sound" not in table.cli("check").out
    played = []
    table.game(api={"Sound": {"Play": lambda *args: played.append(args)}}).run("bell")
    assert played == [("bell", 1)]
    table.mod("ship", {"Scenes/bell.lua": "Sound:Plya('bell')"})
    assert "Play" in table.cli("check", status=1).out


@pytest.mark.parametrize("name", ["Knowledge", "string", "end"])
def test_a_manifest_cannot_take_a_name_that_is_in_use(table, name):
    table.mod("ship", {"mod.json": {"host": {name: ["Play"]}}})
    assert f"ship/mod.json:3: '{name}' cannot be" in table.cli("show", "mods", status=1).err


def test_the_manuals_exchange(table):
    sent, shown = (re.findall(rf"^{mark} (.*)", MANUAL, re.MULTILINE) for mark in "><")
    ran = table.cli("serve", mods=False, input="\n".join(sent), stdin=None)
    for line, expected in zip([line for line in ran.lines if '"method"' not in line], shown, strict=True):
        assert re.fullmatch(".*".join(map(re.escape, expected.split("..."))), line)


def test_the_manuals_node_host_plays_to_a_promotion_across_restarts(tmp_path, monkeypatch):
    if not shutil.which("node") or subprocess.run(["node", "-e", "require('json-rpc-2.0')"], cwd=tmp_path).returncode:
        pytest.skip("needs node, and json-rpc-2.0 from npm on NODE_PATH")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    follow(MANUAL, tmp_path)
    assert len((tmp_path / "host.js").read_text().splitlines()) <= 20
    assert Game.load(tmp_path / "game.json").jobs.current() == ("ynl_bar_staff", 2)
