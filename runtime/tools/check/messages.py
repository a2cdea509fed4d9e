"""What `check` and `new` say, and the fix that goes with each code."""

from ...text import Template

UNKNOWN_FUNCTION = Template("{table} has no function '{name}'.{hint}")
UNKNOWN_TABLE = Template("There is no table '{table}'.{hint}")
ONLY_IN_TESTS = Template("The table '{table}' is only there for files in Tests/.")
UNRAISED = Template("Nothing raises the event '{event}', so this handler never runs.{hint}")
HANDLER_IN_SCENE = "A handler that a scene registers ends with that scene. To last, register it in Scripts/."
UNSET_GLOBAL = Template("Nothing sets the global '{name}', so it is nil here.{hint}")
GLOBAL_OF_A_SCENE = Template(
    "The global '{name}' is nil here: it is only set in another scene or test, and ends with it."
)
FOREIGN_GLOBAL = Template("The global '{name}' is nil here: it belongs to another Lua, or is kept from mods.")
ACTOR_OUTSIDE_SCENES = Template("The global 'Actor' is nil here: only a scene has one.")
SAME_OPTION_ID = Template("Two options of this menu have the ID '{id}', so an answer by ID reaches only the first.")
PLACE_IS_NO_TEXT = Template(
    "The first result of Game:Choose is the option's place, a number, so it is never {value}. "
    "The ID is the second: local _, id = Game:Choose{{...}}."
)
ID_IS_NO_NUMBER = Template(
    "The second result of Game:Choose is the option's ID, a text, so it is never {value}. The place is the first."
)
NO_SUCH_OPTION = Template("The answer is never {value}: no option of its menu has that ID.{hint}")
MISPLACED = Template("This definition is passed over in {part}/: one with these keys is read only in {folders}.")
UNREACHABLE_NODE = Template("Nobody can ever reach the node '{id}': {why}")
UNREACHABLE_RANK = Template("Nobody can ever reach rank {number} ({rank}) of the job '{job}'{above}: {why}")
NOR_ABOVE = ", nor any above it"
NEEDS_MISSING = Template("it requires '{id}', which no enabled mod defines. Define that node, or drop the requirement.")
NEEDS_LOCKED = Template("it requires '{id}' at {score}, which stays locked. Open that node, or drop the requirement.")
NEEDS_BEYOND = Template("it requires '{id}' at {score}, but {why}")
STAT_STOPS = Template("the stat '{stat}' stops at {most:g}. Raise its max, or ask for less.")
NEVER_GRANTED = Template(
    "nothing that can be done grants the qualification '{qualification}'. "
    "Grant it with Qualifications:grant or a QUALIFICATION effect."
)
NO_DAYS = "it asks for SHIFTS, and the job has no DAYS. Give it a working day."
SUMMARY = Template("Errors: {errors}. Warnings: {warnings}.")
ALL_SOUND = "Nothing wrong was found."

NOT_EMPTY = Template("{path} is already there, and `new` overwrites nothing. Name a new or empty folder.")
NO_MOD_THERE = Template("{path} is not a folder. Name the folder of the mod that you want to edit.")
BAD_NAME = Template("'{name}' cannot be a mod's id: {why}. Give the folder another name.")
NAME_TAKEN = "it is reserved, or another mod has it"
NAME_UNUSABLE = "it has no letter or digit"
MADE = Template(
    "Made the mod '{id}' in {path}. Try:\n"
    "  tutelage run {id}_audition --mods {quoted}\n"
    "  tutelage check --mods {quoted}\n"
    "  tutelage test --mods {quoted}"
)
WROTE = Template("Wrote {path}")
KEPT = Template("Kept {path}, which is already there")

# For the codes whose own sentences may name no fix. A near miss, "Did you mean", takes their place.
FIXES = {
    "catalogue": "Correct it here: `msgfmt --check` says more.",
    "bad-patch": "Correct the patch, or name the mod that it is for under 'after' in mod.json.",
    "clash": "If that is meant, name the other mod under 'after' in mod.json.",
    "mod-warning": "Correct what is given to that library.",
    "cycle": "Remove one of these requirements.",
    "dependency": "Change the mods that are given with --mods and --disable, or this entry of mod.json.",
    "duplicate-id": "Rename one, or remove it.",
    "duplicate-key": "Merge the two, or remove one.",
    "duplicate-mod": "Remove one, or change the id in its mod.json.",
    "event-chain": "Make the handler stop raising the event that calls it.",
    "extra-argument": "Remove it, or join the texts with `..`.",
    "handler-benched": "Make it do less at each event.",
    "job-replaced": "Hire them again if they should have the older job.",
    "limit": "End the loop sooner, or do less at once.",
    "missing-key": "Add the key.",
    "no-language": "Correct the code, or give a mod that has that language.",
    "no-occasion": "Correct the name, or add the code that brings the occasion about.",
    "no-mod": "Correct what is given to --mods or --disable.",
    "not-traced": "Split the long computation from the scene's branches.",
    "passed-over": "Rename it, or move it out of the folder.",
    "not-saved": "Make the function or class once, at the top of a file, and store only data.",
    "stored-function": "Make it a method of a metatable, or leave its first line as it is in updates.",
    "memory-changed": "To keep such saves whole, keep the variable's name, and give a list's items ids.",
    "handler-changed": "Give each handler that is ever turned off a label of its own.",
    "rank-gone": "Give the rank its old NAME as its ID.",
    "scene-changed": "To keep such saves whole, keep the scene's name and each option's ID.",
    "scene-gone": "If it was renamed, say so under 'renamed' in mod.json.",
    "script-error": "Correct this line, or the value that reaches it.",
    "syntax": "Correct it here, or just before.",
    "test-failed": "Correct the mod, or the test.",
    "too-large": "Split it, or make it smaller.",
    "unknown-function": "Use one that the API reference lists.",
    "unknown-id": "Correct the id, define it, or name the mod that does under 'requires' or 'after' in mod.json.",
    "unknown-key": "It has no effect: remove it, or use a key that the API reference lists.",
    "unraised-event": "Correct the name, or raise it with Events:emit, Events:after or Events:every.",
    "unreadable": "Replace it with a copy that can be read.",
    "unset-global": "Correct the name, or set it first. A host's table is declared under 'host' in mod.json.",
    "world-changed": "Move it from a handler of modUpdated if it belongs elsewhere.",
    "wrong-gaps": "Correct the translation, and keep the names in braces as they are.",
    "wrong-value": "Correct the value.",
}
