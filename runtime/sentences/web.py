"""What `tutelage play` says, in the terminal and in the page."""

from . import Sentence

SERVING = Sentence("The game is saved to {path} after every step. Ctrl-C stops the server.")
NO_PORT = Sentence("Port {port} cannot be used: {cause}. Leave out --port, and a free one is taken.")
FOREIGN = "This game answers only its own page."
BAD_REQUEST = Sentence("The request was not understood: {cause}")
STALE = "The game had already moved on, so nothing was done. This is where it stands now."
NOTHING_TO_UNDO = "There is nothing left to undo."
UNDONE = "Undone"
RELOADED = "Mods reloaded"
NOT_RELOADED = "The edit was not loaded. The last good mods are still running."
NOT_WATCHED = Sentence("Edits to mods will not be noticed: {cause}")
NOT_SAVED = "Your latest progress is not on disk. Saving is tried again at the next step."
KEPT = Sentence("Saved as “{name}”.")
OLD_GAME_KEPT = Sentence("The game before is kept as “{name}”.")
NO_SUCH_SAVE = Sentence("There is no saved game named “{name}”.")
BEFORE_NEW_GAME = "Before a new game"
BEFORE_LOADING = "Before loading"
UNNAMED = "Saved game"
WORKED = "Worked a shift"
HIRED = Sentence("Took the job: {job}")
PROMOTED = Sentence("Promoted: {rank}")
QUIT = "Left the job"
USED = {
    "examine": Sentence("Examine: {thing}"),
    "search": Sentence("Search: {thing}"),
    "open": Sentence("Open: {thing}"),
    "close": Sentence("Close: {thing}"),
    "lock": Sentence("Lock: {thing}"),
    "unlock": Sentence("Unlock: {thing}"),
    "take": Sentence("Take: {thing}"),
    "drop": Sentence("Drop: {thing}"),
}
AT_GUILD = {
    "join": Sentence("Joined: {guild}"),
    "advance": Sentence("Advanced: {guild}"),
    "lesson": Sentence("Took a lesson: {guild}"),
}
