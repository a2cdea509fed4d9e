"""What the command line says."""

from ..text import Plural, Template, templates

ERROR = Template("error: {message}")
REFUSED = Template("refused: {why}")
INTERRUPTED = Template("Interrupted. Any save is as it was.")
ONE_THING_TO_RUN = "Give a scene, a file or -e, and only one of them."
GIVEN_NOT_SAVED = "--given sets up a trial, which is not saved. Use --load in place of --save."
NOTHING_TO_RESUME = Template("No scene is waiting. Name one to run: {scenes}.")
ANSWERS_LEFT = Template("warning: No choice was left for: {answers}.")
WAITING = Template("Waiting at this choice. Answer it with --choose.")
WAITING_SAVED = Template("Waiting at this choice. Go on with: tutelage run --choose N {options}")
GAME_OR_EDITOR = Template("--editor adds to a mod that is there, and --game makes a new one. Give only one.")
MADE_GAME = Template(
    "Made the game '{id}' in {path}. Try:\n"
    "  tutelage play --mods {quoted}\n"
    "  tutelage check --mods {quoted}\n"
    "  tutelage test --mods {quoted}"
)
ASKING_SAVED = Template("Waiting for this answer. Go on with: tutelage run --choose TEXT {options}")
OPENING_FIRST = Template("This scene comes before the command, which has not run. `run --leave` passes over it.")
TYPE_ANSWER = Template("Your answer: ")
PLACE_NOT_KEPT = "warning: Only a mod's scene can be saved at a choice, so the save is of the game before this code."
LOCKED = Template("locked: {why}")
PROMPT = Template("Your choice: ")
NOTHING_TO_SHOW = Template("There is no view or node '{what}'. The views are: {views}.{hint}")

HEADINGS = {
    "actions": templates("Id", "Action", "Hours", "Now"),
    "jobs": templates("Id", "Job", "Ranks and pay", "Suited", "Now"),
    "people": templates("Id", "Name", "Job"),
    "stats": templates("Id", "Stat", "Value"),
    "storylets": templates("Id", "On", "Times", "Now"),
    "mods": templates("Id", "Name", "Version", "Place"),
}
OPEN = Template("open")
DISABLED = Template("{name} (disabled)")
HELD = Plural("{rank}, {n} shift", "{rank}, {n} shifts")
SCORE = Template("{score} / 100 · {band}")
NEXT = Template("Next: {name} at {at}")
MEASURED = {
    "study": Template("Learned: {study} hours to 75, and as many again to 100."),
    "stat": Template("Follows the stat {stat}."),
    "qualification": Template("Certified by {qualification}."),
}
REQUIRES = Template("{mark} Requires {what}")
OPENS = Template("Opens {job}: {rank}")
FADES_ON = Template("Loses points on day {day} unless it is practised.")
