"""Rich renderables made of a mod's text, which stays text."""

import re
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from .terminal import safe

_BAR = 20


def text(content: object, style: str = "") -> Text:
    return content if isinstance(content, Text) else Text(safe(content), style)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, title=title and text(title, "bold"), title_justify="left")
    for heading in headings:
        drawn.add_column(heading, overflow="fold")
    for row in rows:
        drawn.add_row(*map(text, row))
    return drawn


def colour(written: str | None) -> str:
    return written if written and re.fullmatch(r"#[0-9a-fA-F]{6}", written) else "cyan"


def bar(score: float, style: str) -> Text:
    filled = round(score * _BAR / 100)
    return Text.assemble(("█" * filled, style), ("░" * (_BAR - filled), "dim"))


def graded(number: float, word: str, style: str, unit: str = "") -> Text:
    """A colour never stands alone. White is left to the terminal, whose background may be white too."""
    return text(f"{number:.0f}{unit} {word}", "" if style == "white" else style)
