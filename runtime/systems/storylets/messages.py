"""Why a storylet is closed, and what is wrong with one."""

from ...text import Template

HAS_COME = Template("It comes only once, and has come.")
COOLING_DOWN = Template("It can come again in {hours} h.")
NOBODY_FITS = Template("Nobody fits its CAST.")
ACTOR_GONE = Template("Its ACTOR, '{id}', is not in the game.")
ACTOR_UNFIT = Template("{name} does not fit its CAST: {why}")
OTHER_ACTOR = Template("It is for another ACTOR.")

NOT_AN_OCCASION = Template("'{on}' is not an occasion. Write one of {forms}.{hint}")
NEEDS_TEXT = Template("A storylet that joins a choice needs a TEXT for its option.")
NO_SUCH_MENU_MOD = Template("The occasion '{on}' names the mod '{mod}', which is not enabled.{hint}")
NOBODY_WAITS = Template("No storylet is ON '{on}'.{hint}")
