"""The figures as one page that needs nothing else, and as CSV files. A mod's text stays text in both."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import jinja2
from msgspec import Struct, structs

from ..errors import CallError
from . import messages as say
from .figures import Figures, share
from .plots import COLOURS, Plotter

T = TypeVar("T")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Where a formula could start: in a cell, or after a separator that a spreadsheet of another country splits at.
_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def write(figures: Figures, folder: Path) -> Path:
    files = {f"{name}.csv": text.encode("utf-8-sig") for name, text in _sheets(figures)}
    files["report.html"] = _page(figures).encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise CallError(say.CANNOT_WRITE(path=error.filename or folder, cause=error.strerror)) from None
    return folder / "report.html"


def _sheets(figures: Figures) -> Iterator[tuple[str, str]]:
    for name, hint in get_type_hints(Figures).items():
        for row in get_args(hint):
            if issubclass(row, Struct):
                writer = csv.writer(text := io.StringIO())
                writer.writerow(row.__struct_fields__)
                writer.writerows(map(_cell, structs.astuple(each)) for each in getattr(figures, name))
                yield name, text.getvalue()


def _cell(value: object) -> object:
    return _FORMULA.sub("'", _CONTROL.sub(" ", value)) if isinstance(value, str) else value


def _page(figures: Figures) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    plotter, pieces = Plotter(figures.days), list(_grouped(figures.news, lambda row: row.news).values())
    return templates.get_template("report.html").render(
        figures=figures,
        say=say,
        colours=COLOURS,
        share=share,
        sections=list(_sections(figures, plotter)),
        news=[(lot, plotter.news(lot)) for lot in _lots(pieces)],
    )


def _sections(figures: Figures, plotter: Plotter) -> Iterator[dict[str, Any]]:
    """For each group, its nodes and its ranks, in lots of as many as there are colours, each with its plot."""
    scores = _grouped(figures.scores, lambda row: (row.group, row.node))
    promotions = _grouped(figures.promotions, lambda row: (row.group, row.job, row.rank))
    bands, ranks = _grouped(figures.bands, lambda row: row.group), _grouped(figures.ranks, lambda row: row.group)
    fading = _grouped(figures.fading, lambda row: row.group)
    for group in figures.groups:
        nodes = list(_grouped(bands[group.group], lambda row: row.node).values())
        above = [row for row in ranks[group.group] if row.rank > 1 or row.job != group.group]
        yield {
            "group": group,
            "above": above,
            "fading": fading[group.group],
            "nodes": [
                (lot, plotter.scores([scores[group.group, node[0].node] for node in lot])) for lot in _lots(nodes)
            ],
            "ranks": [
                (lot, plotter.ranks([promotions[row.group, row.job, row.rank] for row in lot], group.people))
                for lot in _lots([row for row in above if row.reached])
            ],
        }


def _grouped(rows: Iterable[T], key: Callable[[T], object]) -> dict[object, list[T]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[key(row)].append(row)
    return grouped


def _lots(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + len(COLOURS)] for start in range(0, len(items), len(COLOURS)))
