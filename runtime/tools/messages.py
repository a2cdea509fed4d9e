"""What `test`, `explore`, `plan`, `console` and `run --profile` say."""

from ..text import Template

NOT_EQUAL = Template("expected {expected}, got {actual}")
NOT_NEAR = Template("expected {expected} give or take {within}, got {actual}")
NOT_CONTAINED = Template("expected a line that holds {expected}, got {actual}")
NOTED = Template("{note}: {message}")
IN_CASE = Template('(in the case "{name}")')
CASE_IN_CASE = "Test:case belongs at the top level of a file, not inside another case."
PLAY_IN_PLAY = "Test:play belongs in a test, not in a scene, an action or a handler."
NO_CASES = 'This file has no cases. Add one with Test:case("name", function() ... end).'
CHOICE_IN_TEST = "A test cannot choose. Put the choice in a scene, and answer it with Test:play."
NOTHING_QUEUED = "Test:play was given no scene, and none is queued."
NOT_AN_ANSWER = Template("Test:play: answer {place} must be an option's place or id, not {actual}.")
ANSWER_REFUSED = Template("Test:play: answer {place}, {answer}, was refused. {why}")
ANSWERS_SHORT = Template("Test:play: the answers ran out, and {scene} waits at a choice: {options}.")
ANSWERS_OVER = Template("Test:play: the scene ended with answers left over: {answers}.")
TESTED = Template("{passed} passed, {failed} failed.")
NO_TESTS = "No tests were found. They go in a mod's Tests folder, as .lua files."
LOADING_CASE = "the mods load"
REPORT_IS_SAVE = Template("{option} names the save that --load reads.")

BAD_GIVEN = Template("--given {word}: write KIND:ID=VALUE, such as knowledge:anatomy=70. The kinds are {kinds}.{hint}")
BAD_GIVEN_VALUE = Template("--given {word}: {cause}.")
UNREACHED = "No choice, and no side of any test, leads to this line. Mend the condition above it, or remove it."
NOT_ALL_RAN = Template(
    "{left} of its {total} statements were not reached, at lines {lines}. They may be dead, or only hard to get to. "
    "Allow more --seconds, or see them all with --coverage."
)
UNCONFIRMED = Template(
    "This failed in a state that was set outright, and that play was not seen to reach, so it may be no mistake. "
    "If a player can get here, mend it: {failure}"
)
BAD_STEP = Template("'{word}' is no step. Write one such as do:sleep, wait:24, run:intro, choose:2 or draw:1=6.{hint}")
BAD_STEP_VALUE = Template("The step '{word}' has the wrong arguments.")
STEP_REFUSED = Template("The step '{word}' was refused.")
STILL_RUNNING = Template(
    "The scene was not exhausted: it was still running here when the {seconds:g} seconds were up, and may never end. "
    "Allow more with --seconds."
)
NOT_TRACED = "The scene computes for too long to have its lines traced, so it is not known whether all are reached."
EXPLORING = "Exploring"
EXPLORED = Template("{ran} of {total} lines ran, in {runs} runs and {choices} choices.")
LEFT_IN_FILE = Template("{file}: {left} of {total} lines did not run")

GOAL = "The goal"
NO_GOAL = "Give a goal such as anatomy:60, or --job with a --rank."
STUDY = Template("Study to {what}.")
NOTHING_TO_PLAN = "Nothing is needed: that is already reached."
PLAN_HEADINGS = ("", "Node", "Hours", "Step")
PLAN_TOTAL = Template("{hours} hours of study in all.")

PROFILE_HEADINGS = ("Mod, scene or handler", "Event", "Calls", "Time (ms)", "Instructions")

CONSOLE_PROMPT = "lua> "
CONSOLE_MORE = "...> "
CONSOLE_HELP = (
    'Type Lua; Tab completes. Game:Start("scene") plays a scene, and a number or an id answers its choice.\n'
    "Globals last, and locals end with their entry. :undo takes back a step. :quit or Ctrl-D leaves."
)
NOTHING_TO_UNDO = "There is nothing to undo."
