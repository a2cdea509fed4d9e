"""What `test`, `explore`, `plan`, `console` and `run --profile` say."""

from . import Sentence

NOT_EQUAL = Sentence("expected {expected}, got {actual}")
NOT_NEAR = Sentence("expected {expected} give or take {within}, got {actual}")
NOT_CONTAINED = Sentence("expected a line that holds {expected}, got {actual}")
NOTED = Sentence("{note}: {message}")
IN_CASE = Sentence('(in the case "{name}")')
CASE_IN_CASE = "Test:case belongs at the top level of a file, not inside another case."
PLAY_IN_PLAY = "Test:play belongs in a test, not in a scene, an action or a handler."
NO_CASES = 'This file has no cases. Add one with Test:case("name", function() ... end).'
CHOICE_IN_TEST = "A test cannot choose. Put the choice in a scene, and answer it with Test:play."
NOTHING_QUEUED = "Test:play was given no scene, and none is queued."
NOT_AN_ANSWER = Sentence("Test:play: answer {place} must be an option's place or id, not {actual}.")
ANSWER_REFUSED = Sentence("Test:play: answer {place}, {answer}, was refused. {why}")
ANSWERS_SHORT = Sentence("Test:play: the answers ran out, and {scene} waits at a choice: {options}.")
ANSWERS_OVER = Sentence("Test:play: the scene ended with answers left over: {answers}.")
TESTED = Sentence("{passed} passed, {failed} failed.")
NO_TESTS = "No tests were found. They go in a mod's Tests folder, as .lua files."
LOADING_CASE = "the mods load"
REPORT_IS_SAVE = "--junit names the save that --load reads."
