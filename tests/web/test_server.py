"""`tutelage play` without a browser."""

import json
import re
import shlex
import shutil
import signal
import socket
import time
import zipfile

import pytest
from harness import ROOT
from tutelage import Game


def eventually(test):
    deadline = time.monotonic() + 20
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def names(server):
    return [offer["action"]["name"] for group in server.view()["shown"]["groups"] for offer in group["offers"]]


def test_only_its_own_page_is_answered(server):
    status, _, headers = server.start().request()
    assert status == 200
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert server.request(Host=f"localhost:{server.port}")[0] == 200
    wait = json.dumps({"command": {"do": "wait", "hours": 1, "turn": server.view()["turn"]}}).encode()
    for foreign in ({"Host": "other.example"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
        assert server.request(**foreign)[0] == server.request("api/session", wait, **foreign)[0] == 403
    assert server.request("..%2fserver.py")[0] == 404
    assert [server.request("api/session", wait)[0] for _ in range(2)] == [200, 409]
    assert server.view()["clock"].endswith("09:00")


def test_bad_requests_change_nothing(table, server):
    table.game().save(table.save)
    server.start()
    before = table.save.read_bytes()
    for body in (b"", b"[", b"\xff", b'{"command": {"do": "fly"}}', b'{"asked": {"screen": "attic"}}'):
        assert server.request("api/session", body)[0] == 400
    assert server.view(screen="knowledge", person="nobody", node="nothing")["person"] == "player"
    assert "no saved game" in server.send("load", name="../game")["why"]
    assert server.send("choose", answer=1)["why"]
    assert server.send("undo")["why"]
    assert server.send("act", action="study", hours=99, target="knots")["why"]
    assert server.send("hire", job="pirate")["why"]
    assert server.send("wait", hours=-1)["why"]
    assert table.save.read_bytes() == before


def test_the_save_and_an_asked_port_are_held(table, server):
    server.start()
    assert "in use by another process" in table.cli("wait", 1, "--save", table.save, status=1).err
    other = table.cli("play", "--no-browser", "--port", server.port, "--save", "other.json", status=1)
    assert f"Port {server.port} cannot be used" in other.err
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(20) in (0, 130)


def test_the_usual_port_gives_way(monkeypatch):
    from tutelage.web import server

    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", taken.getsockname()[1])
        with server.listen(None) as listener:
            assert listener.getsockname()[0] == "127.0.0.1"
            assert listener.getsockname() != taken.getsockname()


def test_each_set_of_mods_has_its_own_default_save(table, server):
    server.start(save=False).send("wait", hours=3)
    server.kill()
    assert server.start(save=False, mods=False).view()["clock"].endswith("08:00")
    server.kill()
    assert server.start(save=False).view()["clock"].endswith("11:00")


def test_load_never_costs_the_game_in_the_save(table, server):
    for path, hours in ((table.save, 1), (table.home / "other.json", 2)):
        game = table.game()
        game.wait(hours)
        game.save(path)
    assert "another game" in table.cli("play", "--load", "other.json", "--save", table.save, status=1).err
    assert server.start("--load", table.home / "other.json", "--force").view()["clock"].endswith("10:00")
    assert not (table.home / "game.saves").exists() and Game.load(table.save, table.mods).stage.hour() == 9
    server.send("wait", hours=1)
    assert server.send("load", name="Before loading")["clock"].endswith("09:00")


def test_copies_are_never_replaced_and_a_damaged_one_is_refused(table, server):
    server.start()
    for name in ("a/../b", "a/../b", ""):
        server.send("wait", hours=1 / 3)
        server.send("save", name=name)
    assert {copy["slot"] for copy in server.view(screen="saves")["shown"]["copies"]} == {
        "a/../b",
        "a/../b (2)",
        "Saved on day 0",
    }
    (table.home / "game.saves" / "a%2F..%2Fb.json").write_text("{")
    refused = server.send("load", name="a/../b")
    assert "damaged" in refused["why"]
    assert refused["clock"].endswith("09:00")


def test_a_failed_save_is_shown_and_tried_again(table, server):
    server.start()
    obstacle = table.home / "game.json.tmp"
    obstacle.mkdir()
    assert "not on disk" in server.send("wait", hours=1)["troubles"][0]["title"]
    obstacle.rmdir()
    assert not server.send("wait", hours=1)["troubles"]
    assert Game.load(table.save, table.mods).stage.hour() == 10


def test_new_mods_and_replaced_zips_are_loaded(table, server):
    def pack(name):
        with zipfile.ZipFile(table.home / "draft", "w") as archive:
            archive.writestr("Actions/row.lua", f'return {{ NAME = "{name}" }}')
        (table.home / "draft").replace(table.home / "oars.zip")

    pack("Row")
    assert "Row" in names(server.start("--mods", table.home / "oars.zip"))
    pack("Scull")
    eventually(lambda: "Scull" in names(server))
    table.mod("galley", {"Actions/stew.lua": 'return { NAME = "Stew" }'})
    eventually(lambda: "Stew" in names(server))


def test_the_manuals_commands_start(table, server, monkeypatch):
    commands = re.findall(r"^tutelage play(.*?)(?:#.*)?$", (ROOT / "docs/playing.md").read_text(), re.M)
    table.mods.joinpath("ship").rename(table.home / "my_mod")
    monkeypatch.chdir(table.home)
    assert commands
    for command in commands:
        assert server.start(*shlex.split(command), save=False, mods=False).view()["clock"]
        server.kill()


@pytest.mark.parametrize("given", ["mods", "mods/ship"])
def test_reloading_outlives_a_replaced_folder(table, server, given):
    server.start("--mods", table.home / given, mods=False).view()
    folder, spare = table.home / given, table.home / "spare"
    for number, remove in enumerate((shutil.rmtree, lambda old: old.rename(table.home / "old"))):
        shutil.copytree(folder, spare)
        remove(folder)
        spare.rename(folder)
        for name in (f"Row {number}", f"Scull {number}"):
            table.mod("ship", {"Actions/row.lua": f'return {{ NAME = "{name}" }}'})
            eventually(lambda name=name: name in names(server))
