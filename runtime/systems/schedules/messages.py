"""What is said of schedules."""

from ...text import Template

NO_TIME = Template("'from' and 'to' are the same hour. For a whole day, write 0 and 24.")
PLAYER_HAS_NONE = Template("The player goes where they choose, so their 'schedule' is not used.")
HEADINGS = (Template("Person"), Template("Now in"), Template("Usually"))
AT_HOME = Template("{room} (home)")
AT_HOURS = Template("{room} ({days} {start}-{end})")
DAILY = Template("daily")
