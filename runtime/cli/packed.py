"""The program of a packed game: `play` and `serve`, with the game's own mods."""

import json
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, NamedTuple

from . import run_command
from .commands import COMMANDS, SHARED

_OPTIONS = {
    "play": ("--port", "--no-browser", "--save", "--lang", "--seed"),
    "serve": ("--save", "--load", "--force", "--lang", "--seed", "--set"),
}
_REWORDED: dict[str, dict[str, Any]] = {"--seed": {"help": "For a new game. By default, one is drawn."}}


class PackedGame(NamedTuple):
    """What `play` and `serve` are told of a packed game. It is shown in `lang` until the player picks another."""

    id: str
    lang: str | None
    players_mods: Path


def main() -> None:
    contents, program = Path(__file__).parents[2], Path(sys.executable)
    game = json.loads((contents / "game.json").read_bytes())
    name, words = ("serve", sys.argv[2:]) if sys.argv[1:2] == ["serve"] else ("play", sys.argv[1:])
    parser = _parser(program.name, name)
    packed = PackedGame(game["id"], game["lang"], program.with_name("mods"))
    parser.set_defaults(seed=int.from_bytes(os.urandom(6)), mods=[contents / "game"], packed=packed)
    _restore_library_path()
    try:
        run_command(name, parser, words)
    except SystemExit as ending:
        if ending.code == 1 and name == "play" and sys.platform == "win32" and sys.stdin.isatty():
            os.system("pause")  # or the window would close before its message is read
        raise


def _parser(program: str, name: str) -> ArgumentParser:
    if name == "serve":
        parser = ArgumentParser(f"{program} serve", description=COMMANDS[name].help, allow_abbrev=False)
    else:
        description = f"Opens the game in your browser. `{program} serve` is for other programs."
        parser = ArgumentParser(program, description=description, allow_abbrev=False)
    for names, settings in (*COMMANDS[name].arguments, *SHARED):
        if names[0] in _OPTIONS[name]:
            parser.add_argument(*names, **settings | _REWORDED.get(names[0], {}))
    return parser


def _restore_library_path() -> None:
    """PyInstaller points it at the game's own libraries, which a browser that the game starts must not load."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original
