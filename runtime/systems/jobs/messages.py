"""What a player reads about jobs."""

from ...text import Plural, Template

NO_SUCH_JOB = Template("No enabled mod defines the job '{id}'.{hint}")
NO_SUCH_RANK = Template("{job} has no rank {rank}.")
NO_JOB = Template("Needs a job.")
NEEDS_JOB = Template("Needs a job as {job}.")
NEEDS_RANK = Template("Needs the rank of {rank} ({job}).")
NEEDS_SHIFTS = Plural("Needs {n} shift as {rank} ({worked} worked).", "Needs {n} shifts as {rank} ({worked} worked).")
ALREADY_HIRED = Template("Already working as {job}.")
TOP_RANK = Template("{rank} is the highest rank.")
DAY_OFF = Template("{job} has no shift on {day}.")
ALREADY_WORKED = Template("Today's shift is already done.")
TOO_LATE = Template("Too late for today's shift, which began at {hour:02}:{minute:02}.")
JOB_REPLACED = Template("{name} took another job while the mod of '{job}' was off, and keeps the newer one.")
RANK_GONE = Template("{job} no longer has the rank {rank}. Whoever held it is now {now}.")
