"""What the command line says."""

from . import Sentence

ERROR = Sentence("error: {message}")
REFUSED = Sentence("refused: {why}")
STUCK = Sentence(
    "error: {place}: Stopped: a library call, such as a string pattern that backtracks, ran past the time limit "
    "of {seconds:g} seconds. Any save is as it was."
)
INTERRUPTED_IN = Sentence("error: {place}: Stopped: interrupted. Any save is as it was.")
INTERRUPTED = "Interrupted. Any save is as it was."
ONE_THING_TO_RUN = "Give a scene, a file or -e, and only one of them."
GIVEN_NOT_SAVED = "--given sets up a trial, which is not saved. Use --load in place of --save."
NOTHING_TO_RESUME = Sentence("No scene is waiting. Name one to run: {scenes}.")
ANSWERS_LEFT = Sentence("warning: No choice was left for: {answers}.")
WAITING = "Waiting at this choice. Answer it with --choose."
WAITING_SAVED = Sentence("Waiting at this choice. Go on with: tutelage run --choose N --save {path}")
PLACE_NOT_KEPT = "warning: Only a mod's scene can be saved at a choice, so the save is of the game before this code."
LOCKED = Sentence("locked: {why}")
PROMPT = "Your choice: "
NOTHING_TO_SHOW = Sentence("There is no view or node '{what}'. The views are: {views}.{hint}")

HEADINGS = {
    "actions": ("Id", "Action", "Hours", "Now"),
    "jobs": ("Id", "Job", "Ranks and pay", "Suited", "Now"),
    "people": ("Id", "Name", "Job"),
    "stats": ("Id", "Stat", "Value"),
    "mods": ("Id", "Name", "Version", "Place"),
}
OPEN = "open"
DISABLED = "(disabled)"
HELD = Sentence("{rank}, {shifts} shifts")
SCORE = Sentence("{score} / 100 · {band}")
NEXT = Sentence("Next: {name} at {at}")
MEASURED = {
    "study": Sentence("Learned: {study} hours to 75, and as many again to 100."),
    "stat": Sentence("Follows the stat {stat}."),
    "qualification": Sentence("Certified by {qualification}."),
}
REQUIRES = Sentence("{mark} Requires {what}")
OPENS = Sentence("Opens {job}: {rank}")
FADES_ON = Sentence("Loses points on day {day} unless it is practised.")
