"""Messages as data. Each package keeps its own templates in its `messages.py`; `translation` renders them."""

from .inventory import reason_code
from .message import Message, Plural, Template, Translation, listed, templates
from .spelling import DID_YOU_MEAN, suggestion

__all__ = [
    "DID_YOU_MEAN",
    "Message",
    "Plural",
    "Template",
    "Translation",
    "listed",
    "reason_code",
    "suggestion",
    "templates",
]
