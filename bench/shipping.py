"""A turn through `serve`, against a bare echo. A packed game's start, against that of `play`."""

import compileall
import json
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import tutelage
from harness import Prepare, Row, side_by_side, temporary_mod
from scenes import LUA, TURNS

TUTELAGE = str(Path(sys.executable).with_name("tutelage"))
ECHO = """
import sys
reply = sys.argv[1].encode() + b"\\n"
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(reply)
    sys.stdout.buffer.flush()
"""


def client(running: ExitStack, *command: Any) -> Callable[..., Any]:
    """A plain host: it writes a request, and reads the reply."""
    server = running.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))

    def call(method: str, *params: Any) -> Any:
        server.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n")
        server.stdin.flush()
        return json.loads(server.stdout.readline())

    return call


def turns(call: Callable[..., Any]) -> Prepare:
    def prepare() -> Callable[[], int]:
        call("leave")
        call("run", "talk")
        return lambda: sum(len(call("choose", 1)["result"]["output"]) for _ in range(TURNS - 1))

    return prepare


def served() -> Row:
    with temporary_mod({"Scenes/talk.lua": LUA}) as mod, ExitStack() as running:
        serve = client(running, TUTELAGE, "serve", "--mods", mod)
        echo = client(running, sys.executable, "-c", ECHO, json.dumps(serve("run", "talk"), separators=(",", ":")))
        (ours, lines), (theirs, echoed) = side_by_side(turns(serve), turns(echo), runs=9)
    work, against = "A turn of dialogue through `serve`", "a bare echo of the same reply through a pipe"
    return Row(work, against, ours / (TURNS - 1), theirs / (TURNS - 1), at_most=2.5, sound=lines == echoed)


def ready(running: ExitStack, save: Path, *command: Any) -> Prepare:
    """From starting the process to the page's first view."""

    def start() -> int:
        words = [*command, "--no-browser", "--port", "0", "--save", save]
        server = running.enter_context(subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        running.callback(server.terminate)
        url = server.stdout.readline().decode().strip()
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}api/session", b"{}") as reply:
            return reply.status

    return lambda: running.close() or start


def packed() -> Row:
    compileall.compile_dir(Path(tutelage.__file__).parent, quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        home = Path(folder)
        for words in (["new", "starter", "--game"], ["pack", "starter"]):
            subprocess.run([TUTELAGE, *words], cwd=home, check=True, capture_output=True)
        (ours, status), (theirs, _) = side_by_side(
            ready(running, home / "packed.json", home / "dist/starter/starter"),
            ready(running, home / "played.json", TUTELAGE, "play", "--mods", home / "starter"),
        )
        note = f"Its zip is {(home / 'dist/starter.zip').stat().st_size / 1e6:.0f} MB."
    return Row("A packed game is ready", "`tutelage play`", ours, theirs, at_most=2, note=note, sound=status == 200)


def rows() -> Iterator[Row]:
    yield served()
    yield packed()
