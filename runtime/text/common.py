"""What several systems say."""

from .message import Template

NEEDS = Template("Needs {what}.")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
CLOCK = Template("{weekday}, day {day}, {hour:02}:{minute:02}")
