"""What a play session says, in the terminal and in the page. The page's own labels are in page_texts.py."""

from ..text import Plural, Template

SERVING = Template("The game is saved to {path} after every step. Ctrl-C stops the server.")
NO_PORT = Template("Port {port} cannot be used: {cause}. Leave out --port, and a free one is taken.")
FOREIGN = Template("This game answers only its own page.")
BAD_REQUEST = Template("The request was not understood: {cause}")
STALE = Template("The game had already moved on, so nothing was done. This is where it stands now.")
NOT_OFFERED = Template("This game does not offer that.")
SCENE_WAITS = Template("Finish the scene first.")
ENDED = Template("The story has ended.")
HOURS_BETWEEN = Template("Choose between {least} and {most} hours.")
WAIT_BETWEEN = Template("You can wait from one minute to {most} hours.")
NO_KEY = Template("You have no key that fits.")
NOTHING_TO_UNDO = Template("There is nothing left to undo.")
UNDONE = Template("Undone: {step}")
LAST_STEP = Template("The last step")

RELOADED = Template("Mods reloaded")
NOT_RELOADED = Template("The edit was not loaded. The last good mods are still running.")
NOT_WATCHED = Template("Edits to mods will not be noticed: {cause}")
NOT_SAVED = Template("Your latest progress is not on disk. Saving is tried again at the next step.")
NOT_REMEMBERED = Template("Your choice holds until the game is closed, as {path} cannot be written: {cause}.")
BAD_PREFERENCES = Template("{path} cannot be read, so the usual language and mods are used: {cause}")
MOD_LEFT_OUT = Template("The mod “{name}” cannot be loaded, so the game goes on without it.")
MOD_GONE = Template("The game goes on without the mod {id}. What it had saved is kept, in case it returns.")
MOD_ON = Template("Turned on: {name}")
MOD_OFF = Template("Turned off: {name}")
ASSET_UNUSABLE = Template("'{name}' cannot be read, so the page goes without it: {cause}")
ASSET_DAMAGED = Template("The browser cannot show or play '{name}'. It is damaged, or not what its suffix says.")

KEPT = Template("Saved as “{name}”.")
DELETED = Template("Deleted “{name}”.")
OLD_GAME_KEPT = Template("The game before is kept as “{name}”.")
DAY_NAME = Template("Saved on day {day}")
BEFORE_NEW_GAME = Template("Before a new game")
BEFORE_LOADING = Template("Before loading")

AIMED = Template("{action}: {target}")
WAITED = Template("Waited")
LEFT_SCENE = Template("Left the scene")
PLAYED_SCENE = Template("Scene: {scene}")
CHANGED_SETTING = Template("Changed: {setting}")
BAD_SETTING = Template("{setting} cannot be “{value}”, so it is as it was.")
WORKED = Template("Worked a shift")
HIRED = Template("Took the job: {job}")
APPLIED = Template("Applied: {name}")
PROMOTED = Template("Promoted: {rank}")
QUIT = Template("Left the job: {job}")
USED = {
    "examine": Template("Examined: {thing}"),
    "search": Template("Searched: {thing}"),
    "open": Template("Opened: {thing}"),
    "close": Template("Closed: {thing}"),
    "lock": Template("Locked: {thing}"),
    "unlock": Template("Unlocked: {thing}"),
    "take": Template("Took: {thing}"),
    "drop": Template("Dropped: {thing}"),
}
NOTHING_SPECIAL = Template("You see nothing special.")
NOTHING_FOUND = Template("You find nothing new.")
FOUND = Template("You find: {thing}.")
TOO_DARK = Template("It is too dark to see.")
AT_GUILD = {
    "join": Template("Joined: {guild}"),
    "advance": Template("Advanced: {guild}"),
    "lesson": Template("Took a lesson: {guild}"),
}
POTENTIAL_OF = Template("{name}, potential")
NUTRITION_OF = Template("{name}, nutrition")

DEMAND = Template("{name} {score}")
FOLLOWS_STAT = Template("It follows the stat {stat}.")
IS_AWARDED = Template("A qualification is awarded, not studied.")
LEARNED_IN = Plural(
    "Learned by study and practice: {n} hour to 75, and as much again to 100.",
    "Learned by study and practice: {n} hours to 75, and as many again to 100.",
)
FADES_ON = Plural(
    "Without practice it fades on day {day}, in {n} day.", "Without practice it fades on day {day}, in {n} days."
)
FADES_AFTER = Plural(
    "Once learned, it fades after {n} day without practice.", "Once learned, it fades after {n} days without practice."
)
NEVER_FADES = Template("It never fades.")
FADES_NO_FURTHER = Template("It will fade no further.")
AFTER_SHIFTS = Plural("After {n} shift at the rank below", "After {n} shifts at the rank below")
LOSES_JOB = Template("This ends your job as {rank}. If you come back, you start again at the first rank.")
LOSES_JOB_AND_SHIFTS = Plural(
    "This ends your job as {rank}, with the {n} shift worked at that rank. If you come back, you start again.",
    "This ends your job as {rank}, with the {n} shifts worked at that rank. If you come back, you start again.",
)
