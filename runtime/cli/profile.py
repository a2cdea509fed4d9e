"""`run --profile`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from msgspec import structs

from ..game.engine import Setup
from ..tools import messages as say
from .session import Options
from .terminal import write_json


@contextmanager
def profiled(options: Options) -> Iterator[Setup]:
    """The table is shown however the run ends, on standard error so that the scene's lines stay apart."""
    from rich.console import Console

    from ..tools.profiler import Profiler
    from .tables import table

    import_module("numpy")  # or its import would be charged to the first mod that passes a midnight
    profiler = Profiler()
    try:
        yield structs.replace(options.setup, probe=profiler)
    finally:
        costs = profiler.costs()
        if options.json:
            for cost in costs:
                write_json({"type": "profile", **structs.asdict(cost)})
        elif costs:
            sys.stdout.flush()
            rows = [
                (
                    f"  {it.place}" if it.place else it.mod,
                    it.event or "",
                    it.calls,
                    f"{it.seconds * 1000:.2f}",
                    f"{it.instructions:,}",
                )
                for it in costs
            ]
            drawn = table(say.PROFILE_HEADINGS, rows)
            for column in drawn.columns[2:]:
                column.justify = "right"
            Console(stderr=True, width=None if sys.stderr.isatty() else 200).print(drawn)
