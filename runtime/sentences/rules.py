"""What a player reads."""

from . import Sentence

PLAYER = "You"
STAND_IN = "Someone"
NEEDS = Sentence("Needs {what}.")
NOT_NOW = "Not possible now."

UNTRAINED = "Untrained"
BANDS = ("Basics", "Competent", "Skilled", "Mastered")
OTHER_FIELD = "Other"
NODE_AT = Sentence("{name} {score} ({band})")
MISSING_NODE_AT = Sentence("{id} {score}, which no enabled mod defines")
MISSING_NODE = Sentence("No enabled mod defines the knowledge '{id}'.")
HOURS_TO_GO = Sentence("{name}: {score} of {asked}, about {hours} more hours of study or practice.")
HOUR_TO_GO = Sentence("{name}: {score} of {asked}, about 1 more hour of study or practice.")
STAT_TO_GO = Sentence("{name}: {score} of {asked}. It follows the stat {stat}.")
PAST_THE_TOP = Sentence("{name}: no score goes past 100.")
FOLLOWS_STAT = Sentence("{name} follows the stat {stat}, and cannot be studied.")
IS_CERTIFIED = Sentence("{name} is a qualification, and cannot be studied.")
ALREADY_MASTERED = Sentence("{name} is already mastered.")
GROWS_TITLE = "Knowledge grows"
GROWS = Sentence("{name}: {band} ({score})")
MASTERED_TITLE = "Knowledge mastered"
FADES_TITLE = "Knowledge fades"
FADES = Sentence("{name} slips to {score} ({band}). Practise it, or study.")

STAT_AT_LEAST = Sentence("Needs {name} {value}.")
STAT_AT_MOST = Sentence("Needs {name} of {value} or less.")
ONLY_BETWEEN = Sentence("Only from {start} to {end}.")

NO_SUCH_ACTION = Sentence("No enabled mod defines the action '{id}'.{hint}")
TAKES_HOURS = Sentence("{name} takes {hours} h.")
TAKES_BETWEEN = Sentence("{name} takes from {least} to {most} hours.")
ONLY_ONCE = Sentence("{name} can be done only once.")
COOLING_DOWN = Sentence("{name} can be done again in {hours} h.")
NEEDS_TARGET = "Choose what to study: this action needs a target."

NO_SUCH_JOB = Sentence("No enabled mod defines the job '{id}'.{hint}")
NO_SUCH_RANK = Sentence("{job} has no rank {rank}.")
NO_JOB = "Needs a job."
NEEDS_JOB = Sentence("Needs a job as {job}.")
NEEDS_RANK = Sentence("Needs the rank of {rank} ({job}).")
NEEDS_SHIFTS = Sentence("Needs {asked} shifts as {rank} ({worked} worked).")
NEEDS_SHIFT = Sentence("Needs 1 shift as {rank} (0 worked).")
ALREADY_HIRED = Sentence("Already working as {job}.")
TOP_RANK = Sentence("{rank} is the highest rank.")
DAY_OFF = Sentence("{job} has no shift on {day}.")
ALREADY_WORKED = "Today's shift is already done."
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
CLOCK = Sentence("{weekday}, day {day}, {hour:02}:{minute:02}")
