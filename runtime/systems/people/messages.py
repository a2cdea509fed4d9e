"""What a player reads about people."""

from ...text import Template

PLAYER = Template("You")
STAND_IN = Template("Someone")
A_PORTRAIT = Template("a file's name, or a table of them by mood")
EMPTY_NAME = Template("A name cannot be empty.")
NAME_TOO_LONG = Template("A name can have at most {most} characters.")
STAT_AT_LEAST = Template("Needs {name} {value}.")
STAT_AT_MOST = Template("Needs {name} of {value} or less.")
