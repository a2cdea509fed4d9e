"""What a player reads about people."""

from ...text import Template

PLAYER = Template("You")
STAND_IN = Template("Someone")
STAT_AT_LEAST = Template("Needs {name} {value}.")
STAT_AT_MOST = Template("Needs {name} of {value} or less.")
