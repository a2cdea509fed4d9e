"""What is said while scenes and handlers run."""

from ..text import Template

# Functions that a modder may expect, and why there is none.
LEFT_OUT = {
    "setknown": " 'known' is derived: a thing is known when it is seen or familiar. Use setSeen or setFamiliar."
}
NO_SUCH_SCENE = Template("There is no scene '{name}'.{hint}")
AMBIGUOUS_SCENE = Template("'{name}' could be {scenes}. Name the scene in full.")
NOT_NOW = Template("Not possible now.")
SCENE_WAITS = Template(
    "A scene is waiting at a choice. Until it is answered the game can be read, saved or undone, not changed."
)
VARIABLE_NEEDS_MOD = Template("--given: write variable:{key}@MOD=VALUE, where MOD is one of {mods}.")
NO_CHOICE = Template("No scene is waiting at a choice.")
NO_SUCH_OPTION = Template("There is no option '{answer}'. The options are: {options}.")
BUSY = Template("The game is in the middle of a step, so another cannot start.")
TEST_CHANGES = Template("A TEST may not change the game or draw a random number.")
ONLY_SCENES_WAIT = Template(
    "Only a scene may move the clock: a handler, RUN, TEST or rule may not. Use Game:Start for a scene."
)
STILL_LOADING = Template(
    "{call} cannot be used while mods load, as there is no game yet. Call it from a handler, such as newGame."
)
HANDLER_FAILED = Template("(in a handler of {topic}, whose changes were undone)")
HANDLER_BENCHED = Template("This handler of {topic} is left out for the rest of this step, for passing a limit.")
HANDLER_NEVER_RAN = Template(
    "This handler of {topic} ended without ever running. To last, register it at the top of a file in Scripts/."
)
UNDECLARED_STAT = Template("No enabled mod declares the stat '{id}', so it runs from 0 to 100.{hint}")
HOST_FAILED = Template("{call} failed: {cause}")
NOT_REPEATED = Template("The host's call of {call}, which the save records, cannot be made again.")
NO_SUCH_LIBRARY = Template("require: no enabled mod has '{name}' in its Lib/ folder.{hint}")
CALLED_FROM = Template("\n  called from {place}")
HOST_LACKS = Template("The host's api has no {name}, so calls of it do nothing.{hint}")
HOST_HAS = Template(" It has '{name}'.")
BAD_HOST_TABLE = Template("'{name}' cannot be the name of a host's table: it is taken, or is not a Lua name.")

TOO_MUCH_MEMORY = Template("Stopped: Lua's memory passed the limit of {mib:g} MiB.")
TOO_LONG = Template("Stopped: it ran past the time limit of {seconds:g} seconds.")
TOO_MUCH_OUTPUT = Template(
    "Stopped: the output passed the limit of {lines:,} lines or {mib:g} MiB between two choices."
)
TOO_MUCH_TIME = Template("Stopped: one command may pass at most {years:g} years of game time.")
TOO_MANY_PEOPLE = Template("Stopped: a game holds at most {people:,} people.")
TOO_MANY_STATS = Template("Stopped: more than {stats:,} stats that no mod declares are in use.")
TOO_MANY_TIMERS = Template("Stopped: the timer for '{event}' would pass the limit of {timers:,} pending timers.")
TOO_MANY_HANDLERS = Template("Stopped: {topic} would have more than {handlers:,} handlers.")
TOO_MANY_SCENES = Template("Stopped: more than {scenes:,} scenes follow each other without a choice, at {scene}.")
TOO_MANY_EVENTS = Template("The chain of events was cut at '{event}': it passed the limit of {events:,} events.")
EVENTS_TOO_DEEP = Template("The chain of events was cut at '{event}': it is more than {depth} deep.")
EVENTS_TOO_LARGE = Template("Stopped: the data of waiting events passed {mib:g} MiB, at '{event}'.")
VARIABLES_TOO_LARGE = Template("Stopped: the saved variables and timers of {mod} would pass the limit of {mib:g} MiB.")
CALLS_TOO_DEEP = Template("Stopped: rules, RUN and TEST functions call each other more than {depth} deep.")

# The Lua side fills these with string.format.
IN_LUA = {
    "instructions": "Stopped: it ran past the limit of %d instructions. Is there a loop that never ends?",
    "overflow": "Stopped: stack overflow. Is there a function that calls itself without end?",
    "interrupted": "Stopped: interrupted.",
    "colon": "%s needs a colon: write %s(...), not %s(...).",
    "argument": "%s: '%s' must be %s, not %s.",
    "bad_argument": "bad argument #%d to '%s' (%s)",
    "too_many_items": "Stopped: a list of %.0f items is longer than the memory limit could hold.",
    "read_only": "%s is read-only, so '%s' cannot be set. Keep your own values with Game:Set.",
    "frozen": "A mod's globals are read-only once its Scripts/ have run, so '%s' cannot be set. "
    "Keep what changes in a table or a local, which are saved, or with Game:Set.",
    "person": "A person",
    "only_scenes_choose": "Only a scene may choose: a handler, RUN, TEST or rule may not. Use Game:Start for a scene.",
    "a_value": "value",
    "not_plain": "%s: %s is %s, which is not plain data.",
    "cycle": "a cycle (a table inside itself)",
    "not_finite": "not a finite number",
    "bad_key": "a table with a %s for a key",
    "too_deep": "%s: %s is nested deeper than the limit of %d levels.",
    "too_large": "Stopped: %s: %s is larger than the limit of %g MiB.",
    "require_cycle": "require: '%s' requires itself, directly or through another file.",
    "odd_error": "error() was called with a %s instead of a message.",
}
HANDLERS_TOO_LONG = Template(
    "Stopped: the handlers in this wait ran past the time limit of {seconds:g} seconds in all."
)
HANDLER_UNCERTAIN = Template(
    "A handler of {topic} had been turned off, and after this edit it cannot be told which. "
    "Something that was meant to happen once may happen again."
)
HANDLER_NOT_KEPT = Template(
    "This handler of {topic} was registered by another handler, so it is lost if the game is undone or loaded. "
    "To last, register it at the top of a file in Scripts/."
)
GAME_ENDED = Template("The game has ended. It can be read, saved or undone.")
METATABLE_LOST = Template(
    "Game:Set cannot keep the metatable of {what}. Set it again after Game:Get, "
    "or hold the object in a table of your Scripts/ or Lib/, which is saved with its metatable."
)
NOT_SAVED = Template("{where} holds a coroutine, or a function that is in no mod's file, which a save cannot keep.")
STORED_FUNCTION = Template(
    "{where} holds a function that was made in play. It is saved, but an update that rewrites it can lose it."
)
FUNCTION_GONE = Template(
    "The save has a function that was made in play, and {where} no longer has its code. It does nothing meanwhile."
)
MEMORY_LOST = Template("The save has a value for {where}, which the mod no longer has. It stays in the save, unused.")
LIST_CHANGED = Template("An update has changed the list {where}, which play had changed too. Your changes were kept.")
NOT_REBUILT = Template("The scene cannot go on from here, as it no longer does what it did before. Leave it, or undo.")
BAD_MEMORY = "its section 'lua' is broken"
ANSWER_TOO_LONG = Template("An answer can have at most {most} characters.")
UPDATE_FAILED = Template("(in a handler of modUpdated; those of {mod} were undone, and run again at the next load)")
NO_SUCH_EVENT = Template("Neither the engine nor any mod raises the event '{event}'.{hint}")
TOO_MANY_ARGUMENTS = Template("{call} takes at most {most} arguments. The rest are passed over.")
