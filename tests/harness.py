"""What the tests share: a folder of small mods, played from Python or through the command."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tutelage import Game

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "tutelage"]

# `knots` gains a point an hour up to 75, and `rigging` half a point.
SHIP = {
    "Knowledge/ship.ulknowledge": {
        "fields": [{"id": "sea", "name": "Seamanship", "order": 500}],
        "nodes": [
            {"id": "knots", "field": "sea", "name": "Knots", "study": 75},
            {
                "id": "rigging",
                "field": "sea",
                "name": "Rigging",
                "tier": 2,
                "study": 150,
                "requires": ["knots"],
                "teaches": {"nerve": 2},
            },
            {"id": "heights", "field": "sea", "name": "Heights", "stat": "nerve"},
            {"id": "ticket", "field": "sea", "name": "Mate's ticket", "tier": 3, "qualification": "ship/ticket"},
        ],
    },
    "Stats/ship.ulstat": {"stats": [{"id": "nerve", "name": "Nerve"}]},
    "Qualifications/ship.ulqualification": {"qualifications": [{"id": "ticket", "name": "Mate's ticket"}]},
    "People/ship.ulpeople": {"people": [{"id": "cook", "name": "Cook"}]},
    "Jobs/sailor.lua": """return { NAME = "Sailor", REQUIRES = { "knots" }, LEARNS = { "knots", "rigging" },
      RANKS = { { NAME = "Hand", PAY = 10 },
                { NAME = "Bosun", PAY = 25, REQUIRES = { "rigging:10" }, SHIFTS = 5 } } }""",
}


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def items(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


class Table:
    """A folder of mods that starts with the mod `ship` above."""

    def __init__(self, home):
        self.home, self.mods, self.save = home, home / "mods", home / "game.json"
        self.mod("ship", SHIP)

    def mod(self, name, files):
        """Write or overwrite files of a mod. A dict is written as JSON."""
        for path, content in files.items():
            file = self.mods / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(content, indent=1) if isinstance(content, dict) else content
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.mods / name

    def game(self, **options):
        return Game(self.mods, **{"seed": 0, **options})

    def reopen(self, game, **options):
        game.save(self.save, overwrite=True)
        return Game.load(self.save, self.mods, **options)

    def transcript(self, code, game=None):
        """Every line that the code gives, with tabs as spaces."""
        return lines((game or self.game()).run_code(code))

    def cli(self, *args, status=0, mods=True, **options):
        words = [*COMMAND, *map(str, args), *(["--mods", str(self.mods)] if mods else [])]
        options = {"stdin": subprocess.DEVNULL, "timeout": 120, "cwd": self.home, **options}
        done = subprocess.run(words, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return Ran(done.returncode, done.stdout, done.stderr)


def state(game):
    """The save, less the story so far."""
    return json.loads(game.dumps()) | {"transcript": None}


def lines(step):
    return [str(line).replace("\t", " ") for line in step.output]
