"""What a player reads about knowledge."""

from ...text import Plural, Template, templates

UNTRAINED = Template("Untrained")
BANDS = templates("Basics", "Competent", "Skilled", "Mastered")
OTHER_FIELD = Template("Other")
NODE_AT = Template("{name} {score} ({band})")
MISSING_NODE_AT = Template("{id} {score}, which no enabled mod defines")
MISSING_NODE = Template("No enabled mod defines the knowledge '{id}'.")
HOURS_TO_GO = Plural(
    "{name}: {score} of {asked}, about {n} more hour of study or practice.",
    "{name}: {score} of {asked}, about {n} more hours of study or practice.",
)
STAT_TO_GO = Template("{name}: {score} of {asked}. It follows the stat {stat}.")
PAST_THE_TOP = Template("{name}: no score goes past 100.")
FOLLOWS_STAT = Template("{name} follows the stat {stat}, and cannot be studied.")
IS_CERTIFIED = Template("{name} is a qualification, and cannot be studied.")
ALREADY_MASTERED = Template("{name} is already mastered.")
GROWS_TITLE = Template("Knowledge grows")
GROWS = Template("{name}: {band} ({score})")
MASTERED_TITLE = Template("Knowledge mastered")
FADES_TITLE = Template("Knowledge fades")
FADES = Template("{name} slips to {score} ({band}). Practise it, or study.")
NEEDS_TARGET = Template("Choose what to study: this action needs a target.")
NODE_CYCLE = Template("These nodes require each other in a cycle: {cycle}.")
NO_FIELD = Template("The node '{id}' names no field.")
