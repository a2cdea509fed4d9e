"""Messages, and their rendering for a reader. Each package keeps its own templates in its `messages.py`."""

from .message import Message, Template
from .spelling import DID_YOU_MEAN, suggestion

__all__ = ["DID_YOU_MEAN", "Message", "Template", "suggestion"]
