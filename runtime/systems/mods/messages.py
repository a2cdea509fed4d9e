"""What is said of `replaces`."""

from ...text import Template

REPLACES_ITSELF = Template("The scene '{scene}' would replace itself.")
NOT_REPLACED = Template("{cause} Nothing is replaced.")
KIND_OF_THE_ENGINE = Template("'{kind}' is one of the engine's kinds of id. Give yours another name.")
