"""Runs the main commands with this Python's tutelage, in a new folder. What it leaves in `saves` can be compared.

Usage: main_commands.py FOLDER [--saves-only] [--pack]
"""

import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

TUTELAGE = [sys.executable, "-m", "tutelage"]
# Each of these has given another result on another system, or in another locale.
PORTABLE_LUA = r"""
Game:Set("text", { ("Café À"):lower(), ("voilà"):upper(), ("  voilà "):match("^%s*(.-)%s*$"), "é" < "z", "a" < "B" })
Game:Set("numbers", { tostring(0.5), ("%.2f %g"):format(1 / 3, 1e20), tonumber("0.25"), 1e15, tostring(0 / 0) })
Game:Set("time", { os.date("%F %T %a %b %c", 86400), os.time({ year = 2040, month = 14, day = 1 }) })
Game:Set("chance", { math.random(1 << 40), math.random() })
Game:Narrate("Ça va? 日本語")
Game:Choose({ "Oui", "Non" })
"""


def run(*words: str, status: int = 0, typed: str = "") -> str:
    done = subprocess.run([*TUTELAGE, *words], input=typed, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == status and "Traceback" not in done.stderr, (words, done.stdout, done.stderr)
    return done.stdout


def request(method: str, *params: object) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n"


def fetch(url: str, body: bytes | None = None) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, body, timeout=60) as reply:
        return reply.read()


def make_saves() -> None:
    career = "--save", "saves/career.json"
    run("run", "ynl_trial_shift", "--choose", "honest,pell,burn,accept", *career)
    run("run", "ynl_bar", "--choose", "week", *career)
    assert "Bartender" in run("run", "ynl_bar", "--choose", "promote", *career)
    run("do", "study", "--target", "first_aid", "--hours", "4", *career)
    run("wait", "2000", *career)
    run("new", "my_mod")
    Path("my_mod/Scenes/café.lua").write_text(PORTABLE_LUA, encoding="utf-8")
    assert "日本語" in run("run", "café", "--mods", "my_mod", "--save", "saves/portable é.json", status=3)
    requests = request("rpc.discover") + request("run", "ynl_trial_shift") + request("choose", "honest")
    served = run("serve", "--save", "saves/served.json", typed=requests)
    assert '"error":{"code"' not in served and json.loads(served.split("\n")[-2])["result"]["choice"], served[-2000:]


def use_tools() -> None:
    for view in ("tree", "actions", "jobs", "growth", "first_aid"):
        assert run("show", view, "--load", "saves/career.json")
    for tool in ("check", "test", "explore"):
        run(tool, "--mods", "my_mod")
    run("strings", "--mods", "my_mod", "--lang", "fr")
    run("run", "ynl_trial_shift", "--lang", "fr", status=3)
    assert run("plan", "anatomy:60")
    assert "2" in run("console", typed="1 + 1\n")
    run("simulate", "--days", "10", "--people", "10", "--runs", "2", "--workers", "2")
    assert list(Path("simulation").glob("*.html"))


def prompt_at_a_terminal() -> None:
    """Only a terminal gets the console's prompt."""
    import pty

    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "XDG_STATE_HOME": os.getcwd()}
    with subprocess.Popen(
        [*TUTELAGE, "console"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as console:
        os.close(theirs)
        for awaited, typed in ((b"\x1b[?2004h", b"6 * 7000\r"), (b"42000", b":quit\r")):
            shown = b""
            while awaited not in shown:
                shown += os.read(ours, 4096)
            os.write(ours, typed)
        assert console.wait(60) == 0


def open_page(command: list[str], **options: object) -> bytes:
    """Gives what the page is first shown."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--no-browser", "--port", "0"], text=True, **pipes, **options) as server:
        try:
            url = server.stdout.readline().strip()
            assert url, server.stderr.read()
            assert b"<script" in fetch(url) and fetch(f"{url}main.js")
            return fetch(f"{url}api/session", b"{}")
        finally:
            server.terminate()


def main() -> None:
    Path(sys.argv[1], "saves").mkdir(parents=True)
    os.chdir(sys.argv[1])
    make_saves()
    if "--saves-only" not in sys.argv:
        use_tools()
        assert open_page([*TUTELAGE, "play", "--load", "saves/career.json", "--save", "page.json"])
        if sys.platform != "win32":
            prompt_at_a_terminal()
    if "--pack" in sys.argv:
        run("pack", "my_mod")
    for lock in Path("saves").glob("*.lock"):  # only some systems leave these
        lock.unlink()
    print(f"The main commands work on {sys.platform}, with Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
