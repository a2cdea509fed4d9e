"""What `tutelage play` says, in the terminal and in the page."""

from ..text import Template

SERVING = Template("The game is saved to {path} after every step. Ctrl-C stops the server.")
NO_PORT = Template("Port {port} cannot be used: {cause}. Leave out --port, and a free one is taken.")
FOREIGN = Template("This game answers only its own page.")
BAD_REQUEST = Template("The request was not understood: {cause}")
STALE = Template("The game had already moved on, so nothing was done. This is where it stands now.")
NOTHING_TO_UNDO = Template("There is nothing left to undo.")
UNDONE = Template("Undone")
RELOADED = Template("Mods reloaded")
NOT_RELOADED = Template("The edit was not loaded. The last good mods are still running.")
NOT_WATCHED = Template("Edits to mods will not be noticed: {cause}")
NOT_SAVED = Template("Your latest progress is not on disk. Saving is tried again at the next step.")
KEPT = Template("Saved as “{name}”.")
OLD_GAME_KEPT = Template("The game before is kept as “{name}”.")
BEFORE_NEW_GAME = Template("Before a new game")
BEFORE_LOADING = Template("Before loading")
WORKED = Template("Worked a shift")
HIRED = Template("Took the job: {job}")
PROMOTED = Template("Promoted: {rank}")
QUIT = Template("Left the job")
USED = {
    "examine": Template("Examine: {thing}"),
    "search": Template("Search: {thing}"),
    "open": Template("Open: {thing}"),
    "close": Template("Close: {thing}"),
    "lock": Template("Lock: {thing}"),
    "unlock": Template("Unlock: {thing}"),
    "take": Template("Take: {thing}"),
    "drop": Template("Drop: {thing}"),
}
AT_GUILD = {
    "join": Template("Joined: {guild}"),
    "advance": Template("Advanced: {guild}"),
    "lesson": Template("Took a lesson: {guild}"),
}
