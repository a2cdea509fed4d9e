"""Loading 200 mods that each patch 50 definitions, against 200 that each define 50 with the same content."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Row, side_by_side
from tutelage import Game

MODS, DEFINITIONS = 200, 50


def write(home: Path, mod: str, actions: list[str], nodes: list[dict[str, object]]) -> None:
    files = {
        "mod.json": json.dumps({"requires": ["first"]} if mod != "first" else {}),
        "Actions/all.lua": f"return {{ {', '.join(actions)} }}",
        "Knowledge/all.ulknowledge": json.dumps({"fields": [{"id": "lore"}] * (mod == "first"), "nodes": nodes}),
    }
    for path, text in files.items():
        (home / mod / path).parent.mkdir(parents=True, exist_ok=True)
        (home / mod / path).write_text(text, encoding="utf-8")


def make(home: Path, patched: bool) -> Path:
    """Half of the definitions are actions, and half nodes."""
    for n, mod in enumerate(["first", *(f"mod{n}" for n in range(MODS))]):
        sign, owner = ("+", "first") if patched and n else ("", mod)
        ids = [f"{owner}_{each}" for each in range(DEFINITIONS // 2)]
        actions = [f'{{ ID = "{id}", ["EFFECTS{sign}"] = {{ {{ STAT = "money", AMOUNT = {n} }} }} }}' for id in ids]
        nodes = [{"id": id, "field": "lore", f"requires{sign}": [f"first_aid:{n % 100}"]} for id in ids]
        write(home, mod, actions, nodes)
    return home


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        patched, plain = make(Path(folder, "patched"), True), make(Path(folder, "plain"), False)
        (ours, game), (theirs, other) = side_by_side(lambda: lambda: Game(patched), lambda: lambda: Game(plain), runs=3)
    before = game.player.get_stat("money")
    game.do("first_0")
    sound = game.player.get_stat("money") - before == sum(range(MODS + 1)) and not game.warnings and not other.warnings
    yield Row(
        "Loading 200 mods that each patch 50 definitions", "the same, unpatched", ours, theirs, at_most=2, sound=sound
    )
