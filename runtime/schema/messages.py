"""What is said of a wrong value, in a file or in a call."""

from ..text import Template

MUST_BE = Template("{what} must be {expected}, not {actual}.")
MISSING_KEY = Template("{what} needs the key '{key}'.")
UNKNOWN_KEY = Template("Unknown key '{key}' in {what}.{hint}")
UNKNOWN_ID = Template("No enabled mod defines the {kind} '{id}'.{hint}")
UNKNOWN_PERSON = Template("There is no person '{id}'.{hint}")
UNKNOWN_CONDITION = Template("A condition's TYPE must be one of {known}, not {actual}.{hint}")
UNKNOWN_EFFECT = Template("An effect needs exactly one of the keys {known}.{hint}")
STRAY_CLAUSE_KEY = Template("{name} has no key '{key}', so that is passed over. Its own keys are: {keys}.{hint}")
KIND_OF_ANOTHER_MOD = " If another mod defines it, name that mod in 'requires' or 'after' in mod.json."
MISSING_CONDITION = Template("No enabled mod defines the condition {name}, so it is never met.{hint}")
MISSING_EFFECT = Template("No enabled mod defines an effect with the keys {keys}, so it does nothing.{hint}")
NO_FUNCTIONS = Template("'{key}' cannot be a function: a mod's kind of condition or effect is given plain data.")
NOT_A_LIST = Template("'{edit}' changes a list, and '{key}' is not one. To change it, write '{key}' with no sign.")
EDIT_NEEDS_LIST = Template("'{edit}' must be a list, not {actual}. Even one item goes inside a list.")
DEFINE_IN_SCRIPTS = Template("The {what} '{name}' must be defined by a file in Scripts/, as the mods load.")
ALREADY_DEFINED = Template("The {what} '{name}' is already defined by {place}, so this one is passed over.")
THE_ENGINE = "the engine or its host"
IN_CALL = Template("{call}: {message}")
NOT_UNICODE = Template("{what} must be valid Unicode, and {actual} has a lone surrogate.")
NOT_PLAIN = Template("{kind} is not plain data.")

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
PATH = "the path of a file or folder"
LIMITS = "a Limits, such as Limits(seconds=5)"
NOTHING = "nil"
ONE_OF = Template("one of {choices}")
ABOVE = Template("{kind} above {low}")
AND_AT_MOST = Template("{what} and at most {high}")
AT_LEAST = Template("{kind} of {low} or more")
BETWEEN = Template("{kind} from {low} to {high}")
LIST_OF = Template("a list of {count}")
LIST_OF_AT_LEAST = Template("a list of at least {count}")
LIST_BETWEEN = Template("a list of {low} to {high}")
SHORT_TEXT = Template("text of at most {most:,} characters")
VERSION = 'a version in quotes, such as "1.2.0"'
LUA_NAME = "a name of letters, digits and underscores"
COLOUR = 'a colour such as "#2288CC"'
REQUIREMENT = 'a node\'s id, or an id and a score from 0 to 100 such as "anatomy:60"'

TWO_KINDS = Template("A node is only one of study, stat and qualification; '{id}' has {kinds}.")
BOUNDS_CROSSED = Template("{low} is above {high}.")
OUT_OF_BOUNDS = Template("{what} is outside {low} and {high}.")
NEEDS_ONE_OF = Template("This needs {first}, {second} or both.")
PERSON_EXISTS = Template("There is already a person '{id}'.")
TIMER_TOO_SHORT = "A timer must be of a minute or more."
PART_OF = Template("'{part}' of {what}")
LIST_WITH_GAPS = "a list with gaps or named keys in it"
ENDLESS = "A cycle, or a value nested this deep,"
BROKEN_TEXT = "Text with a lone surrogate"
