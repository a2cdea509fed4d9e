"""What is said of panels."""

from ...text import Template

PANEL = "panel"
TEXT_OR_NUMBER = "text or a number"
ONLY_READS = "A panel's function may only read: it cannot change the game or draw a random number."
ROWS_OF = Template("what the panel '{id}' gives")
