"""What only Windows can show. Usage: windows_only.py FOLDER"""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

from tutelage import Game
from tutelage.saving.slots import SaveSlots
from tutelage.text.shell import command_line

os.chdir(sys.argv[1])
game, save = Game(seed=0), Path("held.json")
game.save(save)
game.wait(1)
with save.open("rb") as held:  # Windows will not replace a file that is open
    threading.Timer(0.3, held.close).start()
    game.save(save)
assert save.read_bytes() == game.dumps()

slots = SaveSlots(save)
assert slots.path(slots.add("con", game.dumps())).read_bytes() == game.dumps()

words = ["plain", "two words", "1,2", "it's", "a&b|c", 'say "hi"', "C:\\My mods\\", "$x", ""]
Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
pasted = command_line([sys.executable, "echo.py", *words], "cmd")
echoed = subprocess.run(pasted, shell=True, input="", capture_output=True, text=True, check=True).stdout
assert json.loads(echoed) == words, (pasted, echoed)
print("A held save, a copy named con and a pasted command work.")
