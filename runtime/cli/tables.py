"""Rich renderables made of a mod's text, which stays text."""

import re
from collections.abc import Iterable, Sequence

from rich import box
from rich.cells import cell_len
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from .terminal import safe

_BAR = 20
_WIDEST = 40


def text(content: object, style: str = "") -> Text:
    return content if isinstance(content, Text) else Text(safe(content), style)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, title=title and text(title, "bold"), title_justify="left")
    for heading in headings:
        drawn.add_column(safe(heading), overflow="fold")
    for row in rows:
        drawn.add_row(*map(text, row))
    return drawn


def listing(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Segments:
    """Plain columns that never wrap, for lists too long for `table`, which measures and styles each cell."""
    cells = [[*map(safe, headings)], *([safe(cell).replace("\n", " ") for cell in row] for row in rows)]
    widths = [min(max(map(cell_len, column)), _WIDEST) for column in zip(*cells, strict=True)]
    head, *lines = (
        "   ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in cells
    )
    return Segments([Segment(head, Style(bold=True)), Segment("".join(f"\n{line}" for line in lines) + "\n")])


def colour(written: str | None) -> str:
    return written if written and re.fullmatch(r"#[0-9a-fA-F]{6}", written) else "cyan"


def bar(score: float, style: str) -> Text:
    filled = round(score * _BAR / 100)
    return Text.assemble(("█" * filled, style), ("░" * (_BAR - filled), "dim"))


def graded(number: float, word: str, style: str, unit: str = "") -> Text:
    """A colour never stands alone. White is left to the terminal, whose background may be white too."""
    return text(f"{number:.0f}{unit} {word}", "" if style == "white" else style)
