"""Plays a packed game as a player with nothing installed would. Usage: packed_game.py PROGRAM"""

import json
import subprocess
import sys
from pathlib import Path

from main_commands import open_page, request

program = Path(sys.argv[1])
home = program.parents[1]
bare = {"env": {"HOME": str(home), "PATH": ""}, "cwd": "/"}
save = home / ".local/share" / program.name / "game.json"
save.parent.mkdir(parents=True)

requests = request("choose", 1) + request("transcript")
served = subprocess.run([program, "serve", "--save", save], input=requests, capture_output=True, text=True, **bare)
*_, chosen, transcript = (message for message in map(json.loads, served.stdout.splitlines()) if "id" in message)
assert chosen["result"]["ok"], served
[answer] = [line["text"] for line in transcript["result"] if line["type"] == "answer"]
assert answer in open_page([str(program)], **bare).decode(), "the page does not go on with the player's save"
print("The packed game plays with an empty PATH.")
