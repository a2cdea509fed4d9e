"""What several systems say."""

from .message import Template, templates

NEEDS = Template("Needs {what}.")
WEEKDAYS = templates("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
CLOCK = Template("{weekday}, day {day}, {hour:02}:{minute:02}")
