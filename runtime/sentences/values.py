"""What is said of a wrong value, in a file or in a call."""

from . import Sentence

MUST_BE = Sentence("{what} must be {expected}, not {actual}.")
MISSING_KEY = Sentence("{what} needs the key '{key}'.")
UNKNOWN_KEY = Sentence("Unknown key '{key}' in {what}.{hint}")
UNKNOWN_ID = Sentence("No enabled mod defines the {kind} '{id}'.{hint}")
UNKNOWN_PERSON = Sentence("There is no person '{id}'.{hint}")
UNKNOWN_CONDITION = Sentence("A condition's TYPE must be one of {known}, not {actual}.{hint}")
UNKNOWN_EFFECT = Sentence("An effect needs exactly one of the keys {known}.{hint}")
IN_CALL = Sentence("{call}: {message}")
NOT_PLAIN = Sentence("{kind} is not plain data.")

TEXT = "text"
ID = "an id (text of 1 to 200 characters)"
NUMBER = "a number"
WHOLE_NUMBER = "a whole number"
BOOLEAN = "true or false"
PERSON = "a person (an Actor, a People reference or an id)"
FUNCTION = "a function"
LIST = "a list"
TABLE = "a table of named keys"
TEXT_OR_TABLE = "text, or a table of named keys"
NOTHING = "nil"
ONE_OF = Sentence("one of {choices}")
ABOVE = Sentence("{kind} above {low}")
AT_MOST = Sentence(" and at most {high}")
AT_LEAST = Sentence("{kind} of {low} or more")
BETWEEN = Sentence("{kind} from {low} to {high}")
LIST_OF = Sentence("a list of {count}")
LIST_OF_AT_LEAST = Sentence("a list of at least {count}")
LIST_BETWEEN = Sentence("a list of {low} to {high}")
SHORT_TEXT = Sentence("text of at most {most:,} characters")
REQUIREMENT = 'a node\'s id, or an id and a score from 0 to 100 such as "anatomy:60"'

TWO_KINDS = Sentence("A node is only one of study, stat and qualification; '{id}' has {kinds}.")
BOUNDS_CROSSED = Sentence("{low} is above {high}.")
OUT_OF_BOUNDS = Sentence("{what} is outside {low} and {high}.")
NEEDS_ONE_OF = Sentence("This needs {first}, {second} or both.")
PERSON_EXISTS = Sentence("There is already a person '{id}'.")
TIMER_TOO_SHORT = "A timer must be of a minute or more."
PART_OF = Sentence("'{part}' of {what}")
LIST_WITH_GAPS = "a list with gaps or named keys in it"
ENDLESS = "A cycle, or a value nested this deep,"
