"""What is said of settings."""

from ...text import Template

SETTING = Template("The setting '{id}'")
DEFAULT_OF = Template("The default of the setting '{id}'")
AT_MOST = Template("a number of {high} or less")
AMBIGUOUS = Template("Several mods have a setting '{id}'. Name one of {settings}.")
TWICE = Template("The setting '{id}' is defined twice.")
SLASH_IN_ID = Template("A setting's id cannot have a slash in it, as '{id}' has.")
BAD_OPTIONS = Template("The options of the setting '{id}' must be texts or numbers.")
BAD_DEFAULT = Template(
    "The default of the setting '{id}' must be a number, true, false or one of 'options', not {actual}."
)
LEFT_OUT = Template("{cause} This entry is passed over.")
PLAYED_AS = Template("{cause} {value} is used.")
SAVED_VALUE = Template("{cause} The save keeps that value, and the game plays with {value}.")
