"""What is said of the kinds that mods define."""

from ...text import Template

CONDITION = "condition"
EFFECT = "effect"
KEY_OF_EVERY_EFFECT = Template("'{name}' cannot name an effect, as every effect may have that key.")
