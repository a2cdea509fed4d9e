"""What a player reads about actions."""

from ...text import Template

ONLY_BETWEEN = Template("Only from {start} to {end}.")
NO_SUCH_ACTION = Template("No enabled mod defines the action '{id}'.{hint}")
TAKES_HOURS = Template("{name} takes {hours} h.")
TAKES_BETWEEN = Template("{name} takes from {least} to {most} hours.")
ONLY_ONCE = Template("{name} can be done only once.")
COOLING_DOWN = Template("{name} can be done again in {hours} h.")
