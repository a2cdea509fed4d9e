"""What `pack` says."""

from ..text import Template

NO_PYINSTALLER = Template('Packing needs PyInstaller. In the folder of tutelage, run: pip install ".[pack]"')
NO_SETTINGS = Template("--set and --load are not packed. To change a setting for players, change its default.")
HAS_ERRORS = Template("Nothing was packed, as the mods have errors.")
NOT_ONE_MOD = Template(
    "{path} holds {count} enabled mods. Name the one that is the game, and give the rest with --mods."
)
BAD_ID = Template("The id '{id}' cannot be the name of a program on every system. Change it in mod.json.")
LINK_OUT = Template("{path} is a link that leads out of its mod, so nothing was packed. Put the file itself there.")
NOT_OURS = Template("{path} was not made by `tutelage pack`, so it was left as it is. Move it, or use another --out.")
CHANGED = Template(
    "{path} was added or changed after the last build, so that build was left as it is. Move it, or use another --out."
)
BUILD_FAILED = Template("PyInstaller failed. It ended with:\n{log}")
DOES_NOT_START = Template("The program was built, but does not start, so it was not kept. Status {status}:\n{log}")
NO_LICENCE = Template("warning: No licence was found for {names}. Add it to the folder `licences` before you ship.")
STAGE = Template("[{number}/{count}] {stage}")
CHECKING = Template("Checking the mods")
BUILDING = Template("Building the program, which can take a minute")
GATHERING = Template("Adding the mods and the licences")
TRYING = Template("Starting the program once")
ZIPPING = Template("Zipping")
PACKED = Template("Packed {program}\nGive players {zip} ({megabytes:.0f} MB).")
