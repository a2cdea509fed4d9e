"""What is said of `replaces`."""

from ...text import Template

REPLACES_ITSELF = Template("The scene '{scene}' would replace itself.")
NOT_REPLACED = Template("{cause} Nothing is replaced.")
